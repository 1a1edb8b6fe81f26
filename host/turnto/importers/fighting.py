"""Writes a section's battles as rules, and offers each link only after the outcome it is for."""

from __future__ import annotations

from dataclasses import replace

from turnto.importers import limits
from turnto.importers.battles import Battle
from turnto.importers.exits import Outcome
from turnto.importers.foes import Creature
from turnto.importers.labels import clipped
from turnto.importers.section import Choice, Section
from turnto.importers.system import System

# `won` and `lost` outlast their section, so a battle that is a choice also sets this to its number.
FOUGHT = "fought"
FORGET_BATTLES = f"every section: set {FOUGHT} to 0"
STRUCK = "struck"  # 1 once the hero has landed a blow, in a battle of one round
ONE_ROUND = {Outcome.ROUND_WON: f"{STRUCK} = 1", Outcome.ROUND_LOST: f"{STRUCK} = 0"}


class Fighting:
    """`stand_ins` are allies who may take the hero's place, which makes every battle a choice."""

    def __init__(self, section: Section, system: System, stand_ins: list[Creature]) -> None:
        self.section, self.system, self.stand_ins = section, system, stand_ins
        self.labels = section.passage.language.labels
        self.awaited = {
            choice.battle.number
            for choice in section.choices
            if choice.battle and self.awaits_a_choice(choice.battle, choice.outcome)
        }

    def is_choice(self, battle: Battle) -> bool:
        return bool(self.stand_ins) or not battle.forced

    def awaits_a_choice(self, battle: Battle, outcome: Outcome) -> bool:
        """Whether a link must wait for the player to take up this battle."""
        unconditional = outcome is Outcome.UNSTATED and not battle.forced
        return self.is_choice(battle) and outcome is not Outcome.AVOIDED and not unconditional

    def rules(self) -> list[str]:
        """What happens once the section has been read."""
        rules = []
        for battle in self.section.battles:
            if not self.is_choice(battle):
                rules += self.fights(battle) + battle.exits.stops
                if battle.leads_on(Outcome.ROUND_WON):
                    rules += [f"before battle: set {STRUCK} to 0", f"on hit: set {STRUCK} to 1"]
        return rules

    def choices(self) -> list[Choice]:
        """The battles that the player may take up, then the section's own choices."""
        battles = filter(self.is_choice, self.section.battles)
        offers = [offer for battle in battles for offer in self.offers(battle)]
        return offers[: limits.CREATURES] + [self.gated(choice) for choice in self.section.choices]

    def offers(self, battle: Battle) -> list[Choice]:
        number = battle.number
        guard = [f"if {FOUGHT} < {number}", f"set {FOUGHT} to {number}"] * (number in self.awaited)
        # A rule with a colon governs the rest of its line, so a choice has room for only one.
        fights, stop = self.fights(battle), battle.exits.stops[:1]
        offers = []
        for ally in self.stand_ins:
            name = ally.name or self.labels["ally"]
            rule = "; ".join([*guard, *fights, f'as "{name}": {self.scores(ally)}', *stop])
            offers.append(Choice(self.labels["fight_as"].format(ally=name), None, rule))
        if not battle.forced:
            names = ", ".join(dict.fromkeys(foe.name or self.labels["foe"] for foe in battle.foes))
            label = clipped(self.labels["fight"].format(foes=names))
            offers.append(Choice(label, None, "; ".join([*(guard or ["once"]), *fights, *stop])))
        return offers

    def fights(self, battle: Battle) -> list[str]:
        unnamed = self.labels["foe"]
        fights = [f'fight "{foe.name or unnamed}": {self.scores(foe)}' for foe in battle.foes]
        return fights + battle.rules + ["spare"] * battle.leads_on(Outcome.LOST)

    def scores(self, creature: Creature) -> str:
        skill, life = self.system.fighting
        return f"{skill} {creature.skill}, {life} {creature.life}"

    def gated(self, choice: Choice) -> Choice:
        if not choice.battle or not (facts := self.facts(choice.battle, choice.outcome)):
            return choice
        condition = f"if {' and '.join(facts)}"
        return replace(choice, rule="; ".join(filter(None, [condition, choice.rule])))

    def facts(self, battle: Battle, outcome: Outcome) -> list[str]:
        """What must be true for a link to be offered."""
        if outcome is Outcome.AVOIDED:
            return [f"{FOUGHT} < {battle.number}"] * (battle.number in self.awaited)
        if outcome is Outcome.UNSTATED and not battle.forced:
            return []
        facts = [f"{FOUGHT} = {battle.number}"] * self.is_choice(battle)
        if outcome is Outcome.LOST:
            return [*facts, "lost"]
        if outcome in ONE_ROUND and not self.is_choice(battle):
            return [ONE_ROUND[outcome]]
        if battle.leads_on(Outcome.STOPPED) and battle.leads_on(Outcome.WON):
            if outcome is Outcome.WON:
                return [*facts, "won"]
            facts += ["not won"] * (outcome is Outcome.STOPPED)
        # Not "won": a battle that is stopped by hand, for a rule in the prose, is neither.
        return facts + ["not lost"] * bool(self.stand_ins or battle.leads_on(Outcome.LOST))
