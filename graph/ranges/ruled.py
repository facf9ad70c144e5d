"""What the engine decided in a range, as the changes that lead its review."""

from collections.abc import Mapping, Sequence

from graph.canon.audience import Audience
from graph.canon.entity_reads import entities_by_id, entities_by_name
from graph.canon.view import View
from graph.gate.models import RULING
from graph.protection.protecting import protected_claims
from graph.ranges.models import Cause, SealedRange
from graph.ranges.sealing import NEXT_DAY
from graph.stage.folding import net_effects, todays_ids
from graph.stage.rulings import Deed, Effect, Thing
from graph.store.database import Database
from graph.stories.models import Turn
from graph.time.reckoning import Policy
from graph.tracker.changes import ChangeInput, declared_keys, details_for, is_declared
from graph.tracker.proposing import DOUBTFUL
from nlp.names import name_key

_LONGEST_QUOTE = 300
_PROTECTED = " It would replace a protected claim."
# It names no entity, because whoever may read a claim may read its rationale.
_NAMESAKE = " The name is like another, and play does not say whether they are one."


def ruled_changes(
    database: Database, view: View, sealed: SealedRange, turns: Sequence[Turn], audience: Audience
) -> dict[str, ChangeInput]:
    """By their lasting keys. They stand alone: each entity that canon lacks is made, and then given by name."""
    effects = _of_what_remains(database, view, net_effects(turns))
    things = {thing: turn for turn, effect in reversed(effects.values()) for thing in effect.things}
    ids = todays_ids(database, view, ((thing, audience) for thing in things))
    new = [thing for thing in reversed(things) if thing.name and thing.uid not in ids]
    namesakes = entities_by_name(database, [(view, name_key(str(each.name))) for each in new])
    doubted = {thing for thing, its in zip(new, namesakes, strict=True) if its}
    protected = {each.claim.slot for each in protected_claims(database, view)} - {None}
    declared = declared_keys(database, view)

    def change(turn: Turn, effect: Effect) -> ChangeInput:
        subject = ids.get(effect.subject.uid, effect.subject.uid) if effect.subject else None
        doubt = _NAMESAKE if doubted & set(effect.things) else _PROTECTED * (effect.slot(subject) in protected)
        why = (effect.why or "Decided in play.") + doubt
        details = details_for(audience, turn.uid, turn.text[:_LONGEST_QUOTE], DOUBTFUL if doubt else 1.0, why)
        if effect.key and is_declared(effect.key, declared):
            # Its declaration says who knows it.
            details = {name: value for name, value in details.items() if name not in ("visibility", "knownTo")}
        name, body = _body(effect, {thing: ids.get(thing.uid) or thing.name or thing.uid for thing in effect.things})
        return {name: body | {"details": details}}

    mints = {f"{RULING}{each.uid}": change(things[each], Effect(deed=Deed.MINT, subject=each)) for each in new}
    rest = {key: change(turn, effect) for key, (turn, effect) in effects.items() if effect.deed is not Deed.MINT}
    # A marker in a scene's first turn had no range to close, so the one that it opens has the clock moved first.
    opens_a_day = sealed.start == 0 and NEXT_DAY.search(turns[0].text)
    morning = {f"{RULING}{sealed.uid}": each for each in _next_day(view, turns[0]) if opens_a_day}
    return morning | mints | rest


def _of_what_remains(
    database: Database, view: View, effects: Mapping[str, tuple[Turn, Effect]]
) -> dict[str, tuple[Turn, Effect]]:
    """A change to an entity that has been retired since could never be committed."""
    stored = list({thing.uid for _, effect in effects.values() for thing in effect.things if not thing.name})
    found = entities_by_id(database, [(view, uid) for uid in stored])
    gone = {uid for uid, entity in zip(stored, found, strict=True) if entity is None}
    return {key: each for key, each in effects.items() if gone.isdisjoint(thing.uid for thing in each[1].things)}


def closing_changes(view: View, sealed: SealedRange, turns: Sequence[Turn]) -> list[ChangeInput]:
    """They come last, since all else happened on the day that is over."""
    return _next_day(view, turns[-1]) if sealed.cause == Cause.NEXT_DAY else []


def _next_day(view: View, turn: Turn) -> list[ChangeInput]:
    """Real time moves by itself, and game time has no days."""
    change = {"moveClock": {"by": "1 day", "evidence": [{"id": turn.uid, "quote": turn.text[:_LONGEST_QUOTE]}]}}
    return [change] if view.clock.reckoning.policy is Policy.VIBE else []


def _body(effect: Effect, mentions: Mapping[Thing, str]) -> tuple[str, ChangeInput]:
    subject, others = effect.subject and mentions[effect.subject], [mentions[each] for each in effect.others]
    match effect.deed:
        case Deed.MINT:
            return "createEntity", {"kind": effect.subject and effect.subject.kind, "name": subject}
        case Deed.MOVE:
            return "moveEntity", {"entity": subject, "parent": next(iter(others), None)}
        case Deed.STATE:
            return "setState", {"entity": subject, "key": effect.key, "value": effect.text}
        case Deed.VALUE:
            return "changeValue", {"entity": subject, "key": effect.key, "to": effect.text, "why": effect.why}
    return "addClaim", {"kind": "EVENT", "subject": subject, "text": effect.text, "involves": others}
