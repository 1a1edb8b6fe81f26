"""Plays through a whole book with a few heroes at each place, chosen to differ where it matters.

The richest hero goes on from each place, and so does any who holds something that no other there
does. For each group of slots in the sweep's focus, so does a hero with each mixture of their
values, and those with the most and the least of each score and counter in it.
"""

from __future__ import annotations

from collections import Counter
from heapq import heappop, heappush

from turnto.analysis.graphs import loops_from_the_end
from turnto.analysis.listing import Listing
from turnto.analysis.passage import END, Place
from turnto.analysis.search import EVERY_FLOOR, NEAR_DEATH, UNHURT, Position, Search
from turnto.analysis.usage import Usage
from turnto_core.book import slots as at
from turnto_core.machine import ROLL

Focus = dict[frozenset[int], set[int]]  # with the sections from which each group matters
MAX_VISITS = 16  # to one place: a loop can raise a counter for ever
MAX_COUNT = 12
THING = 6  # what an item or a piece of information is worth, in points of a score


class Sweep:
    def __init__(self, listing: Listing, usage: Usage, search: Search) -> None:
        self._listing, self._usage, self._search = listing, usage, search
        # Taking places in the story's order lets every way in arrive before any hero goes on.
        self._order = _reading_order(listing)
        self._flags = {s for s in range(listing.book.unseen, listing.book.size) if listing.name(s)}
        self._best: dict[object, int] = {}

    def run(self, focus: Focus) -> None:
        """With a focus, it goes only where that still lies ahead."""
        self._best = {}
        start = self._search.start
        waiting, visits = {start.place: [start]}, Counter[Place]()
        queue = [(0, 0, 0, 0, start.place)]
        while queue:
            _, lap, here, _, place = heappop(queue)
            visits[place] += 1
            wanted = {slot for group in focus if place.record in focus[group] for slot in group}
            hungry = self._listing.book.meals in wanted
            floors = (UNHURT, NEAR_DEATH, 0) if wanted & {at.STRENGTH, at.LUCK} else (UNHURT,)
            for number, position in enumerate(self._select(place, waiting.pop(place), focus)):
                self._search.kept.append(position)
                first = not number and visits[place] == 1
                asides = first or (hungry and place.record == self._listing.opening)
                for later in self._search.following(
                    position, asides, EVERY_FLOOR if first else floors
                ):
                    new = later.place
                    if new == END or visits[new] >= MAX_VISITS:
                        continue
                    if not focus or any(new.record in ahead for ahead in focus.values()):
                        if new not in waiting:
                            loop, rank = self._order[new.record]
                            back = (rank, new.at) < (here, place.at)
                            heappush(queue, (loop, lap + back, rank, new.at, new))
                        waiting.setdefault(new, []).append(later)

    def _select(self, place: Place, positions: list[Position], focus: Focus) -> list[Position]:
        book, usage, most = self._listing.book, self._usage, self._usage.most
        things = [s for s in usage.live[place.record] if book.items <= s < book.fighters]
        flags = [s for s in usage.live[place.record] if s in self._flags]
        groups = [
            ([s for s in group if s >= book.items], [s for s in group if s < book.items])
            for group, ahead in focus.items()
            if place.record in ahead
        ]
        # What this section's own dice and lists leave behind.
        passing = [s for s in usage.touched[place.record] if s not in usage.live[place.record]]
        passing = [s for s in passing if s >= book.unseen or s in (ROLL, at.PASSED, at.RESULT)]

        def wealth(position: Position) -> int:
            state = position.state
            scores = sum(state[at.NAMES : book.counters]) + 2 * state[at.DEXTERITY]
            return (
                scores
                + THING * sum([min(3, state[slot]) for slot in things])
                + 2 * sum([state[slot] > 0 for slot in flags])
            )

        chosen = []
        for worth, position in sorted(((wealth(p), p) for p in positions), key=lambda p: -p[0]):
            state = position.state
            feats: list[tuple[object, int]] = [(place, worth // THING)]
            feats += [((place, slot, state[slot]), 0) for slot in passing]
            feats += [
                ((place, s), min(state[s], most.get(s, 1))) for s in things + flags if state[s]
            ]
            for facts, numbers in groups:
                mixture = place, *[(slot, min(MAX_COUNT, state[slot])) for slot in facts]
                feats.append((mixture, worth // THING))
                feats += [((mixture, s, way), way * state[s]) for s in numbers for way in (1, -1)]
            records = {key: n for key, n in feats if n > self._best.get(key, n - 1)}
            if records:
                self._best |= records
                chosen.append(position)
        return chosen


def _reading_order(listing: Listing) -> dict[int, tuple[int, int]]:
    """Each section comes after those that lead to it. A loop's sections share their first rank."""
    import networkx

    finished = networkx.dfs_postorder_nodes(networkx.DiGraph(listing.links), listing.opening)
    late = {record: -rank for rank, record in enumerate(finished)}
    loops = loops_from_the_end(listing.links)
    return {n: (-rank, late.get(n, 0)) for rank, loop in enumerate(loops) for n in loop}
