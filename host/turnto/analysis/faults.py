"""Puts what the prover found into an author's words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from turnto.analysis.battles import HOPELESS
from turnto.analysis.findings import Finding, Level
from turnto.analysis.graphs import turned_round
from turnto.analysis.listing import Spot
from turnto.analysis.prover import Prover
from turnto.analysis.sketch import ARRIVAL
from turnto.analysis.traps import Traps
from turnto_core.book import slots as at

MAX_NAMED = 6


def listed(names: Iterable[str]) -> str:
    words = list(names)
    if len(words) > MAX_NAMED:
        words[MAX_NAMED - 1 :] = [f"{len(words) - MAX_NAMED + 1} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1]))) if words else ""


class FaultFinder:
    """With a `proviso`, something outside the rules may undo a proof, so none is an error."""

    def __init__(self, prover: Prover, proviso: str) -> None:
        self._prover, self._listing, self._proviso = prover, prover.listing, proviso
        self._found, self._never = prover.search.found, prover.never

    def all(self, traps: Traps) -> list[Finding]:
        parts = self._sections(), self._rules(), self._things(), self._battles(), self._traps(traps)
        return sorted({finding for part in parts for finding in part})

    def _at(self, spot: Spot, level: Level, kind: str, cause: str, firm: bool = False) -> Finding:
        listing, (record, index) = self._listing, spot
        if self._proviso and level != "undecided" and not firm:
            level, cause = "warning", f"{cause[:-1]}, {self._proviso}."
        line = listing.line(record, index if 0 <= index < len(listing.code[record]) else None)
        return Finding(
            line, level, kind, cause, listing.id(record) if record in listing.sections else ""
        )

    def _given(self, slots: Iterable[int]) -> str:
        names = [self._listing.name(slot) for slot in slots if slot >= at.NAMES]
        shown = listed(f'"{name}"' for name in names if name)
        return f", given what the hero can have of {shown} by then" if shown else ""

    def _sections(self) -> Iterator[Finding]:
        listing = self._listing
        sources = turned_round(listing.links)
        for record in listing.sections:
            spot, end = (record, ARRIVAL), (record, len(listing.code[record]))
            name = f'section "{listing.id(record)}"'
            if spot in self._never and not self._is_blank(record):
                others = [source for source in sources[record] if source != record]
                if not others:
                    why = ": nothing leads to it"
                elif all((source, ARRIVAL) in self._never for source in others):
                    why = f": only {listed(map(listing.id, others))} can lead to it"
                else:
                    why = self._given(self._never[spot])
                yield self._at(spot, "error", "unreachable", f"{name} cannot be reached{why}.")
            elif spot not in self._found and spot not in self._never:
                yield self._at(spot, "undecided", "unreachable", f"whether {name} can be reached.")
            elif end in self._found:
                cause = f"{name} is a dead end: {self._hero(end)} finds no way on."
                yield self._at(
                    spot, "error", "dead end", cause, firm=not self._listing.book.by_hand
                )
            elif end not in self._never and spot in self._found and not listing.book.by_hand:
                yield self._at(
                    spot, "undecided", "dead end", f"whether {name} always has a way on."
                )
        for record in self._prover.search.circles:
            cause = "the book can go round in circles here, without waiting for the player."
            yield self._at((record, ARRIVAL), "error", "trap", cause, firm=True)

    def _is_blank(self, record: int) -> bool:
        """As in a book whose words are on paper."""
        code = self._listing.code[record]
        return all(name == "text" and not self._listing.words(record, n) for name, n in code)

    def _hero(self, spot: Spot) -> str:
        """The hero who came to this spot, by what its section asks about."""
        listing, state = self._listing, self._found[spot].state
        book, facts = listing.book, []
        for slot in dict.fromkeys(n for name, n in listing.code[spot[0]] if name == "load"):
            if book.items <= slot < book.fighters:
                facts.append(f'{"with" if state[slot] else "without"} "{listing.name(slot)}"')
            elif slot >= at.NAMES and listing.name(slot):
                facts.append(f"with {listing.name(slot)} {state[slot]}")
            elif slot in (0, at.ANSWER):
                facts.append(f"who {'answers' if slot else 'rolls'} {state[slot]}")
            elif slot == at.PASSED:
                facts.append(f"who {'passes' if state[slot] else 'fails'} the test")
        return f"a hero {listed(facts)}" if facts else "a hero"

    def _rules(self) -> Iterator[Finding]:
        """The first of each run of code that no game was seen to come to."""
        listing, last = self._listing, (-1, -1)
        for spot in self._prover.spots:
            record, index = spot
            code = listing.code[record]
            reached = record >= listing.rulebook or (record, ARRIVAL) in self._found
            if not reached or not 0 <= index < len(code) or spot in self._found or spot < last:
                continue
            guard, otherwise, end = self._guard(record, index)
            last = record, end
            if record == listing.rulebook and self._is_idle(guard):
                continue
            what = "this rule or text is ever come to"
            if spot not in self._never:
                if code[index][0] == "offer":
                    what = f'the choice "{listing.words(record, code[index][1])}" is ever offered'
                elif guard:
                    what = f"this condition can be {'false' if otherwise else 'true'}"
                yield self._at((record, guard or index), "undecided", "never", f"whether {what}.")
                continue
            given = self._given(self._never[spot])
            if code[index][0] == "offer":
                cause = f'the choice "{listing.words(record, code[index][1])}" is never offered'
                yield self._at(spot, "error", "never", f"{cause}{given}.")
            elif not guard:
                yield self._at(spot, "error", "never", f"no game gets as far as this{given}.")
            elif otherwise:
                cause = f"the condition above is always true, so this never happens{given}."
                yield self._at(spot, "warning", "never", cause)
            else:
                yield self._at(
                    (record, guard), "error", "never", f"this condition is never true{given}."
                )

    def _guard(self, record: int, index: int) -> tuple[int, bool, int]:
        """The outermost `unless` with an arm around here in which nothing ran, or zero.

        Also whether that arm is its `else`, and where the code that did not run ends.
        """
        code = self._listing.code[record]
        ran = [n for n in range(len(code)) if (record, n) in self._found]
        before = max((n for n in ran if n < index), default=-1)
        after = min((n for n in ran if n > index), default=len(code))
        for guard in range(index):
            if code[guard][0] == "unless" and code[guard - 1][0] != "during":
                middle = guard + 1 + code[guard][1]
                # The `skip` that ends a choice has its effects after it, so this one is an `else`.
                end = middle + (code[middle - 1][1] if code[middle - 1][0] == "skip" else 0)
                if before < guard and index < middle <= after:
                    return guard, False, middle
                if before < middle <= index < end <= after:
                    inner = [n for n in range(middle, index) if code[n][0] == "unless"]
                    if not any(index <= n + code[n][1] for n in inner):  # not an `else if`
                        return guard, True, end
        return 0, False, after

    def _is_idle(self, guard: int) -> bool:
        """Whether this is an item's rule that waits only for the item, or for a battle."""
        code = self._listing.code[self._listing.rulebook]
        test = code[guard - 2] if code[guard - 1][0] == "wide" else code[guard - 1]
        return not guard or test[0] in ("load", "push")

    def _things(self) -> Iterator[Finding]:
        listing, book = self._listing, self._listing.book
        gifts: dict[int, list[Spot]] = {slot: [] for slot in range(book.items, book.fighters)}
        mentions: dict[int, Spot] = {}
        asked = set(gifts) if listing.spots("carried") else set()
        for spot in listing.spots("change", "load", "during"):
            name, slot = listing.code[spot[0]][spot[1]]
            mentions.setdefault(slot, spot)
            if name == "change" and slot in gifts and not listing.takes(*spot):
                gifts[slot].append(spot)
            elif name != "change":
                asked.add(slot)
        for slot, spots in gifts.items():
            name, first = listing.name(slot), mentions.get(slot, (listing.rulebook, ARRIVAL))
            if all(spot in self._never for spot in spots):
                why = "no game comes to where it is" if spots else "nothing gives it"
                cause = f'"{name}" is never given: {why}.'
                yield self._at(spots[0] if spots else first, "error", "never given", cause)
            elif (
                slot not in asked
                and slot < book.information
                and not listing.pack.name(slot - at.NAMES)[1]
            ):
                cause = f'"{name}" is never used: no rule asks for it, and it has no `about`.'
                yield self._at(spots[0], "warning", "never used", cause, firm=not book.by_hand)

    def _battles(self) -> Iterator[Finding]:
        listing = self._listing
        for fight, hero, chance, forced, certain, _ in self._prover.hopeless:
            if not forced or (fight.record, fight.index) not in self._found:
                continue
            spot, foes = (fight.record, fight.index), listed(fight.names(listing))
            if chance >= HOPELESS:
                cause = f"whether any hero can get through the battle with {foes}."
                yield self._at(spot, "undecided", "hopeless", cause)
                continue
            luck = ", without Luck" if listing.book.has_luck else ""
            cause = (
                f"the battle with {foes} has no escape, and the best hero "
                f"({hero[0]}/{hero[1]}) survives it {100 * chance:.2g}% of the time{luck}"
            )
            cause += "." if certain else ", unless items used or earlier events help."
            level: Level = "error" if certain else "warning"
            yield self._at(spot, level, "hopeless", cause, not listing.book.by_hand)

    def _traps(self, traps: Traps) -> Iterator[Finding]:
        listing = self._listing
        for first, (sections, slots) in traps.proved.items():
            names = listed(f'"{listing.id(record)}"' for record in sections)
            cause = (
                f"a trap: a hero can be left in {names}, never to leave or die{self._given(slots)}."
            )
            yield self._at((first, ARRIVAL), "error", "trap", cause)
        if traps.doubtful:
            names = listed(f'"{listing.id(record)}"' for record in traps.doubtful)
            cause = f"whether every hero can leave {names}, or die there."
            yield self._at((traps.doubtful[0], ARRIVAL), "undecided", "trap", cause)
        elif not traps.looked:
            yield self._at(
                (listing.opening, ARRIVAL), "undecided", "trap", "whether there are traps."
            )
