"""`turnto check`."""

from __future__ import annotations

import json
from dataclasses import asdict
from math import isnan
from pathlib import Path
from typing import Annotated

import typer

from turnto.cli import app
from turnto.cli.options import BookArgument, write_log
from turnto.errors import UserError
from turnto.files import home, printable

LABELS = {"undecided": "not decided"}


@app.command()
def check(
    book: BookArgument,
    log: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where the winning game goes. Else with the PC's saves."),
    ] = None,
    budget: Annotated[
        float,
        typer.Option(metavar="N", min=0, max=3600, help="About N seconds for each 500 sections."),
    ] = 5,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit 1 on a warning or an open question too.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="For scripts.")] = False,
) -> None:
    """Find a book's or a campaign's faults, and prove that it can be won."""
    from turnto.analysis import checking
    from turnto.analysis.findings import LEVELS
    from turnto.analysis.work import progress
    from turnto.books import slug_of

    if isnan(budget):  # which the option's range lets through
        raise UserError("--budget: give a number of seconds.")
    with progress() as report:
        checked = checking.check(book, budget, report)
    if checked.log:
        if log is None:
            log = home() / "proofs" / f"{slug_of(Path(checked.file).stem)}.log"
            log.parent.mkdir(parents=True, exist_ok=True)
        write_log(log, checked.log)
    if as_json:
        facts = asdict(checked) | {"log": str(log) if checked.log else None}
        del facts["route"]
        print(json.dumps(facts, indent=1))
    else:
        lines = []
        for each in checked.findings:
            place = f":{each.line}" if each.line else f", {each.section}" if each.section else ""
            lines.append(
                f"{checked.file}{place}: {LABELS.get(each.level, each.level)}: {each.cause}"
            )
        if checked.sections:
            lines.append(
                "Sections: {proved:,} reached, {disproved:,} cannot be, "
                "{undecided:,} not decided.".format(**checked.sections)
            )
        lines.append(f"Winnable: {LABELS.get(checked.winnable, checked.winnable)}: {checked.why}.")
        if checked.log:
            lines.append(f'  turnto replay "{log}" --book "{book}"')
        errors, warnings, undecided = map(checked.count, LEVELS)
        lines.append(f"Errors: {errors}. Warnings: {warnings}. Not decided: {undecided}.")
        lines += ["A larger --budget may decide more."] if undecided else []
        print(printable("\n".join(lines)))
    if checked.count("error") or (strict and (checked.findings or checked.winnable != "proved")):
        raise typer.Exit(1)
