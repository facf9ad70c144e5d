"""What befalls fighters, and how a fight ends. Each function changes the fighter and notes it in the bout."""

from graph.errors import listed
from play.rules.fights import Bout, Fight, Fighter
from play.rules.formulas import key_of
from play.rules.sheets import CONDITIONS, DEAD, STATUS, Sheet, as_state
from play.rules.systems import GameRules

MOST_FIGHTERS = 30
_FATES = {"dead": "died", "down": "fell", "fled": "fled", "surrendered": "surrendered"}


def fighter_from(
    rules: GameRules, sheet: Sheet, uid: str, name: str, side: str = "", is_played: bool = True
) -> Fighter:
    health = rules.health
    left, most = (sheet.left(health), sheet.values[health.max_key]) if health else (1, 1)
    return Fighter(
        id=uid,
        name=name,
        side=side,
        is_played=is_played,
        health=left,
        max_health=most,
        conditions={each: known.rounds if (known := rules.condition(each)) else None for each in sheet.conditions},
        out="dead" if sheet.is_dead else None if left else "down",
    )


def states_in_fight(rules: GameRules, fighter: Fighter) -> dict[str, str]:
    """What the fight has made of their sheet."""
    health = rules.require_health()
    value = fighter.max_health - fighter.health if health.rises else fighter.health
    return {health.key: str(value), CONDITIONS: as_state(fighter.conditions)}


def hurt(rules: GameRules, bout: Bout, fighter: Fighter, amount: int) -> None:
    """A negative amount heals."""
    health, before = rules.require_health(), fighter.health
    fighter.health = max(0, min(before - amount, fighter.max_health))
    if fighter.health == before:
        bout.lines.append(f"{fighter.name} {'is no better' if amount < 0 else 'takes no harm'}.")
        return
    value = states_in_fight(rules, fighter)[health.key]
    bout.stage(fighter.id, health.key, value)
    change = f"takes {amount}" if amount > 0 else f"recovers {fighter.health - before}"
    bout.lines.append(f"{fighter.name} {change} ({health.short} {value}/{fighter.max_health}).")
    if fighter.health and fighter.out == "down":
        fighter.out = None
        bout.lines.append(f"{fighter.name} is up again.")
    elif not fighter.health:
        dies = rules.fighting.dies == "anyone" or (rules.fighting.dies == "unplayed" and not fighter.is_played)
        fighter.out = "dead" if dies else "down"
        bout.lines.append(f"{fighter.name} is {fighter.out}.")
        if dies:
            bout.stage(fighter.id, STATUS, DEAD)


def borne(fighter: Fighter, condition: str) -> str | None:
    """As the fighter's conditions spell it."""
    return next((each for each in fighter.conditions if key_of(each) == key_of(condition)), None)


def give(bout: Bout, fighter: Fighter, condition: str, rounds: int | None) -> None:
    fighter.conditions[borne(fighter, condition) or condition] = rounds
    bout.stage(fighter.id, CONDITIONS, as_state(fighter.conditions))
    lasting = f" for {rounds} round{'s' * (rounds != 1)}" if rounds else ""
    bout.lines.append(f"{fighter.name} is {condition}{lasting}.")


def lift(bout: Bout, fighter: Fighter, condition: str) -> None:
    del fighter.conditions[condition]
    bout.stage(fighter.id, CONDITIONS, as_state(fighter.conditions))
    if fighter.out != "dead":
        bout.lines.append(f"{fighter.name} is no longer {condition}.")


def is_decided(fight: Fight) -> bool:
    return len({each.side for each in fight.standing}) < 2


def finish(bout: Bout, fight: Fight) -> Bout:
    """Conditions that were counted in rounds end with it."""
    for fighter in fight.fighters:
        for condition in [name for name, rounds in fighter.conditions.items() if rounds]:
            lift(bout, fighter, condition)

    def names(fighters: list[Fighter]) -> str:
        return listed((each.name for each in fighters), MOST_FIGHTERS)

    if fight.standing and is_decided(fight):
        parts = [f"{names(fight.standing)} won the fight"]
    else:
        parts = [f"The fight between {names(fight.fighters)} ended with no winner"]
    for out, fate in _FATES.items():
        if those := [each for each in fight.fighters if each.out == out]:
            parts.append(f"{names(those)} {fate}")
    bout.fight, bout.result = None, "; ".join(parts) + "."
    bout.lines.append(bout.result)
    return bout
