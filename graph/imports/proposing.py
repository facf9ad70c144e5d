"""What extraction found, as the changes that the gate takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from graph.gate.details import Visibility
from graph.imports.matching import Match
from nlp.extraction import CONFIDENT, Extraction, FoundAlias, FoundFact
from nlp.names import occurs_in
from nlp.readers.passages import Passage

ChangeInput = dict[str, Any]

# Under what automatic acceptance takes.
_DOUBTFUL = 0.4
# It names no entity, because whoever may read a claim may read its rationale.
_DOUBT = "The name is like another, and the text does not say whether they are one."
_MOST_ALIASES = 40


def in_their_own_words(found: Extraction, by_file: Sequence[Sequence[Passage]]) -> list[FoundFact]:
    """The facts, naming each entity only as the fact's own file does. That file may be revealed without the others."""
    texts = [text for its in by_file for text in ["\n".join(each.text for each in its)] * len(its)]
    facts = []
    for fact in found.facts:
        for entity in (found.entities[at] for at in (fact.subject, *fact.others)):
            if entity.name in fact.text and not occurs_in(entity.name, texts[fact.passage]):
                used = [alias.name for alias in entity.aliases if occurs_in(alias.name, texts[fact.passage])]
                fact = replace(fact, text=fact.text.replace(entity.name, max(used, key=len, default=entity.name)))
        facts.append(fact)
    return facts


def propose(
    matches: Sequence[Match], facts: Sequence[FoundFact], passages: Sequence[str], *, secret: bool
) -> list[ChangeInput]:
    """The sure changes and then the doubtful, each with entities before facts. `passages` are ids."""
    proposer = _Proposer(matches, passages, secret)
    changes = [*map(proposer.entity, matches), *map(proposer.fact, facts)]
    return sorted(changes, key=lambda change: next(iter(change.values()))["details"]["confidence"] < CONFIDENT)


@dataclass(frozen=True)
class _Proposer:
    matches: Sequence[Match]
    passages: Sequence[str]
    secret: bool

    def entity(self, match: Match) -> ChangeInput:
        found, aliases = match.found, match.aliases[:_MOST_ALIASES]
        details = self._details(match, found.confidence, [FoundAlias(found.name, found.passage, found.quote), *aliases])
        spellings = [alias.name for alias in aliases]
        if len(match.entities) > 1:
            # A createEntity would choose among namesakes by kind, and the kind is only extraction's guess.
            return {"editEntity": {"entity": match.name, "addAliases": spellings, "details": details}}
        kind = match.entities[0].kind if match.entities else found.kind
        return {"createEntity": {"kind": kind, "name": match.name, "aliases": spellings, "details": details}}

    def fact(self, fact: FoundFact) -> ChangeInput:
        subject = self.matches[fact.subject]
        details = self._details(subject, fact.confidence_if_known if subject.entities else fact.confidence, [fact])
        if subject.meets_secret:
            # The gate will bind it by the secret name, which a public claim would give away.
            details["visibility"] = Visibility.SECRET.value
        others = (self.matches[at] for at in fact.others)
        involves = [_mention(match) for match in others if _is_settled(match)]
        said = {"kind": "FACT", "subject": _mention(subject), "text": fact.text, "involves": involves}
        return {"addClaim": said | {"details": details}}

    def _details(self, about: Match, confidence: float, cited: Sequence[FoundAlias | FoundFact]) -> dict[str, Any]:
        details = {
            "visibility": (Visibility.SECRET if self.secret else Visibility.PUBLIC).value,
            "confidence": confidence,
            "evidence": [{"id": self.passages[each.passage], "quote": each.quote} for each in cited],
        }
        if about.in_doubt:
            details |= {"confidence": min(confidence, _DOUBTFUL), "rationale": _DOUBT}
        return details


def _mention(match: Match) -> str:
    return match.entities[0].uid if len(match.entities) == 1 else match.name


def _is_settled(match: Match) -> bool:
    """Whether a fact can refer to it without having to wait for a person."""
    if match.entities:
        return len(match.entities) == 1
    return not match.in_doubt and match.found.confidence >= CONFIDENT
