"""Reads a campaign's Markdown into headed parts, each with its prose and its table."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from turnto.books.charset import fit
from turnto.books.document import MARKDOWN, Document
from turnto.books.language import Language
from turnto.books.nodes import Faults, Node
from turnto.errors import did_you_mean

MAX_LINES, MAX_LINE = 10_000, 4000
HEADING = re.compile(r"\s*(#{1,3})(?:\s+|$)(.*)")
FENCE = re.compile(r"\s*(?:```[^`]*|~~~.*)")
FLOOR_ROW = re.compile(r"(?!\s*~{3,}$)[#.…^~ED\s]+", re.IGNORECASE)
RULER = re.compile(r"[-:|\s]+")
BAR = re.compile(r"(?<!\\)\|")


def tidy(text: str) -> str:
    """A heading or a cell that is a name, without emphasis or stray spaces."""
    return " ".join(fit(text).strip("#*_ ").split())


@dataclass
class Row:
    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass
class Part:
    """A heading, and what is under it."""

    line: int
    title: str
    prose: list[str] = field(default_factory=list)  # every line, with the table's left blank
    grid: list[tuple[int, list[str]]] = field(default_factory=list)
    fences: set[int] = field(default_factory=set)  # the lines that open or close a block
    parts: list[Part] = field(default_factory=list)

    def split_title(self) -> tuple[str, str]:
        """Of a heading such as "Room: Crypt"."""
        kind, _, name = self.title.partition(":")
        return kind.strip().lower(), tidy(name)

    def rows(
        self, faults: Faults, needed: Iterable[str], optional: Iterable[str] = ()
    ) -> list[Row]:
        needed = list(needed)
        if len(self.grid) < 2:
            heads = " | ".join(name.capitalize() for name in needed)
            faults.add(self.line, f'"{self.title}" needs a table that starts: | {heads} |')
            return []
        line, heads_as_typed = self.grid[0]
        columns, known = [tidy(head).lower() for head in heads_as_typed], [*needed, *optional]
        wrong = [
            f'"{column}" is not a column of this table.'
            + (did_you_mean(column, known) or f" They are {', '.join(known)}.")
            for column in columns
            if column not in known
        ]
        wrong += [f'the column "{name}" comes twice.' for name in known if columns.count(name) > 1]
        wrong = wrong or [
            f'the column "{name}" is missing.' for name in needed if name not in columns
        ]
        for cause in wrong:
            faults.add(line, cause)
        rows = []
        for line, cells in [] if wrong else self.grid[1:]:
            if any(cells[len(columns) :]):
                faults.add(
                    line, f"this row has {len(cells)} cells, but there are {len(columns)} columns."
                )
            rows.append(Row(line, dict(zip(columns, cells, strict=False))))
        return rows


def read_parts(text: str, faults: Faults) -> Part:
    """Tables are read by the line, so that a blank line or a missing ruler does not end one."""
    top = part = Part(0, "")
    lines, fenced, fence = text.split("\n"), 0, ""
    if len(lines) > MAX_LINES:
        faults.add(MAX_LINES + 1, f"a campaign can have {MAX_LINES:,} lines.")
        faults.check()
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            faults.add(number, f"a line can have {MAX_LINE:,} characters.")
            faults.check()
        # Rock looks like a heading's mark, and sunken ground like a fence.
        squares = part.title.lower() == "floor" and FLOOR_ROW.fullmatch(line)
        if FENCE.fullmatch(line) and not squares and fence in ("", line.lstrip()[0]):
            fenced, fence = (0, "") if fenced else (number, line.lstrip()[0])
            part.fences.add(number)
        heading = None if fenced or squares else HEADING.fullmatch(line)
        if heading and len(heading[1]) > 1:
            part = Part(number, tidy(heading[2]))
            (top.parts[-1] if len(heading[1]) == 3 and top.parts else top).parts.append(part)
            continue
        if heading:
            top.title, line = top.title or tidy(heading[2]), ""
        elif not fenced and line.lstrip().startswith("|"):
            cells = [cell.strip().replace("\\|", "|") for cell in BAR.split(line.strip())[1:]]
            if not RULER.fullmatch(line):
                part.grid.append((number, cells if cells[-1] else cells[:-1]))
            line = ""
        part.prose.append(line)
    if fenced:
        faults.add(fenced, "this fenced block is never closed.")
        faults.check()
    return top


class Prose(Document):
    """Text and rules, read as in a book's section."""

    def __init__(self, language: Language, faults: Faults) -> None:
        super().__init__("", language, faults)

    def passage(self, part: Part) -> list[Node]:
        tokens = MARKDOWN.parse("\n".join(part.prose))
        for token in tokens:
            token.map = [line + part.line for line in token.map] if token.map else None
        nodes: list[Node] = []
        self._tokens = iter(tokens)
        self._blocks(nodes, 0)
        return nodes

    def cell(self, row: Row, column: str) -> list[Node]:
        (token,) = MARKDOWN.parseInline(row[column])
        token.map = [row.line - 1, row.line]
        nodes: list[Node] = []
        self._paragraph(token, nodes)
        return nodes
