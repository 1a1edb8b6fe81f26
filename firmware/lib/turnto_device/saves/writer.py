"""Writes a record to sectors of saves.bin that hold nothing needed, so that a cut harms nothing."""

from __future__ import annotations

import struct
from binascii import crc32

from turnto_device.saves import store as layout
from turnto_device.saves.store import BLOCK, LOG, ROOM, SECTOR, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from turnto_core.game import Game, Snapshot
    from turnto_device.hardware import Hardware

SPARE = 4  # sectors that only a game already saved may take, so that it can always go on
SURVEY = "turnto_device.saves.survey", "turnto_device.saves.placement"
FULL = b"The drive has no room left for saves. Remove a book with turnto remove."


class Full(Exception):
    pass


class Writer(Store):
    """Run `survey`, then `write`. Each is a generator of short steps."""

    def __init__(self, hardware: Hardware) -> None:
        super().__init__(hardware.saves)
        self._hardware = hardware
        self._serial = max(self.keys) if self.keys else 0
        self.free: list[int] = []

    def survey(self) -> Iterator[None]:
        yield
        from turnto_device.saves.survey import survey

        yield from survey(self._hardware, self, self.free)
        del survey
        self._hardware.tidy(SURVEY)

    def write(
        self, kind: int, owner: int, data: Iterable[Snapshot], moves: int = 0
    ) -> Iterator[None]:
        """Sets `stamp` and `parts`. A log with no owner becomes its own."""
        self._serial += 1
        owner = self._serial if kind == LOG and not owner else owner
        # Any read makes CircuitPython erase and write the sector, so it is gathered whole first.
        # That takes one step, as a press between two might want the workspace for the pack.
        workspace = self._hardware.workspace
        workspace.holds, workspace.busy = None, True
        sector, end, part = memoryview(workspace.buffer), SECTOR - ROOM, 0
        try:
            for piece in data:
                while len(piece) > SECTOR - end:
                    sector[end:], piece = piece[: SECTOR - end], piece[SECTOR - end :]
                    self._sector(sector, (kind, part, 0, owner, self._serial, moves, ROOM))
                    end, part, workspace.busy = SECTOR - ROOM, part + 1, False
                    yield
                    workspace.holds, workspace.busy = None, True
                sector[end : end + len(piece)] = piece
                end += len(piece)
            self._sector(sector, (kind, part, 1, owner, self._serial, moves, end - SECTOR + ROOM))
        finally:
            workspace.busy = False
        yield

    def _sector(self, sector: memoryview, about: tuple[int, ...]) -> None:
        if not (self.free and self.file):
            raise Full
        start, end = SECTOR - ROOM, SECTOR - ROOM + about[-1]
        checksum = crc32(sector[start:end])
        self.parts = about[1] + 1
        if not about[1]:
            self.stamp = struct.pack("<II", self._serial, checksum)
        head = struct.pack(layout.HEADER, layout.MAGIC, layout.VERSION, *(about + (checksum,)))
        sector[:start] = (head + struct.pack("<I", crc32(head))) * 2
        # The whole sector is written, so that no older header is left inside it.
        if end < SECTOR:
            struct.pack_into("%ds" % (SECTOR - end), sector, end, b"")
        self.file.seek(self.free.pop(0))
        for at in range(0, SECTOR, BLOCK):
            self.file.write(sector[at : at + BLOCK])
        self._hardware.sync()


def edition(game: Game) -> list[Snapshot]:
    """What a later edition needs to know of this one."""
    pack, keys = game.pack, bytearray(3 * game.pack.names)
    for number in range(pack.names):
        keys[3 * number : 3 * number + 3] = pack.name(number)[0].to_bytes(3, "little")
    about = (pack.edition, pack.kind) + pack.facts + (2 * len(game.state),)
    return [struct.pack("<IB12hH", *about) + pack.slug, keys]


def framed(fields: Iterable[Snapshot]) -> Iterator[Snapshot]:
    for field in fields:
        yield struct.pack("<H", len(field))
        yield field


def put(hardware: Hardware, kind: int, owner: int, fields: Iterable[Snapshot]) -> Iterator[None]:
    writer = Writer(hardware)
    yield from writer.survey()
    if len(writer.free) <= SPARE:
        raise Full
    yield from writer.write(kind, owner, framed(fields))
