#!/usr/bin/env python3
"""Checks that the modules of each crate import one way, as docs/architecture.md describes.

In every crate, no two sibling folders may import each other, directly or through other folders.
In the crates of LAYERS, a module may also use only the rows above its own.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# The top-level modules, a row at a time. Those in one row may use each other, but not in a circle.
LAYERS = {
    "shogi-notation": [
        "text",
        "moves",
        "positions",
        "diagram",
        "usi",
        "record",
        "opening",
        "forum",
        "formats",
        "reader writer",
        "collection training",
        "xboard",
    ],
    "shogi-engine": [
        "analysis control level limits random transcript",
        "searcher",
        "boards",
        "evaluation",
        "search",
        "book mate",
        "options engine engine_search",
        "review",
        "protocols",
        "matches",
        "tuning",
    ],
}

Module = tuple[str, ...]

COMMENT_OR_STRING = re.compile(r"""//[^\n]*|'\\?"'|"(?:\\.|[^"\\])*\"""", re.DOTALL)
INLINE_TESTS = re.compile(r"^mod tests \{.*", re.DOTALL | re.MULTILINE)
PATH_START = re.compile(r"(?<![:\w])(?:crate|super)::")
TOKEN = re.compile(r"\s*(::|\w+|\S)")


def read_tree(text: str, at: int, prefix: Module) -> tuple[list[Module], int]:
    """The paths of a tree such as `a::{b, c::d}` that starts at `at`, and where it ends."""
    while token := TOKEN.match(text, at):
        if token[1] == "{":
            paths: list[Module] = []
            while token and token[1] != "}":
                branch, at = read_tree(text, token.end(), prefix)
                paths += [path for path in branch if path != prefix]
                while (token := TOKEN.match(text, at)) and token[1] not in ",}":
                    at = token.end()
            return paths, token.end() if token else at
        if not token[1].isidentifier():
            break
        prefix, at = (*prefix, token[1]), token.end()
        if not text.startswith("::", at):
            break
        at += 2
    return [prefix], at


def paths_in(file: Path, module: Module) -> Iterator[Module]:
    """Each path that `file` names from `crate` or `super`, as a path from the crate's root."""
    text = COMMENT_OR_STRING.sub("", file.read_text(encoding="utf-8"))
    text = INLINE_TESTS.sub("", text)
    for start in PATH_START.finditer(text):
        for path in read_tree(text, start.start(), ())[0]:
            base = () if path[0] == "crate" else module[: -path.count("super")]
            yield base + tuple(it for it in path if it not in ("crate", "super"))


def imports(source: Path) -> Iterator[tuple[Path, Module, Module]]:
    """Each file, its module, and a path that it uses, with the root's re-exports followed."""
    roots = [file for file in (source / "lib.rs", source / "main.rs") if file.exists()]
    exported = {path[-1]: path for root in roots for path in paths_in(root, ())}
    for file in sorted(set(source.rglob("*.rs")) - set(roots)):
        parts = file.relative_to(source).with_suffix("").parts
        module = parts[:-1] if parts[-1] == "mod" else parts
        for path in filter(None, paths_in(file, module)):
            yield file, module, exported.get(path[0], path[:1]) + path[1:]


def faults(source: Path) -> Iterator[str]:
    rows = LAYERS.get(source.parent.name, [])
    rank = {name: index for index, row in enumerate(rows) for name in row.split()}
    modules = {path.stem for path in source.iterdir()} - {"lib"}
    if rank:
        yield from (f"{source / name} is in no layer" for name in modules - set(rank))

    uses: dict[Path, set[Path]] = defaultdict(set)
    for file, module, path in imports(source):
        if module[0] in rank and rank.get(path[0], 0) > rank[module[0]]:
            yield f"{file} uses {'::'.join(path)}, which is in a later layer"
        parent = source
        for ours, theirs in zip(module, path):
            if ours != theirs:
                is_layered = parent == source and ours in rank and theirs in rank
                if (
                    is_layered
                    or (parent / ours).is_dir()
                    and (parent / theirs).is_dir()
                ):
                    uses[parent / ours].add(parent / theirs)
                break
            parent /= ours
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as cycle:
        yield "import circle: " + " -> ".join(map(str, reversed(cycle.args[1])))


def main() -> None:
    crates = [*ROOT.glob("shogi-*"), ROOT / "shogi-engine/train", ROOT / "examples/web"]
    found = sorted({fault for crate in crates for fault in faults(crate / "src")})
    if found:
        sys.exit("\n".join(found).replace(f"{ROOT}/", ""))


if __name__ == "__main__":
    main()
