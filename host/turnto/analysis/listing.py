"""A book's code laid open: its instructions, their source lines, and where sections lead."""

from __future__ import annotations

import io
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import pairwise

from turnto.analysis.forking import Forking
from turnto.books import Built
from turnto.books.assembly import flatten
from turnto.books.charset import readable
from turnto.books.names import stem
from turnto.books.outline import instructions, section_id
from turnto.errors import UserError, did_you_mean
from turnto_core.book import slots as at
from turnto_core.book.game import Book
from turnto_core.game import WON
from turnto_core.machine import MATH, VALUE
from turnto_core.pack import NAMED, Pack

Spot = tuple[int, int]  # a record, and an instruction's place in it
PUSHES = {"push": 1, "load": 1, "load_side": 1, "dice": 1, "carried": 1, "here": 1, "math": -1}
MAX_HERO_ROLLS = 50_000
CONDITION = (*PUSHES, "unless", "skip", "wide", "side")


def remembering(data: bytes) -> Pack:
    """A pack that reads each thing once. The handheld has no memory to spare for this."""
    pack = Pack(io.BytesIO(data))
    for reader in "name", "key", "find", "part", "text":
        setattr(pack, reader, cache(getattr(pack, reader)))
    return pack


def _instructions(code: bytes) -> list[tuple[str, int]]:
    """After a `side`, the argument is no slot, so the instruction gets a name of its own."""
    found = instructions(code)
    return [
        (f"{name}_side" if index and found[index - 1][0] == "side" else name, value)
        for index, (name, value) in enumerate(found)
    ]


class Listing:
    def __init__(self, built: Built) -> None:
        self.built, self.pack = built, remembering(built.pack)
        self.book = Book(self.pack, lambda: 1)  # never played: it knows where the slots are
        self.rulebook, self.opening = self.book.rulebook, self.book.rulebook + 1
        self.sections = range(self.rulebook)
        self.code = [_instructions(self.pack.part(n, 0)) for n in range(self.pack.records)]
        self.hidden = [n for n in self.sections if self.code[n][:1] == [("hidden", 0)]]
        self.numbered = [n for n in self.sections if self.pack.key(n) < NAMED]
        records = built.contents.records if built.contents else []
        self._records = sorted(records, key=lambda record: record.key)

    def id(self, record: int) -> str:
        return section_id(self.pack, record)

    def name(self, slot: int) -> str:
        return readable(self.book.name(slot))

    def slot_of(self, name: str, slots: range, option: str) -> int:
        known = {stem(self.name(slot)): slot for slot in slots if self.name(slot)}
        if stem(name.strip()) not in known:
            hint = did_you_mean(name.lower(), (self.name(slot).lower() for slot in known.values()))
            raise UserError(f'{option}: the book has nothing called "{name}".{hint}')
        return known[stem(name.strip())]

    def words(self, record: int, part: int) -> str:
        return readable(self.pack.text(record, part).replace(VALUE, b"#")).strip()

    def line(self, record: int, index: int | None = None) -> int:
        """Of an instruction, or of the section's heading. Zero if there is no source."""
        if not self._records:
            return 0
        found = self._records[record]
        return found.line if index is None else flatten(found.code)[index][2]

    def spots(self, *names: str) -> list[Spot]:
        return [
            (record, index)
            for record, code in enumerate(self.code)
            for index, (name, _) in enumerate(code)
            if name in names
        ]

    def has(self, record: int, *names: str) -> bool:
        return any(name in names for name, _ in self.code[record])

    def outcome(self, record: int, index: int) -> int:
        """Of an `ending`."""
        return next(value for name, value in self.code[record][index::-1] if name == "push")

    def effects(self, record: int, index: int) -> range:
        """The instructions that run when the choice of this `offer` is taken."""
        code = self.code[record]
        skip = index + 1 + (code[index + 1][0] == "wide")
        return range(skip + 1, skip + 1 + code[skip][1])

    def start_of(self, record: int, index: int, values: int = 1) -> int:
        """Where the code starts that pushes this instruction's values."""
        code = self.code[record]
        while index and (values or code[index - 1][0] in ("wide", "side")):
            index -= 1
            values -= PUSHES.get(code[index][0], 0)
        return index

    def takes(self, record: int, index: int) -> bool:
        """Whether this `change` is a `lose`."""
        code = self.code[record]
        first = self.start_of(record, index)
        last = next(each for each in code[index - 1 :: -1] if each[0] not in ("wide", "side"))
        return code[first] == ("push", 0) and last == ("math", MATH.index("-"))

    def asks(self, record: int, index: int) -> set[int]:
        """The slots in the conditions that decide whether a section's code comes this far."""
        code, found = self.code[record], set()
        for guard in range(index):
            if code[guard][0] == "unless":
                end = guard + 1 + code[guard][1]
                end += code[end - 1][1] if code[end - 1][0] == "skip" else 0
                governed = {name for name, _ in code[guard:end]}
                if index < end or ("offer" not in governed and governed & {"go", "ending"}):
                    first = guard
                    while first and code[first - 1][0] in CONDITION:
                        first -= 1
                    found |= {slot for name, slot in code[first:guard] if name == "load"}
        if at.PASSED in found:
            found |= {slot for name, slot in code[:index] if name == "test"}
        return found | ({at.STRENGTH} if at.RESULT in found else set())

    @cached_property
    def noted(self) -> dict[int, list[int]]:
        """For each note's slot: the sections that a `note` may put there."""
        found: dict[int, dict[int, None]] = {self.code[r][n][1]: {} for r, n in self.spots("back")}
        for record, code in enumerate(self.code if found else ()):
            plain = [each for each in code if each[0] != "wide"]
            for index, (name, slot) in enumerate(plain):
                if name == "here" and slot in found:
                    anywhere = record == self.rulebook
                    found[slot] |= dict.fromkeys(self.sections if anywhere else [record])
                elif name == "store" and slot in found:
                    key = (plain[index - 1][1] << 12 | plain[index + 1][1]) - 1
                    found[slot][self.pack.find(key)] = None
        return {slot: list(records) for slot, records in found.items()}

    def leads(self, record: int, indexes: Iterable[int]) -> list[int]:
        """Where these instructions may lead, whatever the hero holds."""
        found: list[int] = []
        for index in indexes:
            name, value = self.code[record][index]
            if name == "go":
                found.append(value)
            elif name == "back":
                found += self.noted[value]
            elif name in ("jump", "turn"):
                found += self.hidden if name == "jump" else self.secrets
        return list(dict.fromkeys(found))

    @cached_property
    def secrets(self) -> list[int]:
        """The sections that a book expects its player to turn to by number."""
        linked = {self.code[record][index][1] for record, index in self.spots("go")}
        return [n for n in self.numbered if n in self.hidden or n not in linked]

    @cached_property
    def links(self) -> dict[int, list[int]]:
        return {n: self.leads(n, range(len(code))) for n, code in enumerate(self.code)}

    @cached_property
    def wins(self) -> list[Spot]:
        return [spot for spot in self.spots("ending") if self.outcome(*spot) == WON]

    @cached_property
    def hooks(self) -> dict[tuple[int, int, int], range]:
        """The instructions for each moment, by record, where its hooks start, and moment."""
        found = {}
        for record, code in enumerate(self.code):
            start = 0
            for index, (name, moment) in enumerate(code):
                if name == "fight":
                    start = index + 1
                elif name == "during":
                    guard = index + 1 + (code[index + 1][0] == "wide")
                    found[record, start, moment] = range(guard + 1, guard + 1 + code[guard][1])
        return found

    @cached_property
    def blocks(self) -> dict[int, range]:
        """The rulebook's instructions for each moment, and for each item's use."""
        return {key[2]: block for key, block in self.hooks.items() if key[0] == self.rulebook}

    @cached_property
    def item_rules(self) -> dict[int, list[Spot]]:
        """For each item: the rulebook's instructions that run in a battle while it is held."""
        code, found = self.code[self.rulebook], dict[int, list[Spot]]()
        for moment in range(at.BEFORE, at.ESCAPE):
            block = self.blocks.get(moment, range(0))
            start = block.start
            while start < block.stop:  # each item's part is a `load` of it, and an `unless`
                load = start + (code[start][0] == "wide")
                guard = load + 1 + (code[load + 1][0] == "wide")
                start = guard + 1 + code[guard][1]
                spots = found.setdefault(code[load][1], [])
                spots += [(self.rulebook, index) for index in range(load, start)]
        return found

    @cached_property
    def usable(self) -> list[int]:
        items = range(self.book.items, self.book.information)
        return [slot for slot in items if self.pack.name(slot - at.NAMES)[2]]

    @cached_property
    def riddles(self) -> list[set[int]]:
        """For each record: the numbers that it compares an answer with, or turns to."""
        keys = {self.pack.key(section) for section in self.hidden}
        return [
            {
                n
                for last, (name, n) in pairwise(code)
                if last == ("load", at.ANSWER) and name == "push"
            }
            | (keys if self.has(record, "jump", "turn") else set())
            for record, code in enumerate(self.code)
        ]

    def answers(self, record: int, low: int, high: int) -> list[int]:
        """The numbers that this section is likely to treat differently from their neighbours."""
        named = {value for name, value in self.code[record] if name == "push"}
        found = {low, high, *named}
        if self.has(record, "jump"):
            shifts = {0, *named, self.pack.key(record)}
            keys = [self.pack.key(section) for section in self.hidden]
            found |= {key + sign * shift for key in keys for shift in shifts for sign in (1, -1)}
            found |= {key // factor for key in keys for factor in named if factor}
            found |= {key * factor for key in keys for factor in named}
        return sorted(number for number in found if low <= number <= high)

    @cached_property
    def heroes(self) -> dict[tuple[int, int], tuple[list[int], float]]:
        """By starting Dexterity and Strength: dice that roll that hero, and how likely it is."""
        found: dict[tuple[int, int], tuple[list[int], float]] = {}
        book = Forking(self.pack)
        # Dexterity and Strength are rolled first, and what follows them does not matter here.
        last = self.code[self.opening].index(("score", at.STRENGTH))
        code = self.pack.part(self.opening, 0)[: 2 * last + 2]
        for ways, chance in enumerate(book.every_way(lambda: book.run(self.opening, code))):
            if ways == MAX_HERO_ROLLS:
                raise UserError(
                    f"{self.built.file}: the hero's scores can be rolled in over {ways:,} ways, "
                    "too many to go through. Roll dice together: 3d6 for 1d6+1d6+1d6."
                )
            hero = book.state[at.DEXTERITY], book.state[at.STRENGTH]
            dice, total = found.get(hero, (book.rolled, 0))
            found[hero] = dice, total + chance
        return dict(sorted(found.items()))

    def dice_for(self, hero: tuple[int, int]) -> list[int]:
        if hero not in self.heroes:
            low, high = ("{}/{}".format(*each) for each in (min(self.heroes), max(self.heroes)))
            raise UserError(f"--hero: this book's heroes are rolled from {low} to {high}.")
        return self.heroes[hero][0]
