"""Checks that the case closes, and that what must move or be seen can be."""

from collections.abc import Iterator
from itertools import combinations

from manifold3d import Manifold

from turnto_hardware import dimensions as size
from turnto_hardware.case import printed
from turnto_hardware.case.frame import USB_SOCKET_HEIGHT, Frame
from turnto_hardware.case.shapes import disc, join, on, rect, slab

TOUCHING = 0.001  # mm³: faces that only meet leave rounding error
PRESS = 0.5  # more than either kind of button needs to click
THINNEST = 0.8  # two lines of a 0.4 mm nozzle

Solids = dict[str, Manifold]


def _overlap(one: Manifold, other: Manifold) -> float:
    volume: float = (one ^ other).volume()
    return volume if volume > TOUCHING else 0


def _raised(solid: Manifold, by: float) -> Manifold:
    return solid.translate((0, 0, by))


def _collisions(solids: Solids) -> Iterator[str]:
    for one, other in combinations(solids, 2):
        if volume := _overlap(solids[one], solids[other]):
            yield f"{one} and {other} overlap by {volume:.2f} mm³"


def _caps(frame: Frame, solids: Solids) -> Iterator[str]:
    for name, button in frame.buttons.items():
        cap, switch = f"cap-{name.lower()}", f"button {name}"
        pressed = _raised(solids[cap], -PRESS)
        if not _overlap(pressed, solids[switch]):
            yield f"{cap} does not reach its button"
        body = slab(on(button, rect(size.BUTTON)), 0, size.BUTTON_BODY_HEIGHT)
        for other, solid in (solids | {switch: body}).items():
            if other != cap and _overlap(pressed, solid):
                yield f"{cap} is stopped by {other} before it clicks"
        if not _overlap(_raised(solids[cap], frame.mm.gap + PRESS), solids["front"]):
            yield f"{cap} can fall out"
        if frame.mm.cap_rise < PRESS:
            yield f"{cap} sinks into the front before it clicks"


def _openings(frame: Frame, solids: Solids) -> Iterator[str]:
    sight = slab(on(frame.display, rect(size.DISPLAY_PIXELS)), frame.glass_top, frame.front + 1)
    if _overlap(sight, solids["front"]):
        yield "the front hides some pixels"
    socket = size.PICO_USB._replace(x=size.PICO_USB.x - 10, width=20)
    way_in = slab(on(frame.pico, rect(socket)), frame.pico_top, frame.pico_top - USB_SOCKET_HEIGHT)
    if _overlap(way_in, solids["back"]):
        yield "the back hides the USB socket"
    pin = slab(
        disc(frame.pico.place(size.PICO_BOOT), 1),
        frame.back - 1,
        frame.pico_top - frame.mm.power_height,
    )
    if _overlap(pin, solids["back"]):
        yield "a pin cannot reach BOOT"
    if not _overlap(_raised(printed.power_post(frame), 2 * PRESS), solids["Pico"]):
        yield f"the tongue must bend more than {2 * PRESS:g} mm to reach the power button"


def _assembly(frame: Frame, solids: Solids) -> Iterator[str]:
    """Each half comes straight off the soldered board."""
    soldered = ("carrier", "cut legs", "Pico", "display", "glass")
    board = join(solids[name] for name in soldered)
    for half, way in (("front", 1), ("back", -1)):
        if any(_overlap(_raised(solids[half], way * step), board) for step in range(1, 15)):
            yield f"the {half} catches on the board as it closes"
    if frame.board_back - frame.screw_seat < 1.2 or frame.screw_seat - 1.6 < frame.back:
        yield f"a {frame.mm.screw_length:g} mm screw has no seat inside the back"
    if min((frame.mm.wall - frame.mm.play) / 2, frame.mm.skin - 0.4) < THINNEST:
        yield f"the lip or the engraved skin is thinner than {THINNEST} mm"


def faults(frame: Frame, solids: Solids) -> list[str]:
    return [
        *_collisions(solids),
        *_caps(frame, solids),
        *_openings(frame, solids),
        *_assembly(frame, solids),
    ]
