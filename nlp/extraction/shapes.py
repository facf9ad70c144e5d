"""Relationships, placements and states, built from the entities at their ends."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from nlp.extraction.cues import word_set
from nlp.extraction.scenes import Scene
from nlp.extraction.statements import Statement, as_sentence
from nlp.extraction.ties import Tie

if TYPE_CHECKING:
    from spacy.tokens import Token

# Words that put a tie or a trade in the past, or in doubt.
ENDED = word_set("former formerly once ex late erstwhile previously until till briefly false fake would future")
_PARTS = word_set(
    """heart centre center middle midst north south east west coast shore part corner quarter district region depth
    reach hill mountain street slum capital city town village kingdom land province port island isle"""
)
_SURE = 0.85


def related(subject: int, tie: Tie, target: int, text: str, words: Sequence[Token]) -> Statement:
    subject, target = (target, subject) if tie.is_reversed else (subject, target)
    return Statement(subject, as_sentence(text), tuple(words), _SURE, "RELATIONSHIP", tie.label, target=target)


def placed(subject: int, parent: int, text: str, words: Sequence[Token]) -> Statement:
    return Statement(subject, as_sentence(text), tuple(words), _SURE, "PLACEMENT", target=parent)


def stated(subject: int, key: str, value: str, text: str, words: Sequence[Token]) -> Statement:
    return Statement(subject, as_sentence(text), tuple(words), _SURE, "STATE", key, value)


def objects(scene: Scene, head: Token) -> Iterator[int]:
    """The entities of "Ansa", "Ansa and Tam" or "the city of Orm". Those of "Ansa or Tam" are in doubt."""
    tokens = (head, *(each for each in head.conjuncts if each.i > head.i))
    if any(child.lower_ == "or" for each in tokens for child in each.rights):
        return
    for token in tokens:
        entity = scene.entity(token)
        if entity is None and token.lower_ in ("city", "town", "village", "kingdom", "land", "port", "island", "isle"):
            entity = _of(scene, token)
        if entity is not None and token.dep_ != "poss":
            yield entity


def container(scene: Scene, preposition: Token) -> int | None:
    """The place of "in Orm" or "on the north coast of Orm"."""
    noun = next((child for child in preposition.rights if child.dep_ == "pobj"), None)
    if noun is None or noun.conjuncts or preposition.lower_ not in ("in", "inside", "within", "at", "on"):
        return None
    place = None if preposition.lower_ == "on" else scene.entity(noun)
    if noun.lemma_ in _PARTS and noun.i not in scene.names:
        place = _of(scene, noun)
    return place if place is not None and scene.kind(place) == "LOCATION" else None


def _of(scene: Scene, noun: Token) -> int | None:
    names = (name for link in noun.rights if link.lower_ == "of" for name in link.rights if name.dep_ == "pobj")
    return next((scene.meant.get(name.i) for name in names), None)
