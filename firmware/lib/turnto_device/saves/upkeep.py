"""Makes, grows, backs up and restores saves.bin. A change of size writes the FAT."""

from __future__ import annotations

import os

from turnto_device.saves.recent import erase
from turnto_device.saves.store import BLOCK, CRASH, FILE, ROOM, SECTOR, Store
from turnto_device.saves.store import size_for as size_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from turnto_device.app import App
    from turnto_device.hardware import Hardware

SPARE = 8192  # left free, so that settings.toml can still be edited


def make_room(hardware: Hardware) -> None:
    """Grows the file to suit the library, as far as the drive allows."""
    size = hardware.saves.seek(0, 2) if hardware.saves else 0
    more = min(size_for(len(hardware.books())) - size, hardware.free() - SPARE)
    if hardware.writable and more >= SECTOR:
        _close(hardware)
        try:
            with open(hardware.root + FILE, "ab") as file:
                # Zeros, as the free clusters may still hold the records of a deleted saves.bin.
                file.write(bytes(-size % BLOCK))
                zeros = bytes(2 * BLOCK)
                for _ in range((more - -size % BLOCK) // len(zeros)):
                    file.write(zeros)
        finally:
            hardware.open_saves()
            hardware.sync()


def _close(hardware: Hardware) -> None:
    if hardware.saves:
        hardware.saves.close()
    hardware.saves = None


def backup(app: App) -> Iterator[bytes]:
    """The blocks that hold anything needed. Together they are a saves.bin."""
    app.flush()
    for record in Store(app.hardware.saves).live():
        for offset, size, _ in record.parts:
            for at in range(offset, offset + SECTOR - ROOM + size, BLOCK):
                record.file.seek(at)
                yield record.file.read(BLOCK)


def restore(app: App, path: str) -> None:
    """Makes the file at this path the saves, in place of all others."""
    hardware = app.hardware
    with open(path, "rb") as file:
        offered = Store(file)
        if offered.newer or (offered.size and not offered.keys):
            raise ValueError("not saves that this firmware can read")
    screens = app.screens if not app.book else None  # the link's stays up
    app.library()
    app.flush()
    _close(hardware)
    if hardware.exists(FILE):
        os.remove(hardware.root + FILE)
    os.rename(path, hardware.root + FILE)
    erase(hardware)
    hardware.open_saves()
    make_room(hardware)
    app.switch_on(resuming=False)
    app.screens = screens or app.screens


def last_crash(hardware: Hardware) -> str:
    record = Store(hardware.saves).newest(CRASH)
    return next(record.fields()).decode() if record else ""
