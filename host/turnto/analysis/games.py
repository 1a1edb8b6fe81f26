"""Plays whole games from a seed, and counts what happens in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from random import Random
from typing import TYPE_CHECKING, Any

from turnto.analysis import players
from turnto.analysis.listing import Listing, remembering
from turnto.analysis.lore import Lore
from turnto.analysis.practice import Practised
from turnto.analysis.quick import QuickBook
from turnto.books import Built
from turnto.books.charset import readable
from turnto_core.book import slots as at
from turnto_core.book.game import Book
from turnto_core.game import LOST, WON, Game, new_game
from turnto_core.journal import Journal

if TYPE_CHECKING:
    from turnto.analysis.practice import Experience, Lesson
    from turnto_core.game import Dice, Move

MAX_MOVES = 2_000, 20_000  # in a book, and in a campaign


@dataclass(frozen=True)
class Plan:
    """With a game's number, this decides everything in that game."""

    player: str = "sensible"
    seed: int = 0
    hero: tuple[int, int] | None = None  # Dexterity and Strength, if they are not left to the dice
    experience: Experience = field(default_factory=dict)
    learning: bool = False


@dataclass
class Tally:
    outcomes: Counter[int] = field(default_factory=Counter)
    groups: Counter[tuple[str, str | int, int]] = field(default_factory=Counter)  # with an outcome
    totals: Counter[str] = field(default_factory=Counter)
    seen: Counter[str] = field(default_factory=Counter)  # the games that came to each section
    ends: Counter[tuple[int, str, str]] = field(default_factory=Counter)  # outcome, place, cause
    lessons: Counter[tuple[Lesson, bool]] = field(default_factory=Counter)  # of the won games
    examples: dict[tuple[int, str, str], int] = field(default_factory=dict)  # a game for each end

    def add(self, later: Tally) -> None:
        self.examples = later.examples | self.examples
        for each in fields(self)[:-1]:
            getattr(self, each.name).update(getattr(later, each.name))


class Table:
    """Where games of any kind are played."""

    def __init__(self, built: Built) -> None:
        self.pack = remembering(built.pack)

    def play(
        self, plan: Plan, number: int, tally: Tally, log: Callable[[bytes], object] | None = None
    ) -> Game:
        name = f"{plan.player} {plan.seed} {plan.learning} {number}"
        rng, loaded = Random(name), self.loaded_dice(plan)
        game = self.new_game(lambda: loaded.pop() if loaded else int(6 * rng.random()) + 1)
        choose = self.player(plan, rng)
        journal = Journal(game, log) if log else None
        if journal:
            journal.resume(game.save())
        seen: set[Any] = set()
        for count in range(MAX_MOVES[self.pack.kind]):
            move = None if game.outcome() else choose(game)
            if move is None:
                break
            (journal or game).play(move)
            self.watch(game, count, seen)
        if journal:
            journal.settle()
        outcome = game.outcome()
        tally.outcomes[outcome] += 1
        end = outcome, *self.count(game, seen, tally)
        tally.ends[end] += 1
        tally.examples.setdefault(end, number)
        return game

    def new_game(self, dice: Dice) -> Game:
        return new_game(self.pack, dice)

    def loaded_dice(self, plan: Plan) -> list[int]:
        """The game's first dice, last first."""
        return []

    def player(self, plan: Plan, rng: Random) -> Callable[[Any], Move | None]:
        raise NotImplementedError

    def watch(self, game: Any, count: int, seen: set[Any]) -> None:  # noqa: ANN401
        raise NotImplementedError

    def count(self, game: Any, seen: set[Any], tally: Tally) -> tuple[str, str]:  # noqa: ANN401
        """Adds a finished game to the tally. Returns where it ended, and how."""
        raise NotImplementedError


class BookTable(Table):
    def __init__(self, built: Built) -> None:
        self.listing = Listing(built)
        self.pack, self.lore = self.listing.pack, Lore(self.listing)
        self._ids = {self.pack.key(n): self.listing.id(n) for n in self.listing.sections}
        self._dexterity, self._fighting = 0, False
        self._middling = max(self.listing.heroes)[0] / 2 + min(self.listing.heroes)[0] / 2 + 1
        self._player: players.Sensible | None = None
        self._last_player = ""

    def new_game(self, dice: Dice) -> Game:
        return QuickBook(self.listing, self.lore.shortcuts, dice)

    def loaded_dice(self, plan: Plan) -> list[int]:
        return list(reversed(self.listing.dice_for(plan.hero))) if plan.hero else []

    def player(self, plan: Plan, rng: Random) -> Callable[[Book], Move | None]:
        if plan.player != self._last_player:  # another player's heroes are seldom met again
            self._last_player = plan.player
            for shortcut in self.lore.shortcuts.values():
                shortcut.results.clear()
        if plan.player == "random":
            self._player = None
            return lambda game: players.at_random(self.listing, game, rng)
        if plan.player == "practised":
            self._player = Practised(self.lore, rng, plan.experience, plan.learning)
        else:
            self._player = players.Sensible(self.lore, rng)
        return self._player.move

    def watch(self, game: Book, count: int, seen: set[int]) -> None:
        seen.update(game.entered)
        if not count:
            self._dexterity = game.initial(at.DEXTERITY)
        if not game.outcome():
            self._fighting = game.state[at.FOES] > 0

    def count(self, game: Book, seen: set[int], tally: Tally) -> tuple[str, str]:
        outcome = game.outcome()
        tally.groups[self.listing.name(at.DEXTERITY).lower(), self._dexterity, outcome] += 1
        tally.seen.update(self._ids[key] for key in seen if key in self._ids)
        if isinstance(self._player, Practised) and outcome == WON:
            # A weak hero's win says more about the route than a strong one's.
            worth = 2 ** ((self._middling - self._dexterity) / 2)
            tally.lessons.update({key: worth * n for key, n in self._player.lessons.items()})
        return self.listing.id(game.section), self._cause(game)

    def _cause(self, game: Book) -> str:
        state = game.state
        if not game.outcome():
            return "no link" if state[at.WAIT] == at.NO_LINK else "still wandering"
        if state[at.ENDING]:
            return self.listing.name(state[at.ENDING])
        if game.outcome() == LOST and not state[at.STRENGTH]:
            return "battle" if self._fighting and not game.entered else "wounds"
        stuck = any(event[:2] in STUCK for event in game.events)
        return "no way on" if stuck else "ending"


STUCK = (at.NOTICE, at.STUCK), (at.NOTICE, at.CIRCLES)


class CampaignTable(Table):
    def player(self, plan: Plan, rng: Random) -> Callable[[Any], Move | None]:
        from turnto.campaigns.players import at_random, sensible

        choose = at_random if plan.player == "random" else sensible
        return lambda game: choose(game, rng)

    def watch(self, game: Game, count: int, seen: set[bytes]) -> None:
        seen.add(game.place())

    def count(self, game: Any, seen: set[bytes], tally: Tally) -> tuple[str, str]:  # noqa: ANN401
        from turnto.campaigns.report import facts

        for name, value in facts(game).items():
            if isinstance(value, str):
                tally.groups[name, value, game.outcome()] += 1
            else:
                tally.totals[name] += value
        tally.seen.update(map(readable, seen))
        return readable(game.place()), ""


def table_for(built: Built) -> Table:
    return CampaignTable(built) if built.open().kind else BookTable(built)
