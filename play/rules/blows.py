"""The rolls of a fight: initiative, attacks and flight."""

from collections.abc import Mapping
from dataclasses import replace

from play.rules.fights import Bout, Fight, Fighter
from play.rules.formulas import work_out
from play.rules.harm import borne, give, hurt, states_in_fight
from play.rules.house import ATTACK, DAMAGE, DEFENCE, INITIATIVE
from play.rules.outcomes import FAILURES, Check, Outcome, describe
from play.rules.parts import EDGES, Condition
from play.rules.rolling import Attempt, Roller, trait_values
from play.rules.sheets import Sheet, sheet_of

# What an attack comes to, when it is its target who rolls.
_SUFFERED = {
    Outcome.CRITICAL_FAILURE: Outcome.CRITICAL_SUCCESS,
    Outcome.FAILURE: Outcome.SUCCESS,
    Outcome.PARTIAL: Outcome.PARTIAL,
    Outcome.SUCCESS: Outcome.FAILURE,
    Outcome.CRITICAL_SUCCESS: Outcome.FAILURE,
    None: Outcome.FAILURE,
}


class Blows:
    def __init__(self, roller: Roller, sheets: Mapping[str, Sheet], bout: Bout) -> None:
        self.rules, self.combat = roller.rules, roller.rules.fighting
        self._roller, self._sheets, self._bout = roller, sheets, bout
        self._current: dict[tuple[str, ...], Sheet] = {}

    def sheet(self, fighter: Fighter) -> Sheet:
        """With the fight's own health and conditions, which are never behind."""
        states = states_in_fight(self.rules, fighter)
        if (key := (fighter.id, *states.values())) not in self._current:
            given = self._sheets.get(fighter.id)
            self._current[key] = given.but(states) if given else sheet_of(self.rules, states)
        return self._current[key]

    def conditions(self, fighter: Fighter) -> list[Condition]:
        return [each for each in map(self.rules.condition, fighter.conditions) if each]

    def order(self, fight: Fight) -> None:
        rolled: dict[str, int] = {}
        for fighter in fight.standing:
            who = fighter.side if self.combat.initiative_by_side else fighter.id
            if self.combat.initiative and who not in rolled:
                check = self._roller.throw(INITIATIVE, self.combat.initiative, self.sheet(fighter).values)
                self._bout.checks.append(check)
                rolled[who] = check.total
            fighter.initiative = rolled.get(who, 0)
        fight.fighters.sort(key=lambda each: (-each.initiative, not each.is_played))
        names = (each.name + f" ({each.initiative})" * bool(rolled) for each in fight.standing)
        self._bout.lines.append(f"Order of turns: {', '.join(names)}.")

    def attack(self, attacker: Fighter, target: Fighter) -> None:
        combat = self.combat
        self._bout.lines.append(f"{attacker.name} attacks {target.name}.")
        guards = [*self.conditions(target), *[combat.guard] * target.is_defending]
        cover, edges = sum(each.defence for each in guards), tuple(EDGES[each.attackers] for each in guards)
        if is_resisted := bool(combat.defend_with and target.is_played and not attacker.is_played):
            hindered = sum(each.bonus for each in self.conditions(attacker))
            trait, against = self.rules.trait(combat.defend_with), self._defence(attacker)
            attempt = Attempt(self.sheet(target), trait, against, DEFENCE, None, cover - hindered)
            check = self._check(target, replace(attempt, edges=tuple(-each for each in edges)))
            outcome = _SUFFERED[check.outcome]
        else:
            trait, against = self.rules.trait(combat.attack_with), self._defence(target)
            against, bonus = (None, -cover) if against is None else (against + cover, 0)
            attempt = Attempt(self.sheet(attacker), trait, against, ATTACK, combat.attack, bonus, edges)
            check = self._check(attacker, attempt)
            outcome = check.outcome or Outcome.FAILURE
            must_confirm = outcome is Outcome.CRITICAL_SUCCESS and combat.confirms_criticals
            if must_confirm and self._check(attacker, attempt).outcome in FAILURES:
                outcome = Outcome.SUCCESS
        if outcome in FAILURES:
            return
        special = {Outcome.CRITICAL_SUCCESS: combat.critical_damage, Outcome.PARTIAL: combat.partial_damage}
        margin = abs(check.total - (check.difficulty or 0))
        self.damage(attacker, target, special.get(outcome) or combat.damage, margin)
        if outcome is Outcome.PARTIAL and combat.backlash and not is_resisted:
            self.damage(target, attacker, combat.backlash, margin)

    def damage(self, dealer: Fighter, target: Fighter, dice: str, margin: int) -> None:
        values = trait_values(self.rules, self.sheet(dealer), self.rules.trait(self.combat.attack_with))
        dealt = max(0, self._throw(dealer, DAMAGE, dice, values | {"margin": margin}))
        flags = {each.key: int(bool(borne(target, each.name))) for each in self.rules.conditions}
        suffering = {**flags, **self.sheet(target).values, DAMAGE: dealt}
        hurt(self.rules, self._bout, target, max(0, work_out(self.combat.harm, suffering)))
        for name, when in self.combat.inflicts.items():
            if not target.out and work_out(when, suffering) and (condition := self.rules.condition(name)):
                give(self._bout, target, condition.name, condition.rounds)

    def suffer(self, fighter: Fighter, condition: Condition) -> None:
        if condition.damage and not fighter.out:
            taken = self._throw(fighter, f"being {condition.name}", condition.damage, self.sheet(fighter).values)
            hurt(self.rules, self._bout, fighter, max(0, taken))

    def escapes(self, fighter: Fighter) -> bool:
        trait = self.rules.trait(self.combat.flee_with)
        return not trait or self._check(fighter, Attempt(self.sheet(fighter), trait)).outcome not in FAILURES

    def _defence(self, fighter: Fighter) -> int | None:
        dice = self.combat.defence
        return self._throw(fighter, DEFENCE, dice, self.sheet(fighter).values) if dice else None

    def _throw(self, fighter: Fighter, what: str, dice: str, values: Mapping[str, int]) -> int:
        check = self._roller.throw(what, dice, values)
        # A fixed number is no roll, unless a house rule made it so and has to be counted.
        if "[" in check.working or check.house_rules:
            self._note(fighter, check)
        return check.total

    def _check(self, fighter: Fighter, attempt: Attempt) -> Check:
        return self._note(fighter, self._roller.check(attempt))

    def _note(self, fighter: Fighter, check: Check) -> Check:
        self._bout.checks.append(check)
        self._bout.lines.append(describe(fighter.name, check))
        return check
