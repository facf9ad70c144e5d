"""Search as one types: texts that have every word, of which the last may be unfinished."""

from collections.abc import Collection

from graph.search.found import Found, Scores, keep_best
from graph.search.models import SearchTarget
from graph.search.naming import BY_WORDS
from graph.search.scope import Scope
from graph.search.terms import any_of, beginning_with, index_words, lucene_query, may_be_unindexed, terms_of, unfinished
from graph.store.database import Database, Row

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
                keep_best(scores, Found.of(row), _score(row, typed))

    look_in(scope.targets & {SearchTarget.ENTITIES}, _FEWEST_NAMES, names_only=True)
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


def _score(row: Row, typed: str) -> float:
    floor = _FLOORS[row["target"]]
    if row["name"]:
        floor = _NAME_BEGINS if row["name"].removeprefix("the ").startswith(typed.removeprefix("the ")) else _NAME_HAS
    return float(floor + _BAND * min(1.0, len(typed) / row["length"]))
