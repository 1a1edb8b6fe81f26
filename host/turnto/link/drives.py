"""Finds a Pico's drive: CIRCUITPY, or the bootloader's if it has no CircuitPython yet."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

import psutil

from turnto.errors import UserError
from turnto.link.storage import major_version

# By the Board-ID in the bootloader's INFO_UF2.TXT: the board's page, and its UF2 family ids.
BOOTLOADERS = {
    "RPI-RP2": ("raspberry_pi_pico", (0xE48BFF56,)),
    "RP2350": ("raspberry_pi_pico2", (0xE48BFF59, 0xE48BFF5A, 0xE48BFF5B)),
}
FAT = ("vfat", "msdos", "msdosfs", "fat", "fat12", "fat16", "fat32", "lifs")


class NoDrive(UserError):
    """No Pico's drive is mounted."""


@dataclass(frozen=True)
class Drive:
    path: Path

    @property
    def bootloader(self) -> str | None:
        """A key of BOOTLOADERS, if this is the drive of a Pico that is waiting for a UF2."""
        found = re.search(f"Board-ID: ({'|'.join(BOOTLOADERS)})", self._read("INFO_UF2.TXT"))
        return found[1] if found else None

    @property
    def circuitpython(self) -> int | None:
        """The major version that the board last started with, if it says."""
        return major_version(self._read("boot_out.txt"))

    def __str__(self) -> str:
        about = re.findall(r"(?:; |UID:)(.+)", self._read("boot_out.txt"))[:2]
        about = ["no CircuitPython yet"] if self.bootloader else about
        return f"{self.path} ({', '.join(about)})" if about else str(self.path)

    def _read(self, name: str) -> str:
        try:
            return (self.path / name).read_text(encoding="ascii", errors="replace")
        except OSError:
            return ""


def find_drives() -> list[Drive]:
    """Goes by what is on a drive as well as its name: it may be renamed, or a bare letter."""
    mounts = {
        Path(mount.mountpoint)
        for mount in psutil.disk_partitions(all=True)
        if mount.fstype.lower() in FAT
    }
    return [
        drive
        for drive in map(Drive, sorted(mounts))
        if drive.circuitpython or drive.bootloader or drive.path.name.startswith("CIRCUITPY")
    ]


def choose_drive(named: Path | None) -> Drive:
    """The folder that the user named, or else the one Pico that is plugged in."""
    if named:
        # Windows reads "E:" as wherever the shell last was on that drive.
        path = Path(named.drive, "/") if named.drive and len(named.parts) == 1 else named
        if not path.exists():
            raise UserError(
                f"{path}: no such drive or folder. Is the Pico plugged in? To install into a new "
                "folder, make it first."
            )
        if not path.is_dir():
            raise UserError(f"{path}: not a drive or a folder.")
        return Drive(path)
    drives = find_drives()
    if not drives:
        raise NoDrive(
            "No Pico found. Plug it in with a USB cable that carries data, and wait for a drive "
            "called CIRCUITPY.\nIf none appears, hold the BOOTSEL button while you plug it in. "
            "If it is mounted but not found, name it with --drive."
        )
    if len(drives) > 1:
        listing = "".join(f"\n  {drive}" for drive in drives)
        raise UserError(f"More than one board is plugged in. Choose one with --drive:{listing}")
    return drives[0]
