"""The desktop's stand-ins for the Pico's buttons, clock, dice, flash and serial port."""

from __future__ import annotations

import random
import shutil
from collections import deque
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from turnto.desktop.chip import SSD1306, Bus
from turnto.desktop.memory import Nvm
from turnto.desktop.port import Port
from turnto_device.hardware import TICKS_PERIOD, Hardware
from turnto_device.saves.store import FILE

# As on the board, the ticks wrap about a minute after power-on, so that a mistake shows early.
FIRST_TICK = TICKS_PERIOD - 65_000
# More than on a board: the desktop keeps the saves of every book that it has ever been given.
SAVES_SIZE = 1 << 20
IN_USE = b"Another turnto play has these saves. Close it, then start this one again."


def lock_of(drive: Path) -> BaseFileLock:
    """Held by the handheld that may write this drive."""
    return FileLock(drive / "saves.lock", blocking=False, thread_local=False)


def is_in_use(drive: Path) -> bool:
    try:
        with lock_of(drive):
            return False
    except Timeout:
        return True


class Desktop(Hardware):
    port: Port

    def __init__(self, drive: Path, seed: int | None) -> None:
        super().__init__()
        self.root = f"{drive.as_posix()}/"
        self.port = Port()
        self.fixed_dice: deque[int] = deque()
        self._random = random.SystemRandom() if seed is None else random.Random(seed)
        self._lock = lock_of(drive)
        self.restarting = False
        self.power_on()

    def power_on(self) -> None:
        self.ms = 0
        self.chip = SSD1306()
        self.i2c = Bus(self.chip)
        self.edges: deque[tuple[int, bool, int]] = deque()
        self.restarting = False
        self.power_off()
        try:
            self._lock.acquire()
        except Timeout:
            self.writable, self.unsaved = False, IN_USE
        else:
            self.writable, self.unsaved = True, b""
        self.open_flash()

    def open_flash(self) -> None:
        self.nvm = Nvm(Path(self.root, "nvm.bin"))
        if self.writable and not self.exists(FILE):
            with Path(self.root, FILE).open("wb") as file:
                file.truncate(SAVES_SIZE)
        self.open_saves()

    def power_off(self) -> None:
        if self.saves:
            self.saves.close()
        self.saves = None
        self._lock.release()

    def sync(self) -> None:
        if self.saves:
            self.saves.flush()

    def free(self) -> int:
        return shutil.disk_usage(self.root).free

    def restart(self) -> None:
        self.restarting = True

    def key_event(self) -> tuple[int, bool, int] | None:
        return self.edges.popleft() if self.edges else None

    def ticks(self) -> int:
        return (FIRST_TICK + self.ms) % TICKS_PERIOD

    def entropy(self, count: int) -> bytes:
        return bytes(
            self.fixed_dice.popleft() - 1 if self.fixed_dice else self._random.getrandbits(8)
            for _ in range(count)
        )
