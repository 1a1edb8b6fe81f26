"""`turnto backup`, `restore` and `pull`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from turnto.cli import app
from turnto.cli.options import Port
from turnto.errors import UserError
from turnto.files import printable


def _unused(path: Path | None) -> None:
    if path and path.exists():
        raise UserError(f"{path} is there already. Name another file, or delete it first.")
    if path and not path.parent.is_dir():
        raise UserError(f"{path.parent}: no such folder.")


@app.command()
def backup(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Also write it to this zip file."),
    ] = None,
    port: Port = None,
) -> None:
    """Copy a handheld's saves and books to this PC."""
    from turnto.link.backups import store, take_backup
    from turnto.link.device import connect
    from turnto.link.ports import choose_port

    _unused(output)
    with connect(choose_port(port)) as device:
        copy = take_backup(device, device.books())
    path = store(device, copy)
    if output:
        copy.write(output)
    print(printable(f"Backed up {copy.summary} to {output or path}"))


@app.command()
def restore(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="This handheld's last backup if none is named."),
    ] = None,
    port: Port = None,
    listing: Annotated[
        bool, typer.Option("--list", help="Show the backups on this PC, and change nothing.")
    ] = False,
) -> None:
    """Put a backup's saves on a handheld, with any of its books that are missing."""
    from turnto.link.backups import describe_backups
    from turnto.link.ports import choose_port
    from turnto.link.restoring import restore_backup

    if listing:
        print(printable("\n".join(describe_backups()) or "There are no backups on this PC yet."))
    else:
        restore_backup(choose_port(port), file)


@app.command()
def pull(
    book: Annotated[
        str | None, typer.Argument(metavar="[BOOK]", help="Every book's moves if none is named.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Where to write the log.")
    ] = None,
    port: Port = None,
) -> None:
    """Fetch the log of what was played unplugged, for `turnto replay`."""
    from turnto.files import new_log
    from turnto.link.device import connect
    from turnto.link.editions import keep_editions
    from turnto.link.library import Library
    from turnto.link.ports import choose_port
    from turnto.logs.lines import Logged, read_lines
    from turnto.logs.replay import count_moves
    from turnto.logs.saved import log_text

    _unused(output)
    with connect(choose_port(port)) as device:
        library = Library(device, device.facts["pack"])
        slug = library.find(book).name_in_logs if book else None
        saves = library.back_up().saves
        keep_editions(device, slug)
        text = log_text(saves, slug)
    moves = sum(isinstance(line, Logged) and line.move[0] != "resume" for line in read_lines(text))
    if not moves:
        print(f"The handheld has no moves {'in that book ' * bool(book)}to hand over.")
        return
    path = output or new_log()
    path.write_text(text, "ascii")
    print(
        printable(f'Pulled {count_moves(moves)}. To read them:\n  turnto replay --story "{path}"')
    )
