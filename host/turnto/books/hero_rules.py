"""Compiles a book's conditions and effects on the hero and on where the story goes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from lark import Token, Tree

from turnto.books.assembly import Argument, Code
from turnto.books.charset import fit
from turnto.books.effects import Effects
from turnto.books.language import plain
from turnto.books.names import MAX_LENGTH, Kind, Name, Names, stem
from turnto.books.nodes import Fault, Faults, Rule
from turnto.books.places import Places
from turnto.errors import did_you_mean
from turnto_core.book import slots
from turnto_core.game import LOST, WON
from turnto_core.machine import LIMIT, ROLL

# By stem. Each fact is a slot and the value that makes it true.
FACTS = {
    "passed": (slots.PASSED, 1), "lucky": (slots.PASSED, 1),
    "failed": (slots.PASSED, 0), "unlucky": (slots.PASSED, 0),
    "won": (slots.RESULT, WON), "lost": (slots.RESULT, LOST),
}  # fmt: skip
COUNTS = {"round": slots.ROUND, "hit": slots.HITS, "wound": slots.WOUNDS}
SWITCHES = {
    "attack": slots.ATTACK, "damage": slots.DAMAGE, "foe damage": slots.FOE_DAMAGE,
    "blow": slots.BLOW,
}  # fmt: skip
KEPT = {"roll": ROLL, "answer": slots.ANSWER}
STATS = {"dexterity": 0, "skill": 0, "strength": 1, "stamina": 1}
SIDES = {
    f"{side} {stat}": (foe, offset)
    for foe, side in enumerate(("ally", "foe"))
    for stat, offset in STATS.items()
}
RESERVED = {*FACTS, *COUNTS, *SWITCHES, *SIDES, *KEPT, "item", "here"}


class HeroRules(Effects):
    def __init__(self, faults: Faults, places: Places) -> None:
        super().__init__(faults)
        self.places = places
        self.names = Names()
        self.settings: dict[str, int] = {}
        self.watched: set[int] = set()  # the sections that some `visited` asks about
        self.hidden: set[int] = set()
        self.endings: set[object] = set()
        self.notes: dict[str, int] = {}  # each `return to`, with its line
        self.noted: set[str] = set()
        self.in_battle = self.in_hook = False
        self._flags: Counter[str] = Counter()
        self._hoisted: Code | None = None

    @contextmanager
    def hook(self, in_battle: bool) -> Iterator[None]:
        """For rules that interrupt a section, and so cannot wait for the player."""
        outer = self.in_hook, self.in_battle
        self.in_hook, self.in_battle = True, in_battle
        yield
        self.in_hook, self.in_battle = outer

    @contextmanager
    def rolling_first(self, rolls: Code) -> Iterator[None]:
        """For choices, which are worked out at every look: their dice go into `rolls`."""
        self._hoisted = rolls
        try:
            yield
        finally:
            self._hoisted = None

    def must_wait(self, what: str) -> None:
        if self.in_hook:
            raise Fault(f"{what} cannot stand in a battle's rules, an item's or `every section`.")

    def flag(self, purpose: str) -> Argument:
        purpose = f"{self.record.key} {purpose}"
        self._flags[purpose] += 1
        return self.names.own(f"{purpose} {self._flags[purpose]}").slot

    def score(self, token: Token) -> Name:
        name = self.names.find(plain(token))
        if name is None or name.kind != Kind.SCORE:
            scores = [n.spelling.lower() for n in self.names.of_kind(Kind.SCORE)]
            hint = did_you_mean(plain(token).lower(), scores) or f" It has {', '.join(scores)}."
            raise Fault(f'this book has no score "{plain(token)}".{hint}')
        return name

    def _initial(self, token: Token) -> Argument:
        name = self.score(token)
        return lambda: slots.INITIAL + name.number

    def _battle_word(self, name: str) -> str | None:
        word = stem(name)
        if self.names.find(name) or not (word in COUNTS or word in SWITCHES or word in SIDES):
            return None
        if not self.in_battle:
            raise Fault(f'"{name}" has a value only in the rules of a battle.')
        return word

    def read(self, name: str) -> Code:
        word = self._battle_word(name) or stem(name)
        if self.names.find(name) or word not in RESERVED:
            return self.op("load", self.names.mention(name, self.line).slot)
        if word in FACTS:
            return self.math(self.op("load", FACTS[word][0]), "=", self.push(FACTS[word][1]))
        if word in SIDES:
            return self.op("side", SIDES[word][0]) + self.op("load", SIDES[word][1])
        if word in ("item", "here"):
            return self.op("carried" if word == "item" else "here")
        return self.op("load", (COUNTS | SWITCHES | KEPT)[word])

    def change(self, name: str, amount: Code, verb: str) -> Code:
        word = self._battle_word(name) or stem(name)
        if not self.names.find(name) and word in RESERVED:
            if word in SIDES:
                return amount + self.op("side", SIDES[word][0]) + self.op("change", SIDES[word][1])
            if word == "blow":  # the round's own line shows it
                return self.store(slots.BLOW, self.math(self.read(name), "+", amount))
            if word not in SWITCHES:
                raise Fault(f'"{name}" can be read, but not changed.')
            return amount + self.op("change", SWITCHES[word])
        if verb == "lose":
            found = self.names.mention(name, self.line)
        else:
            found = self.names.give(name, Kind.ITEM if verb == "gain" else Kind.UNSEEN, self.line)
        return amount + self.op("change", found.slot)

    def value_dice(self, token: str) -> Code:
        code = super().value_dice(token)
        if self._hoisted is None:
            return code
        kept = self.names.own(f"choice's roll {len(self._hoisted)}").slot
        self._hoisted += self.store(kept, code)
        return self.op("load", kept)

    def value_initial(self, name: Token) -> Code:
        return self.op("load", self._initial(name))

    def value_has_learnt(self, name: Token) -> Code:
        return self.value_has(None, name)

    def visits(self, key: int) -> Argument:
        return self.names.own(f"visits {key}").slot

    def value_visited(self, place: Token) -> Code:
        key = self.places.key(plain(place))
        self.watched.add(key)
        return self.math(self.op("load", self.visits(key)), ">", self.push(key == self.record.key))

    def rule_lose_all(self, rule: Rule) -> Code:
        return self.op("strip") if stem(rule.args[0]) == "item" else super().rule_lose_all(rule)

    def rule_gain_initial(self, rule: Rule) -> Code:
        return self.value(rule.args[0]) + self.op("change", self._initial(rule.args[1]))

    def rule_lose_initial(self, rule: Rule) -> Code:
        amount = self.negative(self.value(rule.args[0]))
        return amount + self.op("change", self._initial(rule.args[1]))

    def rule_set_initial(self, rule: Rule) -> Code:
        amount = self.math(self.value(rule.args[1]), "-", self.value_initial(rule.args[0]))
        return amount + self.op("change", self._initial(rule.args[0]))

    def rule_restore(self, rule: Rule) -> Code:
        return self.push(LIMIT) + self.op("change", self.score(rule.args[0]).slot)

    def rule_learn(self, rule: Rule) -> Code:
        slot = self.names.give(plain(rule.args[0]), Kind.INFORMATION, self.line).slot
        return self.math(self.push(1), "-", self.op("load", slot)) + self.op("change", slot)

    def rule_forget(self, rule: Rule) -> Code:
        return self.rule_lose_all(rule)

    def rule_eat(self, _: Rule) -> Code:
        return self.op("eat")

    def rule_test(self, rule: Rule) -> Code:
        token, sign, modifier, dice, cost = rule.args
        name = self.names.find(plain(token))
        name = name if name and name.kind in (Kind.COUNTER, Kind.FIGHTER) else self.score(token)
        total = self.value_dice(dice or "2d6")
        if modifier is not None:
            total = self.math(total, sign, self.value(modifier))
        if cost is None and name.stem == "luck" and self.settings.get("luck_costs"):
            cost = Tree("number", [str(self.settings["luck_costs"])])
        paid = self.negative(self.value(cost)) + self.op("change", name.slot) if cost else []
        return total + self.op("test", name.slot) + paid

    def rule_pause(self, _: Rule) -> Code:
        self.must_wait("`pause`")
        return self.op("pause")

    def rule_ask(self, rule: Rule) -> Code:
        self.must_wait("`ask`")
        low, high = rule.args
        bounds = self.value(low) + self.value(high) if low else self.push(0) + self.push(9999)
        return bounds + self.op("ask")

    def rule_go(self, rule: Rule) -> Code:
        return self.op("go", self.places.record(plain(rule.args[0])))

    def rule_jump(self, rule: Rule) -> Code:
        return self.value(rule.args[0]) + self.op("jump")

    def rule_hidden(self, _: Rule) -> Code:
        self.hidden.add(self.record.key)
        return []

    def _note(self, token: Token) -> Argument:
        """The first of the two slots that hold a noted section's key."""
        word = stem(plain(token))
        first = self.names.own(f"note {word}")
        self.names.own(f"note {word} 2")
        return first.slot

    def rule_note(self, rule: Rule) -> Code:
        place, slot = plain(rule.args[0]), self._note(rule.args[1])
        self.noted.add(stem(plain(rule.args[1])))
        if place.lower() == "here":
            return self.op("here", slot)
        high, low = divmod(self.places.key(place) + 1, 4096)
        assert callable(slot)
        return self.store(slot, self.push(high)) + self.store(lambda: slot() + 1, self.push(low))

    def rule_return(self, rule: Rule) -> Code:
        self.notes[plain(rule.args[0])] = self.line
        return self.op("back", self._note(rule.args[0]))

    def rule_won(self, rule: Rule) -> Code:
        outcome = WON if rule.kind == "won" else LOST
        if rule.args[0] is None:
            self.endings.add((self.record.key, outcome))
            return self.push(outcome) + self.op("ending")
        title = fit(plain(rule.args[0]))
        if len(title) > MAX_LENGTH:
            raise Fault(f"an ending's name can have {MAX_LENGTH} characters.")
        self.endings.add((stem(title), outcome))
        name = self.names.own(f"ending {stem(title)}", Kind.ENDING, title)
        return self.push(outcome) + self.op("ending", name.slot)

    rule_lost = rule_won
