import re

from rig import Board, RigHandheld, needs_rig
from turnto import Handheld
from turnto.link.install import write_drive
from turnto.logs.replay import replay

PROGRAM = """
import board, busio, keypad
from adafruit_ssd1306 import SSD1306_I2C
display = SSD1306_I2C(128, 64, busio.I2C(board.GP5, board.GP4, frequency=400000))
keys = keypad.Keys((board.GP14,), value_when_pressed=False, interval=0.001)
while not keys.events.get():
    pass
display.buffer[1 + 128 + 3] = 2
display.show()
"""


@needs_rig
def test_a_button_lights_a_pixel_through_the_installed_driver(tmp_path):
    write_drive(tmp_path, [])
    (tmp_path / "code.py").write_text(PROGRAM)
    with Board(tmp_path, usb=False) as board:
        board.run(3000)
        assert not any(board.frame())
        assert board.press("a", hold=20, then=20)
        assert board.frame() == bytes(131) + b"\x02" + bytes(892)


@needs_rig
def test_one_button_script_shows_the_same_screens_here_and_on_the_desktop():
    with RigHandheld("tutorial") as pico, Handheld("tutorial") as desktop:
        assert pico.frame == desktop.frame
        for handheld in (pico, desktop):
            handheld.choose("ferry bell")
            handheld.choose("begin")
            handheld.choose("why it must be you")
            assert handheld.text.startswith("She looks you over")
        assert all(ms for _, ms in pico.latencies)
        moves = [re.findall(r"@\d+ (\w+)", handheld.log) for handheld in (pico, desktop)]
        assert moves[0] == moves[1]
        assert replay(pico.log).moves == replay(desktop.log).moves > 2
