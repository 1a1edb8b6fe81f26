"""Decides which sectors of saves.bin may be written next, and in what order."""

from __future__ import annotations

from turnto_device.saves.store import GAME, LOG, MARKS, PARKED, ROOM, SECTOR, owner_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from turnto_device.hardware import Hardware
    from turnto_device.saves.store import Record, Store

LOG_MOVES = 2000
ENOUGH = 48  # sectors: more than the longest checkpoint or list of bookmarks
# What a sector holds, in the order in which it is given up.
NOTHING, OLD_LOG, FALLBACK, REMOVED_BOOK, RECENT_LOG, NEEDED = range(6)


def survey(hardware: Hardware, store: Store, free: list[int]) -> Iterator[None]:
    present = [owner_of(name) for name in hardware.books()]
    sectors = hardware.sectors(store.size)
    worth = [0] * len(sectors)  # a rank, then a serial: among equals the oldest goes first
    seen: dict[int, int] = {}
    logged = 0
    for record in store.records():
        yield
        key = record.owner ^ record.kind << 24
        age = seen.get(key, 0)
        rank = NOTHING
        if age < (2 if record.kind in (GAME, MARKS) else 1) and record.sound():
            seen[key] = age + 1
            rank = FALLBACK if age else _rank(store, record, present, logged)
            logged += record.moves
        for offset, size, _ in record.parts:
            # A file that has been copied has its records across the new place's sectors.
            low, high = offset - SECTOR, offset + SECTOR - ROOM + size
            for at in range(len(sectors)):
                if low < sectors[at] < high:
                    worth[at] = max(worth[at], rank << 26 | record.serial)
    while len(free) < ENOUGH and worth and min(worth) >> 26 < NEEDED:
        at = worth.index(min(worth))
        worth[at] = NEEDED << 26
        free.append(sectors[at])


def _rank(store: Store, record: Record, present: list[int], logged: int) -> int:
    if record.kind == LOG:
        return OLD_LOG if logged >= LOG_MOVES else RECENT_LOG
    if record.kind == PARKED:
        game = store.newest(GAME, record.owner)
        if not game or game.serial > record.serial:
            return NOTHING
    if record.kind in (GAME, MARKS, PARKED) and record.owner not in present:
        return REMOVED_BOOK
    return NEEDED
