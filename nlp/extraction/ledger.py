"""The claims of one source, each once and in the order of the text."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import replace

import regex

from nlp.extraction.ties import INVERSES, MUTUAL
from nlp.extraction.values import CONFIDENT, FoundFact

_SOURCE = regex.compile(r"^(?:It is said that|According to [^,]+,|By \w+ own account,) ")
_FILLER = regex.compile(r"\b(?:an?|the|is|was|has|had|are|were)\b|\W+")


class Ledger:
    def __init__(self) -> None:
        self._facts: list[FoundFact | None] = []
        self._places: dict[Hashable, int] = {}
        self._seen: Counter[Hashable] = Counter()
        # Every parent that was ever proposed, since a review may accept any of them.
        self._parents: dict[int, set[int]] = defaultdict(set)

    @property
    def facts(self) -> list[FoundFact]:
        return [fact for fact in self._facts if fact is not None]

    def add(self, fact: FoundFact, needs: int = 1) -> None:
        if fact.shape == "STATE":
            self._add_state(fact)
            return
        key = _key(fact)
        self._seen[key] += 1
        if self._seen[key] >= needs and (fact.shape != "PLACEMENT" or self._may_place(fact)):
            self._keep_surer(key, fact)

    def _add_state(self, fact: FoundFact) -> None:
        """A value may come back after another, so a state is only held against the one before it."""
        slot = fact.subject, fact.label
        before = self._facts[self._places[slot]] if slot in self._places else None
        if before is not None and not _is_same(before.value, fact.value):
            is_after_death = (
                before.value == "dead" and before.confidence_if_known >= CONFIDENT and fact.value != "alive"
            )
            is_weaker = fact.confidence_if_known < CONFIDENT <= before.confidence_if_known
            if is_after_death:
                return
            # "A pilot and a smuggler" is not a change of trade, and hearsay does not undo what was told.
            if fact.label == "occupation" and (is_weaker or before.quote in fact.quote):
                self.add(replace(fact, shape="FACT", label="", value=""))
                return
            del self._places[slot]
        self._keep_surer(slot, fact)

    def _keep_surer(self, key: Hashable, fact: FoundFact) -> None:
        if key in self._places:
            earlier = self._facts[self._places[key]]
            if earlier is None or not earlier.confidence_if_known < CONFIDENT <= fact.confidence_if_known:
                return
            self._facts[self._places[key]] = None
        self._places[key] = len(self._facts)
        self._facts.append(fact)

    def _may_place(self, fact: FoundFact) -> bool:
        """Not inside itself, and not in the realm of a town where it already is."""
        inner, outer = fact.subject, fact.others[0]
        if inner == outer or inner in self._above(outer) or outer in self._above(inner) - self._parents[inner]:
            return False
        self._parents[inner].add(outer)
        return True

    def _above(self, entity: int) -> set[int]:
        found, waiting = set[int](), [entity]
        while waiting:
            new = self._parents[waiting.pop()] - found
            found |= new
            waiting += new
        return found


def _is_same(one: str, other: str) -> bool:
    """As are "cook" and "ship's cook"."""
    ones, others = set(one.lower().split()), set(other.lower().split())
    return ones <= others or others <= ones


def _key(fact: FoundFact) -> Hashable:
    if fact.shape == "FACT":
        return fact.subject, _FILLER.sub("", _SOURCE.sub("", fact.text).lower())
    ends = fact.subject, fact.others[0]
    if fact.label in INVERSES:
        return INVERSES[fact.label], ends[::-1]
    return fact.label, frozenset(ends) if fact.label in MUTUAL else ends
