"""What one seat knows of a game: canon and the stage, in private and with no model."""

from dataclasses import dataclass
from functools import cached_property

from graph.canon.claim_reads import ClaimList, claim_pages
from graph.canon.entity import Entity
from graph.canon.resolver import Channel, Scene, why_unbound
from graph.canon.view import View
from graph.canon.wording import sentence
from graph.errors import RefusedError
from graph.ids import digest
from graph.library.traits import EntityKind
from graph.paging import Page
from graph.stage.folding import stage_of
from graph.stage.sittings import Sitting, sitting_at
from graph.stage.stage import Stage
from graph.stage.world import StagedWorld
from nlp.deeds import bare
from play.loop.seats import Seat
from play.loop.wording import STRANGER, capital, staged_lines, the
from play.rules.sheets import keys_of, sheet_of
from play.rules.shelf import rules_for

MOST_FACTS = 30
_WATCHED_TURNS = 50


@dataclass(frozen=True)
class Outlook:
    """A scene as one seat has it. With no scene yet, it is canon alone."""

    seat: Seat
    sitting: Sitting | None
    view: View

    @classmethod
    def of(cls, seat: Seat) -> "Outlook":
        scene = seat.latest_scene(seat.store)
        return cls(seat, scene and sitting_at(seat.store, seat.universe, scene.uid), seat.own_view(seat.view))

    @cached_property
    def world(self) -> StagedWorld:
        store = self.seat.store
        return StagedWorld(store, self.view, stage_of(store, self.view, self.sitting) if self.sitting else Stage())

    @cached_property
    def place(self) -> Entity | None:
        moved = self.world.stage.standing.place
        uid = moved.uid if moved else self.sitting and self.sitting.scene.location
        return self.world.with_id(uid) if uid else None

    @property
    def partner(self) -> Entity | None:
        partner = self.world.stage.standing.partner
        return self.world.with_id(partner.uid) if partner else None

    @cached_property
    def company(self) -> list[Entity]:
        extras = (each.uid for each in self.world.stage.standing.extras)
        self.world.load(uids := [*(self.sitting.scene.participants if self.sitting else self.seat.party), *extras])
        return list({each.uid: each for uid in uids if (each := self.world.with_id(uid))}.values())

    @cached_property
    def holdings(self) -> dict[Entity, list[Entity]]:
        """What is in the place, and what each of the company has."""
        holders = [*filter(None, [self.place]), *self.company]
        there = {each.uid for each in self.company}
        contents = self.world.contents([each.uid for each in holders])
        return {
            holder: [each for each in its if each.uid not in there]
            for holder, its in zip(holders, contents, strict=True)
        }

    @cached_property
    def revision(self) -> str:
        """It is made only of what the seat may read, so no secret moves it."""
        if (sitting := self.sitting) is None:
            return digest()
        turns = [
            (
                each.uid,
                each.text,
                len(each.swipes or ()),
                (each.ruling or {}).get("lines"),
                *map((each.views or {}).get, self.view.knowers),
            )
            for each in sitting.turns(self.seat.store, sitting.length - _WATCHED_TURNS)
        ]
        scene, timelines = sitting.scene, [(each.uid, each.is_selected) for each in sitting.timelines]
        return digest(
            scene.uid, scene.title, scene.status, sitting.sealed, timelines, turns, *staged_lines(self.world).values()
        )

    def find(self, mention: str, kind: str | None = None) -> Entity:
        near = [each.uid for holder, its in self.holdings.items() for each in (holder, *its)]
        found = self.world.resolve(bare(mention), kind, Scene(Channel.PROSE, self.seat.character, tuple(near)))
        if found.entity is None:
            raise RefusedError([why_unbound(mention, found, kind)])
        return found.entity

    def facts(self, entity: Entity) -> list[str]:
        world, staged = self.world, staged_lines(self.world, entity.uid)
        overruled = {slot for slot, _ in world.stage.holding(self.view)}
        (page,) = claim_pages(world.database, [(ClaimList(self.view, entity.uid), Page(MOST_FACTS))])
        claims = [
            each.claim for each in page.items if each.claim.slot not in overruled and each.claim.text != entity.name
        ]
        world.load(uid for each in claims for uid in each.entities)
        known = [sentence(each, lambda uid: its.name if (its := world.with_id(uid)) else STRANGER) for each in claims]
        more = [f"These are the newest {MOST_FACTS}."] * page.has_next
        lines = [
            *filter(None, [entity.record.description]),
            *(f"{each} (staged)" for each in staged.values()),
            *known,
            *more,
        ]
        return [capital(the(entity.name)), *(lines or ["Nothing more is known."])]

    def sheet(self, entity: Entity) -> list[str]:
        rules = rules_for(self.seat.store, self.seat.story.game_system)
        states = self.world.states([entity.uid], keys_of(rules))[entity.uid]
        if not (states or self.view.sees_all or entity.uid == self.seat.character):
            return [f"You know nothing of {the(entity.name)}'s sheet."]
        carried = [each.name for each in self.world.contents([entity.uid])[0] if each.kind == EntityKind.ITEM]
        return [
            f"{capital(entity.name)} ({rules.name})",
            *sheet_of(rules, states).lines,
            *[f"Carries: {', '.join(carried)}"] * bool(carried),
        ]
