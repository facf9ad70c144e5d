"""Claims as lines of a prompt, labelled so that a model takes none for more than it is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from graph.canon.audience import EVERYONE, Audience
from graph.canon.claim_reads import ClaimStatus, Viewed, end_dates
from graph.canon.claims import Axiom, Claim, Event, Fact, Memory, Name, Settlement
from graph.canon.entity import Entity
from graph.canon.view import View
from graph.canon.wording import needs_names, sentence
from graph.contexts.naming import entities_of
from graph.contexts.values import Entry, Section, Why
from graph.store.database import Database
from graph.time.times import Time
from nlp.names import occurs_in
from nlp.prompts.quoting import in_quotes, inert

_MOST_KNOWERS = 6
# Below this, a confidence or a memory's certainty is labelled.
_SURE = 0.5


@dataclass
class Wording:
    view: View
    # Expands macros.
    expand: Callable[[str], str]
    entities: dict[str, Entity]
    ends: dict[str, Time | None] = field(default_factory=dict)

    def learn(self, database: Database, uids: Iterable[str]) -> None:
        self.entities |= entities_of(database, self.view, (uid for uid in uids if uid not in self.entities))

    def prepare(self, database: Database, claims: Sequence[Viewed]) -> None:
        """Read all that it takes to word these: who they refer to, who knows them, and when they ended."""
        self.learn(database, (uid for each in claims for uid in each.claim.entities))
        told = [*(each.claim for each in claims), *(name for each in self.entities.values() for name in each.names)]
        self.learn(database, (uid for each in told for uid in each.known_to))
        past = [each.claim.uid for each in claims if each.status is ClaimStatus.PAST]
        self.ends |= zip(past, end_dates(database, [(self.view, uid) for uid in past]), strict=True)

    def entry(self, section: Section, viewed: Viewed, why: Why, place: tuple[int, int], home: str | None) -> Entry:
        """`home` is the entity whose section it is."""
        claim = viewed.claim
        text = inert(self.expand(sentence(claim, lambda uid: self.entities[uid].name)))
        labels = (*self._labels(viewed, text, home), *self._secrecy_of(claim, home))
        stored = "" if needs_names(claim) else str(claim.text)
        return Entry(section, text, why, labels, place, stored, is_divisible=bool(stored), claim=viewed)

    def secrecy(self, audience: Audience) -> tuple[str, ...]:
        """Only a view that sees all is told who else knows."""
        if not (audience.secret and self.view.sees_all):
            return ("secret",) * audience.secret
        names = sorted({self.entities[uid].name for uid in audience.characters if uid in self.entities})
        more = f" and {len(names) - _MOST_KNOWERS} more" if len(names) > _MOST_KNOWERS else ""
        return (f"secret, known to {', '.join(map(in_quotes, names[:_MOST_KNOWERS]))}{more}" if names else "secret",)

    def heading_labels(self, entity: Entity) -> tuple[str, ...]:
        audience = entity.audience_at(self.view.known)
        public = [each for each in entity.names_in_use if not each.audience_at(self.view.known).secret]
        if public and public[0] is not entity.names[0]:
            return (f"this name is secret, others say {in_quotes(str(public[0].text))}",)
        return self.secrecy(audience)

    def _secrecy_of(self, claim: Claim, home: str | None) -> tuple[str, ...]:
        """A claim is as secret as anything that it refers to. What its heading says is not said again."""
        audience = claim.audience_at(self.view.heard)
        for uid in claim.entities:
            audience = _both(audience, self.entities[uid].audience_at(self.view.known))
        of_home = self.entities[home].audience_at(self.view.known) if home else EVERYONE
        is_own_memory = isinstance(claim, Memory) and audience == Audience.of([str(claim.subject)])
        return () if is_own_memory or self.secrecy(audience) == self.secrecy(of_home) else self.secrecy(audience)

    def _labels(self, viewed: Viewed, text: str, home: str | None) -> Iterator[str]:
        claim = viewed.claim
        subject = self.entities[claim.subject] if claim.subject else None
        date, end = (self.view.show(each) for each in (claim.date, self.ends.get(claim.uid)))
        if isinstance(claim, Memory) and subject:
            held = f"{'hazy ' * (claim.certainty < _SURE)}memory held by {in_quotes(subject.name)}"
            yield f"{held}, {date}" if date else held
        elif subject and subject.uid != home and not (needs_names(claim) or occurs_in(subject.name, text)):
            yield f"about {in_quotes(subject.name)}"
        if isinstance(claim, Event):
            yield f"happened, {date}" if date else "happened"
        elif viewed.status is ClaimStatus.PAST and not isinstance(claim, Name):
            yield f"past, ended {end}" if end else "past"
        if isinstance(claim, Axiom):
            yield "law"
        if isinstance(claim, Fact) and claim.goal:
            yield "goal"
        if isinstance(claim, Fact) and claim.settles == Settlement.MYSTERY:
            yield "mystery"
        if claim.confidence < _SURE:
            yield "uncertain"


def _both(one: Audience, other: Audience) -> Audience:
    if one.secret and other.secret:
        return Audience.of(one.characters & other.characters)
    return one if one.secret else other
