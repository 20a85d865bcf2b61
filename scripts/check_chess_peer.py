#!/usr/bin/env python3
"""Checks that python-chess and `shogi convert` read each other's PGN, and prints a table.

python-chess makes random games with variations, NAGs, comments and clocks. They go through
`shogi convert`, and must come back with the same tree, the same SAN and the same result.
"""

import argparse
import io
import random
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import chess.pgn  # type: ignore[import-not-found]
import chess.variant  # type: ignore[import-not-found]

VARIANTS = ["chess", "crazyhouse"]
MOST_PLIES = 200


def grow(node: Any, plies: int, chance: random.Random) -> None:
    board = node.board()
    for _ in range(plies):
        moves = list(board.legal_moves)
        if not moves:
            return
        rare = [
            move
            for move in moves
            if move.promotion or board.is_castling(move) or board.is_en_passant(move)
        ]
        move = chance.choice(rare if rare and chance.random() < 0.5 else moves)
        parent, node = node, node.add_variation(move)
        if chance.random() < 0.1:
            node.nags.add(chance.choice([1, 2, 3, 4, 5, 6, 14, 146]))
        if chance.random() < 0.1:
            node.set_clock(chance.randrange(7200))
        other = chance.choice(moves)
        if other != move and chance.random() < 0.03:
            grow(parent.add_variation(other), chance.randrange(8), chance)
        board.push(move)


def random_game(variant: str, chance: random.Random) -> Any:
    game = chess.pgn.Game()
    game.setup(chess.variant.find_variant(variant)())
    grow(game, chance.randrange(1, MOST_PLIES), chance)
    game.headers["Result"] = game.end().board().result()
    return game


def tree(game: Any) -> list[object]:
    nodes, seen = [game], [game.headers["Result"]]
    while nodes:
        node = nodes.pop()
        seen.append((node.move, node.nags, node.clock(), len(node.variations)))
        nodes.extend(node.variations)
    return seen


def moves_as_written(text: str) -> list[str]:
    words = re.sub(r"\{[^}]*\}|\[.*\]|\d+\.+|[()!?]", " ", text).split()
    return [word for word in words if word[0].isalpha() or word[0] == "@"]


def comes_back(shogi: Path, game: Any) -> bool:
    command: list[str | Path] = [shogi, "convert", "-", "--to", "pgn"]
    ours = subprocess.run(
        command, input=str(game), capture_output=True, text=True, check=False
    ).stdout
    copy = chess.pgn.read_game(io.StringIO(ours))
    # python-chess leaves out the letter of a dropped pawn, which XBoard and lichess write.
    theirs = [re.sub("^@", "P@", move) for move in moves_as_written(str(game))]
    return (
        copy is not None
        and not copy.errors
        and tree(copy) == tree(game)
        and moves_as_written(ours) == theirs
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shogi", type=Path, help="the shogi program")
    parser.add_argument("--games", type=int, default=200, help="for each variant")
    arguments = parser.parse_args()
    chance, misread = random.Random(1), []
    print("| Variant | Games that come back alike |\n|---|---:|")
    for variant in VARIANTS:
        games = [random_game(variant, chance) for _ in range(arguments.games)]
        found = [str(game) for game in games if not comes_back(arguments.shogi, game)]
        print(f"| {variant} | {len(games) - len(found)} of {len(games)} |")
        misread.extend(found)
    if misread:
        sys.exit("\n\n".join(misread))


if __name__ == "__main__":
    main()
