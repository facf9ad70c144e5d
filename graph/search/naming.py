"""The entities that a question names, and the claims that the graph has about them."""

from collections.abc import Sequence
from dataclasses import dataclass

from cypher.statements import statement
from graph.canon.claims import ClaimKind
from graph.canon.entity_reads import entities_by_id
from graph.search.found import Found, Matches, keep_best
from graph.search.models import SearchTarget
from graph.search.scope import Scope
from graph.search.terms import any_of, index_words, lucene_query, same_word, terms_of, unspaced
from graph.store.database import Database, Row
from nlp.names import words

BY_WORDS = statement("queries/search/by_words")
_ABOUT = statement("queries/search/about")

_MOST_NAMES = 100
_MOST_NAMED = 6
_MOST_OTHER_NAMES = 4
_MOST_ABOUT = 200
# How well a claim matches the name of an entity that it only refers to, where its subject's is 1.
_REFERRED = 0.8
_STRUCTURED = (ClaimKind.PLACEMENT, ClaimKind.RELATIONSHIP, ClaimKind.STATE)
_WORDED = tuple(kind for kind in ClaimKind if kind not in (*_STRUCTURED, ClaimKind.NAME))
_PLACE_KEYS = frozenset({"location", "place", "whereabouts"})


@dataclass(frozen=True)
class Named:
    entity: str
    terms: tuple[str, ...]
    # The share of the name that the question has.
    share: float


def named_by(database: Database, scope: Scope, terms: Sequence[str]) -> list[Named]:
    """Whatever the filter. An entity that accounts for a term better keeps the rest from it."""
    if not terms:
        return []
    query = lucene_query(scope.view.universe, [SearchTarget.ENTITIES], [any_of(terms)])
    ask = Scope(scope.view, scope.targets).ask(query=query, roots=[], names_only=True)
    (rows,) = database.ask(BY_WORDS, [ask], rows=_MOST_NAMES)
    names = [_as_named(row, terms) for row in sorted(rows, key=lambda row: row["place"])]
    named: dict[str, Named] = {}
    for name in sorted(names, key=_fit, reverse=True):
        is_outdone = any(set(name.terms) <= set(other.terms) and _fit(other) > _fit(name) for other in named.values())
        if name.terms and len(named) < _MOST_NAMED and not is_outdone:
            named.setdefault(name.entity, name)
    return list(named.values())


def _as_named(row: Row, terms: Sequence[str]) -> Named:
    parts = terms_of(unspaced(row["name"]))
    matched = tuple(term for term in terms if any(same_word(term, part) for part in parts))
    return Named(row["finds"], matched, min(1.0, len(matched) / max(1, len(parts))))


def _fit(name: Named) -> tuple[float, int]:
    return name.share, len(name.terms)


def other_names(database: Database, scope: Scope, named: Sequence[Named]) -> list[tuple[Named, str]]:
    """What else the view calls those that are named in full, as the index would spell it."""
    in_full = [name for name in named if name.share == 1]
    others = []
    for name, entity in zip(
        in_full, entities_by_id(database, [(scope.view, each.entity) for each in in_full]), strict=True
    ):
        spellings = (entity.name, *entity.aliases) if entity else ()
        # One that has all the terms is found by them already.
        new = [each for each in spellings if terms_of(each) and not set(name.terms) <= set(terms_of(each))]
        others += [(name, index_words(each)) for each in new[:_MOST_OTHER_NAMES]]
    return others


def add_claims_about(
    database: Database, scope: Scope, named: Sequence[Named], matches: Matches, asks_where: bool
) -> list[Found]:
    """A claim has the words of its entities' names, though its own text need not: a placement has no text at all.

    Gives the placements, relationships and states among them.
    """
    if scope.about and all(name.entity != scope.about.uid for name in named):
        named = [*named, Named(scope.about.uid, (), 1.0)]
    # Apart, so that an entity's many facts cannot crowd out its few states.
    asked = [(name, kinds) for name in named for kinds in (_STRUCTURED, _WORDED)]
    answers = database.ask(
        _ABOUT, [scope.ask(entity=name.entity, kinds=kinds) for name, kinds in asked], rows=_MOST_ABOUT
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
