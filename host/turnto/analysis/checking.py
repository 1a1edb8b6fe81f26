"""Checks a book or a campaign from end to end."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from turnto.analysis.budget import SECOND, Budget
from turnto.analysis.faults import FaultFinder
from turnto.analysis.findings import Checked, Finding, Verdict
from turnto.analysis.games import CampaignTable, Plan, Tally
from turnto.analysis.listing import Listing
from turnto.analysis.prover import Prover
from turnto.analysis.search import PATIENCE
from turnto.analysis.sketch import ARRIVAL
from turnto.analysis.traps import find_traps
from turnto.analysis.work import Report, quietly
from turnto.books import MAX_SOURCE_MB, Built, load, locate, nodes, packed
from turnto.books.compiler import compile_book
from turnto.books.front_matter import read_front_matter
from turnto.errors import SourceError
from turnto.files import read_text
from turnto_core.game import WON

BUDGET = 5
SECTIONS = 500  # a longer book has a budget in proportion
CAMPAIGN_GAMES = 20  # for each unit of the budget
# The compiler's errors that leave the rest of a book worth checking.
MENDABLE = {
    "no section is called": "link",
    "this section has no way out": "dead end",
    "nothing gives or declares": "never given",
    "this loop never waits": "trap",
}


def check(book: str | Path | Built, budget: float = BUDGET, report: Report = quietly) -> Checked:
    try:
        built = book if isinstance(book, Built) else load(book, fast=True)
    except SourceError as error:
        assert not isinstance(book, Built)
        return _check_the_rest(locate(book), error, budget, report)
    if built.open().kind:
        return _check_campaign(built, budget, report)
    return _check_book(built, budget, report)


def _check_book(built: Built, budget: float, report: Report, proviso: str = "") -> Checked:
    listing = Listing(built)
    steps = budget * SECOND * max(1, len(listing.sections) / SECTIONS)
    prover = Prover(listing, Budget(int(steps), report))
    prover.explore()
    # Cheap questions first, so that a hard one cannot starve them.
    prover.settle(0.06)
    traps = find_traps(prover)
    prover.settle(0.4, 8 * PATIENCE)
    if listing.book.by_hand:
        proviso = "unless the prose says otherwise"
    elif any(spot not in prover.never for spot in listing.spots("turn")):
        proviso = proviso or "unless the player turns to a section that has links to it"
    checked = Checked(built.file, FaultFinder(prover, proviso).all(traps))
    arrivals = [(record, ARRIVAL) for record in listing.sections]
    reached = sum(spot in prover.search.found for spot in arrivals)
    never = 0 if proviso else sum(spot in prover.never for spot in arrivals)
    counts: dict[Verdict, int] = {"proved": reached, "disproved": never}
    checked.sections = counts | {"undecided": len(arrivals) - reached - never}
    if victory := prover.victory():
        checked.winnable, checked.log = "proved", prover.search.log(victory)
        checked.route = prover.search.route(victory)
        checked.why = f"a game of {len(victory.history()):,} moves wins"
    elif all(spot in prover.never for spot in listing.wins):
        checked.why = "no `ending won` can be reached" if listing.wins else "it has no `ending won`"
        if proviso:
            checked.why += f", {proviso}"
        else:
            checked.winnable = "disproved"
            line = min(
                (listing.line(*spot) for spot in listing.wins),
                default=listing.line(listing.opening),
            )
            cause = f"the book cannot be won: {checked.why}."
            checked.findings = sorted(
                [*checked.findings, Finding(line, "error", "unwinnable", cause)]
            )
    else:
        checked.why = "no winning game was found within the budget"
    return checked


class _Lenient(nodes.Faults):
    def check(self) -> None:
        """The compiler leaves out each faulty rule, and goes on."""


def _check_the_rest(path: Path, error: SourceError, budget: float, report: Report) -> Checked:
    errors = [
        Finding(problem.line, "error", _kind(problem.cause), problem.cause)
        for problem in error.problems
    ]
    checked = Checked(error.problems[0].file, errors, why="the book does not build")
    if path.suffix.lower() not in (".md", ".markdown") or any(e.kind == "source" for e in errors):
        return checked
    source = read_text(path, MAX_SOURCE_MB)
    missing = [e.cause.split('"')[1] for e in errors if e.kind == "never given"]
    source += "".join(f'\n\n`item "{name}"`' for name in missing)
    contents = compile_book(read_front_matter(source), path, _Lenient(str(path)))
    built = packed(contents, path, fast=True)
    rest = _check_book(built, budget, report, "while the errors in the source stand")
    # A section that has lost a faulty rule is no fair witness against itself.
    starts = sorted(record.line for record in contents.records)
    faulty = {max(start for start in starts if start <= e.line) for e in errors}
    for finding in rest.findings:
        echo = finding.kind in ("dead end", "trap") and finding.line in faulty
        echo |= finding.kind == "never given" and finding.cause.split('"')[1].lower() in missing
        if not echo and not any(
            finding.line == e.line and finding.kind != "unreachable" for e in errors
        ):
            checked.findings.append(finding)
    return replace(checked, findings=sorted(checked.findings))


def _kind(cause: str) -> str:
    return next((kind for start, kind in MENDABLE.items() if cause.startswith(start)), "source")


def _check_campaign(built: Built, budget: float, report: Report) -> Checked:
    from turnto.campaigns import checks

    findings = [Finding(each.line, "error", "campaign", each.cause) for each in checks.check(built)]
    findings += [
        Finding(each.line, "warning", "never used", each.cause) for each in checks.warnings(built)
    ]
    games = max(1, int(CAMPAIGN_GAMES * budget))
    checked = Checked(built.file, sorted(findings), why=f"none of {games} sensible games won")
    table = CampaignTable(built)
    for number in range(1, games + 1):
        report("Playing", number, games)
        lines: list[bytes] = []
        if table.play(Plan(), number, Tally(), lines.append).outcome() == WON:
            why = f"game {number} of the sensible player wins"
            return replace(checked, winnable="proved", why=why, log=b"".join(lines))
    return checked
