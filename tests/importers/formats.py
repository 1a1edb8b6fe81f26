"""A small book of our own, and writers that save a book in each format as people's tools do."""

import textwrap
import zipfile
from html import escape

TITLE, AUTHOR = "The Lamplighter", "turnto"
INTRO = [
    "Roll one die and add 5. This is your SKILL. Roll two dice and add 10 to find your STAMINA. "
    "You begin with 3 Provisions and 12 Gold Pieces, and with a ladder that has seen better years.",
    "The lamps of the harbour have gone out one by one, and nobody but you will climb up to learn "
    "why. Turn to 1.",
]
VERSE = "One for the ebb,\nTwo for the flow,\nThree for the keeper below."
SECTIONS = {
    1: [
        "The quay is dark from end to end, and the water slaps against the steps as though it were "
        "counting them. Will you climb the lighthouse (turn to 4) or search the boathouse (turn "
        "to 2)?"
    ],
    2: [
        "A beam swings down out of the rafters and catches you across the shoulders before you can "
        "raise an arm. Lose 2 STAMINA points. If you have no lantern, lose 1 LUCK point as well.",
        "Someone has chalked a rhyme on the hull of an upturned boat, in letters a hand high:",
        VERSE,
        "When you have read it twice over and can make no more of it than you did at first, you go "
        "out again by the slipway. Turn to 3.",
    ],
    3: [
        "Two wreckers are waiting on the shingle with a shuttered lantern between them, and they "
        "have no wish to be seen at their work. You must fight them together.",
        "TALL WRECKER SKILL 6 STAMINA 5\nSHORT WRECKER SKILL 5 STAMINA 4",
        "You may escape after two rounds by turning to 1. If you win, turn to 4.",
    ],
    4: [
        "The stair winds upward through the smell of oil and old rope, and near the top a tread "
        "gives way beneath your boot. Test your Luck. If you are Lucky, turn to 7. If you are "
        "Unlucky, turn to 6."
    ],
    6: [
        "You fall the whole height of the tower, with time enough on the way to regret the ladder "
        "that you left on the quay. Your adventure ends here."
    ],
    7: [
        "The great lamp takes the flame, and far out in the bay the fishing fleet comes about for "
        "home. You are the hero of the harbour. Congratulations!"
    ],
}


def blocks(sections=SECTIONS):
    """The book as (kind, text)."""
    yield "title", TITLE
    yield "text", f"by {AUTHOR}"
    yield from (("text", paragraph) for paragraph in INTRO)
    for number, paragraphs in sections.items():
        yield "heading", str(number)
        yield from (("text", paragraph) for paragraph in paragraphs)


def wrapped(text, width):
    return [row for line in text.split("\n") for row in textwrap.wrap(line, width)]


def text_of(sections=SECTIONS, width=10_000):
    return "\n\n".join("\n".join(wrapped(text, width)) for _, text in blocks(sections)) + "\n"


def write_text(path, sections=SECTIONS, width=10_000):
    path.write_text(text_of(sections, width), encoding="utf-8")


def write_paged_text(path, sections=SECTIONS, feed="", height=9):
    """As text saved from a PDF: a running head, and page numbers that look like sections'."""
    rows = text_of(sections, 72).splitlines()
    pages = [
        "\n".join([*["THE LAMPLIGHTER", ""] * bool(top), *rows[top : top + height]])
        + f"\n\n\n\n{top // height + 1}\n\n"
        for top in range(0, len(rows), height)
    ]
    path.write_text(feed.join(pages), encoding="utf-8")


def write_markdown(path, sections=SECTIONS):
    marks = {"title": "# ", "heading": "### ", "text": ""}
    texts = (marks[kind] + text.replace("Lose 2", "**Lose 2**") for kind, text in blocks(sections))
    path.write_text("\n\n".join(texts), encoding="utf-8")


def html_of(parts):
    tags = {"title": "h1", "heading": "h2", "text": "p"}
    body = (
        f"<{tags[kind]}>{'<br/>'.join(escape(text).splitlines())}</{tags[kind]}>\n"
        for kind, text in parts
    )
    return f"<html><head><style>p {{}}</style></head><body>{''.join(body)}</body></html>"


def write_html(path, sections=SECTIONS):
    path.write_text(html_of(blocks(sections)), encoding="utf-8")


def write_chapters(path, chapters, extra=()):
    """An EPUB whose files are stored in the reverse of their reading order."""
    items = "".join(f'<item id="{name}" href="text/{name}"/>' for name in chapters)
    spine = "".join(f'<itemref idref="{name}"/>' for name in chapters)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr(
            "META-INF/container.xml",
            '<container><rootfiles><rootfile full-path="ops/book.opf"/></rootfiles></container>',
        )
        book.writestr(
            "ops/book.opf",
            '<package xmlns="http://www.idpf.org/2007/opf">'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
        )
        for name in reversed(chapters):
            book.writestr(f"ops/text/{name}", chapters[name])
        for name, content in extra:
            book.writestr(name, content)


def write_epub(path, sections=SECTIONS):
    parts = list(blocks(sections))
    write_chapters(path, {"a.xhtml": html_of(parts[:9]), "b.xhtml": html_of(parts[9:])})


def write_docx(path, sections=SECTIONS):
    import docx

    document = docx.Document()
    styles = {"title": "Title", "heading": "Heading 2", "text": None}
    for kind, text in blocks(sections):
        document.add_paragraph(text, styles[kind])
        document.add_paragraph()
    document.save(path)


def write_word_xml(path, body, numbering="", part="word/document.xml"):
    """A DOCX with this markup in its body, for what python-docx does not write."""
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr(
            "_rels/.rels",
            f'<Relationships><Relationship Type="{kind}" Target="/{part}"/></Relationships>',
        )
        file.writestr(part, f"<w:document {space}><w:body>{body}</w:body></w:document>")
        file.writestr("word/numbering.xml", f"<w:numbering {space}>{numbering}</w:numbering>")


def write_pdf(path, sections=SECTIONS, columns=1, height=16, across=False, password=None):
    """With a running head and page numbers. `across` draws the columns' lines row by row."""
    from reportlab.lib.utils import simpleSplit
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(str(path), pagesize=(600, 800), encrypt=password)
    width = 500 // columns - 20
    rows = []
    for kind, text in blocks(sections):
        font = {"title": ("Times-Bold", 16), "heading": ("Times-Bold", 10)}.get(kind)
        font = font or ("Times-Roman", 10)
        rows += [(font, row) for row in simpleSplit(text, *font, width)] + [(font, "")]
    for page, top in enumerate(range(0, len(rows), height * columns), 1):
        canvas.setFont("Times-Roman", 10)
        canvas.drawString(50, 770, "A harbour tale")
        canvas.drawString(50, 30, str(page))
        cells = [(*divmod(n, height), *row) for n, row in enumerate(rows[top:][: height * columns])]
        for column, line, font, row in sorted(cells, key=lambda cell: cell[1] * across):
            canvas.setFont(*font)
            canvas.drawString(50 + column * (width + 20), 740 - 12 * line, row)
        canvas.showPage()
    canvas.save()
