"""What a pack holds, read back from the pack itself."""

from __future__ import annotations

from typing import Any

from turnto.books.charset import readable
from turnto.books.places import anchor
from turnto_core.book.game import OPS, Book
from turnto_core.machine import VALUE, argument
from turnto_core.pack import NAMED, Pack


def instructions(code: bytes) -> list[tuple[str, int]]:
    """A book's code, as the name and argument of the instruction at each even place."""
    return [(OPS[code[at] & 63], argument(code, at)) for at in range(0, len(code), 2)]


def section_id(pack: Pack, record: int) -> str:
    """A section's name as a link writes it."""
    key = pack.key(record)
    return str(key) if key < NAMED else anchor(readable(pack.text(record, 1)))


def start_of_story(pack: Pack) -> int:
    """The section that the opening ends by going to."""
    return instructions(pack.part(pack.records - 1, 0))[-1][1]


def score_names(pack: Pack) -> list[str]:
    """What a book calls the two scores that battles use."""
    return [readable(pack.name(number)[3]) for number in (0, 1)]


def outline(pack: Pack) -> dict[str, Any]:
    about = {"title": readable(pack.title), "author": readable(pack.author)}
    if pack.kind:
        from turnto.campaigns.outline import outline_campaign

        return {**about, "rules": "drk", **outline_campaign(pack)}
    book = Book(pack, lambda: 1)
    ids = [section_id(pack, record) for record in range(book.rulebook)]
    opening = _section(book, book.rulebook + 1, ids, {})
    book.play(("begin", 0))  # gives the declared fighters their scores
    declared = dict(enumerate(book.state))
    return {
        **about,
        "rules": "fighting fantasy" if book.has_luck else "proteus",
        "start": ids[start_of_story(pack)],
        "introduction": opening["text"].partition("\n")[2],
        "sections": [
            {"id": name, **_section(book, record, ids, declared)} for record, name in enumerate(ids)
        ],
    }


def _section(book: Book, record: int, ids: list[str], declared: dict[int, int]) -> dict[str, Any]:
    def words(part: int) -> str:
        text = book.pack.text(record, part).replace(VALUE, b"#")
        return "\n".join(line.strip() for line in readable(text).split("\n"))

    stats = [name.lower() for name in score_names(book.pack)]
    text, choices, links, foes = [], [], [], []
    pushed: list[int] = []
    for name, value in instructions(book.pack.part(record, 0)):
        if name in ("text", "say"):
            text.append(words(value))
        elif name == "offer":
            choices.append(words(value))
        elif name == "go":
            links.append(ids[value])
        elif name == "foe":
            if len(pushed) == 1 and book.fighters <= pushed[0] < book.unseen:
                pushed = [declared.get(pushed[0], 0), declared.get(pushed[0] + 1, 0)]
            # Scores that are rolled or worked out have no one value.
            known = dict(zip(stats, pushed[-2:], strict=True)) if len(pushed) >= 2 else {}
            foes.append({"name": words(value), "stats": known})
        if name != "wide":
            pushed = [*pushed, value] if name == "push" else []
    return {
        "text": "\n".join(filter(None, text)),
        "choices": list(dict.fromkeys(choices)),
        "links": list(dict.fromkeys(links)),
        "foes": foes,
    }
