"""Compiles a campaign's source to the contents of a pack."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from turnto.books.assembly import Record
from turnto.books.front_matter import FrontMatter
from turnto.books.language import plain
from turnto.books.nodes import Fault, Faults, Node, Rule
from turnto.books.packing import Contents
from turnto.campaigns import profiles
from turnto.campaigns.boards import figure, read_board
from turnto.campaigns.names import LIMITS, Name, Names
from turnto.campaigns.rules import LANGUAGE, Rules, Where
from turnto.campaigns.source import Part, Prose, Row, read_parts, tidy
from turnto.campaigns.tables import dice_table, numbers, whole
from turnto.errors import did_you_mean
from turnto_core.dungeon import slots as at
from turnto_core.dungeon.effects import OPS

KEYS = ("title", "author", "rules", "order")
TOP = ("warriors", "battle levels", "monsters", "treasures", "dungeon table", "quest")
# In the order of a room's parts in the pack. One at the top level serves rooms that lack their own.
ROOM_TABLES = (
    "events table", "monster deck", "trap table", "object table", "treasure table",
    "quest event table",
)  # fmt: skip
VALUES = ("monster", "trap", "treasure", "object")
MAX_PROGRESS = 99
BLOCK = 512


@dataclass
class Campaign(Contents):
    things: list[Name] = field(default_factory=list)  # for `turnto check`


def compile_campaign(front: FrontMatter, path: Path, faults: Faults) -> Campaign:
    front.check(KEYS, faults)
    top = read_parts(front.body, faults)
    compiler = Compiler(top, faults)
    names = compiler.names
    return Campaign(
        kind=1,
        title=front.values.get("title") or top.title or front.heading or path.stem,
        author=front.values.get("author", ""),
        rank=front.number("order", 100, 255, faults),
        facts=[*map(names.first, list(LIMITS)[1:]), compiler.every_round, *[0] * 6],
        names=[name.entry() for name in names.table],
        records=compiler.in_order,
        ops=OPS,
        block=BLOCK,
        dictionary=False,
        things=names.table,
    )


class Compiler:
    def __init__(self, top: Part, faults: Faults) -> None:
        self.faults, self.names = faults, Names()
        self.prose, self.rules = Prose(LANGUAGE, faults), Rules(faults, self.names)
        self.in_order: list[Record] = []  # what is read together lies together
        self.every_round = 0
        self._shared: dict[str, bytes] = {}
        named = [part for part in top.parts if part.split_title()[0] in ("room", "object")]
        others = [part for part in top.parts if part.split_title()[0] not in ("room", "object")]
        self.parts = self._headed(top, others, TOP, ROOM_TABLES)
        faults.check()

        listed = self._declare_listed()
        placed = self._declare_placed(named)
        quest = self._declare_counters(self.prose.passage(self.parts["quest"]))
        faults.check()
        self._count = self.names.first("counter")

        campaign = self._record(self.names.table[0])
        starts = range(0, at.ROW * (self.names.first("room") + 9), 16 * at.ROW)
        campaign.parts = [b""] * (at.ROWS - 2 + len(starts))
        self.rules.compile(campaign, self.prose.passage(top), Where.INTRODUCTION)
        rows, figures = self._profiles(listed)
        sketches = b""
        for name, part in placed:
            sketches += self._room(name, part) if name.kind == "room" else self._object(name, part)
        rows += self._levels(self.parts["battle levels"])
        campaign.parts[: at.ROWS - 2 + len(starts)] = [
            self._naming(self.parts["dungeon table"], "room"),
            self._chapters(self.parts["quest"], quest),
            figures,
            sketches,
            *(numbers(rows[start : start + 16 * at.ROW]) for start in starts),
        ]
        for title in self.parts.keys() & ROOM_TABLES:
            self._shared_table(title)

    @contextmanager
    def _at(self, line: int) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self.faults.add(line, fault)

    def _headed(
        self, owner: Part, parts: list[Part], needed: tuple[str, ...], optional: tuple[str, ...]
    ) -> dict[str, Part]:
        found: dict[str, Part] = {}
        known = needed + optional
        for part in parts:
            title = part.title.lower()
            if title not in known:
                more = [] if owner.line else ["room: NAME", "object: NAME"]
                hint = did_you_mean(title, known) or f" Use {', '.join([*known, *more])}."
                self.faults.add(part.line, f'"{part.title[:50]}" is not a heading here.{hint}')
            elif found.setdefault(title, part) is not part:
                self.faults.add(
                    part.line, f'"{part.title}" is already on line {found[title].line}.'
                )
            if title != "quest":
                self._leaf(part)
        for title in needed:
            if title not in found:
                heading = f"{'###' if owner.line else '##'} {title.title()}"
                self.faults.add(owner.line or 1, f'the heading "{heading}" is missing.')
        return found

    def _leaf(self, part: Part) -> None:
        for under in part.parts:
            self.faults.add(under.line, f'"{part.title}" has no headings under it. Use "##"?')

    def _declare_listed(self) -> list[tuple[Name, Row]]:
        listed = []
        for kind, columns in profiles.COLUMNS.items():
            for row in self.parts[kind + "s"].rows(self.faults, *columns):
                with self._at(row.line):
                    listed.append((self.names.declare(kind, tidy(row[kind]), row.line), row))
        return listed

    def _declare_placed(self, parts: list[Part]) -> list[tuple[Name, Part]]:
        placed = []
        for part in sorted(parts, key=lambda part: part.split_title()[0] != "room"):
            with self._at(part.line):
                placed.append((self.names.declare(*part.split_title(), part.line), part))
        return placed

    def _declare_counters(self, nodes: list[Node]) -> list[Node]:
        """Returns the rest."""
        rest = []
        for node in nodes:
            if isinstance(node, Rule) and node.kind in ("counter", "flag"):
                spelling = tidy(plain(node.args[0]))
                with self._at(node.line):
                    name = self.names.declare(
                        "counter", tidy(spelling[:1].upper()) + spelling[1:], node.line
                    )
                    name.shown = node.kind == "counter"
            else:
                rest.append(node)
        return rest

    def _record(self, name: Name) -> Record:
        self.in_order.append(Record(name.number, "", name.line))
        return self.in_order[-1]

    def _passage(self, line: int, nodes: list[Node], where: Where, *parts: bytes) -> Record:
        record = Record(self._count, "", line, parts=list(parts))
        self._count += 1
        self.in_order.append(record)
        self.rules.compile(record, nodes, where)
        return record

    def _text_of(self, part: Part) -> list[Node]:
        if part.grid:
            self.faults.add(part.grid[0][0], "this table needs a heading of its own.")
        return self.prose.passage(part)

    def _profiles(self, listed: list[tuple[Name, Row]]) -> tuple[list[int], bytes]:
        rows, figures = [0] * at.ROW, [bytes(7)]
        for name, row in listed:
            with self._at(row.line):
                rows += profiles.profile(name.kind, row, self._record(name), self.prose, self.rules)
                if name.kind != "treasure":
                    initial = name.spelling if name.kind == "warrior" else name.spelling.lower()
                    drawn = figure(tidy(row["figure"]) or row["figure"] or initial[0])
                    if drawn in figures[: self.names.first("monster")]:
                        raise Fault('a warrior has this figure. Give another in a "Figure" column.')
                    figures.append(drawn)
        return rows, b"".join(figures)

    def _levels(self, part: Part) -> list[int]:
        rows = part.rows(self.faults, ("level", "gold", "gives"))
        scores = []
        for level, row in enumerate(rows, 2):
            with self._at(row.line):
                if whole(row["level"], "the level", 2, 10) != level:
                    raise Fault(f"Battle Level {level} should come here: they go from 2 to 10.")
                scores += profiles.bonuses(row["gives"], bandages=True)
                scores[at.GOLD - at.ROW] = whole(row["gold"], "its price in gold", 1, 30_000)
        if 0 < len(rows) < 9:
            self.faults.add(rows[-1].line, f"Battle Level {len(rows) + 2} is missing, up to 10.")
        return scores

    def _naming(self, part: Part, kind: str) -> bytes:
        def number(row: Row) -> int:
            return self.names.find(tidy(row[kind]), row.line, kind).number

        return dice_table(part, self.faults, number, [kind])

    def _happening(self, row: Row, where: Where = Where.ROOM, *parts: bytes) -> Record:
        return self._passage(row.line, self.prose.cell(row, "what happens"), where, *parts)

    def _event(self, row: Row) -> int:
        values = bytes(whole(row[name], f"the {name.title()} value", 1, 6) for name in VALUES)
        if not row["what happens"]:
            raise Fault("this event has no description.")
        return self._happening(row, Where.ROOM, values).key

    def _trap(self, row: Row) -> int:
        record = self._happening(row, Where.TRAP)
        record.name = tidy(row["trap"])[:60]
        return record.key

    def _quest_event(self, row: Row) -> int:
        first = self._passage(row.line, self.prose.cell(row, "on arriving"), Where.ARRIVING)
        self._passage(row.line, self.prose.cell(row, "later"), Where.WAITING)
        return first.key

    def _table(self, title: str, part: Part) -> bytes:
        if title == "events table":
            return dice_table(part, self.faults, self._event, [*VALUES, "what happens"], ["d66"])
        written: dict[str, tuple[Callable[[Row], int], list[str]]] = {
            "trap table": (self._trap, ["trap", "what happens"]),
            "quest event table": (self._quest_event, ["on arriving", "later"]),
        }
        if title in written:
            return dice_table(part, self.faults, *written[title])
        return self._naming(part, title.split()[0])

    def _shared_table(self, title: str) -> bytes:
        if title not in self._shared:
            self._shared[title] = self._table(title, self.parts[title])
        return self._shared[title]

    def _room(self, name: Name, part: Part) -> bytes:
        """Returns its sketch."""
        lacking = tuple(title for title in ROOM_TABLES if title not in self.parts)
        shared = tuple(title for title in ROOM_TABLES if title in self.parts)
        own = self._headed(part, part.parts, ("floor", *lacking), (*shared, "when clear"))
        if not own.keys() >= {"floor", *lacking}:
            return b""
        record, board = self._record(name), read_board(own["floor"], self.faults)
        self.rules.compile(record, self._text_of(part), Where.ROOM)
        clear = own.get("when clear", Part(part.line, ""))
        layout = self._passage(clear.line, self._text_of(clear), Where.ROOM, b"", board.picture())
        tables = [
            self._table(title, own[title]) if title in own else self._shared_table(title)
            for title in ROOM_TABLES
        ]
        name.about, layout.parts[0] = layout.key, board.floor() + b"@" + b"".join(tables)
        return board.sketch()

    def _object(self, name: Name, part: Part) -> bytes:
        self._leaf(part)
        record = self._record(name)
        record.parts = [b""]
        self.rules.compile(record, self.prose.passage(part), Where.TRAP)
        record.parts[0] = dice_table(
            part, self.faults, lambda row: self._happening(row).key, ["what happens"]
        )
        return b""

    def _chapters(self, quest: Part, beginning: list[Node]) -> bytes:
        chapters = {0: self._passage(quest.line, beginning, Where.BETWEEN).key}
        for part in quest.parts:
            heading = re.fullmatch(r"progress (.*)|every round", part.title.lower())
            with self._at(part.line):
                if not heading:
                    raise Fault('a heading under the quest is "Progress N" or "Every round".')
                progress = whole(heading[1], "the progress", 1, MAX_PROGRESS) if heading[1] else -1
                if progress in chapters:
                    raise Fault(f'"{part.title}" comes twice.')
                where = Where.BETWEEN if heading[1] else Where.WAITING
                chapters[progress] = self._passage(part.line, self._text_of(part), where).key
        self.every_round = chapters.pop(-1, 0)
        return numbers(chapters.get(progress, 0) for progress in range(max(chapters) + 1))
