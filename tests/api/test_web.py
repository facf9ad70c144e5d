import socket

import pytest
from starlette.testclient import TestClient

from api.web import graphiql
from api.web.app import create_app
from graph.errors import SettingError
from graph.server.address import Address
from graph.settings import Settings
from graph.store.database import Store

FRONT_END = "https://maps.example"


def app_with(address, settings, **changed):
    return create_app(Store(address, Settings(**settings.model_dump() | changed)))


@pytest.fixture(scope="module")
def http(store, neo4j_address, settings):
    return TestClient(app_with(neo4j_address, settings, allowed_origins=FRONT_END))


def post(http, query, token=None):
    return http.post(
        "/graphql", json={"query": query}, headers={"Authorization": f"Bearer {token}"} if token else {}
    ).json()


def test_a_bearer_token_signs_in_and_anything_else_does_not(http, world, settings):
    assert post(http, "{ viewer { name } }", settings.admin_token.get_secret_value()) == {
        "data": {"viewer": {"name": "admin"}}
    }
    assert post(http, "{ viewer { role } }", world.token("KEEPER")) == {"data": {"viewer": {"role": "KEEPER"}}}
    for token in (None, "wrong"):
        assert post(http, "{ viewer { name } }", token)["errors"][0]["extensions"] == {"code": "UNAUTHENTICATED"}


def test_a_syntax_error_is_shown_and_an_internal_one_is_not(http, world, monkeypatch, caplog):
    assert "Syntax Error" in post(http, "{ viewer {")["errors"][0]["message"]
    monkeypatch.setattr("api.schema.canon.digest", lambda view: 1 / 0)
    (error,) = post(http, f'{{ universe(ref: "{world.id}") {{ canon {{ cacheKey }} }} }}', world.token("KEEPER"))[
        "errors"
    ]
    assert error["extensions"] == {"code": "INTERNAL"}
    assert "division" not in error["message"]
    assert error["message"].split()[2].rstrip(";") in caplog.text


@pytest.mark.parametrize("body", [b"{", b'{"query": "{ viewer { name } }", "variables": {"a": "\\ud800"}}', b"\xff"])
def test_a_body_that_is_not_json_text_is_a_bad_request(http, body):
    assert http.post("/graphql", content=body, headers={"Content-Type": "application/json"}).status_code == 400


def test_an_oversized_body_is_refused(http, settings):
    assert (
        http.post(
            "/graphql", content=b" " * (settings.max_body_bytes + 1), headers={"Content-Type": "application/json"}
        ).status_code
        == 413
    )


def test_only_allowed_origins_may_call_from_a_browser(http, neo4j_address, settings):
    def allowed(origin):
        asking = {
            "Origin": origin,
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization",
        }
        return http.options("/graphql", headers=asking).headers.get("Access-Control-Allow-Origin")

    assert (allowed(FRONT_END), allowed("https://other.example")) == (FRONT_END, None)
    with pytest.raises(SettingError, match="CANONRY_ALLOWED_ORIGINS"):
        app_with(neo4j_address, settings, allowed_origins="maps.example/app")


def test_graphiql_is_served_with_every_edit_in_place(http):
    page = http.get("/graphql", headers={"Accept": "text/html"}).text
    assert all(wanted in page for wanted in graphiql._EDITS.values())


def test_health_says_whether_neo4j_answers(http, settings, unused_port):
    assert http.get("/health").json() == {"status": "ok"}
    away = TestClient(app_with(Address(f"bolt://127.0.0.1:{unused_port}", "neo4j", "unused"), settings))
    assert away.get("/health").status_code == 503
    reply = post(away, "{ universes { totalCount } }", settings.admin_token.get_secret_value())
    assert reply["errors"][0]["extensions"] == {"code": "UNAVAILABLE"}


@pytest.fixture
def unused_port():
    """Bound, so that nothing else can be there, but not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
