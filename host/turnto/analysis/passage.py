"""Follows a piece of code from one wait to the next, knowing only some of the hero's state.

The core works out whatever depends on known values. Where a value is not known, every way is
followed. So no real game can do anything that is not found here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from turnto.analysis.budget import INSTRUCTION, Budget
from turnto.analysis.forking import Forking
from turnto.analysis.listing import Listing
from turnto_core.book import slots as at
from turnto_core.book.game import STAYING
from turnto_core.machine import MATH, ROLL

# What is not known is a formula: ("slot", n), ("any", where), or (operator, left, right).
Value = int | tuple[Any, ...]
Values = tuple[int | None, ...]
ENTERING, RUNNING = -1, -2  # kinds of place, beside what the game waits for
MAX_FACTS, MAX_ANSWERS = 5, 40
EQUALS = MATH.index("=")


class Place(NamedTuple):
    record: int
    wait: int
    at: int = 0  # the instruction that goes on from here


END, RETURN, BREAK_OFF = (Place(-1, at.OVER, n) for n in range(3))


@dataclass(eq=False)
class Step:
    """A straight run of code, and then a fork or an exit."""

    ran: list[int] = field(default_factory=list)
    ways: list[Step] = field(default_factory=list)
    guess: frozenset[int] | None = None  # the slots that would settle it; None if any way can be
    exit: tuple[Place, Values] | None = None
    hurts: bool = False  # it may cost Strength, and so may end the game


@dataclass
class Walk:
    index: int
    moment: int
    known: dict[int, int | None]  # has every slot that is followed
    stack: list[Value] = field(default_factory=list)
    facts: tuple[tuple[Value, bool], ...] = ()  # guesses to stay true to
    offered: bool = False

    def copy(self, skip: int = 0) -> Walk:
        return replace(self, index=self.index + skip, known=dict(self.known), stack=self.stack[:])


def slots_in(value: Value) -> frozenset[int]:
    if isinstance(value, int) or value[0] == "any":
        return frozenset()
    return frozenset(value[1:]) if value[0] == "slot" else slots_in(value[1]) | slots_in(value[2])


def partner(listing: Listing, slot: int) -> int | None:
    """A score's initial value, or an initial value's score."""
    if at.INITIAL <= slot < at.DRAIN:
        return slot - at.INITIAL + at.NAMES
    return slot - at.NAMES + at.INITIAL if at.NAMES <= slot < listing.book.counters else None


class Passage:
    """A `do_NAME` returns True once it has given the step its ways or its exit."""

    def __init__(
        self, listing: Listing, core: Forking, budget: Budget, record: int, start: Walk, fight: bool
    ) -> None:
        self._listing, self._core, self._budget, self._fight = listing, core, budget, fight
        self.record, self.moment, self._code = record, start.moment, listing.code[record]
        self._steps: dict[object, Step] = {}
        self.blurs: set[int] = set()  # unknown slots that flowed into followed ones
        self.first = self._follow(start)
        steps = self._steps.values()
        self.ran = {index for step in steps for index in step.ran}
        self.exits = list(dict.fromkeys(step.exit for step in steps if step.exit))
        self.hurts = any(step.hurts for step in steps)

    def leads_to(self, wanted: Callable[[Step], bool]) -> bool:
        return any(map(wanted, self._steps.values()))

    def deciding(self, wanted: Callable[[Step], bool]) -> set[int]:
        """The slots whose guessed values decide whether a wanted step is come to."""
        slots, good = set(self.blurs), set()
        for step in self._steps.values():  # each comes after its ways
            found = [way in good for way in step.ways]
            if wanted(step):
                good.add(step)
            elif any(found):
                good.add(step)
                slots.update(step.guess if step.guess and not all(found) else ())
        return slots

    def surely(self, wanted: Callable[[Step], bool]) -> bool:
        """Whether the player and the dice can come to a wanted step, whatever is not known."""
        good = set()
        for step in self._steps.values():
            enough = any if step.guess is None else all
            if wanted(step) or (step.ways and enough(way in good for way in step.ways)):
                good.add(step)
        return self.first in good

    def _follow(self, walk: Walk) -> Step:
        key = walk.index, walk.moment, *walk.known.values(), *walk.stack, walk.facts, walk.offered
        if key not in self._steps:
            step, done = Step(), False
            while not done:
                step.ran.append(walk.index)
                if walk.index >= len(self._code):
                    self._leave(step, walk, RETURN if walk.moment else END)
                    break
                name, value = self._code[walk.index]
                walk.index += 1
                done = getattr(self, f"do_{name}")(step, walk, value)
            self._budget.spend(INSTRUCTION * (len(step.ran) + 8))
            self._steps[key] = step
        return self._steps[key]

    def _fork(self, step: Step, walks: Iterable[Walk], guess: Iterable[int] | None = None) -> bool:
        step.ways = [self._follow(walk) for walk in walks]
        step.guess = None if guess is None else frozenset(guess)
        return True

    def _leave(self, step: Step, walk: Walk, place: Place) -> bool:
        step.exit = place, tuple(walk.known.values())
        return True

    def _go_anywhere(
        self, step: Step, walk: Walk, records: Iterable[int], guess: Iterable[int]
    ) -> bool:
        """To any of these sections, or on to the next instruction."""
        self._fork(step, [walk.copy()], guess)
        for record in records:
            way = self._steps[object()] = Step()
            self._leave(way, walk, Place(record, ENTERING))
            step.ways.append(way)
        return True

    def _set(self, walk: Walk, slot: int, value: Value | None) -> None:
        if slot in walk.known:
            walk.known[slot] = value if isinstance(value, int) else None
            self.blurs.update(slots_in(value) if value else ())
        if walk.facts:
            walk.facts = tuple(fact for fact in walk.facts if slot not in slots_in(fact[0]))

    def _settle(self, step: Step, walk: Walk, slot: int) -> bool:
        """Runs the instruction again for each value of a score, if only its limit is known."""
        limit = walk.known.get(slot - at.NAMES + at.INITIAL) if self._is_score(slot) else None
        if limit is None or limit > MAX_ANSWERS or walk.known[slot] is not None:
            return False
        walks = [walk.copy(-1) for _ in range(limit + 1)]
        for value, each in enumerate(walks):
            each.known[slot] = value
        return self._fork(step, walks[slot == at.STRENGTH and not self._fight :], ())

    def _is_score(self, slot: int) -> bool:
        return at.NAMES <= slot < self._core.counters

    def _ask_core(self, walk: Walk, name: str, value: int, *stack: int) -> Any:  # noqa: ANN401
        """Has the core run one instruction, on the known slots."""
        core = self._core
        for slot, number in walk.known.items():
            core.state[slot] = number or 0
        core.state[at.KEY], core.state[at.KEY + 1] = divmod(core.pack.key(self.record), 4096)
        core.state[at.FOES], core.going = self._fight, STAYING
        core.stack, core.events = list(stack), []
        return getattr(core, f"op_{name}")(value)

    def _keep(self, walk: Walk, slots: Iterable[int | None], exact: bool) -> None:
        for slot in slots:
            if slot is not None:
                self._set(walk, slot, self._core.state[slot] if exact else None)

    def _anything(self, walk: Walk) -> Value:
        return "any", walk.index

    # Values.

    def do_push(self, step: Step, walk: Walk, number: int) -> None:
        walk.stack.append(number)

    def do_load(self, step: Step, walk: Walk, slot: int) -> bool:
        if self._settle(step, walk, slot):
            return True
        value = walk.known.get(slot)
        walk.stack.append(("slot", slot) if value is None else value)
        return False

    def do_load_side(self, step: Step, walk: Walk, _: int) -> None:
        walk.stack.append(self._anything(walk))

    def do_during(self, step: Step, walk: Walk, moment: int) -> None:
        walk.stack.append(int(walk.moment == moment))

    def do_carried(self, step: Step, walk: Walk, _: int) -> None:
        items = [walk.known.get(slot) for slot in range(self._core.items, self._core.information)]
        total = self._anything(walk)
        if None not in items:
            self._ask_core(walk, "carried", 0)
            total = self._core.stack[0]
        walk.stack.append(total)

    def do_math(self, step: Step, walk: Walk, kind: int) -> None:
        right, left = walk.stack.pop(), walk.stack.pop()
        if isinstance(left, int) and isinstance(right, int):
            self._core.stack = [left, right]
            self._core.op_math(kind)
            walk.stack.append(self._core.stack[0])
        else:
            walk.stack.append((kind, left, right))

    def do_dice(self, step: Step, walk: Walk, dice: int) -> bool:
        totals = self._core.totals(dice)
        return self._fork(step, (replace(walk.copy(), stack=[*walk.stack, n]) for n in totals))

    def do_here(self, step: Step, walk: Walk, slot: int) -> None:
        exact = self.record != self._listing.rulebook
        self._ask_core(walk, "here", slot)
        if slot:
            self._keep(walk, (slot, slot + 1), exact)
        else:
            walk.stack.append(self._core.stack[0] if exact else self._anything(walk))

    # Effects.

    def do_store(self, step: Step, walk: Walk, slot: int) -> None:
        self._set(walk, slot, walk.stack.pop())

    def do_score(self, step: Step, walk: Walk, slot: int) -> None:
        value = walk.stack.pop()
        if isinstance(value, int):
            self._ask_core(walk, "score", slot, value)
        self._keep(walk, (slot, partner(self._listing, slot)), isinstance(value, int))

    def do_change_side(self, step: Step, walk: Walk, _: int) -> None:
        walk.stack.pop()
        walk.facts = ()
        if not self._code[walk.index - 2][1]:  # the hero's own side
            self._keep(walk, (at.DEXTERITY, at.STRENGTH), exact=False)

    def do_change(self, step: Step, walk: Walk, slot: int) -> bool:
        other = partner(self._listing, slot)
        score = max(slot, other or 0)
        if self._settle(step, walk, score):
            return True
        amount, slots = walk.stack.pop(), (slot, other or slot)
        if isinstance(amount, int) and all(walk.known.get(each) is not None for each in slots):
            if self._ask_core(walk, "change", slot, amount):
                return self._leave(step, walk, END)
            self._keep(walk, slots, exact=True)
            return False
        self.blurs.update(slots_in(amount) if slot in walk.known else ())
        self._keep(walk, {slot, score}, exact=False)
        step.hurts |= score == at.STRENGTH and not (isinstance(amount, int) and amount >= 0)
        return False

    def do_test(self, step: Step, walk: Walk, slot: int) -> bool:
        if self._settle(step, walk, slot):
            return True
        total = walk.stack.pop()
        if isinstance(total, int) and walk.known.get(slot) is not None:
            self._ask_core(walk, "test", slot, total)
            self._keep(walk, [at.PASSED], exact=True)
            return False
        walks = walk.copy(), walk.copy()
        for passed, each in enumerate(walks):
            self._set(each, at.PASSED, passed)
        return self._fork(step, walks, slots_in(total) | {slot})

    def do_eat(self, step: Step, walk: Walk, _: int) -> None:
        exact = walk.known.get(self._core.meals) is not None
        self._ask_core(walk, "eat", 0)
        self._keep(walk, [self._core.meals], exact)
        self._keep(walk, [at.STRENGTH], exact=False)

    def do_strip(self, step: Step, walk: Walk, _: int) -> None:
        self._ask_core(walk, "strip", 0)
        self._keep(walk, range(self._core.items, self._core.information), exact=True)

    def do_text(self, step: Step, walk: Walk, _: int) -> None:
        walk.stack.clear()

    def do_wide(self, step: Step, walk: Walk, _: int) -> None:
        """The listing has already added it to the next argument."""

    do_say = do_foe = do_ally = do_text
    do_side = do_picture = do_hidden = do_wide

    # Where the code goes.

    def do_skip(self, step: Step, walk: Walk, count: int) -> None:
        walk.index += count

    def do_unless(self, step: Step, walk: Walk, count: int) -> bool:
        value, flipped = walk.stack.pop(), False
        while isinstance(value, tuple) and value[0] == EQUALS and value[2] == 0:
            value, flipped = value[1], not flipped
        true = bool(value) if isinstance(value, int) else dict(walk.facts).get(value)
        if true is not None:
            walk.index += count if true == flipped else 0
            return False
        walks, slots = (walk.copy(), walk.copy(count)), slots_in(value)
        again = any(("load", slot) in self._code[walk.index :] for slot in slots)
        if again and len(walk.facts) < MAX_FACTS:
            for each, true in zip(walks, (not flipped, flipped), strict=True):
                each.facts += ((value, true),)
        return self._fork(step, walks, slots)

    def do_offer(self, step: Step, walk: Walk, _: int) -> bool:
        walk.stack.clear()
        taken = walk.copy()
        taken.index = self._listing.effects(self.record, walk.index - 1).start
        taken.offered, walk.offered = False, True
        return self._fork(step, (taken, walk))

    def do_menu(self, step: Step, walk: Walk, _: int) -> bool:
        return self._leave(step, walk, Place(self.record, at.CHOICE, walk.index))

    def do_again(self, step: Step, walk: Walk, _: int) -> bool:
        back = self._code[walk.index - 1 :: -1].index(("menu", 0))
        return self._leave(step, walk, Place(self.record, at.CHOICE, walk.index - back))

    def do_wait(self, step: Step, walk: Walk, _: int) -> bool:
        """With a choice on offer there is no way past the list."""
        return walk.offered

    def do_pause(self, step: Step, walk: Walk, _: int) -> bool:
        return self._leave(step, walk, Place(self.record, at.PAUSE, walk.index))

    def do_ask(self, step: Step, walk: Walk, _: int) -> bool:
        low, high = walk.stack
        self.blurs.update(slots_in(low) | slots_in(high) if at.ANSWER in walk.known else ())
        self._set(walk, at.LOW, low if isinstance(low, int) else None)
        self._set(walk, at.HIGH, high if isinstance(high, int) else None)
        return self._leave(step, walk, Place(self.record, at.NUMBER, walk.index))

    def do_turn(self, step: Step, walk: Walk, _: int) -> bool:
        return self._leave(step, walk, Place(self.record, at.SECTION, walk.index))

    def do_fight(self, step: Step, walk: Walk, hooks: int) -> bool:
        self._set(walk, at.RESULT, 0)
        return self._leave(step, walk, Place(self.record, at.FIGHT, walk.index + hooks))

    def do_stop(self, step: Step, walk: Walk, battle: int) -> bool:
        return self._leave(step, walk, BREAK_OFF if battle else RETURN)

    def do_ending(self, step: Step, walk: Walk, _: int) -> bool:
        return self._leave(step, walk, END)

    def do_go(self, step: Step, walk: Walk, record: int) -> bool:
        return self._leave(step, walk, Place(record, ENTERING))

    def do_jump(self, step: Step, walk: Walk, _: int) -> bool:
        key = walk.stack.pop()
        if not isinstance(key, int):
            return self._go_anywhere(step, walk, self._listing.hidden, slots_in(key))
        return self._ask_core(walk, "jump", 0, key) and self.do_go(step, walk, self._core.going)

    def do_back(self, step: Step, walk: Walk, slot: int) -> bool:
        if walk.known.get(slot) is None or walk.known.get(slot + 1) is None:
            return self._go_anywhere(step, walk, self._listing.noted[slot], (slot, slot + 1))
        return self._ask_core(walk, "back", slot) and self.do_go(step, walk, self._core.going)


ALWAYS_FOLLOWED = frozenset((ROLL, at.PASSED, at.RESULT))
