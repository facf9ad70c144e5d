"""One view of a universe's canon."""

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.answers import AnswerCanon
from api.schema.change_inputs import SceneInput
from api.schema.claims import Claim, claim_list
from api.schema.connections import After, Connection, First
from api.schema.contexts import ContextCanon
from api.schema.contradictions import ContradictionCanon
from api.schema.entities import Entity, entity_list, entity_of
from api.schema.filters import CURRENT, ClaimFilter, EntityFilter, claims_wanted, narrowed
from api.schema.goals import GoalCanon
from api.schema.lorebook import LorebookCanon
from api.schema.network import NetworkCanon
from api.schema.payloads import as_sent
from api.schema.search import SearchCanon
from api.schema.story_canon import StoryCanon
from api.schema.surroundings import SurroundingsCanon
from api.schema.vocabulary import Mention
from graph.canon import mentions
from graph.canon.claim_reads import ClaimOrder, ClaimStatus
from graph.canon.claims import ClaimKind
from graph.canon.entity_reads import EntityList, EntityOrder
from graph.canon.resolver import NO_SCENE, Reason, why_unbound
from graph.contexts.naming import MOST_CHARACTERS, named_in
from graph.errors import ErrorCode, RefusedError, refusal
from graph.ids import digest
from graph.library.traits import EntityKind
from nlp.activating_chats import Message


@strawberry.type(description="What a mention means.")
class Resolution:
    reason: Reason
    entity: Entity | None
    candidates: list[Entity] = strawberry.field(description="The matches that did not bind, or near spellings.")


@strawberry.type(description="An entity that a text names.")
class Naming:
    entity: Entity
    name: str = strawberry.field(description="The name or alias that was used, or the part of a character's name.")


@strawberry.type(description="One consistent view of a universe. Everything reached from it is seen the same way.")
class Canon(
    StoryCanon,
    LorebookCanon,
    SearchCanon,
    AnswerCanon,
    ContextCanon,
    SurroundingsCanon,
    ContradictionCanon,
    NetworkCanon,
    GoalCanon,
):
    @strawberry.field(description="The commit that this view stands at.")
    def as_of(self) -> int:
        return self.view.head

    @strawberry.field(
        description="Equal for views that give the same answers. Cache an entity or a claim by this and its id."
    )
    def cache_key(self) -> str:
        return digest(self.view)

    @strawberry.field(description="Null if nothing matches; an AMBIGUOUS_ENTITY error if several do.")
    async def entity(self, info: Info, ref: Mention, kind: EntityKind | None = UNSET) -> Entity | None:
        resolution = await info.context.load(mentions.resolutions, mentions.Mention(self.view, ref, kind or None))
        if resolution.reason is Reason.AMBIGUOUS:
            raise RefusedError([why_unbound(ref, resolution)])
        return entity_of(self.view, resolution.entity) if resolution.entity else None

    @strawberry.field(description="With a `prefix`, those that have a name or an alias beginning so.")
    def entities(
        self,
        info: Info,
        kind: EntityKind | None = UNSET,
        first: First = 50,
        after: After = UNSET,
        prefix: str | None = UNSET,
        order_by: EntityOrder = EntityOrder.NAME,
        where: EntityFilter | None = UNSET,
    ) -> Connection[Entity]:
        fields = (("kind", kind),) if kind else ()
        wanted = EntityList(self.view, order_by, fields, (prefix or "").strip()[:1_000] or None)
        return entity_list(info, narrowed(wanted, where), first, after)

    @strawberry.field(description="In any status.")
    async def claim(self, info: Info, id: strawberry.ID) -> Claim | None:
        return await links.claim(info, self.view, id)

    @strawberry.field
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
        return claim_list(info, claims_wanted(self.view, None, kinds, status, order_by, where), first, after)

    @strawberry.field(description="What the gate would make of a mention. Writes nothing.")
    async def resolve(
        self, info: Info, mention: str, kind: EntityKind | None = UNSET, scene: SceneInput | None = UNSET
    ) -> Resolution:
        around = await info.context.read(mentions.read_scene, self.view, as_sent(scene)) if scene else NO_SCENE
        asked = mentions.Mention(self.view, mention, kind or None, around)
        resolution = await info.context.load(mentions.resolutions_with_suggestions, asked)
        return Resolution(
            reason=resolution.reason,
            entity=entity_of(self.view, resolution.entity) if resolution.entity else None,
            candidates=[entity_of(self.view, each) for each in resolution.candidates],
        )

    @strawberry.field(
        description=f"The entities that a text of up to {MOST_CHARACTERS:,} characters names, in any letter case. "
        "Namesakes are all given."
    )
    async def named_in(self, info: Info, text: str) -> list[Naming]:
        if len(text) > MOST_CHARACTERS:
            raise refusal(ErrorCode.TOO_LARGE, f"The text is over {MOST_CHARACTERS:,} characters.", "text")
        found = await info.context.read(named_in, self.view, [Message(text)])
        return [Naming(entity=entity_of(self.view, entity), name=name) for entity, name in found]
