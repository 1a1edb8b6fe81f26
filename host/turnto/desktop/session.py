"""One run of `turnto play`: a script of keys, a window or the terminal."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from turnto.books import load
from turnto.desktop.handheld import STEP_MS, Handheld
from turnto.desktop.hardware import IN_USE, is_in_use
from turnto.desktop.live import Live
from turnto.desktop.watch import Watcher
from turnto.errors import UserError
from turnto.files import home
from turnto.link.shelf import Book, book_files, load_shelf


@dataclass
class Trial:
    """What an author asks for: to follow the book's file, or to start somewhere else."""

    watch: bool = False
    section: str | None = None
    settings: list[str] = field(default_factory=list)

    def shelf(self, books: list[str], seed: int | None) -> tuple[list[Book], bytes]:
        """The books, and the snapshot to start from if there is one."""
        elsewhere = self.section is not None or self.settings
        if (self.watch or elsewhere) and len(books) != 1:
            raise UserError("--watch, --at and --with need one BOOK to be named.")
        if not elsewhere:
            return load_shelf(books, fast=True), b""
        from turnto.analysis.starting import start_at

        built = load(books[0], fast=True)
        return [built], start_at(built, self.section, self.settings, seed)


def play_script(
    books: list[str],
    seed: int | None,
    log: BinaryIO | None,
    keys: str,
    screenshot: Path | None,
    trial: Trial | None = None,
) -> str:
    """On a drive of its own, so that no save changes it or is changed. Returns the last screen."""
    shelf, snapshot = (trial or Trial()).shelf(books, seed)
    with Handheld(*shelf, seed=seed) as handheld:
        try:
            if snapshot:
                _open(handheld, shelf[0], snapshot)
            handheld.press(keys)
        finally:
            Live(handheld, log).write_log()
        if screenshot:
            handheld.screenshot(screenshot)
        return str(handheld)


def play_live(
    books: list[str],
    seed: int | None,
    log: BinaryIO | None,
    *,
    terminal: bool,
    port: int | None = None,
    trial: Trial | None = None,
) -> None:
    trial = trial or Trial()
    shelf, snapshot = trial.shelf(books, seed)
    show, in_window = _front_end(terminal)
    with _switched_on(shelf, seed, saving=not snapshot) as handheld:
        live = Live(handheld, log)
        live.watcher = Watcher(books[0], echo=in_window) if trial.watch else None
        try:
            if port:
                handheld.hardware.port.listen(port)
            if snapshot or trial.watch:
                _open(handheld, shelf[0], snapshot)
            show(live)
        finally:
            handheld.hardware.port.close()
            live.write_log()


def _switched_on(shelf: list[Book], seed: int | None, *, saving: bool) -> Handheld:
    """A game that is begun midway is not `saving`, so that it replaces no real one."""
    if not saving:
        return Handheld(*shelf, seed=seed)
    drive = home() / "desktop"
    drive.mkdir(parents=True, exist_ok=True)
    if is_in_use(drive):
        # The other one is reading its books from that drive, so they must stay as they are.
        handheld = Handheld(*shelf, seed=seed)
        handheld.app.tell(b"Nothing is being saved. " + IN_USE)
        handheld.app.draw()
        return handheld
    # The library shows the books of this run. The packs are only copies; the saves stay.
    for pack in set(drive.glob("books/*.pack")) - {drive / name for name in book_files(shelf)}:
        pack.unlink()
    return Handheld(*shelf, seed=seed, drive=drive)


def _open(handheld: Handheld, book: Book, snapshot: bytes) -> None:
    app = handheld.app
    if not app.book:
        app.open_book(f"{book.slug}.pack")
    if snapshot:
        app.session.resume(snapshot)
        app.home()
    app.draw()
    handheld.wait(STEP_MS)


def _front_end(in_terminal: bool) -> tuple[Callable[[Live], None], bool]:
    """What shows the handheld, and whether that leaves the terminal free."""
    if not in_terminal:
        from turnto.desktop import window

        if window.find_display():
            return lambda live: window.Window(live).run(), True
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError(
            "There is no window or terminal to play in. To run unattended, give the buttons:\n"
            '  turnto play --keys "a a down a" --screenshot screen.png'
        )
    from turnto.desktop import terminal

    return terminal.run, False
