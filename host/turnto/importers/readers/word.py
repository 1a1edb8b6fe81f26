"""Word's DOCX, read from its XML: python-docx skips text in smart tags, fields and insertions."""

from __future__ import annotations

import re
from pathlib import Path

from lxml import etree

from turnto.importers.document import Document
from turnto.importers.readers import archive
from turnto.importers.readers.flow import Flow
from turnto.importers.readers.html import whole

UNSEEN = {"Fallback", "del", "moveFrom", "pPr", "rPr"}
CHARACTERS = {"tab": " ", "noBreakHyphen": "-"}
FIELD_LINK = re.compile(r'(?:HYPERLINK\s+\\l|\bREF)\s+"?([^\s"]+)')
SHORT_ROW = 120  # characters in a table's row that is read as one line
OFF = ("0", "false", "off")


def read(path: Path) -> Document:
    with archive.opened(path, "a Word document") as file:
        # Word for the web does not call it document.xml.
        parts = file.xml("_rels/.rels").iterfind("{*}Relationship")
        main = (part for part in parts if part.get("Type", "").endswith("/officeDocument"))
        body = file.xml(next((part.get("Target", "").lstrip("/") for part in main), ""))
        styles, numbering, facts = (
            file.xml(name) if name in file.names else etree.Element("none")
            for name in ("word/styles.xml", "word/numbering.xml", "docProps/core.xml")
        )
    text = Text(styles, numbering)
    text.walk(body)
    return Document(text.flow.lines, facts.findtext("{*}title", ""))


def attribute(element: etree._Element | None, name: str = "val") -> str:
    if element is None:
        return ""
    return str(element.get(f"{{{etree.QName(element).namespace}}}{name}", ""))


def target(field_code: str) -> str:
    """The bookmark that a field links to, if any."""
    found = FIELD_LINK.search(field_code)
    return found[1] if found else ""


class Numbering:
    """The numbers that Word puts before the paragraphs of a list's outermost level."""

    def __init__(self, numbering: etree._Element) -> None:
        self.counts: dict[str, int] = {}  # by scheme, as the lists of one scheme count together
        for scheme in numbering.iterfind("{*}abstractNum"):
            level = scheme.find("{*}lvl")
            if level is not None and attribute(level.find("{*}numFmt")).startswith("decimal"):
                start = attribute(level.find("{*}start"))
                self.counts[attribute(scheme, "abstractNumId")] = whole(start, 1)
        self.schemes: dict[str, str] = {}
        self.restarts: dict[str, int] = {}
        for entry in numbering.iterfind("{*}num"):
            name = attribute(entry, "numId")
            self.schemes[name] = attribute(entry.find("{*}abstractNumId"))
            for start in entry.iterfind("{*}lvlOverride/{*}startOverride"):
                if attribute(start.getparent(), "ilvl") == "0":
                    self.restarts[name] = whole(attribute(start), 1)

    def take(self, place: etree._Element) -> str:
        """What stands before a paragraph with this place in a list."""
        name = attribute(place.find("{*}numId"))
        scheme = self.schemes.get(name, "")
        if scheme not in self.counts or attribute(place.find("{*}ilvl")) not in ("", "0"):
            return ""
        number = self.restarts.pop(name, self.counts[scheme])
        self.counts[scheme] = number + 1
        return f"{number}. "


class Text:
    def __init__(self, styles: etree._Element, numbering: etree._Element) -> None:
        self.flow = Flow()
        self.styles = {attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self.numbering = Numbering(numbering)
        self.style: etree._Element | None = None
        self.field_start, self.field_code = 0, ""  # Word splits a field's code over runs
        self.in_row = False

    def walk(self, parent: etree._Element) -> None:
        for element in parent.iterchildren(etree.Element):
            tag = element.tag.rpartition("}")[2]
            if tag == "p":
                self.paragraph(element)
            elif tag == "tr" and len("".join(element.itertext()).strip()) < SHORT_ROW:
                self.in_row = True
                self.walk(element)
                self.in_row = False
                self.flow.break_line()
            elif tag == "t" or tag in CHARACTERS:
                self.write(CHARACTERS.get(tag) or element.text or "", parent)
            elif tag in ("br", "cr"):
                self.flow.break_line()
            elif tag == "bookmarkStart":
                self.flow.anchors.append(attribute(element, "name"))
            elif tag in ("hyperlink", "fldSimple"):
                first = len(self.flow.pieces)
                self.walk(element)
                self.link(
                    first, attribute(element, "anchor") or target(attribute(element, "instr"))
                )
            elif tag == "instrText":
                self.field_start = len(self.flow.pieces)
                self.field_code += element.text or ""
            elif tag == "fldChar" and attribute(element, "fldCharType") == "end":
                self.link(self.field_start, target(self.field_code))
                self.field_code = ""
            elif tag not in UNSEEN:
                self.walk(element)

    def paragraph(self, element: etree._Element) -> None:
        self.style = self.styles.get(attribute(element.find("{*}pPr/{*}pStyle")))
        place = self.setting(element, "{*}pPr/{*}numPr")
        if place is not None:
            self.write(self.numbering.take(place), element)
        self.walk(element)
        if self.in_row:
            self.flow.pieces.append(" ")
        else:
            self.flow.break_line()

    def write(self, text: str, run: etree._Element) -> None:
        if self.flow.begun:
            self.flow.pieces.append(text)
            return
        size = whole(attribute(self.setting(run, "{*}rPr/{*}sz")), 0)
        bold = self.setting(run, "{*}rPr/{*}b")
        self.flow.write(text, size, bold is not None and attribute(bold) not in OFF)

    def setting(self, element: etree._Element, path: str) -> etree._Element | None:
        own = element.find(path)
        return own if own is not None or self.style is None else self.style.find(path)

    def link(self, first: int, anchor: str) -> None:
        if anchor:
            self.flow.hyperlinks.append(("".join(self.flow.pieces[first:]), anchor))
