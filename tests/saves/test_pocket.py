"""Dimming, the battery, the display's troubles, crashes and settings.toml."""

import errno
import random

import pytest

from playing import menu
from saves.player import everything, maze, play
from turnto import Handheld
from turnto.desktop import chip
from turnto_device import pins, settings
from turnto_device.book.play import Reader
from turnto_device.runner import Runner
from turnto_device.saves.upkeep import last_crash


@pytest.fixture
def handheld():
    with Handheld(maze()) as handheld:
        handheld.press("a")
        play(handheld, 12, random.Random(1))
        yield handheld


def leave(handheld, seconds):
    for _ in range(seconds):
        handheld.hardware.ms += 990
        handheld.wait(10)


def test_it_dims_then_blanks_then_sleeps_and_the_waking_press_does_nothing_else(handheld):
    slept = []
    handheld.hardware.sleep = lambda: slept.append(True)
    frame, contrast = handheld.frame, handheld.contrast
    leave(handheld, 58)
    assert handheld.contrast == contrast
    leave(handheld, 4)
    assert handheld.contrast < contrast and handheld.frame == frame
    leave(handheld, 120)
    assert not any(handheld.frame) and not slept
    leave(handheld, 420)
    assert slept
    handheld.hold("down", 900)
    assert (handheld.frame, handheld.contrast) == (frame, contrast)


def test_a_dim_screen_can_be_read_so_a_press_acts(handheld):
    leave(handheld, 62)
    handheld.press("b")
    assert "Quest Sheet" in handheld.text


def test_the_battery_is_in_the_menu_and_the_library_and_warns_once(handheld):
    handheld.hardware.battery = lambda: 64
    handheld.press("b")
    assert handheld.lines[0] == "maze 64%"
    handheld.choose("Library")
    assert handheld.lines[0] == "Library battery 64%"
    handheld.hardware.battery = lambda: 3
    leave(handheld, 2)
    assert "nearly flat" in handheld.text
    handheld.press("a")
    leave(handheld, 2)
    assert "nearly flat" not in handheld.text


def test_a_display_at_the_other_address_is_found(monkeypatch):
    monkeypatch.setattr(chip, "ADDRESS", 0x3D)
    handheld = Handheld(maze())
    assert "Library" in handheld.text and handheld.app.display.address == 0x3D


def test_with_no_display_it_runs_on_and_shows_the_page_once_there_is_one(monkeypatch, handheld):
    frame = handheld.frame
    with monkeypatch.context() as patch:
        patch.setattr(chip, "ADDRESS", 0x10)
        handheld.power_cycle()
        leave(handheld, 3)
        assert "no display answers" in handheld.app.display.trouble
    leave(handheld, 2)
    assert (handheld.frame, handheld.app.display.trouble) == (frame, "")


def test_an_i2c_error_in_the_middle_of_a_page_is_mended_at_once(monkeypatch, handheld):
    def glitch(wires, address, buffer, **_):
        monkeypatch.undo()
        handheld.hardware.chip.__init__()  # as after a dip in its supply
        raise OSError(errno.EIO, "I/O error")

    contrast = handheld.contrast
    monkeypatch.setattr(chip.Wires, "writeto", glitch)
    handheld.set_button("b", down=True)
    assert "Quest Sheet" in handheld.text and handheld.contrast == contrast


class SH1106:
    """From its data sheet: 132 columns, of which 2 to 129 are seen, and no wrap to the next row."""

    def __init__(self):
        self.ram = [bytearray(random.Random(row).randbytes(132)) for row in range(8)]
        self.on, self.pump, self.line, self.row, self.column, self.pending = 0, 0x8B, 0, 0, 0, 0

    @property
    def frame(self):
        assert self.on and self.pump == 0x8B and not self.line
        return b"".join(bytes(row[2:130]) for row in self.ram)

    def receive(self, message):
        for byte in message[1:]:
            if message[0] & 0x40:
                self.ram[self.row][min(131, self.column)] = byte
                self.column += 1
            elif self.pending:
                self.pump, self.pending = byte if self.pending == 0xAD else self.pump, 0
            elif byte in (0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB):
                self.pending = byte
            elif byte < 0x20:
                low = byte < 0x10
                self.column = self.column & (0xF0 if low else 15) | (byte & 15) << 4 * (not low)
            elif 0x40 <= byte < 0x80:
                self.line = byte & 63
            elif byte & 0xF8 == 0xB0:
                self.row = byte & 7
            elif byte & 0xFE == 0xAE:
                self.on = byte & 1


def test_an_sh1106_shows_the_same(monkeypatch, handheld):
    frame = handheld.frame
    monkeypatch.setattr("turnto.desktop.hardware.SSD1306", SH1106)
    handheld.hardware.sh1106 = True
    handheld.power_cycle()
    assert handheld.frame == frame
    menu(handheld, "Library")
    assert handheld.entries == ["maze"]


def guarded(handheld):
    """Runs it as the board does. The desktop otherwise lets a traceback through."""
    runner = Runner(handheld.hardware)
    runner.app, handheld.app = handheld.app, runner
    return runner


def test_a_crash_is_told_and_kept_and_the_game_goes_on(monkeypatch, handheld):
    kept, frame = everything(handheld.app.session), handheld.frame
    runner = guarded(handheld)
    with monkeypatch.context() as patch:
        patch.setattr(Reader, "press", lambda *_: 1 // 0)
        handheld.press("a")
    assert "Something went wrong" in handheld.text
    handheld.choose("OK")
    assert (everything(runner.app.session), handheld.frame) == (kept, frame)
    handheld.power_cycle()
    assert "ZeroDivisionError" in last_crash(handheld.hardware)


@pytest.mark.parametrize("way_out", ["Library", "Undo the last choice"])
def test_a_save_that_crashes_again_leads_to_the_library(monkeypatch, handheld, way_out):
    session, refresh = handheld.app.session, Reader.refresh
    bad, earlier = session.game.save(), bytes(session.journal.history.newest)
    monkeypatch.setattr(Reader, "refresh", lambda r: refresh(r) if r.book.save() != bad else 1 // 0)
    runner = guarded(handheld)
    handheld.press("b b")
    assert "went wrong again" in handheld.text
    handheld.choose(way_out)
    if way_out == "Library":
        monkeypatch.undo()
        handheld.choose("maze")
    assert runner.app.session.game.save() == (bad if way_out == "Library" else earlier)


def test_settings_are_read_as_people_write_them():
    given = {"TURNTO_SDA": "GP0", "TURNTO_SCL": 1, "TURNTO_DISPLAY": " SH1106"}
    values, troubles = settings.read(given.get)
    assert (values["sda"], values["scl"], values["display"], troubles) == (0, 1, 1, [])


@pytest.mark.parametrize(
    "given",
    [{"TURNTO_A": "left"}, {"TURNTO_A": 99}, {"TURNTO_A": 15}, {"TURNTO_I2C_HZ": 0},
     {"TURNTO_DISPLAY": "oled"}, {"TURNTO_UP": ""}],
)  # fmt: skip
def test_a_bad_setting_is_reported_and_its_default_used(given):
    values, (trouble,) = settings.read(given.get)
    assert values == settings.read({}.get)[0] and values["a"] == pins.PINS["a"]
    assert trouble.startswith("settings.toml")
