"""`turnto map`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from turnto.cli import app
from turnto.cli.options import BookArgument
from turnto.files import printable, write_own


@app.command("map")
def draw_map(
    book: BookArgument,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PAGE", help="NAME.html by default.")
    ] = None,
    games: Annotated[
        int, typer.Option(metavar="N", min=0, max=1_000_000, help="For each player, for the heat.")
    ] = 300,
    seed: Annotated[int, typer.Option(metavar="S", help="Of those games.")] = 0,
) -> None:
    """Draw a book as one web page, with its endings, battles, winning path and deaths."""
    from turnto.analysis.drawing import MARK, draw
    from turnto.analysis.work import progress
    from turnto.books import load

    built = load(book, fast=True)
    output = output or Path(f"{built.slug}.html")
    with progress() as report:
        page = draw(built, games, seed, report)
    write_own(output, page.encode(), MARK, "a map")
    print(printable(f"{output}: the map of {built.title}. Open it in a browser."))
