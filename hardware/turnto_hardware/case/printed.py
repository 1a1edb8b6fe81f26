"""The printed parts, each where it sits in the closed case."""

from manifold3d import CrossSection, Manifold

from turnto_hardware import dimensions as size
from turnto_hardware.carrier.footprints import SCREW_HOLE, SCREW_POST
from turnto_hardware.case import bought, legends
from turnto_hardware.case.frame import GUARD, Frame
from turnto_hardware.case.shapes import disc, grow, join, merge, on, rect, slab, taper
from turnto_hardware.dimensions import Box

BEVEL = 1.0
LIP = 2.0
FLANGE = 0.9
SLOT = 0.6
FENCE = 1.0
TONGUE_LENGTH, TONGUE_WIDTH = 17, 6


def _tub(frame: Frame, rim: float, inner: float, outer: float) -> Manifold:
    shoulder = outer - BEVEL if outer > rim else outer + BEVEL
    solid = (
        slab(frame.outside, rim, shoulder) + taper(frame.outside, shoulder, outer, -BEVEL)
    ).hull()
    return solid - slab(frame.inside, 2 * rim - inner, inner)


def _posts(frame: Frame, diameter: float) -> CrossSection:
    """Each is webbed to the nearest side wall."""
    reach = [4 if x > frame.board.outline.x else -4 for x, _ in frame.screws]
    webs = (
        disc((x, y), diameter) + rect(Box(x + dx, y, 8, diameter / 2))
        for (x, y), dx in zip(frame.screws, reach, strict=True)
    )
    return merge(webs) ^ grow(frame.inside, frame.mm.wall / 4)


def _cap_outline(frame: Frame, name: str) -> CrossSection:
    """Square, so that its mark stays upright."""
    return rect(Box(*frame.buttons[name].at, 7.8, 7.8), 2.2)


def front(frame: Frame) -> Manifold:
    mm = frame.mm
    shell = _tub(frame, 0, frame.ceiling, frame.front)
    shell -= slab(grow(frame.inside, (mm.wall + mm.play) / 2), -1, LIP + mm.play)
    shell += slab(_posts(frame, 5.6) ^ frame.outline, 0, frame.ceiling + 0.1)
    shell += slab(_posts(frame, 5.6), LIP + mm.play, frame.ceiling + 0.1)
    window = on(frame.display, grow(rect(size.DISPLAY_PIXELS), mm.window_margin))
    name = legends.word("turnto").scale((1.3, 1.3))
    below_display = (
        frame.display.at[0],
        frame.board.outline.y + frame.board.outline.height / 2 - 13,
    )
    return shell - join(
        [
            taper(window, frame.ceiling - 0.1, frame.front + 0.1, mm.skin * 0.8),
            slab(name.translate(below_display), frame.front - legends.DEPTH, frame.front + 1),
            slab(merge(disc(at, mm.pilot_hole) for at in frame.screws), -1, frame.ceiling - 0.2),
            *(
                slab(
                    grow(_cap_outline(frame, button), mm.play), frame.ceiling - 0.1, frame.front + 1
                )
                for button in frame.buttons
            ),
        ]
    )


def power_post(frame: Frame) -> Manifold:
    tip = frame.pico_top - frame.mm.power_height - frame.mm.power_gap
    return slab(disc(frame.pico.place(frame.power), 3.4), frame.floor - 0.1, tip)


def back(frame: Frame) -> Manifold:
    """The power button is pressed by a tongue, flush with the back so that a pocket cannot."""
    mm = frame.mm
    shell = _tub(frame, 0, frame.floor, frame.back)
    shell += slab(grow(frame.inside, (mm.wall - mm.play) / 2) - frame.inside, -0.1, LIP)
    shell += slab(_posts(frame, SCREW_POST), frame.floor - 0.1, frame.board_back)
    way_out = rect(
        Box(frame.cell.x - frame.cell.width / 2, frame.cell.y, 10, frame.cell.height - 10)
    )
    fence = (grow(frame.cell_bay, FENCE) - frame.cell_bay - way_out) ^ grow(
        frame.inside, mm.wall / 4
    )
    shell += slab(fence, frame.floor - 0.1, frame.guard_under + GUARD + 0.5)
    shell += power_post(frame)

    x, y = frame.power
    tongue = rect(Box(x - 3 + TONGUE_LENGTH, y, 2 * TONGUE_LENGTH, TONGUE_WIDTH), 2.5)
    slot = (grow(tongue, SLOT) - tongue) ^ rect(Box(x - 3, y, 2 * TONGUE_LENGTH, 20))
    holes = merge(disc(at, 1.8) for at in (size.PICO_BOOT, *size.PICO_LAMPS))
    mark = legends.power().translate(frame.pico.place(frame.power))
    return shell - join(
        [
            slab(on(frame.pico, slot + holes), frame.back - 1, frame.floor + 0.1),
            slab(mark, frame.back - 1, frame.back + legends.DEPTH),
            bought.usb_plug(frame, mm.gap),
            slab(merge(disc(at, SCREW_HOLE) for at in frame.screws), frame.back - 1, 0),
            slab(
                merge(disc(at, bought.SCREW_HEAD + 0.6) for at in frame.screws),
                frame.back - 1,
                frame.screw_seat,
            ),
        ]
    )


def cap(frame: Frame, name: str) -> Manifold:
    outline, top = _cap_outline(frame, name), frame.front + frame.mm.cap_rise
    stem = (
        slab(outline, frame.mm.button_height, top - 0.5) + taper(outline, top - 0.5, top, -0.5)
    ).hull()
    flange = slab(grow(outline, FLANGE), frame.mm.button_height, frame.ceiling - frame.mm.gap)
    mark = legends.for_button(name).translate(frame.buttons[name].at)
    return stem + flange - slab(mark, top - legends.DEPTH, top + 1)


def spacer(frame: Frame, hole: int) -> Manifold:
    at = frame.display.place(size.DISPLAY_HOLES[hole])
    peg = slab(disc(at, size.DISPLAY_HOLE - 0.3), 0, frame.display_top)
    return peg + slab(disc(at, 4.4), 0, frame.display_under)


def guard(frame: Frame) -> Manifold:
    """Lies between the cell and the solder joints. Its feet hold it off them."""
    cell, top = frame.cell, frame.guard_under + GUARD
    # Placed alike in all four quarters, so that the guard fits either way round.
    feet = merge(
        disc((cell.x + dx * (cell.width / 2 - 8), cell.y + dy * (cell.height / 2 - 2.2)), 3.5)
        for dx in (-1, 1)
        for dy in (-1, 1)
    )
    plate = slab(grow(frame.cell_bay, -frame.mm.play), frame.guard_under, top)
    return plate + slab(feet, frame.guard_under, frame.board_back - frame.mm.gap)


def parts(frame: Frame) -> dict[str, Manifold]:
    return {
        "front": front(frame),
        "back": back(frame),
        "guard": guard(frame),
        **{f"cap-{name.lower()}": cap(frame, name) for name in frame.buttons},
        **{f"spacer-{hole + 1}": spacer(frame, hole) for hole in range(len(size.DISPLAY_HOLES))},
    }
