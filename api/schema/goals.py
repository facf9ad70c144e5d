"""What factions want, and where that leads."""

from typing import Annotated, cast

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.claims import Claim, Fact, claim_of
from api.schema.connections import After, Connection, First, counted_list, page_of, ready
from api.schema.filters import CURRENT
from api.schema.links import AnEntity
from api.schema.payloads import as_sent
from api.schema.vocabulary import Mention
from graph.canon.claim_reads import ClaimStatus, Viewed
from graph.canon.view import View
from graph.goals.analysis import Analysis, analyses
from graph.goals.findings import Finding, GoalReasonKind, Reason, claims_of
from graph.goals.reads import GoalList, goal_pages, id_of
from graph.paging import Slice

strawberry.enum(GoalReasonKind, description="What sort of reason a finding about goals has.")


@strawberry.type(description="One thing that makes for a finding about goals, or tells against it.")
class GoalReason:
    view: strawberry.Private[View]
    reason: strawberry.Private[Reason]
    kind: GoalReasonKind
    text: str = strawberry.field(description="A sentence.")
    weight: float = strawberry.field(description="How much it counts, from 0 to 1.")

    @classmethod
    def of(cls, view: View, reason: Reason) -> "GoalReason":
        return cls(view=view, reason=reason, kind=reason.kind, text=reason.text, weight=reason.weight)

    @strawberry.field(description="What is at stake, if it is one entity.")
    async def over(self, info: Info) -> AnEntity | None:
        return await links.entity(info, self.view, self.reason.over)

    @strawberry.field(description="The goals, relationships and placements that it rests on.")
    def claims(self) -> list[Claim]:
        return [claim_of(self.view, Viewed(each, ClaimStatus.CURRENT)) for each in claims_of([self.reason])]


@strawberry.type(description="A point of conflict, a likely alliance or a pressure point.")
class GoalFinding:
    view: strawberry.Private[View]
    finding: strawberry.Private[Finding]
    strength: float = strawberry.field(description="From 0 to 1. It ranks findings, and is no probability.")

    @strawberry.field(description="The two who are at odds or might join, by name; or the one under pressure.")
    async def parties(self, info: Info) -> list[AnEntity]:
        return await links.entities(info, self.view, self.finding.parties)

    @strawberry.field(description="What makes for it, weightiest first.")
    def reasons(self) -> list[GoalReason]:
        return [GoalReason.of(self.view, each) for each in self.finding.reasons]

    @strawberry.field(description="What tells against it, weightiest first.")
    def restraints(self) -> list[GoalReason]:
        return [GoalReason.of(self.view, each) for each in self.finding.restraints]


@strawberry.type(description="What follows from the goals that are current in a view. Each list is strongest first.")
class GoalAnalysis:
    view: strawberry.Private[View]
    analysis: strawberry.Private[Analysis]

    @strawberry.field(description="The pairs whose goals clash, or of whom one threatens what the other has.")
    def conflicts(self, first: First = 50, after: After = UNSET) -> Connection[GoalFinding]:
        return self.listed(self.analysis.conflicts, first, after)

    @strawberry.field(description="The pairs who share an aim or an enemy, whether or not they are allies yet.")
    def alliances(self, first: First = 50, after: After = UNSET) -> Connection[GoalFinding]:
        return self.listed(self.analysis.alliances, first, after)

    @strawberry.field(description="What threatens each party.")
    def pressures(self, first: First = 50, after: After = UNSET) -> Connection[GoalFinding]:
        return self.listed(self.analysis.pressures, first, after)

    def listed(self, findings: list[Finding], first: int | None, after: str | None) -> Connection[GoalFinding]:
        page = page_of(first, after, int)
        rows = [{"place": (at,), "finding": each} for at, each in enumerate(findings) if (at,) > (page.after or ())]
        return Connection(
            page=page,
            fetch=lambda: ready(Slice.of(rows, page, lambda row: row["finding"])),
            count=lambda: ready(len(findings)),
            show=lambda each: GoalFinding(view=self.view, finding=each, strength=each.strength),
        )


@strawberry.type
class GoalCanon:
    view: strawberry.Private[View]

    @strawberry.field(description="The facts that carry a goal, newest first.")
    async def goals(
        self,
        info: Info,
        subject: Annotated[Mention | None, strawberry.argument(description="Only what this one wants.")] = UNSET,
        target: Annotated[Mention | None, strawberry.argument(description="Only what is wanted of this one.")] = UNSET,
        status: list[ClaimStatus] | None = CURRENT,
        first: First = 50,
        after: After = UNSET,
    ) -> Connection[Fact]:
        page = page_of(first, after, int)
        wanted = GoalList(
            self.view,
            await info.context.read(id_of, self.view, as_sent(subject), "subject"),
            await info.context.read(id_of, self.view, as_sent(target), "target"),
            tuple(ClaimStatus if status is None else status),
        )
        return await counted_list(info, goal_pages, (wanted,), page, lambda each: cast(Fact, claim_of(self.view, each)))

    @strawberry.field(description="With an `entity`, only the findings that it is a party to or is at stake in.")
    async def goal_analysis(self, info: Info, entity: Mention | None = UNSET) -> GoalAnalysis:
        uid = await info.context.read(id_of, self.view, as_sent(entity), "entity")
        analysis = await info.context.load(analyses, self.view)
        return GoalAnalysis(view=self.view, analysis=analysis.about(uid) if uid else analysis)
