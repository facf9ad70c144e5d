"""The routes by which files come and go, and the progress of an import."""

import asyncio
import threading
import time
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.testclient import TestClient

from api.context import Context
from api.schema.root import schema
from api.web.app import create_app
from api.web.downloads import byte_range, disposition
from graph.assets.models import CHUNK_SIZE, LARGEST_ASSET, Asset
from graph.errors import ErrorCode, RefusedError, refusal
from graph.imports.runs import recorded_run
from graph.limits import Limits
from graph.settings import Settings
from graph.store.database import Store
from nlp.progress import silent
from tests.graph.assets.shelves import LONG, PNG, Shelf
from tests.worlds import character


@pytest.fixture(scope="module")
def http(store, neo4j_address, settings, tmp_path_factory):
    """Another process, as it were, which shares only the database and the admin token."""
    other = Store(neo4j_address, Settings(**settings.model_dump() | {"home": tmp_path_factory.mktemp("other")}))
    yield TestClient(create_app(other))
    other.close()


@pytest.fixture
def shelf(world):
    return Shelf.of(world)


def send(http, shelf, token, content, headers=(), name="maps/coast.png"):
    headers = {"Authorization": f"Bearer {token}", **dict(headers)}
    return http.post("/uploads", params={"universe": shelf.id, "name": name}, content=content, headers=headers)


def test_an_upload_becomes_an_asset_that_is_served_whole_or_in_ranges(http, shelf):
    sent = send(http, shelf, shelf.token("KEEPER"), LONG, {"Content-Type": "text/html"})
    assert (sent.status_code, sent.json()["size"], sent.json()["mediaType"]) == (201, len(LONG), "image/png")
    url = shelf.mutate("assetAdd", "asset { url }", universe=shelf.id, file={"upload": sent.json()["id"]})["asset"][
        "url"
    ]

    whole = http.get(url)
    assert (whole.content, whole.headers["Content-Type"]) == (LONG, "image/png")
    assert whole.headers["Content-Disposition"].startswith('inline; filename="coast.png"')
    tag, first, last = whole.headers["ETag"], CHUNK_SIZE - 3, 2 * CHUNK_SIZE + 3
    part = http.get(url, headers={"Range": f"bytes={first}-{last}", "If-Range": tag})
    assert (part.status_code, part.content) == (206, LONG[first : last + 1])
    assert part.headers["Content-Range"] == f"bytes {first}-{last}/{len(LONG)}"
    assert http.get(url, headers={"Range": "bytes=0-1", "If-Range": '"other"'}).content == LONG
    assert http.get(url, headers={"Range": f"bytes={len(LONG)}-"}).status_code == 416
    assert http.get(url, headers={"If-None-Match": f'"other", W/{tag}'}).status_code == 304
    assert http.head(url).headers["Content-Length"] == str(len(LONG))


def test_an_upload_is_imported_under_a_key_and_becomes_its_sources_original(http, shelf):
    table = b"name,kind\r\nMira,character\r\n"
    upload = send(http, shelf, shelf.token("KEEPER"), table, name="people.csv").json()["id"]
    fields = "sources { original { url } }"
    (source,) = shelf.mutate("sourceImport", fields, universe=shelf.id, files=[{"upload": upload}], key="k")["sources"]
    assert (http.get(source["original"]["url"]).content, shelf.count("Chunk")) == (table, 1)
    assert shelf.universe('importRun(id: "k") { status }') == {"importRun": {"status": "DONE"}}


def test_an_upload_is_refused_before_its_body_is_read(http, shelf):
    def unread():
        pytest.fail("The body was read.")
        yield

    def status(token, *more, **named):
        return send(http, shelf, token, unread(), *more, **named).status_code

    keeper, stranger = shelf.token("KEEPER"), Shelf.create(shelf.store).token("KEEPER")
    assert [status("wrong"), status(shelf.token("PLAYER")), status(stranger)] == [401, 403, 404]
    assert status(keeper, name="") == status(keeper, name="a\r\nb") == 400
    assert status(keeper, {"Content-Type": "multipart/form-data; boundary=x"}) == 400
    refused = send(http, shelf, keeper, unread(), {"Content-Length": str(LARGEST_ASSET + 1)})
    assert (refused.status_code, "limit of 256 MB" in refused.json()["message"]) == (413, True)
    assert send(http, shelf, keeper, PNG, {"Content-Length": str(Limits().max_body_bytes + 1)}).status_code == 201


@pytest.mark.parametrize(
    ("ending", "status"), [({"type": "http.disconnect"}, 400), (None, 413)], ids=["cut", "endless"]
)
def test_an_upload_is_stored_as_it_arrives_and_leaves_nothing_if_it_fails(http, shelf, monkeypatch, ending, status):
    monkeypatch.setattr("api.web.uploads.HEAVIEST_WRITE", CHUNK_SIZE)
    monkeypatch.setattr("graph.assets.uploads.LARGEST_ASSET", 2 * CHUNK_SIZE)
    stored, answers = [], []

    async def receive():
        stored.append(shelf.count("Chunk"))
        return (stored[-1] == 2 and ending) or {"type": "http.request", "body": bytes(CHUNK_SIZE), "more_body": True}

    async def answer(message):
        answers.append(message)

    headers = [(b"authorization", f"Bearer {shelf.token('KEEPER')}".encode())]
    request = {"type": "http", "method": "POST", "path": "/uploads", "headers": headers}
    asyncio.run(http.app(request | {"query_string": f"universe={shelf.id}&name=a".encode()}, receive, answer))
    assert (stored, answers[0]["status"], shelf.count("Chunk")) == ([0, 1, 2], status, 0)


def test_a_link_ends_with_its_time_its_token_or_the_sight_of_its_asset(http, shelf, monkeypatch):
    shelf.write(character("King"))
    face, plain, hidden = shelf.add("face", entity="King"), shelf.add("plain"), shelf.add("x", visibility="SECRET")
    player = Shelf.of(shelf.player())
    urls = {each: player.asset(each, "url")["url"] for each in (face, plain)}
    assert [http.get(url).status_code for url in urls.values()] == [200, 200]

    def refusal_of(url, **headers):
        reply = http.get(url, headers=headers)
        return reply.status_code, reply.text

    nowhere = refusal_of("/assets/nothing")
    assert nowhere[0] == 404
    for old, new in ((plain, hidden), (plain, face), (plain, "ast_0"), (player.viewer.token, "admin")):
        assert refusal_of(urls[plain].replace(old, new)) == nowhere
    now = time.time()
    for minutes, status in ((8, 200), (16, 404)):
        with monkeypatch.context() as patch:
            patch.setattr("itsdangerous.timed.time", SimpleNamespace(time=lambda m=minutes: now + m * 60))
            assert http.get(urls[plain]).status_code == status

    shelf.write({"concealSelection": {"entities": ["King"]}})
    assert (refusal_of(urls[face], **{"If-None-Match": "*"}), http.get(urls[plain]).status_code) == (nowhere, 200)
    shelf.mutate("tokenRevoke", id=player.viewer.token)
    assert refusal_of(urls[plain]) == nowhere


def test_no_page_or_drawing_can_run_on_the_apis_origin(http, shelf):
    for data, served in ((b"<html><script>1</script>", "text/plain"), (b"<svg onload='1'/>", "image/svg+xml")):
        headers = http.get(shelf.asset(shelf.add("harmless.png", data), "url")["url"]).headers
        assert headers["Content-Type"].startswith(served)
        assert headers["Content-Disposition"].startswith("attachment;")
        assert headers["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
        assert headers["X-Content-Type-Options"] == "nosniff"


@given(st.text(st.sampled_from('"\\/;\r\n%\u202e') | st.characters(codec="utf-8"), max_size=300))
def test_any_file_name_stays_one_name_in_its_header(name):
    how, plain, full = disposition(Asset(name=name, media_type="text/plain")).split("; ")
    assert (how, plain.count('"'), (plain + full).isascii(), (plain + full).isprintable()) == (
        "attachment",
        2,
        True,
        True,
    )
    assert not set(unquote(full)) & set("/\\\r\n\u202e")


def test_ranges_are_read_as_http_has_them():
    expected = {"0-0": range(1), "5-": range(5, 10), "-3": range(7, 10), "-99": range(10), "8-99": range(8, 10)}
    expected |= dict.fromkeys(("10-", "-0", "20-30"), range(0)) | dict.fromkeys(
        ("3-2", "-", "0-1,3-4", "٣-", "9" * 5000)
    )
    assert {text: byte_range(f"bytes={text}", 10) for text in expected} == expected


def test_an_import_is_followed_from_before_it_begins_to_its_end(shelf, monkeypatch):
    monkeypatch.setattr("graph.imports.runs._PAUSE_SECONDS", 0.02)
    monkeypatch.setattr("api.schema.subscriptions._POLL_SECONDS", 0.02)
    seen = threading.Event()

    def work():
        with recorded_run(shelf.store, shelf.viewer, shelf.id, "mine", silent) as progress:
            progress("Reading", 1, 2)
            seen.wait(60)
            progress("Reading", 2, 2)

    async def follow():
        async def identify(context):
            return shelf.viewer

        query = f'subscription {{ run: importProgress(universe: "{shelf.id}", id: "mine") {{ status done }} }}'
        events = []
        asyncio.get_running_loop().call_later(0.05, worker.start)
        async for result in await schema.subscribe(query, context_value=Context(shelf.store, identify)):
            events.append(tuple(result.data["run"].values()))
            if events[-1] == ("RUNNING", 1):
                seen.set()
        return events

    worker = threading.Thread(target=work)
    events = asyncio.run(follow())
    worker.join()
    assert (("RUNNING", 1) in events, events[-1], len(set(events))) == (True, ("DONE", 2), len(events))


def test_a_run_says_why_it_failed_and_that_its_process_died(shelf):
    query = f'{{ universe(ref: "{shelf.id}") {{ importRun(id: "mine") {{ status error }} }} }}'

    def run(key="mine"):
        return recorded_run(shelf.store, shelf.viewer, shelf.id, key, silent)

    with run(None):
        assert shelf.count("ImportRun") == 0
    with pytest.raises(RefusedError), run():
        raise refusal(ErrorCode.INVALID, "a.pdf is encrypted.")
    assert shelf.run(query)["importRun"] == {"status": "FAILED", "error": "a.pdf is encrypted."}
    with pytest.raises(KeyError), run():
        raise KeyError("a detail for the log")
    assert "detail" not in shelf.run(query)["importRun"]["error"]

    shelf.cypher(
        """MATCH (n:ImportRun {universe: $universe, uid: 'mine'})
        SET n.status = 'RUNNING', n.updated_at = n.updated_at - duration('PT2M')"""
    )
    assert "interrupted" in shelf.run(query)["importRun"]["error"]
    assert shelf.player().error(query) == "FORBIDDEN"
