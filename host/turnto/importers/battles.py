"""Groups a section's foes into battles, and finds whether each must be fought, and how."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import zip_longest

from turnto.importers import limits
from turnto.importers.exits import Exits, Outcome, read_exits
from turnto.importers.foes import Creature
from turnto.importers.leads import Lead
from turnto.importers.passage import Passage
from turnto.importers.system import System


@dataclass
class Battle:
    foes: list[Creature]
    forced: bool = False
    rules: list[str] = field(default_factory=list)
    exits: Exits = field(default_factory=Exits)
    number: int = 1  # in its section. Battles of which only one is fought share it.

    def leads_on(self, outcome: Outcome) -> bool:
        """Whether a link is for this outcome."""
        return outcome in self.exits.outcomes.values()


def find_battles(
    passage: Passage, system: System, foes: list[Creature], leads: list[Lead]
) -> list[Battle]:
    """Foes listed together are one battle. Only a section's first battle can be forced."""
    battles: list[Battle] = []
    for foe in foes:
        last = battles[-1].foes if battles else []
        if last and foe.start - last[-1].end < 4 and len(last) < limits.FOES:
            last.append(foe)
        else:
            battles.append(Battle([foe]))
    if not battles:
        return []
    first = battles[0]
    start, end = first.foes[0].start, first.foes[-1].end
    near = passage.sentences(0, start)[-2:]
    opening = near[0][0] if near else start
    one_of = passage.says("either_foe", opening, start) and passage.says("if", opening, start)
    rolled_for = passage.says("any_roll", 0, start) and all(
        foe.name[:1].isdigit() for foe in first.foes
    )
    split = len(first.foes) > 1 and (one_of or rolled_for)
    if split:
        battles = [Battle([foe]) for foe in foes]
    else:
        first.forced = not is_avoidable(passage, leads, opening, start, end)
    special = has_special_rules(passage, system, foes)
    for number, (battle, following) in enumerate(zip_longest(battles, battles[1:]), 1):
        if len(battle.foes) > 1 and is_together(passage):
            battle.rules.append("together")
        if special:
            battle.rules.append("special")
        limit = len(passage.text)
        if not (one_of or split):
            battle.number, limit = number, following.foes[0].start if following else limit
        end = battle.foes[-1].end
        after = [lead for lead in leads if end < lead.link.start < limit]
        battle.exits = read_exits(passage, system, end, len(battle.foes), after)
    if battles[0].leads_on(Outcome.WON):
        ways_round = [lead.link.start for lead in leads if lead.link.start < start]
        battles[0].exits.outcomes |= dict.fromkeys(ways_round, Outcome.AVOIDED)
    return battles


def is_avoidable(passage: Passage, leads: list[Lead], opening: int, start: int, end: int) -> bool:
    if (leads and leads[0].link.start < start) or passage.says("avoid"):
        return True
    if passage.says("optional_fight", opening, start):
        return True
    if passage.says("any_roll", 0, start) and passage.is_in_list(start - 3):
        return True
    # A way out that is offered before any word of the battle's course.
    course = passage.language[r"\b(?:<won>|<lost>|<escape>|<battle_rule>|<weakened>)"]
    if leads and not course.search(passage.lower, end, leads[0].end):
        if passage.says("offer", end, leads[0].link.end + 20):
            return True
    elif passage.says("won", end):
        return False
    last = passage.sentence(max(0, start - 3))[0]
    tested = passage.says("any_roll", 0, start) and passage.is_conditional(last)
    return bool(tested or passage.says("if", last, start) or passage.says("else", last, start))


def is_together(passage: Passage) -> bool:
    for found in passage.language[r"\b<together>\b"].finditer(passage.narration):
        if passage.says("fight", *passage.sentence(found.start())):
            return not passage.says("in_turn")
    return False


def has_special_rules(passage: Passage, system: System, foes: list[Creature]) -> bool:
    language = passage.language
    rule = language[rf"\b(?:<battle_rule>|{'|'.join(system.scores.values())})(?!\w)"]
    for start, end in passage.sentences(0, len(passage.text)):
        if any(foe.start < end and start < foe.end for foe in foes):
            continue
        if start < foes[0].start:
            if passage.says("battle_change", start, end):
                return True
            continue
        plain_exit = passage.says("escape", start, end) or passage.says("won", start, end)
        if passage.says("first_hit", start, end) or (
            not plain_exit and rule.search(passage.narration, start, end)
        ):
            return True
        if (
            start > foes[-1].end
            and passage.says("won", start, end)
            and not passage.says("battle_rule", start)
        ):
            return False
        if (
            plain_exit
            and not passage.says("escape", start, end)
            and passage.says("battle_rule", start, end)
        ):
            return True
    return False
