"""Claims: an interface, and a type for each kind."""

import asyncio
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

import strawberry

from api.context import Info
from api.schema import links
from api.schema.activation import Activation
from api.schema.axiom_rules import AxiomRule
from api.schema.connections import After, Connection, First, counted_list, page_of
from api.schema.evidence import KNOWN_TO, Provenance, knowers, visibility_of
from api.schema.goal_values import Goal
from api.schema.history import Revision
from api.schema.links import AnEntity
from api.schema.vocabulary import StoryTime, story_time
from graph.canon import claims, wording
from graph.canon.audience import ALL
from graph.canon.claim_reads import (
    ClaimList,
    ClaimStatus,
    Viewed,
    claim_counts,
    claim_pages,
    claims_before,
    end_dates,
    endings_of,
)
from graph.canon.claims import ClaimKind, Settlement
from graph.canon.view import View
from graph.canon.wording import needs_names
from graph.gate.details import Visibility
from graph.history.commits import claim_history_pages
from graph.history.terms import has_terms, terms
from graph.paging import Slice
from graph.time.times import BEGINNING, time_of

T = TypeVar("T")
TERMS = "Its goal, rule, settlement or activation, in words."

strawberry.enum(Settlement, description="Why two claims that seem to contradict each other both stand.")


@strawberry.type(description="That a claim stopped being true.")
class Ending:
    id: strawberry.ID
    at: StoryTime | None
    visibility: Visibility = strawberry.field(description="PUBLIC if whoever knows the claim knows this too.")
    provenance: Provenance


@strawberry.type(description="That someone learnt a secret at a point in the story.")
class Revelation:
    to: AnEntity | None = strawberry.field(description="Null for everyone.")
    at: StoryTime | None = strawberry.field(description="Null if it was given no date.")


@strawberry.interface(description="One statement about the world, as this view has it.")
class Claim:
    view: strawberry.Private[View]
    claim: strawberry.Private[claims.Claim]
    # The entities that it refers to, if they were read with its page.
    at_hand: strawberry.Private[links.Found | None]
    id: strawberry.ID
    kind: ClaimKind
    status: ClaimStatus
    visibility: Visibility
    retcon_reason: str | None

    @strawberry.field(description="A readable sentence, for every kind.")
    def text(self, info: Info) -> str:
        return self.sentence(info)

    def sentence(self, info: Info) -> str:
        if not needs_names(self.claim):
            return str(self.claim.text)
        return self.told(info, lambda found: wording.sentence(self.claim, lambda uid: found[uid].name))

    def told(self, info: Info, tell: Callable[[links.Found], T]) -> T:
        """From its entities: at once if they are at hand, since a resolver that returns an awaitable costs far more."""

        async def later() -> T:
            return tell(await links.found(info, self.view, (self.claim.subject, *self.claim.entities)))

        return cast(T, later()) if self.at_hand is None else tell(self.at_hand)

    @strawberry.field(description=TERMS)
    def terms(self, info: Info) -> str | None:
        if not has_terms(self.claim):
            return None
        return self.told(info, lambda found: terms(self.claim, lambda uid: found[uid].name))

    @strawberry.field
    def subject(self, info: Info) -> AnEntity | None:
        return self.told(info, lambda found: found.get(self.claim.subject or ""))

    @strawberry.field(description="The entities other than its subject that it refers to.")
    def involves(self, info: Info) -> list[AnEntity]:
        others = [uid for uid in self.claim.entities if uid != self.claim.subject]
        return self.told(info, lambda found: [found[uid] for uid in others if uid in found])

    @strawberry.field(description=KNOWN_TO)
    async def known_to(self, info: Info) -> list[AnEntity]:
        return await knowers(info, self.view, self.claim.audience_at(self.view.heard))

    @strawberry.field(description="In the order of the story. In a character's view, only those that reached them.")
    async def revelations(self, info: Info) -> list[Revelation]:
        timed = [each for each in self.claim.revelations if each.moment != BEGINNING]
        timed = [each for each in timed if self.view.sees_all or each.moment <= self.view.heard]
        told = await asyncio.gather(*(links.entity(info, self.view, each.hearer) for each in timed))
        found = [(each, hearer) for each, hearer in zip(timed, told, strict=True) if hearer or each.hearer == ALL]
        found.sort(key=lambda pair: (pair[0].moment, pair[1].name if pair[1] else ""))
        return [
            Revelation(to=hearer, at=story_time(self.view, time_of(each.moment, each.precision)))
            for each, hearer in found
        ]

    @strawberry.field(description="Null if it was given no date.")
    def valid_from(self) -> StoryTime | None:
        return story_time(self.view, self.claim.date)

    @strawberry.field(
        description="When it ends or is superseded, as far as this view knows. Null if that has no date, or never."
    )
    async def valid_until(self, info: Info) -> StoryTime | None:
        return story_time(self.view, await info.context.load(end_dates, (self.view, self.claim.uid)))

    @strawberry.field
    def provenance(self) -> Provenance:
        return Provenance.of(self.view, self.claim)

    @strawberry.field(description="The claim before it in its slot.")
    async def supersedes(self, info: Info) -> "Claim | None":
        if self.claim.slot is None or self.claim.retconned:
            return None
        earlier = await info.context.load(claims_before, (self.view, self.claim.slot, str(self.claim.sequence)))
        return claim_of(self.view, earlier) if earlier else None

    @strawberry.field(description="The claim that a retcon put in its place.")
    async def replaced_by(self, info: Info) -> "Claim | None":
        return await links.claim(info, self.view, self.claim.replaced_by)

    @strawberry.field(description="The claims that it rests on, or that a memory is of.")
    async def depends_on(self, info: Info) -> list["Claim"]:
        return sorted(await links.claims(info, self.view, self.claim.depends_on), key=lambda each: each.claim.order)

    @strawberry.field
    async def ending(self, info: Info) -> Ending | None:
        ending = await info.context.load(endings_of, (self.view, self.claim.uid))
        if ending is None:
            return None
        return Ending(
            id=strawberry.ID(ending.uid),
            at=story_time(self.view, ending.date),
            visibility=visibility_of(ending.audience_at(self.view.heard)),
            provenance=Provenance.of(self.view, ending),
        )

    @strawberry.field(description="The commits that made, amended or ended it, newest first. Keepers only.")
    async def history(self, info: Info, first: First = 50, after: After = strawberry.UNSET) -> Connection[Revision]:
        ask, page = (info.context.viewer, self.view, str(self.id)), page_of(first, after, int)
        return await counted_list(info, claim_history_pages, ask, page, lambda commit: Revision.of(commit, self.id))


@strawberry.type(description="A name or an alias.")
class Name(Claim):
    is_alias: bool

    @strawberry.field
    def name(self) -> str:
        return str(self.claim.text)


@strawberry.type(description="That the subject is inside another entity, or with no parent inside none.")
class Placement(Claim):
    @strawberry.field
    def parent(self, info: Info) -> AnEntity | None:
        return self.told(info, lambda found: found.get(self.claim.object or ""))


@strawberry.type(description="A typed tie from the subject to an object.")
class Relationship(Claim):
    type: str
    weight: float | None

    @strawberry.field
    def object(self, info: Info) -> AnEntity:
        return self.told(info, lambda found: found[str(self.claim.object)])


@strawberry.type(description="A value under a key, which holds until another supersedes it.")
class State(Claim):
    key: str = strawberry.field(description="In lower case, with underscores.")
    value: str


@strawberry.type(description="Background or setting text, which nobody observed.")
class Context(Claim):
    @strawberry.field(description="When it belongs in a prompt. Null if it was given no settings.")
    def activation(self) -> Activation | None:
        return Activation.of(self.claim.activation) if self.claim.activation else None


@strawberry.type(description="Something that is lastingly true.")
class Fact(Claim):
    @strawberry.field(description="What its subject wants, if it says that.")
    def goal(self) -> Goal | None:
        return Goal.of(self.claim.goal) if self.claim.goal else None

    @strawberry.field(description="If it lets the two claims that it depends on both stand.")
    def settles(self) -> Settlement | None:
        return Settlement(self.claim.settles) if self.claim.settles else None


@strawberry.type(description="Something that happened.")
class Event(Claim):
    pass


@strawberry.type(description="What its subject recalls or believes, true or not.")
class Memory(Claim):
    importance: float = strawberry.field(description="From 0 to 1.")
    valence: float = strawberry.field(description="From -1, painful, to 1, happy.")
    certainty: float = strawberry.field(description="From 0 to 1.")


@strawberry.type(description="A law of the world.")
class Axiom(Claim):
    domain: str | None

    @strawberry.field(description="What it forbids, if it was given in a form that can be checked.")
    async def rule(self, info: Info) -> AxiomRule | None:
        if not self.claim.rule:
            return None
        names = {str(each.id): each.name for each in await links.entities(info, self.view, self.claim.entities)}
        subject = names.pop(self.claim.subject or "", None)
        return AxiomRule.of(self.claim.rule, subject, " or ".join(names.values()))


TYPES: dict[str, type[Claim]] = {each.__name__.upper(): each for each in Claim.__subclasses__()}
_OWN_FIELDS = {kind: tuple(inspect.get_annotations(each)) for kind, each in TYPES.items()}


def claim_of(view: View, viewed: Viewed, at_hand: links.Found | None = None) -> Claim:
    claim = viewed.claim
    return TYPES[claim.kind](
        view=view,
        claim=claim,
        at_hand=at_hand,
        id=strawberry.ID(claim.uid),
        kind=ClaimKind(claim.kind),
        status=viewed.status,
        visibility=visibility_of(claim.audience_at(view.heard)),
        retcon_reason=claim.retcon_reason,
        **{name: getattr(claim, name) for name in _OWN_FIELDS[claim.kind] if name in vars(claim)},
    )


def claim_list(info: Info, wanted: ClaimList, first: int | None, after: str | None) -> Connection[Any]:
    page = page_of(first, after, *wanted.order.place)
    at_hand: links.Found = {}

    async def fetch() -> Slice[Viewed]:
        fetched = await info.context.load(claim_pages, (wanted, page))
        uids = (uid for each in fetched.items for uid in each.claim.entities)
        at_hand.update(await links.found(info, wanted.view, uids))
        return fetched

    return Connection(
        page=page,
        fetch=fetch,
        count=lambda: info.context.load(claim_counts, wanted),
        show=lambda viewed: claim_of(wanted.view, viewed, at_hand),
    )
