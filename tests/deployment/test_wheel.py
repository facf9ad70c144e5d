"""The wheel, installed in an environment of its own, which borrows only the dependencies."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import httpx

from tests.worlds import unique

ROOT = Path(__file__).parents[2]
PACKAGES = ("api", "cypher", "graph", "nlp", "play")
NOTE = """---
type: character
aliases: [The Ferryman]
---
# Ansel Voss

Ansel Voss keeps the ferry at Greywater.
"""


def installed(folder):
    """The wheel, and the folder of its environment's programs."""
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    (wheel,) = folder.glob("*.whl")
    venv.create(folder / "env", symlinks=os.name == "posix")
    places = sysconfig.get_paths("venv", {"base": folder / "env", "platbase": folder / "env"})
    options = ("--quiet", "--no-deps", "--no-index", "--no-compile", "--disable-pip-version-check")
    python = Path(places["scripts"], Path(sys.executable).name)
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", *options, wheel], check=True)
    # The .pth files in a folder that is added this way are not read, so the editable install stays out.
    Path(places["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return wheel, python


def test_the_wheel_does_the_main_job_away_from_the_checkout(canonry, monkeypatch, tmp_path):
    def run(program, *arguments):
        return subprocess.run([program, *arguments], stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout

    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("CANONRY_ADMIN_TOKEN", token := "an-admin-token-for-the-wheel")
    # It would touch other tests' universes.
    monkeypatch.setenv("CANONRY_BACKGROUND_WORK", "false")
    wheel, python = installed(tmp_path)
    monkeypatch.chdir(tmp_path)
    program, universe = python.with_name("canonry"), unique("Wheel")

    files = {path for package in PACKAGES for path in (ROOT / package).rglob("*.*") if "__pycache__" not in path.parts}
    with zipfile.ZipFile(wheel) as packed:
        assert {path.relative_to(ROOT).as_posix() for path in files} - set(packed.namelist()) == set()
    where = f"import {', '.join(PACKAGES)}; print({', '.join(f'{each}.__file__' for each in PACKAGES)}, sep='\\n')"
    assert [Path(line).is_relative_to(tmp_path) for line in run(python, "-c", where).splitlines()] == [True] * 5

    with subprocess.Popen([program, "serve", "--port", "0", "--json"], stdout=subprocess.PIPE) as server:
        try:
            origin = json.loads(server.stdout.readline())["console"]
            Path("Ansel Voss.md").write_text(NOTE, encoding="utf-8")
            run(program, "import", "Ansel Voss.md", "--universe", universe)
            assert "Ansel Voss" in run(program, "review", "show", "-u", universe)
            run(program, "review", "commit", "-u", universe)
            query = f'{{ universe(ref: "{universe}") {{ id canon {{ entity(ref: "The Ferryman") {{ id name }} }} }} }}'
            with httpx.Client(base_url=origin, headers={"Origin": origin}, trust_env=False, timeout=120) as http:
                reply = http.post("/graphql", json={"query": query}, headers={"Authorization": f"Bearer {token}"})
                found = reply.json()["data"]["universe"]
                assert found["canon"]["entity"]["name"] == "Ansel Voss"
                http.post("/sign-in", data={"token": token})
                page = http.get(f"/u/{found['id']}/entities/{found['canon']['entity']['id']}").raise_for_status().text
                assert "keeps the ferry" in page
                static = set(re.findall(r'"(/static/[^"#]+)', page))
                assert {Path(path).suffix for path in static} >= {".css", ".js"}
                assert {http.get(path).status_code for path in static} == {200}
        finally:
            server.terminate()
