"""Entities: an interface, and a type for each kind."""

from typing import Any

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.assets import EntityAssetFields
from api.schema.cards import Card
from api.schema.claims import Claim, Memory, Relationship, State, claim_list, claim_of
from api.schema.connections import After, Connection, First, counted_list, long_list, page_of
from api.schema.evidence import visibility_of
from api.schema.filters import CURRENT, ClaimFilter, claims_wanted
from api.schema.history import Revision
from api.schema.library import Archetype
from api.schema.plans import PresenceSchedule, plan_of, plans_in
from api.schema.story_state import StoryValue, values_in
from graph.canon import entity as canon
from graph.canon.claim_reads import ClaimList, ClaimOrder, ClaimStatus, Direction, claim_pages, last_in_slots
from graph.canon.claims import ClaimKind
from graph.canon.entity_reads import EntityList, EntityOrder, entity_counts, entity_pages
from graph.canon.tree import ancestries, may_loop
from graph.canon.view import View
from graph.canon.vocabulary import placement_slot, relationship_type, state_slot
from graph.gate.details import Visibility
from graph.history.commits import history_pages
from graph.library.archetypes import find_archetypes
from graph.library.cards import find_cards
from graph.library.traits import CharacterRole, EntityKind, FactionScope, traits_of
from graph.paging import LARGEST_PAGE, Page
from graph.time import plans


@strawberry.interface(description="Someone, somewhere or something, as this view has it.")
class Entity(EntityAssetFields):
    view: strawberry.Private[View]
    entity: strawberry.Private[canon.Entity]
    id: strawberry.ID
    kind: EntityKind
    name: str
    description: str | None

    @strawberry.field(description="Its other names, former ones included.")
    def aliases(self) -> list[str]:
        return self.entity.aliases

    @strawberry.field(description="PUBLIC if any of its names is.")
    def visibility(self) -> Visibility:
        return visibility_of(self.entity.audience_at(self.view.known))

    @strawberry.field(description="What it derives from. Null in a character's view.")
    async def archetype(self, info: Info) -> Archetype | None:
        uid = self.entity.record.archetype
        found = await info.context.load(find_archetypes, uid) if uid and self.view.sees_all else None
        return Archetype.of(found) if found else None

    @strawberry.field
    async def parent(self, info: Info) -> "Entity | None":
        if not may_loop(self.view):
            last = await info.context.load(last_in_slots, (self.view, placement_slot(self.id)))
            parent = last.claim.object if last and last.status is ClaimStatus.CURRENT else None
        else:
            parent = next(iter((await info.context.load(ancestries, (self.view, str(self.id)))).ancestors), None)
        return await links.entity(info, self.view, parent)

    @strawberry.field(description="Nearest first.")
    async def ancestors(self, info: Info) -> list["Entity"]:
        return await links.entities(
            info, self.view, (await info.context.load(ancestries, (self.view, str(self.id)))).ancestors
        )

    @strawberry.field
    async def children(
        self, info: Info, first: First = 50, after: After = UNSET, order_by: EntityOrder = EntityOrder.NAME
    ) -> Connection["Entity"]:
        orphan = (await info.context.load(ancestries, (self.view, str(self.id)))).orphan if may_loop(self.view) else ""
        return entity_list(info, EntityList(self.view, order_by, parent=self.id, orphan=orphan), first, after)

    @strawberry.field(
        description="The value that a key holds at the view's time. Case and separators in the key do not matter."
    )
    async def state(self, info: Info, key: str) -> State | None:
        last = await info.context.load(last_in_slots, (self.view, state_slot(self.id, key[:1_000])))
        state = claim_of(self.view, last) if last and last.status is ClaimStatus.CURRENT else None
        return state if isinstance(state, State) else None

    @strawberry.field(description="Its meters, clocks and tracks, by key; or just the one with a `key`.")
    async def values(self, info: Info, key: str | None = UNSET) -> list[StoryValue]:
        return await values_in(info, self.view, str(self.id), self.kind, key)

    @strawberry.field(description="The claims about this entity or involving it.")
    def claims(
        self,
        info: Info,
        kinds: list[ClaimKind] | None = UNSET,
        status: list[ClaimStatus] | None = CURRENT,
        first: First = 50,
        after: After = UNSET,
        order_by: ClaimOrder = ClaimOrder.NEWEST,
        where: ClaimFilter | None = UNSET,
    ) -> Connection[Claim]:
        return claim_list(info, claims_wanted(self.view, self.id, kinds, status, order_by, where), first, after)

    @strawberry.field(description="Its current relationships.")
    def relationships(
        self,
        info: Info,
        type: str | None = UNSET,
        direction: Direction | None = Direction.BOTH,
        first: First = 50,
        after: After = UNSET,
        order_by: ClaimOrder = ClaimOrder.NEWEST,
    ) -> Connection[Relationship]:
        spelt = relationship_type(type) if isinstance(type, str) else None
        return claim_list(info, self._ties(spelt, direction or Direction.BOTH, order_by), first, after)

    @strawberry.field(description="The commits that changed it or a claim about it, newest first. Keepers only.")
    async def history(self, info: Info, first: First = 50, after: After = UNSET) -> Connection[Revision]:
        ask = (info.context.viewer, self.view, str(self.id))
        page = page_of(first, after, int)
        return await counted_list(info, history_pages, ask, page, lambda commit: Revision.of(commit, self.id))

    def _ties(self, type: str | None, direction: Direction, order: ClaimOrder) -> ClaimList:
        return ClaimList(self.view, self.id, (ClaimKind.RELATIONSHIP,), type=type, direction=direction, order=order)

    async def _holders(self, info: Info, type: str) -> list["Entity"]:
        ties = await info.context.load(
            claim_pages, (self._ties(type, Direction.IN, ClaimOrder.NEWEST), Page(LARGEST_PAGE))
        )
        return await links.entities(info, self.view, dict.fromkeys(tie.claim.subject for tie in ties.items))


@strawberry.type(description="A person or a creature.")
class Character(Entity):
    role: CharacterRole | None

    @strawberry.field(description="The card that it is an instance of. Null but in a keeper's own view.")
    async def card(self, info: Info) -> Card | None:
        uid = self.entity.record.card if self.view.sees_all and info.context.viewer.keeps else None
        found = await info.context.load(find_cards, uid) if uid else None
        return Card.of(found) if found else None

    @strawberry.field(description="The newest presence schedule that the view has.")
    async def presence(self, info: Info) -> PresenceSchedule | None:
        its = [each for each in await plans_in(info, self.view, plans.PresenceSchedule) if self.id in each.entities]
        return plan_of(self.view, its[-1]) if its else None

    @strawberry.field(description="What this character holds in memory.")
    def memories(
        self,
        info: Info,
        first: First = 50,
        after: After = UNSET,
        order_by: ClaimOrder = ClaimOrder.IMPORTANCE,
    ) -> Connection[Memory]:
        wanted = ClaimList(self.view, self.id, (ClaimKind.MEMORY,), order=order_by, direction=Direction.OUT)
        return claim_list(info, wanted, first, after)


@strawberry.type(description="A place.")
class Location(Entity):
    location_type: str | None = strawberry.field(
        description="City, building, region, planet, room, wilderness, or any other."
    )
    is_exterior: bool | None


@strawberry.type(description="An organisation, a people or a party.")
class Faction(Entity):
    faction_type: str | None = strawberry.field(
        description="Political, military, religious, guild, cult, company, or any other."
    )
    scope: FactionScope | None

    @strawberry.field(description="Whoever LEADS it.")
    async def leaders(self, info: Info) -> list[Entity]:
        return await self._holders(info, "LEADS")


@strawberry.type(description="An object.")
class Item(Entity):
    item_type: str | None = strawberry.field(
        description="Weapon, armor, artifact, tool, consumable, treasure, or any other."
    )
    is_magical: bool | None
    is_unique: bool | None

    @strawberry.field(description="Whoever OWNS it.")
    async def owners(self, info: Info) -> list[Entity]:
        return await self._holders(info, "OWNS")


@strawberry.type(description="An idea.")
class Concept(Entity):
    concept_type: str | None = strawberry.field(description="Belief, law, force, system, or any other.")
    is_abstract: bool | None


TYPES: dict[str, type[Entity]] = {each.__name__.upper(): each for each in Entity.__subclasses__()}


def entity_of(view: View, entity: canon.Entity) -> Entity:
    return TYPES[entity.kind](
        view=view,
        entity=entity,
        id=strawberry.ID(entity.uid),
        kind=EntityKind(entity.kind),
        name=entity.name,
        description=entity.record.description,
        **traits_of(entity.record),
    )


def entity_list(info: Info, wanted: EntityList, first: int | None, after: str | None) -> Connection[Any]:
    page = page_of(first, after, *wanted.order.place)
    return long_list(info, wanted, page, entity_pages, entity_counts, lambda entity: entity_of(wanted.view, entity))
