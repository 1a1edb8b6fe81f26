"""Which slots each record's code touches, and which can still matter on entering it."""

from __future__ import annotations

from collections.abc import Iterable

from turnto.analysis.graphs import turned_round
from turnto.analysis.listing import Listing
from turnto.analysis.passage import partner
from turnto_core.book import slots as at


class Usage:
    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self.most = self._most()
        self.touched: list[set[int]] = []
        self.live: list[set[int]] = []
        replaced = []
        for record in range(len(listing.code)):
            read: set[int] = set()
            written: set[int] = set()
            for name, value in listing.code[record]:
                reads, writes, _ = self._access(name, value)
                read |= self.with_partners(reads) - written
                written |= set(writes)

            self.touched.append(self.touched_by(listing.code[record]))
            self.live.append(read)
            replaced.append(written)
        self.touched[listing.rulebook].update(listing.usable)
        always = set(self.live[listing.rulebook])
        anywhere = listing.links[listing.rulebook]
        sources = turned_round({n: links + anywhere for n, links in listing.links.items()})
        # A slot that is taken for dead is only forgotten, so a mistake here costs no soundness.
        pending = set(range(len(listing.code)))
        while pending:
            record = pending.pop()
            for source in sources[record]:
                if more := self.live[record] - replaced[source] - self.live[source]:
                    self.live[source] |= more
                    pending.add(source)
        for live in self.live:
            live |= always | set(listing.usable)

    def _most(self) -> dict[int, int]:
        """For each item: a count past any that the book names. A loop may give it for ever."""
        listing = self._listing
        most = dict.fromkeys(range(listing.book.items, listing.book.information), 2)
        for record, index in listing.spots("load", "change"):
            code = listing.code[record]
            name, slot = code[index]
            for other, number in (
                code[index + 1 : index + 2] if name == "load" else code[max(0, index - 2) : index]
            ):
                if slot in most and other == "push":
                    most[slot] = max(most[slot], number + 1)
        return most

    def touched_by(self, code: Iterable[tuple[str, int]]) -> set[int]:
        return self.with_partners(s for each in code for part in self._access(*each) for s in part)

    def with_partners(self, slots: Iterable[int]) -> set[int]:
        found = set(slots)
        found |= {at.LOW, at.HIGH} if at.ANSWER in found else set()
        return found | {other for slot in found if (other := partner(self._listing, slot))}

    def _access(self, name: str, slot: int) -> tuple[Iterable[int], Iterable[int], Iterable[int]]:
        """What an instruction reads, writes over, and changes."""
        book = self._listing.book
        items, fatal = range(book.items, book.information), (at.STRENGTH, at.INITIAL + 1)
        match name:
            case "load":
                return [slot], (), ()
            case "store" | "score":
                return (), [slot], ()
            case "change":
                return [slot] if slot in fatal else (), (), [slot]
            case "test":
                return [slot], [at.PASSED], ()
            case "back":
                return (slot, slot + 1), (), ()
            case "here" if slot:
                return (), (slot, slot + 1), ()
            case "carried":
                return items, (), ()
            case "strip":
                return (), (), items
            case "eat":
                return (), (), (book.meals, at.STRENGTH)
            case "change_side":
                return (), (), (at.DEXTERITY, at.STRENGTH)
            case "ask":
                return (), [at.ANSWER], ()
            case "fight":
                return (), [at.RESULT], ()
        return (), (), ()
