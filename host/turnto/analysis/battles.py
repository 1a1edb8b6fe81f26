"""Finds the battles that even the best hero loses."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from turnto.analysis.listing import Listing
from turnto.analysis.odds import Arena, Fight, fights
from turnto.analysis.passage import Place
from turnto.analysis.work import Report
from turnto_core.book import slots as at

HOPELESS = 0.01
MAX_THROWS = 12_000
MAX_THINGS = 4  # with more that a battle asks about, not every mixture of them is tried


class Hopeless(NamedTuple):
    fight: Fight
    hero: tuple[int, int]
    survival: float  # at most: it counts what is not decided
    forced: bool  # there is no escape
    certain: bool  # nothing that the odds leave out can help the hero
    unbeatable: Place | None  # where the battle waits, if it is proved that nobody wins it


def _rises(listing: Listing) -> Iterator[tuple[int, int, bool]]:
    """Each rule that raises initial Dexterity (0) or Strength (1): by or to how much at most."""
    for record, index in listing.spots("change"):
        code = listing.code[record]
        slot = code[index][1]
        if slot - at.INITIAL in (0, 1) and not listing.takes(record, index):
            amount = code[listing.start_of(record, index) : index]
            most = sum(n for name, n in amount if name == "push")
            most += sum(n // 10 * (n % 10) for name, n in amount if name == "dice")
            yield slot - at.INITIAL, most, ("load", slot) in amount


def best_hero(listing: Listing) -> tuple[int, int]:
    """The best roll, with every rise in an initial score that the book gives, once each."""
    best = [max(hero[score] for hero in listing.heroes) for score in (0, 1)]
    for score, most, sets in sorted(_rises(listing), key=lambda rise: not rise[2]):
        best[score] = max(best[score], most) if sets else min(999, best[score] + most)
    return best[0], best[1]


def hopeless_battles(listing: Listing, report: Report) -> Iterator[Hopeless]:
    book, arena, hero = listing.book, Arena(listing), best_hero(listing)
    rules = [listing.code[r][n] for spots in listing.item_rules.values() for r, n in spots]
    aids = any(listing.pack.name(s - at.NAMES)[2] & at.USABLE_IN_BATTLE for s in listing.usable)
    grows = any(_rises(listing))
    battles = fights(listing)
    for number, fight in enumerate(battles):
        report("Fighting", number, len(battles))
        code = fight.code(listing)
        if ("store", at.SPARE) in code or fight.names(listing, "ally"):
            continue
        if arena.often_survives(fight, arena.hero(hero)):
            continue
        read = {slot for name, slot in code + rules if name == "load" and slot >= at.LUCK}
        things = sorted(slot for slot in read if book.items <= slot < book.fighters)
        sizes = range(len(things) + 1) if len(things) <= MAX_THINGS else (0, 1, len(things))
        found = []
        for outfit in (each for size in reversed(sizes) for each in combinations(things, size)):
            found += arena.odds(fight, [arena.hero(hero, outfit)], MAX_THROWS)
            if found[-1].win + found[-1].broken_off >= HOPELESS:
                break
        else:
            # A declared fighter is seated by its slot, and may come to the battle already hurt.
            hurt = any(name == "push" and book.fighters <= n < book.unseen for name, n in code)
            certain = not (aids or hurt or len(things) > MAX_THINGS or len(read) > len(things))
            plain = certain and not grows and ("store", at.SPECIAL) not in code + rules
            place = Place(fight.record, at.FIGHT, fight.first + len(code))
            yield Hopeless(
                fight,
                hero,
                survival=max(odds.win + odds.broken_off + odds.undecided for odds in found),
                forced=("during", at.ESCAPE) not in code,
                certain=certain,
                unbeatable=place if plain and all(not o.win + o.undecided for o in found) else None,
            )
