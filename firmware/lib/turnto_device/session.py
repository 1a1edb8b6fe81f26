"""The open book: its game, its journal, and when each is saved."""

from __future__ import annotations

from turnto_core.game import new_game
from turnto_core.journal import Journal
from turnto_core.pack import Pack
from turnto_device.app import SAVING
from turnto_device.hardware import roll

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import BinaryIO

    from turnto_core.game import Move, Snapshot
    from turnto_device.autosave import Autosave
    from turnto_device.book.trail import Trail
    from turnto_device.hardware import Hardware

# Bytes of nvm in use at which a checkpoint waits for a pause, and at which it waits no longer.
SOON, NOW = 3850, 4000


class Session:
    """Screens change the game only through this."""

    def __init__(
        self,
        hardware: Hardware,
        autosave: Autosave,
        name: str,
        file: BinaryIO,
        log: Callable[[bytes], object],
    ) -> None:
        self.hardware, self.autosave, self.name, self._log = hardware, autosave, name, log
        self.pack = Pack(file, hardware.workspace)
        self.game = new_game(self.pack, lambda: roll(hardware))
        self.journal = Journal(self.game, self._write)
        autosave.snapshot = self.game.blank()
        self.trail: Trail | None = None  # a book's map
        if not self.pack.kind:
            from turnto_device.book import trail

            self.trail = trail.Trail(self.game)  # type: ignore[arg-type]
        # Drops what the game's screens can make again. It is given the screen that is about to
        # open, or "" for a save, and returns False if this is a bad moment.
        self.make_room: Callable[[str], bool] = lambda _: True
        self.unused: tuple[str, ...] = ()  # modules that the game's own screen can do without
        self._moved = 0  # moves since `pack_away`
        self.notice = b""  # for the player, when there is next a moment
        # Long jobs go a step at a time, so that a press never waits for more than one.
        self.saving: Iterator[None] | None = None
        self.fixed = False  # while a checkpoint is being written, the next move waits for its turn
        self.busy: Callable[[], None] = lambda: None  # tells the player to wait
        self.behind: Iterator[None] | None = None  # brings the map and rewind up to date

    def _write(self, line: bytes) -> None:
        self._line = line
        self._log(line)

    def play(self, move: Move) -> None:
        while (self.journal.unsettled or self.autosave.spilt) and self.record():
            pass
        if self.trail and not self.behind:
            self.trail.leave(move)
        self.journal.play(move)
        self._moved += 1

    def record(self) -> bool:
        """Does one piece of what cannot wait, once the screen is drawn."""
        if not self.fixed and self.journal.settle():
            self.autosave.moved(self._line, self.journal)
            if self.trail and not self.behind:
                self.trail.arrive()
            return True
        return bool(self.saving or self.autosave.spilt) and self.work(True)

    def work(self, paused: bool) -> bool:
        """Does one piece of what can."""
        job = self.saving or self.behind
        if job:
            try:
                for _ in job:
                    return True
            except MemoryError:
                if job is self.saving:
                    raise
                # Catching up needs room for a second game. The game itself is whole without it.
                self.notice = b"Memory ran short, so rewind starts afresh from here."
                self.journal.history.drop(len(self.journal.history))
                if self.trail:
                    self.trail.book = self.game  # type: ignore[assignment]
            if job is self.saving:
                self.saving = None
            else:
                self.behind, self.journal.remembering = None, True
            return True
        autosave = self.autosave
        # The more moves nvm holds, the longer power-on takes to rebuild the map and rewind.
        wanted = paused and (autosave.end > SOON or autosave.due <= 0)
        urgent = autosave.spilt or autosave.end > NOW
        if autosave.on and (urgent or wanted) and (self.make_room("") or urgent):
            self.hardware.tidy(SAVING)
            from turnto_device.saves.checkpoint import checkpoint

            self.saving = checkpoint(self)
        return bool(self.saving)

    def pack_away(self) -> None:
        """Copies what the last moves made to last. Called just after a collection."""
        history, autosave = self.journal.history, self.autosave
        if self._moved and not (self.saving or self.behind):
            moved, self._moved = self._moved, 0
            for at in range(max(0, len(history.older) - moved), len(history.older)):
                history.older[at] = _copy(history.older[at])
            autosave.words = _copy(autosave.words)
            if self.trail:
                self.trail.chunks[-2:] = [bytearray(chunk) for chunk in self.trail.chunks[-2:]]

    def finish_saving(self) -> None:
        while self.record():
            pass

    def idle(self) -> None:
        """Brings everything up to date, however long that takes."""
        if self.behind:
            self.busy()
        while self.record() or (self.behind and self.work(False)):
            pass

    def rewind(self, choices: int) -> None:
        self.idle()
        self.journal.rewind(choices)
        self._jumped(choices)

    def resume(self, snapshot: Snapshot) -> None:
        """Goes to a bookmark. Rewind can undo that."""
        self.idle()
        if not self.game.strict():
            self.journal.history.add(self.game.save_in(self.journal.spare))
        self.journal.resume(snapshot)
        self._jumped(0)

    def _jumped(self, choices: int) -> None:
        self.autosave.jumped(choices, self.game.save_in(self.journal.spare))
        self._moved += 1

    def restart(self) -> None:
        self.resume(bytes(2 * len(self.game.state) + 4))  # every game starts as zeros


def _copy(data: bytes) -> bytes:
    return bytes(memoryview(data))
