"""Every format gives the same book."""

from functools import partial

import pytest

from importers import formats
from turnto import Handheld
from turnto.importers import import_book


def story(path):
    return import_book(path).source.partition("\n## ")[2]


@pytest.fixture
def plain(tmp_path):
    formats.write_text(tmp_path / "plain.txt")
    return import_book(tmp_path / "plain.txt")


def test_the_source_has_the_books_front_matter_and_starting_values(plain):
    assert plain.source.startswith(
        "---\ntitle: The Lamplighter\nauthor: turnto\nrules: fighting fantasy\nstart: 1\n"
        "by hand: yes\n---\n\n```\nscore Skill = 1d6 + 5\nscore Stamina = 2d6 + 10\n"
        "counter Provisions = 3\ncounter Gold = 12\n```\n"
    )


def test_the_report_counts_what_was_found_and_names_what_was_left(plain):
    assert str(plain.report) == (
        "The Lamplighter, by turnto: Fighting Fantasy rules, starting at 1.\n"
        "Found 6 sections, 7 links, 2 foes, 1 roll, 1 score change, 2 endings.\n"
        "Left to the player:\n  score changes in 2"
    )


def test_verse_keeps_its_lines(plain):
    assert formats.VERSE.replace("\n", "\\\n") in plain.source


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("wrapped.txt", partial(formats.write_text, width=70)),
        ("narrow.txt", partial(formats.write_text, width=44)),
        ("book.md", formats.write_markdown),
        ("book.html", formats.write_html),
        ("book.epub", formats.write_epub),
        ("BOOK.DOCX", formats.write_docx),
    ],
)
def test_a_format_gives_the_same_source_as_plain_text(tmp_path, plain, name, write):
    write(tmp_path / name)
    assert import_book(tmp_path / name).source == plain.source


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("paged.txt", formats.write_paged_text),
        ("paged.txt", partial(formats.write_paged_text, height=7)),
        ("paged.txt", partial(formats.write_paged_text, height=11)),
        ("fed.txt", partial(formats.write_paged_text, feed="\f")),
        ("book.pdf", formats.write_pdf),
        ("book.pdf", partial(formats.write_pdf, height=7)),
        ("columns.pdf", partial(formats.write_pdf, columns=2)),
        ("columns.pdf", partial(formats.write_pdf, columns=2, across=True)),
        ("columns.pdf", partial(formats.write_pdf, columns=3, across=True)),
    ],
)
def test_pages_leave_no_trace_in_the_words(tmp_path, plain, name, write):
    write(tmp_path / name)
    expected = plain.source.partition("\n## ")[2]
    assert story(tmp_path / name).replace("\\", "").split() == expected.replace("\\", "").split()


def test_a_pdf_keeps_paragraphs_and_verse(tmp_path, plain):
    formats.write_pdf(tmp_path / "book.pdf", height=55)
    assert story(tmp_path / "book.pdf") == plain.source.partition("\n## ")[2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_encodings_and_windows_line_ends(tmp_path, plain, encoding):
    text = formats.text_of().replace("quay", "quäy").replace("\n", "\r\n")
    (tmp_path / "book.txt").write_bytes(text.encode(encoding))
    assert import_book(tmp_path / "book.txt").source == plain.source.replace("quay", "quäy")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_an_epubs_chapters_may_be_in_any_encoding(tmp_path, plain, encoding):
    page = f'<?xml version="1.0" encoding="{encoding}"?>{formats.html_of(formats.blocks())}'
    chapters = {"a.xhtml": page.replace("quay", "quäy").encode(encoding)}
    formats.write_chapters(tmp_path / "book.epub", chapters)
    assert import_book(tmp_path / "book.epub").source == plain.source.replace("quay", "quäy")


def test_a_pdf_whose_title_is_cut_in_half_a_character_is_still_read(tmp_path):
    path = tmp_path / "book.pdf"
    formats.write_pdf(path)
    before, title, after = path.read_bytes().partition(b"/Title (untitled)")
    assert title
    path.write_bytes(before + b"/Title <FEFFD800>" + after)
    assert import_book(path).report.title == formats.TITLE


def test_hyperlinks_are_links_across_an_epubs_chapters(tmp_path):
    chapters = {
        "a.xhtml": '<h2 id="s1">1</h2><p><a href="b.xhtml">Ring the bell</a></p>'
        '<p>If you would rather knock: <a href="b.xhtml#s3">3</a></p>',
        "b.xhtml": '<h2>2</h2><p>It tolls. <a href="a.xhtml#s1">Step back</a></p>'
        '<h2 id="s3">3</h2><p>Nobody comes.</p>',
    }
    formats.write_chapters(tmp_path / "book.epub", chapters)
    assert "- [Ring the bell](#2)\n- [Knock](#3)" in story(tmp_path / "book.epub")


def test_named_sections_joined_by_hyperlinks_are_given_numbers(imported):
    page = (
        '<h1>Fog</h1><h2>Pier</h2><p>Mist.</p><ul><li><a href="#boat">Take the boat</a></li>'
        '<li><a href="#inn">Find an inn</a></li></ul><h2 id="inn">Inn</h2><p>Warm. '
        '<a href="#boat">Leave</a></p><h2 id="boat">Boat</h2><p>It sinks.</p>'
    )
    assert "- [Take the boat](#3)\n- [Find an inn](#2)" in imported(page, ".html").source


def test_markdown_list_numbers_are_kept_as_typed(imported):
    book = imported(
        "1. A gate. Turn to 5.\n\n5. A yard. Turn to 9.\n\n9. A well. Turn to 1.", ".md"
    )
    assert (book.report.sections, book.report.links, book.report.nowhere) == (3, 3, [])


def test_an_imported_pdf_plays_to_its_victory_by_buttons(tmp_path):
    formats.write_pdf(tmp_path / "book.pdf")
    handheld = Handheld(tmp_path / "book.pdf")
    handheld.press("a")
    handheld.fix_dice(3, 3, 3, 3, 1, 1)
    for words in ("Begin", "Climb the lighthouse", "If you are Lucky"):
        handheld.choose(words)
    assert "The great lamp" in " ".join(handheld.lines)
