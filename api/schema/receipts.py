"""What a commit reports beside itself: the values that it wrote, and what fell due."""

from collections.abc import Mapping
from typing import Any

import strawberry

from api.schema.values import EntityRef
from api.schema.vocabulary import StoryTime
from graph.time import due


@strawberry.type(description="What a write did to a declared value.")
class ValueReceipt:
    key: str
    entity: EntityRef | None
    before: str | None
    requested: str = strawberry.field(description="It differs from `after` if a bound stopped it.")
    after: str
    by: str
    why: str | None

    @classmethod
    def of(cls, receipt: Mapping[str, Any]) -> "ValueReceipt":
        return cls(**{**receipt, "entity": receipt["entity"] and EntityRef(**receipt["entity"])})


@strawberry.type(description="Something that a commit brought about. Its changes wait in the review of consequences.")
class Due:
    kind: due.DueKind
    title: str
    at: StoryTime | None
    plan: strawberry.ID | None

    @classmethod
    def of(cls, fallen: due.Due) -> "Due":
        at, plan = StoryTime(fallen.at) if fallen.at else None, strawberry.ID(fallen.plan) if fallen.plan else None
        return cls(kind=fallen.kind, title=fallen.title, at=at, plan=plan)
