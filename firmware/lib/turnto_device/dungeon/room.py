"""The room: a sensible move is under A, and the direction buttons pick another."""

from __future__ import annotations

from turnto_core.dungeon import advice
from turnto_core.dungeon import slots as at
from turnto_core.dungeon.floor import PARTY
from turnto_core.dungeon.game import ONWARD, RETREAT, ROUND
from turnto_device.buttons import A, B
from turnto_device.dungeon.board import Board
from turnto_device.menu import confirm
from turnto_device.page import Page, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from turnto_core.game import Move
    from turnto_device.dungeon.play import Crawl

STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0))  # for each direction button


class Room(Screen):
    """`move` is what A does: a move of the game, or (label, function, arguments...)."""

    def __init__(self, owner: Crawl) -> None:
        super().__init__(owner.app)
        self.owner, self.game, self.play = owner, owner.game, owner.play
        self.board = Board(self.game, self.app.small)
        self.move: Move = ()
        self.steered = False

    def start(self) -> None:
        if self._advice() == ROUND and self.game.is_clear():
            self.play(ROUND)

    def _advice(self) -> Move:
        if not self.move:
            self.steered = False
            self._offer(advice.advise(self.game))
        return self.move

    def _offer(self, move: Move) -> None:
        self.move, self._pinned = move, False
        self._reach: list[int] = []
        if len(move) > 2:
            self.warrior, self.stand = at.SEAT * move[1], move[2]
            self.cursor = move[3] if move[0] in ("attack", "investigate") else move[2]
        else:
            self.warrior, self.stand = 0, -1
            self.cursor = self.game.doors[-1] if move == ONWARD else -1

    def choose(self, warrior: int) -> None:
        """Makes it this warrior's turn."""
        self.app.home()
        here = self.game.state[warrior + at.SQUARE]
        self.owner.page, self.steered = None, True
        self._offer(advice.turn_for(self.game, warrior) or ("move", warrior // at.SEAT, here))

    def _step(self, right: int, down: int) -> None:
        game, state = self.game, self.game.state
        self._advice()
        if not self.warrior and game.ready():
            self.warrior = game.ready()[0]
            self.cursor = state[self.warrior + at.SQUARE]
        square = self.cursor if self.cursor >= 0 else game.doors[0]
        x, y, self.steered = square & 7, square >> 3, True
        while 0 <= x + right < 8 and 0 <= y + down < 6:
            x, y = x + right, y + down
            if game.height[8 * y + x]:
                square = 8 * y + x
                break
        self.cursor = square
        if self.warrior:
            self._reach = self._reach or game.reach(self.warrior)
            if not self._pinned:
                self.stand = state[self.warrior + at.SQUARE]
            self.move = self._aim(self.warrior, square)

    def _aim(self, warrior: int, square: int) -> Move:
        game, figure = self.game, self.game.state[at.FIGURE + square]
        inside = game.state[warrior + at.SQUARE] >= 0
        if figure > 0 and inside:
            squares = [self.stand] if self._pinned else self._reach
            attack = advice.best_attack(game, warrior, squares, [square])
            self.stand = attack[2] if attack else self.stand
            return attack or (b"Out of reach",)
        if figure != -warrior and -figure in game.ready():
            return b"%s's turn" % game.name(game.state[at.KIND - figure]), self.choose, -figure
        if figure < 0 and figure != -warrior and inside:
            beside = advice.beside(game, self._reach, square)
            heal = "heal", warrior // at.SEAT, beside, -figure // at.SEAT
            if beside >= 0 and heal in game.actions(warrior, beside):
                self.stand, self._pinned = beside, False
                return heal
        if square not in self._reach:
            return (b"Taken" if figure else b"Out of reach",)
        actions = game.actions(warrior, square)
        if square != self.stand and actions[0][0] == "attack":
            return b"Attack from here\x85", self._pin, square
        if len(actions) > 1:
            return b"Act from here\x85", self._actions, square
        self.stand, self._pinned = square, False
        return actions[0]

    def _pin(self, square: int) -> None:
        game, reach = self.game, self._reach
        self._offer(advice.best_attack(game, self.warrior, [square], game.foes(square)) or ())
        self._pinned, self._reach = True, reach

    def _actions(self, square: int) -> None:
        game = self.game
        moves = game.actions(self.warrior, square)
        moves = [move for move in moves if move[0] != "attack"] + [
            move for move in moves if move[0] == "attack"
        ]
        labels = [self._label(move).partition(b": ")[2] for move in moves]
        entries = [(w[:1].upper() + w[1:], self.play, move) for w, move in zip(labels, moves)]
        self.app.open(Page(self.app, game.name(game.state[self.warrior + at.KIND]), (), entries))

    def _label(self, move: Move) -> bytes:
        if isinstance(move[0], bytes):
            return move[0]
        label = self.game.label(move)
        if move[0] == "attack":
            faces = advice.chance(self.game, at.SEAT * move[1], move[2], move[3])
            return label + (b"\t%d/6" % faces if faces else b"\tno chance")
        return label

    def rows(self) -> list[bytes]:
        panel = self.board.result() if self.owner.beside else []
        if self.owner.wounds:
            rows = self.board.rows(0, -1, -1, panel)
            return rows + [self.board.line(b"Fighting\x85\tany key stops")]
        move = self._advice()
        if self.steered or not panel:
            panel = self.board.about(self.cursor if self.cursor >= 0 else self.game.doors[0])
        line = self._label(move)
        line = line if len(move) == 1 and line is move[0] else b"\x17 " + line
        rows = self.board.rows(self.warrior, self.stand, self.cursor, panel)
        return rows + [self.board.line(line)]

    def press(self, button: int) -> None:
        if self.owner.wounds:
            self.owner.wounds = []
        elif button == B and self.steered:
            self.move = ()
        elif button == B:
            self.owner.menu()
        elif button != A:
            self._step(*STEPS[button])
        else:
            move = self._advice()
            if move == RETREAT:
                self.owner.menu()
                self._retreat()
            elif isinstance(move[0], str):
                self.play(move)
            elif len(move) > 1:
                move[1](*move[2:])

    def entries(self, shared: list[Any]) -> list[Any]:
        """For the menu."""
        game, call, moves = self.game, self.app.call, self.game.party_moves()
        own: list[Any] = []
        self._advice()
        if ONWARD in moves:
            own.append((b"Go on", self.play, ONWARD))
        elif ROUND in moves and not game.is_clear():
            own.append((b"Fight it out", self._fight))
        for warrior in game.ready():
            name = game.name(game.state[warrior + at.KIND])
            if warrior != self.warrior:
                own.append((name + b"'s turn", self.choose, warrior))
            elif game.state[warrior + at.SQUARE] >= 0:
                own.append((name + b": heal, use, wait\x85", self._actions, self.stand))
        own += [(b"End the round", self.play, ROUND)] * (ROUND in moves) + shared
        own += [(b"Monsters", call, "dungeon.rare.monsters")] * (not game.is_clear())
        return own + [(b"Map", call, "dungeon.rare.chart"), (b"Retreat", self._retreat)]

    def _retreat(self) -> None:
        trail = self.game.state[at.TRAIL : at.COUNTERS]
        last = len([room for room in trail if 0 < room < at.FLED]) == 1
        where = b"Leave the dungeon, and lose the quest?" if last else b"Go back to the last room?"
        warning = b" Each monster next to a warrior attacks first." * bool(self.game.foes())
        confirm(self.app, where + warning, b"Retreat", self.play, RETREAT)

    def _fight(self) -> None:
        self.app.home()
        self.owner.wounds = [self.game.state[warrior + at.WOUNDS] for warrior in PARTY]

    def _fight_on(self) -> None:
        """One move of "Fight it out". Treasure and retreat are the player's to decide on."""
        game, state, move = self.game, self.game.state, advice.advise(self.game)
        wounds, self.owner.wounds, self.move = self.owner.wounds, [], ()
        if move[0] in ("use", "retreat"):
            self.owner.tell([b"Your choice:\n" + game.label(move) + b"?"])
            return
        self.play(move)
        if game.over() or game.is_clear():
            return
        for warrior, before in zip(PARTY, wounds):
            hurt = state[warrior + at.KIND] and state[warrior + at.WOUNDS] < before
            if hurt and advice.in_danger(game, warrior):
                alarm = b"%s is in danger!" % game.name(state[warrior + at.KIND])
                self.owner.tell([alarm] + game.events)
                return
        self._fight()
        self.app.hardware.tidy()

    def idle(self) -> bool:
        if self.owner.wounds:
            self._fight_on()
            self.app.draw()
            return True
        self.board.fetch()
        self._advice()
        return False
