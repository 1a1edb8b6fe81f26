"""Floor boards: from rows of signs to neighbours for the core, and pictures for the screen."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from turnto.books.nodes import Fault, Faults
from turnto.campaigns.source import Part
from turnto.errors import did_you_mean
from turnto.fonts import SMALL

COLUMNS, ROWS, CELL, LEAST = 8, 6, 8, 8
ROCK, SUNKEN, LEVEL, RAISED = range(4)
SIGNS = {"#": ROCK, "~": SUNKEN, ".": LEVEL, "^": RAISED, "E": LEVEL, "D": LEVEL}
# What an empty square shows, as five columns of pixels.
MARKS = {
    "~": (16, 8, 16, 32, 16),
    "^": (0, 16, 8, 16, 0),
    "E": (120, 4, 4, 4, 120),
    "D": (120, 124, 108, 124, 120),
}
Point = tuple[int, int]


@dataclass
class Board:
    signs: dict[Point, str]  # without the rock

    def height(self, point: Point) -> int:
        return SIGNS[self.signs.get(point, "#")]

    def around(self, point: Point) -> list[Point]:
        """Straight neighbours first, so that figures prefer to meet face to face."""
        steps = ((1, 0), (0, 1), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
        near = [(point[0] + right, point[1] + down) for right, down in steps]
        return [other for other in near if other in self.signs and point in self.signs]

    def floor(self) -> bytes:
        """What turnto_core.dungeon.floor lays."""
        points = [(x, y) for y in range(ROWS) for x in range(COLUMNS)]
        doors = [point for sign in "ED" for point in points if self.signs.get(point) == sign]
        lists = [[points.index(other) for other in self.around(point)] for point in points]
        lists += [[self.height(point) for point in points], [points.index(door) for door in doors]]
        return b"@".join(map(bytes, lists))

    def picture(self) -> bytes:
        """Walls are solid lines and steps are dotted, along each square's top and left."""
        lit: set[Point] = set()
        for y in range(ROWS + 1):
            for x in range(COLUMNS + 1):
                left, top = CELL * x, CELL * y
                for right, down in (1, 0), (0, 1):
                    low, high = sorted((self.height((x, y)), self.height((x - down, y - right))))
                    gap = CELL if low == high else 1 if low == ROCK else 2
                    along = range(0, CELL + 1, gap) if high else ()
                    lit |= {(left + right * n, top + down * n) for n in along}
                for n, column in enumerate(MARKS.get(self.signs.get((x, y), ""), ())):
                    lit |= {(left + 2 + n, top + bit) for bit in range(8) if column >> bit & 1}
        # The last wall moves up a pixel, to leave the next row of the screen for text.
        return _pages({(x, min(y, CELL * ROWS - 1)) for x, y in lit}, CELL * COLUMNS + 1, ROWS)

    def sketch(self) -> bytes:
        """For the map: two pixels to a square, with sunken ground hatched."""
        dots = ((0, 0), (1, 1), (0, 1), (1, 0))
        lit = {
            (2 * x + right, 2 + 2 * y + down)
            for (x, y), sign in self.signs.items()
            for right, down in dots[: 1 if sign == "~" else 4]
        }
        return _pages(lit, 2 * COLUMNS, 2)


def _pages(lit: set[Point], width: int, pages: int) -> bytes:
    data = bytearray(width * pages)
    for x, y in lit:
        data[y // 8 * width + x] |= 1 << y % 8
    return bytes(data)


def read_board(part: Part, faults: Faults) -> Board:
    lines = [
        (line, "".join(text.split()).upper().replace("…", "..."))
        for line, text in enumerate(part.prose, part.line + 1)
        if text.strip() and line not in part.fences
    ]
    signs: dict[Point, str] = {}
    for y, (line, row) in enumerate(lines):
        strange = sorted(set(row) - set(SIGNS))
        if strange:
            faults.add(line, f'"{strange[0]}" is not a square. They are {" ".join(SIGNS)}')
            return Board({})
        if y == ROWS or len(row) > COLUMNS:
            faults.add(line, f"a floor is at most {COLUMNS} squares wide and {ROWS} deep.")
            return Board({})
        signs |= {(x, y): sign for x, sign in enumerate(row) if sign != "#"}
    right = (COLUMNS - 1 - max((x for x, _ in signs), default=0)) // 2
    down = (ROWS - len(lines)) // 2
    board = Board({(x + right, y + down): sign for (x, y), sign in signs.items()})
    reached = [point for point, sign in board.signs.items() if sign == "E"]
    if len(reached) != 1 or len(signs) < LEAST:
        faults.add(part.line, f"a floor has at least {LEAST} squares, and one is the way in: E.")
        return board
    for point in reached:
        reached += [other for other in board.around(point) if other not in reached]
    for _, y in set(board.signs) - set(reached):
        faults.add(lines[y - down][0], "a square in this row cannot be reached from the way in.")
    return board


@cache
def stock_figures() -> dict[str, list[int]]:
    text = Path(__file__).with_name("figures.txt").read_text(encoding="utf-8")
    names, *rows = (line.split() for line in text.splitlines())
    return {
        name: [sum(4 << y for y, row in enumerate(rows) if row[n][x] == "#") for x in range(5)]
        for n, name in enumerate(names)
    }


@cache
def _letters() -> dict[str, tuple[int, ...]]:
    return SMALL.glyphs()


def figure(sign: str) -> bytes:
    """Seven columns: a stock figure, or one character."""
    stock = stock_figures()
    if len(sign) != 1 and sign.lower() not in stock:
        hint = did_you_mean(sign.lower(), stock) or f" Use a letter, or {', '.join(stock)}."
        raise Fault(f'there is no figure called "{sign[:20]}".{hint}')
    columns = _letters()[sign][:-1][:7] if len(sign) == 1 else stock[sign.lower()]
    return bytes(column & 126 for column in columns).center(7, b"\0")
