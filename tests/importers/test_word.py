"""What Word puts in a DOCX besides plain paragraphs."""

import pytest

from importers import formats
from turnto.importers import import_book


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def paragraphs(*contents):
    return "".join(f"<w:p>{c if c.startswith('<') else run(c)}</w:p>" for c in contents)


@pytest.fixture
def source(tmp_path):
    def of(body, **options):
        formats.write_word_xml(tmp_path / "book.docx", body, **options)
        return import_book(tmp_path / "book.docx").source

    return of


def test_a_file_from_word_for_the_web(source):
    body = paragraphs("1", "A gate. Turn to 2.", "2", "A yard. Turn to 1.")
    assert "## 2\n\nA yard." in source(body, part="word/document2.xml")


def test_text_inside_smart_tags_is_kept_and_deleted_text_is_not(source):
    tagged = (
        f"{run('The ')}<w:smartTag>{run('Gull ')}</w:smartTag>"
        f"<w:del><w:r><w:delText>Tern </w:delText></w:r></w:del>{run('quay. Turn to 2.')}"
    )
    assert "The Gull quay." in source(paragraphs("1", tagged, "2", "Turn to 1."))


def field(*codes):
    marks = [f'<w:r><w:fldChar w:fldCharType="{k}"/></w:r>' for k in ("begin", "separate", "end")]
    code = "".join(f"<w:r><w:instrText>{code}</w:instrText></w:r>" for code in codes)
    return f"{marks[0]}{code}{marks[1]}{run('Open the gate')}{marks[2]}"


@pytest.mark.parametrize(
    "link",
    [
        f'<w:hyperlink w:anchor="yard">{run("Open the gate")}</w:hyperlink>',
        f'<w:fldSimple w:instr=" REF yard \\h ">{run("Open the gate")}</w:fldSimple>',
        field(' HYPERLINK \\l "yard" '),
        field(" HYPERLINK ", '\\l "ya', 'rd" '),
    ],
    ids=["hyperlink", "simple field", "field", "field in pieces"],
)
def test_ways_of_linking_to_a_bookmark(source, link):
    heading = f'<w:bookmarkStart w:name="yard"/>{run("2")}'
    body = paragraphs("1", "A gate.", link, heading, "A yard. Turn to 1.")
    assert "](#2)" in source(body)


def test_lists_of_one_scheme_count_on_unless_they_restart(source):
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
        '<w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>'
    ) + "".join(
        f'<w:num w:numId="{name}"><w:abstractNumId w:val="0"/>{override}</w:num>'
        for name, override in ((1, ""), (2, ""), (3, restart))
    )
    rooms = ((1, "A gate"), (1, "A yard"), (2, "A hall"), (3, "A well"), (3, "A cave"))
    body = paragraphs(
        *(
            f'<w:pPr><w:numPr><w:numId w:val="{name}"/></w:numPr></w:pPr>{run(f"{room}. Go to 1.")}'
            for name, room in rooms
        )
    )
    written = source(body, numbering=numbering)
    for number, (_, room) in zip((1, 2, 3, 7, 8), rooms, strict=True):
        assert f"## {number}\n\n{room}" in written


def test_word_numbers_sections_itself_and_sets_foes_in_a_table(tmp_path):
    import docx

    document = docx.Document()
    for text in ("A gate. Turn to 2.", "Rats attack you."):
        document.add_paragraph(style="List Number")
        document.add_paragraph(text)
    rows = [("", "SKILL", "STAMINA"), ("Grey RAT", "4", "3"), ("Black RAT", "5", "2")]
    table = document.add_table(3, 3)
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.add_paragraph("If you win, turn to 1.")
    document.save(tmp_path / "book.docx")
    fights = 'fight "Grey Rat": skill 4, stamina 3\nfight "Black Rat": skill 5, stamina 2'
    assert fights in import_book(tmp_path / "book.docx").source.partition("## 2")[2]
