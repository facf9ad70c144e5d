"""Two places at once."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import regex

from graph.canon.claims import Claim, Event, Placement, Relationship, State
from graph.canon.entity import Entity
from graph.contradictions.dossier import ANY, Dossier, Sieve, by_subject
from graph.contradictions.findings import ContradictionRule, Finding
from graph.contradictions.marking import is_unreal, marked
from graph.contradictions.spans import MOST_RIVALS, Span, since, together
from graph.library.traits import EntityKind
from graph.stories.models import TURN
from graph.time.times import Precision

_ENTERS = r"(?:enter|visit|reach|infiltrat)(?:e?s|ed)"
_GOES = (
    r"(?:walk|step+|slip+|sneak|march|climb|crawl|wander|ventur|burst|storm|sail|cross|descend)(?:e?s|ed)"
    r"|goes|went|comes|came|rides|rode|runs|ran|creeps|crept|snuck|breaks|broke|strides|strode|flees|fled|flies|flew"
)
SOMEWHERE = rf"(?is)(?:.*\W)?(?:in|at|inside|into|{_ENTERS})\W.*"
WHEREABOUTS = Sieve(
    PLACEMENT=ANY,
    STATE="(?:current_?)?(?:location|whereabouts|place)|(?:is|located)_?(?:in|at)",
    RELATIONSHIP="(?:IS_)?(?:(?:CURRENTLY|LOCATED|STAYS|STAYING|IMPRISONED|JAILED|STATIONED|HELD|KEPT)_)?(?:IN|AT)|PRESENT_(?:AT|IN)|LOCATION",
    EVENT=SOMEWHERE,
    FACT=r"(?is)(?!.{500}).*\b(?:is|was)\b.*\b(?:in|at|inside)\b.*",
)
_IS_THERE = regex.compile(
    r"@ (?:is|was)(?: now| currently| still| being)*"
    r"(?: staying| hiding| held(?: captive| prisoner)?| imprisoned| jailed| locked(?: up| away)?| confined| trapped"
    r"| kept| stored| hidden| stationed| posted| garrisoned)? (?:in|at|inside) #(?: \.)?"
)
_GOES_THERE = regex.compile(
    rf"(?:[^.,@#]+ , )?@(?: \w+ly)? (?:{_ENTERS}|(?:{_GOES})(?: \w+ly| back| down| up)? into|arrive[sd] (?:in|at))"
    r" #(?! 's).*"
)
_STAYS_PUT = regex.compile(r"(?is)(?!.*\barriv).*\b(?:in|at|inside)\b")
_HAPPENS_THERE = regex.compile(
    r"(?:[^.,@#]+ , )?@ (?!'s)[^.]*\b(?:in|at|inside) #(?! 's).*|(?:in|at|inside) # ,? ?@ (?!'s).*"
)
# Word travels, so what is told, heard or seen from afar puts nobody there.
_FROM_AFAR = regex.compile(
    r"\b(?:sent|sends|writes|wrote|letters?|messages?|news|word|hears?|heard|learn(?:s|t|ed)|reads?|scr(?:ies|ied)"
    r"|remember(?:s|ed)|recall(?:s|ed)|order(?:s|ed)|(?:thinks|thought|speaks|spoke|tells|told) of|about"
    r"|(?:to|for|of) (?:his|her|their)(?: \w+){1,2} (?:in|at))\b[^#]*#"
    r"|\b(?:arriv\w+|from(?! (?:dawn|dusk|noon|morning|midnight|sunrise|sunset|\d+)\b))\b"
)
_UNLIVED = regex.compile(r"\b(?:vision|flashback)\b")
_MOMENTS = (Precision.DATE_MINUTE, Precision.DATE_SECOND, Precision.DAY_MINUTE)
_DAYS = (Precision.DATE, Precision.DAY)


def two_places(dossier: Dossier) -> Iterator[Finding]:
    about = dossier.about(by_subject(filter(_may_place, dossier.leads(WHEREABOUTS))), WHEREABOUTS)
    own = {uid: [each for each in its if each.subject == uid and _may_place(each)] for uid, its in about.items()}
    pairs = {uid: found for uid, its in own.items() if its[1:] and (found := list(_rivals(dossier.spans(its))))}
    claims = {span.claim.uid: span.claim for found in pairs.values() for span in chain(*found)}
    entities = dossier.entities(uid for claim in claims.values() for uid in claim.entities)
    named = dossier.called(each.value for each in claims.values() if isinstance(each, State))
    places = {uid: place for uid, claim in claims.items() if (place := _place(claim, entities, named))}
    dossier.load_above(each.uid for each in places.values())
    for uid, found in pairs.items():
        for one, other in found if uid in entities and _has_one_place(entities[uid]) else ():
            here, there = places.get(one.claim.uid), places.get(other.claim.uid)
            if here and there and _are_apart(dossier, one, other, here.uid, there.uid):
                message = f"{entities[uid].name} is in {here.name} and in {there.name} at once."
                yield Finding(ContradictionRule.TWO_PLACES, one.claim, other.claim, message, since(one, other))


def _may_place(claim: Claim) -> bool:
    if isinstance(claim, Event):
        return bool(claim.date and claim.involves)
    if isinstance(claim, Relationship):
        # Imports give PRESENT_IN for each place where someone may be met.
        return claim.type != "PRESENT_IN" or claim.date is not None
    return isinstance(claim, Placement | State) or bool(claim.involves)


def _has_one_place(entity: Entity) -> bool:
    is_common = entity.kind == EntityKind.ITEM and entity.record.is_unique is False
    return not is_common and entity.kind not in (EntityKind.FACTION, EntityKind.CONCEPT)


def _rivals(spans: Sequence[Span]) -> Iterator[tuple[Span, Span]]:
    """The pairs that are of the same time."""
    holding: list[Span] = []
    for span in spans:
        holding = [each for each in holding if _reach(each) >= span.start][-MOST_RIVALS:]
        yield from ((each, span) for each in holding if _are_at_once(each, span))
        holding.append(span)


def _reach(span: Span) -> int:
    """The last instant of which it says anything."""
    return span.sure if isinstance(span.claim, Event) else max(span.sure, (span.stated_end or span.end) - 1)


def _are_at_once(earlier: Span, later: Span) -> bool:
    one, other = earlier.claim, later.claim
    is_same_time = one.date == other.date and one.precision in (*_MOMENTS, *_DAYS) and not _are_played(one, other)
    if isinstance(one, Event) and isinstance(other, Event):
        # Whoever gets to a place was somewhere else earlier that day.
        return is_same_time and all(_STAYS_PUT.match(str(each.text)) for each in (one, other))
    if isinstance(one, Event) or isinstance(other, Event):
        # Where someone was last put is often only their home. A stay with an end says that they were there throughout.
        event, stay = (earlier, later) if isinstance(one, Event) else (later, earlier)
        is_stay = stay.stated_end is not None and stay.claim.date is not None
        return is_stay and stay.sure < event.start and event.sure < stay.end
    if one.slot is None or one.slot != other.slot:
        return together(earlier, later) is not None
    # A later claim in a slot is a move, unless the earlier was said to last.
    if earlier.stated_end is None:
        return is_same_time
    return other.date is not None and later.sure < earlier.stated_end


def _are_played(one: Claim, other: Claim) -> bool:
    """Turns have an order of their own, whatever date their scene gives them all."""
    cited = [{uid for uid in claim.passages if uid.startswith(TURN)} for claim in (one, other)]
    return all(cited) and cited[0] != cited[1] and one.precision in _DAYS


def _place(claim: Claim, entities: Mapping[str, Entity], named: Mapping[str, Entity]) -> Entity | None:
    if isinstance(claim, Placement):
        return entities.get(claim.object or "")
    others = [named.get(claim.value)] if isinstance(claim, State) else map(entities.get, claim.entities[1:])
    places = [each for each in others if each and each.kind == EntityKind.LOCATION]
    if len(places) != 1 or (subject := entities.get(str(claim.subject))) is None:
        return None
    if isinstance(claim, State | Relationship):
        return places[0]
    said = marked(claim, subject, places[0])
    if isinstance(claim, Event):
        is_there = _GOES_THERE.fullmatch(said) or (_HAPPENS_THERE.fullmatch(said) and not _FROM_AFAR.search(said))
        is_real = not is_unreal(said) and not _UNLIVED.search(said)
        return places[0] if is_there and is_real and subject.kind == EntityKind.CHARACTER else None
    return places[0] if _IS_THERE.fullmatch(said) and (claim.date or said.startswith("@ is")) else None


def scene_of(event: Claim, entities: Mapping[str, Entity]) -> Entity | None:
    """The place in which an event has its subject."""
    return _place(event, entities, {})


def _are_apart(dossier: Dossier, one: Span, other: Span, here: str, there: str) -> bool:
    at = max(one.sure, other.sure)
    around, beyond = ({uid, *dossier.above(uid, at)} for uid in (here, there))
    if here in beyond or there in around:
        return False
    # A day is long enough to get from one part of a land to another.
    is_a_day = isinstance(one.claim, Event) and isinstance(other.claim, Event) and one.claim.precision in _DAYS
    return not is_a_day or around.isdisjoint(beyond)
