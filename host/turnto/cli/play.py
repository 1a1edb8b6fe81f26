"""`turnto play`."""

from __future__ import annotations

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from turnto.cli import app
from turnto.errors import UserError


@app.command()
def play(
    books: Annotated[
        list[str] | None,
        typer.Argument(metavar="[BOOK]...", help="The bundled books if none is named."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Roll the same dice every time.")
    ] = None,
    log: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Add every move to this file, for `turnto replay`."),
    ] = None,
    keys: Annotated[
        str | None,
        typer.Option(
            metavar="BUTTONS",
            help='Press these, such as "a a down a", print the last screen and exit.',
        ),
    ] = None,
    screenshot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the screen after --keys as a picture, and exit."),
    ] = None,
    terminal: Annotated[
        bool, typer.Option("--terminal", help="Draw in the terminal, even on a desktop.")
    ] = False,
    port: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=65535,
            help="Let `turnto flash --port N` and the rest reach it, from this PC only.",
        ),
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Reload the book when it is saved, and keep the place.")
    ] = False,
    at: Annotated[
        str | None, typer.Option(metavar="SECTION", help="Start here. No saved game is touched.")
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="NAME[=N]",
            help='Start with this, such as "brass key", gold=20 or strength=6/18. Repeat it.',
        ),
    ] = None,
) -> None:
    """Play on the desktop: the handheld's own firmware, in a window."""
    from turnto.desktop.session import Trial, play_live, play_script

    if watch and (keys is not None or screenshot):
        raise UserError("--watch waits for the book to change, so it cannot go with --keys.")
    if log and log.suffix.lower() in (".md", ".pack") and log.is_file():
        with log.open("rb") as old:
            if old.read(1) not in (b"@", b""):  # as every line of a log starts
                raise UserError(f"--log: {log} is not a log, so it is left alone. Name another.")
    trial = Trial(watch, at, settings or [])

    with log.open("ab") if log else nullcontext() as file:
        if keys is None and screenshot is None:
            play_live(books or [], seed, file, terminal=terminal, port=port, trial=trial)
        else:
            print(play_script(books or [], seed, file, keys or "", screenshot, trial))
