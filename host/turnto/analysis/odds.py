"""A battle's exact odds, from every way that the dice can fall in the core's own round."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from turnto.analysis.forking import Forking, Throws
from turnto.analysis.graphs import loops_from_the_end, spread
from turnto.analysis.listing import Listing, Spot
from turnto.analysis.quick import Silent
from turnto_core.book import slots as at
from turnto_core.book.game import NEXT, STAYING
from turnto_core.game import LOST, WON
from turnto_core.machine import LIMIT, MATH, ROLL

MAX_THROWS = 150_000  # rounds that are fought for one battle
PRECISION, MAX_SWEEPS = 1e-13, 2000
COMPARISONS = [("math", MATH.index(sign)) for sign in "=<>"]
# What the core keeps for rules to read. Where none does, it must not tell states apart.
TALLIES = at.ROUND, at.HITS, at.WOUNDS, at.RUN, at.BLOW, ROLL, at.PASSED


class Odds(NamedTuple):
    win: float = 0
    lose: float = 0
    broken_off: float = 0  # by the battle's own rules
    undecided: float = 0  # lies beyond MAX_THROWS
    strength: float = 0  # left after a win, times the chance of one

    @property
    def strength_left(self) -> float | None:
        """On average, after a win."""
        return self.strength / self.win if self.win else None


@dataclass(frozen=True)
class Fight:
    """A battle in a book."""

    record: int
    first: int  # the instruction that starts to seat its fighters
    index: int  # its `fight`

    def code(self, listing: Listing) -> list[tuple[str, int]]:
        """The seating, and the battle's own rules."""
        code = listing.code[self.record]
        return code[self.first : self.index + 1 + code[self.index][1]]

    def names(self, listing: Listing, side: str = "foe") -> list[str]:
        return [listing.words(self.record, n) for name, n in self.code(listing) if name == side]


def fights(listing: Listing) -> list[Fight]:
    """In the order of the source."""
    found = []
    for record, index in listing.spots("fight"):
        code, first = listing.code[record], index
        seating = ("foe", "ally", "push", "load", "dice", "math", "wide", "here", "carried")
        while first and code[first - 1][0] in seating:
            if code[first - 1][0] == "here" and code[first - 1][1]:
                break  # a `note`
            first -= 1
        found.append(Fight(record, first, index))
    return sorted(found, key=lambda fight: listing.line(fight.record, fight.index))


class Over(Exception):
    """Stops the core at the end of the battle."""


class Arena(Forking, Silent):
    """The hero attacks the first foe every round, and uses no Luck, item or escape."""

    def __init__(self, listing: Listing) -> None:
        super().__init__(listing.pack)
        self.listing, self._result = listing, Odds()
        self.blocks = listing.hooks
        self._rng: Random | None = None
        # The opening, up to its pause, gives the counters and the fighters their values.
        self.load(bytes(self.state))
        next(self.every_way(lambda: self.play(("begin", 0))))
        self._fresh = self.state[:]

    def hero(self, scores: tuple[int, int], holding: Iterable[int] = ()) -> array[int]:
        state = self._fresh[:]
        for slot, value in zip((at.DEXTERITY, at.STRENGTH), scores, strict=True):
            state[slot] = state[slot - at.NAMES + at.INITIAL] = value
        for slot in holding:
            state[slot] = 1
        return state

    def leave_battle(self, result: int) -> None:
        if result == LOST or not self.state[at.STRENGTH] or self.outcome() == LOST:
            self._result = Odds(lose=1)
        elif result == WON:
            self._result = Odds(win=1, strength=self.strength(0))
        else:
            self._result = Odds(broken_off=1)
        raise Over

    def often_survives(self, fight: Fight, hero: array[int]) -> bool:
        """A quick sieve with real dice. A battle survived one time in 100 passes 1 in 20,000."""
        self._rng, survived = Random(0), 0
        for _ in range(40):
            self.load(bytes(hero))
            self._round(fight)
            while not any(self._result) and self.state[at.ROUND] < 200:
                self._round(None)
            survived += bool(self._result.win or self._result.broken_off)
            if survived == 5:
                break
        self._rng = None
        return survived == 5

    def _fork(self, throws: Throws, exchange: bool = False) -> None:
        if self._rng:
            throws = tuple(self._rng.choices(throws, [chance for _, chance in throws]))
            self._path, self._depth = [], 0
        super()._fork(throws, exchange)

    def odds(self, fight: Fight, heroes: list[array[int]], most: int = MAX_THROWS) -> list[Odds]:
        rules = self._rules_in_play(fight, heroes)
        limits = self._limits(rules)
        numbers: dict[bytes | Odds, int] = {}
        queue: list[bytes | Odds] = []
        throws = 0

        def outcomes(state: bytes, begin: bool) -> dict[int, float]:
            nonlocal throws
            found: defaultdict[int, float] = defaultdict(float)
            self.load(state)
            for chance in self.every_way(lambda: self._round(fight if begin else None)):
                throws += 1
                for slot, limit in limits.items():
                    self.state[slot] = max(-limit, min(limit, self.state[slot]))
                after = self._result if any(self._result) else bytes(self.state)
                if throws > most:
                    after, chance = Odds(undecided=1), 1 - sum(found.values())
                if after not in numbers:
                    numbers[after] = len(queue)
                    queue.append(after)
                found[numbers[after]] += chance
                if throws > most:
                    break
            return found

        if not self._heals(rules):
            heroes = [hero[:] for hero in heroes]
            for hero in heroes:  # so that all heroes share their states
                hero[at.INITIAL + 1] = LIMIT
        starts = [outcomes(bytes(hero), begin=True) for hero in heroes]
        rounds = {
            number: outcomes(state, begin=False)
            for number, state in enumerate(queue)
            if isinstance(state, bytes)
        }
        values = _solve([Odds() if isinstance(each, bytes) else each for each in queue], rounds)
        found = [Odds(*_mix(values, start)) for start in starts]
        # What is missing is a battle that never ends.
        return [each._replace(undecided=max(0, round(1 - sum(each[:3]), 10))) for each in found]

    def _round(self, begin: Fight | None) -> None:
        self._result, self.stack, self.going, self.offset = Odds(), [], STAYING, 0
        with suppress(Over):
            if begin:
                state = self.state
                state[at.KEY], state[at.KEY + 1] = divmod(self.pack.key(begin.record), 4096)
                self.load(bytes(state))
                self.state[at.PC], self.state[at.WAIT] = 2 * begin.first, 0
                self._carry_on()
            elif self.state[at.WAIT] == at.LAST_CHANCE:
                self.play(NEXT)
            else:
                self.play(("attack", self.attackers()[0]))

    def _rules_in_play(self, fight: Fight, heroes: list[array[int]]) -> list[Spot]:
        """The battle's own, and those of each item that a hero holds or may be given in it."""
        listing, items = self.listing, self.listing.item_rules
        spots = [(fight.record, fight.first + n) for n in range(len(fight.code(listing)))]
        held = [item for item in items if any(hero[item] for hero in heroes)]

        def changed(spots: list[Spot]) -> list[int]:
            code = (listing.code[record][index] for record, index in spots)
            return [slot for name, slot in code if name == "change" and slot in items]

        in_play = spread(held + changed(spots), lambda item: changed(items[item]))
        return spots + [spot for item in in_play for spot in items[item]]

    def _heals(self, rules: list[Spot]) -> bool:
        """Whether initial Strength can matter in a battle."""
        listing = self.listing
        for record, index in rules:
            name, slot = listing.code[record][index]
            if name == "eat" or (name in ("load", "change") and slot == at.INITIAL + 1):
                return True
            ours = (name, slot) == ("change", at.STRENGTH) or (
                name == "change_side" and not listing.code[record][index - 1][1]
            )
            if ours and not listing.takes(record, index):
                return True
        return False

    def _limits(self, rules: list[Spot]) -> dict[int, int]:
        """For each count: the value from which on the rules treat all values alike."""
        code = [self.listing.code[record][index] for record, index in rules]
        limits = dict.fromkeys((*TALLIES, at.LUCKY, at.SEATS + at.FULL), 0) | {at.ROUND: 1}
        for index, (name, slot) in enumerate(code):
            if name != "load" or slot not in limits:
                continue
            match code[index + 1 : index + 5]:
                case [("push", number), compare, *_] if compare in COMPARISONS:
                    limits[slot] = max(limits[slot], number + 1)
                case [("push", 0), ("push", number), ("math", 1), compare] if (
                    compare in COMPARISONS
                ):
                    limits[slot] = max(limits[slot], number + 1)
                case _:
                    del limits[slot]
        return limits


def _mix(values: list[tuple[float, ...]], chances: dict[int, float]) -> tuple[float, ...]:
    win = lose = broken_off = strength = 0.0
    for number, chance in chances.items():
        value = values[number]
        win += chance * value[0]
        lose += chance * value[1]
        broken_off += chance * value[2]
        strength += chance * value[4]
    return win, lose, broken_off, 0, strength


def _solve(
    values: list[tuple[float, ...]], rounds: dict[int, dict[int, float]]
) -> list[tuple[float, ...]]:
    """Each state's odds. One sweep settles them, unless the battle can come back to a state."""
    for number, chances in rounds.items():
        chances.pop(number, 0)  # a parry: the round is as good as fought again
        rest = sum(chances.values())
        chances.update({other: chance / rest for other, chance in chances.items()})
    for group in loops_from_the_end(rounds):
        for _ in range(MAX_SWEEPS if len(group) > 1 else 1):
            change = 0.0
            for number in sorted(group & rounds.keys(), reverse=True):
                old, values[number] = values[number], _mix(values, rounds[number])
                change = max(change, sum(values[number][:3]) - sum(old[:3]))
            if change < PRECISION:
                break
    return values
