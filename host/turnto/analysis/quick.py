"""The core, spared the work that makes no difference to a game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from turnto.analysis.listing import Listing
from turnto.analysis.usage import Usage
from turnto_core.book import slots as at
from turnto_core.book.game import Book

if TYPE_CHECKING:
    from turnto_core.game import Dice, Move

Offers = list[tuple[int, int, tuple[int, ...]]]
PLACE = at.KEY, at.KEY + 1, at.PC, at.WAIT, at.MENU
MAX_RESULTS = 200  # for one choice


class Shortcut(NamedTuple):
    """What the core has made of a link with no dice in it, by the slots that it touches."""

    target: int
    slots: Sequence[int]
    read: Callable[[Any], object]
    results: dict[object, tuple[list[tuple[int, int]], Offers | None]]


def shortcuts(listing: Listing) -> dict[tuple[int, Move], Shortcut]:
    usage, found = Usage(listing), {}
    always = [listing.code[listing.rulebook][n] for n in listing.blocks.get(at.ENTER, ())]
    for record, index in listing.spots("offer"):
        *effects, (last, target) = (listing.code[record][n] for n in listing.effects(record, index))
        code = effects + always + listing.code[target] if last == "go" else []
        if code and not any(name in ("dice", "fight", "jump", "back") for name, _ in code):
            slots = sorted(usage.touched_by(code) | {at.OUTCOME})
            move: Move = "choose", listing.code[record][index][1]
            found[record, move] = Shortcut(target, [*PLACE, *slots], itemgetter(*slots), {})
    return found


class Silent(Book):
    """Shows no text, and runs only the hooks of the moment."""

    blocks: dict[tuple[int, int, int], range]  # see Listing.hooks

    def run(self, record: int, code: bytes, pc: int = 0, moment: int = 0) -> int:
        if moment and moment != at.LOOK:
            block = self.blocks.get((record, pc // 2, moment))
            if not block:
                return -1
            code, pc = code[: 2 * block.stop], 2 * block.start
        return Book.run(self, record, code, pc, moment)

    def op_text(self, part: int) -> None:
        self.stack.clear()

    op_say = op_picture = op_text

    def show_fighters(self) -> None:
        """Their names and scores are text too."""


class QuickBook(Silent):
    """Games may share their shortcuts."""

    def __init__(
        self, listing: Listing, known: dict[tuple[int, Move], Shortcut], dice: Dice
    ) -> None:
        super().__init__(listing.pack, dice)
        self.blocks, self._known = listing.hooks, known
        self._listed: Offers | None = None

    def play(self, move: Move) -> None:
        state, short = self.state, self._known.get((self.section, move))
        if not short or state[at.FOES] or move not in self.moves():
            Book.play(self, move)
            return
        key, entered = short.read(state), [self.pack.key(short.target)]
        if key in short.results:
            values, self._listed = short.results[key]
            for slot, value in values:
                state[slot] = value
            self.section, self.code = short.target, self.pack.part(short.target, 0)
            self.entered, self.events, self.fresh, self._moves = entered, [], 0, None
            return
        Book.play(self, move)
        if self.entered == entered and not self.outcome() and len(short.results) < MAX_RESULTS:
            short.results[key] = [(slot, state[slot]) for slot in short.slots], self._listed

    def run(self, record: int, code: bytes, pc: int = 0, moment: int = 0) -> int:
        if moment == at.LOOK and self._listed:
            self.offers = self._listed  # the move that came to this list worked it out
            return -1
        return Silent.run(self, record, code, pc, moment)

    def restore(self, snapshot: bytes | bytearray) -> None:
        self._listed = None
        super().restore(snapshot)

    def _act(self, move: Move) -> None:
        self._listed = None
        Book._act(self, move)

    def op_wait(self, _: int) -> bool:
        self._listed = self.offers
        return Book.op_wait(self, _)
