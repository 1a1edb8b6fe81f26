"""`new`, `play --at` and `play --watch`."""

from pathlib import Path

import pytest
from PIL import Image

from turnto.books import load
from turnto.desktop import session

BOOK = """\
## hall

`once: gain 2 candles`

- [Down](#cellar)

## cellar

Damp. You have `= candles` candles and `= strength` of `= initial strength`.

- [Up](#hall)
- [Unlock](#out) `if has brass key`

## out

`gain brass key; ending won`
"""


@pytest.mark.parametrize("kind", [(), ("--campaign",)])
def test_a_new_source_passes_a_strict_check(turnto, kind):
    turnto("new", "The Salt Stair: Part 2", *kind)
    assert load("the-salt-stair-part-2.md").title == "The Salt Stair: Part 2"
    assert turnto("check", "the-salt-stair-part-2.md", "--strict")[0] == 0


def test_new_takes_a_path_and_leaves_a_file_that_is_there(turnto):
    turnto("new", "books/salt-stair.md")
    Path("books/salt-stair.md").write_text("Mine")
    assert turnto("new", "books/salt-stair.md")[0] == 1
    assert Path("books/salt-stair.md").read_text() == "Mine"


def test_at_starts_anywhere_with_chosen_scores_and_items(turnto):
    Path("b.md").write_text(BOOK)
    chosen = ["--with", "Brass Key", "--with", "candles = 7", "--with", "strength=3/30"]
    status, screen = turnto("play", "b.md", "--at", "#Cellar", *chosen, "--keys", "", "--log", "l")
    assert (status, "7 candles and 3 of 30" in " ".join(screen.split())) == (0, True)
    assert "Unlock" in screen
    assert turnto("replay", "l", "--book", "b.md")[0] == 0


@pytest.mark.parametrize(("heading", "name"), [("2. The Cellar", "2"), ("Погреб", "погреб")])
def test_at_takes_any_name_that_a_link_does(turnto, heading, name):
    source = BOOK.replace("## cellar", f"## {heading}").replace("#cellar", f"#{name}")
    Path("b.md").write_text(source, encoding="utf-8")
    assert "Damp." in turnto("play", "b.md", "--at", name, "--keys", "")[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--at", "celar"), 'Did you mean "cellar"?'),
        (("--with", "bras key"), 'Did you mean "brass key"?'),
        (("--with", "strength"), "needs its value"),
        (("--with", "strength=0"), "from 1 to"),
        (("--with", "strength=9/4"), "from 1 to 4"),
        (("--watch",), "cannot go with --keys"),
    ],
)
def test_a_start_that_cannot_be_made_is_explained(turnto, words, cause):
    Path("b.md").write_text(BOOK)
    status, printed = turnto("play", "b.md", *words, "--keys", "")
    assert (status, cause in printed) == (1, True)


def test_a_log_is_never_added_to_a_source(turnto):
    Path("b.md").write_text(BOOK)
    assert turnto("play", "--log", "b.md", "--keys", "a a")[0] == 1
    assert Path("b.md").read_text() == BOOK


@pytest.fixture
def watching(turnto, monkeypatch):
    """Runs `play --watch` with a function of the handheld and of `save` in the window's place."""

    def run(script, *words):
        def show(live):
            def save(text=None):
                if text is not None:
                    Path("b.md").write_text(text)
                live.catch_up()
                live.catch_up()

            script(live.handheld, save)

        monkeypatch.setattr(session, "_front_end", lambda _: (show, True))
        assert turnto("play", "b.md", "--watch", *words)[0] == 0

    Path("b.md").write_text(BOOK)
    return run


def test_watch_shows_the_new_words_at_the_same_place_with_the_same_hero(watching):
    def script(handheld, save):
        handheld.choose("Down")
        save("## attic\n\n`gain hat; ending lost`\n\n---\n\n" + BOOK.replace("Damp", "Bone dry"))
        assert "Bone dry. You have 2 candles" in handheld.text

    watching(script, "--at", "hall")


def test_a_mistake_is_shown_and_the_place_survives_it(watching):
    def script(handheld, save):
        save(BOOK.replace("(#hall)", "(#hal)"))
        assert "Line 11: no section" in handheld.text
        Path("b.md").unlink()
        save()
        save(BOOK.replace("Damp", "Mended"))
        assert "Mended" in handheld.text

    watching(script, "--at", "cellar")


def test_a_changed_picture_reloads_too(watching):
    def script(handheld, save):
        dark = handheld.frame
        Image.new("L", (128, 64), 255).save("wall.png", compress_level=0)
        save()
        assert handheld.frame != dark

    Image.new("L", (128, 64), 0).save("wall.png")
    Path("b.md").write_text(BOOK.replace("Damp.", "![](wall.png)\n\nDamp."))
    watching(script, "--at", "cellar")


def test_watch_resumes_the_saved_game_and_at_leaves_it_alone(watching):
    def begin(handheld, _):
        handheld.choose("Begin")
        handheld.press("a")
        handheld.choose("Down")

    def look(handheld, _):
        assert "You have 2 candles" in handheld.text

    watching(begin)
    watching(lambda handheld, _: handheld.press("a"), "--at", "out")
    watching(look)
