"""Reads and adds to the table of names at the start of a .mpy file, of version 6.

After four bytes come the number of names and the number of constants, then the names. A name is
twice its length, its bytes and a zero, or else an odd number that stands for a built-in one.
"""

from __future__ import annotations

from collections.abc import Iterable
from io import BytesIO


def names_in(compiled: bytes) -> list[bytes]:
    return [name for name in _table(BytesIO(compiled))[0] if name is not None]


def with_names(compiled: bytes, names: Iterable[bytes]) -> bytes:
    """The same module, which also interns these when it is imported."""
    file = BytesIO(compiled)
    own, constants, start = _table(file)
    added = [_spelt(2 * len(name)) + name + b"\0" for name in sorted(names)]
    counts = _spelt(len(own) + len(added)) + _spelt(constants)
    return b"".join([compiled[:4], counts, compiled[start : file.tell()], *added, file.read()])


def _table(file: BytesIO) -> tuple[list[bytes | None], int, int]:
    """The names, the number of constants, and where the names start. Stops at their end."""
    file.seek(4)
    count, constants, start = _number(file), _number(file), file.tell()
    names: list[bytes | None] = []
    for _ in range(count):
        length, built_in = divmod(_number(file), 2)
        names.append(None if built_in else file.read(length + 1)[:-1])
    return names, constants, start


def _number(file: BytesIO) -> int:
    """Seven bits to a byte, high first. The top bit says that more follow."""
    value = 0
    while (byte := file.read(1)[0]) & 128:
        value = value << 7 | byte & 127
    return value << 7 | byte


def _spelt(value: int, more: int = 0) -> bytes:
    return (_spelt(value >> 7, 128) if value > 127 else b"") + bytes([value & 127 | more])
