"""Times resuming and saving at their worst: a full map and history, and nvm nearly full."""

from bench import books
from bench.table import heading, row, timing, timings
from rig import RigHandheld
from rig.board import DRIVE_OFFSET
from turnto import Handheld
from turnto.books import build
from turnto_device.autosave import CURSOR
from turnto_device.session import SOON

PACE_MS = 350


def started(pico, nvm):
    flash = bytearray(pico.board.flash())
    flash[DRIVE_OFFSET - len(nvm) : DRIVE_OFFSET] = nvm
    pico.power_cycle(bytes(flash))


def played(built, enough):
    """saves.bin and nvm, once A has been pressed until there is a full map and this holds."""
    with Handheld(built) as desktop:
        while desktop.log.count(" =") < 450 or not enough(desktop.app.autosave):
            desktop.set_button("a", down=True)
            desktop.set_button("a", down=False)
            desktop.hardware.ms += 400
        saves, nvm = ((desktop.drive / name).read_bytes() for name in ("saves.bin", "nvm.bin"))
        return saves[: 128 * 1024], nvm


def caught_up(pico):
    collections = 0
    while len(pico.free) > collections:
        collections = len(pico.free)
        pico.wait(500)


def nearly_due(autosave):
    return autosave.due == 1 or autosave.end > SOON - 60


def resuming(_):
    built = build(books.source(450))
    saves, nvm = played(built, nearly_due)
    with RigHandheld(built, saves=saves, ballast_kb=32, watch_heap=True) as pico:
        started(pico, nvm)
        heading("Resuming just before a checkpoint", "", "ms from power-on")
        row("the first screen", f"{pico.first_screen_ms:.0f}")
        row("the page", f"{pico.game_ms:.0f}")
        caught_up(pico)
        row("the map and rewind", f"{pico.board.status['ms'] - 500:.0f}")


def saving(_):
    built = build(books.source(450))
    saves, nvm = played(built, nearly_due)
    for ballast_kb in 0, 32:
        press_through_a_checkpoint(built, saves, nvm, ballast_kb)


def press_through_a_checkpoint(built, saves, nvm, ballast_kb):
    with RigHandheld(built, saves=saves, ballast_kb=ballast_kb, watch_heap=True) as pico:
        board = pico.board
        # Moves of the cursor fill the rest of nvm, so that the checkpoint cannot wait for a pause.
        started(
            pico, nvm.rstrip(b"\xff").ljust(SOON - 1, bytes((CURSOR,))).ljust(len(nvm), b"\xff")
        )
        caught_up(pico)
        board.flash_operations()
        times, erased, due = [], [], board.status["ms"]
        while DRIVE_OFFSET - len(nvm) not in erased:
            # Timed from when the press was due, as the board does not stop in mid-erase for it.
            board.set_button("a", down=True)
            board.run(60)
            board.set_button("a", down=False)
            while not board.last_change_after(due):
                assert board.status["ms"] - due < 3000, f"A press was lost at:\n{pico}"
                pico.wait(10)
            pico.wait(max(30, due + PACE_MS - board.status["ms"]))
            times.append(board.last_change_after(due))
            due = max(due + PACE_MS, board.status["ms"] - 50)
            erased += [start for kind, start, _ in board.flash_operations() if kind == "erase"]
        timings(f"Pressing through a checkpoint of {len(erased)} erases, less {ballast_kb} KB")
        timing("a press", times, 250)
        row("lowest free heap", "", "", f"{min(pico.free) / 1024:.0f} KB", "")
