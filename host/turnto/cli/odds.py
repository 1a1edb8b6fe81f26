"""`turnto odds`."""

from __future__ import annotations

import json
from typing import Annotated, Any

import typer

from turnto.cli import app, options
from turnto.errors import UserError
from turnto.files import printable


@app.command()
def odds(
    book: Annotated[
        str | None, typer.Argument(metavar="[BOOK]", help="Each of this book's battles.")
    ] = None,
    hero: Annotated[
        str | None,
        typer.Option(metavar="D/S", help="Dexterity and Strength, such as 7/14. Else every hero."),
    ] = None,
    foe: Annotated[
        list[str] | None,
        typer.Option(metavar="D/S", help="Instead of a book. Repeat it for foes fought in turn."),
    ] = None,
    holding: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="NAME", help="An item or information that the hero has."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Every hero, for scripts.")] = False,
) -> None:
    """Work out the exact chance of winning a battle, and the Strength left."""
    from turnto.analysis import pairings
    from turnto.analysis.work import progress
    from turnto.books import load
    from turnto.books.outline import score_names

    if (book is None) == (not foe):
        raise UserError("Name a book or a foe: `odds BOOK`, or `odds --hero 7/14 --foe 8/8`.")
    scores = options.scores(hero, "--hero") if hero is not None else None
    foes = [options.scores(each, "--foe") for each in foe or []]
    built = pairings.plain_battle(foes) if book is None else load(book, fast=True)
    with progress() as report:
        battles = pairings.battles(built, scores, holding or [], report)
    if as_json:
        print(json.dumps({"battles": battles} if book else pairings.alone(battles[0]), indent=1))
    elif not battles:
        print(printable(f"{built.title} has no battles."))
    elif book is None and scores:
        print(_one(battles[0]))
    else:
        print(printable("\n".join(_table(battles, book is not None, score_names(built.open())))))


def _one(battle: dict[str, Any]) -> str:
    words = f"The hero wins {battle['win']:.5%} of the time"
    if battle["strength_left"] is not None:
        words += f", with {battle['strength_left']:.2f} Strength left on average"
    if battle["undecided"]:
        words += f". The battle is too long to decide another {battle['undecided']:.5%}"
    return words + "."


def _table(battles: list[dict[str, Any]], named: bool, names: list[str]) -> list[str]:
    skill_name, strength_name = names

    def cell(odds: dict[str, Any]) -> str:
        left = "-" if odds["strength_left"] is None else f"{odds['strength_left']:.1f}"
        return f"{odds['win']:7.1%} {left:>5}"

    lines = [f"An unhurt hero's chance of winning, and the {strength_name} left after a win."]
    for battle in battles:
        lines.append("")
        if named:
            ally = f", fought by {battle['ally']}" if battle["ally"] else ""
            line = f" (line {battle['line']})" if battle["line"] else ""
            lines.append(f"{battle['section']}{line}: {', '.join(battle['foes'])}{ally}")
        heroes = battle["heroes"]
        strengths = sorted({each["strength"] for each in heroes})
        shown = sorted({strengths[0], strengths[len(strengths) // 2], strengths[-1]})
        lines.append(" " * 15 + "".join(f"{f'{strength_name} {n}':>15}" for n in shown))
        for skill in sorted({each["dexterity"] for each in heroes}):
            row = [e for e in heroes if e["dexterity"] == skill and e["strength"] in shown]
            lines.append(
                f"  {skill_name:<10}{skill:<3}" + "".join(f"  {cell(each)}" for each in row)
            )
        lines += [f"  {'All heroes':<15}{cell(battle)}"] if len(heroes) > 1 else []
        for key, words in ("broken_off", "Its rules break it off"), ("undecided", "Not decided"):
            lines += [f"  {words}: {battle[key]:.1%}"] if battle[key] >= 5e-8 else []
    return lines
