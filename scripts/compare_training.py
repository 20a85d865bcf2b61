#!/usr/bin/env python3
"""Times packing, unpacking and planes against cshogi and rsshogi, and prints a Markdown table.

Run it with a Python that has cshogi. rsshogi is timed from Rust. cshogi can only be called from
Python, so the cost of a Python loop and call is measured too, and taken off its times.
"""

import argparse
import random
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import cshogi  # type: ignore[import-not-found]
import numpy  # type: ignore[import-not-found]

ROOT = Path(__file__).resolve().parent.parent
TASKS = {
    "pack-psfen": "Packing PackedSfen",
    "pack-hcp": "Packing HCP",
    "unpack-psfen": "Unpacking PackedSfen",
    "unpack-hcp": "Unpacking HCP",
    "planes": "119 planes",
}
POSITIONS = 4000
PASSES = 5

# Nanoseconds for a position, by library and task.
Times = dict[tuple[str, str], float]


def random_sfens() -> list[str]:
    """Every fifth position of random games, of up to 150 moves each."""
    chance = random.Random(1)
    board = cshogi.Board()
    sfens: list[str] = []
    while len(sfens) < POSITIONS:
        if board.is_game_over() or board.move_number > 150:
            board.reset()
        if board.move_number % 5 == 0:
            sfens.append(board.sfen())
        board.push(chance.choice(list(board.legal_moves)))
    return sfens


def time_rust(program: Path, sfens: list[str]) -> Times:
    output = subprocess.run(
        [program], input="\n".join(sfens), capture_output=True, text=True, check=True
    ).stdout
    rows = [line.split() for line in output.splitlines()]
    return {(library, task): float(value) for library, task, value in rows}


def fastest_pass(calls: Sequence[tuple[Callable[..., Any], tuple[Any, ...]]]) -> float:
    def one_pass() -> float:
        start = time.perf_counter_ns()
        for function, arguments in calls:
            function(*arguments)
        return (time.perf_counter_ns() - start) / len(calls)

    return min(one_pass() for _ in range(PASSES))


def time_cshogi(sfens: list[str]) -> Times:
    boards = [cshogi.Board(sfen) for sfen in sfens]
    psfens = [numpy.zeros(32, numpy.uint8) for _ in boards]
    hcps = [numpy.zeros(32, numpy.uint8) for _ in boards]
    planes = tuple(numpy.zeros((count, 9, 9), numpy.float32) for count in (62, 57))
    reused = cshogi.Board()
    # Packing comes first, and fills the arrays that are then unpacked.
    calls: dict[str, list[tuple[Callable[..., Any], tuple[Any, ...]]]] = {
        "pack-psfen": [(it.to_psfen, (out,)) for it, out in zip(boards, psfens)],
        "pack-hcp": [(it.to_hcp, (out,)) for it, out in zip(boards, hcps)],
        "unpack-psfen": [(reused.set_psfen, (packed,)) for packed in psfens],
        "unpack-hcp": [(reused.set_hcp, (packed,)) for packed in hcps],
        "planes": [(it._dlshogi_make_input_features, planes) for it in boards],
    }
    overhead = fastest_pass([(it.piece, (0,)) for it in boards])
    return {("cshogi", task): fastest_pass(calls[task]) - overhead for task in TASKS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=ROOT / "target/compare-training")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()

    manifest = ROOT / "scripts/peer-training/Cargo.toml"
    build = ["cargo", "build", "--quiet", "--release", "--manifest-path"]
    subprocess.run([*build, manifest, "--target-dir", arguments.work], check=True)
    program = arguments.work / "release/peer-training"

    sfens = random_sfens()
    # The libraries take turns, so that noise hits them alike.
    rounds = [
        time_rust(program, sfens) | time_cshogi(sfens) for _ in range(arguments.rounds)
    ]
    best = {key: min(times[key] for times in rounds) for key in rounds[0]}
    print("| Task | Ours | cshogi | rsshogi | Ratio |")
    print("|---|--:|--:|--:|--:|")
    for task, title in TASKS.items():
        ours = best["ours", task]
        peers = [best.get((peer, task)) for peer in ("cshogi", "rsshogi")]
        cells = ["none" if it is None else f"{it:,.0f}" for it in [ours, *peers]]
        ratio = min(it for it in peers if it is not None) / ours
        print(f"| {title} | {' | '.join(cells)} | {ratio:.1f}x |")


if __name__ == "__main__":
    main()
