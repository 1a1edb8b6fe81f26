"""After an imported battle, the game offers only the links for its outcome."""

from pathlib import Path

import pytest

from turnto.books import build
from turnto.books.charset import readable
from turnto_core.game import new_game

OGRE = "OGRE SKILL 8 STAMINA 4"
# The foe's two dice, then the hero's. A hero whose every die was a 1 has Skill 7 and Stamina 14.
HIT, WOUND = [1, 1, 6, 6], [6, 6, 1, 1]
VICTORY, DEFEAT = HIT * 2, WOUND * 7


class Reader:
    def __init__(self, source):
        self.dice = []
        pack = build(source, Path("book.md")).open()
        self.game = new_game(pack, lambda: self.dice.pop(0) if self.dice else 1)
        self.make(("begin", 0))

    def make(self, move):
        self.game.play(move)
        while self.game.moves() == [("next",)] or self.game.moves()[:2] == [("luck",), ("next",)]:
            self.game.play(("next",))

    @property
    def offers(self):
        moves = self.game.moves()
        return {readable(self.game.label(move)): move for move in moves if move[0] == "choose"}

    def choose(self, label):
        self.make(self.offers[label])

    def fight(self, dice):
        self.dice += dice
        while self.dice:
            self.make(("attack", 1))


@pytest.fixture
def reading(imported):
    """A reader at section 1, which has this text."""

    def start(text, second="The road goes on. Turn to 1."):
        rest = "".join(f"\n\n{number}\nThe road goes on. Turn to 1." for number in range(3, 7))
        return Reader(imported(f"1\n{text}\n\n2\n{second}{rest}").source)

    return start


AVOIDABLE = f"If you pay him, turn to 3. Otherwise he attacks.\n\n{OGRE}\n\nIf you win, turn to 2."


def test_a_battle_that_is_a_choice_must_be_fought_to_be_won(reading):
    reader = reading(AVOIDABLE)
    assert list(reader.offers) == ["Fight Ogre", "If you pay him"]
    reader.choose("Fight Ogre")
    reader.fight(VICTORY)
    assert list(reader.offers) == ["If you win"]


def test_an_earlier_victory_does_not_count(reading):
    reader = reading(AVOIDABLE, second=AVOIDABLE.replace("OGRE", "TROLL"))
    reader.choose("Fight Ogre")
    reader.fight(VICTORY)
    reader.choose("If you win")
    assert list(reader.offers) == ["Fight Troll", "If you pay him"]


def test_the_choices_that_follow_a_victory_wait_for_it(reading):
    reader = reading(
        f"If you pay him, turn to 3. Otherwise he attacks.\n\n{OGRE}\n\nIf you win, he topples. "
        "If you want to go north, turn to 2. If you want to flee the town, turn to 4."
    )
    assert list(reader.offers) == ["Fight Ogre", "If you pay him"]
    reader.choose("Fight Ogre")
    reader.fight(VICTORY)
    assert list(reader.offers) == ["Go north", "Flee the town"]


@pytest.mark.parametrize("win", ["If you win, turn to 2.", "Turn to 2 if you win."])
def test_a_way_round_that_follows_the_victory_does_not_wait_for_it(reading, win):
    reader = reading(f"You may attack him.\n\n{OGRE}\n\n{win} If you have a ham, turn to 3.")
    assert list(reader.offers) == ["Fight Ogre", "If you have a ham"]


def test_a_second_battle_cannot_be_skipped(reading):
    reader = reading(
        f"{OGRE}\n\nIf you win, his wife attacks you.\n\nOGRESS SKILL 8 STAMINA 4\n\n"
        "If you defeat her, turn to 2."
    )
    reader.fight(VICTORY)
    assert list(reader.offers) == ["Fight Ogress"]


@pytest.mark.parametrize("opening", ["It attacks you.", "You may attack it."])
@pytest.mark.parametrize(
    "text",
    [
        "If you win, turn to 2. If you lose, turn to 3.",
        "If you win, turn to 2. If not, turn to 3.",
        "If you win, turn to 2. If the Ogre beats you, turn to 3.",
        "Turn to 2 if you win. Turn to 3 if you lose.",
        "Should you lose, turn to 3. If you win, turn to 2.",
    ],
)
@pytest.mark.parametrize(("dice", "section"), [(VICTORY, 2), (DEFEAT, 3)])
def test_victory_and_defeat_each_lead_one_way(reading, opening, text, dice, section):
    reader = reading(f"{opening}\n\n{OGRE}\n\n{text}")
    if "may" in opening:
        reader.choose("Fight Ogre")
    reader.fight(dice)
    (label,) = reader.offers
    reader.choose(label)
    assert reader.game.key() == section


@pytest.mark.parametrize(("dice", "label"), [(VICTORY, "If you win"), (WOUND * 2, "After two")])
def test_a_battle_that_is_stopped_is_not_won(reading, dice, label):
    reader = reading(f"{OGRE}\n\nAfter two rounds, turn to 3. If you win, turn to 2.")
    reader.fight(dice)
    assert [offer[: len(label)] for offer in reader.offers] == [label]


@pytest.mark.parametrize(("dice", "label"), [(HIT, "If you win"), (WOUND, "If you lose the round")])
def test_a_battle_of_one_round_goes_by_that_round(reading, dice, label):
    reader = reading(
        f"{OGRE}\n\nFight one round. If you win, turn to 2. If you lose the round, turn to 3."
    )
    reader.fight(dice)
    assert list(reader.offers) == [label]


def test_an_escape_that_is_named_last_is_offered_during_the_battle_only(reading):
    reader = reading(f"{OGRE}\n\nIt is slow. If you win, turn to 2. If you flee, turn to 3.")
    assert list(reader.offers) == ["If you flee"]
    reader.fight(VICTORY)
    assert list(reader.offers) == ["If you win"]


def test_a_link_to_nowhere_does_not_open_the_others(reading):
    reader = reading(f"{OGRE}\n\nIf you win, turn to 99. If you lose, turn to 3.")
    reader.fight(VICTORY)
    assert not reader.offers
    assert ("turn", 1) in reader.game.moves()


def test_an_ally_who_is_beaten_has_not_won(reading):
    reader = reading(
        "The Captain steps up.\n\nSKILL 7\nSTAMINA 2\n\nTake control of him, and turn to 2.",
        second=f"{OGRE}\n\nIf you win, turn to 3. If you are slain, turn to 4.",
    )
    reader.choose("Continue")
    assert list(reader.offers) == ["Fight as Captain"]
    reader.choose("Fight as Captain")
    reader.fight(WOUND)
    assert list(reader.offers) == ["If you are slain"]
