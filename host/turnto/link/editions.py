"""Keeps a copy of each edition that a handheld has had, so that its logs can be replayed."""

from __future__ import annotations

import io
from pathlib import Path

from turnto.books import slug_of
from turnto.files import kept_pack
from turnto.link.storage import Storage, write_through
from turnto_core.pack import Label


def keep_edition(pack: bytes) -> None:
    path = _kept(Label(io.BytesIO(pack)))
    if not path.is_file() or path.read_bytes() != pack:
        write_through(path, pack)


def keep_editions(storage: Storage, slug: str | None = None) -> None:
    """Fetches the handheld's books, or this one, if this PC has not got the same edition."""
    for book in storage.books():
        wanted = book.edition is not None and slug in (None, book.name_in_logs)
        if wanted and not _kept(Label(io.BytesIO(book.front))).is_file():
            keep_edition(storage.read(book.path, book.size))


def _kept(label: Label) -> Path:
    return kept_pack(slug_of(label.slug.decode("latin-1")), label.edition)
