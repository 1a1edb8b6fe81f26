"""Goes through a book's sections, and takes the player's moves."""

from __future__ import annotations

from turnto_core.book import slots as at
from turnto_core.book import wording
from turnto_core.book.battle import Battle
from turnto_core.game import LOST, WON, Refused
from turnto_core.machine import TEXT, Machine, argument
from turnto_core.pack import NAMED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from turnto_core.game import Dice, Event, Move, Snapshot
    from turnto_core.pack import Pack

MAX_STEPS = 50  # sections that one move may pass through
OPS = Machine.OPS + (
    "offer", "go", "menu", "wait", "again", "pause", "ask", "turn", "jump", "back", "here",
    "ending", "picture", "hidden", "score", "test", "eat", "carried", "strip", "foe", "ally",
    "side", "fight", "stop",
)  # fmt: skip
OFFER, GO, HIDDEN = OPS.index("offer"), OPS.index("go"), OPS.index("hidden")
NEXT = ("next",)
STAYING, LEAVING = -1, -2


def links(code: bytes) -> list[tuple[int, int]]:
    """Each choice in a section's code: its label's part, and the record it leads to or -1."""
    found = []
    for pc in range(0, len(code), 2):
        if code[pc] & 63 == OFFER:
            skip = pc + (2 if code[pc + 2] else 4)  # the jump over the choice's effects
            last = skip + 2 * argument(code, skip)
            found.append(
                (argument(code, pc), argument(code, last) if code[last] & 63 == GO else -1)
            )
    return found


class Book(Battle):
    """The last two records are the rules that hold everywhere, and the opening."""

    OPS = OPS

    def __init__(self, pack: Pack, dice: Dice) -> None:
        super().__init__(pack, dice)
        self.rulebook = pack.records - 2
        self._rules = pack.part(self.rulebook, 0)
        self.offers: list[tuple[int, int, tuple[int, ...]]] = []  # label, its effects, its values
        self.entered: list[int] = []  # the keys of the sections that the last move went into
        self.remarks: list[Event] = []  # what the last move added to the events, or would have
        self._moves: list[Move] | None = None
        self.going = STAYING  # or LEAVING the battle, or a record

    def restore(self, snapshot: Snapshot) -> None:
        super().restore(snapshot)
        self._moves = None
        if self.state[at.WAIT]:
            self.section = self.pack.find(self.key())
            self.code = self.pack.part(self.section, 0)

    def adopt(
        self, snapshot: bytes, keys: list[int], facts: tuple[int, ...], code: bytes
    ) -> bytes | None:
        from turnto_core.book.edition import adopt

        return adopt(self.pack, snapshot, keys, facts, code)

    def key(self) -> int:
        return self.state[at.KEY] << 12 | self.state[at.KEY + 1]

    def outcome(self) -> int:
        return self.state[at.OUTCOME]

    def strict(self) -> bool:
        return bool(self.state[at.STRICT])

    def is_choice(self, move: Move) -> bool:
        if move[0] == "attack":
            return not self.state[at.ROUND]
        return move[0] in ("choose", "turn", "answer", "end")

    def place(self) -> bytes:
        return wording.place(self, self.key())

    def describe(self, event: Event) -> bytes:
        return wording.describe(self, event)

    def label(self, move: Move) -> bytes:
        return wording.label(self, move)

    def moves(self) -> list[Move]:
        """An "answer" stands for any from LOW to HIGH, and a "turn" for any section's number."""
        if self._moves is None:
            self.offers = []
            self._moves = self._list_moves()
        return self._moves

    def _list_moves(self) -> list[Move]:
        state, wait = self.state, self.state[at.WAIT]
        moves: list[Move] = []
        if wait == at.START:
            return [("begin", 0), ("begin", 1)]
        if wait == at.OVER:
            return moves
        if wait == at.LAST_CHANCE:
            return [("luck",), NEXT]
        if wait == at.FIGHT:
            moves = [("attack", seat) for seat in self.attackers()]
            if self.may_use_luck():
                moves.append(("luck",))
            if state[at.HOOKS]:
                self.run(self.section, self.code, state[at.HOOKS], at.ESCAPE)
        elif self.carry and self.carried() > self.carry:
            return [("drop", slot) for slot in range(self.items, self.information) if state[slot]]
        elif wait == at.CHOICE:
            self.run(self.section, self.code, state[at.MENU], at.LOOK)
        elif wait == at.NUMBER:
            return [("answer", state[at.LOW])]
        elif wait == at.SECTION:
            return [("turn", 1), NEXT]
        elif wait == at.NO_LINK:
            return [("turn", 1), ("end", WON), ("end", LOST)]
        return moves + [("choose", offer[0]) for offer in self.offers] or [NEXT]

    def may_eat(self) -> bool:
        """At any time but during a battle, which starts with its first round."""
        state = self.state
        return state[self.meals] > 0 and not state[at.ROUND] and state[at.WAIT] != at.OVER

    def asides(self) -> list[Move]:
        """The moves that the Quest Sheet offers."""
        state, wait = self.state, self.state[at.WAIT]
        if wait in (at.START, at.LAST_CHANCE, at.OVER):
            return []
        moves: list[Move] = [("eat",)] if self.may_eat() else []
        for slot in range(self.items, self.information):
            flags = self.pack.name(slot - at.NAMES)[2] if state[slot] else 0
            if (state[at.FOES] and flags & at.USABLE_IN_BATTLE) or (
                not state[at.ROUND] and flags & at.USABLE
            ):
                moves.append(("use", slot))
        return moves

    def play(self, move: Move) -> None:
        state, verb = self.state, move[0]
        if verb == "answer" and self.moves()[:1] == [("answer", state[at.LOW])]:
            offered = len(move) == 2 and state[at.LOW] <= move[1] <= state[at.HIGH]
        elif verb == "turn":
            asked = self.by_hand or state[at.WAIT] == at.SECTION
            known = len(move) == 2 and 0 <= move[1] < NAMED and self.pack.find(move[1]) >= 0
            offered = bool(asked and known and at.START < state[at.WAIT] < at.OVER)
        else:
            offered = move in self.moves()
        act: Callable[[Move], None] = self._act
        if not (offered or move in self.asides()):
            if not self.by_hand or not at.START < state[at.WAIT] < at.LAST_CHANCE:
                raise Refused(move)
            from turnto_core.book import hand

            act = hand.action(self, move)

        shown, wait, fighting = (self.events, self.fresh), state[at.WAIT], state[at.FOES]
        # The section's text stays, to page back through.
        self.events = [event for event in self.events if event[0] in (TEXT, at.PICTURE)]
        self.fresh, self.entered = len(self.events), []
        act(move)
        if (
            not offered
            and state[at.FOES]
            and self.going == STAYING
            and not self.settle()
            and fighting
        ):
            self.remarks = self.events[self.fresh :]
            self.show_fighters()
        else:
            self._carry_on()
            self.remarks = self.events[self.fresh :]
            if not (offered or fighting or self.entered) and wait == state[at.WAIT]:
                self.events, self.fresh = shown
        self._moves = None

    def _act(self, move: Move) -> None:
        """Makes a move. It leaves WAIT at zero if the section's code should go on."""
        state, verb = self.state, move[0]
        if verb == "attack":
            self.attack(move[1])
        elif verb == "luck":
            self.use_luck()
        elif verb == "eat":
            self.op_eat()
        elif verb == "drop":
            self.change(move[1], -1)
        elif verb == "use":
            self.run(self.rulebook, self._rules, 0, move[1])
        elif verb == "begin":
            state[at.STRICT], self.going = move[1], self.rulebook + 1
        elif verb == "end":
            self.end(move[1])
        elif verb == "turn":
            self.going = self.pack.find(move[1])
        elif state[at.WAIT] == at.LAST_CHANCE:
            self.settle()
        else:
            if verb == "answer":
                state[at.ANSWER] = move[1]
            elif verb == "choose":
                state[at.PC] = [offer[1] for offer in self.offers if offer[0] == move[1]][0]
                if state[at.FOES]:
                    self.notice(at.ESCAPED)
                    self.change(self.scores(0) + 1, -self.escape_cost)
                    self.leave_battle(0)
            if state[at.WAIT] != at.OVER:
                state[at.WAIT] = 0

    def _carry_on(self) -> None:
        """Runs the book until it waits for the player."""
        state = self.state
        while state[at.WAIT] != at.OVER:
            if self.going >= 0:
                self._enter()
            elif self.going == LEAVING:
                self.going = STAYING
                self.leave_battle(0)
            elif state[at.WAIT]:
                break
            else:
                pc = self.run(self.section, self.code, state[at.PC])
                state[at.PC] = pc
                if pc < 0 and self.by_hand:
                    state[at.WAIT] = at.NO_LINK
                elif pc < 0:
                    self.end(LOST, notice=at.STUCK)
                elif state[at.FOES]:
                    self.start_battle()
        self.going, self.stack = STAYING, []
        if state[at.FOES] and state[at.WAIT] == at.OVER:
            self.leave_battle(0)

    def _enter(self) -> None:
        state, section, self.going = self.state, self.going, STAYING
        if state[at.FOES]:
            self.leave_battle(0)
        if len(self.entered) >= MAX_STEPS:
            self.end(LOST, notice=at.CIRCLES)
        if state[at.WAIT] == at.OVER:
            return
        key = self.pack.key(section)
        self.section, self.code = section, self.pack.part(section, 0)
        self.entered.append(key)
        del self.events[: self.fresh]
        self.fresh = state[at.PC] = state[at.WAIT] = state[at.MENU] = 0
        state[at.KEY], state[at.KEY + 1] = key >> 12, key & 4095
        if section < self.rulebook:
            for score in range(self.counters - at.NAMES if self.by_hand else 0):
                drain = state[at.DRAIN + score]
                if drain and self.change(at.NAMES + score, -drain):
                    return
            self.run(self.rulebook, self._rules, 0, at.ENTER)

    def hook(self, moment: int) -> bool:
        state = self.state
        if state[at.HOOKS]:
            self.run(self.section, self.code, state[at.HOOKS], moment)
        if self.going == STAYING and state[at.WAIT] == at.FIGHT and not self.who(0):
            self.run(self.rulebook, self._rules, 0, moment)
        return self.going != STAYING or state[at.WAIT] != at.FIGHT

    def op_fight(self, length: int) -> bool:
        """The battle's hooks follow, for this many instructions."""
        self.state[at.HOOKS] = self.pc if length else 0
        self.pc += 2 * length
        return True

    def op_stop(self, battle: int) -> bool:
        """Ends the hooks, or with 1 the battle too, neither won nor lost."""
        if battle:
            self.going = LEAVING
        return True

    def op_menu(self, _: int) -> None:
        self.state[at.MENU] = self.pc
        self.offers = []

    def op_offer(self, label: int) -> None:
        effects = self.pc + (2 if self.code[self.pc] else 4)
        self.offers.append((label, effects, self.values()))

    def op_wait(self, _: int) -> bool:
        if self.offers and self.moment != at.LOOK:
            self.state[at.WAIT] = at.CHOICE
        return bool(self.offers) or self.moment == at.LOOK

    def op_again(self, _: int) -> None:
        self.pc, self.offers = self.state[at.MENU], []

    def op_pause(self, _: int) -> bool:
        self.state[at.WAIT] = at.PAUSE
        return True

    def op_ask(self, _: int) -> bool:
        low, high = self.values()
        state = self.state
        state[at.WAIT], state[at.LOW], state[at.HIGH] = at.NUMBER, low, max(low, high)
        return True

    def op_turn(self, _: int) -> bool:
        self.state[at.WAIT] = at.SECTION
        return True

    def op_go(self, section: int) -> bool:
        self.going = section
        return section >= 0

    def op_jump(self, _: int) -> bool:
        section = self.pack.find(self.stack.pop())
        hidden = section >= 0 and self.pack.part(section, 0)[:1] == bytes((HIDDEN,))
        return hidden and self.op_go(section)

    def op_back(self, slot: int) -> bool:
        key = self.state[slot] << 12 | self.state[slot + 1]
        return key > 0 and self.op_go(self.pack.find(key - 1))

    def op_here(self, slot: int) -> None:
        """Pushes the section's number, or notes its key (plus 1: zero is no note) in a slot."""
        key = self.key()
        if slot:
            self.state[slot], self.state[slot + 1] = (key + 1) >> 12, (key + 1) & 4095
        else:
            self.stack.append(key if key < NAMED else 0)

    def op_ending(self, ending: int) -> bool:
        return self.end(self.stack.pop(), ending)

    def op_picture(self, part: int) -> None:
        self.events.append((at.PICTURE, self.record, part))

    def op_hidden(self, _: int) -> None:
        """Marks a section for `jump`, by being its first instruction."""
