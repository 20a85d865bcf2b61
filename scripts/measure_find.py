#!/usr/bin/env python3
"""Times `shogi find` against `shogi check`, and measures its memory on a million games.

The games of the given folders are repeated in one CSA file and in one USI file. Each speed is that
of `shogi find` as a share of that of `shogi check`, by CPU time on all cores, the best of a few runs.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

TURNS = 5
SHORTEST_GAME = 40
TIMED_GAMES = 6_000
STREAMED_GAMES = 1_000_000
SEARCHES: list[list[str]] = [
    ["--position", "startpos moves 7g7f 3c3d 2g2f 4c4d", "--or-flipped", "--count"],
    ["--pattern", "K9i L9h r4a-4i", "--or-flipped", "--count"],
    ["--opening", "fourth-file rook", "--count"],
    ["--castle", "anaguma", "--count"],
    ["--result", "black", "--count"],
    ["--unique", "--count"],
    ["--moves"],
]


def measure(command: list[str]) -> tuple[float, int, str]:
    """The CPU seconds, the peak kilobytes and the output of a command that must succeed."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss, output


def write_repeated(shogi: str, folders: list[str], path: Path) -> None:
    """Fills `path` with copies of the long games in `folders`, in the format of its extension."""
    search = ["--position", "startpos", "--min-plies", str(SHORTEST_GAME), "--unique"]
    command = [shogi, "find", *folders, *search, "-o", str(path)]
    subprocess.run(command, capture_output=True, check=False)
    games = int(measure([shogi, "find", str(path), "--count"])[2].split()[0])
    separator = b"/\n" if path.suffix == ".csa" else b""
    path.write_bytes(separator.join([path.read_bytes()] * (TIMED_GAMES // games + 1)))


def write_different_games(path: Path) -> None:
    """Writes games of eight pawn moves, no two of them alike."""
    orders = list(itertools.permutations("123456789", 4))
    with path.open("w") as file:
        pairs = itertools.product(orders, orders)
        for black, white in itertools.islice(pairs, STREAMED_GAMES):
            moves = (f"{b}g{b}f {w}c{w}d" for b, w in zip(black, white, strict=True))
            print("startpos moves", *moves, file=file)


def speeds(shogi: str, path: Path) -> list[float]:
    commands = [["check"], *(["find", *search] for search in SEARCHES)]
    turns = [
        [measure([shogi, *command, str(path)])[0] for command in commands]
        for _ in range(TURNS)
    ]
    check, *finds = (min(seconds) for seconds in zip(*turns, strict=True))
    return [check / seconds for seconds in finds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shogi", help="a release build of the shogi program")
    parser.add_argument("folders", nargs="+", help="folders of game records")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        million = Path(name, "million.usi")
        write_different_games(million)
        for search in (["--count"], ["--unique", "--count"]):
            _, peak, output = measure([arguments.shogi, "find", str(million), *search])
            print(f"{' '.join(search)}: {output.strip()} in {peak / 1024:.0f} MB")

        paths = [Path(name, "games.csa"), Path(name, "games.usi")]
        for path in paths:
            write_repeated(arguments.shogi, arguments.folders, path)
        columns = [speeds(arguments.shogi, path) for path in paths]
    print("\n| Search | CSA | USI |\n|---|---:|---:|")
    for search, csa, usi in zip(SEARCHES, *columns, strict=True):
        print(f"| `{search[0]}` | {csa:.0%} | {usi:.0%} |")


if __name__ == "__main__":
    main()
