"""Decides, for each part of a book's code, whether any game comes to it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress

from turnto.analysis.battles import hopeless_battles
from turnto.analysis.budget import Budget, Spent
from turnto.analysis.graphs import spread, turned_round
from turnto.analysis.listing import Listing, Spot
from turnto.analysis.search import NOTABLE, PATIENCE, Position, Search
from turnto.analysis.sketch import ARRIVAL, Node, Sketch, Sketches
from turnto.analysis.sweep import Focus, Sweep
from turnto_core.book import slots as at

QUIET_STROLLS = 40  # in a row that find nothing new


class Prover:
    """A spot is in `search.found`, or in `never`, or it is not decided."""

    def __init__(self, listing: Listing, budget: Budget) -> None:
        self.listing, self.budget = listing, budget
        self.sketches = Sketches(listing, budget)
        self.hopeless = list(hopeless_battles(listing, budget.report))
        self.sketches.unbeatable = {each.unbeatable for each in self.hopeless if each.unbeatable}
        self.search = Search(listing, budget)
        self._used: set[Sketch] = set()
        self.spots = [(record, ARRIVAL) for record in listing.sections]
        self.spots += [spot for spot in listing.spots(*NOTABLE) if self._is_the_authors(spot)]
        if not listing.book.by_hand:  # running off a section's end is a dead end
            self.spots += [(record, len(listing.code[record])) for record in listing.sections]
        linked = spread([listing.opening, listing.rulebook], listing.links.__getitem__)
        # With the slots that each proof follows.
        self.never: dict[Spot, list[int]] = {s: [] for s in self.spots if s[0] not in linked}

    def _is_the_authors(self, spot: Spot) -> bool:
        """The compiler has stores and stops of its own."""
        name, value = self.listing.code[spot[0]][spot[1]]
        if name == "store":
            return at.ATTACK <= value < at.SPECIAL
        return name != "stop" or value > 0

    def undecided(self) -> list[Spot]:
        return [s for s in self.spots if s not in self.search.found and s not in self.never]

    def victory(self) -> Position | None:
        games = [self.search.found[spot] for spot in self.listing.wins if spot in self.search.found]
        return min(games, key=lambda game: len(game.history()), default=None)

    def explore(self) -> None:
        sweep = Sweep(self.listing, self.sketches.usage, self.search)
        self.budget.allow(0.4)
        with suppress(Spent):
            sweep.run({})
        self.budget.allow(0.06)
        with suppress(Spent):
            quiet = 0
            while quiet < QUIET_STROLLS:
                before = len(self.search.found)
                self.search.stroll()
                quiet = 0 if len(self.search.found) > before else quiet + 1
        self.budget.allow(0.15)
        with suppress(Spent):
            self.sketch(())
            # A score's initial value alone may rule a condition out.
            for score in *range(at.LUCK, self.listing.book.counters), at.DEXTERITY:
                if any(score in group for group in self._focus()):
                    self.sketch([score], vague=score)
        self.budget.allow(0.45)
        with suppress(Spent):
            swept: set[frozenset[int]] = set()
            while not swept.issuperset(focus := self._focus()):
                swept.update(focus)
                sweep.run(focus)

    def _focus(self) -> Focus:
        """What the conditions ask about that stand before code which no game has come to yet."""
        listing, goals = self.listing, defaultdict(list)
        for record, index in self.undecided():
            if (record, ARRIVAL) in self.search.found and index < len(listing.code[record]):
                group = frozenset(slot for slot in listing.asks(record, index) if slot >= at.NAMES)
                goals[group].append(record)
        sources = turned_round(listing.links).__getitem__
        return {group: set(spread(records, sources)) for group, records in goals.items() if group}

    def settle(self, share: float, patience: int = PATIENCE) -> None:
        """Gives each open question this share of what is left of the budget."""
        found, tried = self.search.found, set[Spot]()
        if not self.victory():
            self._decide(self.listing.wins, 2 * share, patience)
        while spots := [spot for spot in self.undecided() if spot not in tried]:
            # What lies behind an open question waits for its answer.
            near = [s for s in spots if (s[0], ARRIVAL) in found or s[0] >= self.listing.rulebook]
            for spot in near or spots:
                tried.add(spot)
                self._decide([spot], share, patience)

    def _decide(self, spots: list[Spot], share: float, patience: int = PATIENCE) -> None:
        def done() -> bool:
            found = any(spot in self.search.found for spot in spots)
            return found or all(spot in self.never for spot in spots)

        self.budget.allow(share)
        with suppress(Spent):
            self.pursue((), lambda sketch: sketch.nodes_at(spots), done, set(spots), patience)

    def sketch(self, slots: Iterable[int], vague: int = at.STRENGTH) -> Sketch:
        try:
            sketch = self.sketches.of(slots, vague)
        except RecursionError:  # hundreds of forks in one section
            raise Spent from None
        if sketch not in self._used:
            self._used.add(sketch)
            self.never |= {s: sketch.slots for s in self.undecided() if s not in sketch.spots}
        return sketch

    def pursue(
        self,
        slots: Iterable[int],
        goals: Callable[[Sketch], list[Node]],
        done: Callable[[], bool],
        spots: set[Spot],
        patience: int,
    ) -> None:
        """Follows more and more slots, until the goals are come to or are out of the sketch."""
        followed = set(slots)
        while not done():
            sketch = self.sketch(followed)
            if done():
                return
            self.budget.need(4 * len(sketch.ways))
            distance = sketch.distances(goals(sketch))
            # A first try is short: mostly it shows only which slots the sketch lacks.
            for tries in 3, patience:
                nearest = self.search.approach(sketch, distance, done, tries)
                if done() or nearest is None:
                    return
                if more := self._lacking(sketch, nearest, distance, spots):
                    break
            else:
                if at.STRENGTH in sketch.slots:
                    self.search.approach(sketch, distance, done, patience, weak=True)
                return
            followed |= more

    def _lacking(
        self, sketch: Sketch, node: Node, distance: dict[Node, int], spots: set[Spot]
    ) -> set[int]:
        """Slots that the sketch guesses at on its way to the goal, where the games got stuck.

        No game came to the next wait on that way, so the last guess before it is the likeliest.
        """
        more: set[int] = set()
        while True:
            left = distance[node]

            def nearer(other: Node, left: int = left) -> bool:
                return distance.get(other, left) < left

            more = sketch.lacking(node, nearer, spots) or more
            if not left:
                return more
            node = next(filter(nearer, sketch.ways[node]))
            if more and node[0].wait >= 0:
                return more
