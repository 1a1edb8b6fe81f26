"""Words for each choice, which say what it is without the text before it."""

from __future__ import annotations

import re

from turnto.importers.language import Language, lowered
from turnto.importers.leads import COMFORTABLE, EDGES, Lead, opens_option, tidy
from turnto.importers.passage import Passage

LONGEST = 140
QUOTES = "\"'`“‘«"
CLAUSE = re.compile(r"[,;:] | [-–—] ")


def write_labels(passage: Passage, leads: list[Lead]) -> list[str]:
    language = passage.language
    if len(leads) == 1 and leads[0].link.target is not None and not leads[0].words.strip(EDGES):
        return [language.labels["go_on"]]
    labels: list[str] = []
    for index, lead in enumerate(leads):
        before = leads[index - 1] if index else None
        label = label_of(passage, lead, before, labels)
        conditional = language[r"<if>\b"].match(lowered(label))
        if lead.link.target is None and (not conditional or len(label) > COMFORTABLE):
            label = language.labels["any"]
        elif len(leads) == 1 and not conditional:
            offered = opens_option(passage, lead.start, lead.link.start)
            label = label if offered and len(label) <= COMFORTABLE else ""
        elif lead is leads[-1] and before and passage.says("if", before.start, before.link.start):
            # The story's own way on, after the exceptions to it.
            scenery = len(label) > COMFORTABLE or language[r"<consequence>\b"].match(lowered(label))
            offered = lead.joined or opens_option(passage, lead.start, lead.link.start)
            if not label or (scenery and not offered and not conditional):
                label = language.labels["otherwise"]
        back = len(leads) > 1 and language.phrase("back").match(passage.lower, lead.link.start)
        labels.append(label or language.labels["back" if back else "go_on"])
    short = [shortened(label, language) for label in labels]
    return [
        capitalised(brief if short.count(brief) == 1 else clipped(label))
        for brief, label in zip(short, labels, strict=True)
    ]


def label_of(passage: Passage, lead: Lead, before: Lead | None, labels: list[str]) -> str:
    language = passage.language
    words = from_option(language.rewrite("lead", lead.words), language)
    label = tidy(without_consequence(words, language), language)
    if language["<yes>"].match(lowered(label)):
        return question(passage, lead.start, before.link.end if before else 0) or label
    whole = tidy(lead.words, language) if language.says("else", lowered(lead.words[:40])) else ""
    if other := language[r"<else>\W*"].match(lowered(whole)):
        rest = tidy(from_option(whole[other.end() :], language), language)
        if 0 < len(rest) <= COMFORTABLE:
            return f"{language.labels['otherwise']}, {rest[0].lower()}{rest[1:]}"
        if rest and language.says("option", lowered(whole[other.end() :])):
            return rest
        opposite = language.rewrite("negation", labels[0]) if len(labels) == 1 else ""
        return opposite if opposite and opposite != labels[0] else language.labels["otherwise"]
    return completed(label, labels[-1], language) if lead.joined else label


def from_option(words: str, language: Language) -> str:
    """Without the scenery that a sentence may open with."""
    lower = lowered(words)
    if language[r"\W*(?:<if>|<else>|<option>)(?!\w)"].match(lower):
        return words
    option = language[r"(?:[,;:–-] |\b(?:<and>|<or>) )(?=<option>\b)"].search(lower)
    if not option or words.lstrip()[0] in QUOTES:
        return words
    # "Use a rope, if you have one?" is an action with a condition after it.
    trailing = language[r"<if>\b"].match(lower, option.end())
    return (
        words if trailing and (len(words) < COMFORTABLE or "?" in words) else words[option.end() :]
    )


def without_consequence(words: str, language: Language) -> str:
    lower = lowered(words)
    if language[r"\W*(?:<however>,? )?<if>\b"].match(lower):
        for clause in CLAUSE.finditer(words):
            whole = clause.start() > 24 or language.says("you", lower[: clause.start()])
            if whole and language[r"<consequence>\b"].match(lower, clause.end()):
                return words[: clause.start()]
    return words


def question(passage: Passage, place: int, floor: int) -> str:
    """What "if so" answers."""
    before = passage.sentences(floor, place)[-3:]
    asked = [span for span in before if "?" in passage.text[slice(*span)]] or before
    if not asked:
        return ""
    words = passage.text[slice(*asked[-1])]
    return tidy(from_option(words, passage.language), passage.language)


def completed(label: str, before: str, language: Language) -> str:
    """After "go north", "east" means "go east"."""
    for kind in ("direction", "preposition", "determiner"):
        if language[rf"<{kind}>\b"].match(lowered(label)):
            same = list(language.phrase(kind).finditer(lowered(before)))
            parallel = label.split()[-1] == before.split()[-1]
            if same and (parallel or (len(same) == 1 and same[0].start() < 24)):
                return before[: same[-1].start()] + label
    return label


def shortened(label: str, language: Language) -> str:
    """Without its last clauses, if it is long. A condition or a quotation is kept whole."""
    lower = lowered(label)
    if len(label) > COMFORTABLE and not language[r"<if>\b"].match(lower):
        clause = language[r"[,;:] | [-–—] | <reason> "].search(lower, 30)
        if clause and not re.search(f"(?:^| )[{QUOTES}]", label[: clause.start()]):
            return clipped(label[: clause.start()])
    return clipped(label)


def clipped(label: str) -> str:
    if len(label) <= LONGEST:
        return label
    return label[:LONGEST].rsplit(" ", 1)[0].rstrip(EDGES) + "…"


def capitalised(label: str) -> str:
    return label[:1].upper() + label[1:]
