"""Two owners of a unique item."""

from collections.abc import Iterator, Mapping, Sequence

import regex

from graph.canon.claims import Claim, Relationship, State
from graph.canon.entity import Entity
from graph.contradictions.dossier import Dossier, Sieve
from graph.contradictions.findings import ContradictionRule, Finding
from graph.contradictions.marking import answer_in, marked
from graph.contradictions.spans import meetings, since, together
from graph.library.traits import EntityKind
from nlp.names import fold

_OWNS = r"OWNS?|POSSESSES|(?:IS_)?(?:THE_)?OWNER(?:_OF)?"
_OWNED = r"(?:IS_)?(?:OWNED_BY|PROPERTY_OF)|BELONGS_TO|HAS_OWNER"
_OWNING = Sieve(RELATIONSHIP=f"{_OWNS}|{_OWNED}", STATE="(?:current_?)?owner|owned_?by|belongs_?to")
_RARE = r"(?is).*(?:unique|of.a.kind|only one).*"
_UNIQUENESS = Sieve(STATE="(?:is_?)?unique|rarity", FACT=_RARE, CONTEXT=_RARE, AXIOM=_RARE)
_IS_UNIQUE = regex.compile(
    r"(?:^|\. )(?:the )?@ is (?:an? )?(?:unique|one of a kind|the only one)\b|\bthere is only one @"
)
_IS_DESCRIBED_SO = regex.compile(r"^(?:an? |it is )?(?:unique|one.of.a.kind)\b", regex.I)


def two_owners(dossier: Dossier) -> Iterator[Finding]:
    leads = [*dossier.leads(_OWNING), *(dossier.leads(_UNIQUENESS) if dossier.focus is not None else ())]
    # Either end may be the item, whichever way round the type reads.
    about = dossier.about([*(uid for each in leads for uid in each.entities), *dossier.altered], _OWNING)
    entities = dossier.entities(uid for uid, claims in about.items() if claims[1:])
    items = {uid: each for uid, each in entities.items() if each.kind == EntityKind.ITEM}
    said = dossier.about(items, _UNIQUENESS)
    unique = {uid: its for uid, item in items.items() if (its := _uniqueness(dossier, item, said[uid])) is not None}
    named = dossier.called(each.value for uid in unique for each in about[uid] if isinstance(each, State))
    dossier.entities(each for uid in unique for claim in about[uid] for each in claim.entities)
    for uid, grounds in unique.items():
        owners = {each.uid: _owner(dossier, each, uid, named) for each in about[uid]}
        for one, other in meetings(each for each in dossier.spans(about[uid]) if owners[each.claim.uid]):
            both = owners[one.claim.uid], owners[other.claim.uid]
            if both[0] != both[1]:
                whose = " and ".join(map(dossier.name, both))
                message = f"{items[uid].name} is unique, but {whose} own it at once."
                yield Finding(ContradictionRule.TWO_OWNERS, one.claim, other.claim, message, since(one, other), grounds)


def _owner(dossier: Dossier, claim: Claim, item: str, named: Mapping[str, Entity]) -> str | None:
    if not isinstance(claim, Relationship):
        return named[claim.value].uid if claim.value in named else None
    (other,) = (uid for uid in claim.entities if uid != item)
    if (entity := dossier.draft.with_id(other)) and entity.kind in (EntityKind.CHARACTER, EntityKind.FACTION):
        return other
    return other if claim.object == item and regex.fullmatch(_OWNS, claim.type) else None


def _uniqueness(dossier: Dossier, item: Entity, claims: Sequence[Claim]) -> tuple[Claim, ...] | None:
    """The claim that makes it unique, if its own fields do not. None if it is not."""
    if item.record.is_unique is not None:
        return () if item.record.is_unique else None
    if any(_IS_DESCRIBED_SO.search(each or "") for each in (item.record.item_type, item.record.description)):
        return ()
    for span in dossier.spans(claims):
        claim = span.claim
        if isinstance(claim, State):
            is_so = fold(claim.value) == "unique" or (claim.key != "rarity" and answer_in(claim.value))
        else:
            is_so = bool(_IS_UNIQUE.search(marked(claim, item)))
        if is_so and together(span) is not None:
            return (claim,)
    return None
