"""The Quest Sheet: scores, meals, items and information. Looking changes nothing."""

from __future__ import annotations

from turnto_core.book import slots as at
from turnto_device.menu import confirm
from turnto_device.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from turnto_core.book.game import Book
    from turnto_core.game import Move
    from turnto_device.app import App


def book_of(app: App) -> Book:
    return app.session.game  # type: ignore[return-value]


def aside(app: App, move: Move, close: int = 0) -> None:
    """Makes a move from a menu, closes some screens, and shows what it did."""
    book = book_of(app)
    shown = book.events
    app.session.play(move)
    if book.events is not shown:  # the story moved on, or this is a battle
        app.home()
    else:
        app.back(close)
        if book.remarks:
            app.tell(*[book.describe(event) for event in book.remarks])


def eat(app: App, close: int = 1) -> None:
    book = book_of(app)
    if book.state[at.STRENGTH] < book.initial(at.STRENGTH):
        aside(app, ("eat",), close)
    else:
        question = b"Your %s is full. Eat all the same?" % book.name(at.STRENGTH)
        confirm(app, question, b"Eat", aside, app, ("eat",), close + 1)


class Sheet(Page):
    """An entry is a slot, or the text of a note made by hand."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.refresh()

    def refresh(self) -> None:
        book = book_of(self.app)
        held = [slot for slot in range(book.items, book.fighters) if book.state[slot]]
        self.entries = list(range(at.NAMES, book.items)) + held + book.notes.split(b"\n")[:-1]
        load = b"\t%d of %d" % (book.carried(), book.carry) if book.carry else b""
        self.title = b"Quest Sheet" + load
        super().refresh()

    def label(self, entry: Any) -> bytes:  # noqa: ANN401
        if isinstance(entry, bytes):
            return entry[1:] if entry[:1] == b"i" else b"\x1b " + entry[1:]
        book = book_of(self.app)
        name, value = book.name(entry), book.state[entry]
        if entry < book.counters:
            drain = book.state[entry - at.NAMES + at.DRAIN]
            each = b" (%+d each)" % -drain if drain else b""
            return b"%s%s\t%d / %d" % (name, each, value, book.initial(entry))
        if entry < book.items:
            return b"%s\t%d" % (name, value)
        if entry < book.information:
            return name + (b" \xd7%d" % value if value > 1 else b"")
        return b"\x1b " + name

    def pick(self, entry: Any) -> None:  # noqa: ANN401
        app, book = self.app, book_of(self.app)
        if book.by_hand and at.START < book.state[at.WAIT] < at.LAST_CHANCE:
            app.call("book.rare.amending", entry)
        elif entry == book.meals and book.may_eat():
            eat(app, 0)
        elif not isinstance(entry, bytes) and entry >= book.items:
            app.open(Page(app, book.name(entry), *about(app, entry)))


def about(app: App, slot: int) -> tuple[list[bytes], list[Any]]:
    """What the book says of an item, and the entry that uses it if it can be used now."""
    book = book_of(app)
    _, part, flags, name = book.pack.name(slot - at.NAMES)
    pieces = [book.pack.text(book.rulebook, part)] if part else []
    if ("use", slot) in book.asides():
        return pieces, [(b"Use it", aside, app, ("use", slot), 1), (b"Keep it", app.back)]
    return pieces + ([b"It cannot be used now."] if flags else []) or [name], []


def open_screen(app: App) -> Page:
    return Sheet(app)
