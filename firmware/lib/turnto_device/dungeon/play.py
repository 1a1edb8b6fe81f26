"""A dungeon's screen: a page that says what the dice did, or else the room, or else the camp."""

from __future__ import annotations

from turnto_core.dungeon import slots as at
from turnto_core.dungeon.game import ONWARD, RETREAT
from turnto_device.app import RARE, ROOM_TO_OPEN, SAVING
from turnto_device.buttons import A, B
from turnto_device.menu import Menu
from turnto_device.page import Page, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from turnto_core.dungeon.game import Dungeon
    from turnto_core.game import Move
    from turnto_device.app import App
    from turnto_device.dungeon.room import Room

DOUBLE_MS = 330  # a second A this soon was not meant for the move that the first brought up
# There is not the memory for both the room's modules and the camp's.
ROOM = ("turnto_device.dungeon.room", "turnto_device.dungeon.board", "turnto_core.dungeon.advice")
CAMP = ("turnto_device.dungeon.rare.", "turnto_core.dungeon.camp")  # a quest's menu borrows these


class Report(Page):
    def __init__(self, owner: Crawl, pieces: list[Any]) -> None:
        super().__init__(owner.app, b"", pieces)
        self.owner = owner

    def text(self, piece: Any) -> bytes:  # noqa: ANN401
        return piece if isinstance(piece, bytes) else self.owner.game.describe(piece)

    def goes_on(self) -> bool:
        return True

    def finish(self) -> None:
        self.owner.read()


class Crawl(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.game: Dungeon = app.session.game  # type: ignore[assignment]
        self.page: Page | None = None
        self.room: Room | None = None
        self.beside = False  # whether the last move is told beside the floor, and has no page
        self._events: object = None
        self._guarded = False
        self._camp: Any = None
        self.wounds: list[int] = []  # the party's, while it fights it out
        app.session.make_room = self._make_room
        self.refresh()

    def refresh(self) -> None:
        events = self.game.events
        if events is not self._events:
            self._events, self.beside = events, bool(events and self.game.state[at.ROOM])
            for event in events:
                wounds = event[0] == at.CHANGED and event[2] == at.SEAT + at.WOUNDS
                if not (wounds or event[0] in (at.BLOW, at.SLAIN, at.SHARE)):
                    self.beside = False
            between = self.game.state[at.PHASE] == at.QUEST and not self.game.state[at.ROOM]
            self.tell([] if self.beside else events or [b"You go on."] * between)
            if self.room:
                self.room.move = ()

    def cover(self) -> None:
        if self.page:
            self.page.cover()

    def tell(self, pieces: list[Any]) -> None:
        self.page = Report(self, pieces) if pieces else None

    def play(self, move: Move) -> None:
        self.app.session.play(move)
        if move == RETREAT:
            self.app.hardware.tidy(CAMP)
        self.app.home()

    def load(self) -> bool:
        """Brings in the room or the camp, if it is not there yet."""
        questing = self.game.state[at.PHASE] == at.QUEST
        if self.room if questing else self._camp:
            return False
        self.room = self._camp = None
        if self.app.session.saving and self.app.hardware.cramped(ROOM_TO_OPEN):
            self.app.session.finish_saving()
        self.app.hardware.tidy(ROOM + CAMP + SAVING + RARE)
        self.app.session.unused = CAMP if questing else ()
        if questing:
            from turnto_device.dungeon.room import Room

            self.room = Room(self)
        else:
            from turnto_device.dungeon.rare.camp import camp_page

            self._camp = camp_page
        return True

    def _make_room(self, opening: str) -> bool:
        """Drops the room or the camp until it is next needed, unless the player is using it."""
        screens, room = self.app.screens, self.room
        if room and not opening and (isinstance(screens[-1], Menu) or (room.steered and room.move)):
            return False
        for screen in screens[: None if opening else -1]:
            if isinstance(screen, Menu):
                screen.refresh()  # since its entries lead to the room
        self.room = room = None
        if opening.startswith("screens."):
            self._camp, self.page = None, self.page if isinstance(self.page, Report) else None
        self.cover()
        self.app.hardware.tidy(ROOM if self._camp or len(screens) > 2 else ROOM + CAMP)
        return True

    def top(self) -> Screen:
        if self.page and not self.wounds:
            return self.page
        self.load()
        if not self.room:
            self.page = self._camp(self)
        return self.room or self.page  # type: ignore[return-value]

    def read(self) -> None:
        """The last page has been read. Whatever follows with no choice about it follows now."""
        self.page, self._guarded = None, True
        if self.game.state[at.PHASE] == at.QUEST and not self.game.state[at.ROOM]:
            self.play(ONWARD)
        elif self.top() is self.room and self.room:
            self.room.start()

    def rows(self) -> list[bytes]:
        return self.top().rows()

    def press(self, button: int) -> None:
        guarded, self._guarded, screen = self._guarded, False, self.top()
        if button == B and screen is self.page:
            self.menu()
        elif button == A and guarded and screen is self.room and self.app.buttons.gap < DOUBLE_MS:
            self._guarded = True
            self.app.buttons.forget()
        else:
            screen.press(button)

    def menu(self) -> None:
        self.app.open(Menu(self.app, self._entries))

    def _entries(self) -> list[Any]:
        own: list[Any] = [(b"Party", self.app.call, "dungeon.rare.sheet")] * bool(self.game.party())
        self.load()
        return self.room.entries(own) if self.room and self.game.state[at.ROOM] else own

    def idle(self) -> bool:
        session = self.app.session
        if session.behind and self.room:
            self._make_room("")  # catching up after power-on plays a second game
        if (session.saving or session.behind) and not self.room:
            return False
        # While the player reads a page, what is behind it gets ready.
        if (self.page and self.page.idle()) or self.load():
            return True
        return bool(self.room and self.game.state[at.ROOM] and self.room.idle())


def open_screen(app: App) -> Screen:
    return Crawl(app)
