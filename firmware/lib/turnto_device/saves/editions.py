"""Carries a saved game over to a new edition of its book."""

from __future__ import annotations

import struct

from turnto_core.journal import History, difference

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from turnto_core.game import Game, Snapshot
    from turnto_device.session import Session


def adopter(
    game: Game, edition: tuple[bytes, bytes]
) -> Callable[[Snapshot, bytes], Snapshot | None]:
    """What turns a snapshot of that edition, with its section's code, into one of this."""
    about, table = struct.unpack_from("<IB12h", edition[0]), edition[1]
    if about[0] == game.pack.edition:
        return lambda snapshot, _: snapshot
    if about[1] != game.pack.kind:
        return lambda *_: None
    keys = [int.from_bytes(table[at : at + 3], "little") for at in range(0, len(table), 3)]
    return lambda snapshot, code: game.adopt(bytes(snapshot), keys, about[2:], code)


def carry_over(
    session: Session, edition: tuple[bytes, bytes], snapshot: Snapshot, code: bytes
) -> bytes | None:
    """Returns None if the game goes on where it was; else the earlier place, or b"" for none."""
    game, journal = session.game, session.journal
    adopt = adopter(game, edition)
    old, history, later = journal.history, History(game.blank()), b""
    while old:
        new = bytes(adopt(old.newest, b"") or b"")
        old.drop(1)
        if new:
            if later:
                history.older.insert(0, difference(new, later))
            else:
                history.add(new)
            later = new
    journal.history = history
    current = adopt(snapshot, code)
    if current:
        game.restore(current)
        return None
    session.autosave.unplace()
    if not history:
        return b""
    game.restore(history.newest)
    history.drop(1)
    return game.place()
