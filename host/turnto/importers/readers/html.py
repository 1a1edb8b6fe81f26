"""HTML, and the chapters of an EPUB."""

from __future__ import annotations

import posixpath
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from turnto.files import read_text
from turnto.importers import limits
from turnto.importers.document import Document, Unreadable
from turnto.importers.readers.flow import Flow

HEADINGS = {f"h{level}": 7.0 - level for level in range(1, 7)}
BLOCKS = {
    *HEADINGS,
    *("p", "div", "section", "article", "header", "footer", "blockquote", "pre", "center", "hr"),
    *("table", "caption", "ul", "ol", "dl", "dt", "dd", "figure", "aside", "main"),
}
ROWS = {"tr", "li"}
UNSEEN = {"head", "script", "style", "nav", "template", "svg", "select", "textarea", "noscript"}


def read(path: Path) -> Document:
    return parse(read_text(path, limits.MARKUP_MB))


def parse(markup: str, name: str = "") -> Document:
    """`name` is the file's own, which tells its anchors from those of other chapters."""
    # Old pages leave tags open by the thousand, so the parser's events are used and no tree is.
    page = Page(name)
    try:
        etree.fromstring(markup.encode() or b" ", etree.HTMLParser(encoding="utf-8", target=page))
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"damaged HTML ({error.msg}). Save the page as text.") from None
    return Document(page.flow.lines, page.title, page.author)


class Page:
    """Receives the parser's events."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.flow = Flow()
        self.flow.anchors.append(f"{name}#")
        self.title = self.author = ""
        self.tag = ""
        self.unseen = self.bold = self.preformatted = self.cells = 0
        self.size = 0.0
        self.counts: list[int | None] = []
        self.hyperlink: tuple[int, str] | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.tag = tag
        if tag == "meta" and attributes.get("name", "").lower() == "author":
            self.author = attributes.get("content", "")
        if self.unseen or tag in UNSEEN:
            self.unseen += 1
            return
        self.boundary(tag, 1)
        for key in ("id", "name"):
            if key in attributes:
                self.flow.anchors.append(f"{self.name}#{attributes[key]}")
        if tag == "br":
            self.flow.break_line()
        elif tag == "a" and "href" in attributes:
            self.hyperlink = len(self.flow.pieces), self.anchor(attributes["href"])
        elif tag in ("ol", "ul"):
            self.counts.append(whole(attributes.get("start"), 1) if tag == "ol" else None)
        elif tag == "li" and self.counts and self.counts[-1] is not None:
            number = whole(attributes.get("value"), self.counts[-1])
            self.counts[-1] = number + 1
            self.data(f"{number}. ")

    def end(self, tag: str) -> None:
        self.tag = ""
        if self.unseen:
            self.unseen -= 1
            return
        if tag == "a" and self.hyperlink:
            first, anchor = self.hyperlink
            self.flow.hyperlinks.append(("".join(self.flow.pieces[first:]), anchor))
            self.hyperlink = None
        elif tag in ("ol", "ul") and self.counts:
            self.counts.pop()
        self.boundary(tag, -1)

    def boundary(self, tag: str, step: int) -> None:
        if tag in ("td", "th"):
            self.cells += step
            self.data(" ")
        elif tag in ROWS or (tag in BLOCKS and self.cells and self.is_long()):
            if self.flow.begun:
                self.flow.break_line()
        elif tag in BLOCKS and self.cells:
            self.data(" ")
        elif tag in BLOCKS:
            self.flow.break_paragraph()
        if tag in HEADINGS:
            self.size = HEADINGS[tag] if step > 0 else 0
        self.bold += step * (tag in ("b", "strong"))
        self.preformatted += step * (tag == "pre")

    def is_long(self) -> bool:
        """Short cells make one row of scores. A table may also lay out the whole story."""
        return len(self.flow.pieces) > 200 or sum(map(len, self.flow.pieces)) > 60

    def data(self, text: str) -> None:
        if self.tag == "title":
            self.title += text
        if self.unseen:
            return
        for index, row in enumerate(text.split("\n") if self.preformatted else [text]):
            if index:
                self.flow.break_line()
            self.flow.write(row, self.size, self.bold > 0)

    def anchor(self, address: str) -> str:
        file, _, fragment = unquote(address).partition("#")
        if file and self.name:
            file = posixpath.normpath(posixpath.join(posixpath.dirname(self.name), file))
        return f"{file or self.name}#{fragment}"

    def close(self) -> None:
        self.flow.break_line()


def whole(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 9 else default
