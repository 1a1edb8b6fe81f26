"""Moves what nvm holds into saves.bin: first the log, then the game. Only then is nvm erased."""

from __future__ import annotations

import struct
from binascii import crc32

from turnto_core.journal import made_of, patch
from turnto_device.autosave import JUMP, MOVE, MOVES_AN_ERASE, START, STATE, WORDS
from turnto_device.saves import recent
from turnto_device.saves.store import GAME, LOG, PIECE, ROOM, owner_of
from turnto_device.saves.writer import FULL, SPARE, Full, Writer, edition, framed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from turnto_core.game import Snapshot
    from turnto_device.saves.store import Record
    from turnto_device.session import Session

ROOM_TO_GATHER = 9000  # bytes of heap
SHORT = 128


def checkpoint(
    session: Session, closing: Callable[[Session], None] | None = None
) -> Iterator[None]:
    """Moves go on being recorded between its steps, until it starts to write.

    If the book is being left, `closing` is called as soon as the game itself is no longer needed.
    """
    hardware, autosave, owner = session.hardware, session.autosave, owner_of(session.name)
    if closing:
        spare, taken = session.journal.spare, _take(session)
        closing(session)
    else:
        spare = session.game.blank()
    writer = Writer(hardware)
    yield from writer.survey()
    if not closing:
        taken = _take(session)
    try:
        base = writer.newest(GAME, owner)
        if base:
            yield from _log(writer, session, base, spare)
        elif len(writer.free) <= SPARE:
            raise Full
        yield from writer.write(GAME, owner, framed(_game(session, taken, bool(closing))))
    except Full:
        session.notice = b"This game is not being saved. " + FULL
        autosave.on, autosave.spilt, session.fixed = False, [], False
        return
    stamp, autosave.due = writer.stamp, MOVES_AN_ERASE * (writer.parts + 2)
    del writer, base, taken, spare
    hardware.tidy()
    yield
    recent.begin(hardware, autosave, "" if closing else session.name, stamp)
    session.fixed = False


def _take(session: Session) -> list[Snapshot]:
    """The fields that come from the game, which may be one move on by the time they are written."""
    game, session.fixed = session.game, True
    return edition(game) + [game.code, game.save_in(session.autosave.snapshot)]


def _game(session: Session, taken: list[Snapshot], closing: bool) -> Iterator[Snapshot]:
    autosave, history, trail = session.autosave, session.journal.history, session.trail
    about = session.journal.count, autosave.settings, closing, len(history.older)
    yield struct.pack("<IBBBhHBH", *(about + tuple(autosave.place))) + session.name.encode()
    yield from taken
    yield history.newest
    yield from history.older
    if trail:
        yield from trail.chunks


def _log(writer: Writer, session: Session, base: Record, spare: bytearray) -> Iterator[None]:
    autosave, spans = session.autosave, base.spans()
    about, book, _, _, first = [next(spans) for _ in range(5)]
    counted = base.read(about[0], 4)
    moves = session.journal.count - int.from_bytes(counted, "little")
    # Roughly: a move takes a byte more here than in nvm, and pages take nothing.
    size = first[1] + 100 + moves + max(0, autosave.end - autosave.start)
    # When room is short, the game comes before its log.
    if moves <= 0 or len(writer.free) < len(base.parts) + size // ROOM + 2:
        return
    # A short piece joins the last, or changing books often would push the last 2,000 moves out.
    last = writer.newest(LOG)
    if last and (len(last.parts) > 1 or last.size + size > ROOM):
        last = None
    owner, earlier = (last.owner, last.moves) if last else (0, 0)
    facts = base.read(*book)
    base.read_into(spare, *first)
    start = bytes((START,)) + base.stamp() + counted + facts[:4] + facts[31:]
    entries: Iterable[Snapshot] = _entries(session, start, facts, spare)
    if not session.hardware.cramped(ROOM_TO_GATHER):
        # A sector is written in one step, so the slow part is done first, a little at a time.
        pieces = [b""]
        for entry in entries:
            if len(pieces[-1]) + len(entry) > SHORT:
                pieces.append(b"")
                yield
            pieces[-1] += entry
        entries = pieces
    yield
    yield from writer.write(LOG, owner, _joined(last, entries), earlier + moves)


def _joined(last: Record | None, entries: Iterable[Snapshot]) -> Iterator[Snapshot]:
    if last:
        for at in range(0, last.size, PIECE):
            yield last.read(at, PIECE)
    yield from entries


def _entries(
    session: Session, start: bytes, facts: bytes, snapshot: bytearray
) -> Iterator[Snapshot]:
    """The checkpoint before, and the moves since."""
    yield from framed([start])
    yield struct.pack("<HB", 4 + len(snapshot), STATE) + _checksum(facts, snapshot)
    for at in range(0, len(snapshot), SHORT):
        yield snapshot[at : at + SHORT]
    changed: set[int] = set()  # the chunks that may differ from the last snapshot in the log
    for kind, body in recent.since(session.hardware.nvm, session.autosave):
        if kind in (WORDS, MOVE):
            yield struct.pack("<HB", 1 + len(body), kind) + body
        elif kind in (STATE, JUMP):
            changed.update(patch(snapshot, body[1:] if kind == JUMP else body))
            if kind == JUMP:
                changes = made_of(snapshot, [at for at in sorted(changed) if at < len(snapshot)])
                yield struct.pack("<HB", 4 + len(changes), JUMP) + _checksum(facts, snapshot)
                yield changes
                changed.clear()


def _checksum(book: bytes, snapshot: Snapshot) -> bytes:
    """As `Game.checksum` gave, even if that was in another edition."""
    size = book[29] | book[30] << 8
    notes = snapshot[len(snapshot) - (snapshot[size] | snapshot[size + 1] << 8) :]
    return (crc32(notes, crc32(memoryview(snapshot)[:size])) & 0xFFFFFF).to_bytes(3, "big")
