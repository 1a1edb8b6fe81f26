"""Changes of score that happen to every reader of a section. All others stay in the prose."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise

from turnto.importers.language import Language
from turnto.importers.links import Link
from turnto.importers.passage import Passage
from turnto.importers.system import System

# What may stand before the verb. It rules out "the troll will lose" and "allows you to restore".
CLAUSE = (
    r"(?:(?:^|[(,;:]|[-–—]|(?P<and>\b<and>|\b<must>))\s?|\b<you> )(?:<must> )*"
    r"(?P<may><may> )?(?:<must> )*$"
)
MOST = 20  # in one section. Each is checked against all that comes before it.


@dataclass(slots=True)
class Change:
    """A sentence that changes a score, and its rule if it is certain."""

    start: int
    end: int
    rule: str = ""


def find_changes(passage: Passage, system: System, links: list[Link], parting: int) -> list[Change]:
    """`parting` is where readers' ways first part, at a link or a battle."""
    language = passage.language
    amount = amount_of(system.any_name(), language)
    changes: list[Change] = []
    for start, end in passage.hinted(system.hints):
        verb = language[r"\b(?:<lose>|<gain>|<cost>|<eat>)\b"].search(passage.lower, start, end)
        if not verb:
            continue
        rule = (
            read_rule(passage, system, start, end)
            if verb.start() < parting and len(changes) < MOST
            else ""
        )
        if rule and (
            passage.is_conditional(start)
            or depends_on_dice(passage, start)
            or is_in_a_branch(passage, links, start)
            or is_amended(passage, system, rule, end)
        ):
            rule = ""
        if rule or amount.search(passage.lower, start, end):
            changes.append(Change(start, end, rule))
    return changes


def depends_on_dice(passage: Passage, place: int) -> bool:
    """A roll's outcomes last until "either way", or until a whole paragraph has none of them."""
    if not passage.first_roll:
        return False
    if not passage.says("any_roll", passage.rejoined(0, place + 20), place):
        return False
    before = passage.paragraph(max(0, passage.paragraph(place)[0] - 3))[0]
    outcome = passage.language[r"\b(?:<any_roll>|<passed>|<failed>|<rolled>|<else>)(?!\w)"]
    return bool(outcome.search(passage.narration, before) or passage.is_in_list(before))


def is_in_a_branch(passage: Passage, links: list[Link], place: int) -> bool:
    """A branch may run over paragraphs. It shows by ending in a link of its own, before others."""
    if len(links) < 2 or passage.says("offer", place, links[0].end):
        return False
    apart = passage.sentence(links[0].start) != passage.sentence(links[1].start)
    return apart and bool(passage.says("if", 0, place) and passage.says("if", links[0].end))


def amount_of(names: str, language: Language) -> re.Pattern[str]:
    """A score with an amount before or after it."""
    amount = "(?:<n>|<initial>)"
    return language[rf"\b{amount} (?:<filler> )*{names}\b|\b{names} (?:<filler> )+<n>\b|<in_full>"]


def is_amended(passage: Passage, system: System, rule: str, end: int) -> bool:
    """Whether the text limits the change, as in "If you have a shield, lose only 1"."""
    language = passage.language
    names = [word for name, word in (system.scores | system.counters).items() if name in rule]
    about_it = language[rf"\b(?:{'|'.join([*names, '<loss>'])})\b"]
    for limit in language[r"\b<temporary>\b"].finditer(passage.narration):
        if about_it.search(passage.narration, *passage.sentence(limit.start())):
            return True
    return any(
        about_it.search(passage.narration, *span)
        and passage.says("amends", *span)
        and passage.says("exception", *span)
        for span in passage.sentences(end, min(len(passage.text), end + 600))[:3]
    )


def read_rule(passage: Passage, system: System, start: int, end: int) -> str:
    """The whole of what the sentence does to scores, or nothing if any of it is unclear."""
    language = passage.language
    sentence = passage.narration[start:end].strip()
    rules: list[str] = []
    rest = ""  # the words that no rule accounts for
    place = 0
    if rolled := language[r"(?:<you> <must> )?<roll_and_lose>"].match(sentence):
        dice, score = language.number(rolled["dice"]), system.named(rolled["score"], language)
        if score and 0 < dice <= 20:
            rules, place = [f"lose {dice}d6 {score}"], rolled.end()
    verbs = r"\b(?:(?P<eat><eat>)|(?P<cost><cost>)|(?P<lose><lose>)|<gain>)\b"
    for verb in language[verbs].finditer(sentence):
        if verb.start() < place:
            continue
        before = sentence[place : verb.start()]
        clause = language[CLAUSE].search(before)
        sign = "lose" if verb["cost"] or verb["lose"] else "gain"
        if verb["eat"]:
            found, stop = [system.forced_meal] * min(language.number(verb["count"]), 5), verb.end()
            if len(found) > 1 and ":" in found[0]:
                return ""
        elif verb["cost"]:
            found, stop = read_terms(passage, system, sentence, verb.end(), sign)
            # What a thing costs in gold is a price, which the reader may refuse.
            found = [] if any(rule.split()[-1] in system.counters for rule in found) else found
        elif (
            not clause
            or (clause["may"] and sign == "lose")
            or (
                clause["and"]
                and clause.start()
                and not rules
                and not language[r"\b<you>\b|^<lose>"].search(before)
            )
        ):
            continue
        else:
            found, stop = read_terms(passage, system, sentence, verb.end(), sign)
            before = before[: clause.start()]
        if found:
            rules += found
            rest += before + " "
            place = stop
    rest = language["<still_alive>"].sub("", rest + sentence[place:])
    unread = amount_of(f"(?:{'|'.join(system.scores.values())})", language)
    if language.says("hedge", rest) or unread.search(rest) or "?" in rest:
        return ""
    heals = any(rule.startswith(("gain", "restore")) for rule in rules)
    if heals and language.says("remedy", rest) and not language.says("consume", rest):
        return ""
    # A penalty to fighting, spoken of with a fight, may be for that fight alone.
    if any(rule.endswith(system.fighting[0]) for rule in rules) and language.says("combat", rest):
        return ""
    # An "else" governs the rest of its line, so it has to come last.
    return "" if any(":" in rule for rule in rules[:-1]) else "; ".join(rules)


def read_terms(
    passage: Passage, system: System, sentence: str, place: int, sign: str
) -> tuple[list[str], int]:
    """Reads "1 Skill and 2 points of Stamina", or "your Skill by 1". Gives rules and their end."""
    language = passage.language
    token = language[
        rf",? (?:<elision>)?(?:(?P<full><in_full>)|(?P<both><both_values>)"
        rf"|(?P<name>{system.any_name()})|<up_to>|(?P<to><to>)|<filler>|(?P<amount><n>))(?![\w'-])"
    ]
    tokens: list[re.Match[str]] = []
    while found := token.match(sentence, tokens[-1].end() if tokens else place):
        tokens.append(found)
    both = any(found["both"] for found in tokens)
    terms = [found for found in tokens if found["name"] or found["amount"] or found["full"]]
    if any(a["to"] and b["amount"] for a, b in pairwise(tokens[1:])):
        return [], place  # "raise your Stamina to 4"
    shape = "".join("s" if term["name"] else "n" if term["amount"] else "f" for term in terms)
    # An article may begin the next clause: "lose 2 Stamina and a tooth".
    if re.fullmatch("(ns+)+n", shape) and not terms[-1]["amount"].isdecimal():
        shape, terms = shape[:-1], terms[:-1]
    if not re.fullmatch("(ns+)+|(s+[nf])+", shape):
        return [], place
    rules = []
    for group in re.finditer("ns+" if shape[0] == "n" else "s+[nf]", shape):
        members = terms[group.start() : group.end()]
        amount = next((language.number(term["amount"]) for term in members if term["amount"]), 0)
        for name in (system.named(term["name"], language) for term in members if term["name"]):
            # A score of the book's own may count upwards, like Fear, past what was rolled.
            own = name in list(system.scores)[3:]
            if (
                not name
                or (own and sign == "gain")
                or (name in system.counters and (both or not amount))
            ):
                return [], place
            if not amount:
                if sign == "lose" or "f" not in group[0]:
                    return [], place
                rules.append(f"restore {name}")
                continue
            if not (both and sign == "gain"):
                rules.append(f"{sign} {amount} {name}")
            if both:
                rules.append(f"{sign} {amount} initial {name}")
    return rules, terms[-1].end()
