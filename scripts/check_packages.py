#!/usr/bin/env python3
"""Packages the crates, installs the programs from the packages and from git, and tries them.

It checks what is committed. Everything is unpacked, installed and run outside the checkout.
"""

import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIBRARIES = ["shogi-core", "shogi-variants", "shogi-notation", "shogi-engine"]
PROGRAMS = "shogi-cli"

# A command, its input, and what its output must hold.
TRIALS = [
    ("shogi perft 3", "", "nodes 25470"),
    ("shogi perft 1 --variant mini", "", "nodes 14"),
    ("shogi convert - --to csa", "1. P-7f P-3d", "-3334FU"),
    ("shogi completions bash", "", "convert"),
    (
        "shogi-usi",
        "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1\ngo depth 3\n",
        "bestmove G*5b",
    ),
]


def cargo(folder: Path, source: Path, *arguments: str) -> None:
    # With the checkout's own target folder, Cargo would take old builds for those from git.
    target = f"--target-dir={folder / 'target'}"
    subprocess.run(["cargo", *arguments, target], cwd=source, check=True)


def unpack(name: str, folder: Path) -> Path:
    (crate,) = (folder / "target" / "package").glob(f"{name}-[0-9]*.crate")
    with tarfile.open(crate) as archive:
        archive.extractall(folder, filter="data")
    package = folder / crate.stem
    for file in ["LICENSE-MIT", "LICENSE-APACHE", "README.md"]:
        if not (package / file).is_file():
            sys.exit(f"{crate.name} lacks {file}")
    return package


def install_and_try(root: Path, *source: str) -> None:
    cargo(root.parent, root.parent, "install", "--root", str(root), *source)
    for command, text, wanted in TRIALS:
        program, *arguments = command.split()
        output = subprocess.check_output(
            [root / "bin" / program, *arguments],
            input=text,
            text=True,
            cwd=root,
            timeout=60,
        )
        if wanted not in output:
            sys.exit(f"{command} did not print {wanted!r}:\n{output}")
    print(f"the programs from {root.name} work")


def main() -> None:
    packages = [f"--package={name}" for name in [*LIBRARIES, PROGRAMS]]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cargo(folder, ROOT, "package", "--locked", *packages)
        # The crates are not published, so the packages have to stand in for the registry's.
        patches = [
            f"--config=patch.crates-io.{it}.path='{unpack(it, folder)}'"
            for it in LIBRARIES
        ]
        install_and_try(
            folder / "packages", "--path", str(unpack(PROGRAMS, folder)), *patches
        )
        install_and_try(folder / "git", "--locked", "--git", ROOT.as_uri(), PROGRAMS)


if __name__ == "__main__":
    main()
