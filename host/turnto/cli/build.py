"""`turnto build` and `turnto info`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from turnto.cli import app
from turnto.cli.options import BookArgument
from turnto.files import printable, write_own


@app.command()
def build(
    book: BookArgument,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PACK", help="NAME.pack by default.")
    ] = None,
) -> None:
    """Make the pack that the handheld reads."""
    from turnto.books import load
    from turnto_core.pack import MAGIC

    built = load(book)
    output = output or Path(f"{built.slug}.pack")
    write_own(output, built.pack, MAGIC, "a pack")
    print(printable(f"{output}: {built.title}, {len(built.pack):,} bytes."))


@app.command()
def info(
    book: BookArgument,
    as_json: Annotated[bool, typer.Option("--json", help="Every section, for scripts.")] = False,
) -> None:
    """Say what a book holds."""
    from turnto.books import load
    from turnto.books.outline import outline

    facts = outline(load(book, fast=True).open())
    if as_json:
        print(json.dumps(facts, indent=1))
        return
    print(facts["title"] + (f", by {facts['author']}" if facts["author"] else ""))
    print(f"rules     {facts['rules']}")
    sections = facts["sections"]
    print(f"sections  {len(sections):,}")
    print(f"words     {sum(len(section['text'].split()) for section in sections):,}")
    for part in "links", "foes":
        print(f"{part:<10}{sum(len(section[part]) for section in sections):,}")
