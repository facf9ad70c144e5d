"""What the prose of a scene may propose. The engine's rulings come first, and narration has the least say."""

from collections.abc import Sequence
from dataclasses import replace

from graph.canon.resolver import Channel, Reason, Scene
from graph.canon.view import View
from graph.canon.vocabulary import placement_slot, state_slot
from graph.errors import quoted
from graph.ids import is_entity_id
from graph.library.traits import EntityKind
from graph.protection.protecting import protected_claims
from graph.stage.folding import net_effects, stage_of
from graph.stage.sittings import sitting_at
from graph.stage.world import StagedWorld
from graph.store.database import Database
from graph.stories.models import Speaker, Turn, TurnKind
from graph.tracker.material import Material
from nlp.names import name_key
from nlp.tracking.values import Finding, Shape

_STUBS = (EntityKind.CHARACTER, EntityKind.LOCATION)


def as_prose_may_say(
    database: Database, view: View, material: Material, turns: Sequence[Turn], findings: Sequence[Finding]
) -> list[Finding | str | None]:
    """For each finding, what it comes to, or why it is left out, or None if it introduces what is there already.

    Entities come before what refers to them.
    """
    sitting = sitting_at(database, view.universe, material.uid)
    if not (sitting.story.driver and findings):
        return list(findings)
    prose = _Prose(StagedWorld(database, view, stage_of(database, view, sitting)), material, turns)
    return [prose.judged(each) for each in findings]


class _Prose:
    def __init__(self, world: StagedWorld, material: Material, turns: Sequence[Turn]) -> None:
        self.world, self.turns, stage = world, {each.uid: each for each in turns}, world.stage
        effects = [effect for _, effect in net_effects(turns).values()]
        self.ruled = {stage.slot_of(each) for each in effects} - {None}
        staged = [each for _, each in stage.holding(world.view)]
        things = [stage.id_of(thing) for each in (*effects, *staged) for thing in each.things]
        inside = [each.uid for its in world.contents(material.present) for each in its]
        # To bind prose to something that its readers do not know would tell them of it.
        known = StagedWorld(world.database, world.view.common_to(material.audience.characters), stage)
        known.load(near := list(dict.fromkeys([*material.present, *things, *inside])))
        self.at_hand = tuple(filter(known.with_id, near))
        # What the range's review makes in any case.
        self.made = {thing.uid for each in effects for thing in each.things}
        protected = [each.claim for each in protected_claims(world.database, world.view)]
        self.protected = {key for each in protected for key in (each.uid, each.slot) if key}
        # By the keys of their names: the new entities, those that were there under another name, and those refused.
        self.stubs: set[str] = set()
        self.bound: dict[str, str] = {}
        self.denied: set[str] = set()

    def judged(self, finding: Finding) -> Finding | str | None:
        turn = self.turns[finding.passage]
        is_narrated = turn.speaker == Speaker.GM or turn.kind == TurnKind.NARRATION
        if finding.shape is Shape.ENTITY:
            return self._introduced(finding, turn, is_narrated)
        if refused := next((each for each in finding.about if name_key(each) in self.denied), None):
            return f"{quoted(finding.quote)} is about {quoted(refused)}, which is no entity."
        about = [each if is_entity_id(each) else self.bound.get(name_key(each), each) for each in finding.about]
        if why := self._forbidden(finding, about, is_narrated):
            return f"{quoted(finding.quote)} {why}."
        return replace(finding, about=tuple(map(self._mention, about)))

    def _introduced(self, finding: Finding, turn: Turn, is_narrated: bool) -> Finding | str | None:
        name, channel = finding.about[0], Channel.NARRATION if is_narrated else Channel.PROSE
        scene = Scene(channel, turn.entity, self.at_hand)
        meant = self.world.resolve(name, finding.label, scene)
        there = meant.entity or (meant.candidates[0] if len(meant.candidates) == 1 else None)
        if there and there.uid in self.at_hand:
            self.bound[name_key(name)] = there.uid
            if not self.world.minted(there.uid) or there.uid in self.made:
                return None
            return replace(finding, about=(there.name,), label=there.kind)
        if turn.kind == TurnKind.CLOSING:
            why = "is in closing narration, which makes no entity"
        elif meant.reason is Reason.NOT_A_PROPER_NAME:
            why = "is no proper name, so narration makes no person or place of it"
        elif meant.reason in (Reason.VOICE, Reason.MALFORMED):
            why = "names no entity"
        elif meant.reason is Reason.AMBIGUOUS and any(each.uid in self.at_hand for each in meant.candidates):
            why = "could be several that are at hand"
        else:
            self.stubs.update([name_key(name)] * (is_narrated and finding.label in _STUBS))
            return finding
        self.denied.add(name_key(name))
        return f"{quoted(name)} {why}."

    def _forbidden(self, finding: Finding, about: Sequence[str], is_narrated: bool) -> str | None:
        slot = placement_slot(about[0]) if finding.shape is Shape.MOVE else None
        slot = state_slot(about[0], finding.label) if finding.shape is Shape.STATE else slot
        if slot in self.protected or (finding.shape is Shape.ENDING and finding.label in self.protected):
            return "would replace a protected claim"
        if slot in self.ruled:
            return "is about something that the engine decided"
        if finding.shape is Shape.MOVE and is_narrated and self._is_held(about[0]):
            return "would move an item that someone holds, which narration cannot do"
        is_stub = [not is_entity_id(each) and name_key(each) in self.stubs for each in about]
        if is_narrated and finding.shape is Shape.MOVE and is_stub[1]:
            return "would put something in a place that narration has only named"
        return (
            "says more than a name of a stub" if finding.shape is Shape.ALIAS and is_narrated and is_stub[0] else None
        )

    def _is_held(self, mention: str) -> bool:
        item = self.world.with_id(mention) if is_entity_id(mention) else None
        parent = self.world.parent_of(item.uid) if item and item.kind == EntityKind.ITEM else None
        holder = self.world.with_id(parent) if parent else None
        return holder is not None and holder.kind == EntityKind.CHARACTER

    def _mention(self, mention: str) -> str:
        thing = self.world.minted(mention)
        return str(thing.name) if thing else mention
