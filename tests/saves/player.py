"""A book that never runs out, and someone to play it by its buttons."""

from functools import cache
from pathlib import Path

from turnto.books import build

PROSE = "The lamp gutters, and the passage goes on into the dark a little further. "


@cache
def maze(rooms=40, sentences=3, name="maze"):
    source = [f"---\ntitle: {name}\n---\n"]
    for room in range(1, rooms + 1):
        rule = [
            "`fight Rat: dexterity 5, strength 6`",
            f"`gain token {chr(97 + room % 26)}; restore strength`",
            "`gain 1d6 gold`",
            "",
        ][room % 4]
        exits = [room % rooms + 1, room * 7 % rooms + 1, room * 11 % rooms + 1]
        links = "".join(f"- [Door {n}](#{to})\n" for n, to in enumerate(exits))
        source.append(f"## {room}\n\nRoom {room}. {PROSE * sentences}\n\n{rule}\n\n{links}")
    return build("\n".join(source), Path(f"{name}.md"))


def everything(session):
    """All that a save must bring back, but for the page."""
    trail, history = session.trail, session.journal.history
    return (
        session.journal.count,
        session.game.save(),
        [history.back(n + 1, bytearray()) for n in range(len(history))],
        trail and b"".join(trail.chunks),
    )


def next_button(handheld, rng):
    """Reads on, and takes any of the book's own moves."""
    page = handheld.app.screens[-1]
    if len(handheld.app.screens) > 1 or not page.layout.marks:
        return "a"
    moves = [n for n, entry in enumerate(page.entries) if isinstance(entry[0], str)] or [0]
    if page.entries[0] == ("begin", 0):
        return "a"
    if page.cursor > moves[-1]:
        return "up"
    return "down" if page.cursor < moves[-1] and rng.random() < 0.45 else "a"


def tap(handheld, button):
    """Like `press`, but with no steps while the time passes."""
    handheld.set_button(button, down=True)
    handheld.hardware.ms += 60
    handheld.set_button(button, down=False)
    handheld.hardware.ms += 340


def play(handheld, moves, rng):
    end = handheld.app.session.journal.count + moves
    while handheld.app.session.journal.count < end:
        tap(handheld, next_button(handheld, rng))
