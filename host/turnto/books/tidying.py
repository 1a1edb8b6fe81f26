"""Makes a source say to the Markdown parser what its author meant. Every line keeps its number."""

from __future__ import annotations

import re

COMMENT = re.compile(r"(?<!\\)<!--.*?-->", re.DOTALL)


def as_meant(text: str) -> str:
    # Past the last "-->", each "<!--" would be searched from to the end of the file.
    commented, closing, rest = text.rpartition("-->")
    text = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), commented + closing) + rest
    # Trailing spaces would make a line break, or undo a backslash's. Editors leave them unasked.
    text = "\n".join(line.rstrip(" \t") for line in text.split("\n"))
    # Markdown wants a plain space after a heading's or a choice's marker. People do not know.
    text = re.sub(r"(?m)^[\xa0 \t#>*+-]+", lambda marks: marks[0].replace("\xa0", " "), text)
    return re.sub(r"(?m)^(##(?=\w)|-(?=\[))", r"\1 ", text)
