import socket
from dataclasses import replace

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.scripted import Scripted, completion, failure
from tests.worlds import character

OWN = "a-token-for-prometheus-alone"


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


def post(http, token, query, **more):
    return http.post("/graphql", json={"query": query, **more}, headers=bearing(token)).json()


def scrape(http):
    families = text_string_to_metric_families(http.get("/metrics", headers=bearing(OWN)).raise_for_status().text)
    return {
        (each.name.removeprefix("canonry_"), *(value for _, value in sorted(each.labels.items()))): each.value
        for family in families
        for each in family.samples
    }


def grown(before, after):
    return {key: value - before.get(key, 0) for key, value in after.items() if value != before.get(key, 0)}


@pytest.fixture
def http(app_with):
    return app_with(metrics_token=OWN)


def test_metrics_are_for_the_admin_and_for_a_token_that_can_do_nothing_else(http, world, settings):
    tokens = {OWN: 200, settings.admin_token.get_secret_value(): 200, world.token("KEEPER"): 403, "wrong": 401}
    assert {token: http.get("/metrics", headers=bearing(token)).status_code for token in tokens} == tokens
    assert http.get("/metrics").status_code == 401
    assert post(http, OWN, "{ viewer { name } }")["errors"][0]["extensions"] == {"code": "UNAUTHENTICATED"}


def test_requests_operations_statements_and_commits_are_counted(http, world):
    keeper, before = world.token("KEEPER"), scrape(http)
    write = """mutation($universe: String!, $changes: [ChangeInput!]!) {
        canonWrite(universe: $universe, message: "One", changes: $changes) { userErrors { code } } }"""
    for change in (character("Ada"), character("Bo", parent="Nowhere")):
        assert "errors" not in post(http, keeper, write, variables={"universe": world.id, "changes": [change]})
    post(http, "wrong", "{ viewer { name } }")
    post(http, keeper, "{ viewer {")
    more = grown(before, scrape(http))
    assert {key[1:]: count for key, count in more.items() if key[0] == "operations_total"} == {
        ("OK", "canonWrite", "mutation"): 1,
        ("UNKNOWN_ENTITY", "canonWrite", "mutation"): 1,
        ("UNAUTHENTICATED", "viewer", "query"): 1,
        ("BAD_REQUEST", "other", "other"): 1,
    }
    assert more["requests_total", "POST", "/graphql", "200"] == more["request_seconds_count", "/graphql"] == 4
    assert more["operation_seconds_count", "canonWrite", "mutation"] == 2
    assert more["neo4j_statements_total", "queries/checkup/totals"] == 1
    # Other tests commit, and delete universes, meanwhile.
    assert scrape(http)["commits",] >= before["neo4j_up",] == 1


def test_no_label_holds_what_a_client_chose(http, world, settings):
    admin = settings.admin_token.get_secret_value()
    http.get("/chosen")
    http.get("/u/chosen/entities/chosen?chosen=1")
    http.request("CHOSEN", "/graphql")
    post(http, admin, "query chosen { chosen }")
    post(http, admin, "query chosen { chosen: viewer { name } }")
    post(http, admin, 'mutation { universeDelete(universe: "chosen") { userErrors { code: message } } }')
    seen = scrape(http)
    assert seen["operations_total", "REFUSED", "universeDelete", "mutation"]
    assert "chosen" not in str(seen).lower()


def test_a_subscription_counts_while_it_runs(http, world):
    def gauges():
        seen = scrape(http)
        return seen["sockets",] - before["sockets",], seen["subscriptions",] - before["subscriptions",]

    world.write(character("Ada"))
    query, before = f'subscription {{ committed(universe: "{world.id}", after: 0) {{ number }} }}', scrape(http)
    with http.websocket_connect("/graphql", ["graphql-transport-ws"]) as line:
        line.send_json({"type": "connection_init", "payload": bearing(world.token("KEEPER"))})
        line.receive_json()
        line.send_json({"type": "subscribe", "id": "1", "payload": {"query": query}})
        assert line.receive_json()["type"] == "next"
        assert gauges() == (1, 1)
    assert gauges() == (0, 0)


def test_model_calls_and_their_tokens_are_counted(app_with, settings):
    with Scripted() as model:
        http = app_with(metrics_token=OWN, llm_url=model.url, llm_model="scripted")
        before = scrape(http)
        for reply in (completion('{"words": ["ready"]}'), failure(401)):
            model.says(reply)
            trial = 'mutation { modelConnectionTest(connection: "default") { __typename } }'
            post(http, settings.admin_token.get_secret_value(), trial)
    assert {key: count for key, count in grown(before, scrape(http)).items() if "model_" in key[0]}.items() >= {
        ("model_calls_total", "answered"): 1,
        ("model_calls_total", "failed"): 1,
        ("model_tokens_total", "input"): 1_000,
        ("model_tokens_total", "output"): 100,
    }.items()


def test_metrics_are_served_while_neo4j_is_away_and_say_so(app_with, neo4j_address):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        seen = scrape(
            app_with(replace(neo4j_address, uri=f"bolt://127.0.0.1:{deaf.getsockname()[1]}"), metrics_token=OWN)
        )
    assert seen["neo4j_up",] == 0
    assert ("commits",) not in seen
