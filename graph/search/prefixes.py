"""Search as one types: texts that have every word, of which the last may be unfinished."""

from collections.abc import Collection, Iterator

from graph.canon.entity_reads import EntityList, entity_pages
from graph.paging import Page
from graph.search.found import Found, Scores, keep_best
from graph.search.models import SearchTarget
from graph.search.naming import BY_WORDS
from graph.search.scope import Scope
from graph.search.terms import any_of, beginning_with, index_words, lucene_query, may_be_unindexed, terms_of, unfinished
from graph.store.database import Database

_FEWEST_NAMES, _FEWEST_TEXTS = 200, 50
# Each kind of match has a band of scores to itself, in which the shorter text leads.
_BAND = 0.2
_FLOORS = {SearchTarget.ENTITIES: 0.4, SearchTarget.CLAIMS: 0.2, SearchTarget.PASSAGES: 0.0, SearchTarget.TURNS: 0.0}
_NAME_BEGINS, _NAME_HAS = 0.8, 0.6


def by_prefix(database: Database, scope: Scope, text: str, first: int) -> Scores:
    typed, readings = index_words(text), _readings(text)
    scores: Scores = {}

    def look_in(targets: Collection[SearchTarget], rows: int, **more: bool) -> None:
        asks = [
            scope.ask(query=lucene_query(scope.view.universe, [target], clauses), fragment=fragment, roots=[], **more)
            for target in targets
            for clauses, fragment in readings
        ]
        for answer in database.ask(BY_WORDS, asks, rows=max(first, rows)):
            for row in answer:
                keep_best(scores, Found.of(row), _score(row["target"], row["name"], row["length"], typed))

    look_in(scope.targets & {SearchTarget.ENTITIES}, _FEWEST_NAMES, names_only=True)
    if SearchTarget.ENTITIES in scope.targets and _may_begin_unindexed(text):
        for found, name in _names_beginning(database, scope, text, max(first, _FEWEST_NAMES)):
            # The index's lengths count a space on either side.
            keep_best(scores, found, _score(found.target, name, len(name) + 2, typed))
    if len(scores) < first:
        look_in(scope.targets, _FEWEST_TEXTS)
    return scores


def _readings(text: str) -> list[tuple[list[str], str | None]]:
    """The clauses to look up, and what a word must begin with: for the last word as finished, and as not."""
    readings: list[tuple[list[str], str | None]] = []
    before, fragment = unfinished(text)
    earlier, whole = ([any_of([term]) for term in terms_of(each)] for each in (before, text))
    if whole != earlier:
        readings.append((whole, None))
    if fragment:
        is_left_out = earlier and may_be_unindexed(fragment)
        readings.append((earlier if is_left_out else [*earlier, beginning_with(fragment)], fragment))
    return readings


def _may_begin_unindexed(text: str) -> bool:
    """The index has no stop words, so it cannot say that "th" begins The Ringers."""
    before, fragment = unfinished(text)
    return bool(fragment) and may_be_unindexed(fragment) and not terms_of(before)


def _names_beginning(database: Database, scope: Scope, text: str, most: int) -> Iterator[tuple[Found, str]]:
    (page,) = entity_pages(database, [(EntityList(scope.view, prefix=text), Page(most))])
    for entity in filter(scope.admits, page.items):
        for name in map(index_words, (entity.name, *entity.aliases)):
            if f" {index_words(text)}" in f" {name}":
                yield Found(SearchTarget.ENTITIES, entity.uid, entity.names[0].order), name


def _score(target: SearchTarget, name: str | None, length: int, typed: str) -> float:
    floor = _FLOORS[target]
    if name:
        # An article that is not typed out does not count as the name's beginning.
        begins = (name if typed.startswith("the ") else name.removeprefix("the ")).startswith(typed)
        floor = _NAME_BEGINS if begins else _NAME_HAS
    return floor + _BAND * min(1.0, len(typed) / length)
