"""Changes that were tried out in a fork, and what followed."""

from datetime import datetime
from typing import TYPE_CHECKING, cast

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.grounds import Ground
from api.schema.reviews import Review
from graph.access.views import present_views
from graph.gate.review_reads import find_reviews
from graph.what_ifs import models
from graph.what_ifs.storing import MOST_DECIDED, MOST_OPEN, list_what_ifs
from play.copilot.what_ifs import reports

if TYPE_CHECKING:
    from api.schema.universes import Universe

strawberry.enum(models.WhatIfStatus, description="OPEN until it is kept as a universe or adopted as a review.")
strawberry.enum(reports.ConsequenceTerm, description="How soon: within days, within about a month, or later.")
strawberry.enum(
    reports.ConsequenceKind,
    description="What a consequence is about. DUE fell due as time passed or a value changed. A PLAN is a deadline, "
    "a scheduled event or a contract that is met or in doubt. A CONFLICT comes of goals.",
)


@strawberry.type(description="Something that would follow from a what-if.")
class Consequence:
    term: reports.ConsequenceTerm
    kind: reports.ConsequenceKind
    text: str
    grounds: list[Ground] = strawberry.field(description="What it rests on in the original, besides the changes.")


@strawberry.type(description="Some changes that were tried out in a fork, and what followed. None of it is canon.")
class WhatIf:
    stored: strawberry.Private[models.WhatIf]
    report: strawberry.Private[reports.Report]
    id: ID
    title: str
    status: models.WhatIfStatus
    author: str = strawberry.field(description="The name of the token that asked.")
    created_at: datetime
    as_of: int = strawberry.field(description="The commit that was forked.")
    changes: list[str] = strawberry.field(description="Each change that was tried, as a sentence.")
    notes: list[str] = strawberry.field(description="What was left out, or why no model reworded it.")
    model: str | None = strawberry.field(description="The model that reworded the consequences, if any did.")
    kept_as: str | None = strawberry.field(description="The name that its universe was given.")

    @classmethod
    def of(cls, stored: models.WhatIf) -> "WhatIf":
        report = reports.Report.model_validate(stored.report)
        return cls(
            stored=stored,
            report=report,
            id=ID(stored.uid),
            status=models.WhatIfStatus(stored.status),
            as_of=stored.basis,
            changes=stored.summaries,
            notes=list(report.notes),
            model=report.model,
            **{name: getattr(stored, name) for name in ("title", "author", "created_at", "kept_as")},
        )

    @strawberry.field(description="The soonest first, as they were found when it was asked.")
    async def consequences(self, info: Info, term: reports.ConsequenceTerm | None = UNSET) -> list[Consequence]:
        view = await info.context.load(present_views, (info.context.viewer, self.stored.universe))
        return [
            Consequence(term=each.term, kind=each.kind, text=each.text, grounds=Ground.each_of(view, each.grounds))
            for each in self.report.consequences
            if not term or each.term is term
        ]

    @strawberry.field(description="The review that it was adopted as.")
    async def review(self, info: Info) -> Review | None:
        viewer, uid = info.context.viewer, self.stored.review
        found = await info.context.load(find_reviews, (viewer, uid)) if uid else None
        return Review.of(found) if found and found.universe == self.stored.universe else None


@strawberry.type
class WhatIfFields:
    @strawberry.field(
        description=f"Newest first: up to {MOST_OPEN} that are open, and {MOST_DECIDED} decided ones. Keepers only."
    )
    async def what_ifs(self, info: Info, status: models.WhatIfStatus | None = UNSET) -> list[WhatIf]:
        found = await info.context.read(list_what_ifs, info.context.viewer, cast("Universe", self).id)
        return [WhatIf.of(each) for each in found if not status or each.status == status]

    @strawberry.field(description="Keepers only.")
    async def what_if(self, info: Info, id: ID) -> WhatIf | None:
        found = await info.context.read(list_what_ifs, info.context.viewer, cast("Universe", self).id)
        return next((WhatIf.of(each) for each in found if each.uid == id), None)
