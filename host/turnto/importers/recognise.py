"""From a document's lines to a gamebook."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from turnto.importers import furniture, limits
from turnto.importers.characters import fit_lines
from turnto.importers.document import Document, Line, Unreadable
from turnto.importers.headings import Heading, find_headings
from turnto.importers.hyperlinks import mark_hyperlinks, number_targets
from turnto.importers.language import Language, language_of
from turnto.importers.links import confirm, find_jumps, find_links
from turnto.importers.paragraphs import Joiner
from turnto.importers.passage import Passage
from turnto.importers.section import Section, read_section
from turnto.importers.system import System, find_system
from turnto.importers.title import find_title

FEWEST_SECTIONS = 2
NO_GAMEBOOK = (
    "this does not look like a gamebook: {}. A book needs numbered sections, "
    'each number on a line of its own, joined by links such as "turn to 12".'
)


@dataclass
class Gamebook:
    title: str
    author: str
    system: System
    intro: str
    start: int
    sections: dict[int, Section]
    transliterated: Counter[str]


def recognise(document: Document) -> Gamebook:
    lines, transliterated = fit_lines(document.lines)
    language = language_of(" ".join(line.text for line in lines))
    lines, headings = find_sections(lines, language)
    title, author = find_title(document, lines[: headings[0].index] + lines[-1:], language)
    intro, passages = cut_up(lines, headings, language)

    links = {number: find_links(passage) for number, passage in passages.items()}
    confirm(links, passages)
    linking = sum(any(link.target in passages for link in found) for found in links.values())
    if linking < len(passages) / 5:
        raise Unreadable(NO_GAMEBOOK.format("its numbered parts do not lead to each other"))
    start = find_start(intro, passages)
    story = " ".join(passage.lower for passage in passages.values())
    system = find_system(intro, [passages[start], passages[min(passages)]], story)
    numbers, last = set(passages), max(passages)
    sections = {}
    for number, passage in passages.items():
        given = links[number]
        jumps = [
            jump
            for jump in find_jumps(passage)
            if not any(jump.start <= link.start <= jump.end + 1 for link in given)
        ]
        given = sorted(given + jumps, key=lambda link: link.start)
        sections[number] = read_section(number, passage, given, system, numbers, last)
    return Gamebook(title, author, system, intro.text, start, sections, transliterated)


def find_sections(lines: list[Line], language: Language) -> tuple[list[Line], list[Heading]]:
    """The lines without the pages' furniture, and the headings among them."""
    lines = furniture.without_running_heads(lines, language)
    bare = furniture.without_page_numbers(lines, language)
    headings = find_headings(bare, language)
    if (
        len(headings) < len(lines) - len(bare)
        and len(headings) < count_targets(lines, language) / 2
    ):
        # The sections' numbers passed for the pages', as they may with one to a page.
        bare, headings = lines, find_headings(lines, language)
    if len(headings) < max(
        FEWEST_SECTIONS, len({a for line in bare for _, a in line.hyperlinks}) / 4
    ):
        named = number_targets(bare)
        if len(named) - len(bare) > 2 * len(headings):
            bare = named
            headings = [
                Heading(index, int(line.text[3:]), "", ())
                for index, line in enumerate(named)
                if re.fullmatch(r"§§ \d+", line.text)
            ]
    if len(headings) < FEWEST_SECTIONS:
        raise Unreadable(NO_GAMEBOOK.format("it has no run of section numbers"))
    if len(headings) > limits.SECTIONS:
        raise Unreadable(f"more than the limit of {limits.SECTIONS:,} sections. Split it.")
    return bare, headings


def count_targets(lines: list[Line], language: Language) -> int:
    text = " ".join(line.text for line in lines).lower()
    return len(set(language[r"\b<go> (?:<section> )?(\d+)"].findall(text)))


def cut_up(
    lines: list[Line], headings: list[Heading], language: Language
) -> tuple[Passage, dict[int, Passage]]:
    """The introduction, and each section's text."""
    strays = furniture.strays(lines, {heading.index for heading in headings}, language)
    bodies = {}
    ends = [heading.index for heading in headings[1:]] + [len(lines)]
    for heading, end in zip(headings, ends, strict=True):
        line = lines[heading.index]
        if heading.rest:
            line.text = heading.rest
        bodies[heading.number] = furniture.without(
            lines[heading.index + (not heading.rest) : end], strays
        )
    mark_hyperlinks(bodies, {heading.number: lines[heading.index] for heading in headings})
    joiner = Joiner(lines, language)

    def passage(name: str, body: list[Line]) -> Passage:
        text = joiner.join(body)
        if len(text) > limits.SECTION_CHARACTERS:
            raise Unreadable(
                f"{name} has {len(text):,} characters, and the limit is "
                f"{limits.SECTION_CHARACTERS:,}. Save the book as text, and shorten that part."
            )
        return Passage(text, language)

    intro = passage(
        "the text before the first section", furniture.without(lines[: headings[0].index], strays)
    )
    return intro, {number: passage(f"section {number}", body) for number, body in bodies.items()}


def find_start(intro: Passage, passages: dict[int, Passage]) -> int:
    """Where the introduction's last words send the reader, or else the lowest number."""
    for link in reversed(find_links(intro)):
        closing = link.start > len(intro.text) - 400 and not intro.says(
            "page", link.start, link.end
        )
        if link.sure and closing and link.target in passages:
            return link.target
    told = intro.language[r"\b<start> (\d{1,5})\b"].search(intro.lower)
    if told and int(told[1]) in passages:
        return int(told[1])
    return min(passages.keys() - {0} if 1 in passages else passages)
