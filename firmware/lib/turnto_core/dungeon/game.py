"""Takes the player's moves: turns, rounds, and going from room to room.

A turn is (verb, seat, the square to move to) and, for an action, what it is done to.
"""

from __future__ import annotations

from array import array

from turnto_core.dungeon import effects, wording
from turnto_core.dungeon import slots as at
from turnto_core.game import Refused
from turnto_core.machine import LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from turnto_core.game import Event, Move, Snapshot

TURNS = ("enter", "move", "attack", "heal", "use", "investigate")
ROUND, ONWARD, RETREAT = ("round",), ("onward",), ("retreat",)
SAVED = 72  # numbers of events that a snapshot keeps


class Dungeon(effects.Effects):
    def outcome(self) -> int:
        """Of the last quest, until the party is back in camp."""
        return self.state[at.OUTCOME]

    def strict(self) -> bool:
        return bool(self.state[at.STRICT])

    def is_choice(self, move: Move) -> bool:
        return move[0] in TURNS or move[0] in ("onward", "retreat", "descend", "dismiss", "sell")

    def place(self) -> bytes:
        state = self.state
        if not state[at.ROOM]:
            return b"Camp" if state[at.PHASE] < at.QUEST else b"Between rooms"
        return self.name(state[at.ROOM])

    def describe(self, event: Event) -> bytes:
        return wording.describe(self, event)

    def label(self, move: Move) -> bytes:
        return wording.label(self, move)

    def worth_saving(self) -> list[Event]:
        # Rewind keeps 50 snapshots, and a big melee has 1 KB of events a round.
        events, first, size = self.events, len(self.events), 0
        while first and size + len(events[first - 1]) <= SAVED:
            first -= 1
            size += len(events[first])
        return events[first:]

    def restore(self, snapshot: Snapshot) -> None:
        super().restore(snapshot)
        self.lay()

    def adopt(self, old_snapshot: bytes, old_keys: Sequence[int], *_: object) -> bytes | None:
        """A snapshot of the party of another edition, in camp; None if none of them is here."""
        from turnto_core.dungeon import camp

        return camp.adopt(Dungeon(self.pack, self.dice), old_snapshot, old_keys)

    def ready(self) -> list[int]:
        """Who may take a turn now. The lamp goes in first."""
        state = self.state
        if state[at.PHASE] != at.QUEST or not state[at.ROOM]:
            return []
        ready = [warrior for warrior in self.party(at.WOUNDS) if state[warrior + at.TURN] < at.DONE]
        lamp = state[at.LAMP]
        return [lamp] if lamp in ready and state[lamp + at.SQUARE] < 0 else ready

    def actions(self, warrior: int, square: int) -> list[Move]:
        """The turns that a warrior could take by moving to a square that is in reach."""
        state, seat = self.state, warrior // at.SEAT
        if state[warrior + at.SQUARE] < 0:
            return [("enter", seat, square)]
        moves: list[Move] = [("attack", seat, square, foe) for foe in self.foes(square)]
        around = [square] + list(self.near[square])
        for other in self.party() if state[warrior + at.BANDAGES] > 0 else ():
            hurt = state[other + at.WOUNDS] < state[other + at.FULL]
            if hurt and (other == warrior or state[other + at.SQUARE] in around):
                moves.append(("heal", seat, square, other // at.SEAT))
        for treasure in state[warrior + at.PACK : warrior + at.SEAT]:
            move = ("use", seat, square, treasure)
            if (
                treasure > 0
                and self.rows[at.ROW * treasure + at.SORT] > at.LOOT
                and move not in moves
            ):
                moves.append(move)
        moves += [("investigate", seat, square, n) for n in around if state[at.MARKS + n] & 255]
        return moves + [("move", seat, square)]

    def party_moves(self) -> list[Move]:
        state, all_up = self.state, self.party() == self.party(at.WOUNDS)
        if state[at.PHASE] != at.QUEST or not state[at.ROOM]:
            return [ONWARD] * (state[at.PHASE] == at.QUEST)
        moves: list[Move] = [ONWARD] if state[at.ROUND] and all_up and self.is_clear() else []
        return moves + [ROUND] * (not self.outside()) + [RETREAT]

    def moves(self) -> list[Move]:
        from turnto_core.dungeon import camp

        return camp.quest_moves(self) + camp.moves(self)

    def play(self, move: Move) -> None:
        state = self.state
        questing, self.worded = state[at.PHASE] == at.QUEST, {}
        if move[0] in TURNS and len(move) > 2:
            warrior, square = at.SEAT * move[1], move[2]
            if not (
                warrior in self.ready()
                and (square == state[warrior + at.SQUARE] >= 0 or square in self.reach(warrior))
                and move in self.actions(warrior, square)
            ):
                raise Refused(move)
            self.events = []
            self._turn(warrior, square, move[0], move[-1])
        elif move in (ROUND, ONWARD) and move in self.party_moves():
            self.events = []
            (self.end_round if move == ROUND else self.go_on)()
        else:
            from turnto_core.dungeon import camp

            camp.play(self, move)
        if questing and state[at.ROUND] and not state[at.CLEARED] and self.is_clear():
            state[at.CLEARED] = 1
            self.do(self.layout, state[at.LAMP])
        for warrior in self.party(at.DOWN) if state[at.ROOM] and not self.over() else ():
            if state[warrior + at.SQUARE] < 0:  # whoever falls outside is carried in
                self.stand(warrior, self.free(self.doors[:1])[0])
        self.stack = []

    def _turn(self, warrior: int, square: int, verb: str, target: int) -> None:
        state, self.who = self.state, warrior
        for other in self.party():
            if other == warrior or state[other + at.TURN]:
                state[other + at.TURN] = at.DONE
        untrodden = state[at.MARKS + square] < at.TRODDEN and self.is_clear()
        self.stand(warrior, square)
        if verb == "attack":
            self.attack(square, target)
        elif verb == "heal":
            state[warrior + at.BANDAGES] -= 1
            self.who = at.SEAT * target
            self.op_dice(16)
            self.change(at.SEAT + at.WOUNDS, max(1, self.stack.pop() + state[warrior + at.HEALING]))
        elif verb == "use":
            self.take(warrior, self.slots(warrior, target)[0])
            self.events.append((at.USES, state[warrior + at.KIND], target))
            self.do(target, warrior, at.ON_USE)
        elif verb == "investigate":
            thing, state[at.MARKS + target] = state[at.MARKS + target] & 255, at.TRODDEN
            table = array("h", self.pack.part(thing, at.ABOUT))
            self.do(self.roll_on(table, effects.LOOKS, thing), warrior)
        if verb == "enter" or (untrodden and self.is_clear() and not self.over()):
            more = self.explore(warrior, effects.ENTERS if verb == "enter" else effects.SEARCHES)
            if more and verb in ("enter", "move") and state[warrior + at.WOUNDS]:
                state[warrior + at.TURN] = at.ROOTED

    def end_round(self) -> None:
        state = self.state
        if not self.is_clear():
            self.monsters_turn()
        if self.over():
            return
        event = self.roll_on(self.tables[at.QUEST_EVENTS], effects.QUEST_EVENT)
        standing = self.party(at.WOUNDS)
        leader = state[at.LAMP] if state[at.LAMP] in standing else standing[0]
        # Each result is two records: for the round of arriving, and for any later one.
        self.do(event + bool(state[at.ROUND]), leader)
        if self.pack.facts[5]:
            self.do(self.pack.facts[5], leader)
        for warrior in () if self.over() else self.party():
            state[warrior + at.TURN] = at.READY
            if state[warrior + at.DOWN] > 1:
                self.bury(warrior)
            elif state[warrior + at.DOWN]:
                state[warrior + at.DOWN] = 2
        state[at.ROUND] = min(9999, state[at.ROUND] + 1)

    def leave(self) -> None:
        state = self.state
        self.clear(at.FIGURE, at.TRAIL)
        self.clear(self.waiting + self.monsters, len(state))
        state[at.ROUND] = state[at.CLEARED] = state[at.ADVANCED] = 0
        for warrior in self.party():
            state[warrior + at.SQUARE], state[warrior + at.TURN] = -1, at.READY

    def go_on(self) -> None:
        """Reads the next chapter if the party has earned one, and otherwise lays a new room."""
        state, advanced = self.state, self.state[at.ADVANCED]
        self.leave()
        state[at.ROOM], state[at.NEXT] = 0, max(0, state[at.NEXT])
        progress = state[at.PROGRESS] = min(LIMIT, state[at.PROGRESS] + advanced)
        if advanced and progress < len(self.chapters) and self.chapters[progress]:
            self.do(self.chapters[progress], state[at.LAMP])
        if self.events:
            return
        state[at.ROOMS] = min(LIMIT, state[at.ROOMS] + 1)
        room = state[at.NEXT]
        state[at.NEXT] = -room
        if room:
            self.events.append((at.ROLLED, effects.NEW_ROOM, 0, room, 1))
        else:
            room = self.roll_on(self.dungeon_table, effects.NEW_ROOM)
        if at.TRAIL + state[at.STEPS] == at.COUNTERS:
            state[at.TRAIL : at.COUNTERS - 1] = state[at.TRAIL + 1 : at.COUNTERS]
            state[at.STEPS] -= 1
        state[at.TRAIL + state[at.STEPS]] = state[at.ROOM] = room
        state[at.STEPS] += 1
        self.lay()
        self.do(room, state[at.LAMP])
