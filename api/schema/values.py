"""Records as they were or would be: the before and after of changes and diffs."""

from enum import Enum
from typing import Any

import strawberry

from api.schema.evidence import visibility_of
from api.schema.library import EntityFields
from api.schema.vocabulary import StoryTime
from graph.canon import claims, records
from graph.canon.claims import ClaimKind
from graph.canon.wording import sentence
from graph.gate.details import Visibility
from graph.history.diffs import Value
from graph.history.terms import terms
from graph.library.traits import EntityKind
from graph.time.times import Time, time_of


@strawberry.type(description="An entity by id, and by the name that it had then. It may not exist yet, or any more.")
class EntityRef:
    id: strawberry.ID
    name: str


@strawberry.interface(description="One record of canon.")
class CanonValue:
    id: strawberry.ID
    text: str = strawberry.field(description="In a line.")


@strawberry.type(description="An entity's own record.")
class EntityValue(CanonValue):
    name: str
    kind: EntityKind
    description: str | None
    fields: EntityFields
    merged_into: EntityRef | None
    retired_because: str | None


@strawberry.interface(description="A record with an audience.")
class ToldValue(CanonValue):
    visibility: Visibility
    known_to: list[EntityRef]
    known_since: list[str] = strawberry.field(description="Its dated revelations, in words.")


@strawberry.interface(description="A claim's record.")
class ClaimValue(ToldValue):
    kind: ClaimKind
    subject: EntityRef | None
    confidence: float
    valid_from: StoryTime | None
    valid_until: StoryTime | None = strawberry.field(description="The end that it was made with.")
    retcon_reason: str | None = strawberry.field(description="Set if it is retconned.")


@strawberry.type(description="A name or an alias.")
class NameValue(ClaimValue):
    name: str
    is_alias: bool


@strawberry.type(description="A placement.")
class PlacementValue(ClaimValue):
    parent: EntityRef | None


@strawberry.type(description="A relationship.")
class RelationshipValue(ClaimValue):
    type: str
    object: EntityRef
    weight: float | None


@strawberry.type(description="A state.")
class StateValue(ClaimValue):
    key: str
    value: str


@strawberry.type(description="A context, fact, memory, event or axiom.")
class SentenceValue(ClaimValue):
    involves: list[EntityRef]
    importance: float | None
    valence: float | None
    certainty: float | None
    domain: str | None
    terms: str | None = strawberry.field(description="Its goal, rule, settlement or activation, in words.")


@strawberry.type(description="That a claim ended.")
class EndingValue(ToldValue):
    claim: ClaimValue | None
    at: StoryTime | None


@strawberry.type(description="Who may read the source with this id.")
class SourceAudienceValue(ToldValue):
    pass


@strawberry.type(description="The clock, the calendar, a plan or a declaration.")
class ArrangementValue(ToldValue):
    pass


TYPES = [
    ArrangementValue,
    EntityValue,
    NameValue,
    PlacementValue,
    RelationshipValue,
    StateValue,
    SentenceValue,
    EndingValue,
    SourceAudienceValue,
]


@strawberry.enum(description="What happened to a record.")
class EffectKind(Enum):
    ADDED = "ADDED"
    AMENDED = "AMENDED"
    SUPERSEDED = strawberry.enum_value("SUPERSEDED", description="`after` is new, and `before` stays as the past.")
    REMOVED = "REMOVED"


@strawberry.type(description="One difference in canon.")
class Effect:
    kind: EffectKind
    before: CanonValue | None
    after: CanonValue | None

    @classmethod
    def of(cls, before: Value | None, after: Value | None) -> "Effect":
        if before and after:
            kind = EffectKind.AMENDED if before.record.uid == after.record.uid else EffectKind.SUPERSEDED
        else:
            kind = EffectKind.REMOVED if before else EffectKind.ADDED
        return cls(kind=kind, before=_shown(before) if before else None, after=_shown(after) if after else None)


def _ref(value: Value, uid: str) -> EntityRef:
    return EntityRef(id=strawberry.ID(uid), name=value.names[uid])


def _shown(value: Value) -> CanonValue:
    record = value.record
    if isinstance(record, records.EntityRecord):
        return _entity(value, record)
    if isinstance(record, claims.Claim):
        return _claim(value, record)
    assert isinstance(record, records.Told)
    if isinstance(record, records.Ending):
        claim = _claim(value, value.ended) if value.ended else None
        return EndingValue(
            **_told(value, record),
            text=f"No longer true: {claim.text if claim else record.claim}",
            claim=claim,
            at=_time(value, record.date),
        )
    shown = SourceAudienceValue if isinstance(record, records.SourceAudience) else ArrangementValue
    return shown(**_told(value, record), text=record.line(lambda time: value.times[time.key]))


def _time(value: Value, time: Time | None) -> StoryTime | None:
    return StoryTime(value.times[time.key]) if time else None


def _entity(value: Value, record: records.EntityRecord) -> EntityValue:
    name, survivor = value.names[record.uid], _ref(value, record.merged_into) if record.merged_into else None
    fate = f", merged into {survivor.name}" if survivor else ", retired" if record.retired_because else ""
    return EntityValue(
        id=strawberry.ID(record.uid),
        text=f"{name} ({record.kind.lower()}{fate})",
        name=name,
        kind=EntityKind(record.kind),
        description=record.description,
        fields=EntityFields.of(record),
        merged_into=survivor,
        retired_because=record.retired_because,
    )


def _told(value: Value, record: records.Told) -> dict[str, Any]:
    known_to = sorted((_ref(value, uid) for uid in record.known_to), key=lambda each: each.name)
    since = [
        f"{value.names.get(each.hearer, each.hearer)} from {_time(value, time_of(each.moment, each.precision))}"
        for each in record.revelations
        if each.precision
    ]
    visibility = visibility_of(record.audience)
    return {"id": record.uid, "visibility": visibility, "known_to": known_to, "known_since": sorted(since)}


def _claim(value: Value, claim: claims.Claim) -> ClaimValue:
    shared: dict[str, Any] = _told(value, claim) | {
        "text": "Never true: " * claim.retconned + sentence(claim, value.names.__getitem__),
        "kind": claim.kind,
        "subject": claim.subject and _ref(value, claim.subject),
        "confidence": claim.confidence,
        "valid_from": _time(value, claim.date),
        "valid_until": _time(value, claim.end_date),
        "retcon_reason": claim.retcon_reason,
    }
    match claim:
        case claims.Name():
            return NameValue(**shared, name=str(claim.text), is_alias=claim.is_alias)
        case claims.Placement():
            return PlacementValue(**shared, parent=_ref(value, claim.object) if claim.object else None)
        case claims.Relationship():
            return RelationshipValue(**shared, type=claim.type, object=_ref(value, claim.object), weight=claim.weight)
        case claims.State():
            return StateValue(**shared, key=claim.key, value=claim.value)
    measures: dict[str, Any] = {
        name: getattr(claim, name, None) for name in ("importance", "valence", "certainty", "domain")
    }
    involves = [_ref(value, uid) for uid in claim.involves]
    return SentenceValue(**shared, involves=involves, terms=terms(claim, value.names.__getitem__), **measures)
