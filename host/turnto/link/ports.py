"""Finds and opens a handheld's serial port. Nothing is opened that is not known to be one."""

from __future__ import annotations

import errno
import sys
from pathlib import Path

import serial
from adafruit_board_toolkit import circuitpython_serial

from turnto.desktop.port import LOOPBACK
from turnto.errors import UserError

POLL_SECONDS, WRITE_SECONDS = 0.05, 15


class NoHandheld(UserError):
    """No board shows a data port."""


def data_ports() -> dict[str, str]:
    """Each CircuitPython board's second serial port, with the board's serial number."""
    found = circuitpython_serial.data_comports()
    return dict(sorted((port.device, port.serial_number or "") for port in found))


def console_ports() -> list[str]:
    return sorted(port.device for port in circuitpython_serial.repl_comports())


def choose_port(named: str | None) -> str:
    """The port that the user named, or else the one handheld that is plugged in."""
    if named:
        return _checked(named.strip())
    ports = data_ports()
    if not ports:
        raise NoHandheld(
            "No handheld found. Plug it in with a USB cable that carries data, and switch it on. "
            "`turnto doctor` says more."
        )
    names = list(ports)
    if len(names) == 1:
        return names[0]
    listing = "".join(
        f"\n  {number}. {name} {ports[name]}".rstrip() for number, name in enumerate(names, 1)
    )
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError(f"More than one board is plugged in. Choose one with --port:{listing}")
    print(f"More than one board is plugged in:{listing}")
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    while (answer := input(f"Which one (1-{len(names)})? ").strip()) not in numbered:
        pass
    return numbered[answer]


def _checked(named: str) -> str:
    if "://" in named or (named.isdigit() and not 0 < int(named) < 1 << 16):
        raise UserError(
            f"{named}: not a port. Name a serial port, such as COM5 or /dev/ttyACM1, or the "
            "number given to `turnto play --port`."
        )
    if named in console_ports():
        raise UserError(
            f"{named} is the board's console. The link is on its second port: leave out --port."
        )
    return named


def open_port(name: str) -> serial.Serial:
    """A name that is only a number is a desktop handheld's port on this PC."""
    url = f"socket://{LOOPBACK}:{name}" if name.isdigit() else name
    try:
        return serial.serial_for_url(
            url, 115200, timeout=POLL_SECONDS, write_timeout=WRITE_SECONDS, exclusive=True
        )
    except serial.SerialException as error:
        raise UserError(f"{name}: {_why_not(name, error)}") from None


def _why_not(name: str, error: serial.SerialException) -> str:
    if name.isdigit():
        return f"no desktop handheld is on this port. Start one with: turnto play --port {name}"
    # On Windows pyserial gives only words, and access is denied to a port that is open elsewhere.
    if error.errno in (errno.EBUSY, errno.EAGAIN) or "PermissionError(" in str(error):
        return (
            "the port is in use. Close whatever has it open: turnto monitor, Mu, Thonny or a "
            "serial terminal."
        )
    if error.errno in (errno.EACCES, errno.EPERM):
        return (
            "you have no permission to use this port. Run this, then log out and in again:\n"
            f"  sudo usermod -aG {_group_of(name)} $USER"
        )
    if error.errno == errno.ENOENT or "FileNotFoundError(" in str(error):
        return "no such port. Leave out --port to have the handheld found."
    return "this cannot be opened as a serial port. Leave out --port to have the handheld found."


def _group_of(name: str) -> str:
    try:
        group = Path(name).group()
    except (KeyError, OSError):
        return "dialout"
    return group if group in ("uucp", "dialer") else "dialout"
