#!/usr/bin/env python3
"""Gives the classic problems to `shogi tsume`, and compares its lengths with the published ones.

The file of problems is one that compare_mate.py reads. Each problem whose length differs is listed
on standard error, and the totals are printed as a Markdown table.
"""

import argparse
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compare_mate import Problem, read_problems

# The lengths of problems 1 to 100, as the Open Tsume data set (tokoroten/edo_era_tsume_shogi on
# GitHub, CC0) records them. An amended setting is compared with its original's length.
PUBLISHED = {
    "muso": """
        11 47 39 25 41 43 15 31 29 19 31 61 41 83 33 53 23 27 29 45
        21 33 25 31 17 25 25 47 21 119 107 35 25 31 17 37 47 13 25 33
        47 43 47 25 47 27 13 37 27 17 33 55 37 19 11 45 29 31 45 45
        39 23 25 19 9 29 33 39 31 79 25 41 75 15 225 31 11 13 11 35
        23 21 29 29 55 15 57 31 69 37 31 51 35 59 35 51 51 61 41 163
    """,
    "zuko": """
        69 21 45 39 21 81 13 41 31 73 49 21 17 25 29 23 41 23 21 37
        21 51 23 43 35 25 43 39 15 17 23 33 15 17 17 13 23 29 67 21
        23 27 85 15 45 43 27 25 43 9 31 25 33 39 23 25 65 29 29 29
        29 23 35 69 31 51 47 27 13 27 39 33 35 29 11 25 19 21 13 29
        17 21 261 31 15 29 43 35 29 67 27 13 29 23 39 79 77 31 117 611
    """,
}
MICROCOSMOS = 1525
NAME = re.compile(r"(muso|zuko)(?:.*no\. )?(\d+)", re.IGNORECASE)


def published_length(problem: Problem) -> int:
    if name := NAME.search(problem.source):
        return int(PUBLISHED[name[1].lower()].split()[int(name[2]) - 1])
    if "microcosmos" in problem.source.lower():
        return MICROCOSMOS
    sys.exit(f"no published length is known for {problem.source}")


def compare(command: list[str], problem: Problem) -> str:
    """The row of the table under which `problem` counts."""
    published = published_length(problem)
    lines = subprocess.run(
        [*command, "--position", problem.sfen],
        capture_output=True,
        text=True,
        check=True,
    ).stdout.splitlines()
    verdict, *rest = lines[-1].split()
    if verdict != "mate":
        row = "No mate" if verdict == "nomate" else "No answer"
    elif int(rest[0]) == published:
        return "The published length"
    else:
        row = "Shorter" if int(rest[0]) < published else "Longer"
        row += ", proved" if "shortest yes" in lines else ", unproved"
        if any(line.startswith("leftover") for line in lines):
            row += ", with a leftover"
    found = " ".join([verdict, *rest[:1]])
    print(f"{problem.source}: {published}, but {found} ({row})", file=sys.stderr)
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the problems")
    parser.add_argument("--shogi", required=True, help="a release build of `shogi`")
    parser.add_argument("--seconds", default="10", help="for each problem")
    parser.add_argument("--nodes", help="a further limit for each problem")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()

    command = [args.shogi, "tsume", "--time", args.seconds]
    command += ["--nodes", args.nodes] if args.nodes else []
    problems = [it for it in read_problems(args.file) if it.group == "classics"]
    with ThreadPoolExecutor(args.jobs) as pool:
        rows = Counter(pool.map(lambda it: compare(command, it), problems))
    print(f"| Result | Of {len(problems)} |\n|---|--:|")
    for row, count in rows.most_common():
        print(f"| {row} | {count} |")


if __name__ == "__main__":
    main()
