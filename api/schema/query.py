"""Where reading starts."""

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.archives import ArchiveQueries
from api.schema.cards import CardQueries
from api.schema.connections import After, Connection, First, counted_list, page_of
from api.schema.dice import DiceQueries
from api.schema.entities import Entity
from api.schema.library import Archetype, Multiverse, Omniverse, multiverse_list
from api.schema.personas import PersonaQueries
from api.schema.play_setup import PlayQueries
from api.schema.reviews import Review
from api.schema.rules import RulesQueries
from api.schema.tracker import TrackerQueries
from api.schema.universes import Universe, universe_list
from graph.access.viewer import Role
from graph.access.views import present_views
from graph.gate.review_reads import find_reviews
from graph.library.archetypes import archetype_pages
from graph.library.multiverses import read_omniverse
from graph.library.traits import EntityKind
from graph.universes.universes import UniverseList, find_presents


async def _universe(info: Info, ref: str | None) -> Universe | None:
    found = await info.context.load(find_presents, (info.context.viewer, ref)) if ref is not None else None
    return Universe.of(*found) if found else None


@strawberry.type(description="Whose token this is.")
class Viewer:
    name: str
    is_admin: bool
    role: Role | None = strawberry.field(description="Null for an admin, who is a keeper of every universe.")
    narrator: bool

    @strawberry.field(description="Null for an admin.")
    async def universe(self, info: Info) -> Universe | None:
        return await _universe(info, info.context.viewer.universe)

    @strawberry.field
    async def characters(self, info: Info) -> list[Entity]:
        viewer = info.context.viewer
        if not viewer.characters or await _universe(info, viewer.universe) is None:
            return []
        view = await info.context.load(present_views, (viewer, str(viewer.universe)))
        return list({each.id: each for each in await links.entities(info, view, viewer.characters)}.values())


@strawberry.type
class Query(ArchiveQueries, CardQueries, DiceQueries, PersonaQueries, PlayQueries, RulesQueries, TrackerQueries):
    @strawberry.field
    def viewer(self, info: Info) -> Viewer:
        viewer = info.context.viewer
        return Viewer(name=viewer.name, is_admin=viewer.is_admin, role=viewer.role, narrator=viewer.narrator)

    @strawberry.field(description="By id or name. Null if there is none, or it is not the viewer's to see.")
    async def universe(self, info: Info, ref: str) -> Universe | None:
        return await _universe(info, ref)

    @strawberry.field(description="By name. With `deleted`, the deleted ones instead, for admins.")
    async def universes(
        self, info: Info, first: First = 50, after: After = UNSET, deleted: bool = False
    ) -> Connection[Universe]:
        return await universe_list(info, UniverseList(info.context.viewer, deleted=deleted), first, after)

    @strawberry.field(description="In any universe of the viewer's. Keepers see every review; anyone else, their own.")
    async def review(self, info: Info, id: strawberry.ID) -> Review | None:
        found = await info.context.load(find_reviews, (info.context.viewer, str(id)))
        return Review.of(found) if found else None

    @strawberry.field(description="Admins only.")
    async def omniverse(self, info: Info) -> Omniverse:
        return Omniverse.of(await info.context.read(read_omniverse, info.context.viewer))

    @strawberry.field(description="By name. Admins only.")
    async def multiverses(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Multiverse]:
        return await multiverse_list(info, first, after)

    @strawberry.field(description="By name. Keepers only.")
    async def archetypes(
        self, info: Info, kind: EntityKind | None = UNSET, first: First = 50, after: After = UNSET
    ) -> Connection[Archetype]:
        return await counted_list(
            info,
            archetype_pages,
            (info.context.viewer, kind or None),
            page_of(first, after, str),
            Archetype.of,
        )
