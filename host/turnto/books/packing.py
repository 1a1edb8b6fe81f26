"""Writes a pack, for turnto_core.pack to read."""

from __future__ import annotations

import struct
import zlib
from binascii import crc32
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from turnto.books.assembly import Record, assemble
from turnto.books.charset import encode, fit
from turnto.books.dictionary import Dictionary
from turnto.errors import Problem, SourceError, UserError
from turnto_core import pack as layout
from turnto_core.workspace import LARGEST_BLOCK

MAX_PART = 8192  # one part may be longer than a block, but the handheld has to hold it


@dataclass
class Contents:
    """A compiled book or campaign."""

    kind: int  # its place in turnto_core.game.KINDS
    title: str
    author: str
    rank: int
    facts: list[int]  # 12 numbers, for the kind of game to read
    names: list[tuple[int, int, int, str]]  # see turnto_core.pack.NAME
    records: list[Record]  # in reading order; the pack numbers them by key
    ops: Sequence[str]
    block: int = LARGEST_BLOCK  # smaller, where one move reads from many places
    dictionary: bool = True  # of common words, which makes a pack smaller and takes memory


def pack(contents: Contents, file: str, slug: str, fast: bool) -> bytes:
    """`fast` gives a slightly larger pack of the same edition."""
    records = contents.records
    dictionary = Dictionary(
        encode(part) if contents.dictionary else bytes(c for c in encode(part) if c > 127)
        for record in records
        for part in (record.name, *record.parts)
        if isinstance(part, str)
    )
    blocks: list[list[bytes]] = []
    starts = {}
    for record in records:
        parts = [assemble(record.code, contents.ops)] + [
            dictionary.encode(encode(part)) if isinstance(part, str) else part
            for part in (record.name, *record.parts)
        ]
        if len(parts[0]) > MAX_PART:
            cause = "the rules of this section, or the declarations, are too long. Split them."
            raise SourceError([Problem(file, record.line, cause)])
        starts[record.key] = _place(parts, blocks, contents.block)
    raw = [bytes(dictionary), *(layout.SEPARATOR.join(block) for block in blocks)]
    with ThreadPoolExecutor() as pool:
        words, *packed = pool.map(_quick if fast else _smallest, raw)

    table = b"".join(
        struct.pack(layout.NAME, key, about, flags, encode(text))
        for key, about, flags, text in contents.names
    )
    ordered = sorted(starts)
    run = next((at for at, key in enumerate(ordered) if key != at + 1), len(ordered))
    keys = b"".join(key.to_bytes(layout.KEY_SIZE, "little") for key in ordered[run:])
    offsets = [layout.FRONT + len(table + keys + words) + len(records) * layout.ENTRY_SIZE]
    for data in packed:
        offsets.append(offsets[-1] + layout.BLOCK_SIZE + len(data))
    if offsets[-1] >> 24:
        raise UserError(f"{file}: its pack would be larger than the limit of 16 MB.")
    index = b"".join(
        bytes([part]) + offsets[block].to_bytes(3, "little")
        for block, part in map(starts.__getitem__, ordered)
    )
    edition = crc32(repr((contents.facts, ordered)).encode() + table + b"".join(raw))
    largest = max(map(len, raw[1:] + packed))
    header = struct.pack(
        layout.HEADER,
        *(contents.kind, contents.rank, offsets[-1], edition),
        *(len(records), run, len(contents.names), len(words), largest, *contents.facts),
        *(encode(fit(text)) for text in (contents.title, contents.author, slug)),
    )
    front = header + table + index + keys + words
    return b"".join(
        [struct.pack(layout.STAMP, layout.MAGIC, layout.VERSION, crc32(front)), front]
        + [
            struct.pack(layout.BLOCK, len(data), len(block), crc32(data, len(block))) + data
            for data, block in zip(packed, blocks, strict=True)
        ]
    )


def _place(parts: list[bytes], blocks: list[list[bytes]], most: int) -> tuple[int, int]:
    """Adds a record's parts to the blocks. Returns the block and place of the first."""
    places = []
    size = sum(len(part) + 1 for part in blocks[-1]) if blocks else 0
    # A section that starts in one block and goes on in the next costs two inflations at once.
    needed = min(most // 4, sum(len(part) + 1 for part in parts))
    for part in parts:
        # Data that holds the separator needs a block of its own.
        alone = layout.SEPARATOR in part or (blocks and layout.SEPARATOR in blocks[-1][0])
        if not blocks or alone or len(blocks[-1]) == 255 or size + max(needed, len(part)) > most:
            blocks.append([])
            size = 0
        places.append((len(blocks) - 1, len(blocks[-1])))
        blocks[-1].append(part)
        size, needed = size + len(part) + 1, 0
    return places[0]


def _quick(data: bytes) -> bytes:
    return zlib.compress(data, 9, wbits=-15)


def _smallest(data: bytes) -> bytes:
    from zopfli.zlib import compress

    deflated: bytes = compress(data, blocksplitting=False)[2:-4] if data else _quick(data)
    return deflated
