"""Prints each figure beside its baseline and its target. docs/figures.md has the method.

uv run python tests/bench [pc] [pico] [soak] [--book FILE]...
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from bench import commands, pico, soak
from rig import what_is_missing

parser = argparse.ArgumentParser(description="The benchmark. With no part named, pc and pico.")
parser.add_argument("parts", nargs="*", metavar="PART", help="pc, pico, soak, or one of pico's own")
parser.add_argument("--book", action="append", default=[], help="also measure this book")
parser.add_argument("--presses", type=int, default=5000, help="in the soak")
parser.add_argument("--ballast", type=int, default=32, help="KB of heap that the soak takes away")
parser.add_argument("--seed", type=int, default=1, help="of the soak's presses and dice")
options = parser.parse_args()
parts = options.parts or ["pc", "pico"]
if unknown := set(parts) - {"pc", "pico", "soak", *pico.PARTS}:
    parser.error(f"no part is called {unknown.pop()}. Those of pico are {', '.join(pico.PARTS)}.")


def script(name, *arguments):
    print(f"\n### {name}.py\n", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py"), *arguments], check=True)


with tempfile.TemporaryDirectory() as home:
    os.environ["TURNTO_HOME"] = home
    if "pc" in parts:
        commands.main(options.book)
        script("importing", *[book for book in options.book if book.endswith(".pdf")][:1])
        script("authoring")
    if parts != ["pc"] and what_is_missing():
        sys.exit(f"The emulated Pico cannot run: {what_is_missing()}")
    for name, part in pico.PARTS.items():
        if "pico" in parts or name in parts:
            part(options.book)
    if "pico" in parts:
        script("link")
    if "soak" in parts:
        soak.main(options.book, options.presses, options.ballast, options.seed)
