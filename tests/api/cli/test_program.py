"""What holds for every command: help, documentation, failures and the safety of output."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from api import operations
from api.cli.main import app
from api.cli.progress import showing_progress
from api.schema.root import schema
from tests.worlds import character, fact

ROOT = Path(__file__).parents[3]


def commands(group=None, path=""):
    group = group or typer.main.get_command(app)
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{path}{name} ")
        if name in ("history", "time") or not hasattr(command, "commands"):
            yield path + name, command


def options(command):
    return [name for each in command.params for name in each.opts if name.startswith("--")]


def test_every_command_has_help_and_offers_json(canonry):
    for name, command in commands():
        assert "--json" in options(command), name
        assert command.help, name
    assert "demo" in canonry("")
    assert "walk" in canonry("review")
    assert canonry("--version").startswith("canonry ")


def test_help_and_db_status_load_neither_the_schema_nor_the_driver(canonry):
    script = """import sys; from api.cli.main import run
assert run(["--help"]) == run(["db", "status"]) == 0
sys.exit(sorted({"strawberry", "neo4j", "spacy", "uvicorn", "yaml"} & set(sys.modules)) or 0)"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_schema_prints_utf8_whatever_the_console_and_needs_no_database(canonry, monkeypatch):
    monkeypatch.setenv("CANONRY_NEO4J_URI", "nonsense")
    assert canonry("schema", encoding="utf-16") == schema.as_str() + "\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("frobnicate", "No such command"),
        ("entity list --kind dragon", "--kind"),
        ("retcon clm_1", "--reason"),
        ("graphql '{ viewer { name } }' --variables '{oops'", "--variables is not JSON"),
        ("graphql '{ viewer { name } }' --variables '[1]'", "must be a JSON object"),
        ("graphql ' '", "empty"),
        ("universe show 'No Such Place'", "No universe is called “No Such Place”"),
        ("universe create 'caf\udce9'", "not text"),
    ],
)
def test_a_mistake_is_one_line_that_names_it(canonry, line, cause):
    assert cause in canonry.fails(line)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("CANONRY_NEO4J_PASSWORD", "", "CANONRY_NEO4J_PASSWORD"),
        ("CANONRY_NEO4J_URI", "nonsense", "not a Neo4j address"),
        ("CANONRY_HOME", __file__, "CANONRY_HOME"),
    ],
)
def test_a_bad_setting_is_named(canonry, monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value)
    assert cause in canonry.fails("universe list")


def raising(error):
    def execute(*arguments, **more):
        raise error

    return execute


def test_ctrl_c_is_one_line_and_status_130(canonry, monkeypatch):
    monkeypatch.setattr(operations, "execute", raising(KeyboardInterrupt()))
    result = canonry.run("universe list")
    assert (result.status, result.err) == (130, "canonry: Interrupted.\n")


def test_a_bug_is_one_line_and_its_traceback_goes_to_the_log(canonry, monkeypatch, tmp_path):
    monkeypatch.setattr(operations, "execute", raising(ZeroDivisionError("oops")))
    log = tmp_path / "home/canonry.log"
    assert str(log) in canonry.fails("universe list")
    assert "Traceback" in log.read_text(encoding="utf-8")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as an invalid argument")
def test_a_closed_pipe_is_one_line(spawn):
    reading, writing = os.pipe()
    os.close(reading)
    process = spawn("token", "admin", stdout=writing)
    os.close(writing)
    _, err = process.communicate()
    assert (process.returncode, len(err.splitlines())) == (141, 1)


@pytest.mark.parametrize("terminal", [False, True])
def test_markup_and_escape_sequences_stay_text(keeper, world, terminal):
    # Canon refuses control characters, but a passage is kept word for word.
    text = "Ada \x1b]0;title\x07 said \x9b2J \u202e [bold]hello[/oops] :smile:"
    world.source(text)
    world.write(character("Ada [/red]"))
    assert "Ada [/red] (character)" in keeper("entity show 'Ada [/red]'", terminal=terminal)
    for line in ("search hello --mode keyword", "search hello --mode keyword --json"):
        out = keeper(line, terminal=terminal)
        assert "[bold]hello[/oops]" in re.sub("\x1b\\[[01]m", "", out)
        assert ":smile:" in out
        assert not re.search("\x1b]|[\x07\x9b\u202e]", out)
    assert "\x1b" not in keeper.fails("entity show 'Who\x1b[2J'")


def test_output_survives_an_ascii_console(keeper, world):
    world.write(character("Zoë 李"), fact("Zoë 李", "She said “no”."))
    page = keeper("entity show 'Zoë 李'", encoding="ascii")
    assert page.startswith(r"Zo\xeb \u674e")
    assert 'She said "no".' in page
    assert keeper.json("entity show 'Zoë 李'", encoding="ascii")["name"] == "Zoë 李"


def test_progress_off_a_terminal_is_one_line_a_stage_and_ends_with_its_command(capsys):
    with showing_progress() as progress:
        for stage in ("Reading", "Reading", "Writing", "Reading"):
            progress(stage, 1, 4)
    progress("Too late", 1, 4)
    assert capsys.readouterr() == ("", "Reading\nWriting\n")


def test_graphql_takes_variables_and_standard_input(canonry, world):
    variables = shlex.quote(json.dumps({"id": world.id}))
    out = canonry(f"graphql - --variables {variables}", typed="query($id: String!) { universe(ref: $id) { head } }")
    assert json.loads(out) == {"data": {"universe": {"head": 0}}}


def test_graphql_prints_a_reply_with_errors_and_fails(canonry):
    result = canonry.run("graphql '{ nope }'")
    assert result.status == 1
    assert json.loads(result.out)["errors"][0]["message"] in result.err


def test_db_commands_leave_a_server_of_your_own_alone(canonry, settings, tmp_path):
    for command in ("status", "start", "stop"):
        assert f"your own server, {settings.neo4j_uri}" in canonry(f"db {command}")
    assert not (tmp_path / "home").exists()


def test_db_status_starts_nothing(canonry, monkeypatch):
    monkeypatch.delenv("CANONRY_NEO4J_URI")
    assert "not running" in canonry("db status")
    status = canonry.json("db status")
    assert (status["running"], status["ownServer"]) == (False, None)
