"""What the sensible player knows of a book before it starts, and how it looks one move ahead."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, NamedTuple

from turnto.analysis.graphs import spread, turned_round
from turnto.analysis.listing import Listing
from turnto.analysis.quick import QuickBook, shortcuts
from turnto_core.book import slots as at
from turnto_core.book.game import NEXT, Book
from turnto_core.book.odds import MAX_BLOWS, chance
from turnto_core.game import LOST
from turnto_core.machine import MATH

if TYPE_CHECKING:
    from turnto_core.game import Move

MAX_PAUSES = 4
MORE_THAN = "math", MATH.index(">")


class Outlook(NamedTuple):
    """What a choice looks like from the book's links alone."""

    key: int  # of the section that it leads to
    fatal: bool  # no victory lies that way
    earned: bool  # it is offered for an item or information
    doubtful: bool  # a battle, or a death that depends on the hero, comes next
    finds: int  # a bit for each section ahead that gives an item or information
    cost: int  # the next section's rules that take from a score, less those that add to one


class Lore:
    def __init__(self, listing: Listing) -> None:
        self.listing, book = listing, listing.book
        self.shortcuts = shortcuts(listing)
        self._trial = QuickBook(listing, self.shortcuts, lambda: 4)
        goals = [record for record, _ in listing.wins]
        if book.by_hand:  # a section without links may be the victory
            goals += [n for n in listing.sections if not listing.has(n, "go", "ending")]
        sources = turned_round(listing.links).__getitem__
        self._hopeful = spread(goals, sources)
        if listing.rulebook in self._hopeful:
            self._hopeful = dict.fromkeys(listing.sections, 0)
        things = range(book.items, book.fighters)
        givers = [record for record in listing.sections if 1 in self._changes(record, things)]
        self.bits = {listing.pack.key(record): 1 << bit for bit, record in enumerate(givers)}
        self._finds = self._finds_ahead()
        self.choices = {
            (record, listing.code[record][index][1]): self._outlook(record, index)
            for record, index in listing.spots("offer")
        }
        self.cures = {slot: self._cured(slot) for slot in listing.usable}
        # Whether anything but a cure can be used outside a battle.
        self.has_tools = any(
            listing.pack.name(slot - at.NAMES)[2] & at.USABLE and not scores
            for slot, scores in self.cures.items()
        )

    def _finds_ahead(self) -> dict[int, int]:
        """For each record: the bits of all the sections that it can lead to, and its own."""
        links, key = self.listing.links, self.listing.pack.key
        sources = turned_round(links)
        found = {record: self.bits.get(key(record), 0) for record in links}
        # Furthest from the start first, so that few records are passed through twice.
        depth = spread([self.listing.opening], links.__getitem__)
        queue = sorted((-depth.get(record, 0), record) for record in links)
        waiting = set(links)
        while queue:
            _, record = heappop(queue)
            waiting.remove(record)
            for source in sources[record]:
                if found[record] & ~found[source]:
                    found[source] |= found[record]
                    if source not in waiting:
                        waiting.add(source)
                        heappush(queue, (-depth.get(source, 0), source))
        return found

    def _changes(self, record: int, slots: range) -> list[int]:
        """1 for each gain in one of these slots, and -1 for each loss."""
        return [
            -1 if self.listing.takes(record, index) else 1
            for index, (name, slot) in enumerate(self.listing.code[record])
            if name == "change" and slot in slots
        ]

    def _outlook(self, record: int, index: int) -> Outlook:
        listing, book, code = self.listing, self.listing.book, self.listing.code[record]
        effects = listing.effects(record, index)
        leads, linked = listing.leads(record, effects), code[effects[-1]][0] == "go"
        earned, finds = False, 0
        match code[max(0, index - 4) : index]:
            case [("load", slot), ("push", 0), compare, ("unless", _)] if compare == MORE_THAN:
                earned = book.items <= slot < book.fighters
        for section in leads if linked else [record]:
            finds |= self._finds[section]
        cost = -sum(sum(self._changes(n, range(at.NAMES, book.counters))) for n in leads)
        return Outlook(
            key=listing.pack.key(code[effects[-1]][1]) if linked else -1,
            fatal=linked and self._hopeful.keys().isdisjoint(leads),
            earned=earned,
            doubtful=any(map(self._is_doubtful, leads)),
            finds=finds,
            cost=max(-1, min(2, cost)),
        )

    def _is_doubtful(self, record: int) -> bool:
        listing = self.listing
        deadly = listing.has(record, "ending") or not all(
            link in self._hopeful for link in listing.links[record]
        )
        return listing.has(record, "fight") or (deadly and listing.has(record, "unless"))

    def _cured(self, item: int) -> list[int]:
        """The scores that an item changes, if its use can bring nothing else that is good."""
        listing, scores = self.listing, []
        for index in listing.blocks[item]:
            name, slot = listing.code[listing.rulebook][index]
            if name == "change" and at.NAMES <= slot < listing.book.counters:
                scores.append(slot)
            elif name in ("go", "jump", "back", "ending") or (
                name == "change" and not listing.takes(listing.rulebook, index)
            ):
                return []
        return scores

    def after(self, game: Book, move: Move | None = None) -> Book:
        """A copy of the game after a move in which every die is a four. The next call reuses it."""
        trial = self._trial
        trial.restore(bytes(game.state) + bytes(4))
        if move:
            trial.play(move)
        return trial

    def prospects(self, trial: Book) -> float:
        """A rough chance of living through the section that this copy is in."""
        state = trial.state
        for _ in range(MAX_PAUSES):
            if state[at.WAIT] != at.PAUSE or trial.moves() != [NEXT]:
                break
            trial.play(NEXT)
        if trial.outcome() == LOST:
            return 0
        if not state[at.FOES]:
            ways = [move[1] for move in trial.moves() if move[0] == "choose"]
            return not ways or not all(self.choices[trial.section, way].fatal for way in ways)
        if state[at.SPARE] or trial.who(0):
            return 1
        crowd = len(trial.attackers())
        state[at.SPECIAL] = state[at.TOGETHER] = 0
        for seat in trial.standing():  # the formula declines very long battles
            most = MAX_BLOWS * max(1, state[at.DAMAGE])
            state[trial.scores(seat) + 1] = min(most, trial.strength(seat))
        found = chance(trial)
        return 0.5 if found is None else found**crowd
