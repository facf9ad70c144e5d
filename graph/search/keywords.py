"""Scores by the words of the question.

Each term is looked up alone and weighed by how many visible texts have it. Lucene's own weights count every
universe and every secret, so they would let either reorder a viewer's hits.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from cypher.statements import statement
from graph.canon.claims import ClaimKind
from graph.canon.view import View
from graph.search.found import Found, Scores, keep_best
from graph.search.models import SearchTarget
from graph.search.terms import lucene_query, significant, terms_of
from graph.store.database import Database, Row
from nlp.names import words

_BY_WORDS = statement("queries/search/by_words")
_ABOUT = statement("queries/search/about")

MOST_MATCHES = 500
_MOST_NAMED = 6
_MOST_ABOUT = 200
# How well a claim matches the name of an entity that it only refers to, where its subject's is 1.
_REFERRED = 0.8
_STRUCTURED = (ClaimKind.PLACEMENT, ClaimKind.RELATIONSHIP, ClaimKind.STATE)
_WORDED = tuple(kind for kind in ClaimKind if kind not in (*_STRUCTURED, ClaimKind.NAME))
_PLACE_KEYS = frozenset({"location", "place", "whereabouts"})


@dataclass(frozen=True)
class Keywords:
    scores: Scores
    # The placements, relationships and states of the entities that the question names.
    structured: list[Found]


@dataclass(frozen=True)
class _Named:
    entity: str
    terms: tuple[str, ...]
    # The share of the name that the question has.
    share: float


def by_keywords(database: Database, view: View, text: str, targets: Collection[SearchTarget]) -> Keywords:
    terms = terms_of(text)
    looked_in = {*targets, SearchTarget.ENTITIES} if SearchTarget.CLAIMS in targets else targets

    def look_up(groups: Sequence[Sequence[str]]) -> list[list[Row]]:
        asks = [view.ask(query=lucene_query(view.universe, looked_in, group)) for group in groups]
        return database.ask(_BY_WORDS, asks, rows=MOST_MATCHES)

    rows = dict(zip(terms, look_up([[term] for term in terms]), strict=True))
    # Of a very common term only the best matches were taken, which need not be those that have the others too.
    if len(common := [term for term in terms if len(rows[term]) == MOST_MATCHES]) > 1:
        (rows[" + ".join(common)],) = look_up([common])
    matches = {term: _strengths(its, targets) for term, its in rows.items()}
    structured: list[Found] = []
    if SearchTarget.CLAIMS in targets:
        structured = _add_claims_about(database, view, _named(rows, terms), matches, "where" in words(text))

    scores: Scores = defaultdict(float)
    for strengths in filter(None, matches.values()):
        rarity = math.log(1 + MOST_MATCHES / len(strengths))
        for found, strength in strengths.items():
            scores[found] += rarity * strength
    return Keywords(dict(scores), structured)


def _strengths(rows: Sequence[Row], targets: Collection[SearchTarget]) -> Scores:
    """From 0 to 1 within each target, or every short claim would beat every passage."""
    best: dict[str, float] = {}
    strengths: Scores = {}
    for row in rows:
        if row["target"] in targets:
            keep_best(strengths, Found.of(row), row["score"] / best.setdefault(row["target"], row["score"]))
    return strengths


def _named(rows: dict[str, list[Row]], terms: Sequence[str]) -> list[_Named]:
    """The entities that the question may name. One that accounts for a term better keeps the rest from it."""
    matched: dict[tuple[int, str, str], list[str]] = defaultdict(list)
    for term in terms:
        for row in rows[term]:
            if row["name"]:
                matched[row["place"], row["finds"], row["name"]].append(term)
    names = [
        _Named(entity, tuple(its), min(1.0, len(its) / significant(name)))
        for (_, entity, name), its in sorted(matched.items())
    ]
    named: dict[str, _Named] = {}
    for name in sorted(names, key=_fit, reverse=True):
        is_outdone = any(set(name.terms) <= set(other.terms) and _fit(other) > _fit(name) for other in named.values())
        if len(named) < _MOST_NAMED and not is_outdone:
            named.setdefault(name.entity, name)
    return list(named.values())


def _fit(name: _Named) -> tuple[float, int]:
    return name.share, len(name.terms)


def _add_claims_about(
    database: Database, view: View, named: Sequence[_Named], matches: dict[str, Scores], asks_where: bool
) -> list[Found]:
    """A claim has the words of its entities' names, though its own text need not: a placement has no text at all."""
    # Apart, so that an entity's many facts cannot crowd out its few states.
    asked = [(name, kinds) for name in named for kinds in (_STRUCTURED, _WORDED)]
    answers = database.ask(
        _ABOUT, [view.ask(entity=name.entity, kinds=kinds) for name, kinds in asked], rows=_MOST_ABOUT
    )
    structured = []
    for (name, kinds), rows in zip(asked, answers, strict=True):
        for row in rows:
            found, is_subject = Found(SearchTarget.CLAIMS, row["finds"], row["place"]), row["subject"] == name.entity
            for term in name.terms:
                keep_best(matches[term], found, (1 + name.share) / 2 * (1 if is_subject else _REFERRED))
            if asks_where and is_subject and _says_where(row):
                matches.setdefault("where", {})[found] = 1.0
            structured += [found] if kinds is _STRUCTURED else []
    return list(dict.fromkeys(structured))


def _says_where(claim: Row) -> bool:
    return claim["kind"] == ClaimKind.PLACEMENT or not _PLACE_KEYS.isdisjoint(words(claim["key"] or ""))
