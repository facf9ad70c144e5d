"""No room for Neo4j, or for a file of Canonry's own. Mounting a small disk needs root, so these stand in for one."""

import logging
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from neo4j.exceptions import Neo4jError
from starlette.testclient import TestClient

from api.cli.asset_files import save
from api.cli.failures import CommandError
from api.vault.folder import update_folder
from api.vault.manifest import NAME, VaultError
from api.web.app import create_app
from graph.errors import UnavailableError
from graph.server.address import Address
from graph.server.errors import ServerError
from graph.server.files import ServerFiles
from graph.server.managed import ManagedServer
from graph.server.process import server_arguments, server_at
from graph.server.record import Record
from graph.server.reviving import Reviver
from graph.settings import Settings
from graph.store.database import Store
from tests.faults.relay import Relay
from tests.faults.serving import until
from tests.worlds import World, character, mutation

# As Neo4j 5.26 gave them on a full tmpfs: to the commit that found no room, and to every transaction after it.
GIVEN_UP = {
    "TransactionLogError": "Could not append transaction: Transaction #223 to log.",
    "TransactionStartFailed": "The database has encountered a critical error, and needs to be restarted.",
}


@pytest.fixture
def disk(monkeypatch):
    disk = SimpleNamespace(free=2**40)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: disk)
    return disk


@pytest.fixture
def managed(tmp_path, neo4j_address, world, disk):
    """A home whose server is an idle process, with the tests' Neo4j answering at its port."""
    settings, files = Settings(home=tmp_path), ServerFiles(tmp_path)
    files.make_folders()
    idle = [sys.executable, "-c", "open(0).read()", *server_arguments(files)]
    with subprocess.Popen(idle, stdin=subprocess.PIPE) as process, closing(Relay(neo4j_address.uri)) as relay:
        until(lambda: server_at(files, process.pid), "The start of the process")
        (record := Record(relay.port, relay.port, "5.26.0", "ready", process.pid)).save(files.record)
        with closing(Store(Address(record.bolt_uri, neo4j_address.user, neo4j_address.password), settings)) as store:
            store.outages.watch(store.driver, Reviver(settings), patience=60)
            server = ManagedServer(settings)
            yield SimpleNamespace(world=World(store, world.id), store=store, server=server, process=process)
            server.stop()


@contextmanager
def files_of_at_most(size):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_writes_stop_short_of_a_full_disk_and_reads_go_on(managed, disk, caplog):
    world, http = managed.world, TestClient(create_app(managed.store))
    given = {"universe": world.id, "message": "A test", "changes": [character("Bea")]}
    world.write(character("Anne"))

    disk.free = 50 * 2**20
    for _ in range(2):
        (error,) = world.reply(mutation("canonWrite", "", given), **given)["errors"]
        assert (error["extensions"]["code"], "its disk is full" in error["message"]) == ("UNAVAILABLE", True)
    assert world.names() == ["Anne"]
    assert world.mutate("archiveExport", file="rescued.canonry", universe=world.id)["userErrors"] == []
    health = http.get("/health").json()
    assert health == {"status": "read-only", "cause": "Neo4j takes no writes, because its disk is full."}
    assert sum(each.levelno > logging.INFO for each in caplog.records) == 1

    disk.free = 2**40
    assert world.write(character("Bea")) == 2


@pytest.mark.parametrize("name", GIVEN_UP)
def test_a_server_that_has_given_up_is_ended_and_waits_for_room(managed, disk, name):
    def fail(transaction):
        disk.free = 0
        raise Neo4jError._hydrate_neo4j(code=f"Neo.DatabaseError.Transaction.{name}", message=GIVEN_UP[name])

    with pytest.raises(UnavailableError, match=r"its disk is full\. Make at least 64 MB free"):
        managed.store.write(fail)

    managed.process.wait(20)
    assert managed.server.has_failed()
    with pytest.raises(ServerError, match="cannot start on a full disk"):
        managed.server.start()


def test_a_server_can_be_stopped_on_a_full_disk_and_is_then_not_revived(managed):
    with files_of_at_most(0):
        assert managed.server.stop()

    assert not managed.server.has_failed()


def test_an_export_that_finds_no_room_leaves_the_last_one_whole(managed):
    world, folder = managed.world, managed.store.settings.archives
    world.mutate("archiveExport", file="kept.canonry", universe=world.id)
    kept = (folder / "kept.canonry").read_bytes()
    world.write(character("Anne"))

    with files_of_at_most(len(kept)):
        (error,) = world.mutate("archiveExport", file="kept.canonry", universe=world.id)["userErrors"]

    assert error["message"].endswith("kept.canonry”: File too large.")
    assert {each.name: each.read_bytes() for each in folder.iterdir()} == {"kept.canonry": kept}


def test_a_note_or_an_asset_that_finds_no_room_leaves_the_last_one_whole(tmp_path):
    update_folder(tmp_path, {"Anne.md": "Short."}, "keepers")

    with files_of_at_most(1_000):
        with pytest.raises(VaultError, match=r"Anne\.md cannot be written: File too large"):
            update_folder(tmp_path, {"Anne.md": "Long. " * 500}, "keepers")
        with pytest.raises(CommandError, match=r"Anne\.md cannot be written: File too large"):
            save(tmp_path / "Anne.md", iter([bytes(2_000)]))

    assert ({each.name for each in tmp_path.iterdir()}, (tmp_path / "Anne.md").read_text()) == (
        {NAME, "Anne.md"},
        "Short.",
    )
    assert update_folder(tmp_path, {"Anne.md": "Long. " * 500}, "keepers").written == ["Anne.md"]
