"""`turnto play` and the Python handle, on the real firmware."""

import re
from pathlib import Path

import pytest

from lanterns import lantern, packs_on
from plugged import turnto
from turnto import Handheld
from turnto.desktop import session, terminal, window
from turnto.desktop.live import Live
from turnto.desktop.look import CAPS, DOT, PICTURE
from turnto.errors import UserError

pygame = window.pygame
MANUAL = Path(__file__).parents[2] / "docs" / "testing-firmware.md"
INTO_THE_STORY = "a a a a a a a a"


def log_of(seed, dice=()):
    with Handheld("tutorial", seed=seed) as handheld:
        handheld.fix_dice(*dice)
        handheld.press(INTO_THE_STORY)
        return handheld.log


def test_the_manuals_first_example_passes():
    names = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1], names)
    (example,) = (value for name, value in names.items() if name.startswith("test_"))
    example()


def test_the_seed_decides_the_dice():
    assert log_of(seed=1) == log_of(seed=1) != log_of(seed=2)


def test_fixed_dice_come_first_and_in_order():
    assert "".join(re.findall(r"dice (\d+)", log_of(seed=1, dice=[6, 1, 4]))).startswith("614")


def test_a_die_has_no_seven():
    with Handheld("tutorial") as handheld, pytest.raises(ValueError, match="1 to 6"):
        handheld.fix_dice(7)


def test_keys_print_the_last_screen_and_add_to_the_log(tmp_path, home):
    log, picture = tmp_path / "game.log", tmp_path / "screen.png"
    log.write_text("earlier\n")
    options = ["--seed", 1, "--keys", INTO_THE_STORY, "--log", log, "--screenshot", picture]
    printed = turnto("play", "tutorial", *options)
    with Handheld("tutorial") as handheld:
        handheld.press(INTO_THE_STORY)
        assert printed.splitlines() == handheld.lines
        assert log.read_text() == "earlier\n" + handheld.log
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert not (home / "desktop").exists()


def test_with_nowhere_to_play_it_says_how_to_run_unattended():
    with pytest.raises(UserError, match="--keys"):
        turnto("play", "tutorial", "--terminal")


def test_a_second_play_leaves_the_first_ones_books_alone(home, monkeypatch):
    shown = []

    def front_end(live):
        shown.append(live.handheld.text)

    monkeypatch.setattr(session, "_front_end", lambda _: (front_end, False))
    with Handheld(lantern(), drive=home / "desktop") as first:
        turnto("play", "tutorial")
        assert packs_on(first) == {"lantern": lantern().pack}
    turnto("play", "tutorial")
    assert ["Another turnto play" in text for text in shown] == [True, False]


def test_what_install_writes_is_what_the_handheld_plays(tmp_path):
    assert "Ferry Bell" in turnto("install", "tutorial", "--drive", tmp_path)
    assert "Ferry Bell" in Handheld(drive=tmp_path).text


def test_a_new_pico_is_told_which_uf2_to_get(tmp_path):
    (tmp_path / "INFO_UF2.TXT").write_text("Board-ID: RP2350\n")
    with pytest.raises(UserError, match=r"(?s)board/raspberry_pi_pico2/.*--uf2"):
        turnto("install", "--drive", tmp_path)
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.filterwarnings("ignore:no fast renderer")
@pytest.mark.parametrize("by", ["keyboard", "mouse"])
def test_the_window_takes_a_press_and_shows_the_displays_pixels(by, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert window.find_display()
    with Handheld("tutorial") as handheld, Handheld("tutorial") as scripted:
        scripted.press("a")
        view = window.Window(Live(handheld))
        if by == "keyboard":
            event = pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN)
        else:
            event = pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=CAPS["a"][0])
        pygame.event.post(event)
        assert view.update()
        glass = view.surface.subsurface(PICTURE)
        shown = bytes(
            sum((glass.get_at((x * DOT, (page * 8 + y) * DOT)).g > 64) << y for y in range(8))
            for page in range(8)
            for x in range(128)
        )
        assert shown == scripted.frame
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_q))
        assert not view.update()
    pygame.quit()


@pytest.mark.parametrize(("size", "corner"), [((80, 24), "│⠑"), ((130, 35), "│▀▄")])
def test_the_terminal_picture_fits_the_terminal(size, corner):
    lines = terminal.draw(b"\x01\x02" + bytes(1022), *size)
    assert lines[1].startswith(corner)
    assert max(map(len, lines)) <= size[0]
    assert len(lines) <= size[1]
