"""The installed firmware on the emulated Pico, played like `turnto.Handheld`."""

import re
import tempfile
from pathlib import Path

from rig.board import CONSOLE, DATA, Board
from turnto.desktop.controls import Controls
from turnto.link.install import write_drive
from turnto.link.shelf import load_shelf
from turnto_device.saves.starting import FINDING
from turnto_device.saves.upkeep import size_for

BOOT_LIMIT_MS = 10_000
ANSWER_LIMIT_MS = 1500
STILL_MS = 340  # longer than A is ignored for when choices appear
WATCH_HEAP = """
import gc
from turnto_device.wiring import Pico
def _tidy(self, unused=(), tidy=Pico.tidy):
    tidy(self, unused)
    print("free", gc.mem_free())
Pico.tidy = _tidy
"""


class RigHandheld(Controls):
    """`ballast_kb` of the heap is taken away before the firmware starts.

    `latencies` gets (button, ms from its edge to the last changed pixel) for each press, with None
    for a press that changed nothing. A traceback on the console fails the step that caused it.
    `saves` is a backup to start from. With `watch_heap`, `free` has the bytes of heap that were
    free after each collection.
    """

    def __init__(self, *books, ballast_kb=0, seed=1, usb=True, saves=None, watch_heap=False):
        self.latencies = []
        self.console = ""
        self._log = b""
        with tempfile.TemporaryDirectory() as folder:
            drive = Path(folder)
            write_drive(drive, load_shelf(books))
            if saves:
                (drive / "saves.bin").write_bytes(saves.ljust(size_for(len(books)), b"\0"))
            # Each is 1 KB with its header.
            ballast = f"_ballast = [bytearray(1008) for _ in range({ballast_kb})]\n"
            before = ballast * bool(ballast_kb) + WATCH_HEAP * watch_heap
            (drive / "code.py").write_text(before + (drive / "code.py").read_text())
            self.board = Board(drive, usb=usb, seed=seed)
        try:
            self._await_first_screen()
        except BaseException:
            self.close()
            raise

    def power_cycle(self, flash=None):
        self._listen()
        self.board.power_cycle(flash)
        self._await_first_screen()

    def close(self):
        self.board.close()

    def set_button(self, button, *, down):
        self.board.set_button(button, down=down)

    def wait(self, ms):
        self.board.run(ms)
        self._listen()

    def hold(self, button, ms):
        pressed_at = self.board.status["ms"]
        super().hold(button, ms)
        self._await_still_screen(pressed_at, ms + ANSWER_LIMIT_MS)
        self.latencies.append((button, self.board.last_change_after(pressed_at)))

    @property
    def free(self):
        return [int(count) for count in re.findall(r"free (\d+)\r", self.console)]

    @property
    def latency(self):
        """Of the last press."""
        return self.latencies[-1][1]

    @property
    def frame(self):
        frame = self.board.frame()
        return frame if self.board.status["lit"] else bytes(len(frame))

    @property
    def log(self):
        return self._log.decode("cp1252", "replace")

    def _listen(self):
        self._log += self.board.read(DATA)
        self.console += self.board.read(CONSOLE).decode(errors="replace")
        if "Traceback" in self.console:
            self.board.run(100)
            rest = self.board.read(CONSOLE).decode(errors="replace")
            raise AssertionError(f"The firmware stopped:\n{self.console[-1000:]}{rest}")

    def _await_first_screen(self):
        self._await_still_screen(0, BOOT_LIMIT_MS)
        self.first_screen_ms = self.board.last_change_after(0)
        assert self.first_screen_ms, f"No screen came up:\n{self.console}"
        self.game_ms = self.first_screen_ms
        while FINDING.decode() in self.text:
            assert self.board.status["ms"] < BOOT_LIMIT_MS, f"The game never came:\n{self.console}"
            self._await_still_screen(self.board.status["ms"], BOOT_LIMIT_MS)
            self.game_ms = self.board.last_change_after(0)

    def _asks_to_wait(self):
        return any(words in self.text for words in ("Opening…", "One moment…"))

    def _await_still_screen(self, since, limit_ms):
        """As a player does, waits for a slow screen to come, and then takes it in."""
        while (waited := self.board.status["ms"] - since) < limit_ms:
            changed = self.board.last_change_after(since)
            if changed and waited - changed >= STILL_MS and not self._asks_to_wait():
                return
            self.wait(20)
