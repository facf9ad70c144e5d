"""Scalars and enums."""

from typing import NewType

import strawberry

from graph import errors
from graph.access import viewer
from graph.canon import claim_reads, claims, entity_reads, records, resolver
from graph.canon.view import View
from graph.gate import details, models, story_changes
from graph.library import traits
from graph.state import declarations
from graph.time import due, plans, presence, reckoning, timeline
from graph.time.times import Time

Mention = NewType("Mention", str)
StoryTime = NewType("StoryTime", str)


def story_time(view: View, time: Time | None) -> StoryTime | None:
    return StoryTime(view.clock.reckoning.show(time)) if time else None


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("It must be a string.")
    return value


SCALARS: dict[object, strawberry.types.scalar.ScalarDefinition] = {
    Mention: strawberry.scalar(
        name="Mention",
        serialize=str,
        parse_value=_text,
        description="An entity's id, name or alias. In a list of changes, also an entity that an earlier one creates.",
    ),
    StoryTime: strawberry.scalar(
        name="StoryTime",
        serialize=str,
        parse_value=_text,
        description="A time in the story, at the precision given: `day 12`, `week 3`, `session 4`, "
        "`15 Harvest 342`, or ISO 8601.",
    ),
}

for declared, description in {
    traits.EntityKind: "The kinds of entity.",
    traits.CharacterRole: "A character's part in the story.",
    traits.FactionScope: "How far a faction reaches.",
    details.Visibility: "PUBLIC is for everyone; SECRET for keepers and the characters who were told.",
    claims.ClaimKind: "The kinds of claim. Each is a type that implements `Claim`.",
    claim_reads.ClaimStatus: "PAST: ended or superseded. FUTURE: placed after the view's time. RETCONNED: never true.",
    claim_reads.Direction: "The entity is the subject (OUT) or the object (IN). ALLY_OF and ENEMY_OF go both ways.",
    claim_reads.ClaimOrder: "IMPORTANCE, CONFIDENCE and WEIGHT put the highest first, and count none as 0.",
    entity_reads.EntityOrder: "Names sort without case or accents; age is that of the earliest visible name.",
    records.Authority: "Whose word a claim is: an imported source's, a keeper's, a player's or an agent's.",
    resolver.Channel: "Where a mention comes from. PROSE also binds by whole words to an entity at hand. "
    "NARRATION is prose that may mint people and places only as named stubs.",
    models.ReviewStatus: "A review is OPEN while any of its changes is, unless it was discarded.",
    models.ChangeStatus: "What became of a change.",
    viewer.Role: "A keeper sees all and commits. Players and agents see what their characters know, and propose.",
    story_changes.ClockAction: "For a clock that runs in real time. CATCH_UP adds the time lost in pauses.",
    plans.DeadlineStatus: "A deadline that was not met is MISSED once its time begins.",
    plans.ContractStage: "OFFERED, then TERMS, then SEALED, then perhaps TRANSFORMED. At any stage it may expire.",
    presence.Presence: "How a character is to be found.",
    due.DueKind: "A scheduled event, a missed deadline, an expired contract, or a clock that ticks or fills.",
    declarations.ValueKind: "Meters and clocks hold a number within bounds; a track holds a word, or a list of them.",
    declarations.ValueVisibility: "Players get PUBLIC as it is, VEILED as a band, and HIDDEN not at all.",
    errors.ErrorCode: "Why a request was refused.",
}.items():
    strawberry.enum(declared, description=description)

strawberry.enum(resolver.Reason, name="ResolutionReason", description="What the resolver made of a mention.")
strawberry.enum(
    reckoning.Policy,
    name="TimePolicy",
    description="REAL runs by itself; VIBE counts story days; GAME counts sessions.",
)
strawberry.enum(timeline.EntryKind, name="TimelineEntryKind", description="What happens at a point of a timeline.")
