"""A handheld's books and saves, whichever way they are reached."""

from __future__ import annotations

import io
import os
import re
import shutil
from abc import ABC, abstractmethod
from binascii import crc32
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from turnto.errors import UserError
from turnto_core.pack import FRONT, Label, PackError
from turnto_device.link.protocol import INCOMING, is_book

Progress = Callable[[int], object]  # told of each lot of bytes
SAVES = "saves.bin"
SMALLEST_CLUSTER = 512  # as on a Pico's drive


@dataclass(frozen=True)
class Shelved:
    """A book on a handheld."""

    path: str
    size: int
    front: bytes  # its first bytes, which tell it from any other pack
    title: str
    edition: int | None  # None if it cannot be read; `title` then says why

    @property
    def slug(self) -> str:
        return self.path.removeprefix("books/")[: -len(".pack")]

    @property
    def name_in_logs(self) -> str:
        """The name that it was built under, whatever its file is called now."""
        sound = self.edition is not None
        return Label(io.BytesIO(self.front)).slug.decode("latin-1") if sound else self.slug


class Storage(ABC):
    name: str
    board: str  # the text of boot_out.txt

    @abstractmethod
    def _sizes(self) -> dict[str, int]:
        """Of what is in the books folder, by path."""

    @abstractmethod
    def space(self) -> tuple[int, int]:
        """The size of a cluster, and how many are free."""

    @abstractmethod
    def read(self, path: str, size: int) -> bytes:
        """The start of a file."""

    @abstractmethod
    def checksum(self, path: str) -> int: ...

    @abstractmethod
    def write(self, path: str, data: bytes, progress: Progress = int) -> None:
        """The file is replaced whole, or not at all."""

    @abstractmethod
    def remove(self, path: str) -> None: ...

    @abstractmethod
    def saves(self) -> bytes:
        """Every book's game, bookmarks and log. Empty if there are none."""

    def make_room(self) -> None:  # noqa: B027
        """For the saves of books that are new. A handheld also sees to this when it starts."""

    @property
    def uid(self) -> str | None:
        """The chip's own number, which outlives a wiped drive."""
        found = re.search(r"UID:([0-9A-Fa-f]{8,32})\b", self.board)
        return found[1].upper() if found else None

    @property
    def circuitpython(self) -> int | None:
        return major_version(self.board)

    def books(self) -> list[Shelved]:
        return [self._shelved(path, size) for path, size in self._sizes().items() if is_book(path)]

    def _shelved(self, path: str, size: int) -> Shelved:
        front = self.read(path, min(size, FRONT))
        try:
            label = Label(io.BytesIO(front))
            if label.size != size:
                raise PackError("is damaged")
        except PackError as error:
            return Shelved(path, size, front, f"(this book {error})", None)
        return Shelved(path, size, front, label.title.decode("cp1252", "replace"), label.edition)


class Folder(Storage):
    """The drive as the PC has mounted it."""

    def __init__(self, root: Path) -> None:
        self.root, self.name = root, str(root)
        about = root / "boot_out.txt"
        self.board = about.read_text("ascii", "replace") if about.is_file() else ""

    def _sizes(self) -> dict[str, int]:
        paths = sorted(path for path in self.root.glob("books/*") if path.is_file())
        return {f"books/{path.name}": path.stat().st_size for path in paths}

    def space(self) -> tuple[int, int]:
        cluster = os.statvfs(self.root).f_frsize if hasattr(os, "statvfs") else SMALLEST_CLUSTER
        return cluster, shutil.disk_usage(self.root).free // cluster

    def read(self, path: str, size: int) -> bytes:
        with self._place(path).open("rb") as file:
            return file.read(size)

    def checksum(self, path: str) -> int:
        return crc32(self._place(path).read_bytes())

    def write(self, path: str, data: bytes, progress: Progress = int) -> None:
        target, incoming = self._place(path), self.root / INCOMING
        write_through(incoming, data)
        target.parent.mkdir(exist_ok=True)
        incoming.replace(target)
        progress(len(data))

    def remove(self, path: str) -> None:
        self._place(path).unlink()

    def saves(self) -> bytes:
        path = self.root / SAVES
        return path.read_bytes() if path.is_file() else b""

    def _place(self, path: str) -> Path:
        if not is_book(path):
            raise UserError(f"{path}: not the name of a book.")
        return self.root / path


def major_version(boot_out: str) -> int | None:
    """Of the CircuitPython that wrote this boot_out.txt."""
    found = re.search(r"CircuitPython (\d+)\.", boot_out)
    return int(found[1]) if found else None


def clusters_for(size: int, cluster: int) -> int:
    return -(-size // cluster)


def clusters_for_files(files: Collection[bytes], cluster: int) -> int:
    """With one for every four files, which covers the folders that list them."""
    return sum(clusters_for(len(data), cluster) for data in files) + (len(files) + 3) // 4


def kilobytes(size: int) -> str:
    return f"{-(-size // 1024):,} KB"


def write_through(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        # Windows and Linux hold writes back, and the next thing that people do is unplug.
        os.fsync(file.fileno())
    # On FAT, macOS keeps each file's attributes in 4 KB beside it, which the drive cannot spare.
    path.with_name(f"._{path.name}").unlink(missing_ok=True)
