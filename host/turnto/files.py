"""Where things are kept, and how users' text is read and printed."""

from __future__ import annotations

import os
import re
from datetime import datetime
from itertools import count
from pathlib import Path

from turnto.errors import UserError

CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def bundled(name: str) -> Path:
    """The "firmware" or "content" folder, in a wheel or in the checkout."""
    package = Path(__file__).parent
    shipped = package / "data" / name
    return shipped if shipped.is_dir() else package.parents[1] / name


def home() -> Path:
    """Where this PC keeps saves and backups."""
    from platformdirs import user_data_path

    return Path(os.environ.get("TURNTO_HOME") or user_data_path("turnto", appauthor=False))


def user_path(typed: str | Path) -> Path:
    """`Path.expanduser` would raise at a file called "~draft.md"."""
    return Path(os.path.expanduser(typed))


def read_text(path: Path, limit_mb: int) -> str:
    """A user's text file, in whatever encoding it was saved, with "\\n" line ends."""
    if path.stat().st_size > limit_mb << 20:
        raise UserError(f"{path}: larger than the limit of {limit_mb} MB.")
    text = decoded(path.read_bytes())
    if text is None:
        raise UserError(f"{path}: not a text file. Save it as UTF-8 text.")
    return text


def decoded(data: bytes) -> str | None:
    """As `read_text`, or None if these bytes are not text."""
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "utf_32", "cp1252"]
    matches = from_bytes(data, cp_isolation=encodings, threshold=1.0)
    # Nearly any bytes read as cp1252, so that they do is no evidence against UTF-8.
    match = min(matches, key=lambda m: "utf_8" not in m.could_be_from_charset, default=None)
    return None if match is None else re.sub(r"\r+\n|\r", "\n", str(match))


def write_own(path: Path, data: bytes, mark: bytes, kind: str) -> None:
    """Writes over a file only if it starts with the mark of this kind of file."""
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(mark)) not in (mark, b""):
                raise UserError(f"{path}: this is not {kind}, so it is left alone. Name another.")
    path.write_bytes(data)


def printable(text: str) -> str:
    """Text with nothing in it that a terminal would obey."""
    return CONTROL_CODES.sub("\ufffd", text)


def kept_pack(slug: str, edition: int) -> Path:
    """Where this PC keeps each edition that it has put on a handheld, so that logs can find it."""
    return home() / "editions" / f"{slug}-{edition:08x}.pack"


def new_log() -> Path:
    """A file for a log that the user has not named one for."""
    folder, now = home() / "logs", f"{datetime.now():%Y-%m-%d-%H%M%S}"
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{now}{f'-{number}' if number > 1 else ''}.log" for number in count(1))
    return next(path for path in paths if not path.exists())
