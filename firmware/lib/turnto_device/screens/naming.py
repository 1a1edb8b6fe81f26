"""Makes up a name from the words on the page, since typing with six buttons is slow."""

from __future__ import annotations

from turnto_core.machine import TEXT
from turnto_device.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from turnto_device.app import App

MAX_NAME, MAX_WORDS, MAX_PIECES = 38, 100, 6
PUNCTUATION = b"`.,;:!?\"'()*-\x85\x91\x92\x93\x94\x96\x97\xa7"
DULL = (
    b" the and you your are for but not was that this with have from into there they then will "
    b"turn its has can out his her him she which what when them their been were wish if "
)
DONE, TYPE, UNDO = b"\x13 Done", b"Type letters\x85", b"Take off a word"


class Naming(Page):
    def __init__(self, app: App, name: bytes, done: Callable[[bytes], None]) -> None:
        super().__init__(app)
        self._done = done
        game = app.session.game
        words: set[bytes] = set()
        for event in [event for event in game.events if event[0] == TEXT][-MAX_PIECES:]:
            for word in game.describe(event).lower().split():
                word = word.strip(PUNCTUATION)
                if len(word) > 2 and len(words) < MAX_WORDS and b" %s " % word not in DULL:
                    words.add(word)
        # Puzzles ask for words that were noted long before.
        for note in game.notes.lower().split(b"\n"):
            words.update(note[1:].split())
        # An entry is where its word starts, as a hundred separate words would take 4 KB.
        listed, starts = [DONE, TYPE, UNDO] + sorted(words), [0]
        for word in listed[:-1]:
            starts.append(starts[-1] + len(word) + 1)
        self._words, self.entries = b"\n".join(listed + [b""]), starts
        self._set(name)

    def _set(self, name: bytes) -> None:
        self._name = (name[:1].upper() + name[1:MAX_NAME]).strip()
        self.title, self.cursor = self._name or b"Pick its words", 0 if name else 1
        self.start((0, 0))

    def label(self, start: int) -> bytes:
        return self._words[start : self._words.find(b"\n", start)]

    def pick(self, start: int) -> None:
        entry = self.label(start)
        if entry == TYPE:
            self.app.call("screens.keyboard", self._name, self._set)
        elif entry == UNDO:
            self._set(self._name.rpartition(b" ")[0])
        elif entry != DONE:
            self._set((self._name + b" " + entry).strip())
        elif self._name:
            self.app.screens.pop().cover()
            self._done(self._name)
            self.app.back(0)


def open_screen(app: App, name: bytes, done: Callable[[bytes], None]) -> Page:
    return Naming(app, name, done)
