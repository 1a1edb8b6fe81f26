"""Markdown that is not yet a turnto source."""

from __future__ import annotations

from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

from turnto.files import read_text
from turnto.importers import limits
from turnto.importers.document import Document
from turnto.importers.readers import html


def read(path: Path) -> Document:
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    tokens = markdown.parse(read_text(path, limits.TEXT_MB))
    for token, following in pairwise(tokens):
        if token.type == "list_item_open" and token.info:
            # Markdown renumbers lists, but "12." may be a section's number.
            token.attrSet("value", token.info)
        elif token.type == "heading_open":
            words = "".join(c for c in following.content.lower() if c.isalnum() or c in " -")
            token.attrSet("id", words.replace(" ", "-"))
    return html.parse(markdown.renderer.render(tokens, markdown.options, {}))
