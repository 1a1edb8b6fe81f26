"""The menu that B opens during a game."""

from __future__ import annotations

from turnto_device.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from turnto_device.app import App


class Menu(Page):
    """`own` gives the entries of this kind of game, which come first."""

    plain = True

    def __init__(self, app: App, own: Callable[[], list[Any]]) -> None:
        charge = app.hardware.battery()
        super().__init__(
            app, app.session.pack.title + (b"" if charge is None else b"\t%d%%" % charge)
        )
        self._own = own
        self._listed: list[Any] = []
        self.entries = self._listed

    def refresh(self) -> None:
        """The entries wait until they are drawn, when the screen that was above has gone.

        The list is emptied, as the press that led there may still hold it.
        """
        self._listed.clear()

    def rows(self) -> list[bytes]:
        app, entries = self.app, self._listed
        if not entries:
            entries += self._own()
            if not app.session.game.strict():
                entries.append((b"Rewind", app.call, "screens.rewind"))
                entries.append((b"Bookmarks", app.call, "screens.marks"))
            question = b"Give up this game?"
            entries += [
                (b"Settings", app.call, "screens.settings"),
                (b"Start again", confirm, app, question, b"Start again", start_again, app),
                (b"Library", app.library),
            ]
            super().refresh()
        return super().rows()


def confirm(app: App, question: bytes, *entry: Any) -> None:  # noqa: ANN401
    """Asks first, with the cursor on No."""
    app.open(Page(app, b"", [question], [(b"No", app.back), entry]))


def start_again(app: App) -> None:
    app.session.restart()
    app.home()
