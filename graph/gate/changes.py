"""The changes that can be proposed."""

from typing import Annotated, Self

from pydantic import Field, model_validator
from pydantic.alias_generators import to_camel

from graph.canon.claims import ClaimKind, Settlement
from graph.contradictions.axioms import AxiomRule
from graph.gate import story_changes as story
from graph.gate.details import Aliases, Cited, Detailed, Ids, Mention, Mentions, StoryTime
from graph.goals.goal import Goal
from graph.inputs import Description, Id, Input, Label, Note, Prose, Share, Title
from graph.library.traits import EntityKind, Fields
from nlp.activation import Activation

Valence = Annotated[float, Field(ge=-1, le=1)]


class CreateEntity(Detailed):
    kind: EntityKind
    name: Title
    aliases: Aliases | None = None
    description: Description | None = None
    parent: Mention | None = None
    distinct: bool | None = None
    fields: Fields | None = None
    archetype: Title | None = None
    card: Id | None = None
    leader: Mention | None = None
    owner: Mention | None = None


class EditEntity(Detailed):
    entity: Mention
    name: Title | None = None
    description: Description | None = None
    fields: Fields | None = None
    archetype: Title | None = None
    card: Id | None = None
    add_aliases: Aliases | None = None
    remove_aliases: Aliases | None = None


class RenameEntity(Detailed):
    entity: Mention
    name: Title
    distinct: bool | None = None


class MoveEntity(Detailed):
    entity: Mention
    parent: Mention | None = None


class ChangeKind(Cited):
    entity: Mention
    kind: EntityKind
    fields: Fields | None = None


class MergeEntities(Cited):
    duplicate: Mention
    into: Mention


class SplitEntity(Detailed):
    entity: Mention
    name: Title
    kind: EntityKind | None = None
    description: Description | None = None
    aliases: Aliases | None = None
    claims: Ids | None = None
    distinct: bool | None = None


class RetireEntity(Cited):
    entity: Mention
    reason: Note


class Relate(Detailed):
    subject: Mention
    type: Label
    object: Mention
    weight: float | None = None


class SetState(Detailed):
    entity: Mention
    key: Label
    value: Note


class Measures(Input):
    importance: Share | None = None
    valence: Valence | None = None
    certainty: Share | None = None
    domain: Label | None = None


class Structures(Input):
    goal: Goal | None = None
    rule: AxiomRule | None = None


class AddClaim(Detailed, Measures, Structures):
    kind: ClaimKind
    text: Prose
    subject: Mention | None = None
    involves: Mentions | None = None
    settles: Settlement | None = None
    activation: Activation | None = None


class CorrectClaim(Cited, Measures, Structures):
    claim: Id
    text: Prose | None = None
    value: Note | None = None
    type: Label | None = None
    weight: float | None = None
    activation: Activation | None = None
    confidence: Share | None = None
    valid_from: StoryTime | None = None
    valid_until: StoryTime | None = None


class EndClaim(Detailed):
    claim: Id


class Retcon(Cited):
    claim: Id
    reason: Note
    replace_with: "Change | None" = None


class Reveal(Cited):
    claim: Id
    to: Mentions | None = None
    at: StoryTime | None = None
    party: Mention | None = None


class Selection(Cited):
    entities: Annotated[list[Mention], Field(max_length=10_000)] | None = None
    sources: Ids | None = None
    claims: Ids | None = None
    with_claims: bool = True
    at: StoryTime | None = None
    characters: Mentions | None = None
    party: Mention | None = None


class Change(Input):
    create_entity: CreateEntity | None = None
    edit_entity: EditEntity | None = None
    rename_entity: RenameEntity | None = None
    move_entity: MoveEntity | None = None
    change_kind: ChangeKind | None = None
    merge_entities: MergeEntities | None = None
    split_entity: SplitEntity | None = None
    retire_entity: RetireEntity | None = None
    relate: Relate | None = None
    set_state: SetState | None = None
    add_claim: AddClaim | None = None
    correct_claim: CorrectClaim | None = None
    end_claim: EndClaim | None = None
    retcon: Retcon | None = None
    reveal: Reveal | None = None
    reveal_selection: Selection | None = None
    conceal_selection: Selection | None = None
    set_timekeeping: story.SetTimekeeping | None = None
    move_clock: story.MoveClock | None = None
    schedule_event: story.ScheduleEvent | None = None
    set_deadline: story.SetDeadline | None = None
    meet_deadline: story.MeetDeadline | None = None
    set_presence: story.SetPresence | None = None
    cancel_plan: story.CancelPlan | None = None
    offer_contract: story.OfferContract | None = None
    move_contract: story.MoveContract | None = None
    declare_state: story.DeclareState | None = None
    change_value: story.ChangeValue | None = None
    choose_ending: story.ChooseEnding | None = None

    @model_validator(mode="after")
    def _just_one(self) -> Self:
        if len(self.model_fields_set) != 1 or self.body is None:
            raise ValueError("must hold exactly one change")
        return self

    @property
    def name(self) -> str:
        """As the API spells it."""
        return _SPELT[next(iter(self.model_fields_set))]

    @property
    def body(self) -> Input:
        body: Input = getattr(self, next(iter(self.model_fields_set)))
        return body


_SPELT = {name: to_camel(name) for name in Change.model_fields}
