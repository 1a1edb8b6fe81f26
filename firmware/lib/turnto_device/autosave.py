"""Appends each move and page turn to nvm, which takes no erase. docs/saves.md has the format."""

from __future__ import annotations

import struct
from binascii import crc32, unhexlify

from turnto_core.journal import difference

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turnto_core.journal import Journal
    from turnto_device.hardware import Hardware
    from turnto_device.page import Page

SIZE = 4096
START, SETTINGS, WORDS, MOVE, STATE, JUMP, PLACE = range(7)
TURN, CURSOR = 128, 129  # records of one byte
# The most that power-on has to play, or lay out, before it can show the page.
MOST_MOVES, MOST_TURNS = 20, 12
MOVES_AN_ERASE = 45


class Autosave:
    def __init__(self, hardware: Hardware) -> None:
        self._nvm = hardware.nvm
        self.on = hardware.writable
        self.start = self.end = 0  # of the records since the last checkpoint
        self.spilt: list[tuple[int, bytes]] = []  # what found no room; a checkpoint takes it
        self.settings = 2  # brightness, plus 4 for large text
        self.words = b"\n"  # the moves made so far; a record gives a move's place among them
        self.snapshot = bytearray()  # the last that was recorded
        self.moves = 0  # since then
        self.due = SIZE  # moves until a checkpoint is worth its erases
        self.unplace()

    def unplace(self) -> None:
        # A page's top (-1 for where the last move's text starts), turns from there, the cursor.
        self.place = [-1, 0, 0, 0]
        self.top: tuple[int, int] | None = None

    def _append(self, record: bytes) -> bool:
        end = self.end + len(record)
        if end > SIZE or self.spilt or not self.on:
            return False
        self._nvm[self.end : end] = record
        self.end = end
        return True

    def add(self, kind: int, body: bytes, needed: bool = False) -> bool:
        size = len(body)
        head = bytes((kind << 4 | size,) if size < 15 else (kind << 4 | 15, size & 255, size >> 8))
        check = struct.pack("<H", crc32(body, crc32(head)) & 0xFFFF)
        if self._append(b"".join((head, body, check))):
            return True
        if needed and self.on:
            self.spilt.append((kind, body))
        return False

    def moved(self, line: bytes, journal: Journal) -> None:
        """Takes the move's line in the log."""
        words, _, dice = bytes(line[line.find(b" ") + 1 : -9]).partition(b" dice ")
        at = self.words.find(b"\n" + words + b"\n")
        if at < 0:
            if len(self.words) > 500:
                self.words, words = b"\n", b"\n" + words
            self.add(WORDS, words, True)
            at = len(self.words) - 1
            self.words += words.lstrip(b"\n") + b"\n"
        number = bytes((self.words.count(b"\n", 0, at),))
        self.add(MOVE, number + unhexlify(line[-7:-1] + dice + b"0" * (len(dice) & 1)), True)
        self.unplace()
        self.moves, self.due = self.moves + 1, self.due - 1
        if self.moves >= MOST_MOVES:
            snapshot = journal.game.save_in(journal.spare)
            if self.add(STATE, difference(snapshot, self.snapshot)):
                self.snapshot[:], self.moves = snapshot, 0

    def jumped(self, choices: int, snapshot: bytearray) -> None:
        """A rewind of this many choices, or with 0 a bookmark or a new game."""
        self.add(JUMP, bytes((choices,)) + difference(snapshot, self.snapshot), True)
        self.snapshot[:], self.moves = snapshot, 0
        self.unplace()

    def turned(self, page: Page) -> None:
        place, top = self.place, self.top or (page.fresh, 0)
        if page.top != top:
            previous = page.previous()
            if previous == top and place[2] < MOST_TURNS:
                place[2] += 1
                self._append(bytes((TURN,)))
            else:
                place[:3] = (previous or page.top) + (1 if previous else 0,)
                self.add(PLACE, struct.pack("<hHBH", *place))
            self.top = page.top
        if page.cursor != place[3]:
            place[3] = page.cursor
            if CURSOR + page.cursor < 255:
                self._append(bytes((CURSOR + page.cursor,)))
            else:
                self.add(PLACE, struct.pack("<hHBH", *place))
