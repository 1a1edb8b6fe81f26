"""The space that each bought part takes up in the closed case."""

from manifold3d import Manifold

from turnto_hardware import dimensions as size
from turnto_hardware.carrier.footprints import PAD, SCREW_HOLE
from turnto_hardware.case.frame import USB_SOCKET_HEIGHT, Frame
from turnto_hardware.case.shapes import disc, grow, join, merge, on, rect, slab, stroke
from turnto_hardware.dimensions import Box

SCREW_HEAD = 4.0
_JOINT = 1.5  # a header's short end, and its solder, past a module's board
_USB_MOUTH = size.PICO_USB.x - size.PICO_USB.width / 2


def carrier(frame: Frame) -> Manifold:
    return slab(
        frame.outline - merge(disc(at, SCREW_HOLE) for at in frame.screws), frame.board_back, 0
    )


def legs(frame: Frame) -> Manifold:
    """Every cut leg with its solder, on the far side of the board from its part."""
    return join(
        slab(disc(pad.at, PAD), 0, frame.mm.legs)
        if part.back
        else slab(disc(pad.at, PAD), frame.board_back, frame.board_back - frame.mm.legs)
        for part in frame.board.footprints.values()
        for pad in part.pads
        if pad.number
    )


def pico(frame: Frame) -> Manifold:
    top = frame.pico_top
    button = Box(*frame.power, 4.2, 3.2)
    solids = [
        (size.PICO, frame.pico_under, top),
        (Box(0, 0, 48, 14), frame.pico_under, frame.pico_under + 1.5),  # the parts on its underside
        (size.PICO_USB, top, top - USB_SOCKET_HEIGHT),
        (size.PICO_CELL_SOCKET, top, frame.pico_under - frame.mm.pico_height),
        (size.PICO_SMALL_SOCKETS, top, top - 4.5),
        (Box(0, 0, 7, 7), top, top - 1),
        (button, top, top - frame.mm.power_height),
        (Box(*size.PICO_BOOT, 4.2, 3.2), top, top - frame.mm.power_height),
    ]
    for y in (-size.PICO_ROW_GAP / 2, size.PICO_ROW_GAP / 2):
        solids.append((Box(0, y, 20 * size.PITCH, size.PITCH), frame.board_back, frame.pico_under))
    joints = slab(merge(disc(pad.at, PAD) for pad in frame.pico.pads), top, top - frame.mm.legs)
    return joints + join(slab(on(frame.pico, rect(box)), start, end) for box, start, end in solids)


def display(frame: Frame) -> Manifold:
    holes = merge(disc(at, size.DISPLAY_HOLE) for at in size.DISPLAY_HOLES)
    header = Box(0, size.DISPLAY_HEADER_Y, 8 * size.PITCH, size.PITCH)
    sockets = merge(rect(box) for box in size.DISPLAY_SOCKETS)
    solids = [
        (rect(size.DISPLAY, 2.54) - holes, frame.display_under, frame.display_top),
        (
            rect(Box(0, 0, 35, 22)),
            frame.display_under - 1.5,
            frame.display_under,
        ),  # its small parts
        (sockets, frame.display_under - frame.mm.display_sockets, frame.display_under),
        (rect(header), 0, frame.display_top + _JOINT),
    ]
    return join(slab(on(frame.display, shape), start, end) for shape, start, end in solids)


def glass(frame: Frame) -> Manifold:
    return slab(on(frame.display, rect(size.DISPLAY_GLASS)), frame.display_top, frame.glass_top)


def button(frame: Frame, name: str) -> Manifold:
    part = frame.buttons[name]
    body = slab(on(part, rect(size.BUTTON)), 0, size.BUTTON_BODY_HEIGHT)
    return body + slab(disc(part.at, size.BUTTON_PLUNGER), 0, frame.mm.button_height)


def cell(frame: Frame) -> Manifold:
    return slab(rect(frame.cell, 1), frame.floor, frame.floor + frame.mm.cell_thickness)


def cell_lead(frame: Frame) -> Manifold:
    """The plug, and a way for its two wires from the cell's left end."""
    socket = size.PICO_CELL_SOCKET
    mouth = socket.x + socket.width / 2
    plug = slab(
        on(frame.pico, rect(Box(mouth + 2, 0, 4, 6.8))), frame.pico_top - 0.5, frame.pico_top - 5.3
    )
    x, y = frame.pico.place((mouth + 4, 0))
    left = frame.cell.x - frame.cell.width / 2
    way = stroke([(left, frame.cell.y), (left - 5, frame.cell.y), (left - 5, y), (x, y)], 3)
    return plug + slab(way - rect(frame.cell), frame.floor + 1, frame.floor + 4)


def usb_plug(frame: Frame, margin: float = 0) -> Manifold:
    """The moulding of a plug that is pushed right home."""
    face = grow(
        rect(Box(0, 0, frame.mm.plug_height, frame.mm.plug_width), frame.mm.plug_height / 4), margin
    )
    bar = face.extrude(20).rotate((0, -90, 0)).translate((_USB_MOUTH, 0, frame.usb_centre))
    return bar.rotate((0, 0, -frame.pico.angle)).translate((*frame.pico.at, 0))


def screws(frame: Frame) -> Manifold:
    """At their core diameter: the threads are meant to bite."""
    return join(
        slab(disc(at, 1.5), frame.screw_seat, frame.screw_seat + frame.mm.screw_length)
        + slab(disc(at, SCREW_HEAD), frame.screw_seat - 1.6, frame.screw_seat)
        for at in frame.screws
    )


def parts(frame: Frame) -> dict[str, Manifold]:
    return {
        "carrier": carrier(frame),
        "cut legs": legs(frame),
        "Pico": pico(frame),
        "display": display(frame),
        "glass": glass(frame),
        **{f"button {name}": button(frame, name) for name in frame.buttons},
        "cell": cell(frame),
        "cell lead": cell_lead(frame),
        "USB plug": usb_plug(frame),
        "screws": screws(frame),
    }
