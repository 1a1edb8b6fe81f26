"""The ways out of a battle: which of its outcomes each link is for, and what stops it early."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from turnto.importers.language import Language
from turnto.importers.leads import Lead, opens_option
from turnto.importers.passage import Passage
from turnto.importers.system import System

TABLE_ROW = re.compile(r"\n\d")
OPENS_BRANCH = r"\W*(?:<however>,? )?(?:<if>|<option>|<purpose>)\b"


class Outcome(Enum):
    AVOIDED = auto()
    WON = auto()
    LOST = auto()
    STOPPED = auto()  # by a rule of the battle's own
    ROUND_WON = auto()  # in a battle of one round
    ROUND_LOST = auto()
    UNSTATED = auto()


@dataclass
class Exits:
    """Links go by their starts."""

    outcomes: dict[int, Outcome] = field(default_factory=dict)
    escapes: dict[int, str] = field(default_factory=dict)  # the rule of each
    stops: list[str] = field(default_factory=list)  # the rules that end the battle early


def read_exits(passage: Passage, system: System, end: int, foes: int, leads: list[Lead]) -> Exits:
    """`leads` are the links that follow the foes' scores, which stop at `end`."""
    language, exits = passage.language, Exits()
    clauses = clauses_of(passage, end, leads)
    if rounds := passage.says("some_rounds", end):
        exits.stops.append(stop_after(rounds, language))
        exits.outcomes = round_outcomes(language, clauses, count_of(rounds, language))
        return exits
    victories = after_victory(passage, end, leads)
    plain_win, before = False, None
    for lead in leads:
        place = lead.link.start
        start, words = clauses[place]
        won = language.says("won", words)
        escape = language.says("escape", words) and not language.says("no_escape", words)
        if language.says("may_escape", words) or (
            escape and not won and not is_over(passage, end, start, place in victories)
        ):
            if escape:
                rounds = language.says("after_rounds", words)
                wait = f" after round {count_of(rounds, language)}" if rounds else ""
                exits.escapes[place] = f"escape{wait}"
        elif language.says("lost", words) or (
            plain_win and language[r"\W*(?:<or> )?<else>\W*"].fullmatch(words)
        ):
            exits.outcomes[place] = Outcome.LOST
        elif (not won or language.says("first_hit", words)) and (
            stop := interruption(language, system, foes, words)
        ):
            exits.stops.append(stop)
            exits.outcomes[place] = Outcome.STOPPED
        elif language.says("avoid", words):
            exits.outcomes[place] = Outcome.AVOIDED
        elif won or place in victories:
            exits.outcomes[place] = Outcome.WON
        elif before and lead.joined and not passage.says("if", start, place):
            exits.outcomes[place] = before  # "If you lose, turn to 3 or 4."
        before = exits.outcomes.get(place)
        plain_win = bool(language[r"\W*<won>(?: <article>)?(?: \w+)?\W*"].fullmatch(words))
    if len(exits.escapes) == len(leads):
        exits.escapes.clear()  # the only way on must be there after the battle too
    for place in clauses.keys() - exits.escapes.keys():
        exits.outcomes.setdefault(place, Outcome.UNSTATED)
    return exits


def clauses_of(passage: Passage, floor: int, leads: list[Lead]) -> dict[int, tuple[int, str]]:
    """For each link, where the words that say when to take it start, and those words."""
    clauses = {}
    for lead in leads:
        start = max(floor, min(lead.start, passage.sentence(lead.link.start)[0]))
        if passage.language[r"\W*<yes>"].match(passage.lower, start):
            start = max(floor, passage.sentence(start - 1)[0])
        words = passage.narration[start : lead.link.start]
        # "Turn to 12 if you win."
        floor = lead.end
        clauses[lead.link.start] = start, words + passage.narration[lead.link.end : floor]
    return clauses


def after_victory(passage: Passage, end: int, leads: list[Lead]) -> set[int]:
    """The links in the branch that "If you win" opens.

    It runs on through any choices that it offers, and closes with a link that is no choice.
    """
    won = passage.says("won", end)
    if not won:
        return set()
    own_end = passage.sentence(won.start())[1]
    found: set[int] = set()
    closed = False
    for lead in leads:
        place = lead.link.start
        if place < won.start():
            closed = lead.end > won.start()  # "Turn to 12 if you win."
            continue
        own_condition = passage.says("if", max(lead.start, won.end()), lead.end)
        if TABLE_ROW.search(passage.text, won.end(), place) or (
            closed and (own_condition or not lead.joined)
        ):
            break
        found.add(place)
        closed = place < own_end or not (
            passage.says("offer", own_end, place)
            or (lead.start >= own_end and opens_option(passage, lead.start, place))
        )
    return found


def is_over(passage: Passage, end: int, start: int, in_victory: bool) -> bool:
    """Whether the text at `start` goes on from a victory, as in "You flee as the roof falls"."""
    if not passage.says("won", end, start):
        return False
    straight_after = passage.sentence(end + 3)[1] + 2 >= start
    opens = passage.language[OPENS_BRANCH].match(passage.lower, start)
    return not opens or (in_victory and not straight_after)


def interruption(language: Language, system: System, foes: int, words: str) -> str:
    """The rule that stops the battle for a link with these words, if they call for one."""
    if language.says("may", words):
        return ""
    if rounds := language.says("after_rounds", words):
        return stop_after(rounds, language)
    if foes > 1:
        return ""
    if weakened := language.says("weakened", words):
        left = language.number(weakened["amount"])
        return f"when foe {system.fighting[1]} <= {left}: end battle"
    return "on hit: end battle" if language.says("first_hit", words) else ""


def round_outcomes(
    language: Language, clauses: dict[int, tuple[int, str]], rounds: int
) -> dict[int, Outcome]:
    """After "Fight one round", to win may mean that round."""
    outcomes = dict.fromkeys(clauses, Outcome.UNSTATED)
    lost = [place for place, (_, words) in clauses.items() if language.says("round_lost", words)]
    won = [place for place, (_, words) in clauses.items() if language.says("won", words)]
    if rounds == 1 and lost and won:
        outcomes |= dict.fromkeys(won, Outcome.ROUND_WON) | dict.fromkeys(lost, Outcome.ROUND_LOST)
    return outcomes


def count_of(rounds: re.Match[str], language: Language) -> int:
    return max(1, language.number(rounds["count"]))


def stop_after(rounds: re.Match[str], language: Language) -> str:
    return f"after round {count_of(rounds, language)}: end battle"
