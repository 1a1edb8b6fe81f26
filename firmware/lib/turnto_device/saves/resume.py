"""Brings a book's game back from its last checkpoint and the records in nvm."""

from __future__ import annotations

import struct

from turnto_core.journal import patch
from turnto_device.autosave import MOVES_AN_ERASE, SIZE, START
from turnto_device.saves.recent import begin
from turnto_device.saves.replaying import catch_up, replay
from turnto_device.saves.store import GAME, PARKED, Store, owner_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turnto_device.saves.store import Record
    from turnto_device.saves.summary import Recent
    from turnto_device.session import Session

DAMAGED = b"The newest save is damaged. This is the last good one."
NEWER = b"The saves are from newer firmware, so nothing is being saved. Run turnto install."
LOST = b"This book's save is damaged, and there is no older one. It starts afresh."


def load(session: Session, recent: Recent) -> bytes | None:
    """Returns the place gone back to (b"" for none) if a new edition lacks the current section."""
    hardware, autosave = session.hardware, session.autosave
    store, owner = Store(hardware.saves), owner_of(session.name)
    base = store.newest(GAME, owner)
    if (store.newer or recent.newer) and hardware.writable:
        hardware.writable, session.notice = False, NEWER
    if recent.book.lower() != session.name.lower() and (
        recent.tail or recent.patches or store.latest(PARKED, owner)
    ):
        from turnto_device.saves.parking import exchange

        recent = exchange(session, recent, base)
    ours = recent.book.lower() == session.name.lower()
    follows = bool(ours and base and base.stamp() == recent.base)
    # A checkpoint that a cut left unfinished has lost nothing, as nvm still has its moves.
    serial = struct.unpack("<II", recent.base)[0]
    missing = ours and not follows and serial >= (base.serial if base else 1)
    if session.notice:
        pass
    elif missing or (not follows and store.latest(GAME, owner) > (base.serial if base else 0)):
        session.notice = DAMAGED if base else LOST
    elif recent.damaged and (follows or not recent.start):
        session.notice = DAMAGED
    autosave.unplace()
    autosave.on, autosave.spilt = hardware.writable, []
    autosave.start = recent.start if follows else SIZE
    gone, sound = _restore(session, base, recent if follows else None) if base else (None, False)
    if not autosave.on:
        return gone
    if sound and base and not follows and not session.notice:
        begin(hardware, autosave, session.name, base.stamp())
    elif not sound or session.notice:
        autosave.spilt.append((START, b""))  # nothing more goes in nvm before a checkpoint
    return gone


def _restore(session: Session, base: Record, recent: Recent | None) -> tuple[bytes | None, bool]:
    """Also returns whether new records can follow the old, with no checkpoint between."""
    autosave, journal, trail = session.autosave, session.journal, session.trail
    session.hardware.tidy()  # what is read now stays, so it must not land among garbage
    spans = base.spans()
    fields = (base.read(*span) for span in spans)
    about, book, keys, code = [next(fields) for _ in range(4)]
    first, snapshot = session.game.blank(), autosave.snapshot
    base.read_into(snapshot, *next(spans))
    first[:] = snapshot
    journal.count, _, _, older = struct.unpack_from("<IBBB", about)
    place = list(struct.unpack_from("<hHBH", about, 7))
    history = journal.history
    base.read_into(history.newest, *next(spans))
    history.older = [next(fields) for _ in range(older)]
    if trail and not book[4]:
        rest = list(spans)
        trail.chunks = [bytearray(size) for _, size in rest]  # together, before any garbage
        for chunk, span in zip(trail.chunks, rest):
            base.read_into(chunk, *span)
    autosave.due = MOVES_AN_ERASE * (len(base.parts) + 2)
    if recent:
        autosave.due -= recent.moves + len(recent.tail)
        for changes in recent.patches:
            patch(snapshot, changes)
        journal.count += recent.moves
        place = recent.place(place)
        autosave.words, autosave.moves = recent.words, len(recent.tail)
    autosave.place = place
    if struct.unpack_from("<I", book)[0] != session.pack.edition:
        from turnto_device.saves.editions import carry_over

        if recent and recent.tail:
            session.notice = b"The book changed before your last few moves were put away."
            journal.count += len(recent.tail)
        code = b"" if recent and recent.patches else code
        return carry_over(session, (book, keys), snapshot, code), False
    game = session.game
    game.restore(snapshot)
    if not recent:
        return None, True
    if recent.tail or recent.patches:
        session.behind = catch_up(session, first)
        journal.remembering = False  # since that will come to the new moves too
    for done, (words, body) in enumerate(recent.tail):
        if not replay(game, game.play, words, body):
            game.restore(snapshot)
            for words, body in recent.tail[:done]:
                replay(game, game.play, words, body)
            session.notice = DAMAGED
            autosave.unplace()
            break
    journal.count += len(recent.tail)
    return None, True
