"""The parts of the wiring that run only at power-on, or after trouble."""

from __future__ import annotations

import gc
import os

import board
import busio
import digitalio
import keypad
import microcontroller
import storage
import usb_cdc

from turnto_device import pins
from turnto_device.settings import read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from turnto_device.wiring import Pico

MOST_HEAP = 200_000  # some boards have megabytes, which the firmware would never reach
PC_HAS_DRIVE = b"The PC has the drive. Eject it, then switch off and on."


def configure(pico: Pico) -> list[Any]:
    """Returns the buttons' pins."""
    values, troubles = read(os.getenv)
    if not all(hasattr(board, "GP%d" % values[name]) for name in pins.PINS):
        troubles.append("settings.toml names a pin that this board lacks.")
        values.update(pins.PINS)
    # The RP2040's two controllers take turns along the pins, each with SDA and then SCL.
    if values["sda"] % 2 or (values["scl"] - values["sda"]) % 4 != 1:
        troubles.append("settings.toml: TURNTO_SDA and TURNTO_SCL are not a pair for I2C.")
        values.update(pins.PINS)
    found = {name: getattr(board, "GP%d" % values[name]) for name in pins.PINS}
    pico.troubles, pico.sh1106, pico.nvm = (
        tuple(troubles),
        values["display"] > 0,
        microcontroller.nvm,
    )
    pico.bus = found["scl"], found["sda"], values["i2c_hz"]
    pico.cell = values["empty_mv"], values["full_mv"]
    return [found[name] for name in pins.BUTTONS]


def claim_heap() -> list[list[int]]:
    """Grows the heap to its full size now, and returns what keeps each new part of it in use.

    CircuitPython adds parts as they are needed. It frees one whose only live object is a small one
    at its very start, which corrupts memory. A part with something longer there is never freed.
    """
    anchors, left = [], min(gc.mem_free(), MOST_HEAP)  # type: ignore[attr-defined]
    for percent in 60, 33, 33, 33, 33, 33:
        try:
            anchors.append([0] * (left * percent // 400))
            left -= 4 * len(anchors[-1])
        except MemoryError:
            pass
    for anchor in anchors:
        anchor.clear()  # which shrinks it where it is
        while len(anchor) < 5:
            anchor.append(0)
    return anchors


def start(pico: Pico) -> None:
    buttons = configure(pico)
    if pico.alarm and pico.alarm.sleep_memory[0:4] == pico.SLEEPY:
        alarm = pico.alarm
        alarm.sleep_memory[0:4] = bytes(4)
        alarms = [alarm.pin.PinAlarm(pin, value=False, pull=True) for pin in buttons]
        alarm.exit_and_deep_sleep_until_alarms(*alarms)
    reset_bus(pico)
    pico.keys = keypad.Keys(buttons, value_when_pressed=False, interval=0.001)
    pico.event = keypad.Event()
    pico.port = usb_cdc.data
    if pico.port:
        pico.port.timeout = pico.port.write_timeout = 0
    pico.writable = not storage.getmount("/").readonly
    pico.unsaved = b"" if pico.writable else PC_HAS_DRIVE
    pico.open_saves()


def reset_bus(pico: Pico) -> None:
    scl, sda, frequency = pico.bus
    if pico.i2c:
        pico.i2c.deinit()
    pico.i2c = None
    # A display cut off in mid-byte holds SDA low until it has been clocked to the end of it.
    with digitalio.DigitalInOut(scl) as clock:
        clock.switch_to_output(True, digitalio.DriveMode.OPEN_DRAIN)
        for level in (False, True) * 9:
            clock.value = level
    try:
        pico.i2c = busio.I2C(scl, sda, frequency=frequency)
    except (RuntimeError, ValueError):  # no pull-ups, which Display reports
        pass


def boot() -> None:
    """Gives the drive to the firmware, unless a button is held at power-up."""
    storage.remount("/", readonly=False)
    reasons = microcontroller.ResetReason
    if microcontroller.cpu.reset_reason not in (reasons.POWER_ON, reasons.RESET_PIN):
        return  # this may be the press that woke it
    held = True  # if anything goes wrong, the PC can still repair it
    try:
        from turnto_device.wiring import Pico

        pico = Pico()
        held = any(_is_down(pin) for pin in configure(pico))
        if held:
            from turnto_device.saves.closing import put_away

            pico.open_saves()
            put_away(pico)
    finally:
        if held:
            storage.remount("/", readonly=True)


def _is_down(pin: Any) -> bool:  # noqa: ANN401
    with digitalio.DigitalInOut(pin) as button:
        button.pull = digitalio.Pull.UP
        microcontroller.delay_us(100)  # for the pull-up to charge the wire
        return not button.value
