"""Neo4j dies or falls silent behind a relay. A wait that was not cut short would last for minutes."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from neo4j.exceptions import Neo4jError, SessionExpired
from starlette.testclient import TestClient

from api.web.app import create_app
from graph.errors import UnavailableError
from graph.server.address import Address
from graph.store import watch
from graph.store.database import Store
from graph.universes.lock import held_still, take_lock
from tests.faults.relay import Relay
from tests.faults.serving import until
from tests.worlds import World, character, mutation

LONG = 20


@pytest.fixture
def relay(neo4j_address, monkeypatch):
    monkeypatch.setattr(watch, "_LOOK_SECONDS", 0.05)
    with closing(Relay(neo4j_address.uri)) as relay:
        yield relay


@pytest.fixture
def behind(relay, neo4j_address, settings, world):
    """Gives the world through the relay. It is impatient only while the relay is, so that load fails no test."""
    stores = []

    def reach(scheme="bolt"):
        address = Address(f"{scheme}://127.0.0.1:{relay.port}", neo4j_address.user, neo4j_address.password)
        stores.append(store := Store(address, settings))
        # A routing table gives the server's own address.
        store.driver._pool.pool_config.resolver = lambda _: [("127.0.0.1", relay.port)]
        store.outages.watch(store.driver, patience=0.3)
        return World(store, world.id)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(watch, "is_at_work", lambda uri: relay.is_flowing)
        yield reach
    for store in stores:
        store.close()


def write_error(world, name):
    given = {"universe": world.id, "message": "A test", "changes": [character(name)]}
    return world.error(mutation("canonWrite", "", given), **given)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
@pytest.mark.parametrize("mishap", [Relay.die, Relay.freeze])
def test_requests_fail_while_neo4j_is_away_and_work_when_it_is_back(behind, relay, scheme, mishap, caplog):
    world = behind(scheme)
    world.write(character("Anne"))

    mishap(relay)
    # More of them than there are connections, so that some are opening one.
    with ThreadPoolExecutor(6) as threads:
        bare = threads.submit(world.store.write, lambda transaction: take_lock(transaction, world.id))
        failed = list(threads.map(lambda at: write_error(world, f"Lost {at}"), range(5), timeout=LONG))
    assert failed == ["UNAVAILABLE"] * 5
    assert isinstance(bare.exception(), UnavailableError)
    relay.resume()

    until(lambda: world.store.outages.ended, "The end of the outage", LONG)
    assert world.write(character("Bea")) == 2
    assert world.names() == ["Anne", "Bea"]
    said = [each.getMessage().rpartition(str(relay.port))[2] for each in caplog.records if each.levelno > logging.INFO]
    assert said == [" does not answer. Requests are refused until it does.", " answers again."]


def test_every_door_says_that_neo4j_is_away(behind, relay, world):
    keeper, store = world.token("KEEPER"), behind().store
    http = TestClient(create_app(store), headers={"Authorization": f"Bearer {keeper}"})
    subscription = f'subscription {{ committed(universe: "{world.id}", after: 0) {{ number }} }}'
    world.write(character("Anne"))

    with http.websocket_connect("/graphql", subprotocols=["graphql-transport-ws"]) as socket:
        socket.send_json({"type": "connection_init"})
        assert socket.receive_json()["type"] == "connection_ack"
        socket.send_json({"type": "subscribe", "id": "1", "payload": {"query": subscription}})
        assert socket.receive_json()["payload"] == {"data": {"committed": {"number": 1}}}
        relay.freeze()
        assert "'code': 'UNAVAILABLE'" in str(socket.receive_json())

    chat = {"model": "Anne", "messages": [{"role": "user", "content": "Hello"}]}
    replies = [
        http.get("/health"),
        http.post("/mcp", json={"jsonrpc": "2.0", "id": 1, "method": "tools/list"}),
        http.post("/v1/chat/completions", json=chat),
        http.post(f"/uploads?universe={world.id}&name=map.txt", content=b"A map"),
        http.post("/sign-in", data={"token": keeper}, headers={"Sec-Fetch-Site": "same-origin"}),
    ]
    assert [(each.status_code, "does not answer" in each.text) for each in replies] == [(503, True)] * len(replies)
    (error,) = http.post("/graphql", json={"query": "{ viewer { name } }"}).json()["errors"]
    assert error["extensions"]["code"] == "UNAVAILABLE"

    relay.resume()
    until(lambda: http.get("/health").status_code == 200, "The end of the outage", LONG)


def test_a_long_wait_for_a_lock_is_no_outage(behind, world, monkeypatch):
    far, pings = behind(), threading.Semaphore(0)
    conclude = watch.Watch._conclude
    monkeypatch.setattr(watch.Watch, "_conclude", lambda *given: (conclude(*given), pings.release()))

    with ThreadPoolExecutor(1) as thread:
        with held_still(world.store, world.id):
            written = thread.submit(far.write, character("Anne"))
            assert all(pings.acquire(timeout=LONG) for _ in range(10))
        assert (written.result(), far.store.outages.ended) == (1, 0)


def test_both_sides_of_a_deadlock_get_through(store, world):
    other, both, tries = World.create(store), threading.Barrier(2), []

    def lock_both(first, second):
        def work(transaction):
            tries.append(first)
            take_lock(transaction, first)
            if len(tries) <= 2:
                both.wait(LONG)
            take_lock(transaction, second)

        store.write(work)

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lock_both, (world.id, other.id), (other.id, world.id)))
    assert len(tries) > 2


def test_a_write_is_tried_again_through_a_change_of_leader(behind, relay):
    """What a cluster does meanwhile, one after another. Community has no cluster to do it."""
    world = behind("neo4j")
    not_a_leader = Neo4jError._hydrate_neo4j(code="Neo.ClientError.Cluster.NotALeader", message="No longer.")
    mishaps = [None, SessionExpired("No writer is known."), not_a_leader]

    def work(transaction):
        if mishaps:
            if error := mishaps.pop():
                raise error
            relay.hang_up()
        return take_lock(transaction, world.id).uid

    assert (world.store.write(work), mishaps) == (world.id, [])
