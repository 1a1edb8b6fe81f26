"""Compiles a `fight` and the battle rules that follow it."""

from __future__ import annotations

from collections import defaultdict

from lark import Token, Tree

from turnto.books.assembly import Code, Over
from turnto.books.charset import fit
from turnto.books.effects import number
from turnto.books.hero_rules import STATS, HeroRules
from turnto.books.language import plain
from turnto.books.names import MAX_LENGTH, Kind, Name, stem
from turnto.books.nodes import Fault, Faults, Rule
from turnto.books.places import Places
from turnto_core.book import slots

Hooks = defaultdict[int, Code]  # by moment

SWITCHES = {
    "together": slots.TOGETHER, "spare": slots.SPARE, "no_luck": slots.NO_LUCK,
    "special": slots.SPECIAL,
}  # fmt: skip
AMOUNTS = {"damage": slots.DAMAGE, "foe_damage": slots.FOE_DAMAGE, "attack": slots.ATTACK}
MOMENTS = {
    "before_battle": slots.BEFORE, "each_round": slots.EACH, "on_round": slots.EACH,
    "on_hit": slots.HIT, "after_hits": slots.HIT, "on_wound": slots.WOUND,
    "after_wounds": slots.WOUND, "after_round": slots.AFTER, "when": slots.WHEN,
}  # fmt: skip
BATTLE_RULES = (*SWITCHES, *AMOUNTS, *MOMENTS)


class BattleRules(HeroRules):
    def __init__(self, faults: Faults, places: Places) -> None:
        super().__init__(faults, places)
        self.fighters: dict[str, tuple[str, Name]] = {}  # by stem: the title, and its first score
        self.escapes: list[Code] = []  # for the next list to fill: one for each battle before it

    def stats(self, tree: Tree[Token]) -> list[Code]:
        found: dict[int, Code] = {}
        for name, amount in zip(tree.children[::2], tree.children[1::2], strict=True):
            assert isinstance(amount, Tree)
            found[STATS.get(str(name).lower(), -1)] = self.value(amount)
        if set(found) != {0, 1} or len(tree.children) != 4:
            skill, strength = (n.spelling.lower() for n in self.names.of_kind(Kind.SCORE)[:2])
            raise Fault(f"a fighter needs two scores, such as `{skill} 8, {strength} 10`.")
        return [found[0], found[1]]

    def declare_fighter(self, rule: Rule) -> None:
        title = fit(plain(rule.args[0]))
        stats = [score.spelling for score in self.names.of_kind(Kind.SCORE)[:2]]
        if len(title) > (most := MAX_LENGTH - 1 - max(map(len, stats))):
            raise Fault(f"a declared fighter's name can have {most} characters.")
        scores = [self.names.declare(f"{title} {stat}", Kind.FIGHTER, rule.line) for stat in stats]
        self.fighters[stem(title)] = title, scores[0]

    def _seat(self, rule: Rule) -> Code:
        title, stats = fit(plain(rule.args[0])), rule.args[1]
        if stats is not None:
            scores = [node for value in self.stats(stats) for node in value]
        elif stem(title) in self.fighters:
            title, skill = self.fighters[stem(title)]
            scores = self.op("push", skill.slot)
        else:
            raise Fault(f'"{title}" needs scores after a colon, or a `fighter` declaration.')
        return scores + self.op("foe" if rule.kind == "fight" else "ally", self.record.add(title))

    def rule_fight(self, rule: Rule) -> Code:
        self.must_wait("`fight`")
        rules = [rule]
        while following := self.take("fight", "as", *BATTLE_RULES) or self._conditional():
            rules.append(following)
        if sum(each.kind == "fight" for each in rules) > slots.MAX_FOES:
            raise Fault(f"a battle can have {slots.MAX_FOES} foes.")
        code: Code = []
        for seated in rules:
            code += self.guarded(seated, self._seat) if seated.kind in ("fight", "as") else []
        hooks = self.battle_hooks([each for each in rules if each.kind in BATTLE_RULES])
        self.line = rule.line
        self.escapes.append(self.moments(hooks))
        return [*code, Over("fight", self.escapes[-1], rule.line)]

    def _conditional(self) -> Rule | None:
        """`if has sword: attack +2` is decided as the battle starts."""
        first = self.pending[0] if self.pending else None
        body = first.body if isinstance(first, Rule) and first.kind == "if" else None
        if not body or not all(isinstance(r, Rule) and r.kind in SWITCHES | AMOUNTS for r in body):
            return None
        chain = [self.pending.popleft()]
        while link := self.take("else_if", "else"):
            chain.append(link)
        return Rule(chain[0].line, "before_battle", [], chain)

    def moments(self, hooks: Hooks) -> Code:
        """Code that runs only the hooks of the moment that it is called for."""
        code: Code = []
        for moment, body in hooks.items():
            code += self.branch(self.op("during", moment), body) if body else []
        return code + self.op("stop") if code else []

    def battle_hooks(self, rules: list[Rule]) -> Hooks:
        hooks: Hooks = defaultdict(list)
        with self.hook(in_battle=True):
            for rule in rules:
                self.guarded(rule, lambda rule: self._battle_rule(rule, hooks))
        if set(hooks) - {slots.BEFORE}:
            hooks[slots.BEFORE] += self.store(slots.SPECIAL, self.push(1))
        return hooks

    def _battle_rule(self, rule: Rule, hooks: Hooks) -> Code:
        kind = rule.kind
        if kind in SWITCHES:
            code = self.store(SWITCHES[kind], self.push(1))
        elif kind in AMOUNTS:
            amount = self.value(rule.args[0])
            if kind == "attack":
                amount = self.math(self.op("load", slots.ATTACK), "+", amount)
            code = self.store(AMOUNTS[kind], amount)
        elif kind == "when":
            done = self.flag("when")
            hooks[slots.BEFORE] += self.store(done, self.push(0))
            body = self.store(done, self.push(1)) + self.body(rule)
            code = self.branch(self.op("load", done), [], self.branch(self.condition(rule), body))
        elif rule.args and rule.args[0]:
            count = self.push(number(rule.args[0]))
            watched = self.op("load", slots.ROUND if kind.endswith("round") else slots.RUN)
            wanted = self.negative(count) if kind == "after_wounds" else count
            code = self.branch(self.math(watched, "=", wanted), self.body(rule))
        else:
            code = self.body(rule)
        hooks[MOMENTS.get(kind, slots.BEFORE)] += code
        return []

    def _in_a_hook(self, rule: Rule) -> Code:
        """`damage 3` and the like can stand under an `if` among a battle's hooks."""
        if not self.in_battle:
            raise Fault(self.misplaced(rule))
        hooks: Hooks = defaultdict(list)
        self._battle_rule(rule, hooks)
        return hooks[slots.BEFORE]

    rule_damage = rule_foe_damage = rule_attack = _in_a_hook
    rule_together = rule_spare = rule_no_luck = rule_special = _in_a_hook

    def rule_end_battle(self, rule: Rule) -> Code:
        if not self.in_battle:
            raise Fault("`end battle` belongs under a battle's rule, such as `on round 3:`.")
        return self.op("stop", 1)

    def misplaced(self, rule: Rule) -> str:
        if rule.kind in (*BATTLE_RULES, "as"):
            words = rule.kind.replace("_", " ")
            return f"`{words}` must come straight after a `fight`, or under an `item`."
        return super().misplaced(rule)
