"""Draws a book as one web page that needs no other file."""

from __future__ import annotations

import gc
import json
import textwrap
from collections import Counter, defaultdict
from html import escape
from itertools import pairwise
from pathlib import Path
from string import Template
from typing import Any

from turnto.analysis.checking import check
from turnto.analysis.games import Plan
from turnto.analysis.layout import HEIGHT, WIDTH, Layout, Point, lay_out
from turnto.analysis.listing import Listing
from turnto.analysis.simulation import simulate
from turnto.analysis.work import Report, quietly
from turnto.books import Built
from turnto.books.charset import readable
from turnto.books.outline import outline, start_of_story
from turnto.errors import UserError
from turnto_core.game import LOST, WON
from turnto_core.pack import NAMED

PAGE = Path(__file__).with_name("page")
MARK = b"<!doctype html>\n<!-- A map by turnto. -->"
MAX_COMPUTED = 4  # a section with more ways on by number only lists them
HEATS = 0.005, 0.02, 0.05, 0.12  # shares of all games that end in a death there


def draw(built: Built, games: int, seed: int = 0, report: Report = quietly) -> str:
    if built.open().kind:
        raise UserError(f"{built.file} is a campaign. Dice make its dungeon, so it has no map.")
    listing, checked = Listing(built), check(built, report=report)
    gc.collect()  # or the games would take their memory on top of the check's
    deaths = _deaths(built, games, seed, report)
    findings = defaultdict(list)
    for each in checked.findings:
        if each.level != "undecided":
            findings[each.section].append(f"{each.level}: {each.cause}")
    sections = _sections(listing)
    for section in sections:
        section["deaths"] = {player: count[section["id"]] for player, count in deaths.items()}
        section["heat"] = sum(sum(section["deaths"].values()) > 2 * games * n for n in (0, *HEATS))
        section["findings"] = findings[section["id"]]
    start = start_of_story(listing.pack)
    order = sorted(listing.sections, key=lambda n: (n != start, listing.line(n)))
    layout = lay_out({n: _drawn(sections[n]) for n in order})
    facts = {"sections": sections, "start": start, "route": checked.route, "games": games}
    route, steps = set(checked.route), set(pairwise(checked.route))
    links = sorted(((n, to) in steps, n, to) for n in order for to in _drawn(sections[n]))
    shapes = [_link(layout, n, to, winning) for winning, n, to in links]
    shapes += [_box(layout.centres[n], n, sections[n], n in route) for n in order]
    return Template((PAGE / "map.html").read_text("utf-8")).substitute(
        title=escape(built.title),
        style=(PAGE / "map.css").read_text("utf-8"),
        script=(PAGE / "map.js").read_text("utf-8"),
        facts=json.dumps(facts).replace("<", "\\u003c"),
        width=round(layout.width),
        height=round(layout.height),
        shapes="\n".join(shapes),
    )


def _deaths(built: Built, games: int, seed: int, report: Report) -> dict[str, Counter[str]]:
    """For each player, by section."""
    deaths = {"sensible": Counter[str](), "random": Counter[str]()}
    tallies = simulate(built, [Plan(player, seed) for player in deaths], games, report)
    for places, tally in zip(deaths.values(), tallies, strict=True):
        for (outcome, place, _), count in tally.ends.items():
            places[place] += count * (outcome == LOST)
    return deaths


def _sections(listing: Listing) -> list[dict[str, Any]]:
    sections = outline(listing.pack)["sections"]
    for record, section in enumerate(sections):
        code, labels = listing.code[record], dict[int, str]()
        for index, (name, value) in enumerate(code):
            if name == "offer":
                labels |= dict.fromkeys(
                    listing.effects(record, index), listing.words(record, value)
                )
        links = [(to, labels.get(n, "")) for n, (name, to) in enumerate(code) if name == "go"]
        endings = [n for n, (name, _) in enumerate(code) if name == "ending"]
        named = listing.pack.key(record) >= NAMED
        section.update(
            name=readable(listing.pack.text(record, 1)) if named else section["id"],
            line=listing.line(record),
            links=list(dict.fromkeys(links)),
            computed=[to for to in listing.links[record] if to not in dict(links)],
            endings=[
                (listing.outcome(record, n) == WON, listing.name(code[n][1]) if code[n][1] else "")
                for n in endings
            ],
        )
        del section["choices"]
    return list(sections)


def _drawn(section: dict[str, Any]) -> list[int]:
    computed = section["computed"] if len(section["computed"]) <= MAX_COMPUTED else []
    return list(dict.fromkeys([to for to, _ in section["links"]] + computed))


def _link(layout: Layout, source: int, target: int, winning: bool) -> str:
    (x, y), (end_x, end_y) = layout.centres[source], layout.centres[target]
    points = layout.routes.get((source, target))
    if points:
        path = f"M{x:.0f} {y:.0f}"
        for (x, y), (next_x, next_y) in pairwise(points):
            middle = (y + next_y) / 2
            path += f"V{y + HEIGHT / 2:.0f}C{x:.0f} {middle:.0f} {next_x:.0f} {middle:.0f} "
            path += f"{next_x:.0f} {next_y - HEIGHT / 2:.0f}"
    else:
        # From side to side, bowed out, so that it does not lie over the link the other way.
        x, end_x, bow = x + WIDTH / 2, end_x + WIDTH / 2, 24 + min(60, abs(end_y - y) / 10)
        path = f"M{x:.0f} {y + 6:.0f}C{x + bow:.0f} {y + 6:.0f} {end_x + bow:.0f} {end_y - 6:.0f} "
        path += f"{end_x:.0f} {end_y - 6:.0f}"
    kinds = ["link", *["far"] * (not points), *["route"] * winning]
    return f'<path class="{" ".join(kinds)}" data-from="{source}" data-to="{target}" d="{path}"/>'


def _box(centre: Point, record: int, section: dict[str, Any], winning: bool) -> str:
    outcomes = {won for won, _ in section["endings"]}
    traits = {
        "won": True in outcomes,
        "lost": outcomes == {False},
        "battle": section["foes"],
        "route": winning,
        "faulty": section["findings"],
    }
    kinds = " ".join(kind for kind, has in traits.items() if has)
    lines = textwrap.wrap(section["name"], 16, max_lines=2, placeholder="…")
    words = "".join(
        f'<text y="{4 + 13 * (number - (len(lines) - 1) / 2)}">{escape(line)}</text>'
        for number, line in enumerate(lines)
    )
    marks = {"won": "★", "lost": "†", "battle": "⚔\ufe0e", "faulty": "!"}
    badge = "".join(mark for kind, mark in marks.items() if traits[kind])
    if badge:
        words += f'<text class="badge" x="{-WIDTH / 2}" y="{-HEIGHT / 2 - 2}">{badge}</text>'
    return (
        f'<g id="s{record}" class="section heat{section["heat"]} {kinds}" tabindex="0" '
        f'role="button" transform="translate({centre[0]:.0f} {centre[1]:.0f})">'
        f'<rect x="{-WIDTH / 2}" y="{-HEIGHT / 2}" width="{WIDTH}" height="{HEIGHT}" '
        f'rx="{HEIGHT / 2 if outcomes else 4}"/>{words}</g>'
    )
