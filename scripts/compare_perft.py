#!/usr/bin/env python3
"""Times `shogi perft` against haitaka and rsshogi in one run, and prints a Markdown table.

Both sides are built twice: with default flags, and with target-cpu=native.
"""

import argparse
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEER_PERFT = ROOT / "scripts" / "peer-perft"
PEERS = ["haitaka", "rsshogi"]
BUILDS = {"default": "", "native": "-C target-cpu=native"}
# Name, SFEN, and the depths with and without bulk counting.
POSITIONS = [
    ("start", "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1", 5, 5),
    (
        "matsuri",
        "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
        4,
        3,
    ),
    ("593 moves", "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1", 3, 3),
]


def build(source: Path, target: Path, program: str, flags: str) -> str:
    command = [
        "cargo",
        "build",
        "--quiet",
        "--locked",
        "--release",
        "--bin",
        program,
        "--target-dir",
    ]
    environment = {**os.environ, "RUSTFLAGS": flags}
    subprocess.run([*command, str(target)], cwd=source, env=environment, check=True)
    return str(target / "release" / program)


def measure(command: list[str]) -> tuple[int, float]:
    """The nodes and seconds that a program reports."""
    words = subprocess.run(
        command, capture_output=True, text=True, check=True
    ).stdout.split()
    return int(words[-3]), float(words[-1])


def best_speeds(commands: list[list[str]], rounds: int) -> list[float]:
    """Millions of nodes a second. The programs take turns, so that they meet the same load."""
    runs = [[measure(command) for command in commands] for _ in range(rounds)]
    if len({nodes for run in runs for nodes, _ in run}) != 1:
        raise SystemExit(f"the counts differ: {runs[0]}")
    return [max(nodes / seconds / 1e6 for nodes, seconds in own) for own in zip(*runs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=ROOT / "target" / "compare-perft")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    work = arguments.work.resolve()
    programs = {
        name: (
            build(ROOT, work / f"ours-{name}", "shogi", flags),
            build(PEER_PERFT, work / f"peer-{name}", "peer-perft", flags),
        )
        for name, flags in BUILDS.items()
    }

    print(
        "| Build | Position | Depth | Leaves | shogi-core | haitaka | rsshogi | Ratio |"
    )
    print("|---|---|--:|---|--:|--:|--:|--:|")
    for build_name, (ours, peer) in programs.items():
        for name, sfen, counted, made in POSITIONS:
            for leaves, depth, flag in [
                ("counted", counted, []),
                ("made", made, ["--no-bulk"]),
            ]:
                commands = [[ours, "perft", str(depth), "--position", sfen, *flag]]
                commands += [
                    [peer, library, str(depth), sfen, *flag] for library in PEERS
                ]
                speeds = best_speeds(commands, arguments.rounds)
                cells = [
                    build_name,
                    name,
                    str(depth),
                    leaves,
                    *(f"{it:.0f}" for it in speeds),
                ]
                print(
                    "|",
                    " | ".join(cells),
                    f"| {speeds[0] / max(speeds[1:]):.1f}x |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
