#!/usr/bin/env python3
"""Checks that tsshogi and XBoard read what `shogi convert` writes, and prints a table.

Every labelled game is converted. tsshogi must find the same start, main line and number of moves
in KIF, KI2, CSA and JKF. XBoard must find the same main line in the PGN of a sample.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

TIMEOUT_SECONDS = 20
FORMATS = ["kif", "kifu", "ki2", "ki2u", "csa", "csa22", "jkf"]

# XBoard is started afresh for each game, so it gets only a part of them.
XBOARD_STRIDE = 5

# Reads the files named on standard input, and prints what is in each as a line of JSON.
TSSHOGI = """
const ts = require("tsshogi"), fs = require("fs");
const readers = {kif: ts.importKIF, ki2: ts.importKI2, csa: ts.importCSA, jkf: ts.importJKFString};
for (const path of fs.readFileSync(0, "utf8").split("\\n")) {
  const extension = path.split(".").pop();
  const decoder = new TextDecoder(["kif", "ki2"].includes(extension) ? "shift_jis" : "utf-8");
  const record = readers[extension.slice(0, 3)](decoder.decode(fs.readFileSync(path)));
  if (record instanceof Error) { console.log(JSON.stringify({error: record.message})); continue; }
  let nodes = 0;
  record.forEach((node) => { nodes += node.move.usi ? 1 : 0; });
  record.resetAllBranchSelection();
  const moves = record.moves.map((node) => node.move.usi).filter(Boolean);
  console.log(JSON.stringify({start: record.initialPosition.sfen, moves, nodes}));
}
"""


@dataclass(frozen=True)
class Game:
    path: Path
    start: str
    moves: list[str]
    nodes: int | None
    has_foul: bool


def without_number(sfen: str) -> str:
    return sfen.rsplit(" ", 1)[0]


def labelled_games(lists: list[Path]) -> list[Game]:
    """The games that are alone in their file."""
    labels = [
        (path.parent / label["file"], label)
        for path in lists
        for label in map(json.loads, path.read_text(encoding="utf-8").splitlines())
    ]
    shared = {path for path, label in labels if label.get("game")}
    return [
        Game(
            path,
            label["start"],
            label["moves"],
            label.get("nodes"),
            "illegal_ply" in label,
        )
        for path, label in labels
        if "error" not in label and path not in shared
    ]


def convert(shogi: Path, source: Path, to: str) -> bytes:
    command: list[str | Path] = [shogi, "convert", source, "--to", to]
    return subprocess.run(command, capture_output=True, check=False).stdout


def tsshogi_misreads(
    shogi: Path, npm: Path, games: list[Game], to: str, folder: Path
) -> list[str]:
    paths = [folder / f"{index}.{to}" for index in range(len(games))]
    for game, path in zip(games, paths, strict=True):
        path.write_bytes(convert(shogi, game.path, to))
    names = "\n".join(map(str, paths))
    lines = subprocess.check_output(
        ["node", "-e", TSSHOGI], input=names, text=True, cwd=npm
    )
    return [
        f"{game.path} as {to}: {read.get('error', 'another game')}"
        for game, read in zip(games, map(json.loads, lines.splitlines()), strict=True)
        if read.get("moves") != game.moves
        or without_number(read["start"]) != without_number(game.start)
        or (to[:3] != "csa" and game.nodes not in (None, read["nodes"]))
    ]


def xboard_can_play(game: Game) -> bool:
    """XBoard refuses a foul, and every move of a side that has no king."""
    board = game.start.split()[0]
    return bool(game.moves) and not game.has_foul and "K" in board and "k" in board


def in_usi(coordinates: str) -> str:
    """XBoard's `c3c4` or `P@e5` as `7g7f` or `P*5e`."""
    usi = re.sub(
        "([a-i])([1-9])",
        lambda square: f"{ord('j') - ord(square[1])}{chr(ord('j') - int(square[2]))}",
        coordinates,
    )
    return usi.replace("@", "*").rstrip("=")


def xboard_moves(xboard: Path, pgn: bytes, folder: Path) -> list[str]:
    """Loads the game with no engine and no network, and reads the moves from the debug log."""
    game, log = folder / "game.pgn", folder / "xboard.log"
    game.write_bytes(pgn)
    log.write_bytes(b"")
    command = [
        str(xboard),
        "-xics",
        "-ncp",
        "-saveSettingsOnExit",
        "false",
        "-variant",
        "shogi",
    ]
    command += ["-lgf", str(game), "-td", "0", "-debug", "-nameOfDebugFile", str(log)]
    environment = {**os.environ, "HOME": str(folder)}
    deadline = time.monotonic() + TIMEOUT_SECONDS
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, env=environment, stdout=quiet, stderr=quiet
    ) as process:
        while (
            b"LoadGame(): on exit" not in log.read_bytes()
            and time.monotonic() < deadline
        ):
            time.sleep(0.1)
        process.kill()
    loaded = log.read_text(errors="replace").rpartition("LoadGame(): on entry")[2]
    return [
        in_usi(move)
        for move in re.findall(r"^Parsed \S+ into (\S+)", loaded, re.MULTILINE)
    ]


def xboard_misreads(
    shogi: Path, xboard: Path, games: list[Game], folder: Path
) -> list[str]:
    return [
        f"{game.path} as pgn: another game"
        for game in games
        if xboard_moves(xboard, convert(shogi, game.path, "pgn"), folder) != game.moves
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shogi", type=Path, help="the shogi program")
    parser.add_argument(
        "labels", type=Path, nargs="+", help="corpus.jsonl or cases.jsonl"
    )
    parser.add_argument(
        "--npm", type=Path, help="a folder in which tsshogi is installed"
    )
    parser.add_argument(
        "--xboard", type=Path, help="the xboard program; it needs a display"
    )
    arguments = parser.parse_args()
    games, misreads = labelled_games(arguments.labels), []

    def report(reader: str, to: str, total: int, found: list[str]) -> None:
        print(f"| {reader} | {to} | {total - len(found)} of {total} |")
        misreads.extend(found)

    print("| Reader | Format | Games read alike |\n|---|---|---:|")
    with tempfile.TemporaryDirectory() as name:
        for to in FORMATS if arguments.npm else []:
            found = tsshogi_misreads(
                arguments.shogi, arguments.npm, games, to, Path(name)
            )
            report("tsshogi", to, len(games), found)
        if arguments.xboard:
            legal = [game for game in games if xboard_can_play(game)][::XBOARD_STRIDE]
            found = xboard_misreads(
                arguments.shogi, arguments.xboard, legal, Path(name)
            )
            report("XBoard", "pgn", len(legal), found)
    if misreads:
        sys.exit("\n".join(misreads))


if __name__ == "__main__":
    main()
