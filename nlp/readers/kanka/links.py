"""How one Kanka entity is joined to others: its place, its groups, its belongings and its relations."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import regex

from nlp.readers.kanka.campaign import Campaign, Page
from nlp.readers.kanka.shapes import Pivot, Relation
from nlp.readers.prose.paragraphs import has_words, one_line
from nlp.readers.values import Ref

PLACEMENT = "LOCATED_IN"
_PARENTS = {"location": PLACEMENT, "item": PLACEMENT, "race": "KIND_OF", "creature": "KIND_OF", "ability": "KIND_OF"}
_USUAL = {
    **dict.fromkeys(("ally", "allies", "allied", "alliance", "ally of", "allied with"), "ALLY_OF"),
    **dict.fromkeys(("enemy", "enemies", "enemy of", "foe", "nemesis"), "ENEMY_OF"),
    **dict.fromkeys(("rival", "rivals"), "RIVAL_OF"),
    **dict.fromkeys(("friend", "friends"), "FRIEND_OF"),
}
_INACTIVE = 1


@dataclass(frozen=True)
class Link:
    subject: Ref
    type: str
    object: Ref
    # What the file calls it, and whatever else it says of it.
    label: str
    remark: str = ""
    secret: bool = False
    weight: float | None = None


def links(page: Page, campaign: Campaign) -> list[Link]:
    """A link is secret if either end is. One to an entity that the export lacks is left out."""
    found = [*_places(page, campaign), *_groups(page, campaign), *_relations(page, campaign)]
    return list(dict.fromkeys(found))


def _link(page: Page | None, type: str, other: Page | None, label: str, row: Pivot | Relation | None) -> list[Link]:
    if not (page and other and page.kind and other.kind) or page is other:
        return []
    secret = page.secret or other.secret or bool(row and row.secret)
    return [Link(page.ref, type, other.ref, label, one_line(row.role) if isinstance(row, Pivot) else "", secret)]


def _places(page: Page, campaign: Campaign) -> Iterator[Link]:
    """A thing is in one place at a time: the first that players know of. It is present in the rest."""
    record, entity = page.record, page.record.entity
    # Older exports name the parent by its type's own id, such as an organisation's `organisation_id`.
    older = record.parent_location_id or getattr(record, f"{page.type}_id", None)
    parent = campaign.entity(entity.parent_id) or campaign.typed(page.type, older)
    found = _link(page, _PARENTS.get(page.type, "PART_OF"), parent, "Parent", None)
    for row in (*entity.entity_locations, *record.pivot_locations, *([] if page.type == "location" else [record])):
        found += _link(page, PLACEMENT, campaign.typed("location", row.location_id), "Location", row)
    places = [link for link in found if link.type == PLACEMENT] if page.kind != "CONCEPT" else []
    first = min(places, key=lambda link: link.secret, default=None)
    for link in found:
        is_further = link.type == PLACEMENT and (first is None or link.object != first.object)
        yield replace(link, type="PRESENT_IN") if is_further else link


def _groups(page: Page, campaign: Campaign) -> Iterator[Link]:
    record, typed = page.record, campaign.typed
    older = [record] if page.type == "character" else []
    for row in (*record.character_families, *older):
        yield from _link(page, "MEMBER_OF", typed("family", row.family_id), "Family", row)
    for row in (*record.character_races, *older):
        yield from _link(page, "OF_RACE", typed("race", row.race_id), "Race", row)
    for row in record.organisation_memberships:
        yield from _membership(page, typed("organisation", row.organisation_id), row)
    for row in record.members if page.type == "organisation" else ():
        member = typed("character", row.character_id)
        # As a rule the member's own file says it too.
        if member and all(each.organisation_id != record.id for each in member.record.organisation_memberships):
            yield from _membership(member, page, row)
    for row in record.entity.inventories:
        yield from _link(page, "OWNS", typed("item", row.item_id), "Inventory", row)
    for row in record.entity.abilities:
        yield from _link(page, "HAS_ABILITY", typed("ability", row.ability_id), "Ability", row)
    yield from _link(page, "CREATED_BY", campaign.entity(record.creator_id), "Creator", None)


def _membership(member: Page, organisation: Page | None, row: Pivot) -> list[Link]:
    if row.status_id == _INACTIVE:
        return _link(member, "FORMER_MEMBER_OF", organisation, "Former member of", row)
    return _link(member, "MEMBER_OF", organisation, "Member of", row)


def _relations(page: Page, campaign: Campaign) -> Iterator[Link]:
    for relation in page.record.entity.relationships:
        target = campaign.entity(relation.target_id)
        if target is None or _is_told_by_mirror(page, relation, target):
            continue
        label = one_line(relation.relation) if has_words(relation.relation) else "Related to"
        attitude = relation.attitude
        for link in _link(page, _type(relation), target, label[:200], relation):
            yield replace(link, remark=f"attitude {attitude:g}", weight=attitude / 100) if attitude else link


def _is_told_by_mirror(page: Page, relation: Relation, target: Page) -> bool:
    """Of twins that say the same, the one that players see counts, or else that of the older entity."""
    twins = (each for each in target.record.entity.relationships if each.target_id == page.record.entity.id)
    return any(
        (relation.mirror_id or twin.mirror_id)
        and (_type(twin), twin.attitude or 0) == (_type(relation), relation.attitude or 0)
        and (twin.secret, target.record.entity.id) < (relation.secret, page.record.entity.id)
        for twin in twins
    )


def _type(relation: Relation) -> str:
    words = regex.findall(r"[\p{L}\p{M}\p{N}]+", relation.relation.lower())
    return _USUAL.get(" ".join(words)) or "_".join(words).upper()[:100].rstrip("_") or "RELATED_TO"
