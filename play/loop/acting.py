"""Rules on what a character says or does, records it, and says who is to answer."""

from collections.abc import Sequence

from graph.errors import ErrorCode, quoted, refusal
from graph.library.traits import EntityKind
from graph.stage.rulings import Thing
from graph.stories.models import TurnKind
from nlp.deeds import Act, Verb, acts_in, addressees, is_speech, literal
from play.drivers.contract import Task
from play.loop import fighting
from play.loop.company import Parting, bring_in, part, someone
from play.loop.handling import Hands
from play.loop.outcomes import Cue
from play.loop.referee import Referee
from play.loop.travel import go
from play.rules.checks import called_for

_MOST_ACTS = 6
_FIGHT_MOVES: dict[Verb, fighting.Kind] = {
    Verb.DEFEND: "defend",
    Verb.FLEE: "flee",
    Verb.SURRENDER: "surrender",
    Verb.GO: "flee",
}


def take_turn(referee: Referee, text: str) -> Cue:
    partner, actor = referee.standing.partner, referee.require_actor()
    entity = referee.mind.with_id(actor)
    acts = list(acts_in(text, [entity.name, entity.name.split()[0], *entity.aliases] if entity else []))[:_MOST_ACTS]
    if is_speech(text) or (partner and not acts):
        kind = TurnKind.DIALOGUE
    else:
        kind = TurnKind.QUESTION if text.rstrip("*_ )").endswith(("?", "？")) and not acts else TurnKind.ACTION
    skill = (
        called_for(referee.rules, literal(text))
        if kind is TurnKind.ACTION or acts or (is_speech(text) and not partner)
        else None
    )
    spends = bool(acts) or kind is TurnKind.ACTION
    partings = rule(referee, acts, skill, spends=spends)
    hearer = addressed(referee, text, kind) if not (partings or fighting.fight_of(referee)) else None
    return conclude(referee, text, kind, partings, hearer)


def rule(
    referee: Referee, acts: Sequence[Act], skill: str | None, *, spends: bool, is_told: bool = False
) -> list[Parting]:
    """In a fight, whatever `spends` a character's turn is their move."""
    hands, was_up = Hands(referee, is_told=is_told), fighting.is_up(referee)
    if spends:
        fighting.must_be_up(referee)
    if (acts or skill) and not was_up and referee.is_helpless(hands.actor):
        referee.say(f"{referee.name(hands.actor)} is in no state to do that.")
        return []
    for act in acts:
        if act.verb is Verb.ATTACK:
            if target := someone(referee, act.what, is_told=is_told):
                fighting.attack(referee, target, act.what)
                return []
            if was_up and act.what.lower() in ("him", "her", "it", "them", "again", "back"):
                fighting.move(referee, "attack")
                return []
        elif act.verb in _FIGHT_MOVES and was_up:
            fighting.move(referee, _FIGHT_MOVES[act.verb])
            return []
        elif act.verb is Verb.GO:
            if partings := go(referee, act, is_told=is_told):
                return partings
        else:
            _handle(hands, act)
    if skill:
        fighting.check(referee, skill, None)
    if spends and was_up:
        fighting.move(referee, "pass")
    return []


def conclude(
    referee: Referee, text: str, kind: TurnKind, partings: Sequence[Parting], hearer: Thing | None = None
) -> Cue:
    referee.record(text, kind)
    if partings:
        following = part(referee, partings)
        return Cue(following.record().source, Task.OPEN)
    return Cue(referee.sitting.scene.uid, Task.SPEAK if hearer else Task.REPLY, hearer)


def talk(referee: Referee, phrase: str) -> None:
    """One whom canon knows must be at the scene, so that they hear what is said from now on and nothing before."""
    partner = require_someone(referee, phrase)
    if partner.uid in (referee.actor, *referee.seat.party):
        raise refusal(ErrorCode.INVALID, "That is a player's character, who answers for themself.")
    if fighting.fight_of(referee):
        raise refusal(ErrorCode.CONFLICT, "Nobody can settle to a conversation during a fight.")
    if referee.is_helpless(partner.uid):
        raise refusal(ErrorCode.CONFLICT, f"{quoted(phrase)} cannot answer.")
    if partner.name:
        bring_in(referee, partner)
    elif partner.uid not in referee.present:
        place = referee.place
        comes = [partner.uid] if place and referee.truth.parent_of(partner.uid) != place.uid else []
        referee = part(referee, [Parting([*referee.present, partner.uid], place, [partner.uid], "is here.", comes)])
    referee.stand(partner=partner)
    referee.say(f"{referee.name(referee.require_actor())} talks with {referee.name(partner.uid, phrase)}.")
    referee.record()


def require_someone(referee: Referee, phrase: str) -> Thing:
    if found := someone(referee, phrase, is_told=True):
        return found
    raise refusal(ErrorCode.UNKNOWN_ENTITY, f"No one person here is called {quoted(phrase)}. /entities lists who is.")


def _handle(hands: Hands, act: Act) -> None:
    match act.verb:
        case Verb.TAKE:
            hands.take(act.what, is_loose=act.is_loose)
        case Verb.DROP:
            hands.drop(act.what)
        case Verb.GIVE:
            hands.give(act.what, act.to)
        case Verb.PUT:
            hands.put(act.what, act.to)


def addressed(referee: Referee, text: str, kind: TurnKind) -> Thing | None:
    """Someone at the scene who is spoken to by name, or else whoever is being talked with."""
    others = [uid for uid in referee.company if uid not in (referee.actor, *referee.seat.party, *referee.players)]
    for name in addressees(text) if others and kind is not TurnKind.ACTION else ():
        entity = referee.resolve(name, EntityKind.CHARACTER).entity
        if entity and entity.uid in others and not referee.is_helpless(entity.uid):
            return referee.thing(entity)
    partner = referee.standing.partner
    is_there = partner and referee.stage.id_of(partner) in referee.company and not referee.is_helpless(partner.uid)
    return partner if is_there else None
