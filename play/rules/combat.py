"""Fights. No function changes the fight that it is given: the bout has the next one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from graph.errors import ErrorCode, listed, quoted, refusal
from graph.house_rules.models import HouseRule
from nlp.names import name_key
from play.rules.fights import Bout, Entrant, Fight, Fighter, Move
from play.rules.harm import MOST_FIGHTERS, borne, fighter_from, finish, give, hurt, is_decided, lift
from play.rules.rolling import Roller
from play.rules.rounds import Rounds
from play.rules.sheets import Sheet, items_in
from play.rules.systems import GameRules

__all__ = ["Bout", "Entrant", "Fight", "Fighter", "Move", "act", "afflict", "begin", "stop", "wound"]

MOST_CONDITIONS = 15
_LONGEST_CONDITION = 100
_MOST_ROUNDS = 1_000


def begin(rules: GameRules, house: Sequence[HouseRule], entrants: Sequence[Entrant], chance: Random) -> Bout:
    rules.require_health()
    if len(entrants) > MOST_FIGHTERS:
        raise refusal(ErrorCode.TOO_LARGE, f"A fight has up to {MOST_FIGHTERS} fighters.")
    if len({each.id for each in entrants}) < len(entrants):
        raise refusal(ErrorCode.INVALID, "Nobody can be in a fight twice.")
    fight = Fight(fighters=[fighter_from(rules, it.sheet, it.id, it.name, it.side, it.is_played) for it in entrants])
    if is_decided(fight):
        unable = "".join(f" {each.name} is {each.out}." for each in fight.fighters if each.out)
        raise refusal(ErrorCode.INVALID, f"A fight needs someone standing on each of two sides.{unable}")
    return Rounds(Roller(rules, house, chance), fight, {each.id: each.sheet for each in entrants}).begin()


def act(
    rules: GameRules,
    house: Sequence[HouseRule],
    fight: Fight,
    sheets: Mapping[str, Sheet],
    actor: str,
    move: Move,
    chance: Random,
) -> Bout:
    """If a ruling has left no played fighter standing, anyone's move plays the fight out."""
    rounds = Rounds(Roller(rules, house, chance), fight.model_copy(deep=True), sheets)
    if not fight.up.is_played:
        return rounds.play()
    if fight.up.id != actor:
        raise refusal(ErrorCode.CONFLICT, f"It is {fight.up.name}'s turn.")
    if move.kind == "attack" and move.target:
        move = replace(move, target=_target(fight, move.target).id)
    return rounds.play(actor, move)


def _target(fight: Fight, ref: str) -> Fighter:
    named = [each for each in fight.fighters if name_key(each.name) == name_key(ref[:1_000])]
    target = fight.fighter(ref) or min(named, key=lambda each: bool(each.out), default=None)
    if target is None:
        others = listed((each.name for each in fight.standing if each.side != fight.up.side), MOST_FIGHTERS)
        raise refusal(ErrorCode.NOT_FOUND, f"{quoted(ref)} is not in this fight. You face {others}.", "target")
    if target.out or target.id == fight.up.id:
        cause = "is out of the fight" if target.out else "cannot be their own target"
        raise refusal(ErrorCode.INVALID, f"{target.name} {cause}.", "target")
    return target


def afflict(
    rules: GameRules, fight: Fight | None, sheet: Sheet, who: str, name: str, condition: str, rounds: int | None
) -> Bout:
    """With no `rounds`, as long as the system says. They are counted only in a fight."""
    if len(condition) > _LONGEST_CONDITION or "," in condition or not items_in(condition):
        raise refusal(ErrorCode.INVALID, "Name one condition, in a few words.", "condition")
    if not 0 <= (rounds or 0) <= _MOST_ROUNDS:
        raise refusal(ErrorCode.INVALID, f"A condition lasts from 1 to {_MOST_ROUNDS:,} rounds.", "rounds")
    bout, fighter = _ruling(rules, fight, sheet, who, name)
    known, held = rules.condition(condition), borne(fighter, condition)
    if rounds == 0:
        if held is None:
            raise refusal(ErrorCode.NOT_FOUND, f"{name} is not {quoted(condition)}.", "condition")
        lift(bout, fighter, held)
        return bout
    if not held and len(fighter.conditions) >= MOST_CONDITIONS:
        raise refusal(ErrorCode.TOO_LARGE, f"Nobody has more than {MOST_CONDITIONS} conditions.", "condition")
    is_fighting = bool(fight and fight.fighter(who))
    lasting = rounds or (known.rounds if known else None)
    give(bout, fighter, known.name if known else items_in(condition)[0], lasting if is_fighting else None)
    if rounds and not is_fighting:
        bout.lines.append("Rounds are counted only in a fight, so it lasts until it is lifted or they rest.")
    if not known:
        others = f" Those that do: {listed((it.name for it in rules.conditions), 20)}." if rules.conditions else ""
        bout.lines.append(f"That changes no roll in {rules.name}.{others}")
    return bout


def wound(rules: GameRules, fight: Fight | None, sheet: Sheet, who: str, name: str, amount: int) -> Bout:
    """A negative amount heals."""
    bout, fighter = _ruling(rules, fight, sheet, who, name)
    if fighter.out == "dead":
        raise refusal(ErrorCode.CONFLICT, f"{name} is dead.")
    hurt(rules, bout, fighter, amount)
    return finish(bout, bout.fight) if bout.fight and is_decided(bout.fight) else bout


def stop(fight: Fight) -> Bout:
    return finish(Bout(None), fight.model_copy(deep=True))


def _ruling(rules: GameRules, fight: Fight | None, sheet: Sheet, who: str, name: str) -> tuple[Bout, Fighter]:
    bout = Bout(fight.model_copy(deep=True) if fight else None)
    return bout, (bout.fight.fighter(who) if bout.fight else None) or fighter_from(rules, sheet, who, name)
