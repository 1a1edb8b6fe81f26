"""`turnto simulate`."""

from __future__ import annotations

import json
import textwrap
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from turnto.cli import app, options
from turnto.cli.options import BookArgument
from turnto.errors import UserError
from turnto.files import printable

SHOWN = 8  # places in each list


class Player(StrEnum):
    sensible = "sensible"
    random = "random"
    practised = "practised"


@app.command()
def simulate(
    book: BookArgument,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=10_000_000, help="For each player.")
    ] = 1000,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed, the same games.")] = 0,
    player: Annotated[
        Player | None,
        typer.Option(help="Only this one. The practised player first learns the best route."),
    ] = None,
    hero: Annotated[
        str | None, typer.Option(metavar="D/S", help="Always roll this hero, such as 7/14.")
    ] = None,
    game: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Print this game's log, for `replay`.")
    ] = None,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the log of --game here.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Everything, for scripts.")] = False,
) -> None:
    """Play many games, sensibly and at random, and say how they went."""
    from turnto.analysis import simulation
    from turnto.analysis.games import Plan
    from turnto.analysis.listing import Listing
    from turnto.analysis.work import progress
    from turnto.books import load

    if log and game is None:
        raise UserError("--log needs --game, to say which game to write.")
    scores = options.scores(hero, "--hero") if hero is not None else None
    built = load(book, fast=True)
    if built.open().kind and (scores or player == Player.practised):
        raise UserError("--hero and the practised player are for books, and this is a campaign.")
    if scores:
        Listing(built).dice_for(scores)
    names = [player.value] if player else ["sensible", "random"]
    plans = [Plan(name, seed, scores) for name in names]
    if game is not None:
        with progress() as report:
            lines = simulation.log_of(built, plans[0], game, report)
        if log:
            options.write_log(log, lines)
        print(printable(f"{log}: game {game}.") if log else lines.decode().rstrip())
        return
    with progress() as report:
        tallies = simulation.simulate(built, plans, games, report)
    results = dict(zip(names, map(simulation.summary, tallies), strict=True))
    unseen = simulation.never_seen(built, tallies)
    if as_json:
        first = results.pop(names[0])
        print(
            json.dumps({"player": names[0], "seed": seed, **first, **unseen, **results}, indent=1)
        )
        return
    text = [f"{built.title}: {games:,} games for each player, from seed {seed}."]
    for name, result in results.items():
        text += ["", *_worded(name, result)]
    if unseen:
        missed = unseen["never_seen"]
        words = f"Never seen ({len(missed)}): {', '.join(missed)}"
        words = words if missed else f"All {unseen['sections']:,} sections were seen."
        text += ["", textwrap.fill(words, 80, break_on_hyphens=False)]
    text.append("To replay a game, add --game N --log FILE (and --player), then `turnto replay`.")
    print(printable("\n".join(text)))


def _rate(result: dict[str, Any]) -> str:
    low, high = result["interval"]
    return f"{result['win_rate']:6.1%}  ({low:.1%} to {high:.1%})"


def _worded(player: str, result: dict[str, Any]) -> list[str]:
    lines = [f"The {player} player wins {_rate(result).strip()[:-1]}, with 95% confidence)."]
    for name, group in result["by"].items():
        lines.append(f"  By {name}")
        width = max(map(len, group))
        lines += [
            f"    {value:>{width}}  {_rate(each)} of {each['games']:,}"
            for value, each in group.items()
        ]
    lines += [f"  Average {name}: {value:,.1f}" for name, value in result["averages"].items()]
    for title, key in ("Victories", "victories"), ("Deaths", "deaths"), ("Unfinished", "stops"):
        ends = result[key]
        lines += [f"  {title}"] if ends else []
        for end in ends[:SHOWN]:
            place = f"{end['section']} ({end['cause']})" if end["cause"] else end["section"]
            share = end["games"] / result["games"]
            lines.append(f"    {share:6.1%}  {place}, as in game {end['example']}")
        if len(ends) > SHOWN:
            lines.append(f"    and {len(ends) - SHOWN} more, which --json lists")
    return lines
