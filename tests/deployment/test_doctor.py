import json
import os
import socket
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from cypher.statements import Statement, migration_files
from graph.checkup import database
from tests import scripted


def findings(canonry, status=0):
    result = canonry.run("doctor --json")
    report = json.loads(result.out)
    assert (result.status, report["ok"]) == (status, not status), result.out
    assert all(each["remedy"] for each in report["findings"] if each["verdict"] in ("warning", "failure"))
    return report["findings"]


def said(found, verdict, check=None):
    chosen = (each for each in found if each["verdict"] == verdict and check in (None, each["check"]))
    return " ".join(f"{each['message']} {each['remedy']}" for each in chosen)


@pytest.fixture
def alone(canonry, monkeypatch):
    """With a managed server that has never run."""
    for name in ("URI", "PASSWORD"):
        monkeypatch.delenv(f"CANONRY_NEO4J_{name}")
    return canonry


def test_a_sound_installation_passes(canonry):
    passed = {each["check"] for each in findings(canonry) if each["verdict"] == "ok"}
    assert passed >= {"settings", "home", "neo4j", "migrations", "indexes", "gds"}


def test_it_makes_nothing_downloads_nothing_and_starts_nothing(alone, monkeypatch, tmp_path):
    monkeypatch.setenv("CANONRY_CACHE", str(tmp_path / "cache"))
    out = alone("doctor")
    assert "canonry db start" in out
    assert "The first search downloads it." in out
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("NEO4J_URL", "private", "If you mean CANONRY_NEO4J_URI"),
        ("ARCHIVE_HOURS", "private", "CANONRY_ARCHIVE_HOURS"),
        ("NEO4J_URI", "bolt://neo4j:private@127.0.0.1", "CANONRY_NEO4J_PASSWORD"),
        ("SPACY_MODEL", "no_such_model", "CANONRY_SPACY_MODEL"),
        ("EMBEDDING_MODEL", "/no/such/folder", "CANONRY_EMBEDDING_MODEL"),
        ("LLM_URL", "http://localhost/v1", "CANONRY_LLM_MODEL"),
        ("ARCHIVE_FOLDER", __file__, "is a file"),
    ],
)
def test_a_wrong_setting_fails_with_what_to_do_and_without_its_value(alone, monkeypatch, name, value, advice):
    monkeypatch.setenv(f"CANONRY_{name}", value)
    assert advice in said(found := findings(alone, 1), "failure")
    assert "private" not in str(found)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_an_exposed_token_a_full_disk_and_an_old_archive_are_found(alone, monkeypatch, tmp_path):
    alone("token admin")
    (tmp_path / "home/admin-token").chmod(0o644)
    (tmp_path / "home/archives").mkdir()
    (archive := tmp_path / "home/archives/auto-1.canonry").touch()
    os.utime(archive, (time.time() - 5 * 86_400,) * 2)
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=10**6))
    found = findings(alone, 1)
    assert "chmod 600" in said(found, "failure", "home")
    assert "0.0 GB" in said(found, "failure", "disk")
    assert "5 days old" in said(found, "warning", "archives")
    (archive.parent / ".looked").touch()
    assert said(findings(alone, 1), "ok", "archives")


def test_a_server_that_is_away_fails_and_the_other_checks_go_on(canonry, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CANONRY_NEO4J_URI", f"bolt://127.0.0.1:{deaf.getsockname()[1]}")
        found = findings(canonry, 1)
    assert "does not answer" in said(found, "failure", "neo4j")
    assert found[-1]["check"] == "archives"


def test_a_database_that_differs_from_this_release_is_told_apart(canonry, monkeypatch):
    *earlier, last = files = migration_files()

    def with_files(*given, status):
        monkeypatch.setattr(database, "migration_files", lambda: given)
        return findings(canonry, status)

    assert "Upgrade Canonry" in said(with_files(*earlier, status=1), "failure")
    assert "Reinstall" in said(with_files(*earlier, replace(last, checksum=""), status=1), "failure")
    assert "applies the rest" in said(with_files(*files, replace(last, version=9_999), status=0), "warning")
    absent = Statement("migrations/V9", "CREATE INDEX never_made IF NOT EXISTS FOR (a:A) ON (a.b)", frozenset())
    longer = replace(last, statements=(*last.statements, absent))
    assert "never_made is missing" in said(with_files(*earlier, longer, status=1), "failure")


def test_the_language_model_is_asked_only_for_its_list(alone, monkeypatch):
    def listing(handler):
        assert handler.path == "/v1/models"
        is_let_in = handler.headers["Authorization"] == "Bearer right"
        handler._answer(scripted.Raw(200, {"data": [{"id": "small"}]}) if is_let_in else scripted.failure(401))

    monkeypatch.setattr(scripted._Handler, "do_GET", listing, raising=False)
    with scripted.Scripted() as model:
        monkeypatch.setenv("CANONRY_LLM_URL", model.url)
        for name, key, verdict in (("small", "right", "ok"), ("large", "right", "warning"), ("small", "no", "failure")):
            monkeypatch.setenv("CANONRY_LLM_MODEL", name)
            monkeypatch.setenv("CANONRY_LLM_KEY", key)
            assert said(findings(alone, int(verdict == "failure")), verdict, "language model")
        assert model.calls == []
