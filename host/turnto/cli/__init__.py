"""The command line. Each module adds commands, and imports what they need only when they run."""

from __future__ import annotations

import gc
import io
import sys

import typer

from turnto.errors import UserError
from turnto.files import printable

app = typer.Typer(
    help="Play, write and flash gamebooks for the turnto handheld.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def main() -> None:
    gc.set_threshold(50_000)  # by default, a seventh of a long book's time goes on collecting
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows cannot take the icons
    try:
        app()
    except UserError as error:
        sys.exit(printable(str(error)))
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(printable(f"{place}{error.strerror or error}."))


from turnto.cli import (  # noqa: E402, F401
    backup,
    build,
    check,
    doctor,
    flash,
    importing,
    install,
    map,
    new,
    odds,
    play,
    replay,
    simulate,
)
