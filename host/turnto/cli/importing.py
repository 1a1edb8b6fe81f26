"""`turnto import`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from turnto.cli import app
from turnto.errors import UserError
from turnto.files import printable


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A PDF, DOCX, EPUB, HTML, Markdown or text file.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The source to write. Default: FILE's name, as .md."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace the source if it exists.")
    ] = False,
) -> None:
    """Turn someone else's gamebook into a source that you can play and edit."""
    from turnto.importers import import_book

    imported = import_book(file)
    output = output or Path(f"{file.stem}.md")
    source = imported.source.encode()
    if output.exists():
        if output.samefile(file):
            raise UserError(f"{output}: that is the book itself. Name another file with -o.")
        if not force and output.is_file() and output.read_bytes() not in (source, b""):
            raise UserError(
                f"{output}: already exists, and may hold your edits. "
                "Name another file with -o, or replace it with --force."
            )
    output.write_bytes(source)
    print(printable(f"{imported.report}\nWrote {output}."))
