"""Shows a loaded game at its saved page, and tells the player if anything has been lost."""

from __future__ import annotations

from turnto_core.game import KINDS
from turnto_device.page import Page
from turnto_device.saves.replaying import find_page, then_redraw

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turnto_device.app import App


def show(app: App, gone: bytes | None, back: int) -> None:
    """`gone` is what `resume.load` returned."""
    session = app.session
    session.busy = app.busy
    for line in session.journal.opening():
        app.log.write(line)
    if back >= 0:
        session.idle()
        if not back:
            session.restart()
        elif session.journal.history:
            session.rewind(back)
    app.call(KINDS[session.pack.kind][0] + ".play")
    page = app.screens[0]
    if isinstance(page, Page):
        find_page(page, session)
        if session.behind:
            session.behind = then_redraw(app, page, session.behind)
    if gone:
        from turnto_device.menu import start_again

        told = b"The place you were at is not in this edition of the book."
        offers = [(b"Go back to " + gone, app.back), (b"Start again", start_again, app)]
        app.open(Page(app, b"", [told], offers))
    elif gone is not None:
        app.tell(b"This edition of the book has none of the places you were at. It starts afresh.")
    if session.notice:
        app.tell(session.notice)
        session.notice = b""
