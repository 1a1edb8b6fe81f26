"""Compiles what holds for a whole book: scores, items, fighters and `every section`."""

from __future__ import annotations

from collections import defaultdict

from turnto.books.assembly import Code, Record
from turnto.books.battle_rules import BATTLE_RULES, Hooks
from turnto.books.charset import fit
from turnto.books.effects import number
from turnto.books.language import plain
from turnto.books.names import Kind, Name
from turnto.books.nodes import Fault, Node, Rule
from turnto.books.section_rules import SectionRules
from turnto_core.book import slots

KINDS = {"score": Kind.SCORE, "counter": Kind.COUNTER, "item": Kind.ITEM, "info": Kind.INFORMATION}
SETTINGS = ("meals_restore", "luck_costs", "escape_costs", "carry")  # as in the pack's facts
DECLARATIONS = (*KINDS, *SETTINGS, "fighter", "every_section")
USES = {
    "on_use": slots.USABLE,
    "on_use_in_battle": slots.USABLE_IN_BATTLE,
    "on_use_anywhere": slots.USABLE | slots.USABLE_IN_BATTLE,
}


def take_declarations(nodes: list[Node]) -> list[Rule]:
    found = [node for node in nodes if isinstance(node, Rule) and node.kind in DECLARATIONS]
    nodes[:] = [
        node for node in nodes if not isinstance(node, Rule) or node.kind not in DECLARATIONS
    ]
    return found


class Declarations:
    """Names everything first, so that the order of a book's rules does not matter."""

    def __init__(self, compiler: SectionRules, rules: list[Rule]) -> None:
        self._compiler, self._rules = compiler, rules
        self._starts: dict[str, tuple[Name, Rule]] = {}  # the last roll declared for each
        for rule in rules:
            compiler.guarded(rule, self._declare)
        if len(compiler.names.of_kind(Kind.SCORE)) > slots.MAX_SCORES:
            compiler.faults.add(rules[-1].line, f"a book can have {slots.MAX_SCORES} scores.")

    def _declare(self, rule: Rule) -> Code:
        compiler, names = self._compiler, self._compiler.names
        if rule.kind in SETTINGS:
            compiler.settings[rule.kind] = number(rule.args[0])
        elif rule.kind == "fighter":
            compiler.declare_fighter(rule)
        elif rule.kind in KINDS:
            name = names.declare(plain(rule.args[0]), KINDS[rule.kind], rule.line)
            if rule.kind in ("score", "counter"):
                self._starts[name.stem] = name, rule
            if rule.kind == "counter" and not names.aliases:
                names.aliases = dict.fromkeys(("meal", "provision"), name.stem)
        return []

    def hero(self) -> Code:
        """Rolls a new hero."""
        compiler = self._compiler
        code: Code = []
        for name, rule in sorted(self._starts.values(), key=lambda start: start[0].kind or 0):
            if rule.args[1] is not None:
                code += compiler.guarded(rule, lambda rule: compiler.value(rule.args[1]))
                code += compiler.op("score", name.slot)
        for rule in self._rules:
            code += compiler.guarded(rule, self._fighter) if rule.kind == "fighter" else []
        return code

    def _fighter(self, rule: Rule) -> Code:
        compiler = self._compiler
        code: Code = []
        scores = compiler.names.of_kind(Kind.SCORE)
        for score, value in zip(scores, compiler.stats(rule.args[1]), strict=False):
            if name := compiler.names.find(f"{plain(rule.args[0])} {score.spelling}"):
                code += compiler.store(name.slot, value)
        return code

    def rulebook(self, record: Record) -> None:
        compiler = self._compiler
        compiler.record = record
        hooks: Hooks = defaultdict(list)
        for rule in self._rules:
            if rule.kind == "every_section":
                with compiler.hook(in_battle=False):
                    hooks[slots.ENTER] += compiler.body(rule)
            elif rule.kind in ("item", "info"):
                record.code += compiler.guarded(rule, lambda rule: self._item(rule, hooks))
        record.code[:0] = compiler.moments(hooks)[:-1]

    def _item(self, rule: Rule, hooks: Hooks) -> Code:
        """Adds an item's battle rules to the hooks. Returns the code for using it."""
        compiler = self._compiler
        name = compiler.names.mention(plain(rule.args[0]), rule.line)
        uses: Code = []
        battle = []
        for part in rule.body or []:
            compiler.line = part.line
            if not isinstance(part, Rule) or part.kind not in ("about", *USES, *BATTLE_RULES):
                raise Fault("an item takes only `about`, `on use` and battle rules.")
            if part.kind == "about":
                name.about = compiler.record.add(fit(plain(part.args[0])))
            elif part.kind in BATTLE_RULES:
                battle.append(part)
            elif name.kind != Kind.ITEM or name.flags & USES[part.kind]:
                raise Fault("only an item can be used, and in one way at a time.")
            else:
                name.flags |= USES[part.kind]
                with compiler.hook(in_battle=part.kind == "on_use_in_battle"):
                    uses += compiler.branch(self._when(part.kind, rule), compiler.body(part))
        for moment, code in compiler.battle_hooks(battle).items():
            hooks[moment] += compiler.branch(compiler.op("load", name.slot), code)
        return compiler.branch(compiler.op("during", name.slot), uses) if uses else []

    def _when(self, kind: str, item: Rule) -> Code:
        """An item with two uses has the one for battles whenever there is a foe."""
        compiler = self._compiler
        both = sum(isinstance(part, Rule) and part.kind in USES for part in item.body or []) > 1
        if not both:
            return compiler.push(1)
        sign = ">" if kind == "on_use_in_battle" else "="
        return compiler.math(compiler.op("load", slots.FOES), sign, compiler.push(0))
