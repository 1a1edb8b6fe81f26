"""A progress bar for a transfer. It shows only in a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from turnto.link.storage import Progress


@contextmanager
def progress_bar(title: str, size: int, *, in_bytes: bool = True) -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    console = Console()
    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.DownloadColumn(binary_units=True) if in_bytes else progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    hidden = not console.is_terminal
    with progress.Progress(*columns, console=console, transient=True, disable=hidden) as bar:
        task = bar.add_task(title, total=size)
        yield lambda sent: bar.advance(task, sent)
