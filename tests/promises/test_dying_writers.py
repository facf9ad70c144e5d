"""A commit is written in one transaction and published in the next. A process can die in either, or between."""

from datetime import timedelta

import pytest

from graph.universes import universes
from tests.promises import readings
from tests.worlds import character, location, mutation, state

ARRIVAL = [location("Harbour"), character("Mara", parent="Harbour"), state("Mara", "mood", "seasick")]


class DeathError(Exception):
    pass


def die_writing(world, at):
    """Write ARRIVAL through a store that runs nothing more from the moment `at(names of statements)` holds."""
    names = []

    def watch(statement, parameters):
        names.append(statement.name.rpartition("/")[2])
        if any(at(names[: end + 1]) for end in range(len(names))):
            raise DeathError

    world.store.observers.append(watch)
    arguments = {"universe": world.id, "message": "A test", "changes": ARRIVAL, "idempotencyKey": "arrival"}
    assert world.error(mutation("canonWrite", "commit { number }", arguments), **arguments) == "INTERNAL"


def arrived(world):
    return world.parent("Mara"), world.state("Mara", "mood"), world.findings()


@pytest.fixture
def unpublished(world, elsewhere, monkeypatch):
    """A world whose first commit is in the database, and that readers have not been given."""
    monkeypatch.setattr(universes, "_ABANDONED", timedelta(days=1))
    die_writing(elsewhere(world), at=lambda names: "commit" in names and names[-1] == "lock")
    assert (world.head, world.names()) == (0, [])
    return world


def test_a_reader_finds_an_abandoned_commit_whole(unpublished, monkeypatch):
    monkeypatch.setattr(universes, "_ABANDONED", timedelta(0))

    assert unpublished.head == 1
    assert arrived(unpublished) == ("Harbour", "seasick", [])


def test_the_next_writer_builds_on_an_unpublished_commit(unpublished):
    assert unpublished.write(state("Mara", "luggage", "lost")) == 2
    assert arrived(unpublished) == ("Harbour", "seasick", [])


def test_a_retry_is_given_the_commit_that_its_first_try_made(unpublished):
    assert unpublished.write(*ARRIVAL, idempotencyKey="arrival") == 1
    assert unpublished.head == 1
    assert arrived(unpublished) == ("Harbour", "seasick", [])


@pytest.mark.parametrize("statement", ["identify", "commit", "save"])
def test_a_writer_that_dies_inside_its_transaction_leaves_nothing(world, elsewhere, statement):
    before = readings.footprint(world)

    die_writing(elsewhere(world), at=lambda names: names[-1] == statement)

    assert readings.footprint(world) == before
    assert world.write(*ARRIVAL, idempotencyKey="arrival") == 1
    assert arrived(world) == ("Harbour", "seasick", [])
