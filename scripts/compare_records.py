#!/usr/bin/env python3
"""Times reading and replaying KIF and CSA against cshogi on the same files, and prints a table.

Run it with a Python that has cshogi. It picks the games in the given folders that both programs
read alike, and copies them many times. Each figure is CPU time on one thread, the best of a few
runs. Ours covers the whole `shogi check` process. cshogi's covers parsing, and then pushing the
moves on a board without checking them. The last column compares with its parsing alone.
"""

import argparse
import importlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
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


def our_games(shogi: Path, path: Path) -> list[tuple[str, int]]:
    """The start and the length of each game, or nothing if `shogi` complains about the file."""
    command = [str(shogi), "check", str(path)]
    checked = subprocess.run(command, capture_output=True, check=False)
    if checked.returncode != 0 or checked.stderr:
        return []
    command = [str(shogi), "convert", str(path), "--to", "usi"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    text = text.replace("position startpos", START).replace("position sfen ", "")
    games = (line.partition(" moves ") for line in text.splitlines())
    return [(start, len(moves.split())) for start, _, moves in games]


def usable_games(
    shogi: Path, folders: list[Path], suffix: str, peer: Peer
) -> list[Path]:
    """The files that hold one long game, in which both programs find the same start and length."""
    files = []
    for path in sorted(path for it in folders for path in it.rglob(f"*{suffix}")):
        games = our_games(shogi, path)
        if len(games) != 1 or games[0][1] < SHORTEST_GAME:
            continue
        try:
            if [(sfen, len(moves)) for sfen, moves in peer(path)] == games:
                files.append(path)
        except Exception as error:  # noqa: BLE001 (cshogi's errors share no base class)
            print(f"cshogi cannot read {path}: {error}", file=sys.stderr)
    if not files:
        sys.exit(f"no {suffix} file holds a game that both programs read")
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
        "folders", type=Path, nargs="+", help="folders with .kif and .csa files"
    )
    arguments = parser.parse_args()
    shogi, csa_peer = arguments.shogi.resolve(), cshogi_csa()
    kif = usable_games(shogi, arguments.folders, ".kif", cshogi_kif())
    csa = usable_games(shogi, arguments.folders, ".csa", csa_peer)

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
    print(f"\nThe games are {len(kif)} in KIF and {len(csa)} in CSA, repeated.")
    print(f"A file of {STREAMED_GAMES:,} short games streams in {peak:.0f} MB.")


if __name__ == "__main__":
    main()
