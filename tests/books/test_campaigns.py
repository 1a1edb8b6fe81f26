"""Campaigns as people type them. tests/dungeon has the mistakes that are refused."""

from pathlib import Path

import pytest

from turnto import campaigns
from turnto.books import build
from turnto.errors import SourceError

STARTER = Path(campaigns.__file__).with_name("starter.md").read_text("utf-8")
FLOOR = "# . . ^ ^ #\nE . . . . D\n# ~ ~ . . #"


def pack(old, new):
    assert old in STARTER
    return build(STARTER.replace(old, new)).pack


@pytest.mark.parametrize(
    ("old", "plain", "typed"),
    [
        (f"```\n{FLOOR}\n```", f"```\n{FLOOR}\n```", FLOOR),
        (f"```\n{FLOOR}\n```", f"```\n{FLOOR}\n```", f"~~~\n{FLOOR}\n~~~"),
        ("# ~ ~ . . #", "~ ~ ~ . . #", "~~~..#"),
        ("# ~ ~ . . #", "~ ~ ~", "~~~"),
        ("## Monsters", "## Monsters", "##Monsters"),
        ("## Monsters", "## Monsters", "<!--\n## Old Monsters\n-->\n## Monsters"),
        ("| 30 | |", "| 30 | |", "| 30 | - |"),
        ("gain 2 wounds", "gain (roll) wounds", "gain (the roll) wounds"),
    ],
    ids=["no fence", "tildes", "water", "only water", "heading", "comment", "dash", "the roll"],
)
def test_another_way_to_type_it_gives_the_same_pack(old, plain, typed):
    assert pack(old, typed) == pack(old, plain)


def test_a_star_is_a_figure():
    assert pack("| rat |", "| * |") != pack("| rat |", "| |")


def test_the_introduction_cannot_show_the_party():
    with pytest.raises(SourceError, match=r'book.md:7: "party" has no value in the introduction'):
        pack("Something has moved", "`= party` Something has moved")
