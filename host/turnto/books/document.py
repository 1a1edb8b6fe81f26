"""Reads a book's Markdown into sections of text, rules, pictures and choices."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from turnto.books.charset import fit
from turnto.books.language import Language
from turnto.books.nodes import (
    MAX_DEPTH,
    Choice,
    Choices,
    Faults,
    Node,
    Picture,
    Rule,
    Section,
    Text,
)

# People indent paragraphs and underline them with dashes, meaning neither code nor a heading.
MARKDOWN = MarkdownIt("commonmark", {"html": False, "maxNesting": 4 * MAX_DEPTH}).disable(
    ["code", "lheading"]
)
# These name a thing, and need nothing after them. So the prose that follows is not theirs.
COMPLETE = ("item", "info")
# What is left as text of a link or a picture that Markdown could not read.
MISTYPED = {
    re.compile(r"\]\(#"): "a link is written [its words](#the-section), with hyphens for spaces.",
    re.compile(r"!\[[^\[\]]*\]\("): "a picture is written ![](file.png), with %20 for a space.",
}


@dataclass
class Link:
    line: int
    target: str


class Document:
    def __init__(self, text: str, language: Language, faults: Faults) -> None:
        self._language, self._faults = language, faults
        self.title = ""
        self.introduction = Section(1, "")
        self.sections: list[Section] = []
        self._tokens = iter(MARKDOWN.parse(text))
        self._blocks(self.introduction.nodes, 0)

    def _blocks(self, nodes: list[Node], depth: int) -> None:
        """Reads to the end of the file, or of the quoted passage that it is in."""
        for token in self._tokens:
            line = token.map[0] + 1 if token.map else 0
            if token.type == "heading_open":
                inline = next(self._tokens)
                name = "".join(child.content for child in inline.children or [])
                if token.tag == "h2" and not depth:
                    self.sections.append(Section(line, " ".join(name.split())))
                    nodes = self.sections[-1].nodes
                elif token.tag == "h1" and not (self.title or self.sections):
                    self.title = name
                else:
                    self._paragraph(inline, nodes)
            elif token.type == "inline":
                self._paragraph(token, nodes)
            elif token.type == "fence":
                nodes += self._language.rules(token.content, line + 1, self._faults)
            elif token.type == "blockquote_open":
                if depth == MAX_DEPTH:
                    self._faults.add(line, f"passages are nested deeper than {MAX_DEPTH}.")
                self._blocks(self._open(nodes, quoted=True), depth + 1)
            elif token.type == "blockquote_close":
                return
            elif token.type.endswith("_list_open"):
                self._list(token, nodes)

    def _open(self, nodes: list[Node], quoted: bool = False) -> list[Node]:
        """Where the next node goes: under a rule that governs nothing yet, or else among these."""
        last = nodes[-1] if nodes else None
        while isinstance(last, Rule) and last.body:
            last = last.body[-1]
        if not isinstance(last, Rule) or last.kind not in self._language.governors:
            return nodes
        if last.kind in COMPLETE and not quoted:
            return nodes
        last.body = []
        return last.body

    def _inline(self, token: Token) -> Iterator[Any]:
        """A paragraph's strings, values, rules, links and pictures, each with its line."""
        line = token.map[0] + 1 if token.map else 0
        if re.sub(r"\\.", "", token.content).count("`") % 2:
            self._faults.add(line, "a backtick is not closed. For one in the text, write \\`.")
        escaped = re.search(r"\\[\[\]!(]", token.content)
        one_line, read = token.content.replace("\n", " "), 0
        for child in token.children or []:
            if child.type in ("softbreak", "hardbreak"):
                yield line, "\n" if child.type == "hardbreak" else " "
                line += 1
            elif child.type == "code_inline":
                for rule in self._language.rules(child.content, line, self._faults):
                    assert isinstance(rule, Rule)
                    yield line, rule.args[0] if rule.kind == "value" else rule
                # The parser has turned the line ends inside the backticks into spaces.
                start = one_line.find(child.content, read)
                read = start + len(child.content)
                line += token.content.count("\n", start, read)
            elif child.type == "image":
                yield line, Picture(line, unquote(str(child.attrs["src"])))
            elif child.type == "link_open":
                yield line, Link(line, unquote(str(child.attrs["href"])))
            elif child.content:
                for remains, cause in MISTYPED.items():
                    if not escaped and remains.search(child.content):
                        self._faults.add(line, cause)
                yield line, fit(child.content)

    def _paragraph(self, token: Token, nodes: list[Node]) -> None:
        opens, outer, follows_rule = True, nodes, False
        for line, part in self._inline(token):
            if isinstance(part, Link):
                if part.target.startswith("#"):
                    self._faults.add(line, 'a link to a section must be a choice: start with "- ".')
            elif isinstance(part, Rule | Picture):
                if isinstance(part, Rule) and part.kind.startswith("else") and not part.body:
                    nodes = outer
                elif follows_rule:
                    nodes = self._open(nodes)
                nodes.append(part)
                follows_rule = True
            elif not opens and nodes and isinstance(nodes[-1], Text):
                nodes[-1].words.append(part)
            elif not isinstance(part, str) or part.strip(" \n" if opens else " \n.,;"):
                nodes = self._open(nodes)
                nodes.append(Text(line, [part], opens))
                opens = False

    def _list(self, opening: Token, nodes: list[Node]) -> None:
        choices: list[Choice] = []
        markers = []
        for token in self._tokens:
            line = token.map[0] + 1 if token.map else 0
            if token.level == opening.level:
                break
            if token.type == "list_item_open":
                choices.append(Choice(line, [], None, []))
                markers.append(f"{token.info}{token.markup} " if token.info else "• ")
            elif token.type == "fence":
                choices[-1].rules += self._language.rules(token.content, line + 1, self._faults)
            elif token.type == "heading_open" and token.tag == "h2":
                self._faults.add(line, "this heading is indented, which puts it inside the list.")
            elif token.type == "inline":
                self._choice(token, choices[-1])
        if not any(choice.target is not None or choice.rules for choice in choices):
            for marker, entry in zip(markers, choices, strict=True):
                nodes.append(Text(entry.line, [marker, *entry.words]))
        elif nodes and isinstance(nodes[-1], Choices):
            nodes[-1].choices += choices  # a different bullet starts a new list in Markdown
        else:
            nodes.append(Choices(choices[0].line, choices))

    def _choice(self, token: Token, choice: Choice) -> None:
        choice.words.append(" ")
        if "](" not in token.content and re.search(r"(?<!\\)\(#[\w-]+\)", token.content):
            self._faults.add(choice.line, "a link is written [its words](#section), with no space.")
        for line, part in self._inline(token):
            if isinstance(part, Rule):
                choice.rules.append(part)
            elif isinstance(part, Picture):
                self._faults.add(line, "a choice cannot hold a picture.")
            elif not isinstance(part, Link):
                choice.words.append(part)
            elif choice.target is not None:
                self._faults.add(line, "a choice can have only one link.")
            elif "://" not in part.target:
                choice.target = part.target
