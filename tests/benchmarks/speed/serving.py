"""`canonry serve` in a process of its own, with the instant embedder."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from graph.settings import Settings
from tests.benchmarks.speed import instant

_ROOT = Path(__file__).parents[3]
_KEPT = ("CANONRY_CACHE", "CANONRY_MAVEN_MIRROR", "CANONRY_SPACY_MODEL")
_SETTINGS = {
    "CANONRY_EMBEDDING_MODEL": instant.MODEL,
    # An archive would begin in the middle of some measure.
    "CANONRY_ARCHIVE_HOURS": "0",
    "CANONRY_ARCHIVE_BEFORE_MIGRATION": "false",
    "CANONRY_MAX_REQUESTS_PER_MINUTE": "0",
    # Planning on a cold Neo4j must not end a run.
    "CANONRY_MAX_QUERY_SECONDS": "600",
    "HF_HUB_OFFLINE": "1",
}


def use_own_settings():
    """For this process and those that it starts, whatever server or model the user's environment names."""
    for name in [name for name in os.environ if name.startswith("CANONRY_") and name not in _KEPT]:
        del os.environ[name]
    os.environ.update(_SETTINGS)
    instant.install(Settings())


def environment(home):
    return os.environ | {"CANONRY_HOME": str(home)}


@contextmanager
def served(home):
    """Gives its URL."""
    command = [sys.executable, "-m", "tests.benchmarks.speed.serving", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, cwd=_ROOT, env=environment(home), stdout=subprocess.PIPE, text=True) as process:
        try:
            announced = process.stdout.readline()
            assert announced, f"The server for {home} did not start."
            yield json.loads(announced)["url"]
        finally:
            process.terminate()


if __name__ == "__main__":
    from api.cli.main import main

    instant.install(Settings())
    main()
