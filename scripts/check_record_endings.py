#!/usr/bin/env python3
"""Checks how other programs read every ending that `shogi convert` writes, and prints a table.

Each ending is written in each format, with either side to move, with and without a variation and a
comment. It must load in tsshogi, json-kifu-format and cshogi, wherever they read that format, and
never with the other winner. `shogi` itself must find the exact ending again.

Run it with a Python that has cshogi.
"""

import argparse
import importlib
import itertools
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

SIDES = ["Sente", "Gote"]
WINS = [
    "resignation",
    "checkmate",
    "no-moves",
    "time",
    "foul",
    "perpetual-check",
    "declaration",
    "false-declaration",
    "impasse",
    "try",
    "default",
]
DRAWS = ["repetition", "impasse", "declaration", "move-limit", "agreement"]
OTHERS = ["Draw", "Interrupted", "No mate", "Ending: 封じ手", "Ending: rain"]

# The moves before the ending, by the side to move. `{}` is the place of a variation.
LEGAL = ["P-7f {} P-3d", "P-7f {} P-3d P-2f"]
# The last of these leaves the king in check.
FOULS = ["P-7f {} P-3d B-3c+ P-8d", "P-7f {} P-3d P-1f B-7g+ P-1e"]
VARIATION = "(P-2f P-8d {resign})"

# json-kifu-format reads CSA only up to version 2.2, and cshogi does not read JKF.
FORMATS = {
    "tsshogi": ["kif", "kifu", "ki2", "ki2u", "csa", "csa22", "jkf"],
    "json-kifu-format": ["kif", "kifu", "ki2", "ki2u", "csa22", "jkf"],
    "cshogi": ["kif", "kifu", "ki2", "ki2u", "csa", "csa22"],
}

# Reads the files named on standard input, and prints the ending of each as a line of JSON.
NODE = """
const fs = require("fs"), ts = require("tsshogi"), {JKFPlayer} = require("json-kifu-format");
const peers = {
  "tsshogi"(kind, text) {
    const readers = {kif: ts.importKIF, ki2: ts.importKI2, csa: ts.importCSA, jkf: ts.importJKFString};
    const record = readers[kind](text);
    if (record instanceof Error) throw record;
    return record.moves.at(-1).move.type;
  },
  "json-kifu-format"(kind, text) {
    return JKFPlayer["parse" + kind.toUpperCase()](text).kifu.moves.at(-1).special;
  },
};
for (const path of fs.readFileSync(0, "utf8").split("\\n")) {
  const extension = path.split(".").pop();
  const decoder = new TextDecoder(["kif", "ki2"].includes(extension) ? "shift_jis" : "utf-8");
  const text = decoder.decode(fs.readFileSync(path));
  try { console.log(JSON.stringify(peers[process.argv[1]](extension.slice(0, 3), text) ?? "")); }
  catch { console.log("null"); }
}
"""
MOVER_WINS = {"foulWin", "enteringOfKing", "winByDefault", "KACHI"}
MOVER_LOSES = {"resign", "mate", "timeout", "foulLose", "loseByDefault"}
MOVER_LOSES |= {"TORYO", "TSUMI", "TIME_UP", "ILLEGAL_MOVE"}

REFUSED = "refused"
FOUL_ROW = "A written foul"


@dataclass(frozen=True)
class Case:
    row: str
    psn: str
    to_move: str
    winner: str | None


def opponent(side: str) -> str:
    return SIDES[1 - SIDES.index(side)]


def endings(mover: str) -> list[tuple[str, str, str | None]]:
    """The row of the table, the words in PSN and the winner of each ending."""
    wins: list[tuple[str, str, str | None]] = [
        (f"{who} wins: {why}", f"{side} wins: {why}", side)
        for who, side in [("Opponent", opponent(mover)), ("Side to move", mover)]
        for why in WINS
    ]
    words = [f"Draw: {why}" for why in DRAWS] + OTHERS
    return wins + [(it, it, None) for it in words]


def cases() -> list[Case]:
    found = []
    for (index, mover), has_extras in itertools.product(enumerate(SIDES), [0, 1]):
        variation, comment = [("", ""), (VARIATION, "{A comment}")][has_extras]
        for row, words, winner in endings(mover):
            psn = f"1. {LEGAL[index].format(variation)} {comment} {{{words}}}"
            found.append(Case(row, psn, mover, winner))
        psn = f"1. {FOULS[index].format(variation)} {{{mover} wins: foul}}"
        found.append(Case(FOUL_ROW, psn, mover, mover))
    return found


def convert(shogi: Path, sources: list[Path], to: str, folder: Path) -> list[Path]:
    folder.mkdir()
    command: list[str | Path] = [shogi, "convert", *sources, "--to", to, "-o", folder]
    subprocess.run(command, capture_output=True, check=True)
    written = {path.stem: path for path in folder.iterdir()}
    return [written[source.stem] for source in sources]


def node_winners(
    peer: str, npm: Path, paths: list[Path], games: list[Case]
) -> list[str | None]:
    def winner(word: str | None, mover: str) -> str | None:
        named = {"+ILLEGAL_ACTION": "Gote", "-ILLEGAL_ACTION": "Sente"}
        named |= dict.fromkeys(MOVER_WINS, mover)
        named |= dict.fromkeys(MOVER_LOSES, opponent(mover))
        return REFUSED if word is None else named.get(word)

    names = "\n".join(map(str, paths))
    command = ["node", "-e", NODE, peer]
    lines = subprocess.check_output(command, input=names, text=True, cwd=npm)
    words = map(json.loads, lines.splitlines())
    return [winner(it, game.to_move) for it, game in zip(words, games, strict=True)]


def cshogi_winner(path: Path) -> str | None:
    parser = importlib.import_module(f"cshogi.{path.suffix[1:4].upper()}").Parser
    text = path.read_text("cp932" if path.suffix in (".kif", ".ki2") else "utf-8")
    if path.suffix.startswith(".ki2"):
        # cshogi 1.1.0 fails on any KI2 line of more than two moves, whoever wrote it.
        text = re.sub(" *([▲△])", r"\n\1", text)
    try:
        game = parser.parse_str(text)
    except Exception:  # noqa: BLE001 (cshogi's errors share no base class)
        return REFUSED
    return {1: "Sente", 2: "Gote"}.get((game[0] if path.suffix == ".csa" else game).win)


def verdict(peer: str, path: Path, game: Case, winner: str | None) -> str:
    if winner == REFUSED:
        # cshogi finds a move of KI2 among the legal ones, so it cannot read a foul there.
        is_ki2 = peer == "cshogi" and path.suffix.startswith(".ki2")
        return "illegal move" if is_ki2 and game.row == FOUL_ROW else "REFUSED"
    if winner == game.winner:
        return "ok"
    if winner is None:
        return "no winner"
    # tsshogi 2.2.0 takes the sign of this word for the winner's. In the standard it is the loser's.
    if peer == "tsshogi" and b"ILLEGAL_ACTION" in path.read_bytes():
        return "sign"
    return "WRONG"


def last_comment(psn: Path) -> list[str]:
    return re.findall(r"\{([^}]*)\}", psn.read_text("utf-8"))[-1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shogi", type=Path, help="the shogi program")
    parser.add_argument(
        "npm", type=Path, help="a folder with tsshogi and json-kifu-format installed"
    )
    arguments = parser.parse_args()
    shogi, games = arguments.shogi, cases()
    # For each row and column, the formats with each verdict.
    table: dict[str, dict[str, dict[str, set[str]]]] = {game.row: {} for game in games}

    def note(game: Case, column: str, said: str, to: str) -> None:
        table[game.row].setdefault(column, {}).setdefault(said, set()).add(to)

    with tempfile.TemporaryDirectory() as name:
        sources = [Path(name, f"{index}.psn") for index in range(len(games))]
        for source, game in zip(sources, games, strict=True):
            source.write_text(game.psn, "utf-8")
        originals = convert(shogi, sources, "psn", Path(name, "psn"))
        for to in FORMATS["tsshogi"]:
            paths = convert(shogi, sources, to, Path(name, to))
            copies = convert(shogi, paths, "psn", Path(name, f"from-{to}"))
            for game, original, copy in zip(games, originals, copies, strict=True):
                is_same = last_comment(original) == last_comment(copy)
                note(game, "shogi", "ok" if is_same else "WRONG", to)
            for peer in (peer for peer, formats in FORMATS.items() if to in formats):
                winners = (
                    [cshogi_winner(path) for path in paths]
                    if peer == "cshogi"
                    else node_winners(peer, arguments.npm, paths, games)
                )
                for game, path, winner in zip(games, paths, winners, strict=True):
                    note(game, peer, verdict(peer, path, game, winner), to)

    columns = ["shogi", *FORMATS]
    print(f"| Ending | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    failures = 0
    for row, verdicts in table.items():
        cells = []
        for column in columns:
            odd = {said: it for said, it in verdicts[column].items() if said != "ok"}
            failures += sum(said.isupper() for said in odd)
            parts = [f"{said}: {', '.join(sorted(it))}" for said, it in odd.items()]
            cells.append("; ".join(parts) or "ok")
        print(f"| {row} | {' | '.join(cells)} |")
    if failures:
        sys.exit(f"{failures} cells have a refusal or a wrong ending")


if __name__ == "__main__":
    main()
