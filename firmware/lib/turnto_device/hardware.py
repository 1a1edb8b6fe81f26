"""What the firmware needs from the machine under it: a Pico, or the desktop."""

from __future__ import annotations

import os

from turnto_core.workspace import Workspace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

TICKS_PERIOD = 1 << 29


class Hardware:
    """`wiring.Pico` and the desktop handheld each fill this in."""

    i2c: Any  # a busio.I2C with the display on it; None if it could not be set up
    port: Any  # like usb_cdc.data: connected, in_waiting, read, write; None if there is none
    root: str  # the drive, ending in "/"; packs are in its "books" folder
    nvm: Any  # like microcontroller.nvm: 4 KB that takes no erase to write where it is blank
    saves: BinaryIO | None = None  # held open for good, as closing it rewrites its folder
    writable = True  # whether this handheld may write the drive and nvm
    unsaved = b""  # why not, for the player
    troubles: tuple[str, ...] = ()  # with settings.toml
    sh1106 = False

    def __init__(self) -> None:
        self.workspace = Workspace()

    def exists(self, path: str) -> bool:
        try:
            os.stat(self.root + path)
        except OSError:
            return False
        return True

    def books(self) -> list[str]:
        """The packs' file names."""
        names = os.listdir(self.root + "books") if self.exists("books") else []
        return [name for name in names if name.lower().endswith(".pack") and name[0] != "."]

    def open_saves(self) -> None:
        if self.exists("saves.bin"):
            self.saves = open(self.root + "saves.bin", "r+b" if self.writable else "rb")

    def sectors(self, size: int) -> list[int]:
        """The offsets in `saves` of 4 KB that can be written without erasing anything else."""
        return list(range(0, size - 4095, 4096))

    def sync(self) -> None:
        """Makes what has been written to `saves` last, and leaves its folder alone."""
        raise NotImplementedError

    def free(self) -> int:
        """Bytes, on the drive."""
        raise NotImplementedError

    def cramped(self, wanted: int) -> bool:
        """Whether fewer bytes than this are free."""
        return False

    def reset_bus(self) -> None:
        """Sets `i2c` up afresh."""

    def battery(self) -> int | None:
        """Percent. None on USB, or if the board cannot tell."""
        return None

    def sleep(self) -> None:
        """Switches off until a button is pressed, and then starts from power-on. Not on USB."""

    def restart(self) -> None:
        """Starts from power-on."""
        raise NotImplementedError

    def key_event(self) -> tuple[int, bool, int] | None:
        """The oldest unread edge: (index in pins.BUTTONS, pressed, its time in ticks)."""
        raise NotImplementedError

    def ticks(self) -> int:
        """Milliseconds, wrapping at TICKS_PERIOD."""
        raise NotImplementedError

    def entropy(self, count: int) -> bytes:
        """Random bytes. A die takes one at a time: under 252 it shows byte % 6 + 1."""
        raise NotImplementedError

    def tidy(self, unused: tuple[str, ...] = ()) -> None:
        """Frees memory, with that of the modules whose names start so. A PC has no need to."""


def roll(hardware: Hardware) -> int:
    """One fair die: 256 is not a multiple of 6, so the top four bytes are drawn again."""
    while True:
        byte = hardware.entropy(1)[0]
        if byte < 252:
            return byte % 6 + 1


def elapsed(now: int, then: int) -> int:
    """Milliseconds between two tick counts, across a wrap."""
    return (now - then) & (TICKS_PERIOD - 1)
