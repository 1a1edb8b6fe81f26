"""Checkpoints that come early: on leaving a book, and before a PC may change the packs."""

from __future__ import annotations

from turnto_core.pack import PackError
from turnto_device.autosave import Autosave
from turnto_device.saves.recent import begin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from turnto_device.app import App
    from turnto_device.hardware import Hardware
    from turnto_device.session import Session

ROOM_TO_KEEP = 35_000  # bytes; with less free, a dungeon's rules go when it is left
SCREENS = (
    "turnto_device.book.play",
    "turnto_device.book.sheet",
    "turnto_device.dungeon",
    "turnto_core.dungeon.advice",
    "turnto_core.dungeon.camp",
)


def flush(session: Session, closing: bool = False) -> Iterator[None]:
    """Makes a checkpoint if there is anything to put in it."""
    autosave = session.autosave
    while session.record() or (session.behind and session.work(False)):
        yield
    if session.hardware.writable and (autosave.end > autosave.start or not autosave.on):
        from turnto_device.saves.checkpoint import checkpoint

        yield from checkpoint(session, drop_game if closing else None)
    elif closing:
        begin(session.hardware, autosave)


def close(app: App, session: Session) -> Iterator[None]:
    # The library is in memory now as well, so the game's screens make way.
    session.make_room = lambda _: True
    app.hardware.tidy(SCREENS)
    try:
        yield from flush(session, closing=True)
    except PackError:
        pass  # the last moves stay in nvm until the book is whole again
    drop_game(session)
    session.journal.history = session.trail = None  # type: ignore[assignment]
    session.autosave.snapshot = bytearray()
    if session.notice and app.screens:
        app.tell(session.notice)
        app.draw()


def drop_game(session: Session) -> None:
    """Takes the session apart, as one stray address on the stack would keep all of it in memory."""
    hardware = session.hardware
    nothing: Any = None
    if session.pack:
        session.pack.file.close()
    if session.trail:
        session.trail.book = nothing
    session.pack = session.game = session.journal.game = nothing
    hardware.workspace.reserve(0)
    hardware.tidy(("turnto_core.dungeon",) if hardware.cramped(ROOM_TO_KEEP) else ())


def put_away(hardware: Hardware) -> None:
    """With no screen. Moves in nvm mean nothing to a pack that has been replaced."""
    from turnto_device.saves.resume import load
    from turnto_device.saves.summary import Recent
    from turnto_device.session import Session

    autosave = Autosave(hardware)
    recent = Recent(hardware.nvm)
    if (recent.tail or recent.patches) and hardware.exists("books/" + recent.book):
        recent.ready(hardware, autosave)
        with open(hardware.root + "books/" + recent.book, "rb") as file:
            session = Session(hardware, autosave, recent.book, file, len)
            load(session, recent)
            for _ in flush(session):
                pass
