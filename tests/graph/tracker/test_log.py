import pytest

from graph.access.viewer import ADMIN, Role, Viewer
from graph.connections.consulting import Purpose, consult
from graph.errors import ForbiddenError, UnavailableError
from nlp.llm.asking import Answer
from tests.scripted import failure
from tests.worlds import Client

LOG = """query($id: String!, $after: String) { universe(ref: $id) { modelRuns(first: 1, after: $after) {
    totalCount pageInfo { endCursor hasNextPage }
    nodes { author error seconds usage { calls inputTokens cost } } } } }"""


class Verdict(Answer):
    yes: bool


def ask(store, viewer, universe, connection=None, times=1):
    with consult(store, viewer, universe, Purpose.ANSWER, connection) as consultation:
        return [consultation.exchange(50).ask([{"role": "user", "content": "?"}], Verdict) for _ in range(times)]


def test_each_request_is_logged_with_what_it_took_even_if_it_fails(desk):
    desk.server.says({"yes": True}, {"yes": False}, failure(400, "Out of credit."))
    assert [each.yes for each in ask(desk.store, ADMIN, desk.id, desk.connection, 2)] == [True, False]
    with pytest.raises(UnavailableError, match="Out of credit"):
        ask(desk.store, ADMIN, desk.id, desk.connection)

    newest = desk.run(LOG, id=desk.id)["modelRuns"]
    oldest = desk.run(LOG, id=desk.id, after=newest["pageInfo"]["endCursor"])["modelRuns"]
    assert (newest["totalCount"], oldest["pageInfo"]["hasNextPage"]) == (2, False)
    assert "Out of credit" in newest["nodes"][0]["error"]
    assert oldest["nodes"][0]["usage"] == {"calls": 2, "inputTokens": 2_000, "cost": 0.004}


def test_a_player_uses_only_the_default_and_learns_nothing_of_the_connections(desk, monkeypatch):
    player = Viewer("token", "Pat", Role.PLAYER, desk.id)
    with pytest.raises(ForbiddenError):
        ask(desk.store, player, desk.id, desk.connection)
    with pytest.raises(UnavailableError) as unset:
        ask(desk.store, player, desk.id)
    assert desk.connection not in str(unset.value)

    settings = desk.store.settings.model_copy(update={"llm_url": desk.server.url, "llm_model": "scripted"})
    monkeypatch.setattr(desk.store, "settings", settings)
    desk.server.says(failure(400, "Out of credit."))
    with pytest.raises(UnavailableError, match="A keeper can see why"):
        ask(desk.store, player, desk.id)
    assert Client(desk.store, player).reply(LOG, id=desk.id)["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    assert desk.run(LOG, id=desk.id)["modelRuns"]["nodes"][0]["author"] == "Pat"
