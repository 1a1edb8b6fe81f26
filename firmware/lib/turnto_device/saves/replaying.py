"""Plays the moves in nvm again, and finds the page."""

from __future__ import annotations

from binascii import hexlify

from turnto_core.game import Refused, new_game
from turnto_core.journal import Journal, patch
from turnto_device.autosave import JUMP, MOVE, STATE, WORDS
from turnto_device.saves.recent import more_words, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from turnto_core.game import Game, Move
    from turnto_device.app import App
    from turnto_device.page import Page
    from turnto_device.session import Session


def spelt(words: bytes, body: bytes) -> tuple[bytes, bytes, bytes]:
    """A MOVE record's move, dice and checksum, as the log has them."""
    digits = hexlify(body[1:])
    return words.split(b"\n")[body[0] + 1], digits[6:].rstrip(b"0"), digits[:6]


def move_of(words: bytes) -> Move:
    parts = words.decode().split()
    return tuple(parts[:1]) + tuple([int(number) for number in parts[1:]])


def replay(game: Game, play: Callable[[Move], None], words: bytes, body: bytes) -> bool:
    move, faces, checksum = spelt(words, body)
    dice, rolled = game.dice, iter(faces)
    game.dice = lambda: next(rolled) - 48
    try:
        play(move_of(move))
    except (Refused, StopIteration):
        return False
    finally:
        game.dice = dice
    return game.checksum() == int(checksum.decode(), 16)


def catch_up(session: Session, snapshot: bytearray) -> Iterator[None]:
    """Plays every move since the checkpoint on a second game, for the map and rewind."""
    game, trail, words = new_game(session.pack, session.game.dice), session.trail, b"\n"
    game.restore(snapshot)
    history = session.journal.history
    journal = Journal(game, len, history)
    for kind, body in since(session.hardware.nvm, session.autosave):
        if kind == WORDS:
            words = more_words(words, body)
        elif kind == MOVE:
            if trail:
                trail.book = game  # type: ignore[assignment]
                trail.leave(move_of(spelt(words, body)[0]))
            if replay(game, journal.play, words, body) and journal.settle() and trail:
                trail.arrive()
            if trail:
                trail.book = session.game  # type: ignore[assignment]
            yield
            if not journal.count % 3:
                # Copies made just after a collection lie together, and leave the heap in one piece.
                session.hardware.tidy()
                history.older[-3:] = [bytes(memoryview(older)) for older in history.older[-3:]]
                yield
        elif kind in (STATE, JUMP):
            if kind == JUMP:
                history.drop(body[0])
                if not (body[0] or game.strict()):
                    history.add(game.save_in(journal.spare))
            patch(snapshot, body[1:] if kind == JUMP else body)
            game.restore(snapshot)


def find_page(page: Page, session: Session) -> None:
    autosave = session.autosave
    index, start, turns, cursor = autosave.place
    top = (page.fresh, 0) if index < 0 else (index, start)
    if top[0] < len(page.pieces) + len(page.entries):
        page.start(top)
        for _ in range(turns):
            if page.layout.after:
                page.turn_on()
        layout = page.layout
        last = layout.first + len(layout.marks) - 1
        page.cursor = max(layout.first, min(cursor, last)) if layout.marks else cursor
        autosave.top = page.top


def then_redraw(app: App, page: Page, job: Iterator[None]) -> Iterator[None]:
    """The ticks on choices already taken come from the map, which was not yet whole."""
    yield from job
    if app.screens == [page] and page.layout.marks and not app.autosave.spilt:
        app.autosave.turned(page)
        find_page(page, app.session)
        app.draw()
