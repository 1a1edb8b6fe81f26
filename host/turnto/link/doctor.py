"""Finds out what is wrong with a handheld, or with the way to it, and says how to put it right."""

from __future__ import annotations

import textwrap
import time

from turnto.errors import UserError
from turnto.files import printable
from turnto.link import fairness, ports
from turnto.link.device import Device, connect
from turnto.link.drives import find_drives
from turnto.link.firmware import is_current
from turnto.link.payload import COMPILED_FOR
from turnto.link.progress import progress_bar
from turnto.link.uf2 import which_uf2
from turnto_device.pins import BUTTONS, PINS

BUTTON_SECONDS = 10
LOW_ROOM_KB = 16
REFLASH = (
    f"Download CircuitPython {COMPILED_FOR} for this board from circuitpython.org, hold BOOTSEL "
    "while you plug it in, and run: turnto install --uf2 THAT_FILE.uf2"
)


class Doctor:
    def __init__(self) -> None:
        self.faults = 0

    def examine(self, named: str | None, buttons: bool, dice: int) -> None:
        try:
            name = ports.choose_port(named)
            with connect(name) as device:
                self._say("ok", f"The handheld answers on {name}.")
                self._software(device)
                self._hardware(device)
                self._drive(device)
                if buttons:
                    self._buttons(device)
                if dice:
                    self._dice(device, dice)
        except ports.NoHandheld:
            self._no_port()
        except UserError as error:
            self._fault(str(error))

    def _say(self, verdict: str, text: str) -> None:
        print(f"{verdict:7}{textwrap.indent(printable(text), ' ' * 7).lstrip()}", flush=True)

    def _fault(self, text: str) -> None:
        self.faults += 1
        self._say("FAULT", text)

    def _no_port(self) -> None:
        drives, consoles = find_drives(), ports.console_ports()
        for drive in drives:
            if drive.bootloader:
                self._fault(
                    f"{drive.path} is a Pico in bootloader mode. If it has CircuitPython already, "
                    f"plug it in again without holding BOOTSEL.\n{which_uf2(drive.bootloader)}"
                )
            elif drive.circuitpython not in (None, COMPILED_FOR):
                self._fault(f"{drive} has CircuitPython {drive.circuitpython}.\n{REFLASH}")
            elif (drive.path / "lib" / "turnto_device").is_dir():
                self._fault(
                    f"{drive} has the firmware, but its second serial port is not there. That "
                    "appears at power-on: eject the drive, unplug the board and plug it in again. "
                    "If this goes on, run: turnto install"
                )
            else:
                self._fault(
                    f"{drive} has CircuitPython, but not turnto. Run: turnto install\n"
                    "If its drive was wiped, that also brings back the last backup."
                )
        if consoles and not drives:
            self._fault(
                f"{consoles[0]} is a CircuitPython board that is not running turnto, and its drive "
                "is not mounted. Mount CIRCUITPY, then run: turnto install"
            )
        elif not drives:
            self._fault(
                "No board is plugged in, as far as this PC can tell. Switch it on. Try another "
                "cable: many carry power but no data. If nothing changes, hold BOOTSEL while you "
                "plug it in, and run turnto doctor again."
            )

    def _software(self, device: Device) -> None:
        if device.circuitpython == COMPILED_FOR:
            self._say("ok", device.board.splitlines()[0])
        elif device.circuitpython:
            self._fault(
                f"It has CircuitPython {device.circuitpython}, and the firmware is made for "
                f"{COMPILED_FOR}. Run `turnto backup` first.\n{REFLASH}"
            )
        if is_current(device):
            self._say("ok", "The firmware is this tool's own.")
        elif device.board:
            self._say("note", "The firmware differs from this tool's. Run: turnto update")

    def _hardware(self, device: Device) -> None:
        health = device.ask("health")
        for trouble in health["troubles"]:
            self._fault(trouble)
        if health["display"]:
            self._fault(
                f"{health['display']}\nCheck its four wires: VCC to 3V3, GND, SDA to "
                f"GP{PINS['sda']} and SCL to GP{PINS['scl']}, unless settings.toml names other "
                "pins. Some displays have VCC and GND the other way round."
            )
        else:
            self._say("ok", f"The display answers at 0x{health['address']:02X}.")
        if health["battery"] is not None:
            self._say("ok", f"The battery is at {health['battery']}%.")
        if health["crash"]:
            self._say("note", f"The last crash, for a bug report:\n{health['crash'].strip()}")

    def _drive(self, device: Device) -> None:
        if not device.facts["writable"]:
            self._say(
                "note",
                "The drive is the PC's, so games are not being saved. Unplug the handheld, and "
                "plug it in again without holding a button.",
            )
        books = device.books()
        for book in books:
            if book.edition is None:
                self._fault(f"{book.slug} {book.title}. Run turnto update, then flash it again.")
        cluster, free = device.space()
        room = cluster * free // 1024
        if room < LOW_ROOM_KB:
            self._say("note", f"Only {room} KB is free. Make room with: turnto remove BOOK")
        else:
            self._say("ok", f"The drive has {room:,} KB free.")

    def _buttons(self, device: Device) -> None:
        faults = self.faults
        for name in BUTTONS:
            device.ask("buttons")
            device.ask("show", f"Press {name.upper()}.")
            self._say("", f"Press {name.upper()} on the handheld...")
            pressed: list[int] = []
            deadline = time.monotonic() + BUTTON_SECONDS
            while not pressed and time.monotonic() < deadline:
                time.sleep(0.05)
                pressed = device.ask("buttons")
            read = " and ".join(BUTTONS[number].upper() for number in pressed)
            if not pressed:
                self._fault(
                    f"{name.upper()} was not seen. It should join GP{PINS[name]} to ground only "
                    "while it is pressed: a four-legged switch may need a quarter turn."
                )
            elif read != name.upper():
                self._fault(
                    f"{name.upper()} was read as {read}. Wire it to GP{PINS[name]}, or name its "
                    f"pin as TURNTO_{name.upper()} in settings.toml."
                )
        device.ask("show", "")
        if self.faults == faults:
            self._say("ok", "All six buttons work.")

    def _dice(self, device: Device, count: int) -> None:
        dice = bytearray()
        with progress_bar("Dice", count, in_bytes=False) as progress:
            while len(dice) < count:
                more = device.ask("dice", count - len(dice))
                dice += more
                progress(len(more))
        faces, pairs = fairness.faces_p(bytes(dice)), fairness.pairs_p(bytes(dice))
        tally = " ".join(f"{dice.count(face):,}" for face in range(1, 7))
        figures = f"Ones to sixes: {tally}. p = {faces:.3f} for faces, {pairs:.3f} for pairs."
        if min(faces, pairs) >= fairness.DOUBTFUL:
            self._say("ok", f"{count:,} dice look fair.\n{figures}")
        else:
            self._fault(
                f"{count:,} dice do not look fair.\n{figures}\nFair dice fail one test in 500, so "
                "run it again. If it fails twice, the board's random source is faulty."
            )
