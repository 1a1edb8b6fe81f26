"""Steps back through the last choices, showing each."""

from __future__ import annotations

from turnto_core.game import Game, new_game
from turnto_device.buttons import LEFT, UP, A, B
from turnto_device.page import Page, Screen
from turnto_device.screens.events import Events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turnto_device.app import App


class Rewind(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        session = app.session
        self._history = session.journal.history
        self._viewer = new_game(session.pack, session.game.dice)
        self._choices = self._step = 1
        self._tried = 0
        self._drawn: dict[int, list[bytes]] = {}

    def _draw(self, choices: int) -> None:
        game = self._viewer
        Game.restore(
            game, self._history.back(choices, self.app.session.journal.spare)
        )  # its events need no room or section set up
        shown = game.events[game.fresh :] or game.events[-1:]
        page = Events(self.app, b"%s\t%d back" % (game.place(), choices), game, shown)
        earlier = b"\x10 earlier  " if choices < len(self._history) else b""
        hint = earlier + (b"\x0e later" if choices > 1 else b"") + b"\t\x17 go"
        self._drawn[choices] = page.rows()[:7] + [self.app.small.spread(hint)]

    def rows(self) -> list[bytes]:
        if self._choices not in self._drawn:
            self._draw(self._choices)
        return self._drawn[self._choices]

    def cover(self) -> None:
        self._drawn = {}

    def idle(self) -> bool:
        """Draws the next step ahead, if there is room, and forgets all but this one."""
        here, ahead = self._choices, self._choices + self._step
        if self._tried == here or not 0 < ahead <= len(self._history):
            return False
        self._tried, self._drawn = here, {here: self.rows()}
        try:
            self._draw(ahead)
        except MemoryError:
            pass
        return True

    def press(self, button: int) -> None:
        if button == A:
            # Rewinding needs the room that this screen took.
            self._viewer, self._drawn = self.app.session.game, {}
            del self.app.screens[1:]
            self.app.display.forget()
            self.app.session.rewind(self._choices)
            self.app.home()
        elif button == B:
            self.app.back()
        else:
            self._step = 1 if button in (UP, LEFT) else -1
            choices = self._choices + self._step
            if 0 < choices <= len(self._history):
                self._choices = choices


def open_screen(app: App) -> Screen:
    app.session.idle()
    if app.session.journal.history:
        return Rewind(app)
    return Page(app, b"Rewind", [b"There is no choice to go back to yet."], [(b"OK", app.back)])
