"""Foes and their battles."""

import re

import pytest

OGRE = "OGRE SKILL 8 STAMINA 9"
FIGHT = 'fight "Ogre": skill 8, stamina 9'


@pytest.mark.parametrize(
    "scores",
    [
        OGRE,
        "Ogre: Skill 8, Stamina 9",
        "OGRE\nSKILL: 8\nSTAMINA: 9",
        "OGRE (SKILL 8 / STAMINA 9)",
        "        SKILL  STAMINA\nOGRE      8       9",
        "The OGRE has a SKILL of 8 and a STAMINA of 9.",
    ],
)
def test_ways_of_printing_a_foe(section, scores):
    assert f"`{FIGHT}`" in section(f"It attacks you.\n\n{scores}\n\nIf you win, turn to 2.")


def test_the_battle_comes_after_all_the_prose_and_hides_its_odds(section):
    source = section(f"{OGRE}\n\nEach of its blows does 3 damage. If you win, turn to 2.")
    assert source.endswith(f"turn to 2.\n\n```\n{FIGHT}\nspecial\n```\n\n- [If you win](#2)")


@pytest.mark.parametrize(
    "text",
    [
        f"If you pay him, turn to 3. Otherwise he attacks.\n\n{OGRE}\n\nIf you win, turn to 2.",
        f"You may attack him in his sleep.\n\n{OGRE}\n\nWhen you are done here, turn to 2.",
        f"{OGRE}\n\nIf you have a ham, throw it and turn to 3. If you win, turn to 2.",
        f"{OGRE}\n\nIf you win, turn to 2. If you would rather not fight, turn to 3.",
    ],
)
def test_a_fight_that_can_be_avoided_is_a_choice(choices, text):
    assert re.fullmatch(f"Fight Ogre `.*; {FIGHT}`", choices(text)[0])


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("You may escape after two rounds (turn to 3).", "(#3) `escape after round 2`"),
        ("You may Escape at any time. If you do, turn to 3.", "(#3) `escape`"),
        ("If you lose, turn to 3.", "spare\n```\n\n- [If you lose](#3) `if lost`"),
        ("After three Attack Rounds, turn to 3.", "after round 3: end battle"),
        ("If you reduce its STAMINA to 4 or less, turn to 3.", "when foe stamina <= 4: end battle"),
    ],
)
def test_ways_out_of_a_battle(section, text, rule):
    assert rule in section(f"{OGRE}\n\n{text} If you win, turn to 2.")


def test_fleeing_after_a_victory_is_not_an_escape(section):
    assert "`escape" not in section(f"{OGRE}\n\nIf you win, the roof sags. You flee. Turn to 2.")


@pytest.mark.parametrize(
    "ally",
    [
        "Your companion Tam draws his knife.\n\nTAM SKILL 7 STAMINA 6",
        "Tam will fight beside you.\n\nTAM SKILL 7 STAMINA 6",
        "A hound joins you. These are its scores:\n\nSKILL 7 STAMINA 6",
    ],
)
def test_an_ally_is_not_fought(section, ally):
    source = section(f"{ally}\n\nAn ogre attacks you.\n\n{OGRE}\n\nIf you win, turn to 2.")
    assert source.count('fight "') == 1
    assert f"`{FIGHT}`" in source


def test_an_ally_who_takes_the_heros_place_fights_the_next_battle(imported):
    source = imported(
        "1\nThe Captain steps up.\n\nSKILL 10\nSTAMINA 14\n\nTake control of him, and turn to 2."
        f"\n\n2\n{OGRE}\n\nIf you win, turn to 1."
    ).source
    assert re.search(f'- Fight as Captain `.*{FIGHT}; as "Captain": skill 10, stamina 14`', source)


def test_a_proteus_foe(section):
    text = "It attacks.\n\nGHOUL DEXTERITY 8 STRENGTH 10\n\nIf you win, turn to 2."
    assert '`fight "Ghoul": dexterity 8, strength 10`' in section(text, intro="")
