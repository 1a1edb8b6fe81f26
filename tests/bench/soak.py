"""Random presses on the emulated Pico, across several books and the campaign."""

import random
import sys
from collections import defaultdict
from statistics import median

from bench import books
from bench.table import heading, row
from rig import DATA, RigHandheld
from turnto.books import build, bundled_names, load
from turnto.logs.replay import kept_pack, replay
from turnto_device.link.server import GIVE_UP_MS
from turnto_device.serial_log import CALL

BUTTONS = ["a"] * 7 + ["down"] * 3 + ["b", "up", "left", "right"]
DRIFT = 1500  # bytes. Large text, which the presses turn on and off, takes about 1,000.
STAY = 250  # presses before moving on to the next book


def tap(device, button):
    """As fast as the firmware can take it: the next press comes when it has tidied up."""
    tidied = len(device.console)
    device.set_button(button, down=True)
    device.wait(15)
    device.set_button(button, down=False)
    for _ in range(40):
        device.wait(25)
        if len(device.console) > tidied:
            break


def to_library(device, shelf):
    menus = [built.title[:15] for built in shelf]  # a menu's title bar names its book
    for _ in range(20):
        device.wait(1500)
        if "Library" in "".join(device.lines[:1]):
            return
        if device.selected and device.lines[0][:15] in menus and device.frame[0] == 0xFF:
            device.choose("Library")
        else:
            device.press("b")
    raise AssertionError(f"There is no way to the library from:\n{device}")


def free_with_nothing_open(device):
    """Calls as a PC does, which drops the game and its code, and waits for the link to give up."""
    first = len(device.free)
    device.board.write(DATA, bytes((CALL,)))
    while "USB" not in "".join(device.lines[:1]):
        device.wait(100)
    device.wait(GIVE_UP_MS + 500)
    return max(device.free[first:])


def main(extra, presses, ballast_kb, seed):
    shelf = [load(book) for book in [*bundled_names(), *extra]] + [build(books.source(1000))]
    for built in shelf:
        kept = kept_pack(built.slug, built.open().edition)
        kept.parent.mkdir(exist_ok=True)
        kept.write_bytes(built.pack)
    pick, visits, resting = random.Random(seed), defaultdict(list), []
    count = -(-presses // STAY)
    with RigHandheld(*shelf, ballast_kb=ballast_kb, seed=seed, watch_heap=True) as device:
        to_library(device, shelf)
        for visit in range(count):
            title = shelf[visit % len(shelf)].title
            device.choose(title[:20])
            first = len(device.free)
            for _ in range(STAY):
                tap(device, pick.choice(BUTTONS))
            free = device.free[first:]
            visits[title].append(f"{median(free) / 1024:.0f} ({min(free) / 1024:.0f})")
            print(f"{title}: {visits[title][-1]}", file=sys.stderr, flush=True)
            to_library(device, shelf)
            if (visit + 1) % len(shelf) == 0 or visit + 1 == count:
                resting.append(free_with_nothing_open(device))
        result = replay(device.log)
    heading(f"Soak: {presses:,} presses", "", "KB of heap free at each visit: median (lowest)")
    for title, lowest in visits.items():
        row(title, ", ".join(lowest))
    row("with nothing open, after each round", ", ".join(f"{n / 1024:.1f}" for n in resting))
    assert resting[-1] > resting[0] - DRIFT, "Free memory has drifted down."
    print(f"\nNo crash, and no drift. The log's {result.moves:,} moves replay.", *result.remarks)
