"""The tables of warriors, monsters, treasures and Battle Levels, as rows of scores."""

from __future__ import annotations

import re

from turnto.books.assembly import Record
from turnto.books.names import stem
from turnto.books.nodes import Fault
from turnto.campaigns.names import BUILT_IN, SCORES
from turnto.campaigns.rules import Rules
from turnto.campaigns.source import Prose, Row, tidy
from turnto.campaigns.tables import whole
from turnto.errors import did_you_mean
from turnto_core.dungeon import slots as at
from turnto_core.machine import LIMIT

# Each column's score, and its range.
NUMBERS = {
    "move": (at.MOVE, 0, 8),
    "ws": (at.SKILL, 1, 10),
    "s": (at.STRENGTH, 0, 20),
    "t": (at.TOUGHNESS, 0, 20),
    "i": (at.INITIATIVE, 1, 10),
    "wounds": (at.FULL, 1, 99),
    "armour": (at.ARMOUR, 0, 20),
    "ward": (at.WARD, 0, 20),
    "healing": (at.HEALING, 0, 20),
    "bandages": (at.BANDAGES, 0, 20),
    "gold": (at.GOLD, 0, LIMIT),
}
FIGHTER = ("move", "ws", "s", "t", "i", "wounds")
# The columns that each table needs, and those that it may have.
COLUMNS = {
    "warrior": (
        ("warrior", *FIGHTER),
        ("armour", "ward", "healing", "bandages", "figure", "about"),
    ),
    "monster": (("monster", *FIGHTER, "gold"), ("armour", "ward", "figure", "about")),
    "treasure": (("treasure", "kind", "gold"), ("gives", "about")),
}
KINDS = {
    "weapon": at.WEAPON,
    "armour": at.MAIL,
    "charm": at.CHARM,
    "loot": at.LOOT,
    "use": at.OTHER,
}
# What the sensible player takes a treasure to be good for, by the rules that are in it.
USES = {
    "blast": at.BOMB,
    "gain wounds": at.CURE,
    **{f"gain {score}": at.BOOST for score in list(SCORES)[at.SKILL : at.HEALING]},
}
BLANK = ("", "-", "–", "—")
BONUS = re.compile(r"([-+–]) ?([0-9]{1,2}) (.+)")


def bonuses(text: str, bandages: bool = False) -> list[int]:
    """A row of scores from "+1 strength, -1 move". Wounds here are full wounds."""
    row = [0] * at.ROW
    known = list(SCORES)[: at.BANDAGES + bandages]
    for piece in map(str.strip, tidy(text).split(",")):
        if piece in BLANK:
            continue
        bonus = BONUS.fullmatch(piece)
        if not bonus:
            raise Fault(f'cannot read "{piece[:30]}". Write it like this: +1 strength, -1 move')
        score = BUILT_IN.get(stem(bonus[3]), bonus[3])
        score = "full wounds" if score == "wounds" else score
        if score not in known:
            hint = did_you_mean(score, known) or f" Use {', '.join(known)}."
            raise Fault(f'"{score[:30]}" cannot be given here.{hint}')
        row[SCORES[score]] += int(bonus[2]) * (1 if bonus[1] == "+" else -1)
        if abs(row[SCORES[score]]) > 99:
            raise Fault(f"{score} can change by 99 at most.")
    return row


def profile(kind: str, row: Row, record: Record, prose: Prose, rules: Rules) -> list[int]:
    """Also compiles its description and rules into the record."""
    moments = rules.profile(record, prose.cell(row, "about"), kind)
    scores = bonuses(row["gives"])
    for column, (score, low, high) in NUMBERS.items():
        if column in COLUMNS[kind][0] or tidy(row[column]) not in BLANK:
            scores[score] = whole(row[column], f'"{column}"', low, high)
    if kind != "treasure":
        scores[at.SORT] = moments
        return scores
    sort = KINDS.get(tidy(row["kind"]).lower())
    if sort is None:
        raise Fault(f'"{row["kind"][:20]}" is not a kind of treasure. They are {", ".join(KINDS)}.')
    if (sort == at.OTHER) != bool(moments):
        raise Fault('a treasure has an `on use:` rule if, and only if, its kind is "use".')
    if sort >= at.LOOT and any(scores[: at.GOLD]):
        raise Fault("only a weapon, armour or a charm gives anything while it is worn.")
    scores[at.SORT] = next((use for rule, use in USES.items() if rule in rules.used), sort)
    return scores
