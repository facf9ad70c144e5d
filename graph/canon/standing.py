"""Who is dead and what no longer exists, at a view's time."""

from collections.abc import Iterable, Sequence

import regex

from graph.canon.claims import Claim, Event, Fact, Relationship, State
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.contradictions.dossier import Dossier, Sieve
from graph.contradictions.lives import LIVES, lives
from graph.contradictions.marking import answer_in, is_unreal, marked, unmarked
from graph.contradictions.spans import Span, start_of
from graph.gate.draft import Draft
from graph.library.traits import EntityKind
from graph.store.database import Database
from nlp.lives import ADVERB, AGENT

_RUINED = (
    "destroyed|razed|demolished|shattered|obliterated|annihilated|incinerated|wrecked|sunk|disbanded|wiped out"
    "|melted down|burn(?:ed|t) (?:down|up|to)"
)
_MENDED = "rebuilt|restored|reforged|repaired|remade|refounded"
_TELLING = (
    r"(?is).*(?:destr|raz|demol|shatter|obliter|annihil|inciner|wreck|s[aiu]nk|disband|wipe|melt|burn|collaps|ruin"
    r"|rebuil|restor|reforg|repair|remade|refound).*"
)
_FLAGS = {"destroyed": False, "exists": True, "intact": True}
_THINGS = Sieve(
    STATE=f"{LIVES.patterns['STATE']}|(?:is_?)?(?:{'|'.join(_FLAGS)})",
    RELATIONSHIP="(?:HAS_)?(?:DESTROYED|RAZED)|(?:WAS_)?(?:DESTROYED|RAZED)_BY",
    EVENT=_TELLING,
    FACT=_TELLING,
)
_RUINED_VALUE = regex.compile(
    rf"(?:^|, )(?:(?:completely|utterly) )?(?:{_RUINED}|burn(?:ed|t)|collapsed|(?:in )?ruin(?:s|ed)|defunct|extinct)\b"
)
_WHOLE_VALUE = regex.compile(rf"^(?:{_MENDED}|intact|whole|standing)\b")
_BE = rf"(?:is|was|are|were|has been|have been|lies|lay){ADVERB}"
_ITSELF = r"@(?= [,.;]|$| (?:in|at|on|with|by|for|and|to|before|after|during|last|that)\b)"
_PERISHES = regex.compile(
    rf"{AGENT}{ADVERB} (?:{_BE} (?:{_RUINED}|burn(?:ed|t)|in ruins)|(?:has )?(?:burn(?:ed|t|s) (?:down|to)"
    r"|collapse[ds]|s[aiu]nks?(?! into (?:debt|despair|silence))|shatter(?:ed|s)(?! the| an?\b)|disband(?:ed|s)))\b"
    rf"|\b(?:destroy(?:ed|s)|raze[ds]|demolishe[ds]|shatter(?:ed|s)|sank|burn(?:ed|t|s)(?: down)?) {_ITSELF}"
    r"|\bburn(?:ed|t|s) @ down"
)
_RISES = regex.compile(rf"{AGENT} {_BE} (?:{_MENDED})\b|\b(?:{_MENDED}|rebuilds|reforges) {_ITSELF}")


def gone(database: Database, view: View, uids: Iterable[str]) -> dict[str, Claim | None]:
    """Only those that are gone, each with the claim that says so, or with None if the view has no such entity.

    A character is gone by dying. An item or a place also goes with a place or an item that it was in when that was
    destroyed, unless someone was carrying it. The claim is then about the container.
    """
    wanted = list(dict.fromkeys(uids))
    entities = dict(zip(wanted, entities_by_id(database, [(view, uid) for uid in wanted]), strict=True))
    dossier, there = Dossier(Draft(database, view), ()), {each.uid: each for each in entities.values() if each}
    things = [uid for uid, each in there.items() if each.kind in (EntityKind.ITEM, EntityKind.LOCATION)]
    dossier.load_above(things)
    chains = {uid: dossier.above(uid, view.at) for uid in things}
    there |= dossier.entities(uid for chain in chains.values() for uid in chain if uid not in there)
    people = {uid for uid, each in there.items() if each.kind == EntityKind.CHARACTER}
    signs = dossier.about(people, LIVES) | dossier.about(there.keys() - people, _THINGS)
    ends = {uid: _end(there[uid], dossier.spans(claims), view.at) for uid, claims in signs.items()}

    def with_container(uid: str) -> Claim | None:
        placements: list[Claim] = []
        for container, placement in chains.get(uid, {}).items():
            placements.append(placement)
            if container in people:
                return None
            end = ends.get(container)
            if end and there[container].kind != EntityKind.FACTION and all(_follows(end, it) for it in placements):
                return end
        return None

    found = {uid: (ends[each.uid] or with_container(each.uid)) if each else None for uid, each in entities.items()}
    return {uid: claim for uid, claim in found.items() if claim or entities[uid] is None}


def _end(entity: Entity, spans: Sequence[Span], at: int) -> Claim | None:
    reading = lives if entity.kind == EntityKind.CHARACTER else _stands
    told = [(span, reading(span.claim, entity)) for span in spans if span.start <= at]
    returns = [span.claim for span, is_there in told if is_there]
    ends = (
        span.claim for span, is_there in told if is_there is False and (isinstance(span.claim, Event) or at < span.end)
    )
    return next((end for end in ends if not any(_follows(each, end) for each in returns)), None)


def _follows(claim: Claim, other: Claim) -> bool:
    """An undated fact has no place in the story, so it goes by when it was recorded."""
    if any(isinstance(each, Fact) and not each.date for each in (claim, other)):
        return claim.order > other.order
    return (start_of(claim), claim.order) > (start_of(other), other.order)


def _stands(claim: Claim, thing: Entity) -> bool | None:
    """False if it tells of the thing's end, True if it has it whole again, and None if it does neither."""
    if isinstance(claim, Relationship):
        return False if thing.uid == (claim.subject if claim.type.endswith("_BY") else claim.object) else None
    if isinstance(claim, State):
        key, said = regex.sub("^is_?", "", claim.key), unmarked(claim.value)
        if key in _FLAGS and (answer := answer_in(claim.value)) is not None:
            return answer == _FLAGS[key]
        return True if _WHOLE_VALUE.search(said) else False if _RUINED_VALUE.search(said) else None
    sentences = [each for each in marked(claim, thing).split(" . ") if not is_unreal(each)]
    return True if any(map(_RISES.search, sentences)) else False if any(map(_PERISHES.search, sentences)) else None
