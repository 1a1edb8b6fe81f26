"""PDF: PDFium's lines of text, with their place and type."""

from __future__ import annotations

import re
from bisect import bisect
from contextlib import closing, suppress
from ctypes import c_double
from itertools import pairwise
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from turnto.importers import limits
from turnto.importers.document import Document, Unreadable
from turnto.importers.readers import too_much_text
from turnto.importers.readers.layout import Placed, find_gutters, lay_out

# PDFium writes one of these marks, and no line end, for a hyphen that ends a line.
HYPHENS = "\x02\ufffe"
ROW = re.compile(rf"[^\s{HYPHENS}][^\r\n{HYPHENS}]*[{HYPHENS}]?")
WORD = re.compile(r"\S+")
BOLD = 600
GUTTER = 8  # points, at least


def read(path: Path) -> Document:
    try:
        with closing(pdfium.PdfDocument(path)) as file:
            if len(file) > limits.PAGES:
                raise Unreadable(f"more than the limit of {limits.PAGES} pages. Split it.")
            pages = []
            characters = 0
            for page in file:
                with closing(page):
                    text = page.get_textpage()
                    characters += text.count_chars()
                    if characters > limits.TEXT_MB << 20:
                        raise too_much_text()
                    pages.append(Ruler(text).measure(page.get_width()))
            title = ""
            with suppress(UnicodeDecodeError):
                title = file.get_metadata_value("Title")
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable(
                "an encrypted PDF. Open it with its password, and save a copy without one."
            ) from None
        raise Unreadable("damaged, or not a PDF. Download or save it again.") from None
    if sum(len(row.text) for rows, _ in pages for row in rows) < 20 * len(pages):
        raise Unreadable(
            "its pages are pictures with no text, as in a scan. "
            "Run text recognition on it first, for instance with OCRmyPDF."
        )
    return Document(lay_out(pages), title)


class Ruler:
    """Measures the text of one page."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self.handle = page.raw
        self.text = page.get_text_range()
        self.aligned = len(self.text) == page.count_chars()
        self.box = raw.FS_RECTF()

    def measure(self, width: float) -> tuple[list[Placed], list[float]]:
        """The lines, cut where they run from one column into the next, and the gutters."""
        spans = [row.span() for row in ROW.finditer(self.text)]
        rows = [self.place(*span) for span in spans]
        wide = [
            span for span, row in zip(spans, rows, strict=True) if row.right - row.left > width / 2
        ]
        # Most pages have one column, which a few of their lines are enough to show.
        if len(wide) > len(rows) / 3 and all(map(self.is_unbroken, wide[1 :: 1 + len(wide) // 3])):
            return rows, []
        gutters = find_gutters(self.ink(0, -1), width)
        cut = []
        for span, row in zip(spans, rows, strict=True):
            crosses = bisect(gutters, row.left) != bisect(gutters, row.right)
            cut += self.cut(*span, gutters) if crosses else [row]
        return cut, gutters

    def character(self, index: int) -> int:
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self.handle, index))

    def place(self, start: int, end: int) -> Placed:
        box, words = self.box, self.text[start:end].rstrip()
        last = start + len(words) - 1
        if not self.aligned:
            start, last = self.character(start), self.character(last)
        raw.FPDFText_GetLooseCharBox(self.handle, last, box)
        reach = box.right
        raw.FPDFText_GetLooseCharBox(self.handle, start, box)
        if words[-1] in HYPHENS:
            words = words[:-1] + "-"
        bold = words[0].isdigit() and raw.FPDFText_GetFontWeight(self.handle, start) >= BOLD
        return Placed(words, box.left, reach, box.bottom, box.top - box.bottom, bold)

    def ink(self, first: int, count: int) -> list[tuple[float, float]]:
        """From where to where each run of these characters reaches across the page."""
        left, right, unused = c_double(), c_double(), c_double()
        runs = []
        for index in range(raw.FPDFText_CountRects(self.handle, first, count)):
            raw.FPDFText_GetRect(self.handle, index, left, unused, right, unused)
            runs.append((left.value, right.value))
        return runs

    def is_unbroken(self, span: tuple[int, int]) -> bool:
        runs = self.ink(self.character(span[0]), span[1] - span[0])
        return all(abs(b[0] - a[1]) < GUTTER for a, b in pairwise(runs))

    def cut(self, start: int, end: int, gutters: list[float]) -> list[Placed]:
        rows = []
        words = [
            (word.start(), self.place(*word.span()))
            for word in WORD.finditer(self.text, start, end)
        ]
        for (_, before), (place, word) in pairwise(words):
            crosses = bisect(gutters, before.right) != bisect(gutters, word.left)
            if crosses and abs(word.left - before.right) >= GUTTER:
                rows.append(self.place(start, place))
                start = place
        return [*rows, self.place(start, end)]
