"""Tests and dice tables, and the choice that each outcome leads to."""

from __future__ import annotations

from dataclasses import dataclass, field

from turnto.importers.leads import Lead
from turnto.importers.passage import Passage
from turnto.importers.system import System
from turnto.importers.tables import table_rows

OPENING = r"(?:^|[,;:] |\b<and> |\b<you> )(?:<must> )*"


@dataclass
class Roll:
    place: int  # where its rule stands in the text
    rule: str
    conditions: dict[int, str] = field(default_factory=dict)  # by the start of each link
    fatal: tuple[int, str] | None = None  # an outcome that is death: its place, and its condition


def find_roll(passage: Passage, system: System, leads: list[Lead], first: int) -> Roll | None:
    """The section's first roll, at `first`, if every reader makes it."""
    language = passage.language
    start, end = passage.sentence(first)
    if passage.is_conditional(start) or (leads and leads[0].link.start < start):
        return None
    outcome = language[r"[,:;] (?:<and> )?(?=<passed>|<failed>|<rolled>)"].search(
        passage.lower, start, end
    )
    end = outcome.start() + 1 if outcome else end
    sentence = passage.narration[start:end].strip()
    # Only these may follow: anything else might be a rule for the roll.
    ending = r"(?:,? <modifier>)?(?P<why> <purpose> [^\d]*)?\W*$"
    if test := language[rf"{OPENING}<test>{ending}"].search(sentence):
        score = system.named(test["score"], language)
        if score not in system.scores or language.says("hedge", sentence[: test.start()]):
            return None
        if language.says("repeated", sentence) or is_modified(passage, end):
            return None
        dice = system.test_dice.get(score, 2)
        if (score == system.fighting[1] and score not in system.test_dice) or not 0 < dice <= 20:
            return None
        rule = f"test {score}"
        rule += f" +{language.number(test['amount'])}" if test["amount"] else ""
        rule += f" with {dice}d6" if dice != 2 else ""
        roll = Roll(end, rule)
        branches = {"if passed": "<passed>", "if failed": "<failed>"}
        share_out(passage, roll, leads, marks(passage, end, branches))
        return roll
    if plain := language[rf"{OPENING}<dice><compare>?{ending}"].search(sentence):
        dice = language.number(plain["dice"] or plain["d"])
        if plain["amount"] or not 0 < dice <= 6 or language.says("repeated", sentence):
            return None
        if language.says("if", sentence[: plain.start()]) or is_modified(passage, end):
            return None
        roll = Roll(end, f"roll {dice}d6")
        share_out(
            passage,
            roll,
            leads,
            comparison(passage, system, start, end) or table(passage, end, dice),
        )
        return roll
    return None


def is_modified(passage: Passage, end: int) -> bool:
    """Whether the next sentences change the roll, as in "Add 2 if you wear armour"."""
    outcome = passage.language[r"\b(?:<passed>|<failed>|<rolled>)"].search(passage.lower, end)
    stop = outcome.start() if outcome else min(len(passage.text), end + 150)
    return bool(
        passage.language[r"\b(?:<plus>|<lose>|<halve>|<if>|<repeated>)\b"].search(
            passage.lower, end, stop
        )
    )


def marks(passage: Passage, end: int, branches: dict[str, str]) -> list[tuple[int, int, str]]:
    """Where each of two outcomes is named, if each is named once. The second may be "if not"."""
    language = passage.language
    found = sorted(
        (*mark.span(), condition)
        for condition, phrase in branches.items()
        for mark in language[rf"\b{phrase}(?!\w)"].finditer(passage.lower, end)
    )
    if len(found) == 1 and (other := passage.says("else", found[0][1])):
        found.append((*other.span(), next(name for name in branches if name != found[0][2])))
    return found if sorted(mark[2] for mark in found) == sorted(branches) else []


def comparison(
    passage: Passage, system: System, start: int, end: int
) -> list[tuple[int, int, str]]:
    """For a roll against a score that the book does not call a test."""
    language = passage.language
    at_most = passage.says("at_most", end)
    words = (
        language[rf"\b{system.any_name()}\b"].findall(passage.lower, start, at_most.end())
        if at_most
        else []
    )
    names = {system.named(word, language) for word in words}
    if len(names) != 1:
        return []
    score = names.pop()
    return marks(
        passage, end, {f"if roll <= {score}": "<at_most>", f"if roll > {score}": "<above>"}
    )


def table(passage: Passage, end: int, dice: int) -> list[tuple[int, int, str]]:
    rows = []
    for start, stop, totals in table_rows(passage, end, dice, len(passage.text)):
        if totals == list(range(totals[0], totals[-1] + 1)):
            condition = f"on {totals[0]}" + f"-{totals[-1]}" * (len(totals) > 1)
        else:
            condition = "if " + " or ".join(f"roll = {total}" for total in totals)
        rows.append((start, stop, condition))
    return rows


def share_out(
    passage: Passage, roll: Roll, leads: list[Lead], outcomes: list[tuple[int, int, str]]
) -> None:
    """Ties each link to its outcome, if every outcome plainly has its own way on."""
    links = [lead.link for lead in leads]
    if not outcomes or not links or links[0].start < outcomes[0][0]:
        return
    conditions: dict[int, str] = {}
    fatal = None
    ends = [outcome[0] for outcome in outcomes[1:]] + [len(passage.text)]
    for (start, body, condition), end in zip(outcomes, ends, strict=True):
        own = [link for link in links if start <= link.start < end]
        if passage.language[r",? (?:<or>|<and>)\b"].match(passage.lower, body):
            return
        words = passage.language["<still_alive>"].sub("", passage.narration[body:end])
        if passage.language.says("if", words) or passage.says("any_roll", body, end):
            return
        if (
            len(own) > 1
            and end == len(passage.text)
            and passage.sentence(own[0].start) != passage.sentence(own[-1].start)
        ):
            return
        if not own:
            if passage.says("death", body, end) and not fatal:
                fatal = start, condition
            elif end < len(passage.text):
                return
        conditions |= {link.start: condition for link in own}
    roll.conditions, roll.fatal = conditions, fatal
