"""Commands are typed as a user would type them, and run in this process."""

import io
import json
import os
import shlex
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from api.cli.main import run


@dataclass
class Result:
    status: int
    out: str
    err: str


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


class Shell:
    def __init__(self, monkeypatch, universe=None):
        self._monkeypatch = monkeypatch
        self._suffix = ["-u", universe] if universe else []

    def run(self, line, typed="", terminal=False, encoding="utf-8"):
        kind = Terminal if terminal else io.TextIOWrapper
        contents = {"stdin": typed.encode(), "stdout": b"", "stderr": b""}
        streams = {name: kind(io.BytesIO(each), encoding, newline="\n") for name, each in contents.items()}
        with self._monkeypatch.context() as patch:
            for name, each in streams.items():
                patch.setattr(sys, name, each)
            status = run([*shlex.split(line), *self._suffix])
        return Result(status, *(streams[name].detach().getvalue().decode() for name in ("stdout", "stderr")))

    def __call__(self, line, **more):
        """What a command that must succeed prints."""
        result = self.run(line, **more)
        assert result.status == 0, result.err
        return result.out

    def json(self, line, **more):
        return json.loads(self(f"{line} --json", **more))

    def fails(self, line, **more):
        """The one line of a command that must fail."""
        result = self.run(line, **more)
        assert result.status != 0, result.out
        (cause,) = result.err.splitlines()
        assert cause.startswith("canonry: ")
        return cause


@pytest.fixture
def canonry(monkeypatch, settings, store, tmp_path):
    for name, value in {
        "HOME": tmp_path / "home",
        "NEO4J_URI": settings.neo4j_uri,
        "NEO4J_USER": settings.neo4j_user,
        "NEO4J_PASSWORD": settings.neo4j_password.get_secret_value(),
    }.items():
        monkeypatch.setenv(f"CANONRY_{name}", str(value))
    return Shell(monkeypatch)


@pytest.fixture
def keeper(canonry, monkeypatch, world):
    """Types `-u` and the test's universe after each command."""
    return Shell(monkeypatch, world.id)


@pytest.fixture
def spawn(canonry):
    """Starts the real program, and ends it afterwards if the test did not."""
    started = []

    def start(*arguments, stdout=subprocess.PIPE):
        process = subprocess.Popen(
            [sys.executable, "-m", "api.cli.main", *arguments],
            cwd=Path(__file__).parents[3],
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            # A suite that was started in the background ignores Ctrl-C, and its children would too.
            preexec_fn=None if os.name == "nt" else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()
