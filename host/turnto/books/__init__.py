"""From a book's name or file to its pack."""

from __future__ import annotations

import io
import re
import struct
from binascii import crc32
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from turnto.errors import UserError, did_you_mean
from turnto.files import bundled, read_text, user_path
from turnto_core.pack import BLOCK, BLOCK_SIZE, MAGIC, Pack, PackError

if TYPE_CHECKING:
    from turnto.books.packing import Contents

MAX_SOURCE_MB, MAX_PACK_MB = 8, 16
# What tells a source from somebody else's book in Markdown or plain text.
OURS = re.compile(
    r"^[ \t]*(?:[-*+]|\d+[.)])[ \t][^\n]{0,200}\][ \t]*\(#|`[ \t]*(?:ending|go to)\s"
    r"|(?:^|[;:])[ \t]*ending[ \t]+(?:won|lost)[ \t]*(?:[`:;]|$)"
    r"|^[ \t]*(?:rules[ \t]*:[ \t\"']*(?:proteus|fighting|drk)|by hand[ \t]*:)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass
class Built:
    slug: str
    title: str
    pack: bytes
    contents: Contents | None = None  # with the source's lines; None if only a pack was given
    file: str = ""  # what those lines are lines of

    def open(self) -> Pack:
        return Pack(io.BytesIO(self.pack))


def bundled_names() -> list[str]:
    return sorted(path.stem for path in _bundled_sources())


def _bundled_sources() -> list[Path]:
    return [path for path in bundled("content").glob("*/*.md") if path.stem != "README"]


def locate(book: str | Path) -> Path:
    """The file that a bundled book's name, or a path, stands for."""
    path = user_path(book)
    if path.is_file():
        return path
    for source in _bundled_sources():
        if source.stem == slug_of(str(book)) and not path.suffix:
            return source
    if path.name and (source := path.with_name(f"{path.name}.md")).is_file():
        return source
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name the book's file.")
    names = bundled_names()
    hint = did_you_mean(str(book), names) or f" The bundled books are {', '.join(names)}."
    raise UserError(f"{book}: no such file or book.{hint}")


def slug_of(name: str) -> str:
    """A name that is safe as a file's, on the handheld and in a log."""
    from anyascii import anyascii

    return "-".join(re.findall("[a-z0-9]+", anyascii(name).lower()))[:40].strip("-") or "book"


def load(book: str | Path, fast: bool = False) -> Built:
    """A bundled book's name, a source, a pack, or any file that `import` reads."""
    path = locate(book)
    with path.open("rb") as file:
        is_pack = file.read(len(MAGIC)) == MAGIC
    if is_pack or path.suffix.lower() == ".pack":
        return _read_pack(path)
    if path.suffix.lower() in (".md", ".markdown", ".txt", ""):
        text = read_text(path, MAX_SOURCE_MB)
        if OURS.search(text):
            return build(text, path, fast)
    from turnto.importers import import_book

    return build(import_book(path).source, path, fast)


def build(source: str, path: Path = Path("book.md"), fast: bool = True) -> Built:
    """Compiles a source's text. `path` names it, and says where its pictures are."""
    from turnto.books.front_matter import read_front_matter
    from turnto.books.nodes import Faults

    front, faults = read_front_matter(source), Faults(str(path))
    contents: Contents
    if front.values.get("rules", "").lower() == "drk":
        from turnto.campaigns.compiler import compile_campaign

        contents = compile_campaign(front, path, faults)
    else:
        from turnto.books.compiler import compile_book

        contents = compile_book(front, path, faults)
    faults.check()
    return packed(contents, path, fast)


def packed(contents: Contents, path: Path, fast: bool) -> Built:
    from turnto.books.packing import pack

    file, slug = str(path), slug_of(path.stem)
    return Built(slug, contents.title, pack(contents, file, slug, fast), contents, file)


def _check_blocks(pack: Pack, data: bytes) -> None:
    """The handheld checks each block as it comes to it. The PC can afford them all at once."""
    offset = pack.first_block
    while offset + BLOCK_SIZE <= len(data):
        size, parts, checksum = struct.unpack_from(BLOCK, data, offset)
        offset += BLOCK_SIZE + size
        if crc32(data[offset - size : offset], parts) != checksum:
            raise PackError("is damaged")
    if offset != len(data):
        raise PackError("is damaged")


def _read_pack(path: Path) -> Built:
    if path.stat().st_size > MAX_PACK_MB << 20:
        raise UserError(f"{path}: larger than the limit of {MAX_PACK_MB} MB.")
    data = path.read_bytes()
    try:
        pack = Pack(io.BytesIO(data))
        _check_blocks(pack, data)
    except PackError as error:
        cure = "Upgrade turnto." if "newer" in str(error) else "Build it again from its source."
        raise UserError(f"{path}: this pack {error}. {cure}") from None
    slug = pack.slug.decode("latin-1")
    if slug != slug_of(slug):
        raise UserError(f"{path}: this pack is damaged. Build it again from its source.")
    return Built(slug, pack.title.decode("cp1252", "replace"), data, file=str(path))
