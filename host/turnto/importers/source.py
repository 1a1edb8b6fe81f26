"""Writes a recognised gamebook as a source."""

from __future__ import annotations

import re
from collections import defaultdict

from turnto.books.charset import fit
from turnto.importers import limits
from turnto.importers.fighting import FORGET_BATTLES, Fighting
from turnto.importers.foes import Creature
from turnto.importers.passage import LINKED
from turnto.importers.recognise import Gamebook
from turnto.importers.section import Choice, Section

INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>|~&](?:(?<!&)|(?=#?\w+;))")
BLOCK_MARKUP = re.compile(r"\n(\d+(?=[.)](?:\s|$))|(?=[-+#=]))")
LINE_BREAK = re.compile(r"\n(?<!\n\n)(?!\n)")
RULE = "\x02"  # holds a rule's place while the text around it is escaped


def write_source(book: Gamebook) -> str:
    front = {
        "title": book.title,
        "author": book.author,
        "rules": book.system.name,
        "start": str(book.start),
        "by hand": "yes",
    }
    pairs = (f"{key}: {' '.join(fit(value).split())}" for key, value in front.items() if value)
    stand_ins: dict[int | None, list[Creature]] = defaultdict(list)
    for section in book.sections.values():
        for link in section.links:
            stand_ins[link.target] += section.stand_ins
    fighting = [
        Fighting(section, book.system, stand_ins[number][: limits.STAND_INS])
        for number, section in book.sections.items()
    ]
    declarations = book.system.declarations + [FORGET_BATTLES] * any(f.awaited for f in fighting)
    blocks = ["\n".join(["---", *pairs, "---"]), fenced(declarations), prose(book.intro)]
    for section, battles in zip(book.sections.values(), fighting, strict=True):
        blocks += write_section(section, battles)
    return "\n\n".join(filter(None, blocks)) + "\n"


def write_section(section: Section, fighting: Fighting) -> list[str]:
    text = section.passage.text
    rules = [(change.end, change.rule) for change in section.changes if change.rule]
    if section.roll:
        rules.append((section.roll.place, section.roll.rule))
    rules.sort(key=lambda rule: rule[0])
    for place, _ in reversed(rules):
        text = f"{text[:place]} {RULE}{text[place:]}"
    written = iter(rules)
    blocks = [f"## {section.number}", re.sub(RULE, lambda _: f"`{next(written)[1]}`", prose(text))]

    lines = fighting.rules()
    blocks.append(f"`{lines[0]}`" if len(lines) == 1 else fenced(lines))
    blocks.append("\n".join(map(write_choice, fighting.choices())))
    if section.ending:
        blocks.append(f"`ending {section.ending}`")
    return blocks


def write_choice(choice: Choice) -> str:
    label = prose(choice.label)
    words = label if choice.target is None else f"[{label}](#{choice.target})"
    return f"- {words} `{choice.rule}`" if choice.rule else f"- {words}"


def prose(text: str) -> str:
    """Text that Markdown reads as nothing but text."""
    text = INLINE_MARKUP.sub(r"\\\g<0>", text.replace(LINKED, ""))
    text = BLOCK_MARKUP.sub(r"\n\1\\", f"\n{text}")[1:]
    return LINE_BREAK.sub(r"\\\n", text)


def fenced(lines: list[str]) -> str:
    return "\n".join(["```", *lines, "```"]) if lines else ""
