"""The screen that is up while a PC is speaking, and the requests that it answers."""

from __future__ import annotations

import json

from turnto_core import pack
from turnto_device.hardware import elapsed, roll
from turnto_device.link import protocol
from turnto_device.link.files import Files, Refusal
from turnto_device.link.wire import WORDS, Wire
from turnto_device.page import Page
from turnto_device.saves import upkeep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from turnto_device.app import App

GIVE_UP_MS = 10_000
TITLE, BUSY = b"turnto\tUSB", b"Talking to the PC.\nKeep the cable in."
ON_DRIVE = ("books", "space", "read", "checksum", "begin", "keep", "remove")
OWN = ("hello", "bye", "upgrade", "health", "saves", "restore", "grow", "show", "buttons", "dice")


class Server(Page):
    """Empties `app.screens` when the PC has finished."""

    def __init__(self, app: App) -> None:
        super().__init__(app, TITLE, [BUSY])
        self._wire = Wire(app.hardware)
        self._files = Files(app.hardware, self._wire.buffer)
        self._number, self._reply = -1, b""
        self._blocks: Iterator[bytes] = iter(())
        self._pressed: list[int] = []
        self._asked = app.hardware.ticks()
        self._leaving = self._restarting = False

    def press(self, button: int) -> None:
        if button not in self._pressed:
            self._pressed.append(button)

    def idle(self) -> bool:
        hardware, wire = self.app.hardware, self._wire
        if (
            not hardware.port.connected
            or (self._leaving and not wire.unsent)
            or elapsed(hardware.ticks(), self._asked) > GIVE_UP_MS
        ):
            self._sweep()
            self.app.screens = []
            if self._restarting:
                hardware.restart()
            return True
        if not wire.unsent:
            self._files.catch_up()  # before the next request takes its place in the buffer
        moved = wire.step()
        if wire.request:
            (number, body), wire.request = wire.request, None
            # The PC repeats a request whose reply it missed, and it must not be done twice.
            if number != self._number:
                self._reply = b""
                self._reply = self._answer(number, body)
            wire.send(self._reply)
            self.app.power.wake()
            self._asked = hardware.ticks()
        return moved

    def _answer(self, number: int, body: memoryview) -> bytes:
        result: Any = None
        expected, self._number = self._number + 1, number
        try:
            end = bytes(body[:WORDS]).index(b"\n")
            words = json.loads(bytes(body[:end]))
            verb = words.pop(0)
            if verb != "hello" and number != expected:
                self._number = -1
                raise Refusal("order")
            if verb == "add":
                self._files.add(body[end + 1 :])
            elif verb in ON_DRIVE or verb in OWN:
                result = getattr(self if verb in OWN else self._files, verb)(*words)
            else:
                raise Refusal("request")
        except Refusal as refusal:
            return protocol.frame(number, {"error": refusal.args[0]})
        except OSError as error:
            return protocol.frame(number, {"error": "drive", "errno": error.args[0]})
        except (ValueError, TypeError, IndexError, AttributeError, OverflowError):
            return protocol.frame(number, {"error": "request"})
        if isinstance(result, bytes):
            return protocol.frame(number, {}, result)
        return protocol.frame(number, {"result": result})

    def _sweep(self) -> None:
        try:
            self._files.sweep()
        except OSError:
            pass  # the drive is the PC's for now

    def _text(self, path: str) -> str:
        try:
            with open(self.app.hardware.root + path, "rb") as file:
                return bytes(code for code in file.read(300) if code < 128).decode()
        except OSError:
            return ""

    def hello(self) -> dict[str, Any]:
        self._sweep()
        return {
            "protocol": protocol.VERSION,
            "pack": pack.VERSION,
            "firmware": self._text(protocol.STAMP).partition("\n")[0],
            "board": self._text("boot_out.txt"),
            "chunk": self._wire.chunk,
            "writable": self.app.hardware.writable,
        }

    def health(self) -> dict[str, Any]:
        hardware, display = self.app.hardware, self.app.display
        return {
            "display": display.trouble,
            "address": display.address,
            "troubles": hardware.troubles,
            "battery": hardware.battery(),
            "crash": upkeep.last_crash(hardware),
        }

    def bye(self) -> None:
        self._leaving = True

    def upgrade(self) -> list[tuple[str, str]]:
        from turnto_device.link.upgrade import upgrade

        self._restarting = True  # however the PC leaves: old code must not load the new
        return upgrade(self._files)

    def saves(self, offset: int) -> bytes:
        """The next block of a backup, or the first for 0."""
        if not offset:
            self._blocks = upkeep.backup(self.app)
        for block in self._blocks:
            return block
        return b""

    def restore(self, checksum: int) -> None:
        self._files.check(checksum)
        try:
            upkeep.restore(self.app, self.app.hardware.root + protocol.INCOMING)
        except ValueError:
            raise Refusal("saves")

    def grow(self) -> None:
        upkeep.make_room(self.app.hardware)

    def show(self, text: str) -> None:
        self.pieces = [text.encode() or BUSY]
        self.start((0, 0))
        self.app.draw()

    def buttons(self) -> list[int]:
        """Those pressed since this was last asked."""
        pressed, self._pressed = self._pressed, []
        return pressed

    def dice(self, count: int) -> bytes:
        hardware = self.app.hardware
        return bytes(roll(hardware) for _ in range(min(count, protocol.MOST_BACK)))


def open_screen(app: App) -> Page:
    return Server(app)
