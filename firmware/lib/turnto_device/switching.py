"""Goes between the library, a book and the PC's link, which take turns in memory."""

from __future__ import annotations

import sys

from turnto_core.game import KINDS
from turnto_core.pack import Label
from turnto_device.app import RARE, ROOM_TO_OPEN, SAVING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from turnto_core.pack import PackError
    from turnto_device.app import App
    from turnto_device.saves.summary import Recent
    from turnto_device.session import Session

LOADING = tuple("turnto_device.saves." + name for name in ("resume", "store", "summary", "upkeep"))


def _code_of(kind: int) -> tuple[str, ...]:
    return "turnto_device." + KINDS[kind][0], "turnto_core." + KINDS[kind][0]


def library(app: App) -> None:
    for screen in app.screens:
        screen.cover()
    if app.book:
        if app.hardware.cramped(ROOM_TO_OPEN):
            app.session.make_room("screens.library")
        app.closing, app.file = _close(app, app.session), None
    # CircuitPython leaves a deleted attribute's value where the collector still sees it.
    app.session = None  # type: ignore[assignment]
    app.book, app.screens = "", []
    app.call("screens.library")


def _close(app: App, session: Session) -> Iterator[None]:
    from turnto_device.saves.closing import close  # not until the library has been drawn

    yield from close(app, session)


def flush(app: App) -> None:
    if app.book:
        from turnto_device.saves import closing

        app.closing = closing.flush(app.session)
    job, app.closing = app.closing, None
    for _ in job or ():
        pass


def open_book(app: App, name: str, recent: Recent | None, back: int) -> None:
    """`recent` is given at power-on. `back` is 1 to undo the last choice, or 0 to start again."""
    hardware = app.hardware
    if app.book:
        library(app)
    if app.closing:
        app.busy()
    flush(app)
    app.screens = []
    app.file = open(hardware.root + "books/" + name, "rb")
    kind = Label(app.file).kind & 1
    # What the last game left behind lies in the gaps that its code had, so it goes too.
    app.display.forget()
    app.font, app.autosave.words = app.small, b"\n"
    unused = _code_of(1 - kind) + RARE
    ahead = recent or (not kind and "turnto_device.saves.opening" in sys.modules)
    hardware.tidy(unused if ahead else unused + SAVING)
    # What stays in memory goes in before what does not, so as to leave one gap and not many.
    if not _open(app, name, kind):
        # The code that is in memory has no gap left in it for this pack's dictionary and blocks.
        app.session = None  # type: ignore[assignment]
        hardware.tidy(_code_of(kind) + SAVING)
        app.session = _session(app, name, kind)
    app.book = name
    gone = _load(app, recent)
    hardware.tidy(LOADING)
    __import__("turnto_device." + KINDS[kind][0] + ".play")
    app.configure(app.large_text, app.brightness)
    from turnto_device.saves.opening import show

    show(app, gone, back)


def _load(app: App, recent: Recent | None) -> bytes | None:
    from turnto_device.saves.resume import load
    from turnto_device.saves.store import size_for
    from turnto_device.saves.summary import Recent

    hardware = app.hardware
    if not recent:
        recent = Recent(hardware.nvm)
        recent.ready(hardware, app.autosave)
    elif not hardware.saves or hardware.saves.seek(0, 2) < size_for(len(hardware.books())):
        from turnto_device.saves.upkeep import make_room

        make_room(hardware)
    return load(app.session, recent)


def intern_names(app: App, kind: int) -> None:
    """A name stays in memory for good, wherever there was room when it was first imported.

    This puts them all together, and not among the garbage of whichever press first needed each.
    """
    if kind not in app.named:
        names = "turnto_device." + KINDS[kind][0] + ".names"
        __import__(names)
        app.hardware.tidy((names,))
        app.named += (kind,)


def _open(app: App, name: str, kind: int) -> bool:
    try:
        app.session = _session(app, name, kind)
    except MemoryError:
        return False
    return app.hardware.workspace.set_aside()


def _session(app: App, name: str, kind: int) -> Session:
    intern_names(app, kind)
    __import__("turnto_device.menu")
    from turnto_device.session import Session

    assert app.file
    app.file.seek(0)
    return Session(app.hardware, app.autosave, name, app.file, app.log.write)


def give_up(app: App, error: PackError) -> None:
    """A checkpoint would need the pack, so the last moves stay in nvm."""
    if app.file:
        app.file.close()
    app.book, app.file, app.closing = "", None, None
    library(app)
    app.tell(b"This book %s. Put it on again with turnto flash." % str(error).encode())


def answer_pc(app: App) -> None:
    """Starts the link, or goes back to what it interrupted once the PC has finished."""
    app.power.wake()
    if app.put_aside is None:
        app.put_aside = app.book
        library(app)
        app.flush()
        app.screens = []
        app.font.forget()
        app.hardware.workspace.reserve(0)
        app.hardware.tidy(_code_of(0) + _code_of(1) + RARE + SAVING)
        app.call("link.server")
    else:
        book, app.log.called, app.put_aside = app.put_aside, False, None
        app.hardware.tidy(("turnto_device.link",))
        if book and app.hardware.exists("books/" + book):
            open_book(app, book, None, -1)
        else:
            library(app)
    app.draw()
