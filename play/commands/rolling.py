"""Commands of dice, checks and fights."""

from collections.abc import Callable

import regex

from graph.stage.rulings import Thing
from play.commands.calls import Call, Command
from play.dice.rolling import roll_dice
from play.loop import acting, fighting
from play.loop.outcomes import Cue
from play.loop.referee import Referee
from play.rules.checks import Check

_AGAINST = regex.compile(
    r"(?P<what>.+?)(?:\s+(?:vs\.?|against|dc)\s*(?P<difficulty>.+)|\s+(?P<difficulty>[+-]?\d+))?", regex.I | regex.S
)
_AMOUNT = regex.compile(r"(?:(?P<who>.+?)\s+)??(?P<dice>\d*d[\d%f].*|\d.*)", regex.I | regex.S)
_CONDITION = regex.compile(
    r"(?P<who>.+?)(?::\s*|\s+is\s+|\s+(?=\S+(?:\s+\d+)?$))(?P<condition>.+?)(?:\s+(?P<rounds>\d{1,6}))?", regex.S
)


def _ruled(work: Callable[[Referee, Call], None], *, is_told_of: bool = True) -> Callable[[Call], Cue | None]:
    """Its turn is the game's own, and the narrator may then tell of it."""

    def run(call: Call) -> Cue | None:
        def rule(referee: Referee) -> Cue | None:
            work(referee, call)
            scene = referee.record().source
            return Cue(scene) if is_told_of else None

        return call.ruling(rule)

    return run


def _thrown(referee: Referee, dice: str) -> Check:
    values = referee.sheets([referee.actor])[referee.actor].values if referee.actor else {}
    roll = roll_dice(dice, values, referee.chance)
    referee.rolled(rolled := Check(what="roll", dice=roll.text, working=roll.working, total=roll.total))
    return rolled


def roll(referee: Referee, call: Call) -> None:
    rolled = _thrown(referee, call.words or "1d20")
    who = referee.name(referee.actor) if referee.actor else "the game master"
    referee.say(f"{who} rolls {rolled.dice}: {rolled.working} = {rolled.total}.")


def check(referee: Referee, call: Call) -> None:
    found, was_up = _AGAINST.fullmatch(call.need()), fighting.is_up(referee)
    assert found, "it takes any text"
    fighting.must_be_up(referee)
    fighting.check(referee, found["what"], found["difficulty"])
    if was_up:
        fighting.move(referee, "pass")


def attack(referee: Referee, call: Call) -> None:
    fight = fighting.fight_of(referee)
    if fight and not (call.words and referee.actor):
        fighting.move(referee, "attack", call.words or None)
    else:
        fighting.attack(referee, acting.require_someone(referee, call.need()), call.words)


def fight(referee: Referee, call: Call) -> None:
    if call.need().lower() == "end":
        referee.seat.must_lead(referee.present, "stop a fight")
        fighting.stop(referee)
        return

    def side(names: str) -> list[tuple[Thing, str]]:
        return [(acting.require_someone(referee, each), each) for each in map(str.strip, names.split(",")) if each]

    foes, _, allies = call.words.partition(" with ")
    fighting.start(referee, side(foes), side(allies))


def _move(kind: fighting.Kind) -> Callable[[Call], Cue | None]:
    return _ruled(lambda referee, call: fighting.move(referee, kind))


def _whom(referee: Referee, named: str | None, action: str, *, is_a_boon: bool) -> tuple[Thing, str]:
    """Any player may do their own character harm."""
    who = acting.require_someone(referee, named) if named else Thing(uid=referee.require_actor())
    if is_a_boon or who.uid != referee.actor:
        referee.seat.must_lead(referee.present, action)
    return who, named or ""


def _harm(sign: int) -> Callable[[Call], Cue | None]:
    def work(referee: Referee, call: Call) -> None:
        if (found := _AMOUNT.fullmatch(call.need())) is None:
            raise call.misuse()
        who, typed = _whom(referee, found["who"], "heal anyone" if sign < 0 else "hurt another", is_a_boon=sign < 0)
        fighting.wound(referee, who, typed, sign * max(0, _thrown(referee, found["dice"]).total))

    return _ruled(work, is_told_of=False)


def condition(referee: Referee, call: Call) -> None:
    if (found := _CONDITION.fullmatch(call.need())) is None:
        raise call.misuse()
    rounds = int(found["rounds"]) if found["rounds"] else None
    action = "lift a condition" if rounds == 0 else "give another a condition"
    who, typed = _whom(referee, found["who"], action, is_a_boon=rounds == 0)
    fighting.afflict(referee, who, typed, found["condition"], rounds)


def rest(referee: Referee, call: Call) -> None:
    referee.seat.must_lead(referee.present, "call a rest")
    fighting.take_rest(referee)


COMMANDS = {
    "roll": Command("/roll [DICE]", "Roll dice, which may name what is on your sheet.", _ruled(roll, is_told_of=False)),
    "check": Command("/check SKILL [vs DIFFICULTY]", "Make a check.", _ruled(check)),
    "attack": Command("/attack [NAME]", "Attack, and begin a fight if there is none.", _ruled(attack)),
    "fight": Command(
        "/fight NAME, NAME [with NAME] or /fight end", "Begin a fight against some, with others.", _ruled(fight)
    ),
    "defend": Command("/defend", "Spend your turn on defence.", _move("defend")),
    "pass": Command("/pass", "Let your turn go by.", _move("pass")),
    "flee": Command("/flee", "Try to get out of a fight.", _move("flee")),
    "surrender": Command("/surrender", "Give up a fight.", _move("surrender")),
    "damage": Command("/damage [NAME] DICE", "Hurt someone.", _harm(1)),
    "heal": Command("/heal [NAME] DICE", "Heal someone.", _harm(-1)),
    "condition": Command(
        "/condition NAME: CONDITION [ROUNDS]",
        "Give a condition. 0 rounds lifts it.",
        _ruled(condition, is_told_of=False),
    ),
    "rest": Command("/rest", "The party rests and recovers.", _ruled(rest)),
}
