"""`turnto doctor`."""

from __future__ import annotations

import sys
from typing import Annotated

import typer

from turnto.cli import app
from turnto.cli.options import Port
from turnto.errors import UserError

FEWEST_DICE = 360  # five of each pair are expected, which the test needs


@app.command()
def doctor(
    port: Port = None,
    buttons: Annotated[
        bool | None,
        typer.Option(
            "--buttons/--no-buttons", help="Ask for each button in turn. On in a terminal."
        ),
    ] = None,
    dice: Annotated[
        int,
        typer.Option(metavar="N", min=0, max=10**7, help="Dice for the fairness test; 0 skips it."),
    ] = 60_000,
) -> None:
    """Find out what is wrong with a handheld, and test its buttons and dice."""
    from turnto.link.doctor import Doctor

    if 0 < dice < FEWEST_DICE:
        raise UserError(f"--dice: a fairness test needs at least {FEWEST_DICE} dice.")
    examiner = Doctor()
    examiner.examine(port, sys.stdin.isatty() if buttons is None else buttons, dice)
    if examiner.faults:
        raise typer.Exit(1)
    print("Nothing is wrong.")
