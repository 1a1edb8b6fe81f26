import json
from pathlib import Path

import pytest

from playing import book
from turnto.analysis import practice
from turnto.analysis.games import Plan
from turnto.analysis.simulation import interval, log_of, simulate, summary
from turnto.books import load
from turnto.logs.replay import replay
from turnto_core.game import LOST, WON

ENDS = "\n\n## won\n\n`ending won`\n\n## dead\n\n`ending lost`\n"


def played(built, plan, games):
    return summary(*simulate(built, [plan], games))


def rate(source, player="sensible", games=100, **options):
    return played(book(source + ENDS, **options), Plan(player), games)["win_rate"]


def test_wilsons_interval_for_81_of_263():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)


def test_a_forced_battle_is_won_as_often_as_the_rules_say():
    built = book("## 1\n\n`fight A: dexterity 8, strength 8; ending won`")
    result = played(built, Plan(hero=(7, 14)), 600)
    low, high = result["interval"]
    assert low < 0.5566786 < high
    assert list(result["by"]["dexterity"]) == ["7"]
    assert [(end["section"], end["cause"]) for end in result["deaths"]] == [("1", "battle")]


def test_all_cores_play_the_same_games_as_one(monkeypatch):
    built = load("tutorial", fast=True)
    shared = played(built, Plan(seed=5), 210)
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    assert played(built, Plan(seed=5), 210) == shared
    assert played(built, Plan(seed=6), 210) != shared


@pytest.mark.parametrize("player", ["sensible", "random"])
def test_each_example_game_replays_to_the_same_end(player):
    built = load("tutorial", fast=True)
    result = played(built, Plan(player), 60)
    for outcome, ends in (WON, result["victories"]), (LOST, result["deaths"]):
        for end in ends:
            game = replay(log_of(built, Plan(player), end["example"]).decode(), built).game
            place = game.place().decode().lower().replace(" ", "-")
            assert (game.outcome(), place) == (outcome, end["section"])


@pytest.mark.parametrize(
    "source",
    [
        "## 1\n\n- [A](#dead)\n- [B](#won)\n- [C](#dead)",
        "## 1\n\n- [A](#2)\n- [B](#won)\n\n## 2\n\n`fight X: dexterity 20, strength 20; go to won`",
        "## 1\n\n`fight X: dexterity 20, strength 90`\n\n- [On](#won)\n"
        "- [Run](#2) `escape after round 1`"
        "\n\n## 2\n\n`if strength > initial strength - 5: go to won; else: go to dead`",
        "## 1\n\n`lose 13 strength`\n\n- [On](#2)\n\n## 2\n\n`lose 11 strength; go to won`",
        "`item Cure: on use: restore valour; lose cure`\n\n## 1\n\n`gain cure; lose 12 valour`\n\n"
        "- [On](#2)\n\n## 2\n\n`test valour; if passed: go to won; else: go to dead`",
        "`item Bomb: on use in battle: lose 90 foe strength; lose bomb`\n\n"
        "## 1\n\n`gain bomb; fight X: dexterity 20, strength 20; go to won`",
        "## 1\n\n- [A](#2)\n- [B](#3)\n- [C](#3)\n\n## 2\n\n`gain key`\n\n- [On](#4)\n\n"
        "## 3\n\n- [On](#4)\n\n"
        "## 4\n\n- [Open](#won) `if has key`\n- [Wait](#dead)",
        "## 1\n\n`ask; if answer = 731: go to won; else: go to dead`",
    ],
    ids=["deaths", "fights", "escapes", "meals", "cures", "weapons", "finds", "riddles"],
)
def test_the_sensible_player_does_far_better_than_chance(source):
    assert rate(source) > rate(source, "random") + 0.2


def test_the_sensible_player_does_not_go_round_for_ever():
    rooms = "".join(f"## {n}\n\n- [Back](#1)\n- [On](#{n + 1})\n\n" for n in range(1, 14))
    assert rate(rooms + "## 14\n\n`go to won`", games=20) == 1


def test_practice_finds_what_no_link_shows(monkeypatch):
    monkeypatch.setattr(practice, "GAMES", 50)
    monkeypatch.setattr(practice, "ROUNDS", 5)
    forks = "".join(
        f"## {n}\n\n- [A](#{n + 1})\n- [B](#{n + 1}) `set n to (n + 1)`\n\n" for n in (1, 2, 3)
    )
    source = forks + "## 4\n\nNow.\n\n- [On](#5)\n\n## 5\n\n`if n = 3: go to won; else: go to dead`"
    assert rate(source) < 0.3 < 0.9 < rate(source, "practised")


def test_a_game_that_cannot_end_is_counted_as_unfinished():
    result = played(book("## 1\n\n- [Round](#1)"), Plan(), 2)
    assert (result["unfinished"], result["stops"][0]["cause"]) == (2, "still wandering")


def test_a_section_without_links_is_no_win_in_a_book_played_by_hand():
    result = played(book("## 1\n\nThe end?", front="by hand: yes"), Plan("random"), 5)
    assert (result["wins"], result["stops"][0]["cause"]) == (0, "no link")


def test_the_command_says_what_was_never_seen(turnto):
    Path("b.md").write_text("## 1\n\n- [On](#won)" + ENDS)
    result = json.loads(turnto("simulate", "b.md", "--games", 7, "--seed", 3, "--json")[1])
    assert [result[key] for key in ("games", "wins", "sections_seen")] == [7, 7, 2]
    assert (result["never_seen"], result["random"]["games"]) == (["dead"], 7)
    assert "Never seen (1): dead" in turnto("simulate", "b.md", "--games", 7)[1]


def test_a_campaigns_game_can_be_replayed(turnto):
    turnto("new", "c", "--campaign")
    assert "By party" in turnto("simulate", "c.md", "--games", 2)[1]
    turnto("simulate", "c.md", "--game", 2, "--log", "two.log")
    assert "The core agrees" in turnto("replay", "two.log", "--book", "c.md")[1]


def test_a_hero_that_cannot_be_rolled_is_refused(turnto):
    assert "from 7/14 to 12/24" in turnto("simulate", "tutorial", "--hero", "3/14")[1]


def test_the_sensible_player_comes_to_every_section_of_the_tutorial(turnto):
    words = "simulate", "tutorial", "--games", 200, "--player", "sensible", "--json"
    result = json.loads(turnto(*words)[1])
    assert (result["sections_seen"], result["never_seen"]) == (result["sections"], [])
