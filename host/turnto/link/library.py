"""Changes which books a handheld has. Every change starts with a backup."""

from __future__ import annotations

import io
import time
from binascii import crc32
from functools import partial

from turnto.books import slug_of
from turnto.errors import UserError, did_you_mean
from turnto.files import printable
from turnto.link.backups import Backup, store, take_backup
from turnto.link.editions import keep_edition
from turnto.link.progress import progress_bar
from turnto.link.storage import Shelved, Storage, clusters_for, kilobytes
from turnto_core.pack import MAGIC, Label


class Library:
    def __init__(self, storage: Storage, pack_version: int, note: str = "") -> None:
        """`note` goes in the name of the backup from before any change."""
        self.storage = storage
        self.pack_version, self._note = pack_version, note
        # FAT ignores case, so a book that was copied by hand may be spelt another way.
        self.shelved = {book.path.lower(): book for book in storage.books()}
        self._backup: Backup | None = None

    def back_up(self) -> Backup:
        if not self._backup:
            self._backup = take_backup(self.storage, list(self.shelved.values()))
            self.backup_path = store(self.storage, self._backup, self._note)
        return self._backup

    def flash(self, packs: dict[str, bytes]) -> None:
        """`packs` is by path on the drive. Nothing is sent unless all of them will fit."""
        for path, pack in packs.items():
            if pack[len(MAGIC)] > self.pack_version:
                raise UserError(
                    f"{path} is too new for the handheld's firmware. Run this first:\n"
                    "  turnto update"
                )
        changed = {path: pack for path, pack in packs.items() if not self.holds(path, pack)}
        order = self._plan(changed)
        for path, pack in packs.items():
            keep_edition(pack)
            if path not in changed:
                print(f"{title_of(pack)} is already there.")
        for path in order:
            self._send(path, packs[path])
        if any(path.lower() not in self.shelved for path in order):
            self.storage.make_room()

    def lacks(self, path: str, pack: bytes) -> bool:
        """Whether there is no such book, or only a damaged one."""
        there = self.shelved.get(path.lower())
        if there is None or there.edition is None:
            return True
        return pack.startswith(there.front) and not self.holds(path, pack)

    def holds(self, path: str, pack: bytes) -> bool:
        there = self.shelved.get(path.lower())
        return (
            there is not None
            and there.size == len(pack)
            and pack.startswith(there.front)
            and self.storage.checksum(there.path) == crc32(pack)
        )

    def find(self, name: str) -> Shelved:
        """By its name as `list` shows it, its title, or the file that it was made from."""
        books = list(self.shelved.values())
        stem = name.replace("\\", "/").rpartition("/")[2].rpartition(".")[0]
        for found in (
            [book for book in books if book.slug == name],
            [book for book in books if slug_of(name) in map(slug_of, (book.slug, book.title))],
            [book for book in books if stem and book.slug == slug_of(stem)],
        ):
            if len(found) > 1:
                raise UserError(f'"{name}" could be {" or ".join(book.slug for book in found)}.')
            if found:
                return found[0]
        hint = did_you_mean(name, [book.slug for book in books]) or " `turnto list` shows them."
        raise UserError(f'The handheld has no book called "{name}".{hint}')

    def remove(self, book: Shelved) -> None:
        backup = self.back_up()
        self.storage.remove(book.path)
        del self.shelved[book.path.lower()]
        backup.books.pop(book.path, None)
        store(self.storage, backup)

    def _plan(self, packs: dict[str, bytes]) -> list[str]:
        """An order in which they fit. The old edition stays until the new one is whole."""
        cluster, free = self.storage.space()
        clusters = partial(clusters_for, cluster=cluster)
        sizes = {path: book.size for path, book in self.shelved.items()}
        old = {path: sizes.get(path.lower(), 0) for path in packs}
        order = sorted(packs, key=lambda path: (len(packs[path]) > old[path], -old[path]))
        free -= 2  # for the folders that list them
        for path in order:
            size = len(packs[path])
            if clusters(size) > free:
                slug = path.removeprefix("books/").removesuffix(".pack")
                cure = "Make room with: turnto remove BOOK"
                if clusters(size) <= free + clusters(old[path]):
                    cure = (
                        "It would fit in place of the old edition. Run this first, which keeps "
                        f"its saved game: turnto remove {slug}"
                    )
                after = " after the other books" if path != order[0] else ""
                raise UserError(
                    f"{title_of(packs[path])} needs {kilobytes(size)}, and the handheld has room "
                    f"for {max(0, free) * cluster // 1024:,} KB{after}. "
                    f"Nothing was changed.\n{cure}"
                )
            free += clusters(old[path]) - clusters(size)
        return order

    def _send(self, path: str, pack: bytes) -> None:
        backup, there = self.back_up(), self.shelved.get(path.lower())
        path = there.path if there else path
        start = time.monotonic()
        with progress_bar(title_of(pack), len(pack)) as progress:
            self.storage.write(path, pack, progress)
        seconds = time.monotonic() - start
        print(f"{title_of(pack)}: {kilobytes(len(pack))} sent and checked in {seconds:.1f} s.")
        backup.books[path] = pack
        store(self.storage, backup)


def title_of(pack: bytes) -> str:
    return printable(Label(io.BytesIO(pack)).title.decode("cp1252", "replace"))
