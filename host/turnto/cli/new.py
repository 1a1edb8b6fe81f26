"""`turnto new`."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated

import typer

from turnto.cli import app
from turnto.errors import UserError
from turnto.files import printable, user_path

PACKAGE = Path(__file__).parents[1]


@app.command()
def new(
    name: Annotated[
        str, typer.Argument(metavar="[NAME]", help='A title, such as "The Salt Stair", or a path.')
    ] = "",
    campaign: Annotated[
        bool, typer.Option("--campaign", help="A DRK campaign instead of a book.")
    ] = False,
) -> None:
    """Start a book or a campaign that already plays."""
    from turnto.books import slug_of

    title = " ".join(name.split()) or ("My Campaign" if campaign else "My Book")
    path = user_path(name)
    if path.suffix.lower() == ".md" or (path.parent != Path() and path.parent.is_dir()):
        title = re.sub(r"[-_]+", " ", path.stem).strip().capitalize()
        path = path if path.suffix.lower() == ".md" else path.with_name(f"{path.name}.md")
    else:
        path = Path(f"{slug_of(title)}.md")
    starter = PACKAGE / ("campaigns" if campaign else "books") / "starter.md"
    text = re.sub(
        "title: .*", lambda _: f"title: {printable(title)}", starter.read_text("utf-8"), count=1
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise UserError(f"{path} is already there, and is left alone. Give another name.") from None
    word = f'"{path}"' if " " in str(path) else path
    print(printable(f"{path}: {title}. Play it while you edit it:\n  turnto play --watch {word}"))
