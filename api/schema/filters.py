"""What narrows a list of entities or claims."""

from dataclasses import replace

import strawberry
from strawberry import UNSET

from api.schema.change_inputs import EntityFieldsInput
from api.schema.detail_inputs import omissible
from graph.canon.claim_reads import ClaimList, ClaimOrder, ClaimStatus
from graph.canon.claims import ClaimKind
from graph.canon.entity_reads import EntityList
from graph.canon.records import Authority
from graph.canon.view import View
from graph.gate.details import Visibility

CURRENT = [ClaimStatus.CURRENT]


@strawberry.input(description="An entity must meet all that is given. Letter case does not matter.")
class EntityFilter:
    fields: EntityFieldsInput | None = UNSET
    archetype: strawberry.ID | None = omissible("Matches nothing in a character's view.")
    state_key: str | None = omissible("It has a current state under this key.")
    state_value: str | None = omissible("And that state has this value.")


@strawberry.input(description="A claim must meet all that is given.")
class ClaimFilter:
    authority: Authority | None = UNSET
    visibility: Visibility | None = UNSET
    domain: str | None = omissible("Of an axiom.")
    is_own: bool | None = omissible(
        "Among an entity's claims, whether it is the subject. Among all claims, whether there is no subject."
    )


def narrowed(wanted: EntityList, where: EntityFilter | None) -> EntityList:
    if not where:
        return wanted
    given = vars(where.fields) if where.fields else {}
    fields = [(name, value) for name, value in given.items() if value is not UNSET and value is not None]
    if where.archetype:
        fields.append(("archetype", where.archetype if wanted.view.sees_all else ""))
    return replace(
        wanted,
        fields=(*wanted.fields, *fields),
        state_key=where.state_key or None,
        state_value=where.state_value or None,
    )


def claims_wanted(
    view: View,
    entity: str | None,
    kinds: list[ClaimKind] | None,
    status: list[ClaimStatus] | None,
    order: ClaimOrder,
    where: ClaimFilter | None,
) -> ClaimList:
    where = where or ClaimFilter()
    return ClaimList(
        view,
        entity,
        kinds=tuple(kinds) if isinstance(kinds, list) else None,
        statuses=tuple(ClaimStatus if status is None else status),
        order=order,
        authority=where.authority or None,
        secret=where.visibility is Visibility.SECRET if where.visibility else None,
        domain=where.domain or None,
        own=None if where.is_own is UNSET else where.is_own,
    )
