"""Tells the creatures that are fought from those who only have scores."""

from __future__ import annotations

from itertools import pairwise

from turnto.importers.foes import Creature, name_in_prose
from turnto.importers.passage import Passage

CATALOGUE = 6  # creatures, each with words of its own


def part_allies(
    passage: Passage, creatures: list[Creature]
) -> tuple[list[Creature], list[Creature]]:
    """The foes, and those who are not fought."""
    foes: list[Creature] = []
    allies: list[Creature] = []
    floor = 0
    for creature in creatures:
        friendly = is_ally(passage, creature, floor)
        creature.name = creature.name or name_in_prose(passage, creature)
        (allies if friendly or is_called_ally(passage, creature) else foes).append(creature)
        floor = creature.end
    # A long list that nobody is said to beat is a catalogue, such as the runners at a contest.
    apart = sum(b.start - a.end > 8 for a, b in pairwise(creatures))
    if apart >= CATALOGUE and not passage.says("won", creatures[0].end):
        return [], creatures
    return foes, allies


def is_ally(passage: Passage, creature: Creature, floor: int) -> bool:
    near = passage.sentences(floor, creature.start)[-3:]
    start = near[0][0] if near else creature.start
    hostile = passage.says("hostile", near[-2:][0][0] if near else start, creature.start)
    if hostile:
        return False
    beaten = passage.says("won", creature.end)
    if not creature.name:
        return bool(passage.says("ally") or not beaten)
    if not beaten:
        return creature.whole_sheet or bool(
            passage.says("ally") and not passage.says("battle_rule")
        )
    # "Tam draws his sword and will fight beside you."
    return any(
        passage.says("ally", *span)
        and passage.lower[slice(*span)].removeprefix("the ").startswith(creature.name.lower())
        for span in near
    )


def is_called_ally(passage: Passage, creature: Creature) -> bool:
    """Whether the text says "your companion Tam", or "Tam fights beside you"."""
    name = creature.name.lower()
    place = passage.lower.find(name) if name else -1
    if place < 0:
        return False
    language = passage.language
    return bool(
        language[r"\b<your_ally>,? (?:<article> )?$"].search(
            passage.lower, max(0, place - 30), place
        )
        or language[r",? (?:\w+ )?<helps>"].match(passage.lower, place + len(name))
    )
