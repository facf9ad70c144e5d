"""What one client may send: how much, how often, and with how many wrong tokens."""

import pytest
from hypothesis import given, strategies
from hypothesis import settings as examples
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from api import allowances
from api.allowances import Allowance
from graph.access.admin_token import new_secret
from graph.errors import RateLimitedError
from tests.api.guards.knocking import DOORS, PROTOCOL, bearing, graphql, outcome, socket

ELSEWHERE = "198.51.100.7"


@pytest.fixture
def chosen(settings):
    """An admin token that a person chose, and that another might guess."""
    return settings.admin_token.get_secret_value()


def test_every_door_refuses_a_client_that_has_had_its_requests(visit, ours, chosen):
    at = visit(max_requests_per_minute=1)
    assert outcome(graphql(at(), chosen)) is None
    assert {knock(at(), chosen, ours.world.id) for knock in DOORS.values()} == {"RATE_LIMITED"}
    for path in ("/", "/assets/any", "/v1/models", "/graphql"):
        refused = at().get(path)
        assert (outcome(refused), "CANONRY_MAX_REQUESTS_PER_MINUTE" in refused.text) == ("RATE_LIMITED", True)
        assert 0 < int(refused.headers["retry-after"]) <= 60
    assert [at().get(each).status_code for each in ("/health", "/commands")] == [200, 404]
    assert outcome(graphql(at(ELSEWHERE), chosen)) is None


def test_a_sockets_messages_count_as_requests(visit, chosen):
    with visit(max_requests_per_minute=2)().websocket_connect("/graphql", subprotocols=PROTOCOL) as opened:
        opened.send_json({"type": "ping"})
        assert opened.receive_json() == {"type": "pong"}
        opened.send_json({"type": "ping"})
        with pytest.raises(WebSocketDisconnect) as closed:
            opened.receive_json()
    assert (closed.value.code, "CANONRY_MAX_REQUESTS_PER_MINUTE" in closed.value.reason) == (1013, True)


def test_a_client_is_what_a_trusted_proxy_says_and_a_whole_ipv6_network(visit):
    app = ProxyHeadersMiddleware(visit(max_requests_per_minute=1)().app, "192.0.2.1")

    def is_taken(peer, forwarded):
        return (
            TestClient(app, client=(peer, 1)).get("/nowhere", headers={"X-Forwarded-For": forwarded}).status_code == 404
        )

    forwarded = ("203.0.113.1", "203.0.113.2", "::ffff:203.0.113.2", "2001:db8::1", "2001:db8::2", "2001:db8:1::1")
    assert [is_taken("192.0.2.1", each) for each in forwarded] == [True, True, False, True, False, True]
    assert [is_taken(ELSEWHERE, each) for each in ("203.0.113.8", "203.0.113.9")] == [True, False]


def test_a_guesser_is_stopped_at_every_door_and_locks_out_nobody_else(visit, ours, chosen):
    at, keeper = visit(max_failed_sign_ins_per_minute=1), ours.world.token("KEEPER")
    for number, (door, knock) in enumerate(DOORS.items()):
        guesser = at(f"192.0.2.{number}")
        guesses = (None, "wrong", "wronger", new_secret(), chosen)[door == "/sign-in" :]
        answers = [knock(guesser, each, ours.world.id) for each in guesses]
        assert answers[-4:] == ["UNAUTHENTICATED", *["RATE_LIMITED"] * 3], door
        assert outcome(graphql(guesser, keeper)) is None
    assert "CANONRY_MAX_FAILED_SIGN_INS_PER_MINUTE" in graphql(guesser, "wrong").text
    assert outcome(graphql(at(ELSEWHERE), chosen)) is None


def test_forging_a_cookie_counts_as_guessing(visit, chosen):
    http = visit(max_failed_sign_ins_per_minute=1)()
    http.post("/sign-in", data={"token": chosen})
    ((name, session),) = http.cookies.items()

    def try_(cookie):
        http.cookies.clear()
        http.cookies[name] = cookie
        return outcome(http.get("/", headers={"X-Requested-With": "canonry"}))

    assert [try_(each) for each in (session, f"{session}x", session)] == [None, "UNAUTHENTICATED", "RATE_LIMITED"]
    assert socket(http, None, "/socket") == "RATE_LIMITED"


@pytest.mark.parametrize("path", ["/graphql", "/mcp", "/v1/chat/completions", "/sign-in"])
def test_a_body_that_is_too_large_is_refused_whether_or_not_it_says_its_length(visit, chosen, path):
    http, body = visit(max_body_bytes=2_000)(), b"token=" + b"x" * 2_000
    kind = "application/x-www-form-urlencoded" if path == "/sign-in" else "application/json"
    headers = bearing(chosen, **{"Content-Type": kind, "Accept": "application/json, text/event-stream"})
    for content in (body, iter([body])):
        refused = http.post(path, content=content, headers=headers)
        assert (refused.status_code, "2,000 bytes (CANONRY_MAX_BODY_BYTES)" in refused.text) == (413, True)


@pytest.mark.parametrize(("message", "code"), [("é" * 1_001, 1009), ("[]", 4400)])
def test_a_socket_is_closed_on_a_message_that_is_too_large_or_no_object(visit, message, code):
    with visit(max_body_bytes=2_000)().websocket_connect("/graphql", subprotocols=PROTOCOL) as opened:
        opened.send_text(message)
        with pytest.raises(WebSocketDisconnect) as closed:
            opened.receive_json()
    assert (closed.value.code, "CANONRY_MAX_BODY_BYTES" in closed.value.reason) == (code, code == 1009)


@examples(max_examples=30)
@given(strategies.integers(1, 40), strategies.lists(strategies.floats(0, 30), max_size=20))
def test_an_allowance_gives_a_minutes_worth_at_once_and_then_keeps_its_word(per_minute, pauses):
    now = 1e6
    allowance = Allowance(per_minute, "No.", lambda: now)

    def wait():
        try:
            allowance.spend("Ann")
        except RateLimitedError as error:
            return error.seconds
        return 0

    assert [bool(wait()) for _ in range(per_minute + 1)] == [False] * per_minute + [True]
    for pause in pauses:
        now += pause
        if seconds := wait():
            now += seconds
            assert not wait()
    assert len(pauses) <= (now - 1e6) * per_minute / 60 + 0.01


def test_an_allowance_forgets_quiet_clients_before_one_that_keeps_trying(monkeypatch):
    monkeypatch.setattr(allowances, "MOST_CLIENTS", 3)
    allowance = Allowance(1, "No.")
    allowance.spend("Ann")
    for other in range(20):
        allowance.spend(str(other))
        with pytest.raises(RateLimitedError):
            allowance.spend("Ann")
    assert len(allowance._whole_at) == 3
