import json
import logging
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from api.cli.failures import logging_to_file
from api.monitoring.logs import REQUESTS, Log
from graph.settings import Settings

_log = logging.getLogger("canonry")


@pytest.fixture
def logged(monkeypatch, tmp_path, caplog):
    """Reads the log, which is kept as a server would keep it."""
    monkeypatch.setenv("CANONRY_HOME", str(tmp_path))
    monkeypatch.setenv("CANONRY_LOG_FORMAT", "json")
    caplog.set_level(logging.INFO, REQUESTS)
    with logging_to_file():
        yield lambda: (tmp_path / "canonry.log").read_text(encoding="utf-8")


def test_a_request_is_one_line_with_nothing_of_the_users_in_it(app_with, world, logged):
    http, token = app_with(), world.token("KEEPER")
    query = f'query Look {{ universe(ref: "{world.id}") {{ canon {{ entity(ref: "Private Name") {{ id }} }} }} }}'
    reply = http.post("/graphql?key=private", json={"query": query}, headers={"Authorization": f"Bearer {token}"})
    http.get("/u/private/search?q=private", follow_redirects=False)
    first, second = map(json.loads, logged().splitlines())
    assert first.pop("time") and first.pop("ms") >= 0  # noqa: PT018
    assert first == {
        "level": "info",
        "logger": REQUESTS,
        "message": "request",
        "request": reply.headers["x-request-id"],
        "method": "POST",
        "route": "/graphql",
        "status": 200,
        "client": "testclient",
        "type": "query",
        "field": "universe",
        "operation": "Look",
        "code": "OK",
    }
    assert (second["route"], second["status"]) == ("/u/{universe}/search", 303)
    assert "private" not in logged().lower()
    assert token not in logged()


def test_an_internal_error_is_found_by_its_id_and_its_request_but_quotes_nobody(app_with, world, logged, monkeypatch):
    name = "the king is " + "dead"
    monkeypatch.setattr("api.schema.canon.digest", lambda view: {}[name])
    query = f'{{ universe(ref: "{world.id}") {{ canon {{ cacheKey }} }} }}'
    reply = app_with().post(
        "/graphql", json={"query": query}, headers={"Authorization": f"Bearer {world.token('KEEPER')}"}
    )
    error, request = map(json.loads, logged().splitlines())
    assert error["incident"] in reply.json()["errors"][0]["message"]
    assert error["request"] == request["request"] == reply.headers["x-request-id"]
    assert request["code"] == "INTERNAL"
    assert error["traceback"].endswith("KeyError")
    assert name not in logged()


def test_an_errors_own_words_can_be_had_but_never_a_key(logged, monkeypatch):
    key, token = "sk-" + "k" * 12, "cnr_" + "t" * 43
    monkeypatch.setenv("CANONRY_LOG_ERROR_TEXT", "true")
    monkeypatch.setenv("CANONRY_LLM_KEY", key)
    _log.error("Failed", exc_info=ValueError(f"No {key} for {token} at bolt://neo4j:hunter2@db"))
    assert json.loads(logged())["traceback"] == "ValueError: No [hidden] for [hidden] at bolt://[hidden]@db"


def test_no_text_can_pass_for_another_record(logged, monkeypatch, tmp_path):
    monkeypatch.setenv("CANONRY_LOG_FORMAT", "text")
    # Not through the logger, since pytest would keep the text and could not send half a surrogate to another process.
    text = "One\n2030-01-01 ERROR canonry: two\r\x1b[2J\u2028three \udce9"
    Log(Settings()).write(logging.makeLogRecord({"name": "canonry", "msg": text}))
    assert [line[:2] == "  " for line in logged().splitlines()] == [False, True, True, True]
    assert "\x1b" not in logged()
    assert os.name != "posix" or (tmp_path / "canonry.log").stat().st_mode & 0o077 == 0


def test_writers_that_share_the_file_keep_it_bounded_and_its_lines_whole(tmp_path):
    def write(writer):
        log = Log(Settings(home=tmp_path, log_format="json", log_megabytes=0.01))
        for line in range(200):
            log.write(logging.makeLogRecord({"name": "canonry", "msg": f"{writer} {line}"}))

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(write, range(3)))
    # With nobody else writing, a file that is too long is set aside at once.
    write("last")
    files = [path for path in tmp_path.iterdir() if path.suffix != ".lock"]
    assert {path.name for path in files} <= {"canonry.log", "canonry.log.1"}
    assert all(path.stat().st_size < 11_000 for path in files)
    assert "last 199" in [json.loads(line)["message"] for path in files for line in path.read_text().splitlines()]
