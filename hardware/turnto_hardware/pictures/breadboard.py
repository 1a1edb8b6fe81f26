"""The breadboard build, hole by hole. Columns count from the Pico's USB end."""

from collections.abc import Iterator
from typing import NamedTuple

from turnto_device import pins
from turnto_hardware import Point, circuit
from turnto_hardware.dimensions import PITCH
from turnto_hardware.pictures import svg

COLUMNS = 63
ROWS = dict(zip("jihgfedcba", (0, 1, 2, 3, 4, 7, 8, 9, 10, 11), strict=True))
BUTTON_COLUMNS = {name.upper(): 26 + 6 * index for index, name in enumerate(pins.BUTTONS)}
DISPLAY_GROUND, BUTTON_GROUND = 8, 23  # the header's ground pins that are nearest to each
# The colours of a STEMMA QT cable.
CABLE = {"3V3": "#d62828", "SDA": "#1d5fd1", "SCL": "#d9a400", "GND": svg.INK}
_BUTTON_COLOURS = ("#e8710a", "#1b8a4a", "#8e44ad", "#0e9aa7", "#d6336c", "#7a5230")


class Hole(NamedTuple):
    row: str
    column: int

    def __str__(self) -> str:
        return f"{self.row}{self.column}"

    @property
    def at(self) -> Point:
        return self.column * PITCH, ROWS[self.row] * PITCH


class Jumper(NamedTuple):
    net: str
    start: Hole
    end: Hole


def pico_hole(pin: int) -> Hole:
    return Hole("c", pin) if pin <= 20 else Hole("h", 41 - pin)


def beside(pin: int) -> Hole:
    return pico_hole(pin)._replace(row="a" if pin <= 20 else "j")


def cable() -> dict[str, Hole]:
    return {net: beside(DISPLAY_GROUND if net == "GND" else circuit.pico_pin(net)) for net in CABLE}


def jumpers() -> list[Jumper]:
    """Ground hops from button to button, because many boards break their rails half way."""
    wires = [
        Jumper(net, beside(circuit.pico_pin(net)), Hole("a", column))
        for net, column in BUTTON_COLUMNS.items()
    ]
    ground = beside(BUTTON_GROUND)
    for column in BUTTON_COLUMNS.values():
        wires.append(Jumper("GND", ground, Hole("i", column + 2)))
        ground = Hole("j", column + 2)
    return wires


def _board() -> Iterator[str]:
    yield svg.box((-3, -6), (COLUMNS + 3) * PITCH, 40, "#efece4", 1.5)
    yield svg.box((-3, 5.1 * PITCH), (COLUMNS + 3) * PITCH, 0.8 * PITCH, "#d8d4c8")
    for row in ROWS:
        yield svg.text(row, Hole(row, COLUMNS + 1).at, 2)
        # One dashed line stands for a row of holes.
        holes = svg.line([Hole(row, 1).at, Hole(row, COLUMNS).at], "#a9a496", 0.9)
        yield holes.replace("/>", f' stroke-dasharray="0.001 {PITCH - 0.002:g}"/>')
    for column in (1, *range(5, COLUMNS, 5)):
        yield svg.text(str(column), (column * PITCH, -4.3), 1.9)


def _pico() -> Iterator[str]:
    left, top = pico_hole(40).at
    yield svg.box((left - 1.37, top - 1.61), 51, 21, "#1f7a45", 0.8)
    yield svg.box((left - 2.7, top + 6.2), 5, 5.4, "#c4c8cc", 0.4)
    yield svg.text("USB", (left - 0.2, top + 8.9), 1.7)
    yield svg.text("Raspberry Pi Pico H", (left + 24, top + 8.9), 2.4, colour="#fff")
    used = circuit.pico().nets
    for pin, name in circuit.PICO_PINS.items():
        (x, y), way = pico_hole(pin).at, 1 if pin <= 20 else -1
        yield svg.dot((x, y), 0.8, "#e3c063")
        if pin in used:
            yield svg.text(name, (x, y - 1.3 * way), 1.7, way, "#fff", upright=False)


def _button(name: str, column: int) -> Iterator[str]:
    x, y = (column + 1) * PITCH, 5.5 * PITCH
    for leg in (column, column + 2):
        yield svg.line([Hole("e", leg).at, Hole("f", leg).at], "#6d737a", 0.9)
    yield svg.box((x - 3, y - 3), 6, 6, "#3a3d42", 0.6)
    yield svg.dot((x, y), 1.75, "#f1e7cf")
    yield svg.box((x - 4.6, y - 8), 9.2, 3.2, "#fff", 1)
    yield svg.text(name, (x, y - 6.4), 2.4)


def _wire(points: list[Point], colour: str) -> Iterator[str]:
    yield svg.line(points, "#fff", 1.4)
    yield svg.line(points, colour, 0.8)
    yield from (svg.dot(end, 0.85, colour) for end in (points[0], points[-1]))


def _display() -> Iterator[str]:
    yield svg.box((2, 62), 35.6, 28, "#2457a6", 2.5)
    yield svg.box((3, 68), 33.6, 20, "#10141c")
    yield svg.text("SSD1306, I2C", (19.8, 74), 3, colour="#fff")
    yield svg.text("Pin order varies:", (19.8, 80), 2.4, colour="#fff")
    yield svg.text("go by the labels", (19.8, 83.5), 2.4, colour="#fff")
    for index, (net, hole) in enumerate(cable().items()):
        (x, y), pin, lane = hole.at, (3 + 3 * index) * PITCH, 55 - 2 * index
        way = [(x, -8), (-6, -8), (-6, lane)] if hole.row == "j" else [(x, lane)]
        yield from _wire([(x, y), *way, (pin, lane), (pin, 63)], CABLE[net])
        yield svg.text(net, (pin, 65.8), 2.2, colour="#fff")


def _key() -> Iterator[str]:
    grounds = [wire for wire in jumpers() if wire.net == "GND"]
    lists = {
        (48, "Display"): [f"{net}: {hole}" for net, hole in cable().items()],
        (80, "Buttons"): [f"{w.net}: {w.start} to {w.end}" for w in jumpers() if w.net != "GND"],
        (126, "Ground"): [f"{wire.start} to {wire.end}" for wire in grounds],
    }
    for (x, heading), rows in lists.items():
        yield svg.text(heading, (x, 62), 3.4, 1)
        yield from (svg.text(row, (x, 67 + 4.2 * n), 2.8, 1) for n, row in enumerate(rows))


def draw() -> str:
    elements = [*_board(), *_pico(), *_display(), *_key()]
    for name, column in BUTTON_COLUMNS.items():
        elements += _button(name, column)
    for index, (net, start, end) in enumerate(jumpers()):
        if net == "GND":
            elements += _wire([start.at, (end.at[0] - PITCH, start.at[1]), end.at], svg.INK)
        else:
            lane = 37 + 2.6 * index
            way = [start.at, (start.at[0], lane), (end.at[0], lane), end.at]
            elements += _wire(way, _BUTTON_COLOURS[index])
    return svg.document("turnto on a breadboard", (-10, -12), 178, 106, elements)
