"""Hands the Pico's hardware to the firmware. Nothing else knows about the board."""

from __future__ import annotations

import gc
import os
import sys

import board
import microcontroller
import supervisor

from turnto_device.hardware import Hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Pico(Hardware):
    """`setup` fills in the rest."""

    SLEEPY = b"doze"
    root = "/"
    i2c = None
    keys: Any
    event: Any
    anchors: object
    bus: tuple[Any, Any, int]  # SCL, SDA, Hz
    cell: tuple[int, int]  # millivolts when empty and full

    def __init__(self) -> None:
        super().__init__()
        try:
            self.alarm = __import__("alarm")
        except ImportError:  # the RP2350
            self.alarm = None  # type: ignore[assignment]

    def reset_bus(self) -> None:
        from turnto_device.wiring.setup import reset_bus

        reset_bus(self)

    def key_event(self) -> tuple[int, bool, int] | None:
        event = self.event
        if self.keys.events.get_into(event):
            return event.key_number, event.pressed, event.timestamp
        return None

    def ticks(self) -> int:
        return int(supervisor.ticks_ms())

    def entropy(self, count: int) -> bytes:
        return os.urandom(count)

    def tidy(self, unused: tuple[str, ...] = ()) -> None:
        for name in list(sys.modules) if unused else ():
            for start in unused:
                if name.startswith(start):
                    package, _, module = name.rpartition(".")
                    if hasattr(sys.modules.get(package), module):
                        delattr(sys.modules[package], module)
                    del sys.modules[name]
                    break
        gc.collect()

    def cramped(self, wanted: int) -> bool:
        return bool(gc.mem_free() < wanted)  # type: ignore[attr-defined]

    def sectors(self, size: int) -> list[int]:
        from turnto_device.saves.placement import read_flash, sectors

        return sectors(read_flash, size)

    def sync(self) -> None:
        os.sync()

    def free(self) -> int:
        drive = os.statvfs("/")
        return drive[0] * drive[3]

    def battery(self) -> int | None:
        # The Pico's names for these pins, then the Pico LiPo's. Both divide the voltage by 3.
        level = getattr(board, "VOLTAGE_MONITOR", None) or getattr(board, "BAT_SENSE", None)
        usb = getattr(board, "VBUS_SENSE", None) or getattr(board, "VBUS_DETECT", None)
        if not (level and usb) or supervisor.runtime.usb_connected:
            return None
        import analogio
        import digitalio

        with digitalio.DigitalInOut(usb) as plugged, analogio.AnalogIn(level) as sense:
            millivolts = None if plugged.value else sense.value * 9900 >> 16
        if millivolts is None or millivolts < 1500:  # the board could not run on that
            return None
        empty, full = self.cell
        return int(max(0, min(100, (millivolts - empty) * 100 // max(1, full - empty))))

    def sleep(self) -> None:
        if self.alarm and not supervisor.runtime.usb_connected:
            # Sleeping from here would close saves.bin, which rewrites its folder. A reset does not.
            self.alarm.sleep_memory[0:4] = self.SLEEPY
            self.restart()

    def restart(self) -> None:
        microcontroller.reset()


def _started() -> Pico:
    from turnto_device.wiring.setup import claim_heap, start

    pico = Pico()
    pico.anchors = claim_heap()
    start(pico)
    return pico


def main() -> None:
    supervisor.runtime.autoreload = False
    pico = _started()
    pico.tidy(("turnto_device.wiring.", "turnto_device.settings", "turnto_device.pins"))
    from turnto_device.runner import Runner

    runner = Runner(pico)
    runner.step()
    pico.keys.events.clear()  # the button that woke it, or that was held for the drive
    while True:
        runner.step()
