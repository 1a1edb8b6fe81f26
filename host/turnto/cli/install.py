"""`turnto install`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from turnto.cli import app
from turnto.cli.options import Port


@app.command()
def install(
    books: Annotated[
        list[str] | None,
        typer.Argument(metavar="[BOOK]...", help="The bundled books if none is named."),
    ] = None,
    drive: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The CIRCUITPY drive, if it is not found by itself."),
    ] = None,
    uf2: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="CircuitPython, for a Pico that has none yet."),
    ] = None,
    port: Port = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Give a wiped handheld nothing from its backup.")
    ] = False,
) -> None:
    """Put the firmware, its libraries and books on a Pico. A wiped one gets its backup."""
    from turnto.link.setting_up import set_up

    set_up(books or [], drive, uf2, port, fresh=fresh)
