"""What was found, read and worded as the view has it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from graph.canon.claim_reads import Viewed, claims_by_id
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.canon.wording import needs_names, sentence
from graph.evidence.models import Passage
from graph.evidence.reads import passages_by_id
from graph.search.found import Found, Scores
from graph.search.models import SearchTarget
from graph.search.snippets import Snippet, Sought, snippet_of, spans_in
from graph.store.database import Database
from graph.stories.models import Turn

T = TypeVar("T")


@dataclass(frozen=True)
class Hit:
    """It has one of an entity, a claim, a passage and a turn."""

    found: Found
    score: float
    text: str
    entity: Entity | None = None
    claim: Viewed | None = None
    passage: Passage | None = None
    turn: Turn | None = None
    sought: Sought = field(default_factory=Sought)

    def snippet(self, length: int) -> Snippet:
        """Of its text, in which an entity's name is followed by the aliases that matched."""
        text = self.text
        if self.entity and (aliases := [each for each in self.entity.aliases if spans_in(each, self.sought)]):
            name = self.entity.name
            text = text if spans_in(name, self.sought) else f"{name} ({', '.join(aliases)}){text.removeprefix(name)}"
        return snippet_of(text, self.sought, length)


def hits_of(database: Database, view: View, scores: Scores) -> list[Hit]:
    """In the order of the scores."""

    def ids(target: SearchTarget) -> list[str]:
        return [found.uid for found in scores if found.target is target]

    def read(by_id: Callable[[Database, Sequence[tuple[View, str]]], list[T | None]], uids: list[str]) -> dict[str, T]:
        answers = by_id(database, [(view, uid) for uid in uids])
        return {uid: each for uid, each in zip(uids, answers, strict=True) if each is not None}

    passages = read(passages_by_id, ids(SearchTarget.PASSAGES) + ids(SearchTarget.TURNS))
    claims = read(claims_by_id, ids(SearchTarget.CLAIMS))
    named = (uid for each in claims.values() if needs_names(each.claim) for uid in each.claim.entities)
    entities = read(entities_by_id, list({*ids(SearchTarget.ENTITIES), *named}))

    hits = []
    for found, score in scores.items():
        if isinstance(passage := passages.get(found.uid), Turn):
            hits.append(Hit(found, score, passage.text, turn=passage))
        elif passage:
            hits.append(Hit(found, score, passage.text, passage=passage))
        elif claim := claims.get(found.uid):
            hits.append(Hit(found, score, sentence(claim.claim, lambda uid: entities[uid].name), claim=claim))
        elif (entity := entities.get(found.uid)) and entity.uid == found.uid:
            text = ": ".join(filter(None, (entity.name, entity.record.description)))
            hits.append(Hit(found, score, text, entity=entity))
    return hits
