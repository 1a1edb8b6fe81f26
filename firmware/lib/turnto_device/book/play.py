"""The book itself: its text, choices and battles."""

from __future__ import annotations

from turnto_core.book import slots as at
from turnto_core.book.game import NEXT
from turnto_core.book.odds import chance
from turnto_core.game import WON
from turnto_core.machine import DICE, TEXT
from turnto_core.pack import NAMED
from turnto_device.buttons import A, B
from turnto_device.display import WIDTH
from turnto_device.font import DOT, TICK
from turnto_device.menu import Menu, start_again
from turnto_device.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from turnto_core.book.game import Book
    from turnto_device.app import App
    from turnto_device.book.trail import Trail

DOUBLE_MS = 330  # a second A this soon was not meant for the choices that the first brought up
MAX_ROUNDS = 100  # that "Fight to the end" plays, in case neither side can hurt the other
ROUTINE = (at.EXCHANGE, DICE, at.CHANGED)


class Reader(Page):
    """A piece is an event or text. An entry is a move, or a label and a function."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.book: Book = app.session.game  # type: ignore[assignment]
        self.trail: Trail = app.session.trail  # type: ignore[assignment]
        self._events: object = None
        self._rounds = 0  # left for "Fight to the end"
        self._guarded = False
        self._fetched = -1
        app.session.make_room = self._make_room
        self.refresh()

    def refresh(self) -> None:
        book, pack = self.book, self.book.pack
        self.entries = self._entries()
        # A round or a purchase is better seen with some of the choices than on a page alone.
        self.crowd = book.fresh > 0 and all(event[0] != TEXT for event in book.events[book.fresh :])
        self.crowd = self.crowd or book.state[at.ROUND] > 0
        if book.events is self._events:
            super().refresh()
            return
        self._events = self.pieces = book.events
        self.fresh = book.fresh
        if not book.state[at.WAIT]:
            cover = [(at.PICTURE, book.rulebook, at.COVER)] if book.has_cover else []
            self.pieces = cover + [pack.title] + ([b"by " + pack.author] if pack.author else [])
        elif self.entries and self.entries[0][0] == "drop":
            self.pieces = book.events + [b"You can carry only %d things." % book.carry]
        self.cursor, self._fetched = 0, -1
        shown = self.fresh if self.entries else min(self.fresh, len(self.pieces) - 1)
        self.start((max(0, shown), 0))

    def _entries(self) -> list[Any]:
        app, book = self.app, self.book
        wait = book.state[at.WAIT]
        entries: list[Any] = [] if book.moves() == [NEXT] else book.moves()[:]
        if wait == at.OVER:
            entries.append((b"New hero", start_again, app))
            if not book.strict():
                entries.append((b"Rewind", app.call, "screens.rewind"))
            found = (b"Endings", "endings") if book.outcome() == WON else (b"Map", "chart")
            entries.append((found[0], app.call, "book.rare." + found[1]))
        elif wait == at.FIGHT and not self._in_danger():
            entries.insert(len(book.attackers()), (b"Fight to the end", self._fight_on))
        if book.by_hand and (wait == at.NO_LINK or (wait == at.FIGHT and book.state[at.SPECIAL])):
            entries.insert(1 if wait == at.NO_LINK else len(entries), self._by_hand())
        return entries

    def _by_hand(self) -> tuple[Any, ...]:
        return b"By hand\x85", self.app.call, "book.rare.hand"

    def text(self, piece: Any) -> bytes:  # noqa: ANN401
        if isinstance(piece, bytes):
            return piece
        if piece[0] == at.PICTURE:
            view = self.book.pack.view(piece[1], piece[2])
            return [bytes(view[x : x + WIDTH]) for x in range(0, len(view), WIDTH)]  # type: ignore[return-value]
        return self.book.describe(piece)

    def label(self, entry: Any) -> bytes:  # noqa: ANN401
        book, verb = self.book, entry[0]
        if isinstance(verb, bytes):
            return verb
        if verb in ("turn", "answer"):
            return b"Turn to a number" if verb == "turn" else b"Enter a number"
        label = book.label(entry)
        if verb == "attack":
            label += b" (danger!)" if book.state[at.ROUND] and self._in_danger() else b""
            odds = chance(book)
            if odds is not None:
                # Only a certainty is shown as 0 or 100.
                percent = max(odds > 0, min(99 + (odds >= 1), int(100 * odds + 0.5)))
                label += b"\twin %d%%" % percent
        elif verb == "choose" and book.by_hand:
            target = self.trail.way(entry[1], book.code)[0]
            key = book.pack.key(target) if target >= 0 else NAMED
            label += b" \x19%d" % key if key < NAMED else b""
        return label

    def marker(self, entry: Any) -> bytes:  # noqa: ANN401
        return TICK if entry[0] == "choose" and self.trail.taken(entry[1]) else DOT

    def goes_on(self) -> bool:
        return not self.entries

    def finish(self) -> None:
        self.play(NEXT)

    def play(self, move: tuple[Any, ...]) -> None:
        self.app.session.play(move)
        self.refresh()

    def pick(self, entry: Any) -> None:  # noqa: ANN401
        app, state, verb = self.app, self.book.state, entry[0]
        if isinstance(verb, bytes):
            super().pick(entry)
        elif verb == "answer":
            span = state[at.LOW], state[at.HIGH]
            app.call("screens.number", b"Your answer", 0, span, lambda n: self.play((verb, n)))
        elif verb != "turn":
            self.play(entry)
        if verb == "turn" or (verb == "choose" and state[at.WAIT] == at.SECTION):
            app.call("book.rare.turning")

    def press(self, button: int) -> None:
        book, guarded = self.book, self._guarded
        self._guarded = False
        if self._rounds:
            self._rounds = 0
        elif button == B:
            self.app.open(Menu(self.app, self._menu))
        elif button == A and guarded and self.app.buttons.gap < DOUBLE_MS:
            self._guarded = True
            self.app.buttons.forget()
        else:
            super().press(button)
            self._guarded = button == A and len(self.entries) > 1 and not book.state[at.ROUND]
            self._guarded = self._guarded and bool(self.layout.marks) and len(book.moves()) != 1

    def _menu(self) -> list[Any]:
        app, book = self.app, self.book
        own: list[Any] = []
        if book.state[at.WAIT]:
            own.append((b"Quest Sheet", app.call, "book.sheet"))
        if book.may_eat():
            own.append((b"Eat a meal\t%d left" % book.state[book.meals], self._eat))
        if book.by_hand and at.START < book.state[at.WAIT] < at.LAST_CHANCE:
            own += [(b"Turn to a number", app.call, "book.rare.turning"), self._by_hand()]
        own.append((b"Map", app.call, "book.rare.chart"))
        own.append((b"Endings", app.call, "book.rare.endings"))
        if len(self.pieces) - self.top[0] > 3:
            own.append((b"Skip the text", self._skip))
        return own

    def _eat(self) -> None:
        from turnto_device.book.sheet import eat

        eat(self.app)

    def _make_room(self, opening: str) -> bool:
        self.cover()
        if not opening.startswith("book."):  # those use the sheet
            self.app.hardware.tidy(("turnto_device.book.sheet",))
        return True

    def _skip(self) -> None:
        self.start((len(self.pieces) - (not self.entries), 0))
        self.app.back()

    def _in_danger(self) -> bool:
        """Whether two bad rounds could end it."""
        book = self.book
        return book.strength(0) <= 2 * book.state[at.FOE_DAMAGE] * len(book.attackers())

    def _fight_on(self) -> None:
        self._rounds = MAX_ROUNDS
        self._round()

    def _round(self) -> None:
        book, state = self.book, self.book.state
        strength = book.strength(0)
        options = [move for move in book.moves() if move[0] != "luck"]
        self.play(("attack", state[at.TARGET]))
        self._rounds -= 1
        if (
            state[at.WAIT] != at.FIGHT
            or book.entered
            or self._in_danger()
            or book.strength(0) <= 2 * (strength - book.strength(0))
            or options != [move for move in book.moves() if move[0] != "luck"]
            or any(event[0] not in ROUTINE for event in book.events[book.fresh :])
        ):
            self._rounds = 0

    def idle(self) -> bool:
        if self._rounds:
            self._round()
            self.app.draw()
            return True
        if super().idle():
            return True
        if not self.layout.marks or self._fetched == self.cursor:
            return False
        # Inflating the section under the cursor now takes that time off the press.
        self._fetched, entry = self.cursor, self.entries[self.cursor]
        target = self.trail.way(entry[1], self.book.code)[0] if entry[0] == "choose" else -1
        if target >= 0:
            self.book.pack.part(target, 0)
        return True


def open_screen(app: App) -> Page:
    return Reader(app)
