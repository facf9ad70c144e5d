"""A command that finds a server on its home: the same result, whatever is or is not at the other end."""

import inspect
import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import threading
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path

import httpx
import pytest
import uvicorn

from api import operations
from api.cli.listening import listen, origin_of
from api.cli.settings import read_settings
from api.handover import circumstances, sending
from api.handover.errands import LONG_FIELDS, SHORT_MUTATIONS, is_errand
from api.handover.note import NONCE, PATH, PROOF, left_in, new_note, read_note
from api.schema.root import Mutation, schema
from api.web import commands
from api.web.app import create_app
from graph.access.admin_token import admin_token
from graph.errors import UnavailableError
from graph.store.database import Store
from tests.worlds import character, fact, unique

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def running(neo4j_address, settings, tmp_path_factory):
    store = Store(neo4j_address, settings.model_copy(update={"home": tmp_path_factory.mktemp("served")}))
    server = uvicorn.Server(uvicorn.Config(create_app(store), log_config=None, lifespan="off"))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield store, listener
        server.should_exit = True
        thread.join()
    store.close()


@pytest.fixture
def home(canonry, running, monkeypatch):
    """Is being served."""
    monkeypatch.setenv("CANONRY_HOME", str(running[0].settings.home))
    with commands.taking_commands(*running):
        yield running[0].settings.home


@pytest.fixture
def here(monkeypatch):
    """The operations that commands have run by themselves."""
    queries, execute = [], operations.execute

    def noting(store, query, *more, **named):
        queries.append(query)
        return execute(store, query, *more, **named)

    monkeypatch.setattr(operations, "execute", noting)
    return queries


def test_the_server_gives_what_the_command_would_by_itself(keeper, world, home, here):
    world.write(character("Zoë 李"), fact("Zoë 李", "She said “no”."))
    lines = ["entity list", "entity show 'Zoë 李' --json", "entity show Nobody", "history", "time set nonsense"]
    served = [keeper.run(line) for line in lines]
    assert here == []
    (home / "serving.json").unlink()
    assert [keeper.run(line) for line in lines] == served
    assert here


def test_a_served_command_loads_only_its_own_module_and_nothing_heavy(world, home):
    script = f"""import sys; from api.cli.main import run
assert run(["entity", "list", "-u", "{world.id}"]) == run(["entity", "show", "Ada", "-u", "{world.id}"]) == 0
print(*sys.modules)"""
    world.write(character("Ada"))
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    loaded = set(done.stdout.splitlines()[-1].split())
    assert not loaded & {"strawberry", "graphql", "neo4j", "neomodel", "graph.settings", "api.schema", "regex"}
    assert {name for name in loaded if name.startswith("api.cli.commands.")} == {"api.cli.commands.entities"}


def test_a_command_that_names_a_file_runs_here_from_its_own_folder(keeper, home, here, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keeper("export world.zip")
    assert (tmp_path / "world.zip").exists()
    assert ["archiveExport" in query for query in here] == [True]


def test_no_errand_names_a_file_or_reports_progress():
    fields = {schema.config.name_converter.from_field(each): each for each in Mutation.__strawberry_definition__.fields}
    for name in SHORT_MUTATIONS:
        source = inspect.getsource(fields[name].base_resolver.wrapped_func)
        assert not any(word in source for word in ("is_local", "progress")), name
    assert [path.name for path in (ROOT / "api/schema").rglob("*.py") if "FileRef" in path.read_text("utf-8")] == [
        "archives.py"
    ]
    assert LONG_FIELDS.issubset(
        name for each in schema._schema.type_map.values() for name in getattr(each, "fields", ())
    )


@pytest.mark.parametrize(
    "query",
    [
        'mutation { tokenCreate: archiveExport(file: "/tmp/a") { file } }',
        'mutation { ...F } fragment F on Mutation { archiveExport(file: "/tmp/a") { file } }',
        'mutation { ... { archiveExport(file: "/tmp/a") { file } } }',
        '{ viewer { name } } mutation B { archiveExport(file: "/tmp/a") { file } }',
        '{ universe(ref: "a") { ...F } } fragment F on Universe { verify { check } }',
        "subscription { tableChanged { revision } }",
        "{ unfinished",
    ],
)
def test_what_is_no_errand_cannot_be_dressed_as_one(query):
    assert not is_errand(query, {})


@pytest.mark.parametrize(("name", "value"), [("CANONRY_ARCHIVES_KEPT", "3"), ("canonry_llm_model", "x"), ("TZ", "X-3")])
def test_other_settings_keep_a_command_here(keeper, home, here, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    keeper("entity list")
    assert here


def test_other_code_another_home_or_a_readable_note_is_not_used(home, tmp_path, monkeypatch):
    assert sending.find_server()
    assert circumstances.home_folder() == read_settings().home
    with monkeypatch.context() as patch:
        patch.setattr(circumstances, "code_stamp", lambda: "upgraded")
        assert not sending.find_server()
    with monkeypatch.context() as patch:
        patch.setenv("CANONRY_HOME", str(shutil.copytree(home, tmp_path / "copy")))
        assert not sending.find_server()
    if os.name == "posix":
        (home / "serving.json").chmod(0o644)
        assert not sending.find_server()
    for text in (
        "",
        "[]",
        '{"port": 1}',
        '{"host": "127.0.0.1", "port": "a", "secret": 1, "whole": "", "essential": ""}',
    ):
        (home / "serving.json").write_text(text, encoding="utf-8")
        (home / "serving.json").chmod(0o600)
        assert not sending.find_server()


def test_a_command_need_not_repeat_the_settings_that_are_for_serving(monkeypatch):
    monkeypatch.setenv("CANONRY_SHUTDOWN_SECONDS", "1")
    note = new_note("127.0.0.1", 1)
    assert note.suits_this_process()
    monkeypatch.setenv("CANONRY_SHUTDOWN_SECONDS", "nonsense")
    assert not note.suits_this_process()
    monkeypatch.delenv("CANONRY_SHUTDOWN_SECONDS")
    assert note.suits_this_process()


def test_a_relative_setting_is_compared_by_what_it_names(monkeypatch, tmp_path):
    monkeypatch.setenv("CANONRY_ARCHIVE_FOLDER", "kept")
    before = circumstances.circumstances()
    monkeypatch.chdir(tmp_path)
    assert circumstances.circumstances() != before


def test_a_server_that_has_lost_its_database_leaves_the_command_to_itself(keeper, home, here, monkeypatch):
    def away(store):
        raise UnavailableError("Neo4j is away.")

    monkeypatch.setattr(commands, "newest_applied", away)
    keeper("entity list")
    assert here


def test_whatever_has_a_dead_servers_port_is_told_nothing(canonry, here, tmp_path):
    heard, name = [], unique("Private")

    def answer(listener):
        with listener.accept()[0] as connection:
            while chunk := connection.recv(65536):
                heard.append(chunk)
                connection.sendall(f"HTTP/1.1 204 No Content\r\n{PROOF}: {'0' * 64}\r\n\r\n".encode())

    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=answer, args=(listener,), daemon=True)).start()
        note = new_note(*listener.getsockname())
        with left_in(tmp_path / "home", note):
            canonry(f"universe create '{name}'")
            thread.join()
            listener.close()
            assert name in canonry(f"universe show '{name}'")
    (request,) = heard
    assert request.startswith(b"GET ")
    assert not any(each.encode() in request for each in (name, note.secret, PROOF, "Bearer"))


def test_neither_a_token_nor_a_proof_that_was_passed_on_opens_the_route(home, running):
    note, body = read_note(home), {"query": "{ viewer { name } }", "variables": {}}
    token = {"Authorization": f"Bearer {admin_token(running[0].settings)}", NONCE: "n"}
    elsewhere = {NONCE: "n", PROOF: note.proof("command", "n", ("127.0.0.1", 1))}
    with httpx.Client(base_url=origin_of(running[1]), trust_env=False) as http:
        echoed = {NONCE: "n", PROOF: http.get(PATH, headers={NONCE: "n"}).headers[PROOF]}
        for headers in (token, echoed, elsewhere, elsewhere | {"X-Forwarded-For": "127.0.0.1:1"}):
            assert http.post(PATH, json=body, headers=headers).status_code == 404
    assert sending.Server(replace(note, secret="stale")).reply(**body) is None
    assert sending.Server(note).reply(**body)["data"]


@pytest.mark.parametrize(("failure", "status"), [(ConnectionResetError, 1), (KeyboardInterrupt, 130)])
def test_a_mutation_whose_answer_is_lost_is_not_run_again(canonry, home, here, monkeypatch, failure, status):
    getresponse, name = HTTPConnection.getresponse, unique("Once")

    def lost(connection):
        if (response := getresponse(connection)).status == 200:
            response.close()
            raise failure
        return response

    monkeypatch.setattr(HTTPConnection, "getresponse", lost)
    query = f"mutation {{ universeCreate(input: {{name: {json.dumps(name)}}}) {{ universe {{ id }} }} }}"
    result = canonry.run(f"graphql {shlex.quote(query)}")
    assert (result.status, here) == (status, [])
    assert "may or may not have been made" in result.err
    if failure is ConnectionResetError:
        assert name in canonry(f"universe show '{name}'")
        assert here


def test_the_note_goes_with_its_server_and_a_later_one_stays(tmp_path):
    first, second = new_note("127.0.0.1", 1), new_note("127.0.0.1", 2)
    earlier = left_in(tmp_path, first)
    earlier.__enter__()
    with left_in(tmp_path, second):
        earlier.__exit__(None, None, None)
        assert read_note(tmp_path) == second
    assert list(tmp_path.iterdir()) == []
