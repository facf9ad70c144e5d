"""Two owners of a unique item."""

from collections.abc import Iterator, Mapping, Sequence

import regex

from graph.canon.claims import Claim, Fact, Relationship, State
from graph.canon.entity import Entity
from graph.contradictions.dossier import Dossier, Sieve
from graph.contradictions.findings import ContradictionRule, Finding
from graph.contradictions.marking import answer_in, marked, unmarked
from graph.contradictions.spans import meetings, since, together
from graph.contradictions.ties import are_of_one_time, gave_way, stated
from graph.library.traits import EntityKind
from nlp.names import fold

_OWNERS = (EntityKind.CHARACTER, EntityKind.FACTION)
_OWNS = r"OWNS?|POSSESSES|(?:IS_)?(?:THE_)?(?:SOLE_|CURRENT_)?OWNER(?:_OF)?"
_OWNED = r"(?:IS_)?(?:OWNED_BY|PROPERTY_OF)|BELONGS_TO|HAS_OWNER"
_OWNING = Sieve(
    RELATIONSHIP=f"{_OWNS}|{_OWNED}",
    STATE="(?:current_?)?owner|owned_?by|belongs_?to",
    FACT=r"(?is)(?!.{200}).*\b(?:owns?|owner|owned|belongs?|property)\b.*",
)
_IS_OWNED = regex.compile(
    r"#(?: now| still| alone)? (?:owns?|is the(?: sole| current)? owner of) @"
    r"|@ (?:(?:now |still )?belongs? to|(?:is|are)(?: now| still)? (?:owned by|(?:the )?property of)) #"
)
_HANDOVERS = Sieve(
    EVENT=r"(?is).*\b(?:sells?|sold|buys?|bought|purchase[sd]|gives?|gave|given|gift(?:s|ed)|trade[sd]|hand(?:s|ed)"
    r"|bequeath(?:s|ed)|inherit(?:s|ed)|steals?|stolen?|seize[sd]|wins|won|surrender(?:s|ed)|passe[sd] to)\b.*"
)
_RARE = r"(?is).*(?:unique|of.a.kind|only|no other|just one|but one|single|\blast\b|\bsole\b).*"
_UNIQUENESS = Sieve(STATE="(?:is_?)?unique|rarity", FACT=_RARE, CONTEXT=_RARE, AXIOM=_RARE)
_ONE = r"(?:only|just|but) (?:one|a single)"
_THERE_IS = (
    r"(?:exists|in existence|in (?:all )?the world|(?:(?:that )?(?:was|has been) )?ever (?:made|forged|crafted))"
)
_ALONE = (
    rf"(?<!not (?:the )?)\b(?:one of a kind|(?:only|last) (?:one |\w+ )?of its kind|no other like (?:it|@)"
    rf"|the only one {_THERE_IS}|{_ONE}(?: @| of (?:them|these))? {_THERE_IS}"
    rf"|there (?:is|exists) {_ONE}(?: @|(?= \.|$)))"
)
# "The last dragon egg in the world", but not "the only cure in the world", which any number of flasks may hold.
_THE_LAST = rf"the (?:last|sole|only (?:surviving|remaining))(?: (?!of\b)\w+){{1,3}} {_THERE_IS}"
_IS_UNIQUE = regex.compile(
    rf"(?:^|\. )(?:@ is (?:an? |truly )?(?:unique|the only one)\b|(?:@ (?:is|,) [^.]*?)?(?:the |there is )?{_ALONE})"
    rf"|\bthere is {_ONE} @|(?:^|\. )@ is {_THE_LAST}"
)
_IS_DESCRIBED_SO = regex.compile(rf"(?:^|[.;] )(?:it is )?(?:an? |the )?(?:(?:\w+ , )?unique\b|{_THE_LAST})|{_ALONE}")


def two_owners(dossier: Dossier) -> Iterator[Finding]:
    sieves = (_OWNING,) if dossier.focus is None else (_OWNING, _UNIQUENESS, _HANDOVERS)
    leads = [each for sieve in sieves for each in dossier.leads(sieve)]
    # Either end may be the item, whichever way round the type reads.
    about = dossier.about([*(uid for each in leads for uid in each.entities), *dossier.altered], _OWNING)
    entities = dossier.entities(uid for uid, claims in about.items() if claims[1:])
    items = {uid: each for uid, each in entities.items() if each.kind == EntityKind.ITEM}
    said = dossier.about(items, _UNIQUENESS)
    unique = {uid: its for uid, item in items.items() if (its := _uniqueness(dossier, item, said[uid])) is not None}
    named = dossier.called(each.value for uid in unique for each in about[uid] if isinstance(each, State))
    cast = dossier.entities(each for uid in unique for claim in about[uid] for each in claim.entities)
    handovers = dossier.about(unique, _HANDOVERS)
    for uid, grounds in unique.items():
        owners = _owners(dossier, about[uid], uid, cast, named)
        for one, other in meetings(each for each in dossier.spans(about[uid]) if owners[each.claim.uid]):
            both = owners[one.claim.uid], owners[other.claim.uid]
            to_other = (each for each in handovers[uid] if both[1] in each.entities)
            if both[0] != both[1] and are_of_one_time(one, other) and not gave_way(one, other, dossier.spans(to_other)):
                whose = " and ".join(map(dossier.name, both))
                message = f"{items[uid].name} is unique, but {whose} own it at once."
                yield Finding(ContradictionRule.TWO_OWNERS, one.claim, other.claim, message, since(one, other), grounds)


def _owners(
    dossier: Dossier, claims: Sequence[Claim], item: str, cast: Mapping[str, Entity], named: Mapping[str, Entity]
) -> dict[str, str | None]:
    """By claim. A fact that repeats a relationship or a state has none, as those have the dates."""
    owners = {each.uid: _owner(dossier, each, item, named) for each in claims if not isinstance(each, Fact)}
    recorded = set(owners.values())
    for fact in (each for each in claims if isinstance(each, Fact)):
        thing, owner = stated(fact, cast, _IS_OWNED) or (None, None)
        is_new = thing == item and owner and owner not in recorded and cast[owner].kind in _OWNERS
        owners[fact.uid] = owner if is_new else None
    return owners


def _owner(dossier: Dossier, claim: Claim, item: str, named: Mapping[str, Entity]) -> str | None:
    if not isinstance(claim, Relationship):
        return named[claim.value].uid if claim.value in named else None
    (other,) = (uid for uid in claim.entities if uid != item)
    if (entity := dossier.draft.with_id(other)) and entity.kind in _OWNERS:
        return other
    return other if claim.object == item and regex.fullmatch(_OWNS, claim.type) else None


def _uniqueness(dossier: Dossier, item: Entity, claims: Sequence[Claim]) -> tuple[Claim, ...] | None:
    """The claim that makes it unique, if its own fields do not. None if it is not."""
    if item.record.is_unique is not None:
        return () if item.record.is_unique else None
    if any(_IS_DESCRIBED_SO.search(unmarked(each)) for each in (item.record.item_type, item.record.description)):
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
