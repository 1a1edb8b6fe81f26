"""The sensible player: the handheld's default move, "Fight it out", and `turnto simulate`."""

from __future__ import annotations

from turnto_core.dungeon import slots as at
from turnto_core.dungeon.combat import to_hit
from turnto_core.dungeon.game import ONWARD, RETREAT, ROUND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turnto_core.dungeon.game import Dungeon
    from turnto_core.game import Move


def in_danger(game: Dungeon, warrior: int) -> bool:
    return 3 * game.state[warrior + at.WOUNDS] <= game.state[warrior + at.FULL]


def chance(game: Dungeon, warrior: int, square: int, target: int) -> int:
    """How many faces of the die hit, from this square; 0 if a hit could not wound either."""
    state, rows = game.state, game.rows
    row = at.ROW * (state[at.FIGURE + target] & 255)
    guard = rows[row + at.TOUGHNESS] + rows[row + at.ARMOUR] + rows[row + at.WARD]
    if state[warrior + at.STRENGTH] + 6 <= guard:
        return 0
    need = to_hit(state[warrior + at.SKILL], rows[row + at.SKILL])
    return max(0, 6 - need + game.edge(square, target))


def best_attack(game: Dungeon, warrior: int, squares: list[int], foes: list[int]) -> Move | None:
    """Likely hits first, then high ground, then the monster nearest to death."""
    state, height, here = game.state, game.height, game.state[warrior + at.SQUARE]
    allowed = bytearray(at.SQUARES)
    for square in squares:
        allowed[square] = 1
    best, most = None, -999
    for foe in foes:
        square = -1
        for other in game.near[foe]:
            if allowed[other] and (
                square < 0 or 2 * height[other] + (other == here) > 2 * height[square]
            ):
                square = other
        if square >= 0:
            faces = chance(game, warrior, square, foe)
            worth = 8 * faces + 4 * height[square] - min(7, state[at.LIFE + foe]) + (square == here)
            if worth > most:
                best, most = ("attack", warrior // at.SEAT, square, foe), worth
    return best


def beside(game: Dungeon, squares: list[int], goal: int) -> int:
    """A square in reach that is on or next to the goal, and trodden if one is; or -1."""
    found = [square for square in [goal] + list(game.near[goal]) if square in squares]
    safe = [square for square in found if game.state[at.MARKS + square] >= at.TRODDEN]
    return (safe + found + [-1])[0]


def _holding(game: Dungeon, warrior: int, sort: int) -> int:
    for treasure in game.state[warrior + at.PACK : warrior + at.SEAT]:
        if treasure > 0 and game.rows[at.ROW * treasure + at.SORT] == sort:
            return treasure
    return 0


def _way_in(game: Dungeon, warrior: int, foes: list[int]) -> int:
    """High ground, near the fight or else near the party."""
    state, height = game.state, game.height
    friends = [state[other + at.SQUARE] for other in game.party() if state[other + at.SQUARE] >= 0]
    order, far = game.spread(foes or friends or game.doors[:1])
    best, most = -1, -999
    for square in order:
        worth = (2 if foes else 9) * height[square] - far[square]
        if worth > most and not state[at.FIGURE + square]:
            best, most = square, worth
    return best


def turn_for(game: Dungeon, warrior: int) -> Move | None:
    """The best use of this warrior's turn, or None if there is nothing worth doing."""
    state, seat, here = game.state, warrior // at.SEAT, game.state[warrior + at.SQUARE]
    foes = game.foes()
    if here < 0:
        return ("enter", seat, _way_in(game, warrior, foes))
    squares = game.reach(warrior)
    if state[warrior + at.BANDAGES] > 0:
        for other in game.party(at.DOWN) + game.party(at.WOUNDS):
            lost = state[other + at.FULL] - state[other + at.WOUNDS]
            worn = not foes and lost >= 5 + state[warrior + at.HEALING]
            if lost > 0 and (worn or in_danger(game, other)) and state[other + at.SQUARE] >= 0:
                square = beside(game, squares, state[other + at.SQUARE])
                if square >= 0:
                    return ("heal", seat, square, other // at.SEAT)
    danger, pressed = in_danger(game, warrior), len(game.foes(here)) if foes else 0
    hard = pressed and (len(foes) > 5 or max(state[at.LIFE : at.MARKS]) > 9)
    for sort, wanted in ((at.CURE, danger), (at.BOMB, pressed > 2 - danger), (at.BOOST, hard)):
        treasure = _holding(game, warrior, sort) if wanted else 0
        if treasure:
            return ("use", seat, here, treasure)
    if foes:
        attack = best_attack(game, warrior, squares, foes)
        if attack and chance(game, warrior, attack[2], attack[3]):
            return attack
        # Out of reach, close in. Unable to hit from here, make for higher ground.
        far, height, best = game.spread(foes)[1], game.height, here
        weight = 9 if attack else 1
        for square in squares:
            if weight * height[square] - 2 * far[square] > weight * height[best] - 2 * far[best]:
                best = square
        return ("move", seat, best) if best != here else None
    if 2 * state[warrior + at.WOUNDS] > state[warrior + at.FULL] and not game.at_doors():
        for goal in squares[:1] + list(game.near[here]):
            if state[at.MARKS + goal] & 255:
                return ("investigate", seat, here, goal)
    return None


def advise(game: Dungeon) -> Move:
    """The sensible move at any point of a quest."""
    state = game.state
    if state[at.ROUND] > 5 and not game.is_clear() and _hopeless(game):
        return RETREAT
    ready = game.ready()
    for warrior in [warrior for warrior in ready if state[warrior + at.TURN]] + ready:
        move = turn_for(game, warrior)
        if move:
            return move
    return ONWARD if ONWARD in game.party_moves() else ROUND


def _hopeless(game: Dungeon) -> bool:
    """Nobody could wound any monster here, or the fight has gone on for ever."""
    state, strongest = game.state, max([game.state[n + at.STRENGTH] for n in game.party(at.WOUNDS)])
    for foe in game.foes():
        profile = game.profile(foe)
        if strongest + 6 > profile[at.TOUGHNESS] + profile[at.ARMOUR] + profile[at.WARD]:
            return state[at.ROUND] > 50 * state[state[at.LAMP] + at.LEVEL]
    return bool(game.foes())
