"""The main loop: a press goes to the top screen, and everything else waits until it is drawn."""

from __future__ import annotations

from turnto_core.pack import PackError
from turnto_device.autosave import SETTINGS, Autosave
from turnto_device.buttons import Buttons
from turnto_device.display import Display
from turnto_device.font import Font
from turnto_device.hardware import elapsed
from turnto_device.page import Page, Screen
from turnto_device.power import Power
from turnto_device.serial_log import SerialLog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, BinaryIO

    from turnto_device.hardware import Hardware
    from turnto_device.saves.summary import Recent
    from turnto_device.session import Session

ROOM_TO_OPEN = 35_000  # bytes; with less free, the game's screens make way for a rare one
ROOM_TO_SAVE = 13_000  # bytes; with less, saving is done in one go
PAUSE_MS = 1000  # after a press, before work that can wait and that takes long
CONTRASTS = (1, 40, 110, 255)
# Dropped from memory on the way back to the game.
RARE: tuple[str, ...] = (
    "turnto_device.screens.",
    "turnto_device.book.rare.",
    "turnto_core.book.hand",
)
SAVING = ("turnto_device.saves.", "turnto_device.switching", "turnto_core.book.edition")


class App:
    session: Session  # while a book is open

    def __init__(self, hardware: Hardware, resuming: bool = True) -> None:
        self.hardware = hardware
        self.display = Display(hardware)
        self.buttons = Buttons(hardware)
        self.log = SerialLog(hardware)
        self.font = self.small = Font()
        self.large_text = False
        self.screens: list[Screen] = []
        self.file: BinaryIO | None = None
        self._untidy = self._saving = False
        self.put_aside: str | None = None  # the book that was open when a PC called
        self.autosave, self.power = Autosave(hardware), Power(self)
        self.book = self.last_book = ""  # file names: the open one, and that open at power-off
        self.named: tuple[int, ...] = ()  # the kinds of game whose names are in memory
        self.chosen = ""  # the book that the player has just picked
        self.closing: Iterator[None] | None = None  # saves the book that has just been left
        self.switch_on(resuming)
        self.draw()

    def switch_on(self, resuming: bool) -> None:
        from turnto_device.saves.starting import switch_on

        try:
            switch_on(self, resuming)
        except PackError as error:
            _switching().give_up(self, error)

    def configure(self, large_text: bool, brightness: int) -> None:
        if large_text != (self.font is not self.small):
            self.font = Font(large=True) if large_text else self.small
        self.large_text, self.brightness = large_text, brightness
        self.contrast = CONTRASTS[brightness]
        self.display.light(self.contrast)

    def step(self) -> bool:
        """Does one piece of work. Returns False when there is none."""
        try:
            if self.chosen:  # only now is nothing left that keeps the library in memory
                name, self.chosen = self.chosen, ""
                self.open_book(name)
                self.draw()
                return True
            button = self.buttons.poll()
            if button < 0:
                return self._idle()
            if self.power.wake():
                self.buttons.let_go()
            else:
                self.screens[-1].press(button)
                if not self.chosen:
                    self.draw()
        except PackError as error:
            _switching().give_up(self, error)
            self.draw()
        return True

    def draw(self) -> None:
        screen = self.screens[-1]
        try:
            rows = screen.rows()
        except MemoryError:
            screen.cover()  # which drops whatever it had drawn ahead
            self.hardware.tidy()
            rows = screen.rows()
        self.display.show(rows)
        self._untidy = self._drawn = True

    def _idle(self) -> bool:
        if self.log.called:
            if self.put_aside is not None and self.screens:
                return self.screens[0].idle()
            _switching().answer_pc(self)
            return True
        session = self.session if self.book else None
        if self._save(session) or self.log.idle(session and session.journal):  # type: ignore[arg-type]
            return True
        self._drawn = False
        if self.screens[-1].idle():
            if self._drawn and session:  # it is playing by itself, and may go on for long
                self._tidy()
            return True
        if not self._untidy:
            paused = elapsed(self.hardware.ticks(), self.buttons.at) > PAUSE_MS
            if not (session and session.work(paused)):
                self.power.idle()
                return False
            if not session.behind:
                self._untidy = True
            return True
        # Collecting now, while the player reads, keeps it from happening during a press.
        plain = len(self.screens) == 1 or self.screens[-1].plain
        self._tidy(RARE + SAVING + session.unused if session and plain else RARE)
        self._untidy = False
        return True

    def _tidy(self, unused: tuple[str, ...] = ()) -> None:
        """Collects, then copies what will live long, which puts it in the lowest gaps.

        Left where it was made, among a move's garbage, it would cut the heap into slivers.
        """
        self.hardware.tidy(unused)
        if self.book and not self.hardware.workspace.set_aside():
            self._lighten()
            self.session.make_room("")
            self.hardware.workspace.set_aside()
        try:
            self.small.pack_away()
            self.font.pack_away()
            if self.book:
                self.session.pack_away()
        except MemoryError:
            pass  # it is as good where it is

    def _lighten(self) -> None:
        """Drops all that the next drawing can make again."""
        self.screens[-1].cover()
        self.display.forget()
        self.font.forget()
        self.hardware.tidy()

    def _save(self, session: Session | None) -> bool:
        """Does one piece of the saving that comes before all else."""
        autosave, page = self.autosave, self.screens[0]
        if self.closing:
            self._untidy = True
            for _ in self.closing:
                return True
            self.closing = None
        if session and session.saving and not self._saving:
            self.hardware.tidy(RARE)
            if self.hardware.cramped(ROOM_TO_SAVE):  # for a press as well, so that has to wait
                self._lighten()
                session.finish_saving()
                self._untidy = True
        self._saving = bool(session and session.saving)
        if session and session.record():
            self._untidy = True
            return True
        settings = self.brightness + 4 * self.large_text
        if settings != autosave.settings:
            autosave.settings, autosave.top = settings, (-1, 0)  # pages depend on the font
            autosave.add(SETTINGS, bytes((settings,)))
            if session:
                page.refresh()
        if session and session.notice:
            self.tell(session.notice)
            session.notice = b""
            self.draw()
        if session and isinstance(page, Page):
            autosave.turned(page)
        return False

    def open(self, screen: Screen) -> None:
        if self.screens:
            self.screens[-1].cover()
        self.screens.append(screen)

    def call(self, module: str, *arguments: Any) -> None:  # noqa: ANN401
        """Opens the screen that this module's `open_screen` makes, importing it if need be."""
        if self.book and self.screens and self.hardware.cramped(ROOM_TO_OPEN):
            self.screens[-1].cover()
            self.font.forget()
            self.session.make_room(module)
        loaded = __import__("turnto_device." + module, None, None, ("open_screen",))
        self.open(loaded.open_screen(self, *arguments))

    def busy(self) -> None:
        self.display.show(Page(self, b"", [b"One moment\x85"]).rows())

    def tell(self, *pieces: bytes) -> None:
        self.open(Page(self, b"", pieces, [(b"OK", self.back)]))

    def back(self, screens: int = 1) -> None:
        for _ in range(min(screens, len(self.screens) - 1)):
            self.screens.pop().cover()  # the collector may be slow to see that it has gone
        self.screens[-1].refresh()

    def home(self) -> None:
        """Back to the game."""
        self.back(len(self.screens))

    def library(self) -> None:
        _switching().library(self)

    def open_book(self, name: str, recent: Recent | None = None, back: int = -1) -> None:
        _switching().open_book(self, name, recent, back)

    def flush(self) -> None:
        """Puts all that nvm holds into saves.bin, now."""
        _switching().flush(self)


def _switching() -> Any:  # noqa: ANN401
    from turnto_device import switching

    return switching
