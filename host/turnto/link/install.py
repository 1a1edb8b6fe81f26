"""Writes the firmware and books to a CIRCUITPY drive, or to any folder."""

from __future__ import annotations

import errno
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from turnto.errors import UserError
from turnto.link.drives import Drive
from turnto.link.payload import PACKAGES, firmware_files
from turnto.link.shelf import Book, book_files
from turnto.link.storage import SAVES, Folder, clusters_for, clusters_for_files, write_through
from turnto_device.link.protocol import ENTRY_POINTS, STAMP
from turnto_device.saves.store import SECTOR, size_for
from turnto_device.saves.upkeep import SPARE

RUNS_INSTEAD_OF_CODE_PY = "code.txt"
SMALLEST_SAVES = 48 * 1024


@dataclass
class Installed:
    written: list[str] = field(default_factory=list)
    kept: dict[str, str] = field(default_factory=dict)  # someone's file -> its new name


def write_drive(root: Path, books: Iterable[Book], saves: bytes = b"") -> Installed:
    """Other books, settings.toml and everything else on the drive stay as they are.

    So do its saves. A drive that has none gets `saves`.
    """
    packs = book_files(books)
    files = packs | firmware_files(Drive(root).circuitpython)
    changed = [name for name, data in files.items() if not _holds(root / name, data)]
    theirs = _their_programs(root, changed)
    stale = _stale_modules(root, files)
    replaced = [root / name for name in changed if name not in theirs]
    room = _room_left(root, [files[name] for name in changed], stale + replaced)
    if not (root / SAVES).exists():
        # Made now, in one piece, so that the handheld need not write the FAT when it starts.
        packs_there = len({root / name for name in packs} | set(root.glob("books/*.pack")))
        size = min(size_for(packs_there), (room - SPARE) // SECTOR * SECTOR)
        files[SAVES] = saves.ljust(max(SMALLEST_SAVES, size), b"\0")
        changed.insert(0, SAVES)
        _room_left(root, [files[name] for name in changed], stale + replaced)
    try:
        kept = {name: _set_aside(root / name) for name in theirs}
        for path in stale:
            path.unlink(missing_ok=True)
        (root / "books").mkdir(exist_ok=True)
        for name in sorted(changed, key=lambda name: _turn(root, name, files[name])):
            write_through(root / name, files[name])
    except OSError as error:
        if error.errno in (errno.EROFS, errno.EACCES):
            raise UserError(
                f"{root}: the drive is read-only. Unplug the Pico, hold a button while you plug "
                "it in again, and retry."
            ) from None
        raise
    return Installed(changed, kept)


def _turn(root: Path, name: str, data: bytes) -> tuple[bool, bool, bool]:
    """Files that shrink go first, so that the space they free is there for the rest.

    The entry points go after the rest, as the board restarts into them as soon as they change.
    The stamp is last: it tells `turnto update` that nothing is missing.
    """
    return name == STAMP, name in ENTRY_POINTS, len(data) >= _size(root / name)


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _their_programs(root: Path, changed: list[str]) -> list[str]:
    """Anything that differs from ours is kept: even our own code.py may have been edited."""
    names = [RUNS_INSTEAD_OF_CODE_PY, *(name for name in ENTRY_POINTS if name in changed)]
    return [name for name in names if (root / name).is_file()]


def _stale_modules(root: Path, files: dict[str, bytes]) -> list[Path]:
    """What an earlier firmware left, and each module's other form: a .py hides an .mpy."""
    found = {path for package in PACKAGES for path in (root / "lib" / package.__name__).rglob("*")}
    modules = [root / name for name in files if name.startswith("lib/") and name.endswith("py")]
    found |= {path.with_suffix(suffix) for path in modules for suffix in (".py", ".mpy")}
    return sorted(path for path in found - {root / name for name in files} if path.is_file())


def _room_left(root: Path, new: list[bytes], freed: list[Path]) -> int:
    """After these changes, which are refused if there would be none."""
    cluster, clusters = Folder(root).space()
    needed = clusters_for_files(new, cluster) * cluster
    free = (clusters + sum(clusters_for(_size(path), cluster) for path in freed)) * cluster
    if needed > free:
        raise UserError(
            f"{root}: this needs {-(-needed // 1024)} KB and the drive has room for "
            f"{free // 1024} KB. Nothing was changed. Name fewer books, or delete files from the "
            "drive and empty the bin."
        )
    return free - needed


def _set_aside(path: Path) -> str:
    names = (f"{path.stem}-before-turnto{f'-{n}' if n > 1 else ''}{path.suffix}" for n in count(1))
    name = next(name for name in names if not path.with_name(name).exists())
    path.rename(path.with_name(name))
    return name
