"""From an id to its entity or claim, for the types that those in turn refer to."""

import asyncio
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import strawberry

from api.context import Info
from graph.canon.claim_reads import claims_by_id
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View

if TYPE_CHECKING:
    from api.schema.claims import Claim
    from api.schema.entities import Entity

AnEntity = Annotated["Entity", strawberry.lazy("api.schema.entities")]


async def entities(info: Info, view: View, uids: Iterable[str | None]) -> "list[Entity]":
    """Those that the view has."""
    from api.schema.entities import entity_of

    found = await asyncio.gather(*(info.context.load(entities_by_id, (view, uid)) for uid in uids if uid))
    return [entity_of(view, each) for each in found if each]


async def entity(info: Info, view: View, uid: str | None) -> "Entity | None":
    return next(iter(await entities(info, view, [uid])), None)


async def claims(info: Info, view: View, uids: Iterable[str | None]) -> "list[Claim]":
    """Those that the view has."""
    from api.schema.claims import claim_of

    found = await asyncio.gather(*(info.context.load(claims_by_id, (view, uid)) for uid in uids if uid))
    return [claim_of(view, each) for each in found if each]


async def claim(info: Info, view: View, uid: str | None) -> "Claim | None":
    return next(iter(await claims(info, view, [uid])), None)
