"""The games in a copy of saves.bin, and the log of their last moves."""

from __future__ import annotations

import io
import struct
from binascii import b2a_base64
from collections.abc import Iterator

from turnto.errors import UserError
from turnto_core.journal import LINE, LOG_VERSION, patch
from turnto_device.autosave import JUMP, MOVE, START, STATE, WORDS
from turnto_device.saves.recent import more_words
from turnto_device.saves.replaying import spelt
from turnto_device.saves.store import GAME, LOG, Record, Store


def games(saves: bytes) -> dict[str, int]:
    """For the file name of each book with a saved game, the moves made in it."""
    abouts = (next(record.fields()) for record in _records(saves, GAME))
    return {about[14:].decode(): struct.unpack_from("<I", about)[0] for about in abouts}


def log_text(saves: bytes, slug: str | None = None) -> str:
    """Oldest first, as the handheld would have sent it."""
    # After a cut in a checkpoint the same moves are written again, perhaps with more after them.
    pieces: dict[bytes, list[bytes]] = {}
    for record in reversed(_records(saves, LOG)):
        for field in record.fields():
            if field[0] == START:
                piece = pieces[field[1:9]] = []
            piece.append(field)
    wanted = [piece for piece in pieces.values() if slug in (None, piece[0][17:].decode())]
    return b"".join(line for piece in wanted for line in _lines(piece)).decode("ascii")


def _records(saves: bytes, kind: int) -> list[Record]:
    store = Store(io.BytesIO(saves))
    if store.newer:
        raise UserError("These saves are from newer firmware. Upgrade turnto.")
    return [record for record in store.live() if record.kind == kind]


def _lines(piece: list[bytes]) -> Iterator[bytes]:
    count, edition = struct.unpack_from("<II", piece[0], 9)
    words, snapshot = b"\n", bytearray()
    for field in piece[1:]:
        kind, body = field[0], field[1:]
        if kind == WORDS:
            words = more_words(words, body)
        elif kind == MOVE:
            move, dice, checksum = spelt(words, body)
            count += 1
            yield b"@%d %s%s =%s\n" % (count, move, b" dice " + dice if dice else b"", checksum)
        elif kind in (STATE, JUMP):
            if kind == JUMP:
                patch(snapshot, body[3:])
            else:
                snapshot[:] = body[3:]
            yield b"@%d turnto %d %s %08x\n" % (count, LOG_VERSION, piece[0][17:], edition)
            for at in range(0, len(snapshot), LINE):
                yield b"@%d state %s" % (count, b2a_base64(snapshot[at : at + LINE]))
            yield b"@%d resume %d =%s\n" % (count, len(snapshot), body[:3].hex().encode())
