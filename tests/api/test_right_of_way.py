"""Queries do not wait for long work, in Python or in Neo4j."""

import asyncio
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import aclosing

import neo4j
import pytest

from api.operations import subscribe
from graph import right_of_way
from graph.right_of_way import give_way, giving_way, going_first
from tests.worlds import character, fact, location


@pytest.fixture
def long_work(monkeypatch):
    """Begins a step of work that counts as long, and that would wait for as long as a query runs."""
    monkeypatch.setattr(right_of_way, "_SHORT_SECONDS", 0)
    monkeypatch.setattr(right_of_way, "_LONGEST_WAIT_SECONDS", None)
    with ThreadPoolExecutor() as pool:
        yield lambda: pool.submit(giving_way()(give_way))


def test_long_work_waits_for_the_last_query(long_work):
    with going_first():
        with going_first():
            step = long_work()
        assert not wait([step], 0.05).done
    assert step.result(60) is None


@pytest.mark.parametrize(("setting", "value"), [("_SHORT_SECONDS", 600), ("_LONGEST_WAIT_SECONDS", 0.01)])
def test_short_work_does_not_wait_and_long_work_not_for_ever(long_work, monkeypatch, setting, value):
    monkeypatch.setattr(right_of_way, setting, value)
    with going_first():
        assert wait([long_work()], 60).done


def test_a_query_goes_first_and_a_mutation_or_subscription_does_not(store, world, monkeypatch):
    ahead = []
    monkeypatch.setattr(store, "observers", [lambda *_: ahead.append(bool(right_of_way._queries))])

    async def listen():
        query = f'subscription {{ committed(universe: "{world.id}", after: 0) {{ number }} }}'
        async with aclosing(subscribe(store, query)) as replies:
            assert "errors" not in await anext(replies)

    for work, goes_first in [
        (lambda: world.write(character("Ann")), False),
        (lambda: world.entity("Ann"), True),
        (lambda: asyncio.run(listen()), False),
    ]:
        ahead.clear()
        work()
        assert set(ahead) == {goes_first}
    assert not right_of_way._queries


def test_on_one_server_a_page_awaits_no_bookmark_but_a_review_does(store, world, monkeypatch):
    world.write(location("Inn"), character("Ann", parent="Inn"), fact("Ann", "She sings."))
    waits, session = [], store.driver.session

    def watched(**options):
        waits.append(options["bookmark_manager"] is not None)
        return session(**options)

    monkeypatch.setattr(store.driver, "session", watched)
    world.entity("Ann", "ancestors { name } claims { nodes { text } }")
    assert set(waits) == {isinstance(store.driver, neo4j.Neo4jDriver)}
    world.universe("reviews { nodes { title } }")
    assert waits[-1]
