"""Sums up what nvm holds: the open book, its last snapshot, the moves since, and the page."""

from __future__ import annotations

import struct

from turnto_device.autosave import (
    CURSOR,
    JUMP,
    MOVE,
    PLACE,
    SETTINGS,
    SIZE,
    START,
    STATE,
    TURN,
    WORDS,
)
from turnto_device.saves.recent import VERSION, more_words, records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from turnto_device.autosave import Autosave
    from turnto_device.hardware import Hardware

UNTURNED = b"", 0, -1


class Recent:
    def _start(self, body: bytes, end: int) -> None:
        self.start = end
        self.base, self.book = body[2:10], body[10:].decode()  # the checkpoint, and its book
        self.words = b"\n"
        self.patches: list[bytes] = []  # from the checkpoint's snapshot to the last one
        self.moves = 0  # up to that one
        self.tail: list[tuple[bytes, bytes]] = []  # the moves after it
        self.pages = UNTURNED  # after those: the last PLACE, the turns since, and the cursor

    def __init__(self, nvm: Any) -> None:  # noqa: ANN401
        self.settings = -1
        self.newer = False
        self._start(bytes(10), 0)
        end = 0
        for kind, body, end in records(nvm, 0):
            if kind == TURN:
                cursors = body.replace(bytes((TURN,)), b"")
                last = cursors[-1] - CURSOR if cursors else self.pages[2]
                self.pages = self.pages[0], self.pages[1] + len(body) - len(cursors), last
            elif kind == PLACE:
                self.pages = body, 0, -1
            elif kind == MOVE:
                self.tail.append((self.words, body))
                self.pages = UNTURNED
            elif kind == WORDS:
                self.words = more_words(self.words, body)
            elif kind in (STATE, JUMP):
                self.patches.append(body[1:] if kind == JUMP else body)
                self.moves += len(self.tail)
                self.tail, self.pages = [], UNTURNED
            elif kind == SETTINGS:
                self.settings = body[0]
            elif kind == START:
                self.newer = body[0] > VERSION
                if self.newer:
                    break
                self._start(body, end)
                self.settings = body[1]
        self.end = end
        self.damaged, blank = False, b"\xff" * 256
        for at in range(end, SIZE, 256):
            rest = nvm[at : min(SIZE, at + 256)]
            self.damaged = self.damaged or rest != blank[: len(rest)]

    def ready(self, hardware: Hardware, autosave: Autosave) -> str:
        """Readies `autosave` to go on. Returns the name of the book that was open."""
        book, settings = self.book, self.settings
        autosave.end = SIZE if self.damaged else self.end
        if not self.start:
            # After a cut while nvm was being erased, the last checkpoint says the same.
            from turnto_device.saves.store import GAME, Store

            last = Store(hardware.saves).newest(GAME)
            if last:
                about = next(last.fields())
                settings = about[4] if settings < 0 else settings
                book = "" if about[5] else about[14:].decode()
        if settings >= 0:
            autosave.settings = settings & 7
        return book

    def place(self, checkpoints: list[int]) -> list[int]:
        """As `Autosave.place`."""
        place = [-1, 0, 0, 0] if self.tail or self.patches else checkpoints
        body, turns, cursor = self.pages
        if body:
            place = list(struct.unpack("<hHBH", body))
        place[2] += turns
        place[3] = place[3] if cursor < 0 else cursor
        return place
