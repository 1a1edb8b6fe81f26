import json
from collections import Counter
from itertools import product

import pytest

from playing import Player, book
from turnto.analysis.graphs import loops_from_the_end
from turnto.analysis.pairings import battles, plain_battle
from turnto.errors import UserError
from turnto_core.book.odds import chance

# Of the throws of four dice between equals, 575 hit, 575 wound and 146 are parried.
HIT, PARRY = 575 / 1296, 146 / 1296


def odds(rules, hero=(9, 2), holding=(), declared=""):
    return battles(book(f"{declared}\n\n`{rules}`"), hero, list(holding))[0]


@pytest.mark.parametrize(
    ("hero", "foe", "win"),
    [("7/14", "8/8", 0.5566786), ("9/19", "9/10", 0.9102173), ("10/20", "12/20", 0.0135504)],
)
def test_the_rules_own_values_to_seven_places(turnto, hero, foe, win):
    status, printed = turnto("odds", "--hero", hero, "--foe", foe, "--json")
    assert (status, round(json.loads(printed)["win"], 7)) == (0, win)


@pytest.mark.parametrize("skill", [0, 3, 8, 9, 12, 18, 19])
@pytest.mark.parametrize("more", ["", "; damage 3; foe damage 5; attack -1"])
def test_the_handhelds_formula_agrees_with_the_enumeration(skill, more):
    rules = f"fight A: dexterity {skill}, strength 7; fight B: dexterity 9, strength 4{more}"
    assert chance(Player(f"`{rules}`").game) == pytest.approx(
        odds(rules, (9, 20))["win"], abs=1e-12
    )


def test_strength_left_is_averaged_over_the_wins():
    # One hit wins. It comes first (1/2, leaving 4) or after one wound (1/4, leaving 2).
    found = odds("fight A: dexterity 9, strength 2", (9, 4))
    assert (found["win"], found["strength_left"]) == pytest.approx((3 / 4, 10 / 3))


def test_a_rule_that_counts_rounds_breaks_the_battle_off():
    found = odds("fight A: dexterity 9, strength 2; after round 2: end battle")
    assert (found["win"], found["broken_off"]) == pytest.approx((HIT * (1 + PARRY), PARRY**2))


def test_a_rules_own_dice_are_enumerated():
    found = odds("fight A: dexterity 9, strength 2; on wound: if 1d6 > 2: set blow to 0")
    assert found["win"] == pytest.approx(3 / 4)


def test_a_foe_that_heals_is_solved_as_a_gamblers_ruin():
    rules = "fight A: dexterity 9, strength 4; on hit: gain 2 ally strength` "
    rules += "`on wound: if foe strength < 4: gain 2 foe strength"
    # Two hits in a row win, and two wounds in a row lose.
    assert odds(rules, (9, 4))["win"] == pytest.approx(1 / 2)


def test_a_cure_in_battle_stops_at_initial_strength():
    # The hero cannot rise above 2, so the cure is worth nothing, and two hits must come first.
    assert odds("fight A: dexterity 9, strength 4; on hit: gain 9 strength")[
        "win"
    ] == pytest.approx(1 / 4)


def test_two_foes_together_against_a_count_of_all_throws():
    leads = Counter(a + b - c - d for a, b, c, d in product(range(1, 7), repeat=4))
    hit = sum(count for lead, count in leads.items() if lead > 0) / 1296
    # The first must fall while the second fails to wound; then it is an even fight.
    first = hit * (1 - hit) / (1 - leads[0] / 1296 * (1 - hit))
    rules = "fight A: dexterity 9, strength 2; fight B: dexterity 9, strength 2; together"
    assert odds(rules)["win"] == pytest.approx(first / 2)


def test_an_items_rule_counts_only_when_it_is_held():
    sword, rules = "`item Sword: attack +1`", "fight A: dexterity 10, strength 2"
    assert odds(rules, holding=["the sword"], declared=sword)["win"] == pytest.approx(1 / 2)
    assert odds(rules, declared=sword)["win"] == pytest.approx(435 / (435 + 721))


def test_a_battle_that_never_ends_is_not_decided():
    found = odds("fight A: dexterity 9, strength 2; damage 0; foe damage 0")
    assert (found["win"], found["lose"], found["undecided"]) == (0, 0, 1)


def test_every_hero_is_weighed_by_the_dice_that_roll_it():
    (battle,) = battles(plain_battle([(9, 10)]), None, [])
    heroes = {(each["dexterity"], each["strength"]): each["win"] for each in battle["heroes"]}
    rolls = [heroes[6 + a, 12 + b + c] for a, b, c in product(range(1, 7), repeat=3)]
    assert (len(heroes), battle["win"]) == (66, pytest.approx(sum(rolls) / 216))


def test_a_books_battles_are_listed_with_their_lines(turnto):
    turnto("new", "b")
    assert "hall (line 39): Goblin" in turnto("odds", "b.md", "--hero", "7/14")[1]


@pytest.mark.parametrize(
    "words",
    [(), ("--foe", "8"), ("--foe", "8/0"), ("--foe", "8/99999"), ("tutorial", "--with", "x")],
)
def test_bad_options_are_explained(turnto, words):
    status, printed = turnto("odds", *words)
    assert (status, "--" in printed) == (1, True)


def test_an_items_rule_counts_once_the_battle_has_given_it():
    # After two parries, the third round is a certain hit.
    rules = "fight A: dexterity 9, strength 2; after round 1: gain sword"
    found = odds(rules, declared="`item Sword: on round 3: gain 20 attack`")
    assert found["win"] == pytest.approx(HIT * (1 + PARRY) + PARRY**2)


def test_a_hero_with_too_many_rolls_to_go_through_is_refused(monkeypatch):
    monkeypatch.setattr("turnto.analysis.listing.MAX_HERO_ROLLS", 100)
    with pytest.raises(UserError, match="in over 100 ways"):
        odds("fight A: dexterity 9, strength 2", None, declared="`score Strength = 1d6+1d6`")


def test_loops_come_after_all_that_they_lead_to():
    links = {1: [2, 5], 2: [3], 3: [2, 4], 4: [5], 5: [6], 6: [5]}
    assert list(loops_from_the_end(links)) == [{5, 6}, {4}, {2, 3}, {1}]
