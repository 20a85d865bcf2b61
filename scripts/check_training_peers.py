#!/usr/bin/env python3
"""Checks that cshogi and rsshogi read the training data and the books that `shogi` writes.

Run it with a Python that has both. It plays seeded random games, with and without handicaps.
"""

import argparse
import random
import struct
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cshogi  # type: ignore[import-not-found]
import numpy  # type: ignore[import-not-found]
import rsshogi.book  # type: ignore[import-not-found]
import rsshogi.record  # type: ignore[import-not-found]

ROOT = Path(__file__).resolve().parent.parent
HANDICAPS = ["", "11KY", "22KA", "82HI22KA", "82HI22KA11KY91KY21KE81KE"]
GAMES = 50


@dataclass(frozen=True)
class Sample:
    # Without the move number.
    sfen: str
    move: str
    score: int
    # 1 if Black won, and 2 if White won.
    winner: int


def sample(board: cshogi.Board, move: int, score: int, winner: int) -> Sample:
    sfen = board.sfen().rsplit(" ", 1)[0]
    return Sample(sfen, cshogi.move_to_usi(move), int(score), int(winner))


def random_game(chance: random.Random, handicap: str) -> tuple[str, list[Sample]]:
    """A game as CSA with floodgate's scores, and the samples that it should give."""
    lines = [f"PI{handicap}", "-" if handicap else "+"]
    board = cshogi.Board()
    pieces = board.pieces
    for at in range(0, len(handicap), 4):
        pieces[9 * int(handicap[at]) + int(handicap[at + 1]) - 10] = 0
    board.set_pieces(pieces, board.pieces_in_hand)
    board = cshogi.Board(board.sfen().replace(" b ", " w " if handicap else " b "))
    plies = []
    for _ in range(chance.randint(1, 160)):
        if board.is_game_over():
            break
        move, score = chance.choice(list(board.legal_moves)), chance.randint(-999, 999)
        lines += ["+-"[board.turn] + cshogi.move_to_csa(move), f"'** {score}"]
        plies.append((board.copy(), move, -score if board.turn else score))
        board.push(move)
    text = "\n".join([*lines, "%TORYO\n"])
    return text, [sample(*ply, 2 - board.turn) for ply in plies]


def read_psv(path: Path) -> Iterator[Sample]:
    board = cshogi.Board()
    for row in numpy.fromfile(path, cshogi.PackedSfenValue):
        board.set_psfen(row["sfen"])
        winner = 1 + board.turn if row["game_result"] == 1 else 2 - board.turn
        yield sample(board, board.move_from_psv(row["move"]), row["score"], winner)


def read_hcpe(path: Path) -> Iterator[Sample]:
    board = cshogi.Board()
    for row in numpy.fromfile(path, cshogi.HuffmanCodedPosAndEval):
        board.set_hcp(row["hcp"])
        move = board.move_from_move16(int(row["bestMove16"]) & 0xFFFF)
        yield sample(board, move, row["eval"], row["gameResult"])


def read_hcpe3(path: Path) -> Iterator[Sample]:
    """cshogi has no reader for the file, so it decodes only the positions and the moves."""
    board = cshogi.Board()
    with path.open("rb") as file:
        while header := file.read(36):
            board.set_hcp(numpy.frombuffer(header[:32], numpy.uint8).copy())
            moves, result, _ = struct.unpack("<HBB", header[32:])
            for _ in range(moves):
                code, score, count = struct.unpack("<HhH", file.read(6))
                if file.read(4 * count) != struct.pack("<HH", code, 1):
                    raise SystemExit("hcpe3: the move played is not the one candidate")
                yield sample(board, board.move_from_move16(code), score, result & 3)
                board.push_move16(code)


def compare(name: str, found: Iterable[object], expected: Iterable[object]) -> None:
    pairs = list(zip(found, expected, strict=True))
    for ours, theirs in pairs:
        if ours != theirs:
            raise SystemExit(f"{name}: found {ours}, but expected {theirs}")
    print(f"{name}: {len(pairs)} agree")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shogi", type=Path, default=ROOT / "target/release/shogi")
    shogi = parser.parse_args().shogi.resolve()

    chance = random.Random(1)
    games = [random_game(chance, HANDICAPS[it % len(HANDICAPS)]) for it in range(GAMES)]
    samples = [sample for _, of_game in games for sample in of_game]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "games.csa").write_text("/\n".join(text for text, _ in games))

        def write(command: str, extension: str) -> Path:
            words = f"{command} games.csa --to {extension} -o out.{extension}".split()
            subprocess.run([shogi, *words], cwd=folder, capture_output=True, check=True)
            return folder / f"out.{extension}"

        compare("psv in cshogi", read_psv(write("convert", "psv")), samples)
        compare("hcpe in cshogi", read_hcpe(write("convert", "hcpe")), samples)
        compare("hcpe3 in cshogi", read_hcpe3(write("convert", "hcpe3")), samples)

        pack = write("convert", "pack").read_bytes()
        records = rsshogi.record.decode_pack(pack)
        moves = [move.move.to_usi() for record in records for move in record.moves]
        compare("pack in rsshogi", moves, [sample.move for sample in samples])
        compare("pack bytes from rsshogi", pack, rsshogi.record.write_pack(records))

        path = write("book build --plies 999", "db")
        book = rsshogi.book.YaneuraOuBook.open(str(path))
        entries = [book.lookup_sfen(f"{sample.sfen} 1") for sample in samples]
        listed = [
            entry is not None and sample.move in {it.mv.to_usi() for it in entry.moves}
            for sample, entry in zip(samples, entries)
        ]
        compare("db in rsshogi", listed, [True] * len(samples))


if __name__ == "__main__":
    main()
