"""Reads saves.bin: records made of fields, in sectors that may lie anywhere in the file."""

from __future__ import annotations

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

FILE = "saves.bin"
MAGIC, VERSION = b"TTSV", 1
PIECE, BLOCK, SECTOR = 256, 512, 4096
# Magic, version, kind, part, whether it is the last, owner, serial, moves, bytes, their checksum.
HEADER = "<4sBBBBIIHHI"
HEADER_SIZE = 28  # with its own checksum. There are two copies, so that damage can be attributed.
ROOM = SECTOR - 2 * HEADER_SIZE
OWNERS = 1 << 24
GAME, MARKS, LOG, PARKED, CRASH = range(5)


def owner_of(name: str) -> int:
    return crc32(name.lower().encode()) >> 8


def size_for(count: int) -> int:
    """Of the file, on a drive with this many books."""
    return (128 + 6 * count) * 1024


def _header(file: BinaryIO, offset: int) -> tuple[int, ...]:
    """The first of the two copies that is sound, without its magic."""
    file.seek(offset)
    for _ in range(2):
        head = file.read(HEADER_SIZE)
        if head[:4] == MAGIC and head[-4:] == struct.pack("<I", crc32(head[:-4])):
            return struct.unpack_from(HEADER, head)[1:]
    return ()


class Record:
    def __init__(self, file: BinaryIO, serial: int, key: int, offsets: list[int]) -> None:
        self.file, self.serial = file, serial
        self.kind, self.owner = divmod(key, OWNERS)
        found = []
        for offset in offsets:
            head = _header(file, offset)
            if head and head[5] == serial:  # a writer may have reused the sector since the scan
                found.append(head[2:4] + head[6:] + (offset,))
        found.sort()
        self.moves = found[0][2] if found else 0
        self.parts = [(offset, size, checksum) for _, _, _, size, checksum, offset in found]
        self.size = sum([part[1] for part in self.parts])
        self._whole = bool(found) and found[-1][:2] == (len(found) - 1, 1)

    def read(self, at: int, size: int) -> bytes:
        """From the parts, as if they were joined."""
        data = b""
        for offset, length, _ in self.parts:
            if at < length and len(data) < size:
                self.file.seek(offset + 2 * HEADER_SIZE + at)
                data += self.file.read(min(size - len(data), length - at))
            at = max(0, at - length)
        return data

    def read_into(self, buffer: bytearray, at: int, size: int) -> None:
        buffer[:] = b""
        for done in range(0, size, PIECE):
            buffer.extend(self.read(at + done, min(PIECE, size - done)))

    def sound(self) -> bool:
        for offset, size, expected in self.parts if self._whole else ():
            checksum = 0
            self.file.seek(offset + 2 * HEADER_SIZE)
            for at in range(0, size, PIECE):
                checksum = crc32(self.file.read(min(PIECE, size - at)), checksum)
            if checksum != expected:
                return False
        return self._whole

    def stamp(self) -> bytes:
        """Tells it from any other, even one with the same serial in another file."""
        return struct.pack("<II", self.serial, self.parts[0][2])

    def spans(self) -> Iterator[tuple[int, int]]:
        """Where each field is, and its size."""
        at = 2
        while at <= self.size:
            size = int.from_bytes(self.read(at - 2, 2), "little")
            yield at, size
            at += size + 2

    def fields(self) -> Iterator[bytes]:
        for at, size in self.spans():
            yield self.read(at, size)


class Store:
    def __init__(self, file: BinaryIO | None) -> None:
        self.file = file
        self.size = file.seek(0, 2) if file else 0
        self.newer = False  # whether later firmware has written to it
        # Only whole numbers are kept, which need no memory of their own.
        self.keys: dict[int, int] = {}  # by serial: the kind and the owner
        self._serials: list[int] = []  # of each part that was found
        self._offsets: list[int] = []
        if file:
            self._scan(file)

    def _scan(self, file: BinaryIO) -> None:
        block, initial = bytearray(BLOCK), MAGIC[0]
        file.seek(0)
        # Whole blocks, in order, are read twice as fast as the start of each.
        for offset in range(0, self.size - 2 * HEADER_SIZE, BLOCK):
            file.readinto(block)  # type: ignore[attr-defined]
            if block[0] != initial and block[HEADER_SIZE] != initial:
                continue
            head = _header(file, offset)
            file.seek(offset + BLOCK)
            if head and head[0] > VERSION:
                self.newer = True
            elif head:
                self.keys[head[5]] = head[1] * OWNERS + head[4] % OWNERS
                self._serials.append(head[5])
                self._offsets.append(offset)

    def records(self, kind: int = -1, owner: int = -1) -> Iterator[Record]:
        """Newest first, sound or not."""
        for serial in sorted(self.keys, reverse=True):
            key = self.keys[serial]
            if self.file and kind in (-1, key // OWNERS) and owner in (-1, key % OWNERS):
                parts = range(len(self._serials))
                offsets = [self._offsets[at] for at in parts if self._serials[at] == serial]
                yield Record(self.file, serial, key, offsets)

    def latest(self, kind: int, owner: int) -> int:
        """The newest one's serial, sound or not, or 0."""
        for record in self.records(kind, owner):
            return int(record.serial)
        return 0

    def newest(self, kind: int, owner: int = -1) -> Record | None:
        for record in self.records(kind, owner):
            if record.sound():
                return record
        return None

    def live(self) -> Iterator[Record]:
        """The newest sound version of everything, newest first."""
        seen = set()
        for record in self.records():
            if (record.kind, record.owner) not in seen and record.sound():
                seen.add((record.kind, record.owner))
                yield record
