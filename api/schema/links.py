"""From an id to its entity or claim, for the types that those in turn refer to."""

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
Found = dict[str, "Entity"]


async def found(info: Info, view: View, uids: Iterable[str | None]) -> Found:
    """Those that the view has, by the id that was asked for."""
    from api.schema.entities import entity_of

    asked = [uid for uid in dict.fromkeys(uids) if uid]
    answers = await info.context.load_all(entities_by_id, [(view, uid) for uid in asked])
    return {uid: entity_of(view, each) for uid, each in zip(asked, answers, strict=True) if each}


async def entities(info: Info, view: View, uids: Iterable[str | None]) -> "list[Entity]":
    """Those that the view has."""
    asked = [uid for uid in uids if uid]
    by_id = await found(info, view, asked)
    return [by_id[uid] for uid in asked if uid in by_id]


async def entity(info: Info, view: View, uid: str | None) -> "Entity | None":
    return (await found(info, view, [uid])).get(uid or "")


async def claims(info: Info, view: View, uids: Iterable[str | None]) -> "list[Claim]":
    """Those that the view has."""
    from api.schema.claims import claim_of

    answers = await info.context.load_all(claims_by_id, [(view, uid) for uid in uids if uid])
    return [claim_of(view, each) for each in answers if each]


async def claim(info: Info, view: View, uid: str | None) -> "Claim | None":
    return next(iter(await claims(info, view, [uid])), None)
