"""Checks, fights and harm in a scene. The rules decide, and what they decide is staged and recorded."""

from collections.abc import Sequence
from typing import Literal

from graph.errors import ErrorCode, listed, refusal
from graph.stage.rulings import Deed, Effect, Thing
from play.loop.company import bring_in
from play.loop.referee import Referee
from play.loop.wording import capital
from play.rules import combat
from play.rules.checks import describe, roll_check
from play.rules.combat import Bout, Entrant, Fight, Move
from play.rules.sheets import rest

_PARTY, _FOES = "party", "foes"

Kind = Literal["attack", "defend", "flee", "surrender", "pass"]


def fight_of(referee: Referee) -> Fight | None:
    return Fight.model_validate(referee.standing.fight) if referee.standing.fight else None


def require_fight(referee: Referee) -> Fight:
    if fight := fight_of(referee):
        return fight
    raise refusal(ErrorCode.CONFLICT, "There is no fight. /attack or /fight begins one.")


def check(referee: Referee, what: str, difficulty: str | None) -> None:
    actor = referee.require_actor()
    rolled = roll_check(referee.rules, referee.house, referee.sheets([actor])[actor], what, difficulty, referee.chance)
    referee.rolled(rolled)
    referee.say(describe(referee.name(actor), rolled))


def start(referee: Referee, foes: Sequence[tuple[Thing, str]], allies: Sequence[tuple[Thing, str]] = ()) -> None:
    """Each comes with what it was called. The players present are on one side, but for any that is a foe."""
    if fight_of(referee):
        raise refusal(ErrorCode.CONFLICT, "A fight is going on. /fight end stops it.")
    played = list(dict.fromkeys([*filter(None, [referee.actor]), *referee.players]))
    sides = dict.fromkeys(played, (_PARTY, ""))
    for side, its in ((_PARTY, allies), (_FOES, foes)):
        for thing, typed in its:
            bring_in(referee, thing)
            sides[thing.uid] = side, typed
    sheets = referee.sheets(list(sides))
    entrants = [
        Entrant(uid, referee.name(uid, typed), side, uid in played, sheets[uid]) for uid, (side, typed) in sides.items()
    ]
    referee.stand(partner=None)
    _apply(
        referee, combat.begin(referee.rules, referee.house, entrants, referee.chance), [each.id for each in entrants]
    )


def attack(referee: Referee, target: Thing, typed: str) -> None:
    """It begins a fight if there is none, and is made once it is the attacker's turn."""
    if target.uid == referee.require_actor():
        raise refusal(ErrorCode.INVALID, "Nobody can be their own target.")
    if fight_of(referee) is None:
        start(referee, [(target, typed)])
        if (fight := fight_of(referee)) is None or fight.up.id != referee.actor or _is_out(referee, fight, target):
            return
    move(referee, "attack", _fighter(referee, require_fight(referee), target.uid) or typed)


def move(referee: Referee, kind: Kind, target: str | None = None) -> None:
    fight = require_fight(referee)
    uids = [each.id for each in fight.fighters]
    # The game master may move for whoever is up.
    actor = _fighter(referee, fight, referee.actor) or referee.actor or fight.up.id
    bout = combat.act(
        referee.rules, referee.house, fight, referee.sheets(uids), actor, Move(kind, target), referee.chance
    )
    _apply(referee, bout, uids)


def must_be_up(referee: Referee) -> None:
    fight = fight_of(referee)
    own = fight and _fighter(referee, fight, referee.actor)
    if fight and own and fight.up.is_played and fight.up.id != own:
        raise refusal(ErrorCode.CONFLICT, f"It is {fight.up.name}'s turn. Until yours, you can only speak.")


def is_up(referee: Referee) -> bool:
    fight = fight_of(referee)
    return fight is not None and fight.up.id == _fighter(referee, fight, referee.actor)


def stop(referee: Referee) -> None:
    fight = require_fight(referee)
    _apply(referee, combat.stop(fight), [each.id for each in fight.fighters])


def afflict(referee: Referee, who: Thing, typed: str, condition: str, rounds: int | None) -> None:
    fight, uid, name = _subject(referee, who, typed)
    bout = combat.afflict(referee.rules, fight, referee.sheets([uid])[uid], uid, name, condition, rounds)
    _apply(referee, bout, [each.id for each in fight.fighters] if fight else [])


def wound(referee: Referee, who: Thing, typed: str, amount: int) -> None:
    fight, uid, name = _subject(referee, who, typed)
    bout = combat.wound(referee.rules, fight, referee.sheets([uid])[uid], uid, name, amount)
    _apply(referee, bout, [each.id for each in fight.fighters] if fight else [])


def take_rest(referee: Referee) -> None:
    if fight_of(referee):
        raise refusal(ErrorCode.CONFLICT, "Nobody can rest during a fight.")
    resting = referee.players or [referee.require_actor()]
    referee.say(f"{listed(map(referee.name, resting), len(resting))} rest{'s' * (len(resting) == 1)}.")
    for uid, sheet in referee.sheets(resting).items():
        states, used = rest(referee.rules, referee.house, sheet, referee.chance)
        referee.used(used)
        for key, value in states.items():
            referee.effect(Effect(deed=Deed.STATE, subject=Thing(uid=uid), key=key, text=value))
            referee.say(f"{referee.name(uid)}'s {key.replace('_', ' ')} is now {value}.")


def _subject(referee: Referee, who: Thing, typed: str) -> tuple[Fight | None, str, str]:
    fight = fight_of(referee)
    return fight, (fight and _fighter(referee, fight, who.uid)) or who.uid, referee.name(who.uid, typed)


def _fighter(referee: Referee, fight: Fight, uid: str | None) -> str | None:
    """A fighter keeps the id that it began with, though a commit may have given it another."""
    return next(
        (each.id for each in fight.fighters if uid in (each.id, referee.stage.became.get(each.id, each.id))), None
    )


def _is_out(referee: Referee, fight: Fight, who: Thing) -> bool:
    fighter = fight.fighter(_fighter(referee, fight, who.uid) or "")
    return fighter is None or fighter.out is not None


def _apply(referee: Referee, bout: Bout, fighters: Sequence[str]) -> None:
    def thing(uid: str) -> Thing:
        return referee.truth.thing(referee.stage.became.get(uid, uid))

    referee.rolled(*bout.checks)
    referee.say(*bout.lines)
    for uid, key, value in bout.states:
        referee.effect(Effect(deed=Deed.STATE, subject=thing(uid), key=key, text=value))
    if bout.result and fighters:
        first, *others = map(thing, fighters)
        referee.effect(Effect(deed=Deed.EVENT, subject=first, others=tuple(others), text=capital(bout.result)))
        referee.say(*[bout.result] * (bout.result not in bout.lines))
    referee.stand(fight=bout.fight and bout.fight.model_dump(mode="json"))
