"""Files that cannot be imported, and the command's care for the user's own."""

import pytest
from typer.testing import CliRunner

from importers import formats
from turnto.cli import app
from turnto.errors import UserError
from turnto.importers import import_book, limits


def scan(path):
    from PIL import Image

    Image.new("1", (200, 200)).save(path)


def drm(path):
    lock = '<encryption><CipherReference URI="ops/text/a.xhtml"/></encryption>'
    formats.write_chapters(path, {"a.xhtml": "x"}, [("META-INF/encryption.xml", lock)])


def swollen(path):
    formats.write_word_xml(path, " " * (limits.MARKUP_MB << 20))


def huge(path):
    with path.open("wb") as file:
        file.truncate((limits.FILE_MB << 20) + 1)


def holding(data):
    return lambda path: path.write_bytes(data)


@pytest.mark.parametrize(
    ("name", "write", "advice"),
    [
        ("scan.pdf", scan, "text recognition"),
        ("locked.pdf", lambda path: formats.write_pdf(path, password="x"), "its password"),
        ("cut.pdf", holding(b"%PDF-1.4 and no more"), "Download or save it again"),
        ("old.doc", holding(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "save it as .docx"),
        ("book.rtf", holding(b"{\\rtf1 hello}"), "save it as .docx"),
        ("cut.docx", holding(b"PK\x03\x04 and no more"), "Download or save it again"),
        ("locked.epub", drm, "DRM"),
        ("swollen.docx", swollen, "unpacks to more than the limit"),
        ("huge.pdf", huge, "larger than the limit"),
        ("empty.txt", holding(b""), "does not look like a gamebook"),
        ("empty.html", holding(b""), "does not look like a gamebook"),
        ("recipe.txt", holding(b"1. Boil.\n2. Stir.\n3. Serve."), "do not lead to each other"),
        ("long.txt", holding(b"1\nTurn to 2.\n2\n" + b"word " * 13_000), "section 2 has 64,999"),
    ],
)
def test_a_refusal_names_the_file_and_says_what_to_do(tmp_path, name, write, advice):
    write(tmp_path / name)
    with pytest.raises(UserError, match=f"{name}: .*{advice}"):
        import_book(tmp_path / name)


def test_the_command_writes_a_source_and_never_replaces_edits_unasked(tmp_path):
    book, source = tmp_path / "book.txt", tmp_path / "mine.md"
    formats.write_text(book)
    command = ["import", str(book), "-o", str(source)]
    assert "Found 6 sections" in CliRunner().invoke(app, command).output
    source.write_text("edited")
    assert "--force" in str(CliRunner().invoke(app, command).exception)
    assert source.read_text() == "edited"
    CliRunner().invoke(app, [*command, "--force"])
    assert source.read_text(encoding="utf-8") == import_book(book).source


def test_the_command_never_replaces_the_book_itself(tmp_path):
    book = tmp_path / "book.md"
    formats.write_markdown(book)
    result = CliRunner().invoke(app, ["import", str(book), "-o", str(book), "--force"])
    assert "the book itself" in str(result.exception)
