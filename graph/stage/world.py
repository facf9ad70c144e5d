"""Canon with a stage laid over it, as one view has both. It is the resolver's roster inside a scene."""

from collections.abc import Iterable, Sequence

from graph.canon.claim_reads import ClaimStatus, last_in_slots
from graph.canon.claims import Name
from graph.canon.entity import Entity
from graph.canon.entity_reads import EntityList, entities_by_id, entities_by_name, entity_pages
from graph.canon.records import Record
from graph.canon.resolver import Resolution, Scene, resolve
from graph.canon.state_reads import states_of
from graph.canon.view import View
from graph.canon.vocabulary import name_slot, placement_slot, state_slot
from graph.paging import Page
from graph.stage.rulings import Deed, Effect, Thing
from graph.stage.stage import Stage
from graph.store.database import Database
from nlp.names import name_key

MOST_CONTENTS = 50


class StagedWorld:
    """It remembers the entities that it reads, so it is for one request. `stage` may be replaced meanwhile."""

    def __init__(self, database: Database, view: View, stage: Stage) -> None:
        self.database, self.view, self.stage = database, view, stage
        self._entities: dict[str, Entity | None] = {}

    def load(self, uids: Iterable[str | None]) -> None:
        wanted = [uid for uid in dict.fromkeys(uids) if uid and uid not in self._entities and not self.minted(uid)]
        self._entities |= zip(wanted, entities_by_id(self.database, [(self.view, uid) for uid in wanted]), strict=True)

    def minted(self, uid: str) -> Thing | None:
        effect = self.stage.last(self.view, name_slot(uid))
        return effect.subject if effect else None

    def thing(self, uid: str) -> Thing:
        return self.minted(uid) or Thing(uid=uid)

    def with_id(self, uid: str) -> Entity | None:
        uid = self.stage.became.get(uid, uid)
        if thing := self.minted(uid):
            name = Name(subject=uid, text=thing.name, uid=uid, order=0, rank=0, secret=False)
            name.derive()
            return Entity.of([Record.CLASSES[str(thing.kind)](uid=uid), name], self.view)
        self.load([uid])
        return self._entities[uid]

    def named(self, key: str) -> list[Entity]:
        (stored,) = entities_by_name(self.database, [(self.view, key)])
        staged = (each.subject for _, each in self.stage.holding(self.view) if each.deed is Deed.MINT)
        minted = [self.with_id(each.uid) for each in staged if each and name_key(str(each.name)) == key]
        # A keeper's view may have a secret namesake, of which those who minted this one know nothing.
        return list(filter(None, minted)) or stored

    def resolve(self, mention: str, kind: str | None, scene: Scene) -> Resolution:
        """Of namesakes, the only one at hand is meant."""
        self.load(scene.entities)
        found = resolve(mention, self, kind, scene)
        near = [each for each in found.candidates if each.uid in scene.at_hand and kind in (None, each.kind)]
        return resolve(near[0].uid, self, kind, scene) if len(near) == 1 else found

    def parent_of(self, uid: str) -> str | None:
        if moved := self.stage.last(self.view, placement_slot(uid)):
            return self._destination(moved)
        (last,) = last_in_slots(self.database, [(self.view, placement_slot(uid))])
        return last.claim.object if last and last.status is ClaimStatus.CURRENT else None

    def contents(self, holders: Sequence[str]) -> list[list[Entity]]:
        """Of each, what was put there on the stage, and the first by name of what canon has there."""
        asks = [(EntityList(self.view, parent=uid), Page(MOST_CONTENTS)) for uid in holders]
        stored = [page.items for page in entity_pages(self.database, asks)]
        self._entities |= {each.uid: each for its in stored for each in its}
        moves = (each for _, each in self.stage.holding(self.view) if each.deed is Deed.MOVE)
        moved = {self.stage.id_of(each.subject): self._destination(each) for each in moves if each.subject}
        come = [[uid for uid, place in moved.items() if place == holder][:MOST_CONTENTS] for holder in holders]
        self.load(uid for its in come for uid in its)
        return [
            [*filter(None, map(self.with_id, arrived)), *(each for each in its if each.uid not in moved)]
            for arrived, its in zip(come, stored, strict=True)
        ]

    def states(self, uids: Sequence[str], keys: Sequence[str]) -> dict[str, dict[str, str]]:
        stored = states_of(self.database, self.view, uids, keys) if uids else {}
        return {
            uid: stored.get(uid, {})
            | {key: each.text for key in keys if (each := self.stage.last(self.view, state_slot(uid, key)))}
            for uid in uids
        }

    def _destination(self, move: Effect) -> str | None:
        return self.stage.id_of(move.others[0]) if move.others else None
