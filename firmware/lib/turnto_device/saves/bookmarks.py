"""A book's bookmarks, which stay in saves.bin until one is wanted.

The code that writes them is imported late, so that it is not in memory while one is being named.
"""

from __future__ import annotations

from turnto_device.saves.store import MARKS, Store, owner_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from turnto_core.game import Snapshot
    from turnto_device.session import Session

MOST = 12


class Bookmarks:
    def __init__(self, session: Session) -> None:
        self._session, self._owner = session, owner_of(session.name)
        self._added, self._old = session.game.blank(), session.game.blank()
        self.read()

    def read(self) -> None:
        store = Store(self._session.hardware.saves)
        self._record = store.newest(MARKS, self._owner)
        self.damaged = store.latest(MARKS, self._owner) > (
            self._record.serial if self._record else 0
        )
        record = self._record
        self.names = (
            [record.read(*span) for at, span in enumerate(record.spans()) if at % 3 == 2]
            if record
            else []
        )

    def _marks(self) -> Iterator[tuple[bytes, bytes, Snapshot]]:
        """Each name, section's code and snapshot: empty, if this edition lacks the place.

        The snapshot lasts only until the next is asked for.
        """
        from turnto_device.saves.editions import adopter

        record, game = self._record, self._session.game
        if record:
            spans, old = record.spans(), self._old
            adopt = adopter(game, (record.read(*next(spans)), record.read(*next(spans))))
            for name in spans:
                code = record.read(*next(spans))
                record.read_into(old, *next(spans))
                new = old and adopt(old, code)
                yield record.read(*name), code if new is old else b"", new or b""

    def snapshot(self, number: int) -> Snapshot:
        self._session.finish_saving()
        for at, mark in enumerate(self._marks()):
            if at == number:
                return mark[2]
        return b""

    def add(self, name: bytes) -> None:
        game = self._session.game
        self._session.finish_saving()
        self._change(-1, [name, game.code, game.save_in(self._added)])
        self.names.append(name)

    def remove(self, number: int) -> None:
        self._change(number, [])
        del self.names[number : number + 1]

    def _change(self, removed: int, added: list[Snapshot]) -> None:
        self._session.finish_saving()
        self._session.saving = self._write(removed, added)

    def _write(self, removed: int, added: list[Snapshot]) -> Iterator[None]:
        session = self._session
        from turnto_device.saves.writer import FULL, Full, put

        try:
            yield from put(session.hardware, MARKS, self._owner, self._fields(removed, added))
        except Full:
            session.notice = b"The bookmarks are as they were. " + FULL
        self.read()

    def _fields(self, removed: int, added: list[Snapshot]) -> Iterator[Snapshot]:
        from turnto_device.saves.writer import edition

        yield from edition(self._session.game)
        for number, mark in enumerate(self._marks()):
            if number != removed:
                yield from mark
        yield from added
