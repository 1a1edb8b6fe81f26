"""Small books, and a handheld part of the way through one, for the link's tests."""

import random
import string
from pathlib import Path

from turnto import Handheld
from turnto.books import build

SOURCE = """---
title: The Lantern
rules: proteus
---

## porch

The lantern is out.

- [Go in](#hall)
- [Go home](#home)

## hall

The hall smells of {smell}.

- [Go out](#porch)
- [Go home](#home)

## home

`ending won: Bed`
"""
UID = "E6614C311B7A2F2B"
BOOT_OUT = f"Adafruit CircuitPython 10.0.0 on 2025-10-01; Raspberry Pi Pico\r\nUID:{UID}\r\n"


def lantern(smell="wax"):
    return build(SOURCE.format(smell=smell), Path("lantern.md"))


def road(sections=12, seed=1):
    """A corridor: each section is 1 KB that does not compress, and offers the next or the last."""
    rng = random.Random(seed)
    parts = ["---\ntitle: The Long Road\nrules: proteus\n---\n"]
    for number in range(1, sections):
        words = ("".join(rng.choices(string.ascii_lowercase, k=7)) for _ in range(205))
        parts.append(
            f"## {number}\n\nMile {number}. {' '.join(words)}\n\n"
            f"- [Walk on](#{number + 1})\n- [Take the coach](#{sections})\n"
        )
    parts.append(f"## {sections}\n\nThe road ends at the sea.\n\n`ending won: The Sea`\n")
    return build("\n".join(parts), Path("road.md"))


def saved(built, folder):
    """As a file for the command line."""
    path = folder / f"{built.slug}.pack"
    path.write_bytes(built.pack)
    return path


def in_the_hall(*others):
    handheld = Handheld(lantern(), *others)
    (handheld.drive / "boot_out.txt").write_text(BOOT_OUT)
    for entry in ("The Lantern", "Begin", "Go in"):
        handheld.choose(entry)
    assert "hall smells" in handheld.text
    return handheld


def packs_on(handheld):
    return {path.stem: path.read_bytes() for path in handheld.drive.glob("books/*")}
