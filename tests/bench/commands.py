"""Times each command on the PC, at the usual size and at ten times that."""

import gzip
import subprocess
import sys
import tempfile
from pathlib import Path

from bench import books
from bench.table import heading, row
from plugged import plugged
from turnto import Handheld
from turnto.books import load

TURNTO = [sys.executable, "-c", "from turnto.cli import main; main()"]
USUAL = 400


# A child's peak counts its parent's memory at the fork, so a small process stands between.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{used.ru_utime + used.ru_stime:.2f} s, {used.ru_maxrss // 1024} MB")
"""


def measure(command):
    """Processor seconds, with those of its workers, and peak memory."""
    ran = subprocess.run([sys.executable, "-c", LAUNCHER, *command], capture_output=True, text=True)
    assert not ran.returncode, f"{command}: {ran.stderr}"
    return ran.stdout.strip()


def inputs(folder, sections):
    folder.mkdir()
    source = books.written(folder, sections)
    prose = folder / "plain.txt"
    text = source.read_text("utf-8").partition("\n---")[2]
    text = text.replace("## ", "").replace("- [", "").replace("](#", ": turn to ").replace(")", ".")
    prose.write_text(text.replace("`", ""), encoding="utf-8")
    log = folder / "game.log"
    with Handheld(source) as device:
        for _ in range(sections * 2):
            device.press("a")
        log.write_text(device.log)
    (folder / "drive").mkdir()
    (folder / "drive/boot_out.txt").write_text("Adafruit CircuitPython 10.0.0 on 2025-10-01")
    return {
        "BOOK": source,
        "TEXT": prose,
        "LOG": log,
        "OUT": folder / "out",
        "DRIVE": folder / "drive",
    }


COMMANDS = [
    "build BOOK -o OUT.pack",
    "info BOOK --json",
    "import TEXT -o OUT.md",
    "play BOOK --keys a,a,a,a",
    "install BOOK --drive DRIVE",
    "replay LOG --book BOOK",
    "check BOOK",
    "odds BOOK",
    "simulate BOOK --games 100",
    "map BOOK -o OUT.html --games 20",
]
# Against the desktop handheld, so these leave out the wait for a real drive.
OVER_THE_PORT = [
    "flash BOOK",
    "list",
    "backup",
    "pull -o OUT.log",
    "doctor",
    "restore",
    "remove bench",
    "update",
]


def spelt(command, files):
    words = [word.partition(".") for word in command.split()]
    return TURNTO + [str(files.get(name, name)) + dot + suffix for name, dot, suffix in words]


def over_the_port(files):
    with Handheld("tutorial") as device:
        device.press("a " * 30)
        with plugged(device) as port:
            return [measure([*spelt(command, files), "--port", port]) for command in OVER_THE_PORT]


def main(extra):
    heading("On the PC", "`turnto`", f"{USUAL} sections", f"{10 * USUAL:,} sections")
    row("(Python alone)", measure([sys.executable, "-c", "pass"]), "")
    with tempfile.TemporaryDirectory() as name:
        for command in "--help", "odds --hero 7/14 --foe 8/8", f"new {name}/new":
            row(f"`{command.replace(name + '/', '')}`", measure(TURNTO + command.split()), "")
        sizes = [inputs(Path(name, str(count)), count) for count in (USUAL, 10 * USUAL)]
        for command in COMMANDS:
            row(f"`{command}`", *[measure(spelt(command, files)) for files in sizes])
        for command, *cells in zip(OVER_THE_PORT, *map(over_the_port, sizes), strict=True):
            row(f"`{command}`", *cells)
    if texts := [Path(book) for book in extra if book.endswith(".txt")]:
        heading("Pack size", "", "pack", "`gzip -9` of the file", "ratio")
        for text in texts:
            size, zipped = len(load(text).pack), len(gzip.compress(text.read_bytes(), 9))
            row(text.name, f"{size:,}", f"{zipped:,}", f"{size / zipped:.2f}")
