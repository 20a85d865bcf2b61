#!/usr/bin/env python3
"""Times reading and replaying KIF and CSA against cshogi on the same files, and prints a table.

Run it with a Python that has cshogi. The games are the real ones of a labelled corpus that both
programs read, copied many times. Each figure is the best of a few turns of CPU time on one thread.
Ours is the whole `shogi check` process. cshogi's is its parser and then its moves pushed on a
board, with no check of legality. The last column compares with its parser alone.
"""

import argparse
import importlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

TURNS = 4
SHORTEST_GAME = 40
KIF_FILES = 1_000
CSA_FILES = 6_000
CSA_GAMES_IN_ONE_FILE = 12_000
STREAMED_GAMES = 1_000_000

# Reads one file, and returns each of its games as an SFEN and cshogi's moves.
Games = list[tuple[str, list[int]]]
Peer = Callable[[Path], Games]


def cshogi_kif() -> Peer:
    parse_file = importlib.import_module("cshogi.KIF").Parser.parse_file
    return lambda path: [(game.sfen, game.moves) for game in [parse_file(str(path))]]


def cshogi_csa() -> Peer:
    parse_file = importlib.import_module("cshogi.CSA").Parser.parse_file
    return lambda path: [(game.sfen, game.moves) for game in parse_file(str(path))]


def cshogi_replay(games: Games) -> None:
    board = importlib.import_module("cshogi").Board()
    push = board.push
    for sfen, moves in games:
        board.set_sfen(sfen)
        for move in moves:
            push(move)


def real_games(labels: Path, suffix: str, peer: Peer) -> list[Path]:
    """The corpus's files of one whole game that the peer reads as labelled."""
    files = []
    for label in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
        path = labels.parent / label["file"]
        moves = len(label.get("moves", []))
        if (
            path.suffix != suffix
            or moves < SHORTEST_GAME
            or "cshogi" not in label["agreed_by"]
        ):
            continue
        try:
            if [len(game[1]) for game in peer(path)] == [moves]:
                files.append(path)
        except UnicodeError:
            continue  # cshogi goes by the extension, and the file is in another encoding.
    return files


def copies(games: list[Path], count: int, folder: Path) -> list[Path]:
    folder.mkdir()
    paths = [folder / f"{index}{games[0].suffix}" for index in range(count)]
    for index, path in enumerate(paths):
        shutil.copyfile(games[index % len(games)], path)
    return paths


def joined(games: list[Path], count: int, path: Path) -> list[Path]:
    texts = [game.read_bytes().rstrip() + b"\n" for game in games]
    path.write_bytes(b"/\n".join(texts[index % len(texts)] for index in range(count)))
    return [path]


def check(shogi: Path, target: Path, games: int) -> tuple[float, int]:
    """The CPU seconds and the peak kilobytes of `shogi check`, which must find `games` games."""
    with subprocess.Popen(
        [shogi, "check", "--jobs", "1", target],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        assert process.stdout is not None
        peak = 0
        while (waited := os.wait4(process.pid, os.WNOHANG))[0] == 0:
            peak = max(peak, peak_kilobytes(process.pid))
            time.sleep(0.01)
        output = process.stdout.read().decode()
    if not output.endswith(f"{games} games, 0 errors\n"):
        sys.exit(f"expected {games} games in {target}, but shogi said: {output[-200:]}")
    return waited[2].ru_utime + waited[2].ru_stime, peak


def peak_kilobytes(pid: int) -> int:
    """Unlike `ru_maxrss`, this leaves out the memory of the Python that started the process."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) for line in lines if line.startswith("VmHWM")), 0)


def compare(
    name: str, shogi: Path, target: Path, paths: list[Path], peer: Peer
) -> None:
    ours = parsed = replayed = float("inf")
    for _ in range(TURNS):
        start = time.process_time()
        games = [game for path in paths for game in peer(path)]
        parsed = min(parsed, time.process_time() - start)
        cshogi_replay(games)
        replayed = min(replayed, time.process_time() - start)
        ours = min(ours, check(shogi, target, len(games))[0])
    counts = [len(games), sum(len(moves) for _, moves in games)]
    cells = [
        f"{figure:,.0f}"
        for figure in [*counts, len(games) / ours, len(games) / replayed]
    ]
    cells += [f"{theirs / ours:.1f}x" for theirs in (replayed, parsed)]
    print(f"| {name} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shogi", type=Path, help="a release build of the shogi program")
    parser.add_argument(
        "labels", type=Path, help="corpus.jsonl, beside its corpus folder"
    )
    arguments = parser.parse_args()
    shogi, csa_peer = arguments.shogi.resolve(), cshogi_csa()
    kif = real_games(arguments.labels, ".kif", cshogi_kif())
    csa = real_games(arguments.labels, ".csa", csa_peer)

    print("| Input | Games | Moves | Games a second | cshogi | Ratio | To its parser |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as name:
        kifs, csas, one = Path(name, "kif"), Path(name, "csa"), Path(name, "all.csa")
        compare(
            "KIF, a game a file",
            shogi,
            kifs,
            copies(kif, KIF_FILES, kifs),
            cshogi_kif(),
        )
        compare(
            "CSA, a game a file", shogi, csas, copies(csa, CSA_FILES, csas), csa_peer
        )
        compare(
            "CSA, one file",
            shogi,
            one,
            joined(csa, CSA_GAMES_IN_ONE_FILE, one),
            csa_peer,
        )

        moves = b"+2838HI\nT1\n-8272HI\nT1\n+3828HI\nT1\n-7282HI\nT1\n" * 2
        one.write_bytes((b"V2.2\nPI\n+\n" + moves + b"%TORYO\n/\n") * STREAMED_GAMES)
        peak = check(shogi, one, STREAMED_GAMES)[1] / 1024
    print(
        f"\nThe games are {len(kif)} real ones in KIF and {len(csa)} in CSA, repeated."
    )
    print(f"A file of {STREAMED_GAMES:,} short games streams in {peak:.0f} MB.")


if __name__ == "__main__":
    main()
