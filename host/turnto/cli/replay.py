"""`turnto replay` and `monitor`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from turnto.cli import app
from turnto.cli.options import Port

Book = Annotated[
    str | None,
    typer.Option("--book", metavar="BOOK", help="Found by the log's name for it if not given."),
]


@app.command()
def replay(
    log: Annotated[Path, typer.Argument(metavar="LOG")],
    book: Book = None,
    story: Annotated[bool, typer.Option("--story", help="Print the game in words.")] = False,
    window: Annotated[
        bool, typer.Option("--window", help="Show the game on the desktop handheld.")
    ] = False,
) -> None:
    """Run a serial log through the core, and name the first move that differs."""
    from turnto.logs.replay import count_moves, replay_file
    from turnto.logs.story import Story

    if window:
        from turnto.logs.showing import show_log

        show_log(log, book)
    result = replay_file(log, book, Story() if story else None)
    for remark in result.remarks:
        print(remark)
    ending = ("The game is not over.", "The game is won.", "The game is lost.")[result.outcome]
    verdict = f"The core agrees with {'all ' * (result.moves > 1)}{count_moves(result.moves)}."
    print(verdict if result.moves else "The log has no moves to check.", ending)


@app.command()
def monitor(
    port: Port = None,
    log: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Add the log to this file, and not to a new one."),
    ] = None,
) -> None:
    """Follow a game on a handheld in words, and record its log. Ctrl-C stops."""
    from turnto.link.monitor import follow
    from turnto.link.ports import choose_port

    follow(choose_port(port), log)
