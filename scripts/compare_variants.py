#!/usr/bin/env python3
"""Times perft in several variants against Fairy-Stockfish and Sjaak II, and prints a table.

Each figure is leaf nodes per second of CPU time, without the time that the program takes to start,
and is the best of a few runs. The peers count a few mating drops that are illegal, so each speed
uses the program's own count.
"""

import argparse
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

# The counts may differ by this share. That allows the peers' illegal drops, but not a wrong variant.
COUNT_TOLERANCE = 0.01
TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Timing:
    nodes: int
    seconds: float

    @property
    def speed(self) -> float:
        return self.nodes / max(self.seconds, 1e-6)


@dataclass(frozen=True)
class Case:
    variant: str
    depth: int
    peer: str = ""
    peer_variant: str = ""


FAIRY = "Fairy-Stockfish"
SJAAK = "Sjaak II"
CASES = [
    Case("mini", 6, FAIRY, "minishogi"),
    Case("judkins", 6, FAIRY, "judkins"),
    Case("tori", 5, SJAAK, "torishogi"),
    Case("wa", 4, SJAAK, "wa-shogi"),
    Case("chu", 4),
    Case("dai", 4),
    Case("yari", 5, FAIRY, "yarishogi"),
    Case("okisaki", 5, FAIRY, "okisakishogi"),
    Case("euro", 5, FAIRY, "euroshogi"),
    Case("gorogoro-plus", 5, FAIRY, "gorogoroplus"),
    Case("cannon", 4, FAIRY, "cannonshogi"),
    Case("chess", 5, FAIRY, "chess"),
    Case("crazyhouse", 5, FAIRY, "crazyhouse"),
    Case("knightmate", 5, FAIRY, "knightmate"),
    Case("capablanca", 5, FAIRY, "capablanca"),
    Case("gothic", 5, FAIRY, "gothicchess"),
    Case("courier", 5, FAIRY, "courierchess"),
    Case("shatranj", 6, FAIRY, "shatranj"),
    Case("xiangqi", 4, FAIRY, "xiangqi"),
]

# The variants that Fairy-Stockfish lacks, or starts from another position, in its own format.
FAIRY_DEFINITIONS = """\
[gorogoroplus:gorogoro]
lance = l
shogiKnight = n
promotedPieceType = l:g n:g
startFen = sgkgs/5/1ppp1/1PPP1/5/SGKGS[NLnl] w 0 1

[cannonshogi:shogi]
dropNoDoubled = -
shogiPawnDropMateIllegal = false
soldier = p
cannon = u
customPiece1 = a:pR
customPiece2 = c:mBcpB
customPiece3 = i:pB
customPiece4 = x:mRpRmFpB2
customPiece5 = y:mBpBmWpR2
promotedPieceType = p:g u:x a:x c:y i:y
startFen = lnsgkgsnl/1rci1uab1/p1p1p1p1p/9/9/9/P1P1P1P1P/1BAU1ICR1/LNSGKGSNL[] w 0 1

[gothicchess:capablanca]
startFen = rnbqckabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQCKABNR w KQkq - 0 1

[courierchess:courier]
startFen = rnebmkfwbenr/pppppppppppp/12/12/12/12/PPPPPPPPPPPP/RNEBMKFWBENR w - - 0 1
"""


def run(command: list[str], lines: list[str], pattern: str) -> Timing:
    """Runs a program to its end, and reads its count from the last match of `pattern`."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(
        command,
        input="".join(f"{line}\n" for line in lines),
        capture_output=True,
        text=True,
        check=True,
        timeout=TIMEOUT_SECONDS,
    ).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    counts = re.findall(pattern, output, re.MULTILINE)
    if not counts:
        sys.exit(f"{command[0]} gave no count:\n{output[-500:]}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Timing(int(counts[-1]), seconds)


def net(perft: Callable[[int], Timing], depth: int, baseline: int) -> Timing:
    """Runs to `depth`, and subtracts the time of a run to `baseline`."""
    deep = perft(depth)
    return Timing(deep.nodes, deep.seconds - perft(baseline).seconds)


def ours(path: str, case: Case, *options: str) -> Timing:
    def perft(depth: int) -> Timing:
        command = [path, "perft", str(depth), "--variant", case.variant, *options]
        return run(command, [], r"^nodes (\d+)")

    return net(perft, case.depth, 1)


def fairy(path: str, case: Case) -> Timing:
    def perft(depth: int) -> Timing:
        lines = [
            "usi",
            f"setoption name VariantPath value {definitions.name}",
            f"setoption name UCI_Variant value {case.peer_variant}",
            "position startpos",
            f"go perft {depth}",
            "quit",
        ]
        return run([path], lines, r"^Nodes searched: (\d+)")

    with tempfile.NamedTemporaryFile("w", suffix=".ini") as definitions:
        definitions.write(FAIRY_DEFINITIONS)
        definitions.flush()
        return net(perft, case.depth, 1)


def sjaak(path: str, case: Case) -> Timing:
    def perft(depth: int) -> Timing:
        variant = f"variant {case.peer_variant}"
        lines = ["xboard", "protover 2", variant, "force", f"perft {depth}", "quit"]
        return run([path], lines, rf"^ *{depth} +(\d+) ")

    # Its command also counts every smaller depth, so that time is subtracted.
    return net(perft, case.depth, case.depth - 1)


def row(case: Case, arguments: argparse.Namespace) -> str:
    programs: list[Callable[[], Timing]] = [
        partial(ours, arguments.shogi, case),
        partial(ours, arguments.shogi, case, "--no-bulk"),
    ]
    if case.peer == FAIRY:
        programs.append(partial(fairy, arguments.fairy_stockfish, case))
    elif case.peer == SJAAK:
        programs.append(partial(sjaak, arguments.sjaakii, case))
    turns = [[program() for program in programs] for _ in range(arguments.turns)]
    best = [min(timings, key=lambda it: it.seconds) for timings in zip(*turns)]
    bulk, made, *peers = best
    if any(abs(it.nodes - bulk.nodes) > COUNT_TOLERANCE * bulk.nodes for it in best):
        sys.exit(f"{case.variant}: the counts differ: {[it.nodes for it in best]}")

    cells = [case.variant, str(case.depth), f"{bulk.nodes:,}"]
    cells += [f"{it.speed / 1e6:.0f}" for it in (bulk, made)]
    for peer in peers:
        ratio = bulk.speed / peer.speed
        cells += [case.peer, f"{peer.speed / 1e6:.1f}", f"{ratio:.1f}x"]
    if not peers:
        cells += ["none", "", ""]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shogi", help="a release build of the shogi program")
    parser.add_argument("variants", nargs="*", help="time only these")
    parser.add_argument("--fairy-stockfish", default="/usr/games/fairy-stockfish")
    parser.add_argument("--sjaakii", default="/usr/games/sjaakii")
    parser.add_argument("--turns", type=int, default=3, help="runs of each program")
    arguments = parser.parse_args()

    print(
        "| Variant | Depth | Nodes | Million nodes/s | Without bulk counting "
        "| Peer | Peer's million nodes/s | Ratio |"
    )
    print("|---|--:|--:|--:|--:|---|--:|--:|")
    for case in CASES:
        if case.variant in arguments.variants or not arguments.variants:
            print(row(case, arguments), flush=True)


if __name__ == "__main__":
    main()
