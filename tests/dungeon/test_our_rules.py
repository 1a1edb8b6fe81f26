"""The rules that fill the kit's silences."""

import pytest

from dungeon.crawling import ANN, BOB, CAT, DAN, QUIET, Party, campaign, square
from turnto_core.dungeon import slots as at
from turnto_core.dungeon.advice import advise
from turnto_core.game import LOST, PLAYING, WON, Refused, new_game

HERE, THERE, BESIDE = square(3, 3), square(4, 3), square(2, 3)
BUSY = [1, 2, 2, 1, 1, 1]  # an event whose monsters are triggered


def test_a_party_is_one_to_four_different_warriors():
    extra = ("## Battle", "| Eve | 2 | 4 | 3 | 3 | 2 | 10 |\n## Battle")
    party = Party(size=0, camped=True, changes=extra)
    assert party.verbs == {"join"}
    assert ("join", 1) not in party.play("join", 1).game.moves()
    assert "join" not in Party(size=4, camped=True, changes=extra).verbs


def test_a_round_is_warriors_in_any_order_then_monsters_then_the_quest_event():
    party = Party(HERE, BESIDE).put("Rat", THERE)
    party.play("move", BOB, BESIDE).play("move", ANN, HERE)
    assert party.verbs == {"round", "retreat"}
    assert party.play("round", dice=[1, 1]).shown == "Rat ⚔ Ann ⚀>4× Quest event ⚀ Silence."
    assert party.game.ready() == [at.SEAT * ANN, at.SEAT * BOB]


def test_a_turn_is_a_move_of_up_to_move_squares_and_an_attack_on_any_of_eight():
    party = Party(HERE)
    assert sorted(party.game.reach(at.SEAT)) == [
        square(x, y) for y in range(1, 6) for x in range(1, 6)
    ]
    ring = [square(x, y) for y in (2, 3, 4) for x in (2, 3, 4) if (x, y) != (3, 3)]
    party.put("Rat", *ring, square(5, 3))
    attacks = [move[2:] for move in party.game.moves() if move[0] == "attack"]
    assert sorted(attacks) == [(HERE, target) for target in ring]


def test_friends_let_each_other_by_and_monsters_do_not():
    party = Party(room=6, size=2)
    for seat, x in (ANN, 0), (BOB, 1):
        party.play("enter", seat, square(x, 2), dice=QUIET)
    party.play("round", dice=[1]).put("Rat", square(3, 2))
    party[ANN, at.MOVE] = 8
    assert party.game.reach(at.SEAT) == [square(0, 2), square(2, 2)]


@pytest.mark.parametrize(
    "move",
    [
        ("move", ANN, square(6, 3)),
        ("move", ANN, 99),
        ("move", ANN, -1),
        ("move", 7, HERE),
        ("move",),
        ("attack", ANN, HERE, BESIDE),
        ("attack", ANN, HERE),
        ("heal", ANN, HERE, ANN),
        ("use", ANN, HERE, 10),
        ("enter", ANN, BESIDE),
        ("onward",),
        ("level", ANN),
        ("equip", ANN, 0),
        ("dance",),
    ],
)
def test_a_move_that_is_not_on_offer_changes_nothing(move):
    party = Party(HERE).put("Rat", THERE)
    before = party.game.save()
    with pytest.raises(Refused):
        party.play(*move)
    assert party.game.save() == before


def test_monsters_that_do_not_fit_wait_at_the_doors_and_leave_room_for_the_party():
    party = Party(room=6, size=3)
    party.play("enter", ANN, square(3, 2), dice=[1, 1, 2, 1, 1, 1, 6, *[1] * 6])
    assert sorted(party.monsters) == [square(x, 2) for x in (1, 2, 4, 5, 6)]
    assert party.game.at_doors() == 1
    assert len(party.game.reach(at.SEAT * BOB)) == 2


def test_monsters_at_the_doors_keep_a_room_from_being_clear_and_come_in_there():
    party = Party(HERE)
    party[party.game.waiting + party.number("Rat")] = 5
    assert "onward" not in party.verbs
    party.play("round", dice=[1])
    assert {square(0, 0), square(7, 5)} < set(party.monsters)
    assert (len(party.monsters), party.game.at_doors()) == (4, 1)


def test_a_monster_approaches_the_nearest_warrior():
    party = Party(square(0, 2), square(7, 2)).put("Ogre", square(4, 2)).play("round", dice=[1])
    assert party.monsters == {square(5, 2): "Ogre"}


def test_a_monster_climbs_to_a_warrior_on_high_ground():
    party = Party(square(6, 1)).put("Rat", square(5, 1)).play("round", dice=[5, 6, 1])
    assert party.monsters == {square(6, 0): "Rat"}
    assert party[ANN, at.WOUNDS] == 10 - (2 + 6 - 3 - 1)


@pytest.mark.parametrize(("dice", "wounds"), [([4], 10), ([5, 2], 10), ([5, 3, 4], 7)])
def test_a_monster_attacks_by_the_same_three_steps(dice, wounds):
    party = Party(square(0, 0), square(0, 1), HERE).put("Rat", THERE)
    assert party.play("round", dice=[*dice, 1])[CAT, at.WOUNDS] == wounds


def test_damage_is_never_negative_and_a_hit_for_nothing_earns_no_share():
    party = Party(HERE, square(3, 2)).put("Ogre", THERE)
    party[at.LIFE + THERE] = 1
    assert party.play("attack", ANN, HERE, THERE, dice=[6, 1])[at.LIFE + THERE] == 1
    party.play("attack", BOB, square(3, 2), THERE, dice=[6, 4])
    assert (party[ANN, at.GOLD], party[BOB, at.GOLD]) == (0, 313)


def test_a_turn_on_an_untrodden_square_of_a_clear_room_rolls_again():
    party = Party(HERE)
    assert party.play("move", ANN, THERE, dice=QUIET).shown.startswith("Ann searches ⚀⚀ 11")
    assert party.play("round", dice=[1]).play("move", ANN, HERE).shown == ""
    party.play("round", dice=[1]).put("Rat", square(7, 5))
    assert party.play("move", ANN, BESIDE).shown == ""


def into_second_room(size=1):
    party = Party(*[HERE, BESIDE][:size]).play("onward", dice=[1])
    for seat, place in enumerate([HERE, BESIDE][:size], 1):
        party.play("enter", seat, place, dice=QUIET)
    return party


def test_retreat_gives_each_neighbouring_monster_a_free_attack_and_no_progress():
    party = into_second_room().play("round", dice=[2])
    party.put("Rat", THERE, BESIDE, square(7, 0))
    assert "onward" not in party.verbs
    party.play("retreat", dice=[6, 6, 6, 3, 1])
    assert party[ANN, at.WOUNDS] == 10 - 4 - 1
    assert "Back to: Hall" in party.shown
    assert party.play("onward", dice=[1])[at.PROGRESS] == 0


def test_retreat_from_the_first_room_loses_the_quest_but_not_the_party():
    party = Party(HERE).play("retreat")
    assert (party.game.outcome(), party.game.party()) == (LOST, [at.SEAT])


def test_waiting_brings_danger_and_never_progress():
    party = Party(HERE).play("round", dice=[2, 1])
    assert list(party.monsters.values()) == ["Rat"]
    party.play("attack", ANN, HERE, THERE, dice=[6, 6])
    assert party.play("onward", dice=[1])[at.PROGRESS] == 0


def to_the_lair():
    party = Party()
    for _ in range(2):
        party.play("enter", ANN, HERE, dice=QUIET).play("round", dice=[2])
        party.play("onward", dice=[1] * (not party[at.PROGRESS]))
    assert party.shown == "The turn."
    return party.play("onward")


def test_a_room_that_the_quest_calls_for_is_met_again_after_a_retreat():
    party = to_the_lair().play("retreat", dice=[1]).play("onward")
    assert party.monsters == {square(7, 2): "Rat"}


def test_survivors_keep_gold_and_gear_buy_levels_and_go_down_again():
    party = to_the_lair().give(ANN, "Knife").play("enter", ANN, square(6, 2), dice=QUIET)
    party[ANN, at.GOLD], party[ANN, at.TOUGHNESS] = 195, 1
    party.play("round", dice=[5, 1, 1])
    assert party.game.outcome() == PLAYING
    party.play("attack", ANN, square(6, 2), square(7, 2), dice=[6, 6])
    assert party.game.outcome() == WON
    party.play("camp").play("level", ANN)
    assert [party[ANN, n] for n in (at.LEVEL, at.GOLD, at.WOUNDS, at.TOUGHNESS)] == [2, 5, 12, 3]
    assert (party.pack(ANN), party[ANN, at.STRENGTH]) == (["Knife*"], 4)
    assert "level" not in party.verbs
    party.play("descend").play("onward", dice=[1])
    assert (party.game.outcome(), party[at.PROGRESS], party[at.ROOMS]) == (PLAYING, 0, 1)


def test_battle_levels_stop_at_10():
    party = Party(camped=True)
    party[ANN, at.GOLD] = 30_000
    while "level" in party.verbs:
        party.play("level", ANN)
    assert (party[ANN, at.LEVEL], party[ANN, at.GOLD]) == (10, 30_000 - 5400)


def with_ann_down():
    party = Party(HERE, BESIDE).put("Ogre", THERE).play("round", dice=[6, 6, 1])
    assert "☠ Ann is down!" in party.shown
    party[at.FIGURE + THERE] = 0
    return party


def test_a_warrior_who_is_down_dies_when_the_next_round_ends():
    party = with_ann_down()
    assert party.game.ready() == [at.SEAT * BOB]
    assert "onward" not in party.verbs
    assert "Ann is dead." in party.play("round", dice=[1]).shown
    assert (party.game.party(), party[at.LAMP]) == ([at.SEAT * BOB], at.SEAT * BOB)


def test_a_warrior_who_is_healed_in_time_lives():
    party = with_ann_down().play("heal", BOB, BESIDE, ANN, dice=[3]).play("round", dice=[1])
    assert (party[ANN, at.WOUNDS], party[BOB, at.BANDAGES]) == (3, 0)
    assert "heal" not in {move[0] for move in party.game.actions(at.SEAT * BOB, BESIDE)}


def test_healing_adds_the_healers_score_and_stops_at_full_wounds():
    for wounds, after in (1, 7), (8, 10):
        party = Party(HERE)
        party[ANN, at.WOUNDS] = wounds
        assert party.play("heal", ANN, HERE, ANN, dice=[4])[ANN, at.WOUNDS] == after


def test_the_quest_is_lost_when_nobody_stands():
    party = Party(HERE).put("Ogre", THERE).play("round", dice=[6, 6])
    assert (party.game.outcome(), party.game.party()) == (LOST, [])
    assert party.play("camp").verbs == {"join"}


def test_better_gear_goes_on_and_one_of_each_sort_is_worn():
    party = Party(HERE).give(ANN, "Knife", "Sword", "Knife")
    assert party.pack(ANN) == ["Knife", "Sword*", "Knife"]
    assert (party[ANN, at.STRENGTH], party[ANN, at.MOVE]) == (5, 1)
    party.play("equip", ANN, 0)
    assert (party[ANN, at.STRENGTH], party[ANN, at.MOVE], party[ANN, at.TURN]) == (4, 2, at.READY)


def test_in_a_fight_things_are_handed_only_to_a_neighbour():
    party = Party(HERE, BESIDE, square(7, 0)).give(ANN, "Sword")
    assert ("give", ANN, 0, CAT) in party.game.moves()
    assert ("give", ANN, 0, CAT) not in party.put("Rat", THERE).game.moves()
    party.play("give", ANN, 0, BOB)
    assert [party[seat, at.STRENGTH] for seat in (ANN, BOB)] == [3, 5]


def test_what_does_not_fit_goes_to_a_friend_and_then_turns_to_gold():
    party = Party(HERE, BESIDE).give(ANN, *["Potion"] * 15)
    assert (len(party.pack(ANN)), len(party.pack(BOB)), party[ANN, at.GOLD]) == (7, 7, 10)


def test_using_a_treasure_spends_it_and_the_turn():
    party = Party(HERE).give(ANN, "Bomb").put("Rat", THERE, square(5, 3)).put("Ogre", BESIDE)
    party.play("use", ANN, HERE, party.number("Bomb"))
    assert party.monsters == {BESIDE: "Ogre", square(5, 3): "Rat"}
    assert (party[at.LIFE + BESIDE], party[ANN, at.GOLD], party.pack(ANN)) == (4, 10, [])
    assert party.game.ready() == []


def test_gear_is_sold_in_camp():
    party = Party(camped=True).give(ANN, "Sword").play("sell", ANN, 0)
    assert (party[ANN, at.GOLD], party[ANN, at.STRENGTH]) == (50, 3)


def test_four_warriors_at_level_10_meet_240_monsters():
    party = Party(size=4)
    for seat in ANN, BOB, CAT, DAN:
        party[seat, at.LEVEL] = 10
        party.play(
            "enter", seat, party.game.reach(at.SEAT * seat)[0], dice=BUSY + [6] * 10 + [1] * 60
        )
    assert (len(party.monsters), party.game.at_doors()) == (44, 196)
    assert len(party.game.save()) < 1000


def test_the_trail_forgets_the_oldest_rooms():
    party = Party(HERE)
    for _ in range(45):
        party.play("onward", dice=[1]).play("enter", ANN, HERE, dice=QUIET).play("round", dice=[1])
    assert (party[at.ROOMS], party[at.STEPS], party[at.COUNTERS]) == (46, 40, 0)


def keys(built):
    pack = built.open()
    return [pack.name(number)[0] for number in range(pack.names)]


def test_a_new_edition_adopts_the_party_by_names():
    party = Party(HERE, BESIDE).give(BOB, "Potion", "Knife", "Bomb")
    party[BOB, at.GOLD], party[BOB, at.LEVEL] = 77, 3
    changes = (
        *("| Ann |", "| Zoe | 2 | 4 | 3 | 3 | 2 | 10 |\n| Amy |"),
        *("20 | +1 strength", "20 | +3 strength"),
        *("| Potion | use", "| Tonic | use", "2 | Potion", "2 | Tonic"),
    )
    later = Party(camped=True, changes=changes)
    before = later.game.save()
    snapshot = later.game.adopt(party.game.save(), keys(campaign()))
    assert later.game.save() == before
    later.game.restore(snapshot)
    assert (later.game.party(), later[BOB, at.KIND]) == ([at.SEAT * BOB], later.number("Bob"))
    assert [later[BOB, n] for n in (at.GOLD, at.LEVEL, at.FULL, at.STRENGTH)] == [77, 3, 14, 6]
    assert later.pack(BOB) == ["Knife*", "Bomb"]
    later.play("descend").play("onward", dice=[1]).play("enter", BOB, HERE, dice=QUIET)


def test_an_edition_with_none_of_the_party_adopts_nothing():
    game = new_game(campaign("| Ann |", "| Amy |").open(), None)
    assert game.adopt(Party(HERE).game.save(), keys(campaign())) is None
    assert game.adopt(b"short", []) is None


def test_nobody_is_advised_to_heal_a_warrior_whose_full_wounds_are_gone():
    party = Party(HERE, BESIDE)
    party[ANN, at.BANDAGES], party[BOB, at.DOWN] = 2, 1
    party[BOB, at.FULL] = party[BOB, at.WOUNDS] = 0
    assert advise(party.game) in party.game.moves()
