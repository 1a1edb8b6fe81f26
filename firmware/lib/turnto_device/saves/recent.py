"""Reads what `Autosave` has appended to nvm, and starts it afresh."""

from __future__ import annotations

from binascii import crc32

from turnto_device.autosave import SIZE, START, TURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from turnto_device.autosave import Autosave
    from turnto_device.hardware import Hardware

VERSION = 1


def records(nvm: Any, at: int) -> Iterator[tuple[int, bytes, int]]:  # noqa: ANN401
    """Each kind, body and end, up to the first that is blank or damaged."""
    while at < SIZE:
        first = nvm[at]
        if first == 255:
            return
        if first >= TURN:
            # Page turns are most of the records, so a run of them is taken as one.
            run, end = bytes(nvm[at : min(SIZE, at + 32)]), 0
            for first in run:
                if not TURN <= first < 255:
                    break
                end += 1
            at += end
            yield TURN, run[:end], at
            continue
        body, size = at + 1, first & 15
        if size == 15 and at + 3 < SIZE:
            body, size = at + 3, nvm[at + 1] | nvm[at + 2] << 8
        end = body + size + 2
        if end > SIZE:
            return
        data = bytes(nvm[at:end])
        if crc32(data[:-2]) & 0xFFFF != data[-2] | data[-1] << 8:
            return
        yield first >> 4, data[body - at : -2], end
        at = end


def since(nvm: Any, autosave: Autosave) -> Iterator[tuple[int, bytes]]:  # noqa: ANN401
    """Everything since the checkpoint, even what is added while this is being read."""
    for kind, body, _ in records(nvm, autosave.start):
        yield kind, body
    yield from autosave.spilt


def more_words(words: bytes, body: bytes) -> bytes:
    return (b"" if body[0] == 10 else words) + body + b"\n"


def erase(hardware: Hardware) -> None:
    # nvm keeps what is not written, so clearing it with one erase takes one write of all of it.
    workspace, blank = hardware.workspace, b"\xff" * 256
    workspace.holds, sector = None, memoryview(workspace.buffer)
    for at in range(0, SIZE, len(blank)):
        sector[at : at + len(blank)] = blank
    hardware.nvm[0:SIZE] = workspace.buffer


def begin(hardware: Hardware, autosave: Autosave, book: str = "", base: bytes = bytes(8)) -> None:
    """Says that what follows builds on this checkpoint, or that no book is open."""
    autosave.on, autosave.spilt = hardware.writable, []
    if autosave.on and autosave.end > SIZE // 4:
        erase(hardware)
        autosave.end = 0
    autosave.add(START, bytes((VERSION, autosave.settings)) + base + book.encode())
    autosave.start, autosave.words, autosave.moves = autosave.end, b"\n", 0
