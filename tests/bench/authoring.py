"""Times the authors' tools on a 400-section book, beside the bare core playing it at random.

uv run python tests/bench/authoring.py [BOOK]
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from bench.commands import TURNTO
from made_up import long_book
from turnto import Handheld
from turnto.books import load, locate
from turnto.desktop.watch import Watcher
from turnto_core.game import new_game

RUNS = 5


def timed(job):
    """Seconds on the clock, and of processor time in this process and its children."""

    def used():
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    clock, processor = time.perf_counter(), used()
    job()
    return time.perf_counter() - clock, used() - processor


def show(name, job, runs=RUNS):
    clock, processor = (
        median(each) for each in zip(*(timed(job) for _ in range(runs)), strict=True)
    )
    print(f"{name:<46}{clock:7.2f} s{processor:8.2f} s of processor", flush=True)


def bare_core(path, moves=20_000):
    pack, rng = load(path, fast=True).open(), random.Random(0)

    def job():
        game = None
        for _ in range(moves):
            if game is None or game.outcome():
                game = new_game(pack, lambda: rng.randint(1, 6))
            move = rng.choice(game.moves())
            game.play(("next",) if move[0] == "turn" else move)

    return job


def reload(path):
    handheld, watcher = Handheld(path), Watcher(str(path), echo=False)
    handheld.press("a a a a a a")

    def job():
        path.write_text(path.read_text("utf-8") + "\nMore.\n", "utf-8")
        watcher.look(handheld)
        watcher.look(handheld)

    return job


def command(*words):
    line = [*TURNTO, *map(str, words)]
    return lambda: subprocess.run(line, check=True, capture_output=True)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TURNTO_HOME"], path = folder, Path(folder, "long.md")
        if sys.argv[1:]:
            source = locate(sys.argv[1])
            for file in [source, *source.parent.glob("*.png")]:
                Path(folder, file.name).write_bytes(file.read_bytes())
            path = Path(folder, source.name)
        else:
            path.write_text(long_book())
        print(f"{path.name}, {path.stat().st_size:,} bytes, on {os.cpu_count()} cores")
        show("baseline: 20,000 random moves of the bare core", bare_core(path))
        show("check", command("check", path), 3)
        show(
            "simulate, 10,000 games for each of two players",
            command("simulate", path, "--games", 10_000),
            1,
        )
        show("reload", reload(path))


if __name__ == "__main__":
    main()
