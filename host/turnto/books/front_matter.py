"""The `key: value` lines at the top of a source."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from turnto.books.nodes import Faults
from turnto.books.tidying import as_meant
from turnto.errors import did_you_mean

FENCE = re.compile(r"\s*-{3,}\s*")
SETTING = re.compile(r"\s*([A-Za-z][A-Za-z _-]*):(.*)")
USUAL_KEYS = re.compile(r"\s*(?:title|author|rules)\s*:", re.IGNORECASE)


@dataclass
class FrontMatter:
    values: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    stray: list[int] = field(default_factory=list)
    unclosed: int = 0  # the line that opens it, if none closes it
    heading: str = ""  # a line above it
    body: str = ""  # the source, with the front matter's lines left blank

    def check(self, known: Iterable[str], faults: Faults) -> None:
        for key, line in self.lines.items():
            if key not in known:
                faults.add(line, f'"{key}" is not a front matter key.{did_you_mean(key, known)}')
        if self.unclosed:
            faults.add(self.unclosed, 'the front matter needs a line of "---" after it.')
        for line in self.stray:
            faults.add(line, "the front matter takes each key once, as `key: value`.")

    def number(self, key: str, default: int, most: int, faults: Faults) -> int:
        value = self.values.get(key) or str(default)
        if re.fullmatch(r"[0-9]{1,6}", value) and int(value) <= most:
            return int(value)
        faults.add(self.lines[key], f"{key} must be a number from 0 to {most:,}.")
        return default

    def switch(self, key: str, faults: Faults) -> bool:
        value = self.values.get(key, "no").lower()
        if value not in ("yes", "true", "no", "false"):
            faults.add(self.lines[key], f'{key} must be "yes" or "no".')
        return value in ("yes", "true")


def read_front_matter(text: str) -> FrontMatter:
    text = as_meant(text)
    rows = text.split("\n")
    used = [(n, row) for n, row in enumerate(rows[:200]) if row.strip()]
    fences = [at for at, (_, row) in enumerate(used) if FENCE.fullmatch(row)][:2]
    if fences == [0] and used[1:] and USUAL_KEYS.match(used[1][1]):
        return FrontMatter(body=text, unclosed=used[0][0] + 1)
    if len(fences) < 2 or fences[0] > 2 or not SETTING.match(used[fences[0] + 1][1]):
        return FrontMatter(body=text)
    end = used[fences[1]][0] + 1
    front = FrontMatter(body="\n" * end + "\n".join(rows[end:]))
    front.heading = used[0][1].strip("# \t") if fences[0] else ""
    for number, row in used[fences[0] + 1 : fences[1]]:
        match = SETTING.match(row)
        key = " ".join(re.findall("[a-z]+", match[1].lower())) if match else ""
        if not match or key in front.values:
            front.stray.append(number + 1)
            continue
        value = " ".join(match[2].split())
        quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
        front.values[key], front.lines[key] = value[1:-1] if quoted else value, number + 1
    return front
