"""The books on the drive."""

from __future__ import annotations

import sys

from turnto_core.pack import Label, PackError
from turnto_device.app import SAVING
from turnto_device.buttons import B
from turnto_device.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turnto_device.app import App

EMPTY = b"There are no books yet.\nPlug this into a PC and run:\n  turnto flash tutorial"

# Kept in one piece, for a pack's dictionary and its blocks, while the code is loaded around it.
PACK_ROOM = 7800
# In the order of their imports, so that each is a short wait for a press that lands on it.
AHEAD = (
    "turnto_device.session", "turnto_device.menu",
    "turnto_core.book.hero", "turnto_core.book.battle",
    "turnto_core.book.wording", "turnto_core.book.game", "turnto_device.book.sheet",
    "turnto_device.book.trail", "turnto_device.book.play", "turnto_device.saves.store",
    "turnto_device.saves.summary", "turnto_device.saves.replaying", "turnto_device.saves.resume",
    "turnto_device.saves.opening",
)  # fmt: skip


class Library(Page):
    """An entry is a pack's file name. Titles are read when in view, so that none has to be kept."""

    _loaded = 0  # how many of AHEAD
    _seen = -1  # the last entry that was found not to be a book of sections

    def idle(self) -> bool:
        """Loads the code for a book while the player is still choosing one."""
        if super().idle():
            return True
        if self._loaded == len(AHEAD) or not self.entries or self._seen == self.cursor:
            return False
        # There is no room for both kinds of game.
        if "turnto_core.dungeon" in sys.modules or _about(self.app, self.entries[self.cursor])[2]:
            self._seen = self.cursor
            return False
        try:
            if not self._loaded:
                self.app.hardware.tidy(SAVING)  # what closed the last book
                from turnto_device.switching import intern_names

                intern_names(self.app, 0)
                self.app.hardware.workspace.reserve(PACK_ROOM)
            __import__(AHEAD[self._loaded])
            self._loaded += 1
        except MemoryError:  # there will be more room once the library has gone
            self._loaded = len(AHEAD)
        return True

    def label(self, name: str) -> bytes:
        return _about(self.app, name)[1]

    def pick(self, name: str) -> None:
        app = self.app
        app.display.show([app.small.bar(b"Opening\x85")] + self.rows()[1:])
        app.chosen, self.entries = name, ()
        self.start((0, 0))

    def finish(self) -> None:
        self.app.library()

    def press(self, button: int) -> None:
        if button == B:
            self.app.call("screens.settings")
        else:
            super().press(button)


def _about(app: App, name: str) -> tuple[int, bytes, int]:
    """A pack's place in the library, its title, and its kind."""
    try:
        with open(app.hardware.root + "books/" + name, "rb") as file:
            label = Label(file)
    except (PackError, OSError):
        return 256, b"\xd7 " + name[:-5].encode(), 0  # opening it will say what is wrong
    return label.rank, label.title, label.kind & 1


def open_screen(app: App) -> Page:
    ranked = sorted([(_about(app, name), name) for name in app.hardware.books()])
    books = [name for _, name in ranked]
    charge = app.hardware.battery()
    title = b"turnto\tLibrary" if charge is None else b"Library\tbattery %d%%" % charge
    return Library(app, title, () if books else (EMPTY,), books)
