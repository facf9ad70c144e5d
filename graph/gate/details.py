"""What changes of every kind are made of."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from graph.inputs import Id, Input, Note, Prose, Share, Title

Mention = Title
StoryTime = Title
Mentions = Annotated[list[Mention], Field(max_length=500)]
Aliases = Annotated[list[Title], Field(max_length=100)]
Ids = Annotated[list[Id], Field(max_length=10_000)]


class Visibility(StrEnum):
    PUBLIC = "PUBLIC"
    SECRET = "SECRET"


class Citation(Input):
    id: Id
    quote: Prose


class Cited(Input):
    evidence: Annotated[list[Citation], Field(max_length=50)] | None = None


class Details(Cited):
    visibility: Visibility | None = None
    known_to: Mentions | None = None
    valid_from: StoryTime | None = None
    valid_until: StoryTime | None = None
    confidence: Share | None = None
    rationale: Note | None = None
    depends_on: Annotated[list[Id], Field(max_length=100)] | None = None


class Detailed(Input):
    details: Details | None = None
