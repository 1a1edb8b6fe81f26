"""Each move with the dice it used and a checksum: the autosave, rewind and the serial log."""

from __future__ import annotations

from binascii import b2a_base64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from turnto_core.game import Dice, Game, Move, Snapshot

LOG_VERSION = 1
DEPTH = 50  # choices that rewind can go back
CHUNK = 8
LINE = 48  # snapshot bytes on a line of the log


class History:
    """Snapshots from before the last choices: the newest whole, the others as differences."""

    def __init__(self, newest: bytearray) -> None:
        """Takes an empty buffer."""
        self.newest = newest
        self.older: list[bytes] = []  # each turns the snapshot after it into its own

    def __len__(self) -> int:
        return len(self.older) + bool(self.newest)

    def add(self, snapshot: Snapshot) -> None:
        if self.newest:
            self.older.append(difference(self.newest, snapshot))
            if len(self.older) >= DEPTH:
                self.older.pop(0)
        self.newest[:] = snapshot

    def back(self, choices: int, buffer: bytearray) -> bytearray:
        """The snapshot from before this many choices."""
        buffer[:] = self.newest
        for count in range(1, choices):
            patch(buffer, self.older[-count])
        return buffer

    def drop(self, choices: int) -> None:
        for _ in range(choices):
            if self.older:
                patch(self.newest, self.older.pop())
            else:
                self.newest[:] = b""


def difference(wanted: Snapshot, given: Snapshot) -> bytes:
    """What `patch` needs, to make one snapshot of another."""
    starts = range(0, len(wanted), CHUNK)
    changed = [at for at in starts if wanted[at : at + CHUNK] != given[at : at + CHUNK]]
    return bytes(made_of(wanted, changed))


def made_of(wanted: Snapshot, starts: list[int]) -> bytearray:
    """The difference that has this snapshot's length, and its chunks that start here."""
    changes = bytearray(2 + (2 + CHUNK) * len(starts))
    changes[:] = len(wanted).to_bytes(2, "little")  # it keeps its room
    for at in starts:
        changes.extend(at.to_bytes(2, "little") + wanted[at : at + CHUNK])
    return changes


def patch(snapshot: bytearray, changes: bytes) -> list[int]:
    """Applies a difference in place. Returns where each of its chunks starts."""
    size, starts = changes[0] | changes[1] << 8, []
    snapshot[min(size, len(snapshot)) :] = bytes(max(0, size - len(snapshot)))
    for at in range(2, len(changes), CHUNK + 2):
        start, chunk = changes[at] | changes[at + 1] << 8, changes[at + 2 : at + 2 + CHUNK]
        snapshot[start : start + len(chunk)] = chunk
        starts.append(start)
    return starts


class Journal:
    """Plays a game's moves, and hands each line of its log to `write`."""

    def __init__(
        self, game: Game, write: Callable[[bytes], object], history: History | None = None
    ) -> None:
        self.game = game
        self.write = write
        self.history = History(game.blank()) if history is None else history
        self.remembering = True  # whether choices go into the history
        self.spare = game.blank()  # for anyone's use, except between `play` and `settle`
        self.count = 0  # numbers the moves, so that a missing line shows
        self._source: Dice = game.dice
        game.dice = self._roll
        self._rolled = bytearray()
        self.unsettled: tuple[Move, bool] | None = None

    def _roll(self) -> int:
        face = self._source()
        self._rolled.append(48 + face)
        return face

    def play(self, move: Move) -> None:
        """Makes a move. The bookkeeping waits for `settle`, so that the screen comes first."""
        self.settle()
        game = self.game
        choice = self.remembering and game.is_choice(move) and not game.strict()
        if choice:
            game.save_in(self.spare)
        self._rolled = bytearray()
        game.play(move)
        self.unsettled = move, choice

    def settle(self) -> bool:
        """Records the last move. Returns False if that was already done."""
        if not self.unsettled:
            return False
        (move, choice), self.unsettled = self.unsettled, None
        if choice:
            self.history.add(self.spare)
        self.count += 1
        words = " ".join([str(word) for word in move]).encode()
        dice = b" dice " + self._rolled if self._rolled else b""
        self.write(b"@%d %s%s =%06x\n" % (self.count, words, dice, self.game.checksum()))
        return True

    def opening(self) -> Iterator[bytes]:
        """The lines that a log starts with: the book, then a snapshot of the game as it is."""
        game, pack = self.game, self.game.pack
        yield b"@%d turnto %d %s %08x\n" % (self.count, LOG_VERSION, pack.slug, pack.edition)
        snapshot = game.save_in(self.spare)
        for at in range(0, len(snapshot), LINE):
            yield b"@%d state %s" % (self.count, b2a_base64(snapshot[at : at + LINE]))
        yield b"@%d resume %d =%06x\n" % (self.count, len(snapshot), game.checksum())

    def resume(self, snapshot: Snapshot) -> None:
        """Goes on from a snapshot: a new game, a bookmark or an earlier choice."""
        self.settle()
        self.game.restore(snapshot)
        for line in self.opening():
            self.write(line)

    def rewind(self, choices: int) -> None:
        self.settle()
        self.history.back(choices, self.spare)
        self.history.drop(choices)
        self.resume(self.spare)
