"""What the engine works with while it rules on one turn, under the universe's lock."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random
from typing import Any

from graph.canon.entity import Entity
from graph.canon.resolver import Channel, Reason, Resolution, Scene, why_unbound
from graph.errors import ErrorCode, RefusedError, refusal
from graph.house_rules.in_force import note_use, rules_in_force
from graph.house_rules.models import HouseRule
from graph.ids import is_entity_id
from graph.inputs import LONGEST_NAME, LONGEST_PROSE
from graph.stage.folding import keep_stage, stage_of
from graph.stage.rulings import Deed, Effect, Ruling, Standing, Thing
from graph.stage.sittings import Sitting, sitting_at
from graph.stage.stage import Stage
from graph.stage.world import StagedWorld
from graph.stories import models, transcripts
from graph.stories.lifecycle import must_take_turns
from graph.stories.models import Speaker, Turn, TurnKind
from graph.stories.turns import own_character
from graph.stories.writing import Writing
from nlp.deeds import bare, has_adverbial
from nlp.names import occurs_in
from play.dice.rolling import chance_from
from play.loop.seats import Seat, todays
from play.loop.wording import STRANGER, capital, the
from play.rules.checks import Check
from play.rules.sheets import Sheet, keys_of, sheet_of
from play.rules.shelf import rules_for
from play.rules.systems import GameRules

# How many turns back narration may have brought up something that is then taken, or someone who is then faced.
_MEMORY = 20


class Referee:
    """It reads three worlds: the `truth`, the `mind` in which the player's words resolve, and what all present know."""

    def __init__(self, seat: Seat, writing: Writing, sitting: Sitting, actor: str | None) -> None:
        must_take_turns(sitting.story, sitting.scene)
        self.seat, self.writing, self.sitting, self.database = seat, writing, sitting, writing.transaction
        whole = writing.view.as_keeper()
        self.stage = stage_of(self.database, whole, sitting)
        self.truth = StagedWorld(self.database, whole, self.stage)
        self.truth.load([*sitting.scene.participants, sitting.scene.location])
        self.present = list(
            dict.fromkeys(each.uid for uid in sitting.scene.participants if (each := self.truth.with_id(uid)))
        )
        self.actor = actor
        self._is_trusted = bool(seat.viewer.sees_all and (sitting.story.narrator_knows_secrets or not self.actor))
        self.mind = (
            self.truth
            if self._is_trusted
            else StagedWorld(self.database, whole.common_to([str(self.actor)]), self.stage)
        )
        self._lines: list[str] = []
        self._checks: list[Check] = []
        self._effects: list[Effect] = []
        self._before = self.stage.standing
        # Those that it has recorded, in this scene and in any that followed from it.
        self.turns: list[Turn] = []

    @classmethod
    def at(cls, seat: Seat, writing: Writing, sitting: Sitting) -> "Referee":
        if seat.viewer.sees_all:
            return cls(seat, writing, sitting, seat.character)
        own = own_character(writing.transaction, writing.view, sitting.scene, Speaker.PLAYER, seat.character)
        return cls(seat, writing, sitting, own)

    def moved_to(self, scene: models.Scene) -> "Referee":
        following = Referee(self.seat, self.writing, sitting_at(self.database, scene.universe, scene.uid), self.actor)
        following.turns = self.turns
        return following

    @cached_property
    def _common(self) -> StagedWorld:
        readers = todays(self.database, self.truth.view, sorted(self.sitting.audience.characters))
        return StagedWorld(self.database, self.truth.view.common_to(readers), self.stage)

    @cached_property
    def rules(self) -> GameRules:
        return rules_for(self.database, self.sitting.story.game_system)

    @cached_property
    def chance(self) -> Random:
        """With a seed, the same turn of the same scene rolls the same, so that undoing it wins nothing."""
        seed, scene = self.sitting.story.seed, self.sitting.scene
        return chance_from(seed and f"{seed}/{scene.title}/{self.sitting.length}")

    @property
    def house(self) -> list[HouseRule]:
        scene = self.sitting.scene
        return rules_in_force(self.database, scene.universe, scene.story, scene.uid)

    @property
    def standing(self) -> Standing:
        return self.stage.standing

    @property
    def place(self) -> Thing | None:
        uid = self.stage.id_of(self.standing.place) if self.standing.place else self.sitting.scene.location
        return self.thing(entity) if uid and (entity := self.truth.with_id(uid)) else None

    @property
    def company(self) -> list[str]:
        return list(dict.fromkeys([*self.present, *map(self.stage.id_of, self.standing.extras)]))

    @property
    def players(self) -> list[str]:
        return [
            uid
            for uid in self.present
            if uid in self.seat.party or (uid == self.actor and not self.seat.viewer.sees_all)
        ]

    @property
    def has_staged(self) -> bool:
        return bool(self._effects) or self.standing != self._before

    @property
    def has_ruled(self) -> bool:
        return bool(self._lines)

    def require_actor(self) -> str:
        if self.actor is None:
            raise refusal(ErrorCode.INVALID, "A character has to do that. Say whom you play.", "input", "character")
        return self.actor

    def thing(self, entity: Entity) -> Thing:
        return self.truth.thing(entity.uid)

    def name(self, uid: str, typed: str = "") -> str:
        """One that all present know, or else what the player called it."""
        entity = self._common.with_id(uid) or (self.truth.with_id(uid) if self._is_trusted else None)
        return the(entity.name) if entity else the(bare(typed)) or STRANGER.lower()

    def place_name(self, place: Thing) -> str | None:
        """For where a scene turns out to be, which not even the game master has said."""
        world = self.truth if self._is_trusted and self.actor else self._common
        return the(entity.name) if (entity := world.with_id(place.uid)) else None

    def resolve(self, mention: str, kind: str | None, near: Iterable[str] = ()) -> Resolution:
        channel = Channel.EXACT if has_adverbial(mention) else Channel.PROSE
        return self.mind.resolve(bare(mention), kind, Scene(channel, self.actor, (*self.company, *near)))

    def require(self, mention: str, kind: str | None) -> Entity:
        found = self.resolve(mention, kind)
        if found.entity is None:
            raise RefusedError([why_unbound(mention, found, kind)])
        return found.entity

    def was_told_of(self, phrase: str) -> bool:
        """Whether the scene has lately had it from the narrator or a character."""
        place = self.place and self.mind.with_id(self.place.uid)
        told = [each.text for each in self._recent if each.speaker not in (Speaker.PLAYER, Speaker.SYSTEM)]
        texts = [*told, self.sitting.scene.purpose, place and place.record.description]
        return any(occurs_in(bare(phrase), text) for text in texts if text)

    @cached_property
    def _recent(self) -> list[Turn]:
        return self.sitting.turns(self.database, self.sitting.length - _MEMORY)

    def mint(self, found: Resolution, kind: str, phrase: str) -> Thing | None:
        """Only what matches nothing. A mention that could mean several, or something of another kind, makes no twin."""
        name = phrase if phrase.startswith("The ") else bare(phrase)
        if found.reason is not Reason.NEW or len(name) > LONGEST_NAME or is_entity_id(name):
            return None
        self.effect(Effect(deed=Deed.MINT, subject=(thing := Thing.minted(kind, name))))
        return thing

    def sheets(self, uids: Sequence[str]) -> dict[str, Sheet]:
        today = {uid: self.stage.became.get(uid, uid) for uid in uids}
        states = self.truth.states(list(today.values()), keys_of(self.rules))
        return {uid: sheet_of(self.rules, states[now]) for uid, now in today.items()}

    def is_helpless(self, uid: str) -> bool:
        sheet, health = self.sheets([uid])[uid], self.rules.health
        return sheet.is_dead or (health is not None and sheet.left(health) <= 0 < sheet.values[health.max_key])

    def say(self, *lines: str) -> None:
        self._lines += map(capital, lines)

    def rolled(self, *checks: Check) -> None:
        self._checks += checks
        self.used([uid for each in checks for uid in each.house_rules])

    def used(self, house_rules: Sequence[str]) -> None:
        note_use(self.database, self.sitting.scene.universe, house_rules)

    def effect(self, effect: Effect) -> None:
        """Whoever sees something done to what play has minted knows of it from then on."""
        mints = [Effect(deed=Deed.MINT, subject=each) for each in effect.things if each.name]
        new = [
            each for each in dict.fromkeys([*mints, effect]) if each.deed is not Deed.MINT or each not in self._effects
        ]
        self._effects += new
        self._restage(self.stage.with_effects(new, self.sitting.audience))

    def stand(self, **changed: Any) -> None:
        self._restage(self.stage.model_copy(update={"standing": self.standing.model_copy(update=changed)}))

    def _restage(self, stage: Stage) -> None:
        self.stage = self.truth.stage = self.mind.stage = self._common.stage = stage

    def record(self, text: str | None = None, kind: TurnKind = TurnKind.RULING) -> Turn:
        """With no text, the turn is the game's own, and says what was ruled."""
        is_ruled = self.has_ruled or self.has_staged
        checks = tuple(each.model_dump(mode="json") for each in self._checks)
        ruling = Ruling(lines=tuple(self._lines), checks=checks, effects=tuple(self._effects), standing=self.standing)
        if text is None or kind in (TurnKind.NARRATION, TurnKind.CLOSING):
            speaker, entity = Speaker.GM if text else Speaker.SYSTEM, None
        else:
            speaker, entity = Speaker.PLAYER if self.actor in self.players else Speaker.CHARACTER, self.actor
        if self.has_staged or not (self.sitting.cache and self.sitting.cache.basis == self.sitting.basis):
            keep_stage(self.database, self.sitting, self.stage)
        turn, self.sitting = transcripts.append(
            self.writing,
            self.sitting,
            self.seat.viewer.name,
            text or " ".join(self._lines)[:LONGEST_PROSE],
            speaker=speaker,
            entity=entity,
            kind=kind,
            ruling=ruling.to_json() if is_ruled else None,
        )
        self._lines, self._checks, self._effects, self._before = [], [], [], self.standing
        self.turns.append(turn)
        return turn
