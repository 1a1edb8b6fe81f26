"""A running handheld, over its serial port."""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial

from turnto.errors import UserError
from turnto.link.connection import Connection, LinkLost
from turnto.link.ports import open_port
from turnto.link.storage import Progress, Storage
from turnto_device.link import protocol

FAREWELL = 0.2  # of the usual patience: the handheld goes back to the game by itself anyway
SLOW = 5  # for what saves a game, reads a whole book back, or deletes a whole firmware


class Device(Storage):
    def __init__(self, connection: Connection) -> None:
        self.ask, self.name = connection.ask, connection.name
        # It answers once it has saved its game. Just after power-on, that means first
        # rebuilding the game's map and rewind.
        self.facts = facts = self.ask("hello", patience=SLOW)
        if facts["protocol"] > protocol.VERSION:
            raise UserError(f"{self.name}: its firmware is newer than this tool. Upgrade turnto.")
        self.board = facts["board"]

    def _sizes(self) -> dict[str, int]:
        sizes: dict[str, int] = {}
        while more := self.ask("books", len(sizes)):
            sizes.update(more)
        return sizes

    def space(self) -> tuple[int, int]:
        cluster, free = self.ask("space")
        return cluster, free

    def read(self, path: str, size: int) -> bytes:
        data = bytearray()
        while len(data) < size and (more := self.ask("read", path, len(data), size - len(data))):
            data += more
        return bytes(data)

    def checksum(self, path: str) -> int:
        return int(self.ask("checksum", path, patience=SLOW))

    def write(self, path: str, data: bytes, progress: Progress = int) -> None:
        self._send(data, progress)
        self.ask("keep", path, crc32(data), patience=SLOW)

    def _send(self, data: bytes, progress: Progress) -> None:
        self.ask("begin")
        for offset in range(0, len(data), self.facts["chunk"]):
            chunk = data[offset : offset + self.facts["chunk"]]
            self.ask("add", data=chunk)
            progress(len(chunk))

    def remove(self, path: str) -> None:
        self.ask("remove", path)

    def saves(self) -> bytes:
        data = bytearray()
        while more := self.ask("saves", len(data), patience=SLOW):
            data += more
        return bytes(data)

    def make_room(self) -> None:
        self.ask("grow", patience=SLOW)

    def restore(self, saves: bytes) -> None:
        self._send(saves, int)
        self.ask("restore", crc32(saves), patience=SLOW)


@contextmanager
def talk(port: serial.Serial, name: str) -> Iterator[Device]:
    """The game is put aside for as long as this lasts."""
    device = Device(Connection(port, name))
    listening = True
    try:
        yield device
    except LinkLost:
        listening = False
        raise
    finally:
        if listening:
            with suppress(UserError):
                device.ask("bye", patience=FAREWELL)


@contextmanager
def connect(name: str) -> Iterator[Device]:
    with open_port(name) as port, talk(port, name) as device:
        yield device
