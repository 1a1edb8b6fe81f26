"""What holds for any book and any play."""

import contextlib
import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playing import book
from turnto.books import load
from turnto.books.charset import readable
from turnto.logs.replay import replay
from turnto_core.book import slots
from turnto_core.game import Refused, new_game
from turnto_core.journal import DEPTH, Journal
from turnto_core.pack import Pack, PackError

SEEDED = settings(derandomize=True, deadline=None, max_examples=60, database=None)
BY_HAND = """
## 1
A pair. `fight Rat: skill 6, stamina 4; fight Bat: skill 7, stamina 4; on wound: gain fang`
- [Run](#2) `escape`
- [Walk](#2)
## 2
Nothing.
"""
VERBS = "set", "roll", "test", "fight", "standin", "note", "unnote", "stop", "turn", "eat", "use"


def opened(built, seed):
    dice, lines = random.Random(seed), []
    game = new_game(built.open(), lambda: dice.randint(1, 6))
    journal = Journal(game, lines.append)
    journal.resume(game.save())
    return game, journal, lines


def holds(game):
    scores = range(slots.NAMES, game.counters)
    assert all(0 <= game.state[slot] <= game.initial(slot) for slot in scores)
    assert bool(game.moves()) != bool(game.outcome())
    for event in game.events + game.remarks:
        assert "\x08" not in readable(game.describe(event))
    copy = new_game(game.pack, None)
    copy.restore(game.save())
    assert (copy.checksum(), copy.moves(), copy.events) == (
        game.checksum(),
        game.moves(),
        game.events,
    )


@pytest.mark.parametrize("seed", range(5))
def test_random_play_keeps_the_rules_and_replays(seed):
    built, pick = load("tutorial", fast=True), random.Random(seed)
    game, journal, lines = opened(built, seed)
    while game.moves():
        journal.play(pick.choice(game.moves() * 3 + game.asides()))
        holds(game)
    journal.settle()
    assert replay(b"".join(lines).decode(), built).outcome == game.outcome()


@pytest.mark.parametrize("seed", range(20))
def test_any_move_by_hand_is_made_or_refused_with_nothing_changed(seed):
    built, pick = book(BY_HAND, "fighting fantasy", "by hand: yes"), random.Random(seed)
    game, journal, lines = opened(built, seed)
    made = 0
    for _ in range(300):
        numbers = [
            pick.choice([pick.randint(-2, 9), pick.randint(0, 120), 32767])
            for _ in range(pick.randint(0, 2))
        ]
        move = (
            pick.choice(game.moves())
            if game.moves() and pick.random() < 0.1
            else (pick.choice(VERBS), *numbers)
        )
        before = game.save()
        try:
            journal.play(move)
            made += 1
            holds(game)
        except Refused:
            assert game.save() == before
    journal.settle()
    assert replay(b"".join(lines).decode(), built).moves == made > 0


def test_rewind_goes_back_50_choices_to_exactly_what_was_there():
    game, journal, _ = opened(book("`gain 1d6 coins` `= coin` coins.\n\n- [Round](#start)"), 1)
    journal.play(("begin", 0))
    journal.play(("next",))
    seen = []
    for _ in range(70):
        seen.append(game.save())
        journal.play(game.moves()[0])
    journal.settle()
    assert len(journal.history) == DEPTH == 50
    assert [journal.history.back(n, bytearray()) for n in range(1, 51)] == seen[:19:-1]
    journal.rewind(7)
    assert game.save() == seen[63]
    assert [journal.history.back(n, bytearray()) for n in range(1, 44)] == seen[62:19:-1]
    journal.rewind(43)
    assert not journal.history
    assert game.save() == seen[20]


@SEEDED
@given(
    st.lists(
        st.text("abc dé’ÿ€ the ", min_size=1, max_size=900).map(str.split).filter(bool),
        min_size=1,
        max_size=6,
    )
)
def test_text_comes_out_of_a_pack_as_it_went_in(paragraphs):
    game = new_game(book("\n\n".join(map(" ".join, paragraphs))).open(), lambda: 1)
    game.play(("begin", 0))
    game.play(("next",))
    shown = "".join(readable(game.describe(event)) for event in game.events)
    assert "".join(shown.split()) == "".join(word for words in paragraphs for word in words)


def test_a_change_to_any_byte_of_a_pack_is_noticed():
    good = book("Some words. `gain lamp`").pack
    unnoticed = []
    for place in range(len(good)):
        with contextlib.suppress(PackError):
            pack = Pack(io.BytesIO(good[:place] + bytes([good[place] ^ 1]) + good[place + 1 :]))
            for record in range(pack.records):
                pack.part(record, 0)
            unnoticed.append(place)
    assert unnoticed == []


@pytest.mark.parametrize("size", [0, 5, 200, -1])
def test_a_pack_cut_short_is_noticed(size):
    with pytest.raises(PackError, match="damaged"):
        Pack(io.BytesIO(book("Some words.").pack[:size]))


def test_a_book_of_thousands_of_sections_is_read_by_seeking():
    count = 2500
    built = book(
        "".join(f"## {n}\nRoom {n}.\n- [On](#{n * 7 % count + 1})\n" for n in range(1, count + 1))
    )

    class Counted(io.BytesIO):
        taken = 0

        def read(self, size):
            self.taken += size
            return super().read(size)

    file = Counted(built.pack)
    game = new_game(Pack(file), lambda: 1)
    game.play(("begin", 0))
    game.play(("next",))
    room = 1
    for _ in range(20):
        file.taken, room = 0, room * 7 % count + 1
        game.play(game.moves()[0])
        assert readable(game.describe(game.events[0])) == f"§{room}  Room {room}."
        assert file.taken < 4000 < len(built.pack) // 5
