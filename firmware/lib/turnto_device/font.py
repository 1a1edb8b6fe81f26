"""Wraps cp1252 text and draws it as rows of columns. turnto.fonts describes the font files."""

from __future__ import annotations

from turnto_device.display import BLANK, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TEXT_WIDTH = 122  # the rest is a gutter for the sign that more follows
CURSOR, DOT, TICK, MORE = b"\x0f", b"\xb7", b"\x13", b"\x0e"
FOLDER = __file__[: __file__.rfind("font.")]
COMMON = bytes(range(1, 64)) + bytes(range(65, 91)) + bytes(range(97, 123))
COMMON += b"\x85\x91\x92\x93\x94\x96\x97\xa7\xb7\xd7"


class Font:
    def __init__(self, large: bool = False) -> None:
        self.rows = 2 if large else 1
        self.indent = 12 if large else 7  # of a list's entries
        self._file = FOLDER + ("large.font" if large else "small.font")
        self._size = 32 if large else 12
        self._widths = bytearray(256)
        # Only a few of the large glyphs are needed at a time, but a list is quicker.
        self._glyphs: Any = {} if large else [None] * 256
        self._late = b""  # the glyphs that were loaded in the middle of a press
        with open(self._file, "rb") as file:
            for first in range(0, 256, 8):
                records = file.read(8 * self._size)
                for code in range(8):
                    self._widths[first + code] = records[code * self._size]
        if not large:
            self._load(COMMON)

    def pack_away(self) -> None:
        for code in self._late:
            self._glyphs[code] = bytes(memoryview(self._glyphs[code]))
        self._late = b""

    def forget(self) -> None:
        """Drops a large font's glyphs, until each is next needed."""
        if self.rows > 1:
            self._glyphs, self._late = {}, b""

    def _load(self, codes: bytes) -> None:
        with open(self._file, "rb") as file:
            for code in codes:
                file.seek(code * self._size + 1)
                glyph = file.read(self._widths[code])
                if self.rows > 1:
                    file.seek(code * self._size + 16)
                    glyph += file.read(self._widths[code])
                self._glyphs[code] = glyph

    def columns(self, text: bytes, row: int = 0) -> bytes:
        glyphs = self._glyphs
        try:
            # One join for a line: anything done to each column is too slow.
            if self.rows == 1:
                return b"".join([glyphs[code] for code in text])
            widths = self._widths
            if row:
                return b"".join([glyphs[code][widths[code] :] for code in text])
            return b"".join([glyphs[code][: widths[code]] for code in text])
        except (TypeError, KeyError):  # a glyph that has not been needed before
            known = glyphs.get if self.rows > 1 else lambda code: glyphs[code]
            missing = bytes({code for code in text if known(code) is None})
            self._load(missing)
            self._late += missing
            return self.columns(text, row)

    def wrap(self, text: bytes, start: int, room: int) -> tuple[int, int]:
        """Where the line that starts here ends, and where the next one starts."""
        widths, end = self._widths, start
        room += 1  # the last letter's spacing may overhang
        for code in text[start : start + 64]:
            room -= widths[code]
            if room < 0 or code == 10:
                break
            end += 1
        if end == len(text) or text[end] in (10, 32):
            return end, end + 1
        space = text.rfind(b" ", start + 2, end)
        dash = max(text.rfind(b"-", start + 2, end), text.rfind(b"\x97", start + 2, end))
        if dash > space + 1 and dash > 0:
            return dash + 1, dash + 1
        return (space, space + 1) if space > 0 else (end, end)

    def draw(self, text: bytes, left: int = 0) -> list[bytes]:
        """The rows of one line."""
        rows = []
        for row in range(self.rows):
            columns = self.columns(text, row)
            rows.append(b"".join((BLANK[:left], columns, BLANK[left + len(columns) :])))
        return rows

    def spread(self, text: bytes, left: int = 0, right: int = TEXT_WIDTH) -> bytes:
        """A line with its part after a tab at the right edge. What is before gives way."""
        first, _, second = text.partition(b"\t")
        tail = self.columns(second)
        room = max(0, right - left - len(tail))
        head = self.columns(first)
        if len(head) > room - 4:
            while first and len(head) > room - 10:
                head, first = head[: len(head) - self._widths[first[-1]]], first[:-1]
            head += self.columns(b"\x85")
        row = b"".join((BLANK[:left], head, BLANK[len(head) : room], tail, BLANK[right:]))
        return row if len(row) == WIDTH else row[:WIDTH]

    def bar(self, title: bytes) -> bytes:
        return inverted(self.spread(title, 2, WIDTH - 1))


def inverted(columns: bytes) -> bytes:
    # One long subtraction is twice as fast as a loop over the columns.
    size = len(columns)
    return ((1 << 8 * size) - 1 - int.from_bytes(columns, "little")).to_bytes(size, "little")
