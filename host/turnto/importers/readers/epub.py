"""EPUB: the chapters, in reading order."""

from __future__ import annotations

import posixpath
from pathlib import Path
from urllib.parse import unquote

from turnto.files import decoded
from turnto.importers.document import Document, Unreadable
from turnto.importers.readers import archive, html

LOCKS = "META-INF/encryption.xml"


def read(path: Path) -> Document:
    with archive.opened(path, "an EPUB") as book:
        roots = book.xml("META-INF/container.xml").iterfind(".//{*}rootfile")
        root = next((file.get("full-path", "") for file in roots), "")
        package = book.xml(root)
        items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
        locks = book.xml(LOCKS).iterfind(".//{*}CipherReference") if LOCKS in book.names else []
        locked = {unquote(lock.get("URI", "")) for lock in locks}
        document = Document(
            title=package.findtext(".//{*}title", ""), author=package.findtext(".//{*}creator", "")
        )
        for entry in package.iterfind(".//{*}itemref"):
            item = items[entry.get("idref")]
            is_picture = item.get("media-type", "").startswith("image/")
            if is_picture or "nav" in item.get("properties", "").split():
                continue
            address = unquote(item.get("href", ""))
            name = posixpath.normpath(posixpath.join(posixpath.dirname(root), address))
            if name in locked:
                raise Unreadable("locked with DRM. Ask its publisher for a copy without it.")
            chapter = decoded(book.read(name))
            if chapter is None:
                raise Unreadable(f"its chapter {name} is damaged. Download or save it again.")
            document.lines += html.parse(chapter, name).lines
    return document
