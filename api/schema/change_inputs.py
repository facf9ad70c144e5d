"""The inputs of `ChangeInput`."""

import strawberry
from strawberry import ID, UNSET, Maybe
from strawberry.types import get_object_definition

from api.schema import story_change_inputs as story
from api.schema.activation import ActivationInput
from api.schema.axiom_rules import AxiomRuleInput
from api.schema.detail_inputs import ClaimDetails, EvidenceInput, omissible
from api.schema.goal_values import GoalInput
from api.schema.vocabulary import Mention, StoryTime
from graph.canon.claims import ClaimKind, Settlement
from graph.canon.resolver import Channel
from graph.library.traits import CharacterRole, EntityKind, FactionScope


@strawberry.input(description="Typed fields. Only those of the entity's kind may be set; in an edit, null clears one.")
class EntityFieldsInput:
    role: CharacterRole | None = UNSET
    location_type: str | None = UNSET
    is_exterior: bool | None = UNSET
    faction_type: str | None = UNSET
    scope: FactionScope | None = UNSET
    item_type: str | None = UNSET
    is_magical: bool | None = UNSET
    is_unique: bool | None = UNSET
    concept_type: str | None = UNSET
    is_abstract: bool | None = UNSET


@strawberry.input(
    description="Mints an entity, or binds to the one of that name and kind. Binding adds aliases and the "
    "placement and fills empty fields; a second description is kept as context."
)
class CreateEntityInput:
    kind: EntityKind
    name: str
    aliases: list[str] | None = UNSET
    description: str | None = omissible("Shown to whoever can see the entity. Put secrets in claims.")
    parent: Mention | None = UNSET
    distinct: bool | None = strawberry.field(default=False, description="Make a namesake instead of binding.")
    fields: EntityFieldsInput | None = UNSET
    archetype: str | None = omissible("An archetype's id or name. Its description and fields are the defaults.")
    card: ID | None = omissible("For a character: the card that it is an instance of.")
    leader: Mention | None = omissible("For a faction: a character who LEADS it and is a MEMBER_OF it.")
    owner: Mention | None = omissible("For an item: who OWNS it.")
    details: ClaimDetails | None = UNSET


@strawberry.input(description="Mends an entity. What is left out stays; null clears.")
class EditEntityInput:
    entity: Mention
    name: str | None = omissible("Respells its name and, unlike a rename, leaves no alias.")
    description: str | None = UNSET
    fields: EntityFieldsInput | None = UNSET
    archetype: str | None = UNSET
    card: ID | None = UNSET
    add_aliases: list[str] | None = UNSET
    remove_aliases: list[str] | None = UNSET
    details: ClaimDetails | None = omissible("For the new aliases, which by default have the entity's audience.")


@strawberry.input(
    description="Gives a new name and keeps the old as an alias. A public name makes a secret entity visible."
)
class RenameEntityInput:
    entity: Mention
    name: str
    distinct: bool | None = strawberry.field(default=False, description="Allow a name that another entity has.")
    details: ClaimDetails | None = UNSET


@strawberry.input(description="Puts an entity inside another, or with no parent at the top.")
class MoveEntityInput:
    entity: Mention
    parent: Mention | None = UNSET
    details: ClaimDetails | None = UNSET


@strawberry.input(description="Keeps the entity's id, names, description and claims, and drops its typed fields.")
class ChangeKindInput:
    entity: Mention
    kind: EntityKind
    fields: EntityFieldsInput | None = UNSET
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input(description="Moves the duplicate's claims to the survivor, to which its id and names then lead.")
class MergeEntitiesInput:
    duplicate: Mention
    into: Mention
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input(description="Mints an entity and moves some of another's aliases and claims to it, under their ids.")
class SplitEntityInput:
    entity: Mention
    name: str = strawberry.field(description="The new entity's. If it is an alias of the old one, it moves.")
    kind: EntityKind | None = omissible("By default the same.")
    description: str | None = UNSET
    aliases: list[str] | None = UNSET
    claims: list[ID] | None = UNSET
    distinct: bool | None = False
    details: ClaimDetails | None = omissible("For the new name, which by default has the old entity's audience.")


@strawberry.input(description="Takes an entity out of the present, with every claim that refers to it.")
class RetireEntityInput:
    entity: Mention
    reason: str
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input(description="Relates two entities. Repeating a relationship with another weight changes its weight.")
class RelateInput:
    subject: Mention
    type: str = strawberry.field(description="Any words; kept as UPPER_SNAKE. LOCATED_IN makes a move.")
    object: Mention
    weight: float | None = UNSET
    details: ClaimDetails | None = UNSET


@strawberry.input(description="Gives a state key a value, which supersedes its last.")
class SetStateInput:
    entity: Mention
    key: str
    value: str
    details: ClaimDetails | None = UNSET


@strawberry.input
class Measures:
    importance: float | None = omissible("Of a memory: from 0 to 1.")
    valence: float | None = omissible("Of a memory: from -1, painful, to 1, happy.")
    certainty: float | None = omissible("Of a memory: from 0 to 1.")
    domain: str | None = omissible("Of an axiom: physics, magic, society, biology, or any other.")


@strawberry.input(
    description="A context, fact, memory, event or axiom. A memory's subject is the character who holds it."
)
class AddClaimInput(Measures):
    kind: ClaimKind
    text: str
    subject: Mention | None = UNSET
    involves: list[Mention] | None = UNSET
    activation: ActivationInput | None = omissible("Of a context. The same words with other settings amend the claim.")
    goal: GoalInput | None = omissible("Of a fact: what its subject wants of those that it involves.")
    rule: AxiomRuleInput | None = omissible("Of an axiom: what it forbids, so that it can be checked.")
    settles: Settlement | None = omissible("Of a fact that depends on two claims: they are no contradiction.")
    details: ClaimDetails | None = UNSET


@strawberry.input(description="Amends a claim without a retcon. It keeps its id, audience and provenance.")
class CorrectClaimInput(Measures):
    claim: ID
    text: str | None = omissible("Of a name, context, fact, memory, event or axiom.")
    value: str | None = omissible("Of a state.")
    type: str | None = omissible("Of a relationship.")
    weight: float | None = omissible("Of a relationship.")
    activation: ActivationInput | None = omissible("Of a context. Settings left out stay; null takes them all away.")
    goal: GoalInput | None = omissible("Of a fact. It replaces the goal whole; null takes it away.")
    rule: AxiomRuleInput | None = omissible("Of an axiom. It replaces the rule whole; null takes it away.")
    confidence: float | None = UNSET
    valid_from: StoryTime | None = UNSET
    valid_until: StoryTime | None = omissible("Null takes away the end that it was made with.")
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input(description="Says that a claim was true and no longer is. If it held a slot, the slot is empty.")
class EndClaimInput:
    claim: ID
    details: ClaimDetails | None = omissible("`validFrom` is when it ended; by default, at the clock.")


@strawberry.input(description="Says that a claim was never true. What it superseded holds again.")
class RetconInput:
    claim: ID
    reason: str = strawberry.field(description="Shown to whoever can see the claim.")
    replace_with: "ChangeInput | None" = omissible("A rename, move, relate, setState or addClaim, to take its place.")
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input(
    description="Tells a claim, an ending or a plan to characters or a party, or with neither to everyone."
)
class RevealInput:
    claim: ID
    to: list[Mention] | None = UNSET
    at: StoryTime | None = omissible("When they learn it; by default, at the clock.")
    party: Mention | None = omissible("A faction: the characters who are a MEMBER_OF it now.")
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input(description="Entities, sources and claims, and from or to whom. With nobody named: everyone.")
class SelectionInput:
    entities: list[Mention] | None = UNSET
    sources: list[ID] | None = UNSET
    claims: list[ID] | None = UNSET
    with_claims: bool = strawberry.field(
        default=True,
        description="Include the claims extracted from a source and, in a reveal, all the names of an entity "
        "and the claims whose subject it is. Memories are never included.",
    )
    at: StoryTime | None = omissible("In a reveal: when they learn it; by default, at the clock.")
    characters: list[Mention] | None = UNSET
    party: Mention | None = omissible("A faction: the characters who are a MEMBER_OF it now.")
    evidence: list[EvidenceInput] | None = UNSET


@strawberry.input(one_of=True, description="One change to canon.")
class ChangeInput:
    create_entity: Maybe[CreateEntityInput]
    edit_entity: Maybe[EditEntityInput]
    rename_entity: Maybe[RenameEntityInput]
    move_entity: Maybe[MoveEntityInput]
    change_kind: Maybe[ChangeKindInput]
    merge_entities: Maybe[MergeEntitiesInput]
    split_entity: Maybe[SplitEntityInput]
    retire_entity: Maybe[RetireEntityInput]
    relate: Maybe[RelateInput]
    set_state: Maybe[SetStateInput]
    add_claim: Maybe[AddClaimInput]
    correct_claim: Maybe[CorrectClaimInput]
    end_claim: Maybe[EndClaimInput]
    retcon: Maybe[RetconInput]
    reveal: Maybe[RevealInput]
    reveal_selection: Maybe[SelectionInput]
    conceal_selection: Maybe[SelectionInput]
    set_timekeeping: Maybe[story.SetTimekeepingInput]
    move_clock: Maybe[story.MoveClockInput]
    schedule_event: Maybe[story.ScheduleEventInput]
    set_deadline: Maybe[story.SetDeadlineInput]
    meet_deadline: Maybe[story.MeetDeadlineInput]
    set_presence: Maybe[story.SetPresenceInput]
    cancel_plan: Maybe[story.CancelPlanInput]
    offer_contract: Maybe[story.OfferContractInput]
    move_contract: Maybe[story.MoveContractInput]
    declare_state: Maybe[story.DeclareStateInput]
    change_value: Maybe[story.ChangeValueInput]
    choose_ending: Maybe[story.ChooseEndingInput]


# The gate takes changes as they were sent. Making objects of a long list first would hold up every other request.
get_object_definition(ChangeInput, strict=True).from_input = lambda _type, sent, _context: sent


@strawberry.input(description="What surrounds mentions that come from prose.")
class SceneInput:
    channel: Channel = Channel.PROSE
    protagonist: Mention | None = omissible('Who "I", "me" and "you" are.')
    at_hand: list[Mention] | None = omissible("The entities that part of a name may stand for.")
