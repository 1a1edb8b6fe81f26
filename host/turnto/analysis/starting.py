"""Makes a game that starts at any section, with any hero."""

from __future__ import annotations

import re
from random import Random

from turnto.analysis.listing import Listing
from turnto.books import Built
from turnto.books.outline import start_of_story
from turnto.books.places import anchor, key_of
from turnto.errors import UserError, did_you_mean
from turnto_core.book import slots as at
from turnto_core.book.game import NEXT, Book
from turnto_core.machine import LIMIT

MAX_MOVES = 200  # of the introduction
SETTING = re.compile(r"(.*?)(?:\s*=\s*(-?[0-9]{1,9})(?:\s*/\s*([0-9]{1,9}))?)?\s*", re.DOTALL)


class _Diverted(Book):
    """Goes through the introduction, for what it gives, and then to the chosen section."""

    def __init__(self, listing: Listing, rng: Random, section: int, values: dict[int, int]) -> None:
        super().__init__(listing.pack, lambda: rng.randint(1, 6))
        self._section, self._values = section, values
        self.arrived = False

    def _enter(self) -> None:
        if not self.arrived and self.going < self.rulebook:
            self.arrived, self.going = True, self._section
            for slot, value in self._values.items():
                if value > self.initial(slot):
                    self.state[slot - at.NAMES + at.INITIAL] = value
                self.state[slot] = value
            del self.events[:]
            self.fresh = 0
        super()._enter()


def start_at(built: Built, section: str | None, settings: list[str], seed: int | None) -> bytes:
    """A snapshot. Each setting is "NAME", "NAME=N", or "SCORE=N/INITIAL"."""
    if built.open().kind:
        raise UserError(f"{built.file} is a campaign, which has no sections to start at.")
    listing = Listing(built)
    record = start_of_story(listing.pack) if section is None else _record(listing, section)
    values: dict[int, int] = {}
    for setting in settings:
        values |= _values(listing, setting)
    game = _Diverted(listing, Random(seed), record, values)
    for _ in range(MAX_MOVES):
        moves = game.moves()
        if game.arrived or not moves:
            break
        game.play(NEXT if NEXT in moves else moves[0])
    if not game.arrived:
        raise UserError("--at: taking each first choice, the hero never leaves the introduction.")
    return game.save()


def _record(listing: Listing, section: str) -> int:
    """By any name that a link can give it."""
    records = {listing.id(record): record for record in listing.sections}
    slug = anchor(section)
    numbered = [record for name, record in records.items() if name.partition("-")[0] == slug]
    if slug in records:
        return records[slug]
    if (record := listing.pack.find(key_of(section))) >= 0:  # the font lacks its letters
        return record
    if slug.isdigit() and len(numbered) == 1:
        return numbered[0]
    raise UserError(f'--at: no section is called "{section}".{did_you_mean(slug, records)}')


def _values(listing: Listing, setting: str) -> dict[int, int]:
    match = SETTING.fullmatch(setting)
    assert match
    slot = listing.slot_of(match[1], range(at.NAMES, listing.book.size), "--with")
    is_score = slot < listing.book.counters
    if is_score and match[2] is None:
        raise UserError(f'--with: a score needs its value, as in "{match[1]}=9".')
    value, initial = int(match[2] or 1), int(match[3] or LIMIT)
    least = -LIMIT if slot >= listing.book.unseen else int(slot == at.STRENGTH)
    if match[3] and not is_score:
        raise UserError(f'--with: "{match[1]}" is not a score, so it has no initial value.')
    if not least <= value <= initial <= LIMIT:
        raise UserError(f"--with: {match[1]} can be from {least:,} to {min(initial, LIMIT):,}.")
    return ({slot - at.NAMES + at.INITIAL: initial} if match[3] else {}) | {slot: value}
