"""A dungeon on the handheld, by its buttons and its screen."""

from random import Random

import pytest

from dungeon.crawling import ANN, BOB, QUIET, campaign, square
from playing import menu
from turnto import Handheld
from turnto.logs.replay import replay
from turnto_core.dungeon import slots as at

RATS = (1, 2, 2, 1, 1, 1)  # then how many, and the deck


def at_camp(*names, changes=()):
    device = Handheld(campaign(*changes))
    device.press("a a")
    for name in names:
        device.choose(name)
        device.choose("Take")
    return device


def at_door(*names, changes=()):
    device = at_camp(*names or ["Ann"], changes=changes)
    device.choose("Go down")
    device.fix_dice(1)
    device.press("a a")
    return device


def rolling(device, *dice, keys="a"):
    device.fix_dice(*dice)
    device.press(keys)
    return device


def in_fight(*dice, names=("Ann",), changes=()):
    """Ann is on the high ground at (6, 0), and has yet to attack."""
    return rolling(at_door(*names, changes=changes), *RATS, *dice, keys="a a")


def state(device, seat, score):
    return device.app.session.game.state[at.SEAT * seat + score]


def offer(device):
    return device.lines[-1]


def lit(device, x, y):
    return all(column & 129 == 129 for column in device.frame[128 * y + 8 * x + 1 :][:7])


def test_the_player_makes_a_party_and_chooses_who_carries_the_lamp():
    device = at_camp("Ann", "Cat")
    device.choose("Cat")
    device.choose("Carry the lamp")
    device.press("b")
    assert device.entries[:3] == ["Ann L1, 0 gold", "Bob", "Cat, lamp L1, 0 gold"]
    device.choose("Go down")
    device.press("a a")
    assert offer(device) == "Ⓐ Cat: enter"


def test_high_ground_is_offered_and_the_direction_buttons_pick_another_square():
    device = at_door()
    assert lit(device, 6, 0)
    assert "High ground" in device.text
    device.press("down down left")
    assert (lit(device, 5, 2), lit(device, 6, 0)) == (True, False)
    assert "Level ground" in device.text
    assert state(rolling(device, *QUIET), ANN, at.SQUARE) == square(5, 2)


def test_entering_shows_the_d66_and_the_four_values():
    assert rolling(at_door(), 1, 3, 3, 2, 4, 1, 2).lines[:6] == [
        "Ann enters ⚀⚂ 13",
        "Even.",
        "Monster ⚂>3× Trap ⚁>3×",
        "Treasure ⚃>3✓ Object ⚀>3×",
        "Treasure ⚁",
        "Ann takes Potion.",
    ]


def test_an_attack_is_one_press_and_one_screen():
    device = in_fight(1, 5)
    assert offer(device) == "Ⓐ Ann: ⚔ Imp 3/6"
    rolling(device, 4, 3, 2)
    for words in "⚃>3✓", "Dodge ⚂<3×", "⚁+3-3 = 2", "☠ 5 gold":
        assert words in device.text
    assert offer(device) == "Ⓐ End the round"


def test_the_screen_says_when_an_attack_cannot_succeed():
    device = at_door(changes=("| Rat | 2 | 3", "| Rat | 2 | 4"))
    device.press("left")
    rolling(device, *RATS, 1, 1, keys="a a")
    assert offer(device) == "Ⓐ The monsters' turn"
    device.press("right")
    assert offer(device) == "Ⓐ Ann: ⚔ Rat no chance"


def test_the_monsters_turn_shows_each_roll():
    device = rolling(in_fight(1, 1), 1)
    assert offer(device) == "Ⓐ The monsters' turn"
    assert rolling(device, 5, 4, 1).lines[:3] == ["Rat ⚔ Ann -2♥", "⚄>4✓ ⚃+2-4", "Quest event ⚀"]


def test_a_square_is_picked_and_then_a_target():
    device = rolling(rolling(in_fight(1, 1), 1), 1, 1, keys="a a")
    device.press("down")
    assert offer(device) == "Ⓐ Attack from here…"
    device.press("a")
    assert (lit(device, 7, 1), lit(device, 7, 0)) == (True, True)
    assert state(rolling(device, 1), ANN, at.SQUARE) == square(7, 1)


def test_b_takes_back_the_cursor_before_it_opens_the_menu():
    device = at_door()
    first = device.frame
    device.press("down left b")
    assert device.frame == first
    device.press("b")
    assert "Party" in device.entries


def test_a_doubled_a_does_not_carry_from_a_page_into_a_move():
    device = rolling(at_door("Ann", "Bob"), *QUIET)
    for _ in range(2):
        device.set_button("a", down=True)
        device.wait(40)
        device.set_button("a", down=False)
        device.wait(60)
    assert offer(device) == "Ⓐ Bob: enter"


def test_warriors_go_in_any_order():
    device = rolling(at_door("Ann", "Bob", "Cat"), *QUIET, keys="a a")
    menu(device, "Cat's turn")
    assert offer(device) == "Ⓐ Cat: enter"


def test_the_party_leaves_with_one_press():
    device = rolling(at_door("Ann", "Bob"), *QUIET, *QUIET, 1, keys="a a a a a")
    assert offer(device) == "Ⓐ Go on"
    assert rolling(device, 6).lines == ["Passage ⚅"]


def test_fight_it_out_plays_until_the_room_is_clear():
    device = in_fight(2, 1, 1)
    device.fix_dice(6, 6, 1, 1, 1, 1, 1, 6, 6)
    menu(device, "Fight it out")
    assert (offer(device), state(device, ANN, at.GOLD)) == ("Ⓐ Go on", 20)


def test_fight_it_out_stops_when_a_warrior_is_in_danger():
    device = in_fight(1, 4)
    device.fix_dice(1, 6, 2, 1)
    menu(device, "Fight it out")
    assert device.lines[:2] == ["Ann is in danger!", "Ogre ⚔ Ann -7♥"]
    device.press("a")
    assert offer(device) == "Ⓐ Ann: heal Ann"


def test_fight_it_out_leaves_treasure_to_the_player():
    device = in_fight(3, 1, 1, 1, changes=("First.", "`on start: gain bomb`"))
    menu(device, "Fight it out")
    assert "Ann: use Bomb?" in device.text


def test_treasure_is_used_equipped_and_handed_over_from_the_party_sheet():
    kit = ("First.", "`on start: gain sword; gain knife; gain potion`")
    device = rolling(at_door("Ann", "Bob", changes=kit), *QUIET, *QUIET, 1, keys="a a a a a")
    menu(device, "Party", "Ann", "Knife", "Equip it")
    assert "Str 4" in device.text
    device.choose("Sword")
    device.choose("Hand it to Bob")
    assert state(device, BOB, at.STRENGTH) == 5
    device.choose("Potion")
    device.choose("Use it")
    assert "Ann uses Potion." in device.text


def test_the_monsters_page_describes_them():
    device = in_fight(3, 1, 1, 4)
    menu(device, "Monsters")
    assert device.entries == ["Rat 2", "Ogre 1"]
    device.press("a")
    assert device.lines[:2] == ["Rat ♥1", "Thin."]


def test_retreat_asks_first_and_the_map_shows_the_room_that_was_fled():
    device = rolling(at_door(), *QUIET, 1, 6, keys="a a a a a")
    menu(device, "Retreat")
    assert device.selected == "No"
    device.fix_dice(1)
    device.choose("Retreat")
    assert device.lines[0] == "Back to: Hall"
    menu(device, "Map")
    assert offer(device) == "1. Hall here"
    device.press("right")
    assert offer(device) == "2. Passage fled"


def test_levels_are_bought_in_camp():
    device = at_camp("Ann", changes=("It begins.", "`gain 250 gold; ending won`"))
    device.choose("Go down")
    device.choose("Back to camp")
    assert device.selected == "Ann, lamp ▲L1, 250 gold"
    device.press("a a")
    assert (device.entries[0], device.selected) == ("Ann, lamp L2, 50 gold", "Go down")


def test_rewind_undoes_a_turn_and_a_power_cut_loses_nothing():
    device = in_fight(2, 1, 1)
    before = device.frame
    after = rolling(device, 6, 6).frame
    device.power_cycle()
    assert device.frame == after != before
    menu(device, "Rewind")
    device.press("a a")
    assert device.frame == before


@pytest.mark.parametrize("seed", range(3))
def test_any_buttons_at_all_make_a_log_that_replays(seed):
    rng, device = Random(seed), at_door("Ann", "Bob", "Cat")
    for _ in range(300):
        device.press(rng.choice(["a"] * 6 + ["b", "up", "down", "left", "right"]))
    assert replay(device.log, campaign()).moves > 20


def test_the_cursor_moves_just_after_a_checkpoint_has_dropped_the_room():
    steady, saved = in_fight(1, 1), in_fight(1, 1)
    assert saved.app.session.make_room("")
    saved.set_button("left", down=True)
    saved.set_button("left", down=False)
    steady.press("left")
    assert saved.frame == steady.frame


def test_a_checkpoint_leaves_the_room_to_a_player_who_is_steering_or_in_the_menu():
    for keys in "left", "b":
        device = in_fight(1, 1)
        device.press(keys)
        assert not device.app.session.make_room("")


def test_the_menu_is_made_again_after_a_screen_that_changed_the_game():
    device = in_fight(1, 1, names=("Ann",))
    device.press("b")
    before = device.entries
    device.app.session.game.state[at.SEAT * ANN + at.TURN] = at.DONE
    device.choose("Party")
    device.press("b")
    assert any("Ann" in entry for entry in before)
    assert not any("Ann" in entry for entry in device.entries)
