"""Finds the words that lead up to each link, and that say when to take it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from turnto.importers.language import Language, lowered
from turnto.importers.links import Link
from turnto.importers.passage import LINKED, Passage

COMFORTABLE = 60  # characters in a label
EDGES = " \n,;:.…?!-–—•*·()[]"
ASIDE = re.compile(r" ?\([^()]*\)|[()]")


@dataclass(slots=True)
class Lead:
    """The words that lead up to a link, back to the condition or the link before."""

    link: Link
    start: int
    end: int  # of the link, or of a condition that follows it
    words: str
    joined: bool  # to the link before, in one sentence


def find_leads(passage: Passage, links: list[Link]) -> list[Lead]:
    language, lower = passage.language, passage.lower
    leads: list[Lead] = []
    floor = 0
    for link, following in zip(links, [*links[1:], None], strict=False):
        start, end = passage.sentence(link.start)
        joined = floor > start
        start = max(start, floor)
        words = passage.text[start : link.start]
        floor = link.end
        # "Turn to 12 if you have the key."
        limit = min(end, following.start) if following else end
        after = language[r"(\)?,?) (?:\w+ )?(?=<if> |<purpose> )"].match(lower, floor, limit)
        is_else = after and passage.says("else", start, link.start)
        is_if = after and language.phrase("if").match(lower, after.end())
        own_condition = after and not is_else and passage.says("if", start, link.start)
        if after and (
            not tidy(words, language)
            or (limit == end and not own_condition and (is_if or is_else))
            or (limit < end and not after[1] and is_if)
        ):
            stop = language[r",? \b<or>\b.*|,? ?$"].search(lower, floor, limit)
            floor = stop.start() if stop and limit < end else limit
            words = passage.text[after.end() : floor]
        elif (
            not joined
            and (len(links) > 1 or passage.says("if", end))
            and not opens_option(passage, start, link.start)
        ):
            start, words = earlier_words(passage, leads[-1].link.end if leads else 0, start, words)
        leads.append(Lead(link, start, floor, words, joined))
    return leads


def opens_option(passage: Passage, start: int, end: int) -> bool:
    return bool(
        passage.language[r"\b(?:<offer>|<else>|<option>)(?!\w)|^\W*<purpose> "].search(
            passage.lower[start:end]
        )
    )


def earlier_words(passage: Passage, floor: int, start: int, words: str) -> tuple[int, str]:
    """For a link whose own sentence has no condition: the sentence that has it."""
    language = passage.language
    own = tidy(words, language)
    line = passage.text.rfind("\n", 0, start) + 1
    # Words of its own that are an instruction or a question say more than any earlier ones.
    told = (
        language[r"(?:<consequence>|<lose>|<gain>)\b"].match(lowered(own)) or len(own) > COMFORTABLE
    )
    asked = passage.text[passage.sentence(start)[1] - 1] == "?"
    if own and (line == start or asked or not told):
        return start, words
    before = passage.sentences(max(floor, passage.paragraph(max(0, start - 3))[0]), start)
    if before and not own and passage.text[before[-1][1] - 1] == "?":
        return before[-1][0], passage.text[slice(*before[-1])]
    opening = language[r"\W*(?:<and>,? |<however>,? )?(?:<if>|<else>|<option>|<purpose>)(?!\w)"]
    conditions = [span for span in before if opening.match(passage.narration, *span)]
    in_a_menu = line > 1 and passage.text[line - 2] != "\n" and start - line < COMFORTABLE
    if not conditions and not own and not in_a_menu:
        conditions = [span for span in before[-2:] if passage.says("option", *span)]
    if conditions:
        # A branch begins with its first condition, unless no link came before it.
        first = conditions[0] if floor and passage.says("else", *conditions[0]) else conditions[-1]
        return first[0], passage.text[slice(*first)]
    if before and not own and before[0][0] <= line and start - line < 2 * COMFORTABLE:
        return line, passage.text[line:start]
    if before and not own and len(before) == 1:
        return before[0][0], passage.text[slice(*before[0])]
    return start, words


def tidy(words: str, language: Language) -> str:
    words = " ".join(ASIDE.sub("", words.replace(LINKED, "")[-600:]).split()).strip(EDGES)
    words = words and language.rewrite("label", words).strip(EDGES)
    return words if any(map(str.isalnum, words)) else ""
