"""A command is as quick as what it imports is little."""

import subprocess
import sys
from pathlib import Path

import typer

from api.cli.catalogue import SOURCES
from api.cli.main import app

UNTIL_USED = {
    *("openai", "mcp", "networkx", "spacy", "graphdatascience", "jgo", "onnxruntime", "pandas", "pyarrow"),
    *("PIL", "bs4", "lxml", "pypdfium2", "jinja2", "starlette", "uvicorn", "prompt_toolkit", "huggingface_hub"),
}


def loaded_by(*arguments):
    script = f"import sys; from api.cli.main import run; assert run({arguments!r}) == 0; print(); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[3], capture_output=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.decode().splitlines()[-1].split())


def test_the_catalogue_names_every_command_and_no_other():
    program = typer.main.get_command(app)
    assert set(program.commands) == set(SOURCES)
    assert all(program.get_command(None, name) for name in SOURCES)


def test_a_mistyped_command_is_still_guessed_at(canonry):
    assert "Did you mean 'entity'" in canonry.fails("entiti")


def test_no_commands_module_imports_the_graph():
    loaded = loaded_by("--help")
    assert not loaded & {*UNTIL_USED, "strawberry", "neo4j", "neomodel", "numpy", "graph.settings", "graph.inputs"}


def test_a_command_by_itself_leaves_heavy_libraries_until_they_are_used(canonry, world):
    loaded = loaded_by("entity", "list", "-u", world.id)
    assert "api.schema.root" in loaded
    assert not loaded & UNTIL_USED
