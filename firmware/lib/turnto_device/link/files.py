"""The requests that touch the drive. A file takes its name only once it is whole and checked."""

from __future__ import annotations

import os
from binascii import crc32

from turnto_device.link.protocol import (
    ENTRY_POINTS,
    INCOMING,
    MOST_BACK,
    STAGING,
    is_book,
    is_plain,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from turnto_device.hardware import Hardware

LISTED = 8  # names in one reply
FOLDER_BIT = 0x4000
NO_SPACE = 28


class Refusal(Exception):
    """Goes back to the PC, which words it."""


class Files:
    def __init__(self, hardware: Hardware, buffer: memoryview) -> None:
        self.root, self.exists = hardware.root, hardware.exists
        self._buffer = buffer  # the requests', which those without data have finished with
        self._incoming: BinaryIO | None = None
        self._unwritten: memoryview | None = None
        self._failure: OSError | None = None

    def books(self, start: int) -> list[tuple[str, int]]:
        names = ["books/" + name for name in self.listing("books")]
        names = sorted(name for name in names if is_book(name) and not self.is_folder(name))
        return [(name, os.stat(self.root + name)[6]) for name in names[start : start + LISTED]]

    def space(self) -> tuple[int, int]:
        """The size of a cluster, and how many are free."""
        if not hasattr(os, "statvfs"):  # the desktop handheld on Windows
            return 4096, 1 << 18
        facts = os.statvfs(self.root)
        return facts[1], facts[4]

    def read(self, path: str, offset: int, size: int) -> bytes:
        with open(self._readable(path), "rb") as file:
            file.seek(offset)
            return file.read(min(size, MOST_BACK))

    def checksum(self, path: str) -> int:
        return self._checksum(self._readable(path))

    def begin(self) -> None:
        self.abandon()
        self._incoming = open(self.root + INCOMING, "wb")

    def add(self, data: memoryview) -> None:
        if not self._incoming:
            raise Refusal("order")
        if self._failure:
            raise self._failure
        self._unwritten = data

    def catch_up(self) -> None:
        """Writes what was added. Doing so after the reply lets the PC get the next part ready."""
        data, self._unwritten = self._unwritten, None
        try:
            if data and self._incoming and self._incoming.write(data) != len(data):
                raise OSError(NO_SPACE)
        except OSError as error:
            self._failure = error

    def check(self, checksum: int) -> None:
        """Ends the incoming file, and reads it back from flash."""
        if not self._incoming:
            raise Refusal("order")
        if self._failure:
            raise self._failure
        self._incoming.close()
        self._incoming = None
        if self._checksum(self.root + INCOMING) != checksum:
            raise Refusal("checksum")

    def keep(self, path: str, checksum: int) -> None:
        folder, _, rest = path.partition("/")
        if not (is_book(path) or (folder == STAGING and _is_firmware(rest))):
            raise Refusal("name")
        self.check(checksum)
        self.move(INCOMING, path)

    def remove(self, path: str) -> None:
        if not is_book(path):
            raise Refusal("name")
        os.remove(self.root + path)

    def abandon(self) -> None:
        self._unwritten = self._failure = None
        if self._incoming:
            file, self._incoming = self._incoming, None
            file.close()
        self.delete(INCOMING)

    def sweep(self) -> None:
        """Clears away what an unfinished transfer left."""
        self.abandon()
        self.delete(STAGING)

    def _readable(self, path: str) -> str:
        if not (is_book(path) or _is_firmware(path)):
            raise Refusal("name")
        return self.root + path

    def _checksum(self, path: str) -> int:
        checksum, buffer = 0, self._buffer
        with open(path, "rb") as file:
            while size := file.readinto(buffer):
                checksum = crc32(buffer[:size], checksum)
        return checksum

    def is_folder(self, path: str) -> bool:
        return bool(os.stat(self.root + path)[0] & FOLDER_BIT)

    def listing(self, folder: str) -> list[str]:
        return os.listdir(self.root + folder) if self.exists(folder) else []

    def move(self, source: str, target: str) -> None:
        parts = target.split("/")
        for depth in range(1, len(parts)):
            folder = "/".join(parts[:depth])
            if not self.exists(folder):
                os.mkdir(self.root + folder)
        self.delete(target)
        os.rename(self.root + source, self.root + target)

    def delete(self, path: str) -> None:
        if not self.exists(path):
            return
        if self.is_folder(path):
            for name in self.listing(path):
                self.delete(path + "/" + name)
            os.rmdir(self.root + path)
        else:
            os.remove(self.root + path)


def _is_firmware(path: str) -> bool:
    parts = path.split("/")
    if len(parts) == 1:
        return path in ENTRY_POINTS
    return parts[0] == "lib" and len(parts) < 8 and all(is_plain(part) for part in parts)
