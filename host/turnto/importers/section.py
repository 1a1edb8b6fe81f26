"""Works out what one section does: its rules, battles, choices and ending."""

from __future__ import annotations

from dataclasses import dataclass, field

from turnto.importers import limits
from turnto.importers.allies import part_allies
from turnto.importers.battles import Battle, find_battles
from turnto.importers.dice import Roll, find_roll
from turnto.importers.effects import Change, find_changes
from turnto.importers.endings import fatal_alternative, find_ending, last_words
from turnto.importers.exits import Outcome
from turnto.importers.foes import Creature, find_creatures
from turnto.importers.labels import clipped, write_labels
from turnto.importers.leads import find_leads
from turnto.importers.links import Link
from turnto.importers.passage import Passage
from turnto.importers.system import System


@dataclass(slots=True)
class Choice:
    label: str
    target: int | None = None
    rule: str = ""
    battle: Battle | None = None  # that it is a way out of, or round
    outcome: Outcome = Outcome.UNSTATED


@dataclass
class Section:
    number: int
    passage: Passage
    links: list[Link]
    changes: list[Change] = field(default_factory=list)
    roll: Roll | None = None
    rolls_left: bool = False  # it asks for dice that the player must roll by hand
    battles: list[Battle] = field(default_factory=list)
    stand_ins: list[Creature] = field(default_factory=list)  # allies who fight the next battle
    choices: list[Choice] = field(default_factory=list)
    ending: str = ""


def read_section(
    number: int, passage: Passage, links: list[Link], system: System, numbers: set[int], last: int
) -> Section:
    language = passage.language
    section = Section(number, passage, links)
    leads = find_leads(passage, links)
    creatures = find_creatures(passage, system)
    foes, allies = part_allies(passage, creatures)
    if allies and passage.says("stand_in"):
        section.stand_ins = allies
    section.battles = find_battles(passage, system, foes, leads)

    parting = min(
        [len(passage.text), *(link.start for link in links), *(one.start for one in creatures)]
    )
    first_roll = passage.first_roll
    if first_roll and first_roll.start() < parting:
        section.roll = find_roll(passage, system, leads, first_roll.start())
        if section.roll and foes:
            section.roll.conditions, section.roll.fatal = {}, None

    section.changes = find_changes(passage, system, links, parting)
    rolled = any("d6" in change.rule for change in section.changes)
    section.rolls_left = bool(first_roll and not section.roll and not rolled)

    complete = all(link.target is None or link.target in numbers for link in links)
    conditions = section.roll.conditions if section.roll and complete else {}
    for link, label in zip(links, write_labels(passage, leads), strict=True):
        if link.target is None or link.target in numbers:
            add(section, choice_for(link, label, conditions.get(link.start, ""), section.battles))
    if section.roll and section.roll.fatal and conditions:
        place, condition = section.roll.fatal
        add(section, Choice(last_words(passage, place), None, f"{condition}; ending lost"))
    elif section.choices and not foes and (place := fatal_alternative(passage, links[-1].end)):
        add(section, Choice(last_words(passage, place), None, "ending lost"))
    room = limits.CHOICES - limits.CREATURES  # the rest is for battles that are choices
    if len(section.choices) > room:
        section.choices[room - 1 :] = [Choice(language.labels["any"], None, "turn to any")]
    if not links and not foes and not first_roll:
        section.ending = find_ending(passage, number == last)
    return section


def choice_for(link: Link, label: str, condition: str, battles: list[Battle]) -> Choice:
    choice = Choice(label, link.target)
    for battle in reversed(battles):
        if link.start in battle.exits.escapes:
            condition, choice.battle = battle.exits.escapes[link.start], None
        elif link.start in battle.exits.outcomes:
            condition, choice.battle, choice.outcome = "", battle, battle.exits.outcomes[link.start]
    choice.rule = "; ".join(filter(None, [condition, "turn to any" * (link.target is None)]))
    return choice


def add(section: Section, choice: Choice) -> None:
    """Two ways of saying the same thing are one choice."""
    for other in section.choices:
        if (other.target, other.rule) == (choice.target, choice.rule):
            if section.battles and other != choice:
                continue  # one may be the way round the battle
            if other.label != choice.label:
                labels = section.passage.language.labels
                alone = len({link.target for link in section.links}) == 1
                both = f"{other.label} / {choice.label}"
                general = labels["go_on" if choice.target is not None else "any"]
                other.label = general if alone or choice.target is None else both
                if len(other.label) > 150:
                    other.label = clipped(other.label)
            return
    section.choices.append(choice)
