"""Scores by the words of the question.

Lucene only finds the texts. Its scores count every universe and every secret, so they would let either reorder a
viewer's hits. BM25 is worked out here instead, from the visible matches alone.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from graph.search.found import Found, Matches, Scores, keep_best
from graph.search.models import SearchTarget
from graph.search.naming import BY_WORDS, Named, add_claims_about, named_by, other_names
from graph.search.scope import Scope
from graph.search.terms import any_of, index_words, lucene_query, root_of, terms_of
from graph.store.database import Database, Row
from nlp.names import words

MOST_MATCHES = 500
# BM25's k1 and b.
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.4
# How well another name of an entity matches the one in the question.
_ALIASED = 0.8
# What a text gains by having the question's words together and in order.
_VERBATIM = 1.25


@dataclass(frozen=True)
class Keywords:
    matches: Matches
    verbatim: frozenset[Found]
    named: list[Named]
    # What else each of those entities is called.
    other_names: list[tuple[Named, str]]
    # Their placements, relationships and states.
    structured: list[Found]

    @property
    def aliases(self) -> list[str]:
        return [alias for _, alias in self.other_names]

    def rarities(self) -> dict[str, float]:
        return {term: math.log(1 + MOST_MATCHES / len(found)) for term, found in self.matches.items() if found}

    def emphasis(self, found: Found) -> float:
        return _VERBATIM if found in self.verbatim else 1.0

    def scores(self) -> Scores:
        sums: Scores = defaultdict(float)
        for term, rarity in self.rarities().items():
            for found, strength in self.matches[term].items():
                sums[found] += rarity * strength
        return {found: score * self.emphasis(found) for found, score in sums.items()}


def by_names(database: Database, scope: Scope, text: str) -> Keywords:
    """Only the claims about the entities that the text names. Unlike its words, they cost the same in any world."""
    terms = terms_of(text)
    named = named_by(database, scope, terms) if scope.targets != {SearchTarget.ENTITIES} else []
    matches: Matches = {term: {} for term in terms}
    structured: list[Found] = []
    if SearchTarget.CLAIMS in scope.targets:
        structured = add_claims_about(database, scope, named, matches, "where" in words(text))
    return Keywords(matches, frozenset(), named, other_names(database, scope, named), structured)


def with_words(database: Database, scope: Scope, text: str, names: Keywords) -> Keywords:
    """What `by_names` found, and the texts that have the words."""
    terms, spelt, aliases = terms_of(text), index_words(text), names.other_names
    phrase = f" {spelt} " if " " in spelt else None

    def look_up(groups: Sequence[Sequence[str]]) -> list[list[Row]]:
        asks = [
            scope.ask(
                query=lucene_query(scope.view.universe, scope.targets, [any_of(group)]),
                roots=[root_of(term) for term in group],
                phrase=phrase,
            )
            for group in groups
        ]
        return database.ask(BY_WORDS, asks, rows=MOST_MATCHES)

    answers = look_up([[each] for each in (*terms, *(alias for _, alias in aliases))])
    rows = dict(zip(terms, answers, strict=False))
    # Of a very common term only the best matches were taken, which need not be those that have the others too.
    if (common := [term for term in terms if len(rows[term]) == MOST_MATCHES]) and terms[1:]:
        (together,) = look_up([terms])
        for at, term in enumerate(terms):
            if term in common:
                rows[term] += [row | {"counts": [row["counts"][at]]} for row in together if row["counts"][at]]
    matches = {term: _strengths(its) for term, its in rows.items()}
    for (name, _), its in zip(aliases, answers[len(terms) :], strict=True):
        for found, strength in _strengths([row for row in its if not row["name"]]).items():
            for term in name.terms:
                keep_best(matches[term], found, _ALIASED * strength)
    for term, about in names.matches.items():
        for found, strength in about.items():
            keep_best(matches.setdefault(term, {}), found, strength)
    verbatim = frozenset(Found.of(row) for its in rows.values() for row in its if row["is_verbatim"])
    return replace(names, matches=matches, verbatim=verbatim)


def _strengths(rows: Sequence[Row]) -> Scores:
    """From 0 to 1 within each target, or every short claim would beat every passage."""
    strengths: Scores = {}
    for target in {row["target"] for row in rows}:
        its = [row for row in rows if row["target"] == target]
        usual = fmean(row["length"] for row in its)
        weights = [_weight(max(1, row["counts"][0]), row["length"] / usual) for row in its]
        most = max(weights)
        for row, weight in zip(its, weights, strict=True):
            keep_best(strengths, Found.of(row), weight / most)
    return strengths


def _weight(count: int, relative_length: float) -> float:
    return count / (count + _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * relative_length))
