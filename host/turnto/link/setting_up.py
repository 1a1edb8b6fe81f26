"""One run of `turnto install`: by the drive if the PC may write it, and otherwise by the port."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from turnto.errors import UserError
from turnto.files import printable
from turnto.link import ports
from turnto.link.backups import Backup, newest_backup, read_backup, store, take_backup
from turnto.link.connection import LinkLost
from turnto.link.device import Device, connect
from turnto.link.drives import Drive, NoDrive, choose_drive, find_drives
from turnto.link.editions import keep_edition
from turnto.link.firmware import is_current, update_firmware
from turnto.link.handhelds import open_library
from turnto.link.install import write_drive
from turnto.link.library import title_of
from turnto.link.payload import COMPILED_FOR, firmware_files
from turnto.link.shelf import Book, book_files, load_shelf, with_companions
from turnto.link.storage import SAVES, Folder, kilobytes
from turnto.link.uf2 import copy_uf2, wait_for_circuitpy, which_uf2
from turnto_core.pack import VERSION as PACK_VERSION


@dataclass(frozen=True)
class BackedUp:
    slug: str
    title: str
    pack: bytes


def set_up(
    names: list[str], drive: Path | None, uf2: Path | None, port: str | None, *, fresh: bool
) -> None:
    if port and not (drive or uf2):
        return _by_port(ports.choose_port(port), _shelf(names))
    try:
        target = choose_drive(drive)
    except NoDrive:
        if uf2 or not ports.data_ports():
            raise
        return _by_port(ports.choose_port(None), _shelf(names))
    if target.bootloader and not uf2:
        advice = which_uf2(target.bootloader)
        raise UserError(f"{target.path}: this Pico has no CircuitPython yet. {advice}")
    shelf = _shelf(names)
    if uf2:
        others = [other for other in find_drives() if other != target]
        copy_uf2(uf2, target)
        print("CircuitPython is copied. Waiting for the Pico to restart...", flush=True)
        target = wait_for_circuitpy(others)
    elif owner := _owner(target):
        print("The drive belongs to the firmware that is running, so this goes over its port.")
        return _by_port(owner, shelf)
    return _by_drive(target, shelf, named=bool(names), fresh=fresh)


def _owner(drive: Drive) -> str | None:
    """The port of this drive's board, if its firmware answers there and has the drive."""
    uid = Folder(drive.path).uid
    for name, serial_number in ports.data_ports().items():
        if serial_number.upper() == uid:
            with suppress(LinkLost), connect(name) as device:
                return name if device.facts["writable"] else None
    return None


def _shelf(names: list[str]) -> list[Book]:
    return with_companions(load_shelf(names))


def _by_port(port: str, shelf: list[Book]) -> None:
    firmware_files(COMPILED_FOR)  # compiled now, so that the handheld is not kept waiting
    with open_library(port) as library:
        device = library.storage
        if not isinstance(device, Device):
            by_drive = Drive(Path(device.name))
            return _by_drive(by_drive, shelf, named=True, fresh=True)
        if not is_current(device):
            update_firmware(device, library)
            print("The firmware is updated.")
            library.pack_version = PACK_VERSION  # the new firmware starts when the PC leaves
        return library.flash(book_files(shelf))


def _by_drive(target: Drive, shelf: list[Book], *, named: bool, fresh: bool) -> None:
    folder, saves = Folder(target.path), b""
    print(printable(f"Installing on {target}..."), flush=True)
    wiped = not (target.path / SAVES).exists()
    path = newest_backup(folder) if folder.uid and wiped and not fresh else None
    if path:
        backup = read_backup(path)
        print(printable(f"It has no saves, so it gets {backup.summary} from {path}"))
        saves, shelf = backup.saves, _with_backup(shelf, backup, folder, named=named)
    elif folder.uid and not wiped:
        store(folder, take_backup(folder, folder.books()))
    installed = write_drive(target.path, shelf, saves)
    for name, new_name in installed.kept.items():
        print(f"The {name} that was there is kept as {new_name}.")
    for book in shelf:
        keep_edition(book.pack)
        print(printable(f"  {book.title} ({kilobytes(len(book.pack))})"))
    if folder.uid:
        store(folder, take_backup(folder, folder.books()))
    if target.circuitpython not in (None, COMPILED_FOR):
        print(
            f"This board has CircuitPython {target.circuitpython}, so the firmware went on as "
            f"source. It is tested on CircuitPython {COMPILED_FOR}, where it also starts sooner."
        )
    if not target.circuitpython:
        print(
            "Done. This folder has no boot_out.txt, so it may not be a Pico's drive. "
            "If it is not, copy what is in it to CIRCUITPY."
        )
    elif installed.written:
        print("Done. Eject the drive, unplug the Pico and plug it in again to play.")
    else:
        print("Everything was up to date.")


def _with_backup(shelf: list[Book], backup: Backup, folder: Folder, *, named: bool) -> list[Book]:
    """The backup's books take the place of the bundled ones, and join any that were named."""
    chosen = shelf if named or not backup.books else []
    present = set(book_files(chosen))
    present |= {book.path.lower() for book in folder.books() if book.edition is not None}
    return chosen + [
        BackedUp(Path(path).stem, title_of(pack), pack)
        for path, pack in backup.books.items()
        if path.lower() not in present
    ]
