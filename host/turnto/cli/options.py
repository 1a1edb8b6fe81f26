"""The arguments and options that several commands take."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated

import typer

from turnto.errors import UserError
from turnto.files import write_own

BookArgument = Annotated[
    str,
    typer.Argument(metavar="BOOK", help="A bundled book, a source, a pack, or a file to import."),
]
Port = Annotated[
    str | None,
    typer.Option(
        "--port",
        metavar="PORT",
        envvar="TURNTO_PORT",
        help="The handheld's serial port, or the number given to `turnto play --port`.",
    ),
]
MAX_SCORE = 999


def scores(text: str, option: str) -> tuple[int, int]:
    """A fighter's two scores."""
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[/,]\s*([0-9]{1,9})\s*", text)
    if not match:
        raise UserError(f'{option}: "{text}" is not a Dexterity and a Strength, such as 9/18.')
    skill, strength = int(match[1]), int(match[2])
    if not strength or max(skill, strength) > MAX_SCORE:
        raise UserError(f"{option}: Strength is at least 1, and no score is over {MAX_SCORE}.")
    return skill, strength


def write_log(path: Path, log: bytes) -> None:
    """A log that was played by a person has no such first line, and so is never lost."""
    mark = b"A game that turnto played.\n"
    write_own(path, mark + log, mark, "a game that turnto played")
