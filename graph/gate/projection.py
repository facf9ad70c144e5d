"""The present-day projection: entities, INSIDE and relationships as plain nodes and edges."""

from collections.abc import Sequence

from cypher.statements import CANON, statement
from graph.canon.claims import Claim, Name, Placement, Relationship
from graph.canon.entity import Entity
from graph.canon.identities import PROJECTED, Identity, Tie
from graph.canon.records import EntityRecord
from graph.canon.vocabulary import placement_slot
from graph.gate.draft import Draft, Effect
from graph.gate.lookups import By
from graph.gate.loops import claims_touched
from graph.library.traits import traits_of
from graph.store.database import Database, Row

ENTITIES = statement(f"{CANON}/project_entities")
EDGES = statement(f"{CANON}/project_edges")


def entity_row(universe: str, uid: str, entity: Entity | None, now: int) -> Row:
    if entity is None or entity.uid != uid:
        node, archetype = Identity(universe=universe, uid=uid), None
    else:
        shown = {"name": entity.name, "aliases": entity.aliases, "description": entity.record.description}
        shown |= traits_of(entity.record)
        node = PROJECTED[entity.kind](universe=universe, uid=uid, secret=entity.audience_at(now).secret, **shown)
        archetype = entity.record.archetype
    return {
        "uid": uid,
        "labels": node.inherited_labels(),
        "properties": node.to_row(),
        "archetype": archetype,
    }


def edge_row(claim: Claim, now: int) -> Row:
    spelt, weight = (claim.type, claim.weight) if isinstance(claim, Relationship) else ("INSIDE", None)
    properties = Tie.deflate(
        {"claim": claim.uid, "secret": claim.audience_at(now).secret, "weight": weight}, skip_empty=True
    )
    return {"subject": claim.subject, "object": claim.object, "type": spelt, "properties": properties}


class Projection:
    """What a draft changes in the projection. Made before anything is written."""

    def __init__(self, draft: Draft, effects: Sequence[Effect]) -> None:
        self._universe, now = draft.view.universe, draft.clock.instant
        claims = [*claims_touched(draft, effects), *draft.crossed()]
        described = [record.uid for effect in effects for record in effect if isinstance(record, EntityRecord)]
        entities = dict.fromkeys([*described, *(str(claim.subject) for claim in claims if isinstance(claim, Name))])
        draft.load(By.ENTITY, entities)
        self._entities = [entity_row(self._universe, uid, draft.with_id(uid), now) for uid in entities]

        moved = dict.fromkeys(str(claim.subject) for claim in claims if isinstance(claim, Placement))
        draft.load_slots((placement_slot(uid), draft.clock.instant) for uid in moved)
        self._unplaced = [uid for uid in moved if uid not in draft.minted]
        self.drawn = [edge_row(place, now) for uid in moved if (place := draft.placement_of(uid)) and place.object]
        self._gone: list[Row] = []
        for uid in dict.fromkeys(claim.uid for claim in claims if isinstance(claim, Relationship)):
            if isinstance(was := draft.stored.get(uid), Relationship):
                self._gone.append({"subject": was.subject, "object": was.object, "claim": uid})
            if isinstance(tie := draft.peek(uid), Relationship) and draft.holds(tie):
                self.drawn.append(edge_row(tie, now))

    def apply(self, transaction: Database) -> None:
        """All but the edges to be `drawn`, which go with the commit itself."""
        transaction.run_batched(ENTITIES, self._entities, universe=self._universe)
        if self._unplaced or self._gone:
            transaction.run(EDGES, universe=self._universe, unplaced=self._unplaced, gone=self._gone, drawn=[])
