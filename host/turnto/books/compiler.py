"""Compiles a book's source to the contents of a pack."""

from __future__ import annotations

from pathlib import Path

from turnto.books import flow
from turnto.books.assembly import Code, Record
from turnto.books.declarations import SETTINGS, Declarations, take_declarations
from turnto.books.document import Document
from turnto.books.front_matter import FrontMatter
from turnto.books.grammar import BOOK_LANGUAGE
from turnto.books.names import Kind, stem
from turnto.books.nodes import Faults, Rule, Section, Text
from turnto.books.packing import Contents
from turnto.books.places import MAX_SECTIONS, OPENING_KEY, RULEBOOK_KEY, Places, anchor
from turnto.books.section_rules import SectionRules
from turnto.errors import did_you_mean
from turnto_core.book import slots
from turnto_core.book.game import OPS
from turnto_core.pack import NAMED

KEYS = ("title", "author", "rules", "start", "cover", "order", "by hand", "blank sections")
PRESETS = {path.stem: path for path in Path(__file__).with_name("presets").glob("*.rules")}
MAX_SECTION = 60_000


def compile_book(front: FrontMatter, path: Path, faults: Faults) -> Contents:
    front.check(KEYS, faults)
    document = Document(front.body, BOOK_LANGUAGE, faults)
    sections = document.sections + _blank_sections(front, document.sections, faults)
    if not sections:
        faults.add(1, 'the book has no sections. Each starts with a heading, such as "## 1".')
        faults.check()
    places = Places(sections, faults)
    compiler = SectionRules(faults, places, path.parent, front.switch("by hand", faults))
    if len(sections) > len(document.sections) and not compiler.by_hand:
        faults.add(front.lines["blank sections"], 'blank sections need "by hand: yes".')
    declared = _preset(front, faults)
    for section in (document.introduction, *sections):
        declared += take_declarations(section.nodes)
    declarations = Declarations(compiler, declared)

    rulebook = compiler.record = Record(RULEBOOK_KEY)
    if front.values.get("cover"):
        cover = Rule(front.lines["cover"], "cover", [front.values["cover"]])
        compiler.guarded(cover, lambda cover: compiler.push(compiler.picture(cover.args[0])))
    rulebook.parts = (rulebook.parts or [""]) + places.short_names()
    declarations.rulebook(rulebook)
    opening = _opening(compiler, declarations, document.introduction, front, sections[0].name)
    records = [_section(compiler, key, section) for key, section in places.sections.items()]
    for record in records:
        record.code[:0] = _on_entering(compiler, record)
    _check(compiler, records)
    names = compiler.names.table(faults)
    faults.check()

    flags = (
        slots.HAS_LUCK * (names[2].stem == "luck")
        + slots.BY_HAND * compiler.by_hand
        + slots.HAS_COVER * bool(front.values.get("cover"))
    )
    return Contents(
        kind=0,
        title=front.values.get("title") or document.title or front.heading or path.stem,
        author=front.values.get("author", ""),
        rank=front.number("order", 100, 255, faults),
        facts=[
            *(sum((name.kind or 0) <= kind for name in names) for kind in range(Kind.ENDING)),
            *(compiler.settings.get(setting, 0) for setting in SETTINGS),
            flags,
            len(compiler.endings),
        ],
        names=[(name.key(), name.about, name.flags, name.spelling) for name in names],
        records=[rulebook, opening, *records],
        ops=OPS,
    )


def _blank_sections(front: FrontMatter, written: list[Section], faults: Faults) -> list[Section]:
    taken = {anchor(section.name) for section in written}
    numbers = map(str, range(1, front.number("blank sections", 0, MAX_SECTIONS, faults) + 1))
    line = front.lines.get("blank sections", 1)
    return [Section(line, number) for number in numbers if number not in taken]


def _preset(front: FrontMatter, faults: Faults) -> list[Rule]:
    wanted = anchor(front.values.get("rules") or "proteus")
    if wanted not in PRESETS:
        known = [name.replace("-", " ") for name in sorted(PRESETS)]
        hint = did_you_mean(wanted, known) or f" Use {', '.join(known)} or drk."
        faults.add(front.lines["rules"], f'there are no rules called "{wanted}".{hint}')
    text = PRESETS.get(wanted, PRESETS["proteus"]).read_text(encoding="utf-8")
    return take_declarations(BOOK_LANGUAGE.rules(text.replace("\n", ";"), 1, faults))


def _opening(
    compiler: SectionRules,
    hero: Declarations,
    introduction: Section,
    front: FrontMatter,
    first: str,
) -> Record:
    record = compiler.record = Record(OPENING_KEY, "The beginning")
    record.code = compiler.say("Your hero") + hero.hero() + compiler.op("pause")
    compiler.first = next(iter(introduction.nodes), None)
    record.code += compiler.block(introduction.nodes)
    if introduction.nodes and isinstance(introduction.nodes[-1], Text):
        record.code += compiler.op("pause")
    start = Rule(front.lines.get("start", 1), "start", [front.values.get("start") or first])
    record.code += compiler.guarded(
        start, lambda start: compiler.op("go", compiler.places.record(start.args[0]))
    )
    return record


def _section(compiler: SectionRules, key: int, section: Section) -> Record:
    record = compiler.record = Record(key, compiler.places.title(key), section.line)
    compiler.first = next(iter(section.nodes), None)
    compiler.escapes, compiler.line = [], section.line
    if key < NAMED and not (section.nodes and isinstance(section.nodes[0], Text)):
        record.code = compiler.op("text", record.add(""))  # the number is shown with part 2
    record.code += compiler.block(section.nodes)
    if sum(len(part) for part in record.parts if isinstance(part, str)) > MAX_SECTION:
        compiler.faults.add(section.line, f"a section can have {MAX_SECTION:,} characters.")
    return record


def _on_entering(compiler: SectionRules, record: Record) -> Code:
    compiler.line = record.line
    code = compiler.op("hidden") if record.key in compiler.hidden else []
    if record.key in compiler.watched:
        visits = compiler.visits(record.key)  # 0, 1, or 2 for more
        count = compiler.branch(compiler.op("load", visits), compiler.push(2), compiler.push(1))
        code += compiler.store(visits, count)
    return code


def _check(compiler: SectionRules, records: list[Record]) -> None:
    faults = compiler.faults
    for name, line in compiler.notes.items():
        if stem(name) not in compiler.noted:
            faults.add(line, f'no `note` says where "{name}" is. For a section, use `go to`.')
    for record in records:
        if record.key in compiler.hidden and record.key >= NAMED:
            faults.add(record.line, "a hidden section needs a number for its name.")
    if not compiler.by_hand:
        flow.check_exits(records, faults)
    flow.check_loops(sorted(records, key=lambda record: record.key), faults)
