import pytest

from api.schema.root import schema
from graph.connections.connections import require_connection
from tests.scripted import Scripted, failure
from tests.worlds import codes

KEY = "sk-saved-0123456789"
READY = {"words": ["ready"]}


@pytest.fixture
def configure(store, monkeypatch):
    def configure(**values):
        monkeypatch.setattr(store, "settings", type(store.settings)(**dict(store.settings) | values))

    return configure


def sent_key(admin, server, connection):
    server.says(READY)
    assert admin.mutate("modelConnectionTest", "failure", connection=connection) == {"failure": None, "userErrors": []}
    return server.calls[0].headers.get("authorization", "").removeprefix("Bearer ")


def test_a_key_goes_to_its_own_host_and_nowhere_else(admin, server, connect, configure):
    configure(llm_url=server.url, llm_model="scripted", llm_key="sk-default")
    keyed, bare = connect(KEY), connect()
    assert [sent_key(admin, server, each) for each in ("default", keyed.upper(), bare)] == ["sk-default", KEY, ""]

    def edit(given, **key):
        return codes(admin.mutate("modelConnectionEdit", connection=keyed, input=given, **key))

    assert (edit({"model": "larger"}), sent_key(admin, server, keyed)) == ([], KEY)
    with Scripted() as other:
        assert edit({"url": other.url}) == ["INVALID"]
        assert (edit({"url": other.url}, key=""), sent_key(admin, other, keyed)) == ([], "")


def test_no_field_or_failure_gives_a_key_away_and_keepers_get_no_url(admin, world, server, connect):
    name = connect(KEY)
    everything = f"{{ modelConnections {{ {' '.join(schema._schema.type_map['ModelConnection'].fields)} }} }}"
    for viewer, url in ((admin, server.url), (world.seen_by("KEEPER"), None)):
        (shown,) = (each for each in viewer.run(everything) if each["name"] == name)
        assert (shown["hasKey"], shown["url"], KEY in str(shown)) == (True, url, False)
    assert world.player().error(everything) == "FORBIDDEN"
    server.says(failure(400, f"Bad header: Bearer {KEY}"))
    assert "Bearer [key]" in admin.mutate("modelConnectionTest", "failure", connection=name)["failure"]
    assert KEY not in "{0} {0!r}".format(require_connection(admin.store, name))


def test_a_bad_connection_is_refused_with_its_field(admin, server, connect):
    for wrong, key, code, field in [
        ({"name": connect().lower()}, None, "NAME_TAKEN", "name"),
        ({"name": "Default"}, None, "NAME_TAKEN", "name"),
        ({"url": "localhost"}, None, "INVALID", "url"),
        ({"contextTokens": 512}, None, "INVALID", "contextTokens"),
        ({"parallelCalls": 0}, None, "INVALID", "parallelCalls"),
        ({"inputPrice": 1}, None, "INVALID", "input"),
        ({}, "two words", "INVALID", "key"),
    ]:
        given = {"name": "Never saved", "url": server.url, "model": "scripted"} | wrong
        (error,) = admin.mutate("modelConnectionCreate", input=given, key=key)["userErrors"]
        assert (error["code"], error["field"][-1]) == (code, field)


def test_with_no_connection_nothing_is_called_or_kept(desk, configure):
    source, _ = desk.source("Mira sails.")
    for settings, cause in [({}, "CANONRY_LLM_URL is not set"), ({"llm_url": desk.server.url}, "CANONRY_LLM_MODEL")]:
        configure(**settings)
        (error,) = desk.send_to_tracker("trackerRun", input={"source": source})["userErrors"]
        assert cause in error["message"]
    assert (desk.runs(), desk.server.calls) == ([], [])
