"""What one question has read of a view, and how it words that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from graph.answers.answer import Citation, Line
from graph.canon.claim_reads import ClaimList, ClaimStatus, Viewed, claim_pages, end_dates
from graph.canon.claims import Claim, ClaimKind, Memory, Placement, State
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.canon.wording import needs_names, sentence
from graph.library.traits import EntityKind
from graph.paging import Page
from graph.store.database import Store
from nlp.questions.readings import Question, Reading, Tense
from nlp.questions.words import is_past

MOST_CLAIMS = 1_000
SENTENCES = (ClaimKind.FACT, ClaimKind.EVENT, ClaimKind.CONTEXT, ClaimKind.AXIOM)

_STATUSES = {
    Tense.PRESENT: (ClaimStatus.CURRENT,),
    Tense.PAST: (ClaimStatus.CURRENT, ClaimStatus.PAST),
    Tense.FORMER: (ClaimStatus.PAST,),
}


@dataclass
class Inquiry:
    database: Store
    view: View
    notes: list[str] = field(default_factory=list)
    # Claims that come close to an answer and are none, such as a parent where the mother was asked for.
    near: list[Viewed] = field(default_factory=list)
    # The instants that the question asks about, the last of them left out.
    period: tuple[int, int] | None = None
    _entities: dict[str, Entity] = field(default_factory=dict)
    _claims: dict[ClaimList, list[Viewed]] = field(default_factory=dict)

    def claims(self, entity: Entity | None, *kinds: str, tense: Tense = Tense.PRESENT) -> list[Viewed]:
        """Those about an entity, or with none the whole view's. The current come first, and then the oldest."""
        wanted = ClaimList(self.view, entity.uid if entity else None, kinds, _STATUSES[tense])
        if wanted not in self._claims:
            (page,) = claim_pages(self.database, [(wanted, Page(MOST_CLAIMS))])
            if page.has_next:
                about = f" about {entity.name}" if entity else ""
                self.notes.append(f"Only the newest {MOST_CLAIMS:,} claims of a kind{about} were read.")
            self._claims[wanted] = sorted(page.items, key=lambda each: (not is_current(each), each.claim.order))
        return self._claims[wanted]

    def own(self, entity: Entity, *kinds: str, tense: Tense = Tense.PRESENT) -> list[Viewed]:
        return [each for each in self.claims(entity, *kinds, tense=tense) if each.claim.subject == entity.uid]

    def entities(self, uids: Iterable[str]) -> dict[str, Entity]:
        wanted = list(dict.fromkeys(uids))
        if missing := [uid for uid in wanted if uid not in self._entities]:
            read = entities_by_id(self.database, [(self.view, uid) for uid in missing])
            self._entities |= {uid: each for uid, each in zip(missing, read, strict=True) if each}
        return {uid: self._entities[uid] for uid in wanted if uid in self._entities}

    def lines(self, claims: Sequence[Viewed], *, dated: bool = False) -> list[Line]:
        """A sentence for each. One that no longer holds says so, with its dates."""
        named = self.entities(
            uid
            for each in claims
            if needs_names(each.claim) or isinstance(each.claim, Memory)
            for uid in each.claim.entities
        )
        past = [each.claim.uid for each in claims if not is_current(each)]
        ends = dict(zip(past, end_dates(self.database, [(self.view, uid) for uid in past]), strict=True))
        lines = []
        for each in claims:
            claim, said = each.claim, sentence(each.claim, lambda uid: named[uid].name)
            text = _worded(claim, said, named, is_current(each))
            start = self.view.show(claim.date) if dated or not is_current(each) else None
            end = self.view.show(ends.get(claim.uid))
            opening = "" if claim.kind == ClaimKind.EVENT else "from " if claim.uid in ends else "since "
            if when := " ".join(filter(None, (start and opening + start, end and f"until {end}"))):
                text = f"{text.removesuffix('.')} ({when})."
            lines.append(Line(text, (Citation(said, claim=each),)))
        return lines


@dataclass(frozen=True)
class Asked:
    """One reading of a question, with the entities that its names stand for."""

    question: Question
    reading: Reading
    entities: tuple[Entity, ...]

    @property
    def entity(self) -> Entity:
        return self.entities[0]

    @property
    def phrase(self) -> str:
        return " ".join(self.reading.phrase)

    @property
    def tense(self) -> Tense:
        return self.question.tense


def is_current(viewed: Viewed) -> bool:
    return viewed.status is ClaimStatus.CURRENT


def _worded(claim: Claim, said: str, named: dict[str, Entity], holds: bool) -> str:
    verb = "is" if holds else "was"
    match claim:
        case Placement() if claim.object:
            within = "with" if named[claim.object].kind == EntityKind.CHARACTER else "in"
            return f"{named[str(claim.subject)].name} {verb} {within} {named[claim.object].name}."
        case State() if claim.subject and (is_past(claim.key) or _is_plural(claim.key)):
            key = claim.key.replace("_", " ") + ("" if holds else " (formerly)")
            return f"{named[str(claim.subject)].name}, {key}: {claim.value.rstrip('.')}."
        case State() if claim.subject:
            return f"{named[str(claim.subject)].name}'s {claim.key.replace('_', ' ')} {verb} {claim.value.rstrip('.')}."
        case Memory() if claim.subject:
            return f"{named[str(claim.subject)].name} {'remembers' if holds else 'once remembered'}: “{said}”"
    return said if holds else f"No longer so: {said}"


def _is_plural(key: str) -> bool:
    return key.endswith("s") and not key.endswith(("ss", "us"))
