"""Every state that a book can be in, as far as a few of its slots tell states apart.

What a sketch never comes to, no game does. What it does come to is only a lead: `search` uses the
distances to look for a real game, and where that sticks, the sketch says which slots to add.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from turnto.analysis.budget import NODE, Budget
from turnto.analysis.forking import Forking
from turnto.analysis.graphs import spread
from turnto.analysis.listing import Listing, Spot
from turnto.analysis.passage import (
    ALWAYS_FOLLOWED,
    BREAK_OFF,
    END,
    ENTERING,
    MAX_ANSWERS,
    RETURN,
    RUNNING,
    Passage,
    Place,
    Step,
    Values,
    Walk,
)
from turnto.analysis.usage import Usage
from turnto_core.book import slots as at
from turnto_core.game import LOST, WON
from turnto_core.machine import LIMIT

Node = tuple[Place, Values]
Start = tuple[int, int, int, bool]  # a record, an instruction, a moment, and whether in battle
OVER: Node = END, ()
ARRIVAL = -1  # stands for an instruction's index in a spot: the section is come to
MAX_VALUES = 80  # a slot that takes more is not known from then on
HOOKS = at.BEFORE, at.EACH, at.HIT, at.WOUND, at.AFTER, at.WHEN


class Option(NamedTuple):
    """Code that may run from a node."""

    passage: Passage
    columns: Sequence[int]  # where the passage's slots are among the sketch's
    back: Place  # where RETURN leads
    needs: int = 0  # the item that it is the use of


class Asides(NamedTuple):
    """The rulebook's options, which are the same at every place."""

    options: list[Option]
    active: list[Option]  # those that can change what the sketch follows
    users: list[Node]


class Sketches:
    """Makes a book's sketches, which share their passages."""

    def __init__(self, listing: Listing, budget: Budget) -> None:
        self.listing, self.budget, self.usage = listing, budget, Usage(listing)
        self.core = Forking(listing.pack)
        self.unbeatable: set[Place] = set()
        self._passages: dict[object, Passage] = {}
        self._made: dict[tuple[frozenset[int], int], Sketch] = {}
        self.moments_in = [{n for name, n in code if name == "during"} for code in listing.code]
        spared = {r for r, code in enumerate(listing.code) if ("store", at.SPARE) in code}
        # The sections in which a battle can be lost without dying.
        self.merciful = spared | {record for record, _ in listing.spots("ally")}
        if listing.rulebook in spared:
            self.merciful = set(range(len(listing.code)))
        self.hooks = {
            Place(record, at.FIGHT, index + 1 + length): index + 1
            for record, index in listing.spots("fight")
            if (length := listing.code[record][index][1])
        }

    def followable(self, slots: Iterable[int]) -> frozenset[int]:
        """A battle's own numbers and fighters' scores change in ways that no sketch follows."""
        book = self.listing.book
        return ALWAYS_FOLLOWED | {
            slot
            for slot in self.usage.with_partners(slots)
            if not at.BATTLE <= slot < at.NAMES and not book.fighters <= slot < book.unseen
        }

    def cost(self, slots: Iterable[int]) -> int:
        """A score or a counter makes a sketch far larger than an item does."""
        return sum(1 if slot >= self.listing.book.items else 4 for slot in slots)

    def of(self, slots: Iterable[int], vague: int = at.STRENGTH) -> Sketch:
        """Of a `vague` score, as always of Strength, only the initial value is followed."""
        key = self.followable(slots), vague
        if key not in self._made:
            self._made[key] = Sketch(self, sorted(key[0]), vague)
        self._made[key].finish()
        return self._made[key]

    def passage(self, start: Start, slots: tuple[int, ...], values: Values) -> Passage:
        key = start, slots, values
        if key not in self._passages:
            walk = Walk(start[1], start[2], dict(zip(slots, values, strict=True)))
            made = Passage(self.listing, self.core, self.budget, start[0], walk, start[3])
            self._passages[key] = made
        return self._passages[key]


class Sketch:
    def __init__(self, maker: Sketches, slots: list[int], vague: int) -> None:
        self._vague = at.STRENGTH, vague
        self._maker, self.listing, self.slots = maker, maker.listing, slots
        self._column = {slot: column for column, slot in enumerate(slots)}
        self._touched: dict[int, tuple[tuple[int, ...], list[int]]] = {}
        self._all_asides: dict[tuple[bool, Values], Asides] = {}
        self._unfiled: list[Asides] = []
        self._tidied: dict[Node, Node] = {}
        self._taken: list[set[int | None]] = [set() for _ in slots]
        self.ways: dict[Node, list[Node]] = {OVER: []}
        self.sources: defaultdict[Node, list[Node]] = defaultdict(list)
        self._users: defaultdict[Passage, list[Node]] = defaultdict(list)
        self._gaps: defaultdict[Place, set[tuple[bool, ...]]] = defaultdict(set)
        self.start: Node = Place(self.listing.opening, RUNNING), (0,) * len(slots)
        self.ways[self.start] = []
        self._queue = deque[Node]([self.start])

    def finish(self) -> None:
        """If the budget cuts this short, a later call goes on from there."""
        while self._queue:
            self._expand(self._queue[0])
            self._queue.popleft()
        while self._unfiled:
            asides = self._unfiled.pop()
            for option in asides.options:
                self._users[option.passage] += asides.users

    def _expand(self, node: Node) -> None:
        found, own = list(self.own_ways(node)), self._own_options(node)
        asides = self._asides(node) if node[0].wait >= 0 else Asides([], [], [])
        for option in own + [option._replace(back=node[0]) for option in asides.active]:
            found += [self.after(node, option, *exit) for exit in option.passage.exits]
            found += [OVER] if option.passage.hurts else []
        self._maker.budget.spend(NODE * (2 + len(found)))
        asides.users.append(node)
        for option in own:
            self._users[option.passage].append(node)
        self.ways[node] = ways = [way for way in dict.fromkeys(found) if way != node]
        for way in ways:
            self.sources[way].append(node)
            if way not in self.ways:
                self.ways[way] = []
                self._queue.append(way)

    @cached_property
    def spots(self) -> set[Spot]:
        """All the code that may run, and the sections that may be come to."""
        found = {(passage.record, index) for passage in self._users for index in passage.ran}
        return found | {(place.record, ARRIVAL) for place, _ in self.ways}

    def nodes_at(self, spots: Iterable[Spot]) -> list[Node]:
        """Those from which one of the spots is come to before the next wait."""
        found: list[Node] = []
        for record, index in spots:
            if index == ARRIVAL:
                found += [node for node in self.ways if node[0].record == record]
            for passage, nodes in self._users.items():
                found += nodes if passage.record == record and index in passage.ran else []
        return found

    def distances(self, goals: Iterable[Node]) -> dict[Node, int]:
        found = spread(goals, self.sources.__getitem__)
        self._maker.budget.spend(len(found) + len(self.ways))
        return found

    def node_of(self, place: Place, state: Sequence[int]) -> Node | None:
        """A node that stands for this real state."""
        values = [state[slot] for slot in self.slots]
        for gaps in sorted(self._gaps.get(place, ())):
            node = place, tuple([None if gap else n for gap, n in zip(gaps, values, strict=True)])
            if node in self.ways:
                return node
        return None

    def holds(self, node: Node, slot: int) -> bool:
        return slot in self._column and bool(node[1][self._column[slot]])

    def lacking(self, node: Node, wanted: Callable[[Node], bool], spots: set[Spot]) -> set[int]:
        """The slots that decide whether this node leads to a wanted one, or to one of the spots."""
        found = set()
        for option in self.options(node):

            def good(step: Step, option: Option = option) -> bool:
                if any((option.passage.record, index) in spots for index in step.ran):
                    return True
                return bool(step.exit and wanted(self.after(node, option, *step.exit)))

            slots = option.passage.deciding(good)
            if option.passage.leads_to(good):
                found |= slots | {option.needs}
                found |= {at.STRENGTH} if option.passage.hurts and not slots else set()
        return set(self._maker.followable(found)) - set(self.slots)

    # How nodes follow from each other.

    def options(self, node: Node) -> list[Option]:
        shared = self._asides(node).options if node[0].wait >= 0 else []
        return self._own_options(node) + [option._replace(back=node[0]) for option in shared]

    def _own_options(self, node: Node) -> list[Option]:
        (place, values), hooks = node, self._maker.hooks
        record, wait, index = place
        if wait == ENTERING:
            start = self.listing.rulebook, 0, at.ENTER, False
            return [self._option(start, values, Place(record, RUNNING))]
        if place in hooks:
            moments = self._maker.moments_in[record] - {at.ENTER}
            return [self._option((record, hooks[place], n, True), values, place) for n in moments]
        if wait in (RUNNING, at.CHOICE):
            return [self._option((record, index, 0, False), values, place)]
        return []

    def _asides(self, node: Node) -> Asides:
        (place, values), rulebook = node, self.listing.rulebook
        fight = place.wait == at.FIGHT
        key = fight, self._share(rulebook, values)[2]
        if key not in self._all_asides:
            moments = sorted(self._maker.moments_in[rulebook].intersection(HOOKS if fight else ()))
            options = [self._option((rulebook, 0, n, True), values, place) for n in moments]
            for item in self.listing.usable:
                usable = fight or self.listing.pack.name(item - at.NAMES)[2] & at.USABLE
                if usable and (item not in self._column or values[self._column[item]] != 0):
                    option = self._option((rulebook, 0, item, fight), values, place)
                    options.append(option._replace(needs=item))
            idle = [(RETURN, key[1])]
            active = [each for each in options if each.passage.hurts or each.passage.exits != idle]
            self._all_asides[key] = Asides(options, active, [])
            self._unfiled.append(self._all_asides[key])
        return self._all_asides[key]

    def _share(self, record: int, values: Values) -> tuple[tuple[int, ...], list[int], Values]:
        """The followed slots that a record touches, with their columns and values."""
        if record not in self._touched:
            slots = tuple(s for s in self.slots if s in self._maker.usage.touched[record])
            self._touched[record] = slots, [self._column[slot] for slot in slots]
        slots, columns = self._touched[record]
        return slots, columns, tuple([values[column] for column in columns])

    def _option(self, start: Start, values: Values, back: Place) -> Option:
        slots, columns, own = self._share(start[0], values)
        return Option(self._maker.passage(start, slots, own), columns, back)

    def after(self, node: Node, option: Option, place: Place, own: Values) -> Node:
        if place == END:
            return OVER
        values = list(node[1])
        for column, value in zip(option.columns, own, strict=True):
            values[column] = value
        if place == BREAK_OFF:
            return self._going_on((node[0], tuple(values)), {})
        return self._tidy(option.back if place == RETURN else place, tuple(values))

    def onward(self, node: Node) -> list[Node]:
        """Where the core itself goes on to, from a wait that is not a list of choices."""
        (place, values), maker = node, self._maker
        if place.wait == at.FIGHT:
            results = [WON] * (place not in maker.unbeatable)
            results += [LOST] * (place.record in maker.merciful)
            return [OVER, *(self._going_on(node, {at.RESULT: result}) for result in results)]
        if place.wait == at.NUMBER and at.ANSWER in self._column:
            low, high = (values[self._column[slot]] for slot in (at.LOW, at.HIGH))
            answers: Iterable[int | None] = [None]
            if low is not None and high is not None and high - low < MAX_ANSWERS:
                answers = range(low, max(low, high) + 1)
            return [self._going_on(node, {at.ANSWER: answer}) for answer in answers]
        found = [self._going_on(node, {})] if place.wait > 0 and place.wait != at.CHOICE else []
        for record in self.listing.secrets if place.wait == at.SECTION else ():
            found.append(self._tidy(Place(record, ENTERING), values))
        return found

    def own_ways(self, node: Node) -> Iterator[Node]:
        yield from self.onward(node)
        (place, values), book = node, self.listing.book
        # Meals are eaten and items dropped between any two moves.
        for column, slot in enumerate(self.slots if place.wait >= 0 else ()):
            held = values[column]
            if held and (
                slot == book.meals or (book.carry and book.items <= slot < book.information)
            ):
                yield self._tidy(place, (*values[:column], held - 1, *values[column + 1 :]))

    def _going_on(self, node: Node, changes: dict[int, int | None]) -> Node:
        values = tuple(changes.get(slot, n) for slot, n in zip(self.slots, node[1], strict=True))
        return self._tidy(node[0]._replace(wait=RUNNING), values)

    def _tidy(self, place: Place, values: Values) -> Node:
        """Forgets what cannot matter or cannot be followed, so that fewer nodes are told apart."""
        if (node := self._tidied.get((place, values))) is not None:
            return node
        key, kept = (place, values), list(values)
        live = self._maker.usage.live[place.record]
        for column, slot in enumerate(self.slots):
            taken = self._taken[column]
            if (
                slot in self._vague
                or (place.wait == ENTERING and slot not in live)
                or (place.wait == at.FIGHT and slot in (at.LUCK, at.PASSED) and self._lucky)
                or (len(taken) > MAX_VALUES and kept[column] not in taken)
                or (kept[column] or 0) > self._maker.usage.most.get(slot, LIMIT)
            ):
                kept[column] = None
            taken.add(kept[column])
        if place.wait == ENTERING and at.ENTER not in self._maker.moments_in[self.listing.rulebook]:
            place = place._replace(wait=RUNNING)
        self._gaps[place].add(tuple([value is None for value in kept]))
        self._tidied[key] = node = place, tuple(kept)
        return node

    @property
    def _lucky(self) -> bool:
        return bool(self.listing.book.has_luck)
