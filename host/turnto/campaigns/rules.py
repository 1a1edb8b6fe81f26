"""Compiles a campaign's text and special rules."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum

from turnto.books.assembly import Argument, Code, Over, Record
from turnto.books.effects import INDENT, PLACEHOLDER, Effects
from turnto.books.language import Language, plain
from turnto.books.names import stem
from turnto.books.nodes import Fault, Faults, Node, Rule, Text
from turnto.campaigns.names import BUILT_IN, SCORES, STATE, Name, Names
from turnto_core.dungeon import slots as at
from turnto_core.dungeon.effects import FACTS
from turnto_core.game import LOST, WON
from turnto_core.machine import ROLL

LANGUAGE = Language(r"""
%extend governor: _EVERYONE -> everyone | _ANYONE -> anyone
    | _ON _START -> on_start | _ON _USE -> on_use | _ON _KILL -> on_kill
    | _ON _WOUND -> on_wound | _ON _DEATH -> on_death
%extend effect: _MONSTERS sum -> monsters | _SUMMON [amount] name -> summon
    | _TRAP -> trap | _TREASURE -> treasure | _TEST name -> test
    | _HIT sum -> hit | _BLAST sum -> blast
    | _ADVANCE -> advance | _NEXT _ROOM name -> next_room
    | _ENDING _WON -> ending_won | _ENDING _LOST -> ending_lost
    | _COUNTER name -> counter | _FLAG name -> flag
""")
HOOKS = {
    "on_start": ("warrior", at.STARTING),
    "on_kill": ("warrior", at.ON_KILL),
    "on_wound": ("monster", at.ON_WOUND),
    "on_death": ("monster", at.ON_DEATH),
    "on_use": ("treasure", at.ON_USE),
}
MAX_TEXT = 20_000


class Where(Enum):
    """Where rules stand, in words that complete "cannot stand ..."."""

    INTRODUCTION = "in the introduction, before there is a party"
    BETWEEN = "between rooms"
    ROOM = "in a room's own text or events"
    TRAP = "in a trap"
    ARRIVING = "in a Quest Event"
    WAITING = "where waiting would bring it about"
    MONSTERS = "in the monsters' turn"


IN_ROOM = {Where.ROOM, Where.TRAP, Where.ARRIVING, Where.WAITING}
ONWARD = {Where.BETWEEN, Where.ROOM, Where.ARRIVING}
ALLOWED = {
    **dict.fromkeys(("monsters", "summon", "treasure"), IN_ROOM | {Where.MONSTERS}),
    **dict.fromkeys(("next_room", "ending_won"), ONWARD),
    "blast": IN_ROOM,
    "trap": IN_ROOM - {Where.TRAP},
    "advance": {Where.ARRIVING},
}


class Rules(Effects):
    def __init__(self, faults: Faults, names: Names) -> None:
        super().__init__(faults)
        self.names = names
        self.where = Where.INTRODUCTION
        self.used: set[str] = set()  # the kinds of rule in the last record, and what they gained
        self._in_crowd = False
        self._last_line = 0  # of the record's last paragraph

    def compile(self, record: Record, nodes: Iterable[Node], where: Where) -> None:
        self.record, self.where, self.used, self._last_line = record, where, set(), 0
        record.code += self.block(nodes)
        if sum(len(part) for part in record.parts if isinstance(part, str)) > MAX_TEXT:
            self.faults.add(record.line, f"a passage can have {MAX_TEXT:,} characters.")

    def profile(self, record: Record, nodes: list[Node], kind: str) -> int:
        """A description, and rules for moments. Returns a bit for each moment that has one."""
        self.record, self.where, self.used, moments = record, Where.BETWEEN, set(), 0
        texts = [self.words(node.words)[0] for node in nodes if isinstance(node, Text)]
        about = " ".join(texts).replace(PLACEHOLDER, "")
        if len(about) > 500:
            raise Fault("a description can have 500 characters.")
        record.add(about)
        for node in nodes:
            if isinstance(node, Rule) and HOOKS.get(node.kind, "?")[0] == kind:
                moment = HOOKS[node.kind][1]
                places = {at.STARTING: Where.BETWEEN, at.ON_WOUND: Where.MONSTERS}
                self.where, self.line = places.get(moment, Where.ROOM), node.line
                record.code += self.branch(self.op("during", moment), self.body(node))
                moments |= 1 << moment
            elif not isinstance(node, Text):
                starts = [hook.replace("_", " ") for hook in HOOKS if HOOKS[hook][0] == kind]
                raise Fault(f"a {kind}'s rule starts with `{':` or `'.join(starts)}:`.")
        return moments

    def node(self, node: Node) -> Code:
        if isinstance(node, Text):
            text, values = self.words(node.words)
            text = INDENT * (node.opens_paragraph and node.line > self._last_line > 0) + text
            self._last_line = node.line
            return self.show("text", text, values)
        if not isinstance(node, Rule):
            raise Fault("a campaign has no pictures or choices: its dice and tables decide.")
        anywhere = set(Where) - {Where.INTRODUCTION}
        if self.where not in ALLOWED.get(node.kind, anywhere):
            hint = ' Its place is the "On arriving" column.' if node.kind == "advance" else ""
            raise Fault(f"`{node.kind.replace('_', ' ')}` cannot stand {self.where.value}.{hint}")
        self.used.add(node.kind)
        return super().node(node)

    def _slot(self, counter: Name) -> int:
        return at.COUNTERS + counter.number - self.names.first("counter")

    def read(self, name: str) -> Code:
        known = BUILT_IN.get(stem(name), "")
        if self.where is Where.INTRODUCTION and known in FACTS:
            raise Fault(f'"{known}" has no value {self.where.value}.')
        if known == "roll":
            return self.op("load", ROLL)
        if known in SCORES or known == "level":
            return self.op("mine", SCORES.get(known, at.LEVEL))
        if known in STATE:
            return self.op("load", STATE[known])
        if known in FACTS:
            return self.op("fact", FACTS.index(known))
        if known == "failed":
            return self.math(self.op("load", at.PASSED), "=", self.push(0))
        if known == "round":
            return self.math(self.op("load", at.ROUND), "+", self.push(1))
        found = self.names.find(name, self.line, "counter", "treasure")
        if found.kind == "treasure":
            return self.op("holds", found.number)
        return self.op("load", self._slot(found))

    def change(self, name: str, amount: Code, verb: str) -> Code:
        known = BUILT_IN.get(stem(name), "")
        self.used.add(f"{verb} {known}")
        if known in SCORES:
            return amount + self.op("change", at.SEAT + SCORES[known])
        if known:
            hint = " A Quest Event moves it with `advance`." if known == "progress" else ""
            raise Fault(f'a rule can read "{known}", but not {verb} it.{hint}')
        found = self.names.find(name, self.line, "counter", "treasure")
        if found.kind == "treasure":
            return amount + self.op("give", found.number)
        return amount + self.op("change", self._slot(found))

    def flag(self, purpose: str) -> Argument:
        name = self.names.declare("counter", f"{purpose} #{len(self.names.table)}.", self.line)
        name.shown, name.uses = False, [self.line]
        return self._slot(name)

    def rule_everyone(self, rule: Rule) -> Code:
        if self._in_crowd:
            raise Fault("`everyone` and `anyone` cannot stand inside one another.")
        self._in_crowd = True
        body = self.body(rule)
        self._in_crowd = False
        return [Over("each" if rule.kind == "everyone" else "anyone", body, rule.line)]

    rule_anyone = rule_everyone

    def rule_monsters(self, rule: Rule) -> Code:
        """And the others that take an amount, or nothing."""
        return (self.value(rule.args[0]) if rule.args else []) + self.op(rule.kind)

    rule_hit = rule_blast = rule_trap = rule_treasure = rule_monsters

    def rule_summon(self, rule: Rule) -> Code:
        monster = self.names.find(plain(rule.args[1]), self.line, "monster")
        return self.value(rule.args[0]) + self.op("summon", monster.number)

    def rule_test(self, rule: Rule) -> Code:
        testable = list(SCORES)[: at.FULL]
        score = BUILT_IN.get(stem(plain(rule.args[0])), "")
        if score not in testable:
            raise Fault(f"a test is of {', '.join(testable[:-1])} or {testable[-1]}.")
        return self.op("test", SCORES[score])

    def rule_advance(self, _: Rule) -> Code:
        return self.store(at.ADVANCED, self.push(1))

    def rule_next_room(self, rule: Rule) -> Code:
        room = self.names.find(plain(rule.args[0]), self.line, "room")
        return self.store(at.NEXT, self.push(room.number))

    def rule_ending_won(self, rule: Rule) -> Code:
        return self.op("ending", WON if rule.kind == "ending_won" else LOST)

    rule_ending_lost = rule_ending_won

    def rule_counter(self, rule: Rule) -> Code:
        raise Fault(f'declare a {rule.kind} straight under "## Quest".')

    rule_flag = rule_counter
