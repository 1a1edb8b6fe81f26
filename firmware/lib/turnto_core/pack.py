"""Reads a pack by seeking, so that memory does not depend on its size.

The layout is in docs/formats.md. A pack is a list of records. A record's part 0 is its code, part
1 its name, and the rest are its strings and pictures.
"""

from __future__ import annotations

import struct
from array import array
from binascii import crc32

from turnto_core.workspace import Workspace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

MAGIC = b"TURNTO"
VERSION = 1
STAMP = "<6sBI"  # magic, version, checksum of everything from here to the first block
HEADER = "<BBIIHHHHH12h60s40s40s"
FRONT = 195  # the two together
NAME = "<IHB38s"  # key, part that describes it, flags, spelling
NAME_SIZE = 45
ENTRY_SIZE = 4  # a record's first part in its block (1 byte), and that block's offset (3)
KEY_SIZE = 3
BLOCK = "<HBI"  # bytes, parts, checksum
BLOCK_SIZE = 7
SEPARATOR = b"\xff"
SHORT_WORDS = 123  # bytes 128-250 each stand for a word; 251-254 start a two-byte code
NAMED = 0x800000  # keys below this are section numbers


class PackError(Exception):
    """The pack cannot be used. The message completes "This book ..."."""


class Label:
    """What a library shows of a pack, read without checking the rest."""

    def __init__(self, file: BinaryIO) -> None:
        front = file.read(FRONT)
        if len(front) < FRONT or front[:6] != MAGIC or not front[6]:
            raise PackError("is damaged")
        _, version, self.checksum = struct.unpack_from(STAMP, front)
        if version > VERSION:
            raise PackError("needs newer firmware")
        fields = struct.unpack_from(HEADER, front, 11)
        self.kind, self.rank, self.size, self.edition = fields[:4]
        self.records: int = fields[4]
        # Sections 1, 2, 3 ... come first, as far as they run unbroken, and need no keys stored.
        self._run, self.names, self._dictionary_size, self._largest = fields[5:9]
        self.facts: tuple[int, ...] = fields[9:21]
        self.title, self.author, self.slug = (text.rstrip(b"\0") for text in fields[21:])


class Pack(Label):
    def __init__(self, file: BinaryIO, workspace: Workspace | None = None) -> None:
        super().__init__(file)
        self.file = file
        self._index = FRONT + self.names * NAME_SIZE
        self._keys = self._index + self.records * ENTRY_SIZE
        dictionary = self._keys + (self.records - self._run) * KEY_SIZE
        end = self.first_block = dictionary + self._dictionary_size
        checksum = 0
        for offset in range(11, end, 512):
            checksum = crc32(self._read(offset, min(512, end - offset)), checksum)
        if checksum != self.checksum or file.seek(0, 2) != self.size:
            raise PackError("is damaged")
        self._shared = self._space = space = workspace or Workspace()
        if workspace:
            workspace.reserve(self._largest + 1)
        space.holds, room = None, memoryview(space.buffer)
        file.seek(dictionary)
        file.readinto(room[: self._dictionary_size])  # type: ignore[attr-defined]
        words = bytes(
            room[: space.inflate(space.buffer, max(self._dictionary_size, self._largest + 1))]
        )
        self._words = memoryview(words)
        self._starts = array("H", bytes(2 * words.count(b"\0") + 2))
        for number in range(1, len(self._starts)):
            self._starts[number] = words.find(b"\0", self._starts[number - 1]) + 1
        self._record = self._offset = -1
        self._mark = object()  # not the pack itself, which the workspace must not keep alive

    def _read(self, offset: int, size: int) -> bytes:
        self.file.seek(offset)
        data = self.file.read(size)
        if len(data) < size:
            raise PackError("is damaged")
        return data

    def name(self, number: int) -> tuple[int, int, int, bytes]:
        """An entry in the table of names: see NAME."""
        key, about, flags, text = struct.unpack(
            NAME, self._read(FRONT + number * NAME_SIZE, NAME_SIZE)
        )
        return key, about, flags, text.rstrip(b"\0")

    def key(self, record: int) -> int:
        """A section's number, or a hash of its name: the same in every edition."""
        if record < self._run:
            return record + 1
        offset = self._keys + (record - self._run) * KEY_SIZE
        return int.from_bytes(self._read(offset, KEY_SIZE), "little")

    def find(self, key: int) -> int:
        """The record with this key, or -1."""
        low, high = 0, self.records
        while low < high:
            middle = (low + high) // 2
            found = self.key(middle)
            if found == key:
                return middle
            if found < key:
                low = middle + 1
            else:
                high = middle
        return -1

    def part(self, record: int, number: int) -> bytes:
        return bytes(self.view(record, number))

    def view(self, record: int, number: int) -> memoryview:
        """A part, without a copy. It lasts only until the next is asked for."""
        if record != self._record:
            entry = self._read(self._index + record * ENTRY_SIZE, ENTRY_SIZE)
            self._first = entry[0], int.from_bytes(entry[1:], "little")
            self._record = record
        number += self._first[0]
        offset = self._first[1]
        if self._space.holds is not self._mark:
            self._offset = -1
        while True:
            if offset == self._offset:
                size, parts, checksum = self._head
            else:
                size, parts, checksum = struct.unpack(BLOCK, self._read(offset, BLOCK_SIZE))
            if number < parts:
                break
            number -= parts
            offset += BLOCK_SIZE + size
        if offset != self._offset:
            self._offset = -1
            self._inflate(offset + BLOCK_SIZE, size, parts, checksum)
            self._offset, self._cursor = offset, (0, 0)
            self._head: tuple[int, int, int] = size, parts, checksum
        return self._block[: self._end] if parts == 1 else self._cut(number)

    def _inflate(self, offset: int, size: int, parts: int, checksum: int) -> None:
        shared, room = self._shared, self._largest + 1
        if len(shared.buffer) >= room and not shared.busy:
            self._space = shared
        elif self._space is shared:
            self._space = Workspace(room)
        self._space.holds, self._block = self._mark, memoryview(self._space.buffer)[:room]
        packed = self._block[:size]
        self.file.seek(offset)
        if self.file.readinto(packed) != size or crc32(packed, parts) != checksum:  # type: ignore[attr-defined]
            raise PackError("is damaged")
        self._end = shared.inflate(self._space.buffer, room)

    def _cut(self, number: int) -> memoryview:
        # Parts are mostly asked for in order, so the search goes on from the last one.
        find = self._space.buffer.find
        at, start = self._cursor if self._cursor[0] <= number else (0, 0)
        for _ in range(number - at):
            start = find(SEPARATOR, start) + 1
        self._cursor = number, start
        end = find(SEPARATOR, start, self._end)
        return self._block[start : end if end >= 0 else self._end]

    def text(self, record: int, number: int) -> bytes:
        """A part that is a string, in cp1252."""
        words, starts = self._words, self._starts
        text = bytearray()
        bank = 0
        for code in self.view(record, number):
            if bank:
                code += bank
                bank = 0
            elif code < 128:
                text.append(code)
                continue
            elif code > 250:
                bank = SHORT_WORDS + 250 * (code - 251)
                continue
            else:
                code -= 128
            text.extend(words[starts[code] : starts[code + 1] - 1])
        return bytes(text)
