"""Compiles a section's text, pictures and lists of choices."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from turnto.books.assembly import Code, Op, Over
from turnto.books.battle_rules import BattleRules
from turnto.books.charset import fit
from turnto.books.effects import INDENT, PLACEHOLDER, number
from turnto.books.language import plain
from turnto.books.names import Kind
from turnto.books.nodes import Choice, Choices, Fault, Faults, Node, Picture, Rule, Text
from turnto.books.places import Places
from turnto_core.book import slots

MAX_CHOICES, MAX_LABEL = 60, 160
NEEDS_PAUSE = ("gain", "lose", "set", "restore", "test", "roll", "eat")


@dataclass
class Offer:
    """One choice: when it is offered, and what it does."""

    label: str
    values: Code
    conditions: list[Code] = field(default_factory=list)
    effects: Code = field(default_factory=list)
    escape: bool = False


class SectionRules(BattleRules):
    def __init__(self, faults: Faults, places: Places, folder: Path, by_hand: bool) -> None:
        super().__init__(faults, places)
        self.folder, self.by_hand = folder, by_hand
        self.first: Node | None = None  # of the section; other paragraphs are indented

    def node(self, node: Node) -> Code:
        if isinstance(node, Text):
            return self._text(node)
        if isinstance(node, Picture):
            return self.op("picture", self.picture(node.file))
        if isinstance(node, Choices):
            return self._choices(node, None)
        return super().node(node)

    def picture(self, file: str) -> int:
        from turnto.books.pictures import dithered

        return self.record.add(dithered(self.folder, file))

    def _text(self, first: Text) -> Code:
        paragraphs, values = [], []
        self.pending.appendleft(first)
        while self.pending and isinstance(node := self.pending[0], Text):
            self.pending.popleft()
            text, its_values = self.words(node.words)
            indent = node is not self.first and node.opens_paragraph and "\n" not in text
            paragraphs.append(INDENT * indent + text)
            values += its_values
        code = self.show("say" if self.in_hook else "text", "\n".join(paragraphs), values)
        following = self.pending[0] if self.pending else None
        effect = isinstance(following, Rule) and following.kind.startswith(NEEDS_PAUSE)
        # The player of an imported book may have a rule of their own to apply first.
        return code + self.op("pause") if effect and self.by_hand and not self.in_hook else code

    def rule_pick(self, rule: Rule) -> Code:
        code: Code = []
        while self.pending and isinstance(self.pending[0], Text):
            code += self.node(self.pending.popleft())
        choices = self.pending[0] if self.pending else None
        if not isinstance(choices, Choices) or any(each.target for each in choices.choices):
            raise Fault("`pick` must stand before a list of choices that have no links.")
        self.pending.popleft()
        return code + self._choices(choices, rule)

    rule_pick_up_to = rule_pick

    def _choices(self, node: Choices, pick: Rule | None) -> Code:
        self.must_wait("a list of choices")
        if len(node.choices) > MAX_CHOICES:
            raise Fault(f"a list can have {MAX_CHOICES} choices.")
        start: Code = []
        above: list[Code] = []
        offers: list[Offer] = []
        for choice in node.choices:
            self.guarded(choice, lambda choice: self._offer(choice, offers, above, start))
        self.line = node.line
        if not any(_leads_away(choice) for choice in node.choices):
            start += self._limit(offers, pick)
        escapes = [node for offer in offers if offer.escape for node in self._code(offer)]
        if escapes and not self.escapes:
            raise Fault("an `escape` needs a `fight` before it in its section.")
        for hooks in self.escapes if escapes else []:
            hooks[-1:] = self.branch(self.op("during", slots.ESCAPE), escapes) + self.op("stop")
        self.escapes = []
        listed = [node for offer in offers if not offer.escape for node in self._code(offer)]
        return start + self.op("menu") + listed + self.op("wait")

    def _limit(self, offers: list[Offer], pick: Rule | None) -> Code:
        """Makes a list one to pick from. Returns the code that readies it."""
        left = self.names.own("picks left").slot
        count = number(pick.args[0]) if pick else 1
        code = self.store(left, self.push(count))
        for place, offer in enumerate(offers):
            offer.conditions.insert(0, self.op("load", left))
            offer.effects[:0] = self.store(
                left, self.math(self.op("load", left), "-", self.push(1))
            )
            if count > 1:
                untaken = self.names.own(f"unpicked {place}").slot
                code += self.store(untaken, self.push(1))
                offer.conditions.append(self.op("load", untaken))
                offer.effects[:0] = self.store(untaken, self.push(0))
        if pick and pick.kind == "pick_up_to":
            done = self.store(left, self.push(0)) + self.op("again")
            offers.append(Offer("Take no more", [], [self.op("load", left)], done))
        return code

    def _code(self, offer: Offer) -> Code:
        line = offer.effects[-1].line
        code = [*offer.values, Op("offer", self.record.add(offer.label), line)]
        code.append(Over("skip", offer.effects, line))
        for condition in reversed(offer.conditions):
            code = self.branch(condition, code)
            code[-1].line = line
        return code

    def _offer(self, choice: Choice, offers: list[Offer], above: list[Code], rolls: Code) -> Code:
        """Adds a choice to `offers`, and its `if` or `on` to those `above` a later `else`."""
        effects: list[Node] = []
        turn: Code = []
        with self.rolling_first(rolls):
            label, values = self.words(choice.words)
            offer = Offer(label, [node for value in values for node in value])
            for rule in choice.rules:
                assert isinstance(rule, Rule)
                if rule.kind == "turn":
                    turn = self.op("turn")
                elif rule.body is not None or not self._governs(rule, offer, above):
                    effects.append(rule)
        if not 0 < len(offer.label) <= MAX_LABEL:
            raise Fault(f"a choice needs words, at most {MAX_LABEL} characters of them.")
        if offer.escape and not (choice.target or turn):
            raise Fault("an `escape` needs a link to where it leads.")
        offer.label = offer.label.replace("\n", " ")
        offer.effects += self.block(effects) + turn
        if choice.target is None:
            offer.effects += [] if offer.escape else self.op("again")
        else:
            offer.effects += self.op("go", self.places.record(choice.target))
        offers.append(offer)
        return []

    def _governs(self, rule: Rule, offer: Offer, above: list[Code]) -> bool:
        """Applies a rule that says when a choice is offered. Returns False for an effect."""
        if rule.kind not in ("if", "on", "else", "else_if", "once", "pay", "escape"):
            return False
        if rule.kind.startswith("else"):
            if not above:
                raise Fault("an `else` choice needs an `if` or `on` choice above it.")
            offer.conditions += [self.math(each, "=", self.push(0)) for each in above]
        if rule.kind in ("if", "on", "else_if"):
            above.append(self.condition(rule))
            offer.conditions.append(above[-1])
        elif rule.kind == "once":
            taken = self.flag(f"chose {offer.label}")
            offer.conditions.append(self.math(self.op("load", taken), "=", self.push(0)))
            offer.effects += self.store(taken, self.push(1))
        elif rule.kind == "pay":
            price, name = self.value(rule.args[0]), plain(rule.args[1])
            found = self.names.mention(name, self.line)
            found.spent = True
            # Nobody pays with their last Strength.
            lethal = found is self.names.of_kind(Kind.SCORE)[1]
            offer.conditions.append(self.math(self.read(name), ">" if lethal else ">=", price))
            offer.effects += self.change(name, self.negative(price), "lose")
            offer.label += f" ({PLACEHOLDER} {fit(name)})" if rule.args[0] else f" ({fit(name)})"
            offer.values += price if rule.args[0] else []
        elif rule.kind == "escape":
            offer.escape = True
            if rule.args[0]:
                rounds = self.op("load", slots.ROUND)
                offer.conditions.append(self.math(rounds, ">=", self.push(number(rule.args[0]))))
        return True

    def misplaced(self, rule: Rule) -> str:
        if rule.kind in ("pay", "escape", "turn"):
            return f"`{rule.kind}` belongs after a choice, in a list."
        if rule.kind == "about" or rule.kind.startswith("on_use"):
            return f"`{rule.kind.replace('_', ' ')}` belongs under an `item`, after its colon."
        return super().misplaced(rule)


def _leads_away(choice: Choice) -> bool:
    return choice.target is not None or any(
        isinstance(rule, Rule) and rule.kind in ("turn", "go", "jump", "return", "won", "lost")
        for rule in choice.rules
    )
