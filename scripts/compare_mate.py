#!/usr/bin/env python3
"""Gives mate problems to `shogi mate` and to another engine's `go mate`, and prints a table.

A file of problems is a tab-separated table with the columns `sfen`, `plies` (0 for no mate) and
`source`, where the rows from `self-play` have a known length. It can also be the JavaScript file
of classic problems that docs/strength.md names. A problem counts as solved if the answer is right
and in time. A mating line is right only if it replays to checkmate.
"""

import argparse
import csv
import json
import queue
import re
import shlex
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# How late an answer may be, for the pipes and the start of a process.
GRACE_SECONDS = 0.25
# How long to wait for an engine that is loading, or that overruns its time.
PATIENCE_SECONDS = 120.0
WARM_UP = "4k4/9/4P4/9/9/9/9/9/4K4 b G2r2b3g4s4n4l17p 1"
GROUPS = ("self-play mates", "self-play no-mates", "classics")
CLASSIC = re.compile(r'"(\w+)": "position sfen ([^"]+)"')
# The problems of the published file for which we have no confirmed answer. They are left out.
UNSETTLED_CLASSIC = re.compile(
    r"lastjudgement|muso0(06h?|21|37|40|48|73h?|89)|zuko0(08|37|73|89|90|91)"
)
CLASSICS_WITHOUT_MATE = {"muso088"}


@dataclass(frozen=True)
class Problem:
    sfen: str
    has_mate: bool
    plies: int
    """The length of the shortest known mate, or 0 if that is not given."""
    source: str

    @property
    def group(self) -> str:
        if not self.source.startswith("self-play"):
            return "classics"
        return "self-play mates" if self.has_mate else "self-play no-mates"


@dataclass(frozen=True)
class Answer:
    words: list[str]
    """The moves of a mate, or `nomate`, or `timeout`."""
    seconds: float


class Peer:
    """A USI engine."""

    def __init__(self, command: str) -> None:
        self.process = subprocess.Popen(
            shlex.split(command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.lines: queue.Queue[str | None] = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()
        self.ask("usi", "usiok")
        self.ask("isready", "readyok")
        # Some engines finish loading only in their first search, which must not count.
        self.solve(Problem(WARM_UP, True, 1, ""), 1)

    def listen(self) -> None:
        assert self.process.stdout
        for line in self.process.stdout:
            self.lines.put(line)
        self.lines.put(None)

    def ask(self, commands: str, reply: str, seconds: float = 0) -> list[str]:
        assert self.process.stdin
        print(commands, file=self.process.stdin, flush=True)
        while (line := self.lines.get(timeout=seconds + PATIENCE_SECONDS)) is not None:
            if line.startswith(reply):
                return line.split()[1:]
        raise EOFError("the engine has ended")

    def solve(self, problem: Problem, seconds: float) -> Answer:
        self.ask(f"usinewgame\nposition sfen {problem.sfen}\nisready", "readyok")
        start = time.monotonic()
        words = self.ask(f"go mate {round(seconds * 1000)}", "checkmate", seconds)
        return Answer(words, time.monotonic() - start)

    def close(self) -> None:
        assert self.process.stdin
        try:
            print("quit", file=self.process.stdin, flush=True)
            self.process.wait(timeout=5)
        except (OSError, subprocess.TimeoutExpired):
            self.process.kill()


def solve_ours(shogi: Path, problem: Problem, seconds: float) -> Answer:
    command = [str(shogi), "mate", "--position", problem.sfen, "--time", str(seconds)]
    # The peer stops at its first proof, so the times compare only if this solver does too.
    command += ["--any"] if problem.group == "classics" else []
    start = time.monotonic()
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    words = output.splitlines()[-1].split()
    return Answer(words[2:] if words[0] == "mate" else words, time.monotonic() - start)


def replays_to_mate(shogi: Path, problem: Problem, moves: list[str]) -> bool:
    position = f"sfen {problem.sfen} moves {' '.join(moves)}"
    command = [str(shogi), "show", "--position", position, "--to", "json"]
    shown = subprocess.run(command, capture_output=True, text=True, check=False)
    if shown.returncode != 0 or len(moves) % 2 == 0:
        return False
    return str(json.loads(shown.stdout)["outcome"]).startswith("checkmate")


def judge(shogi: Path, problem: Problem, answer: Answer, seconds: float) -> str:
    if answer.words in (["timeout"], ["notimplemented"]):
        return "timeout"
    if (answer.words == ["nomate"]) == problem.has_mate:
        return "wrong"
    if problem.has_mate and not replays_to_mate(shogi, problem, answer.words):
        return "bad line"
    return "solved" if answer.seconds <= seconds + GRACE_SECONDS else "late"


def run_share(
    args: argparse.Namespace, problems: list[Problem]
) -> list[tuple[str, Problem, Answer, str]]:
    """Gives each problem to both solvers in turn, so that they meet the same load."""
    results = []
    peer = Peer(args.peer)
    try:
        for problem in problems:
            ours = solve_ours(args.shogi, problem, args.seconds)
            try:
                theirs = peer.solve(problem, args.seconds)
            except (EOFError, OSError, queue.Empty):
                print(
                    f"{args.peer_name} gave no answer: {problem.sfen}", file=sys.stderr
                )
                theirs = Answer(["timeout"], args.seconds)
                peer.close()
                peer = Peer(args.peer)
            for name, answer in (("shogi mate", ours), (args.peer_name, theirs)):
                verdict = judge(args.shogi, problem, answer, args.seconds)
                results.append((name, problem, answer, verdict))
                if args.verbose or verdict in ("wrong", "bad line"):
                    detail = f"{answer.seconds:.2f} s, {problem.source}, {problem.sfen}"
                    print(f"{name}: {verdict}, {detail}", file=sys.stderr)
    finally:
        peer.close()
    return results


def print_table(results: list[tuple[str, Problem, Answer, str]]) -> None:
    print(
        "| problems | solver | solved | within the table's length | late | bad line | wrong |"
    )
    print("|---|---|---:|---:|---:|---:|---:|")
    for group in GROUPS:
        for name in dict.fromkeys(name for name, *_ in results):
            rows = [
                row[1:] for row in results if row[0] == name and row[1].group == group
            ]
            if not rows:
                continue
            verdicts = [verdict for *_, verdict in rows]
            short = sum(v == "solved" and len(a.words) <= p.plies for p, a, v in rows)
            cells = [group, name, f"{verdicts.count('solved')} of {len(rows)}"]
            cells.append(str(short) if group == "self-play mates" else "")
            cells += [
                str(verdicts.count(kind)) for kind in ("late", "bad line", "wrong")
            ]
            print(f"| {' | '.join(cells)} |")


def read_problems(path: Path) -> list[Problem]:
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix == ".js":
        return [
            Problem(sfen, name not in CLASSICS_WITHOUT_MATE, 0, name)
            for name, sfen in CLASSIC.findall(text)
            if not UNSETTLED_CLASSIC.fullmatch(name)
        ]
    lines = (line for line in text.splitlines() if not line.startswith("#"))
    return [
        Problem(
            row["sfen"],
            int(row["plies"]) > 0,
            int(row["plies"]),
            row["source"],
        )
        for row in csv.DictReader(lines, delimiter="\t")
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="the problems")
    parser.add_argument(
        "--shogi", type=Path, required=True, help="a release build of `shogi`"
    )
    parser.add_argument(
        "--peer", required=True, help="the command that starts the other engine"
    )
    parser.add_argument("--peer-name", default="gpsshogi")
    parser.add_argument("--seconds", type=float, default=1.0, help="for each problem")
    parser.add_argument("--only", choices=["self-play", "classics"])
    parser.add_argument(
        "--source", default="", help="only rows whose source has this text"
    )
    parser.add_argument(
        "--every", type=int, default=1, help="only every Nth of those rows"
    )
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="report each answer")
    args = parser.parse_args()

    problems = [problem for path in args.files for problem in read_problems(path)]
    problems = [
        p for p in problems if args.source in p.source and (args.only or "") in p.group
    ]
    problems = problems[:: args.every]
    shares = [problems[job :: args.jobs] for job in range(args.jobs)]
    with ThreadPoolExecutor(args.jobs) as pool:
        done = pool.map(lambda share: run_share(args, share), shares)
        print_table([result for share in done for result in share])


if __name__ == "__main__":
    main()
