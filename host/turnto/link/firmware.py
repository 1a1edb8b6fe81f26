"""Replaces a running handheld's firmware over its port. Books and saves are not touched."""

from __future__ import annotations

from binascii import crc32

from turnto.errors import UserError
from turnto.link.connection import LinkLost
from turnto.link.device import SLOW, Device
from turnto.link.library import Library
from turnto.link.payload import firmware_files, firmware_stamp
from turnto.link.progress import progress_bar
from turnto.link.storage import clusters_for_files, kilobytes
from turnto_device.link.protocol import STAGING, STAMP

STAGING_FOLDERS = 3  # clusters


def is_current(device: Device) -> bool:
    return bool(device.facts["firmware"] == firmware_stamp())


def update_firmware(device: Device, library: Library) -> None:
    """The old firmware goes on working until all of the new has arrived."""
    files = {
        name: data
        for name, data in firmware_files(device.circuitpython).items()
        if name == STAMP or not _holds(device, name, data)
    }
    cluster, free = device.space()
    needed = clusters_for_files(files.values(), cluster) + STAGING_FOLDERS
    if needed > free:
        raise UserError(
            f"The new firmware needs {kilobytes(needed * cluster)} beside the old, and the "
            f"handheld has room for {free * cluster // 1024:,} KB. Nothing was changed. Make room "
            "with `turnto remove BOOK`. Or hold a button while you plug it in, and run "
            "`turnto install`, which needs no room to spare."
        )
    library.back_up()
    with progress_bar("Firmware", sum(map(len, files.values()))) as progress:
        for name, data in files.items():
            device.write(f"{STAGING}/{name}", data, progress)
    for name, new_name in device.ask("upgrade", patience=4 * SLOW):
        print(f"The {name} that was there is kept as {new_name}.")


def _holds(device: Device, name: str, data: bytes) -> bool:
    try:
        return device.checksum(name) == crc32(data)
    except LinkLost:
        raise
    except UserError:
        return False
