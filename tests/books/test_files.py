"""Sources as people save them, pictures, and the commands that read them."""

import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from turnto import Handheld
from turnto.books import load
from turnto.books.pictures import dithered
from turnto.cli import app
from turnto.errors import UserError
from turnto.files import read_text

SOURCE = """---
title: Café Noir
rules: proteus
---

## The Door

“Entrez,” she says.

`fight Concierge: dexterity 7, strength 6`

- [Go in](#the-hall) `gain key`

## The Hall

`if has key: ending won; else: ending lost`
"""


def saved(tmp_path, data, name="cafe.md"):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return tmp_path / name


@pytest.mark.parametrize(
    "data",
    [
        SOURCE.encode("utf-8-sig"), SOURCE.encode("utf-16"), SOURCE.encode("cp1252"),
        SOURCE.replace("\n", "\r\n"), SOURCE.replace("\n", "\r"), SOURCE.replace("\n", "  \n"),
        SOURCE.replace("\n", "\n\n"), SOURCE.replace("\n\n", "\n"), "\n\n" + SOURCE,
        "# Café Noir\n\n" + SOURCE, SOURCE.rstrip(), SOURCE.replace("- [", "* ["),
        SOURCE.replace("title:", "Title :").replace("proteus", '"Proteus"'),
        SOURCE.replace("fight", "FIGHT").replace("has key", "Has  The Key"),
        SOURCE.replace("#the-h", "#The-H"), SOURCE.replace("## ", "##").replace("- [", "-["),
        SOURCE.replace("## ", "##\xa0"),
        SOURCE.replace("é", "e\u0301"), SOURCE.replace("“E", "    “E"),
    ],
    ids=range(19),
)  # fmt: skip
def test_a_source_as_people_save_it_gives_the_same_pack(tmp_path, data):
    clean = load(saved(tmp_path, SOURCE), fast=True).pack
    assert load(saved(tmp_path, data), fast=True).pack == clean


def test_utf_8_is_never_taken_for_cp1252(tmp_path):
    for text in "课本 and a word", "« é »", "Ã é":
        assert read_text(saved(tmp_path, text), 1) == text


def test_a_quick_pack_is_the_same_edition_as_a_small_one_and_a_changed_word_is_not(tmp_path):
    path = saved(tmp_path, SOURCE)
    edition = load(path).open().edition
    assert load(path, fast=True).open().edition == edition
    assert load(saved(tmp_path, SOURCE.replace("says", "said"))).open().edition != edition


def test_info_describes_a_source_and_its_pack_alike(tmp_path):
    source, pack = saved(tmp_path, SOURCE), tmp_path / "out.pack"
    assert CliRunner().invoke(app, ["build", str(source), "-o", str(pack)]).exit_code == 0
    first, second = (
        CliRunner().invoke(app, ["info", str(p), "--json"]).stdout for p in (source, pack)
    )
    assert first == second
    facts = json.loads(first)
    assert (facts["title"], facts["rules"], facts["start"]) == ("Café Noir", "proteus", "the-door")
    assert facts["sections"][0] == {
        "id": "the-door",
        "text": "“Entrez,” she says.",
        "choices": ["Go in"],
        "links": ["the-hall"],
        "foes": [{"name": "Concierge", "stats": {"dexterity": 7, "strength": 6}}],
    }


def test_build_does_not_overwrite_the_source(tmp_path):
    source = saved(tmp_path, SOURCE)
    result = CliRunner().invoke(app, ["build", str(source), "-o", str(source)])
    assert "left alone" in str(result.exception)
    assert source.read_text(encoding="utf-8") == SOURCE


def test_a_damaged_or_too_new_pack_is_refused_with_what_to_do(tmp_path):
    pack = load(saved(tmp_path, SOURCE)).pack
    with pytest.raises(UserError, match=r"damaged\. Build it again"):
        load(saved(tmp_path, pack[:-1] + bytes([pack[-1] ^ 1]), "a.pack"))
    with pytest.raises(UserError, match="Upgrade turnto"):
        load(saved(tmp_path, pack[:6] + b"\x09" + pack[7:], "a.pack"))


def test_a_misspelt_book_gets_a_suggestion():
    with pytest.raises(UserError, match='Did you mean "tutorial"'):
        load("tutoral")


def test_a_cover_and_a_picture_are_shown_scaled_and_dithered(tmp_path):
    cover = Image.new("L", (256, 128))
    cover.paste(255, (0, 0, 128, 16))
    cover.save(tmp_path / "cover.png")
    Image.new("RGB", (640, 320), "grey").save(tmp_path / "fog.jpg")
    source = SOURCE.replace("rules:", "cover: cover.png\nrules:").replace(
        "“E", "![](fog.jpg)\n\n“E"
    )
    with Handheld(saved(tmp_path, source)) as device:
        device.press("a")
        assert device.frame[2:60] == b"\xff" * 58
        assert not any(device.frame[70:128] + device.frame[256:1000])
        device.choose("Begin")
        device.press("a")
        assert 0.45 < sum(column.bit_count() for column in device.frame) / 8192 < 0.55
        device.press("a")
        assert "Entrez" in device.text


def test_a_file_that_is_no_picture_is_named(tmp_path):
    saved(tmp_path, "words", "fog.png")
    with pytest.raises(UserError, match=r'cafe.md:8: "fog.png" cannot be read as a picture'):
        load(saved(tmp_path, SOURCE.replace("“E", "![](fog.png) “E")))


@pytest.mark.parametrize(("suffix", "mode"), [("png", "I;16"), ("tiff", "I;16B")])
def test_a_grey_of_16_bits_stays_grey(tmp_path, suffix, mode):
    Image.frombytes(mode, (128, 64), b"\x40\x40" * 8192).save(tmp_path / f"fog.{suffix}")
    lit = sum(column.bit_count() for column in dithered(tmp_path, f"fog.{suffix}"))
    assert lit / 8192 == pytest.approx(1 / 4, abs=0.02)


@pytest.mark.parametrize(("size", "lit"), [((1000, 2), 128), ((2, 1000), 64)])
def test_a_very_thin_picture_is_a_line(tmp_path, size, lit):
    Image.new("L", size, 255).save(tmp_path / "rule.png")
    assert sum(column.bit_count() for column in dithered(tmp_path, "rule.png")) == lit


def test_a_file_may_start_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, SOURCE, "~draft.md")
    assert load("~draft.md", fast=True).title == "Café Noir"


@pytest.mark.parametrize("rules", ["`gain lamp; ending won`", "```\nending won\n```"])
def test_a_source_with_no_choice_yet_is_not_taken_for_a_book_to_import(tmp_path, rules):
    assert load(saved(tmp_path, f"## Door\n\n{rules}"), fast=True).title == "cafe"
