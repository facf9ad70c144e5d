"""The comparison of two worlds can fail: each of these plants a fault and sees it found."""

from dataclasses import replace

import pytest
import strawberry

from api.context import Info
from api.schema.root import schema
from graph.access.views import open_view
from tests.promises.secrets.arguments import Arguments
from tests.promises.secrets.asking import Asker
from tests.promises.secrets.coverage import Coverage
from tests.promises.secrets.explorer import Explorer
from tests.promises.secrets.histories import History
from tests.promises.secrets.pool import Each
from tests.promises.secrets.selections import Ask


@pytest.fixture(scope="module")
def history(store):
    return History(store, "planted", both_have_secrets=False)


def explorer_of(history, schema):
    return Explorer(Asker(history.sides, Coverage(schema._schema)), Arguments({}, history.random), most_variants=0)


def serve_only(query, monkeypatch):
    small = type(schema)(query, extensions=schema.extensions)
    monkeypatch.setattr("api.operations.schema", small)
    return small


def test_a_count_taken_in_the_keepers_view_is_found(history, monkeypatch):
    def differences():
        explorer = explorer_of(history, schema)
        universe = Ask(explorer.schema.query_type, "universe", {"ref": Each(*(s.world.id for s in history.sides))})
        route = (universe, Ask(universe.type, "counts"))
        explorer.found[route] = {("Counts", 0)}
        explorer.visit(route)
        return explorer.asker.likeness.report()

    assert differences() == ""
    monkeypatch.setattr("api.schema.universes.open_view", lambda *ask: replace(open_view(*ask), sees_all=True))
    assert "counts > entities" in differences()


def test_a_new_field_that_leaks_is_found_without_being_listed(history, monkeypatch):
    answers = {side.world.id: side.world.names() for side in history.sides}

    @strawberry.type
    class Gossip:
        names: strawberry.Private[list[str]]

        @strawberry.field
        def crowd(self, exactly: bool = False) -> int:
            return len(self.names) if exactly else 0

    @strawberry.type
    class Query:
        @strawberry.field
        def gossip(self, info: Info) -> Gossip:
            return Gossip(names=answers[info.context.viewer.universe])

    explorer = explorer_of(history, serve_only(Query, monkeypatch))
    explorer.arguments.pool["Boolean"], explorer.most_variants = [True], 1
    explorer.explore()
    assert explorer.coverage.missing() == []
    assert [each.split("\n")[0] for each in explorer.asker.likeness.differences] == ["gossip > crowd(exactly: True)"]


def test_a_secret_word_or_a_veiled_number_is_found_even_if_both_worlds_give_it_away(history, monkeypatch):
    schemer = history.sides[0].schemer
    words, number = schemer.text(), schemer.number_in(2)

    @strawberry.type
    class Query:
        rumour: str = strawberry.field(resolver=lambda: words)
        favor: float = strawberry.field(resolver=lambda: float(number))

    explorer = explorer_of(history, serve_only(Query, monkeypatch))
    explorer.explore()
    report = explorer.asker.likeness.report()
    assert ("gives away xyzzy" in report, f"gives away {number}" in report) == (True, True)


def test_an_argument_that_cannot_be_filled_fails_and_says_what_to_add(history, monkeypatch):
    @strawberry.type
    class Query:
        @strawberry.field
        def roll(self, dice: str) -> int:
            return 4

    with pytest.raises(AssertionError, match=r'Add "roll\.dice", "dice: String" or "String" to pool_of'):
        explorer_of(history, serve_only(Query, monkeypatch)).explore()
