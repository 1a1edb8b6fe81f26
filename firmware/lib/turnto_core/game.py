"""What every kind of game offers to the journal, the screens and the PC tools."""

from __future__ import annotations

from array import array
from binascii import crc32
from struct import pack_into

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from turnto_core.pack import Pack

    Dice = Callable[[], int]
    Move = tuple[Any, ...]  # a verb, then whole numbers
    Snapshot = bytes | bytearray
    Event = tuple[int, ...]  # a kind, then numbers that fit 16 bits

SHOWN_ROOM = 200  # bytes that the events in a snapshot seldom pass
PLAYING, WON, LOST = 0, 1, 2
# The package and class that play each kind of pack. Only the one in use is ever imported.
KINDS = (("book", "Book"), ("dungeon", "Dungeon"))


class Refused(Exception):
    """The move is not open to the player now. Nothing has changed."""


class Game:
    """Pack + state + move + dice in; new state + events out. Every game opens with "begin"."""

    def __init__(self, pack: Pack, dice: Dice, size: int) -> None:
        self.pack = pack
        self.dice = dice
        self.state = array("h", bytes(2 * size))
        self.notes = b""  # state that is text
        self.code = b""  # of the place being played, if `adopt` needs it
        self.events: list[Event] = []  # what is shown; outside the checksum
        self.fresh = 0  # the first event that the last move added

    def moves(self) -> list[Move]:
        """The moves on offer. Asking never rolls or changes anything."""
        raise NotImplementedError

    def play(self, move: Move) -> None:
        raise NotImplementedError

    def outcome(self) -> int:
        raise NotImplementedError

    def strict(self) -> bool:
        """Whether the player gave up rewind and bookmarks, with ("begin", 1)."""
        raise NotImplementedError

    def is_choice(self, move: Move) -> bool:
        """Whether rewind should be able to come back to just before this move."""
        raise NotImplementedError

    def place(self) -> bytes:
        """Where the player is, in a few words, for rewind and bookmarks."""
        raise NotImplementedError

    def describe(self, event: Event) -> bytes:
        """An event in words, as cp1252 with the font's icons."""
        raise NotImplementedError

    def label(self, move: Move) -> bytes:
        """A move that is about to be made, in words."""
        raise NotImplementedError

    def adopt(
        self, snapshot: bytes, keys: list[int], facts: tuple[int, ...], code: bytes
    ) -> bytes | None:
        """Another edition's snapshot as one of this, or None if its place is gone.

        The rest is that edition's too: its names' keys, its facts, and `code` if it was kept.
        """
        raise NotImplementedError

    def checksum(self) -> int:
        return crc32(self.notes, crc32(self.state)) & 0xFFFFFF

    def save(self) -> bytes:
        """A snapshot, which only this edition of the pack can restore."""
        return bytes(self.save_in(bytearray()))

    def blank(self) -> bytearray:
        """An empty buffer that will take a snapshot without having to grow."""
        buffer = bytearray(2 * len(self.state) + len(self.notes) + SHOWN_ROOM)
        buffer[:] = b""
        return buffer

    def save_in(self, buffer: bytearray) -> bytearray:
        """Reusing a buffer needs no gap in the heap as long as a snapshot."""
        buffer[:] = b""
        buffer.extend(self.state)
        buffer.extend(array("h", (len(self.notes), self.fresh)))
        for event in self.worth_saving():
            buffer.extend(array("h", (len(event),) + event))
        buffer.extend(self.notes)
        return buffer

    def worth_saving(self) -> list[Event]:
        return self.events

    def restore(self, snapshot: Snapshot) -> None:
        size = 2 * len(self.state)
        notes, self.fresh = array("h", snapshot[size : size + 4])
        pack_into("%ds" % size, self.state, 0, snapshot)
        end = len(snapshot) - notes
        self.notes = bytes(snapshot[end:])
        shown = array("h", snapshot[size + 4 : end])
        self.events = []
        at = 0
        while at < len(shown):
            self.events.append(tuple(shown[at + 1 : at + 1 + shown[at]]))
            at += 1 + max(0, shown[at])  # a damaged log must not make this go on for ever


def new_game(pack: Pack, dice: Dice) -> Game:
    package, name = KINDS[pack.kind]
    module = __import__("turnto_core." + package + ".game", None, None, (name,))
    game: Game = getattr(module, name)(pack, dice)
    return game
