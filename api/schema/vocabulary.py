"""Scalars and enums."""

from typing import NewType

import strawberry

from graph import errors
from graph.access import viewer
from graph.canon import claim_reads, claims, entity_reads, records, resolver
from graph.gate import changes, models
from graph.library import traits

Mention = NewType("Mention", str)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("A mention is a string.")
    return value


SCALARS: dict[object, strawberry.types.scalar.ScalarDefinition] = {
    Mention: strawberry.scalar(
        name="Mention",
        serialize=str,
        parse_value=_text,
        description="An entity's id, name or alias. In a list of changes, also an entity that an earlier one creates.",
    )
}

for declared, description in {
    traits.EntityKind: "The kinds of entity.",
    traits.CharacterRole: "A character's part in the story.",
    traits.FactionScope: "How far a faction reaches.",
    changes.Visibility: "PUBLIC is for everyone; SECRET for keepers and the characters who were told.",
    claims.ClaimKind: "The kinds of claim. Each is a type that implements `Claim`.",
    claim_reads.ClaimStatus: "PAST: ended or superseded. FUTURE: dated after today. RETCONNED: never true.",
    claim_reads.Direction: "The entity is the subject (OUT) or the object (IN). ALLY_OF and ENEMY_OF go both ways.",
    claim_reads.ClaimOrder: "IMPORTANCE, CONFIDENCE and WEIGHT put the highest first, and count none as 0.",
    entity_reads.EntityOrder: "Names sort without case or accents; age is that of the earliest visible name.",
    records.Authority: "Whose word a claim is: an imported source's, a keeper's, a player's or an agent's.",
    resolver.Channel: "Where a mention comes from. PROSE also binds by whole words to an entity at hand. "
    "NARRATION is prose that may mint people and places only as named stubs.",
    models.ReviewStatus: "A review is OPEN while any of its changes is, unless it was discarded.",
    models.ChangeStatus: "What became of a change.",
    viewer.Role: "A keeper sees all and commits. Players and agents see what their characters know, and propose.",
    errors.ErrorCode: "Why a request was refused.",
}.items():
    strawberry.enum(declared, description=description)

strawberry.enum(resolver.Reason, name="ResolutionReason", description="What the resolver made of a mention.")
