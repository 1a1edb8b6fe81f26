"""Plays many games, and sums them up."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from math import sqrt
from typing import Any

from turnto.analysis import practice
from turnto.analysis.games import Plan, Table, Tally, table_for
from turnto.analysis.listing import Listing
from turnto.analysis.work import Report, quietly, workers
from turnto.books import Built
from turnto_core.game import LOST, PLAYING, WON

BATCH = 50
Z = 1.959964  # 95% of a normal distribution
Starmap = Callable[[Callable[..., Tally], Iterable[tuple[Any, ...]]], Iterator[Tally]]


def _batch(table: Table, plan: Plan, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        table.play(plan, number, tally)
    return tally


def _play(starmap: Starmap, plan: Plan, numbers: range, report: Report) -> Tally:
    tally = Tally()
    size = max(BATCH, len(numbers) // 1000)
    batches = [(plan, numbers[first : first + size]) for first in range(0, len(numbers), size)]
    for batch in starmap(_batch, batches):
        tally.add(batch)
        report(f"Playing ({plan.player})", tally.outcomes.total(), len(numbers))
    return tally


def _practise(starmap: Starmap, plan: Plan, report: Report) -> Plan:
    if plan.player != "practised":
        return plan
    for done in range(practice.ROUNDS):
        report("Practising", done, practice.ROUNDS)
        numbers = range(done * practice.GAMES, (done + 1) * practice.GAMES)
        # It practises with heroes as they come, so that a weak hero gets the same route.
        tally = _play(starmap, replace(plan, learning=True, hero=None), numbers, quietly)
        learnt = practice.learn(plan.experience, dict(tally.lessons))
        plan = replace(plan, experience=learnt)
    return plan


def simulate(built: Built, plans: list[Plan], games: int, report: Report = quietly) -> list[Tally]:
    """Games are numbered from 1. The results do not depend on the number of cores."""
    many = games > 4 * BATCH or any(plan.player == "practised" for plan in plans)
    starmap: Starmap
    with workers(built, table_for, many) as starmap:
        return [
            _play(starmap, _practise(starmap, plan, report), range(1, games + 1), report)
            for plan in plans
        ]


def log_of(built: Built, plan: Plan, number: int, report: Report = quietly) -> bytes:
    """One game of a simulation, as `replay` reads it."""
    if plan.player == "practised":
        starmap: Starmap
        with workers(built, table_for, many=True) as starmap:
            plan = _practise(starmap, plan, report)
    lines: list[bytes] = []
    table_for(built).play(plan, number, Tally(), lines.append)
    return b"".join(lines)


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% score interval, which holds up near 0 and 1."""
    centre, width = wins + Z**2 / 2, Z * sqrt(wins * (games - wins) / games + Z**2 / 4)
    low, high = ((centre + sign * width) / (games + Z**2) for sign in (-1, 1))
    return low if wins else 0.0, high if wins < games else 1.0


def _rate(wins: int, games: int) -> dict[str, Any]:
    return {
        "games": games,
        "wins": wins,
        "win_rate": wins / games,
        "interval": interval(wins, games),
    }


def summary(tally: Tally) -> dict[str, Any]:
    games = tally.outcomes.total()
    groups: dict[str, dict[str, Any]] = {}
    for name, value in sorted({key[:2] for key in tally.groups}):
        played = sum(tally.groups[name, value, outcome] for outcome in (PLAYING, WON, LOST))
        groups.setdefault(name, {})[str(value)] = _rate(tally.groups[name, value, WON], played)
    ends: dict[int, list[dict[str, Any]]] = {WON: [], LOST: [], PLAYING: []}
    for end, count in sorted(tally.ends.items(), key=lambda item: (-item[1], item[0])):
        ends[end[0]].append(
            {"section": end[1], "cause": end[2], "games": count, "example": tally.examples[end]}
        )
    return {
        **_rate(tally.outcomes[WON], games),
        "unfinished": tally.outcomes[PLAYING],
        "sections_seen": len(tally.seen),
        "by": groups,
        "averages": {name: total / games for name, total in tally.totals.items()},
        "victories": ends[WON],
        "deaths": ends[LOST],
        "stops": ends[PLAYING],
    }


def never_seen(built: Built, tallies: Iterable[Tally]) -> dict[str, Any]:
    """Nothing for a campaign, which has no sections."""
    if built.open().kind:
        return {}
    listing, seen = Listing(built), {name for tally in tallies for name in tally.seen}
    names = [listing.id(record) for record in sorted(listing.sections, key=listing.line)]
    return {"sections": len(names), "never_seen": [name for name in names if name not in seen]}
