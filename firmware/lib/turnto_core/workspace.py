"""Two large pieces of memory, taken once, as a heap in slivers has no room for them later."""

from __future__ import annotations

import gc
import zlib

EMPTY = b"\3\0"  # deflated
SIZE = 4096  # a sector of flash, and more than a pack's dictionary
LARGEST_BLOCK = 2720  # inflated, unless a single part is longer
INFLATING = 1344  # bytes that zlib needs besides its output


class Workspace:
    """`buffer` holds a pack's block, until a save needs it for a sector."""

    def __init__(self, size: int = SIZE) -> None:
        self.buffer = bytearray(size)
        self.holds: object = None  # whose data is in it
        self.busy = False  # whether that must not be overwritten
        # A list, since `clear` frees its memory at once and it then grows back in the same place.
        self._reserve: list[int] = []
        self._wanted = 0

    def reserve(self, block: int) -> None:
        """From now on, keeps the room to inflate a block of this size."""
        self._wanted = block and (block + INFLATING) // 4
        self._reserve.clear()
        self.set_aside()

    def set_aside(self) -> bool:
        """Takes that room, unless it is held already. Returns False if there is none just now."""
        reserve = self._reserve
        try:
            # Nothing else may be allocated here, not even a range: it could land in the gap.
            while len(reserve) < self._wanted // 8:
                reserve.append(0)
            while len(reserve) < self._wanted - 8:
                reserve.extend(reserve)
        except MemoryError:
            return False
        return True

    def inflate(self, buffer: bytearray, size: int) -> int:
        """Replaces the deflated data in a buffer, and returns the new length.

        zlib starts with as much room as it is given input, so `size` should be the most expected.
        """
        deflated = memoryview(buffer)[:size]
        try:
            size = _inflate(deflated, buffer)
            if size <= LARGEST_BLOCK:
                return size
        except MemoryError:
            self._reserve.clear()
            size = _inflate(deflated, buffer)
        try:
            _inflate(EMPTY, buffer)  # overwrites addresses on the stack, which keep zlib's output
        except MemoryError:
            pass
        if self._wanted and not self._reserve:
            gc.collect()
            self.set_aside()
        return size


def _inflate(deflated: bytes | memoryview, buffer: bytearray) -> int:
    inflated = zlib.decompress(deflated, -15)
    memoryview(buffer)[: len(inflated)] = inflated
    return len(inflated)
