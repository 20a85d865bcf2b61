#!/usr/bin/env python3
"""Writes books of 1 GB, probes each from a cold start, and prints a Markdown table.

It needs Linux, and 1 GB of disk in the work folder. Each book is dropped from the page cache before
each probe. A time covers the whole process, from its start until it has given its answer.
"""

import argparse
import itertools
import os
import statistics
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
START_PSFEN = bytes.fromhex(
    "58a451220ceb67227e9653221caf447824c22b119e53221ceb6f223e9651220c"
)
START_KEY = 0xEEBE8EE7E1AD7E15
# Every book has this move for the usual start. Its code is the same in both binary formats.
MOVE, MOVE_CODE = "5i5h", 44 << 7 | 43
BOOK_BYTES = 1 << 30
BLOCKS = 2000
ROUNDS = 5


def rank(squares: str) -> str:
    """The SFEN of a rank in which `.` is an empty square."""
    runs = ((key, "".join(run)) for key, run in itertools.groupby(squares))
    return "".join(str(len(run)) if key == "." else run for key, run in runs)


def pawn_ranks(first: str, second: str) -> list[str]:
    """Every way to put a pawn on each file, on one of two ranks."""
    files = itertools.product([(first, "."), (".", second)], repeat=9)
    return sorted(
        "".join(rank("".join(it)) + "/" for it in zip(*ranks)) for ranks in files
    )


def text_book() -> Iterator[bytes]:
    """9.4 million legal positions, which differ in their pawns and rooks."""

    def rook_ranks(squares: str, rook: str) -> list[str]:
        free = [at for at in range(9) if squares[at] == "." and at not in (4, 8)]
        return sorted(
            rank(squares[:at] + rook + squares[at + 1 :]) + "/" for at in free
        )

    moves = f"{MOVE} none 20 24 120\n1i1h none -500 24 80\n"
    tails = [
        f"{pawns}{rooks}LNSGKGSNL b - 1\n{moves}"
        for pawns in pawn_ranks("P", "P")
        for rooks in rook_ranks(".B.......", "R")
    ]
    yield b"#YANEURAOU-DB2016 1.00\n"
    for rooks in rook_ranks(".......b.", "r"):
        for pawns in pawn_ranks("p", "p"):
            head = f"sfen lnsgkgsnl/{rooks}{pawns}9/"
            yield (head + head.join(tails)).encode()


def ybb_book() -> Iterator[bytes]:
    """The start among fillers, which a search compares but never unpacks."""
    rest = struct.pack("<QHH", 0, 1, 1)
    keys = [(it * 32).to_bytes(2, "big").ljust(32, b"\1") for it in range(BLOCKS)]
    copies = BOOK_BYTES // 44 // BLOCKS
    yield b"YANE-BINBOOK-V1\0" + struct.pack("<QQ", BLOCKS * copies + 1, 0)
    for key in sorted([*keys, START_PSFEN]):
        yield (key + rest) * (1 if key == START_PSFEN else copies)
    yield struct.pack("<Hh", MOVE_CODE, 20)


def apery_book() -> Iterator[bytes]:
    """The start among fillers."""
    copies = BOOK_BYTES // 16 // BLOCKS
    for key in sorted([*(it * (1 << 64) // BLOCKS for it in range(BLOCKS)), START_KEY]):
        row = struct.pack("<QHHi", key, MOVE_CODE, 1, 20)
        yield row * (1 if key == START_KEY else copies)


def probe(
    book: Path, command: list[str], lines: str, answer: str
) -> tuple[float, float]:
    """The milliseconds until a line starts with `answer`, and the peak megabytes."""
    with book.open("rb") as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    assert process.stdin and process.stdout
    process.stdin.write(lines)
    process.stdin.flush()
    ends = (answer, "bestmove")
    line = next((line for line in process.stdout if line.startswith(ends)), "nothing")
    milliseconds = 1000 * (time.perf_counter() - start)
    process.stdin.close()
    # The peak includes what this script had when it started the process, so it errs high.
    megabytes = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
    if not line.startswith(answer):
        raise SystemExit(f"{command[0]} answered {line!r}")
    return milliseconds, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=ROOT / "target/release")
    parser.add_argument("--work", type=Path, default=ROOT / "target")
    arguments = parser.parse_args()

    print("| Book | Size | `shogi book show` | `shogi-usi` |")
    print("|---|--:|--:|--:|")
    for extension, parts in [("db", text_book), ("ybb", ybb_book), ("bin", apery_book)]:
        with tempfile.NamedTemporaryFile(
            dir=arguments.work, suffix=f".{extension}"
        ) as file:
            file.writelines(parts())
            file.flush()
            os.fsync(file.fileno())
            book = Path(file.name)
            show = [
                str(arguments.programs / "shogi"),
                "book",
                "show",
                "--book",
                str(book),
            ]
            session = (
                f"usi\nsetoption name BookFile value {book}\nisready\n"
                "position startpos\ngo byoyomi 1000\n"
            )
            cells = [f"`.{extension}`", f"{book.stat().st_size / 1e9:.2f} GB"]
            for command, lines, answer in [
                (show, "", MOVE),
                ([str(arguments.programs / "shogi-usi")], session, f"bestmove {MOVE}"),
            ]:
                times, peaks = zip(
                    *(probe(book, command, lines, answer) for _ in range(ROUNDS))
                )
                cells.append(f"{statistics.median(times):.0f} ms, {max(peaks):.0f} MB")
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
