"""Claims that cannot both hold."""

from collections.abc import Mapping
from typing import Annotated

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema import links
from api.schema.claims import Claim
from api.schema.connections import After, Connection, First, page_of, ready
from api.schema.evidence import Evidence, evidence_in
from api.schema.payloads import as_sent
from api.schema.values import EntityRef
from api.schema.vocabulary import Mention, StoryTime
from graph.canon import claims
from graph.canon.claims import ClaimKind
from graph.canon.records import Authority
from graph.canon.view import View
from graph.canon.wording import sentence
from graph.contradictions.checking import Report
from graph.contradictions.findings import ContradictionRule, Finding
from graph.contradictions.prose import MOST_PAIRS, USUAL_PAIRS, read_prose
from graph.contradictions.scopes import Scope, report_of, report_on
from graph.contradictions.ways_out import WayOut, summary
from graph.gate.details import Visibility
from graph.paging import Page, Slice

strawberry.enum(ContradictionRule, description="What found a contradiction. PROSE is a language model's opinion.")
strawberry.enum(WayOut, description="What to do about a contradiction.")

_Story = Annotated[str | None, strawberry.argument(description="Only where a claim cites one of this story's turns.")]
_Scene = Annotated[
    str | None, strawberry.argument(description="The same of a scene: its id or title, or with `story` its number.")
]
_Entity = Annotated[Mention | None, strawberry.argument(description="Only where a claim refers to this entity.")]


@strawberry.type(description="A claim in a contradiction, which may be one that a review only proposes.")
class DisputedClaim:
    view: strawberry.Private[View]
    record: strawberry.Private[claims.Claim]
    id: ID = strawberry.field(description="The claim's id, or the one that it will have.")
    kind: ClaimKind
    text: str
    valid_from: StoryTime | None
    valid_until: StoryTime | None = strawberry.field(description="The end that it was made with.")
    visibility: Visibility
    author: str
    authority: Authority
    commit: int | None = strawberry.field(description="The commit that first made it. Null if none has yet.")
    is_proposed: bool = strawberry.field(description="Whether the review would make it, or alter it to this.")

    @classmethod
    def of(cls, view: View, report: Report, claim: claims.Claim) -> "DisputedClaim":
        start, end = (StoryTime(report.reckoning.show(each)) if each else None for each in (claim.date, claim.end_date))
        return cls(
            view=view,
            record=claim,
            id=ID(claim.uid),
            kind=ClaimKind(claim.kind),
            text=sentence(claim, report.names.__getitem__),
            valid_from=start,
            valid_until=end,
            visibility=Visibility.SECRET if claim.audience_at(view.heard).secret else Visibility.PUBLIC,
            author=claim.author,
            authority=Authority(claim.authority),
            commit=claim.commit if claim.commit <= view.head else None,
            is_proposed=claim.uid in report.proposed,
        )

    @strawberry.field(description="As canon has it. Null if it is not there yet.")
    async def claim(self, info: Info) -> Claim | None:
        return await links.claim(info, self.view, self.record.uid)

    @strawberry.field(description="Empty for what a keeper wrote by hand. What the viewer may not read is left out.")
    async def evidence(self, info: Info) -> list[Evidence]:
        return await evidence_in(info, self.view, zip(self.record.passages, self.record.quotes, strict=True))


@strawberry.type(description="A change in a review.")
class ChangeRef:
    id: ID
    position: int = strawberry.field(description="In its review, from 0.")


@strawberry.type(description="A way out that `contradictionPrepare` opens as a review.")
class WayOutOffer:
    way: WayOut
    summary: str


@strawberry.type(description="Two claims that cannot both hold.")
class Contradiction:
    id: ID = strawberry.field(description="The same for as long as both claims stand, in a fork or a restore too.")
    rule: ContradictionRule
    message: str = strawberry.field(description="What is wrong, in a sentence.")
    older: DisputedClaim = strawberry.field(description="The one that was recorded first, whatever its story time.")
    newer: DisputedClaim
    grounds: list[DisputedClaim] = strawberry.field(description="Other claims that it takes for the two to clash.")
    entities: list[EntityRef] = strawberry.field(description="Those that the claims refer to.")
    changes: list[ChangeRef] = strawberry.field(description="In a review, the changes that raise it.")
    ways_out: list[WayOutOffer] = strawberry.field(
        description="All four, or none while a review only proposes it: then edit or reject the change, or commit it."
    )

    @classmethod
    def of(cls, view: View, report: Report, finding: Finding) -> "Contradiction":
        older, newer, *grounds = (DisputedClaim.of(view, report, each) for each in finding.claims)
        faults = report.faults.get(finding.uid, ())
        return cls(
            id=ID(finding.uid),
            rule=finding.rule,
            message=finding.message,
            older=older,
            newer=newer,
            grounds=grounds,
            entities=_refs(report.names, finding),
            changes=[ChangeRef(id=ID(each.uid), position=each.position) for each in faults],
            ways_out=[
                WayOutOffer(way=way, summary=summary(way, older.text, newer.text))
                for way in (() if report.proposed else WayOut)
            ],
        )


def _refs(names: Mapping[str, str], finding: Finding) -> list[EntityRef]:
    return [EntityRef(id=ID(uid), name=names[uid]) for uid in finding.entities]


def contradiction_page(first: int | None, after: str | None) -> Page:
    return page_of(first, after, int, int)


def contradiction_list(view: View, report: Report, page: Page) -> Connection[Contradiction]:
    rows = [{"place": each.place, "finding": each} for each in report.findings if each.place > (page.after or ())]
    return Connection(
        page=page,
        fetch=lambda: ready(Slice.of(rows, page, lambda row: row["finding"])),
        count=lambda: ready(len(report.findings)),
        show=lambda each: Contradiction.of(view, report, each),
    )


@strawberry.type(description="What a language model made of some pairs of sentences.")
class ProseCheck:
    contradictions: list[Contradiction]
    pairs_checked: int
    pairs_left: int = strawberry.field(description="To go on to them, add `pairsChecked` to `skip`.")


@strawberry.type
class ContradictionCanon:
    view: strawberry.Private[View]

    @strawberry.field(
        description="What the rules find among this view's claims, newest first, but for those kept as a mystery or "
        "explained. With `at`, only those that the story has reached by then."
    )
    async def contradictions(
        self,
        info: Info,
        story: _Story = UNSET,
        scene: _Scene = UNSET,
        entity: _Entity = UNSET,
        rules: list[ContradictionRule] | None = UNSET,
        first: First = 50,
        after: After = UNSET,
    ) -> Connection[Contradiction]:
        page, wanted = contradiction_page(first, after), tuple(rules) if isinstance(rules, list) else None
        scope = Scope(self.view, as_sent(story), as_sent(scene), as_sent(entity), wanted)
        return contradiction_list(self.view, await info.context.read(report_of, scope), page)

    @strawberry.field(description="One that a rule finds. Null if there is none, or no longer.")
    async def contradiction(self, info: Info, id: ID) -> Contradiction | None:
        report = await info.context.read(report_on, self.view, id)
        return next((Contradiction.of(self.view, report, each) for each in report.findings), None)

    @strawberry.field(
        description="Has a language model read pairs of facts, contexts, events and axioms that share a subject, the "
        "most alike first. The run is logged, and may cost. Keepers only."
    )
    async def prose_contradictions(
        self,
        info: Info,
        story: _Story = UNSET,
        scene: _Scene = UNSET,
        entity: _Entity = UNSET,
        connection: Annotated[str | None, strawberry.argument(description="A saved connection to a model.")] = UNSET,
        pairs: Annotated[int, strawberry.argument(description=f"How many, up to {MOST_PAIRS}.")] = USUAL_PAIRS,
        skip: Annotated[int, strawberry.argument(description="How many pairs to pass over first.")] = 0,
    ) -> ProseCheck:
        scope = Scope(self.view, as_sent(story), as_sent(scene), as_sent(entity))
        read = await info.context.write(read_prose, scope, as_sent(connection), pairs, skip)
        found = [Contradiction.of(self.view, read.report, each) for each in read.report.findings]
        return ProseCheck(contradictions=found, pairs_checked=read.checked, pairs_left=read.left)
