import threading
from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from api.schema import subscriptions
from api.web.app import create_app
from graph.canon.view import View
from graph.history.diffs import is_noticeable
from tests.worlds import character, fact, reveal, secret, state


@pytest.fixture
def http(store):
    return TestClient(create_app(store))


def connect(http):
    return http.websocket_connect("/graphql", subprotocols=["graphql-transport-ws"])


class Subscriber:
    def __init__(self, socket, token, world):
        self.socket, self.world = socket, world
        socket.send_json({"type": "connection_init", "payload": {"Authorization": f"Bearer {token}"}})
        assert socket.receive_json()["type"] == "connection_ack"

    def subscribe(self, field, selection, arguments=""):
        query = f'subscription {{ event: {field}(universe: "{self.world.id}" {arguments}) {{ {selection} }} }}'
        self.socket.send_json({"type": "subscribe", "id": "1", "payload": {"query": query}})

    def next(self):
        return self.socket.receive_json()["payload"]


@pytest.fixture
def subscribe(http, world, monkeypatch):
    """Subscribes with a token, and returns once the subscription has seen how things stand."""
    watching, watch = threading.Event(), subscriptions._watch

    async def signalling(info, ref):
        async for universe in watch(info, ref):
            yield universe
            watching.set()

    monkeypatch.setattr(subscriptions, "_watch", signalling)
    with ExitStack() as stack:

        def start(token, field, selection):
            subscriber = Subscriber(stack.enter_context(connect(http)), token, world)
            subscriber.subscribe(field, selection)
            assert watching.wait(60)
            return subscriber

        yield start


def test_a_socket_without_a_token_is_turned_away(http):
    with connect(http) as socket:
        socket.send_json({"type": "connection_init"})
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_json()
    assert closed.value.code == 4403


def test_a_keeper_hears_of_every_commit_in_order(http, world):
    world.write(character("Mira"))
    world.write(character("Tam"))
    with connect(http) as socket:
        keeper = Subscriber(socket, world.token("KEEPER"), world)
        keeper.subscribe("committed", "number effects { totalCount }", "after: 1")
        assert keeper.next()["data"]["event"] == {"number": 2, "effects": {"totalCount": 2}}
        world.write(state("Tam", "mood", "calm"))
        world.write(state("Tam", "mood", "grim"))
        assert [keeper.next()["data"]["event"]["number"] for _ in range(2)] == [3, 4]


def test_a_player_cannot_subscribe_to_commits(http, world):
    with connect(http) as socket:
        player = Subscriber(socket, world.token("PLAYER"), world)
        player.subscribe("committed", "message")
        assert "FORBIDDEN" in str(player.next())


def test_a_player_hears_of_their_own_reviews_only(world, subscribe):
    token = world.token("PLAYER")
    sally = subscribe(token, "reviewUpdated", "id status")
    world.propose(character("Ghost"))
    review = world.with_token(token).propose(character("Tam"))
    assert sally.next()["data"]["event"] == {"id": review["id"], "status": "OPEN"}
    world.commit(review)
    assert sally.next()["data"]["event"] == {"id": review["id"], "status": "COMMITTED"}


def test_a_subscriber_gets_fresh_answers_until_their_token_is_revoked(world, subscribe):
    world.write(character("Mira"))
    sally = subscribe(world.token("PLAYER"), "canonChanged", 'entity(ref: "Mira") { state(key: "mood") { value } }')
    for mood in ("calm", "grim"):
        world.write(state("Mira", "mood", mood))
        assert sally.next()["data"]["event"]["entity"]["state"] == {"value": mood}
    world.mutate("tokenRevoke", id=world.universe("tokens { nodes { id } }")["tokens"]["nodes"][0]["id"])
    assert "UNAUTHENTICATED" in str(sally.next())


def test_a_change_to_secrets_alone_is_not_noticeable(world):
    world.write(character("Sally"), character("Anne"), fact("Anne", "She is ill.", details=secret("Sally")))
    sally, ill = world.entity("Sally")["id"], world.claim_id("Anne", "FACT")
    source, _ = world.source("A notice.", visibility="PUBLIC")

    def noticed(*changes):
        head = world.write(*changes)
        return is_noticeable(world.store, *(View(world.id, at, False, (sally,)) for at in (head - 1, head)))

    assert not noticed(character("Ghost", details=secret("Anne")), fact("Ghost", "It walks."), reveal(ill, "Anne"))
    assert not noticed(
        {"endClaim": {"claim": world.claim_id("Ghost", "FACT")}},
        {"editEntity": {"entity": "Ghost", "description": "Pale."}},
    )
    assert noticed({"endClaim": {"claim": ill}})
    assert noticed({"revealSelection": {"entities": ["Ghost"]}})
    assert noticed({"concealSelection": {"claims": [ill]}})
    assert noticed({"concealSelection": {"sources": [source]}})
