"""Compiles the part of the language that books and campaigns share."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lark import Token, Tree

from turnto.books.assembly import Argument, Branch, Code, Op, Record
from turnto.books.charset import fit
from turnto.books.language import plain
from turnto.books.nodes import Fault, Faults, Node, Rule
from turnto_core.machine import LIMIT, MATH, ROLL, VALUE

MAX_DICE, MAX_BRANCHES = 20, 120
PIECE = 400  # characters that the handheld expands at a time
INDENT = "  "
PLACEHOLDER = VALUE.decode()
SPELLINGS = {"−": "-", "–": "-", "×": "*", "==": "="}
OPPOSITES = {"!=": "=", "<=": ">", ">=": "<"}


def number(token: str) -> int:
    if len(token) > 9 or int(token) > LIMIT:
        raise Fault(f"{token[:12]} is past the limit of {LIMIT:,}.")
    return int(token)


def pieces(text: str) -> Iterator[str]:
    """Cuts long text at a paragraph, or else a sentence, or else a word."""
    start = 0
    while len(text) - start > PIECE:
        window = text[start : start + PIECE]
        ends = [match.end() - 1 for match in re.finditer(r"[.!?…][\"'”’)]? ", window)]
        cuts = window.rfind("\n"), *ends[-1:], window.rfind(" ")
        cut = next((cut for cut in cuts if cut > PIECE // 4), 0)
        yield window[: cut or PIECE]
        start += cut + 1 if cut else PIECE
    yield text[start:]


class Effects:
    """`rule_KIND` compiles a rule, and `value_KIND` an expression, of that kind in the grammar."""

    def __init__(self, faults: Faults) -> None:
        self.faults = faults
        self.record = Record(0)
        self.line = 0
        self.pending: deque[Node] = deque()  # what follows the rule being compiled, in its block

    # What a kind of game fills in.

    def read(self, name: str) -> Code:
        """Pushes a name's value."""
        raise NotImplementedError

    def change(self, name: str, amount: Code, verb: str) -> Code:
        """Adds an amount to a name, for `gain`, `lose` or `set`."""
        raise NotImplementedError

    def flag(self, purpose: str) -> Argument:
        """A slot that the player does not see, and that keeps its meaning across editions."""
        raise NotImplementedError

    # Blocks.

    def block(self, nodes: Iterable[Node]) -> Code:
        outer, self.pending = (self.pending, self.line), deque(nodes)
        code: Code = []
        while self.pending:
            node = self.pending.popleft()
            code += self.guarded(node, self.node)
        self.pending, self.line = outer
        return code

    def guarded(self, node: Any, compile_node: Callable[[Any], Code]) -> Code:  # noqa: ANN401
        """Notes a mistake at its line, and carries on."""
        self.line = node.line
        try:
            return compile_node(node)
        except Fault as fault:
            self.faults.add(self.line, fault)
            return []

    def node(self, node: Node) -> Code:
        assert isinstance(node, Rule)
        compile_rule: Callable[[Rule], Code] | None = getattr(self, f"rule_{node.kind}", None)
        if compile_rule is None:
            raise Fault(self.misplaced(node))
        return compile_rule(node)

    def misplaced(self, rule: Rule) -> str:
        if rule.kind.startswith("else"):
            return "`else` must come straight after an `if` or `on` and what that governs."
        return f"`{rule.kind.replace('_', ' ')}` cannot stand here."

    def body(self, rule: Rule) -> Code:
        if not rule.body:
            self.faults.add(
                rule.line,
                f"this `{rule.kind.replace('_', ' ')}` governs nothing. Follow it with a colon "
                "and rules, indented lines, or a quoted passage.",
            )
        return self.block(rule.body or [])

    def take(self, *kinds: str) -> Rule | None:
        """The next rule of the block, if it is one of these kinds."""
        rule = self.pending[0] if self.pending else None
        if isinstance(rule, Rule) and rule.kind in kinds:
            self.pending.popleft()
            return rule
        return None

    # Pieces of code.

    def op(self, name: str, argument: Argument = 0) -> Code:
        return [Op(name, argument, self.line)]

    def push(self, value: int) -> Code:
        return self.op("push", value)

    def branch(self, condition: Code, then: Code, otherwise: Code | None = None) -> Code:
        return [*condition, Branch(then, otherwise or [], self.line)]

    def math(self, left: Code, sign: str, right: Code) -> Code:
        sign = SPELLINGS.get(sign, sign)
        if sign in OPPOSITES:
            return self.math(self.math(left, OPPOSITES[sign], right), "=", self.push(0))
        return left + right + self.op("math", MATH.index(sign))

    def negative(self, value: Code) -> Code:
        return self.math(self.push(0), "-", value)

    def store(self, slot: Argument, value: Code) -> Code:
        return value + self.op("store", slot)

    def words(self, words: Iterable[Any]) -> tuple[str, list[Code]]:
        """Text with a placeholder for each value in it, and the code that pushes each."""
        text, values = "", []
        for word in words:
            text += word if isinstance(word, str) else PLACEHOLDER
            values += [] if isinstance(word, str) else [self.value(word)]
        text = re.sub(r" *\n *", "\n", re.sub(r" +", " ", text)).strip()
        return text, values

    def show(self, op: str, text: str, values: list[Code]) -> Code:
        """What `words` gave, a piece at a time."""
        code: Code = []
        left = iter(values)
        for piece in pieces(text):
            for _ in range(piece.count(PLACEHOLDER)):
                code += next(left)
            code += self.op(op, self.record.add(piece))
        return code

    def say(self, text: str, values: Code | None = None) -> Code:
        return (values or []) + self.op("say", self.record.add(text))

    # Expressions.

    def value(self, tree: Tree[Token] | None) -> Code:
        """No amount means one."""
        if tree is None:
            return self.push(1)
        code: Code = getattr(self, f"value_{tree.data}")(*tree.children)
        return code

    def value_number(self, token: Token) -> Code:
        return self.push(number(token))

    def value_dice(self, token: str) -> Code:
        count, sides = (number(part or "1") for part in token.lower().split("d"))
        if sides not in (2, 3, 6) or not 1 <= count <= MAX_DICE:
            raise Fault(f"cannot roll {token}: a roll is 1 to {MAX_DICE} dice, of d6, d3 or d2.")
        return self.op("dice", 10 * count + sides)

    def value_name(self, token: Token) -> Code:
        return self.op("load", ROLL) if token.lower() == "roll" else self.read(plain(token))

    def value_signed(self, sign: Token, tree: Tree[Token]) -> Code:
        return self.value(tree) if sign == "+" else self.negative(self.value(tree))

    def value_math(self, left: Tree[Token], sign: Token, right: Tree[Token]) -> Code:
        return self.math(self.value(left), sign, self.value(right))

    value_compare = value_math

    def value_has(self, amount: Tree[Token] | None, name: Token) -> Code:
        held = self.read(plain(name))
        if amount is None:
            return self.math(held, ">", self.push(0))
        return self.math(held, ">=", self.value(amount))

    def value_not(self, tree: Tree[Token]) -> Code:
        return self.math(self.value(tree), "=", self.push(0))

    def value_and(self, left: Tree[Token], right: Tree[Token]) -> Code:
        return self.branch(self.value(left), self.value(right), self.push(0))

    def value_or(self, left: Tree[Token], right: Tree[Token]) -> Code:
        return self.branch(self.value(left), self.push(1), self.value(right))

    def condition(self, rule: Rule) -> Code:
        """Of an `if`, an `else if` or an `on`."""
        if rule.kind != "on":
            return self.value(rule.args[0])
        low, high = number(rule.args[0]), number(rule.args[1] or rule.args[0])
        roll = self.op("load", ROLL)
        if low > high:
            raise Fault(f"no roll is from {low} to {high}. Put the lower number first.")
        if low == high:
            return self.math(roll, "=", self.push(low))
        at_most = self.math(roll, "<=", self.push(high))
        return self.branch(self.math(roll, ">=", self.push(low)), at_most, self.push(0))

    # Rules.

    def rule_if(self, rule: Rule) -> Code:
        """A chain of `if` and `else if`, or a table of `on`, with an `else` at the end."""
        chain = [rule]
        while chain[-1].kind != "else" and (
            link := self.take("else", "on" if rule.kind == "on" else "else_if")
        ):
            chain.append(link)
        if len(chain) > MAX_BRANCHES:
            raise Fault(f"this has more than the limit of {MAX_BRANCHES} branches.")
        arms = [
            (
                link,
                [] if link.kind == "else" else self.guarded(link, self.condition),
                self.body(link),
            )
            for link in chain
        ]
        code: Code = []
        for link, condition, body in reversed(arms):
            self.line = link.line
            code = body if link.kind == "else" else self.branch(condition, body, code)
        return code

    rule_on = rule_if

    def rule_once(self, rule: Rule) -> Code:
        done = self.flag("once")
        fresh = self.math(self.op("load", done), "=", self.push(0))
        then = self.store(done, self.push(1)) + self.body(rule)
        otherwise = self.take("else")
        return self.branch(fresh, then, self.body(otherwise) if otherwise else None)

    def rule_gain(self, rule: Rule) -> Code:
        return self.change(plain(rule.args[1]), self.value(rule.args[0]), "gain")

    def rule_lose(self, rule: Rule) -> Code:
        return self.change(plain(rule.args[1]), self.negative(self.value(rule.args[0])), "lose")

    def rule_lose_all(self, rule: Rule) -> Code:
        name = plain(rule.args[0])
        return self.change(name, self.negative(self.read(name)), "lose")

    def rule_set(self, rule: Rule) -> Code:
        name = plain(rule.args[0])
        return self.change(name, self.math(self.value(rule.args[1]), "-", self.read(name)), "set")

    def rule_roll(self, rule: Rule) -> Code:
        code = self.store(ROLL, self.value(rule.args[0]))
        if rule.args[0].data != "dice":
            code += self.say(f"That makes\t{PLACEHOLDER}", self.op("load", ROLL))
        return code

    def rule_say(self, rule: Rule) -> Code:
        return self.say(fit(plain(rule.args[0])))
