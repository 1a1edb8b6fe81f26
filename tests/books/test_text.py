"""What an author writes is what the player reads."""

import pytest

from playing import Player, book
from turnto.books import build
from turnto.books.outline import outline


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("A door. <!-- The key\nis in 12. -->", "A door."),
        ("A sign: \\<!-- -->", "A sign: <!-- -->"),
        ("1984. It was cold.", "1984. It was cold."),
        ("- Salt\n- Rope", "• Salt\n• Rope"),
        ("One,\\ \ntwo  \nand three.", "One,\ntwo and three."),
        ("`gain 1\nvalour` One,\\\ntwo\nand three.", "One,\ntwo and three."),
        ("`item Lamp`\n\nIt is dark.", "It is dark."),
        ("`info The Word` You know it.", "You know it."),
        ("\\[Sic\\](#1)", "[Sic](#1)"),
    ],
)
def test_the_text_of_a_section(written, read):
    source = f"## 1\n\n{written}\n\n`ending won`"
    assert outline(build(source).open())["sections"][0]["text"] == read


def test_a_section_in_a_comment_is_left_out():
    source = "## 1\n\n`ending won`\n"
    assert build(source + "<!--\n## 2\n\n`loose`\n-->").pack == build(source).pack


@pytest.mark.parametrize(("valour", "strength"), [(12, 18), (11, 19)])
def test_a_condition_governs_the_rules_in_the_rest_of_its_paragraph(valour, strength):
    player = Player(f"`if valour = {valour}` `lose 2 strength` Ouch. `else` `lose 1 strength`")
    assert player["strength"] == strength


def test_the_roll_is_roll():
    assert Player("`roll 1d6` It is `= the roll`.", dice=[5]).shown.endswith("It is 5.")


def test_the_start_is_not_taken_from_a_choice_in_the_introduction():
    source = "- [Begin](#1)\n- [Skip](#2)\n\n## 1\n\n`go to 2`\n\n## 2\n\n`ending won`"
    assert outline(book(source).open())["start"] == "1"
