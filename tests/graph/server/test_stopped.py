"""What can be shown of the managed server without waiting for it to start."""

import subprocess
import sys

import pytest

from graph.server.errors import ServerError
from graph.server.files import ServerFiles
from graph.server.managed import ManagedServer
from graph.server.readiness import cause_of_exit
from graph.server.record import Record
from graph.settings import Settings


@pytest.fixture
def server(tmp_path):
    server = ManagedServer(Settings(home=tmp_path))
    yield server
    server.stop()


@pytest.fixture
def files(tmp_path):
    files = ServerFiles(tmp_path)
    files.make_folders()
    return files


def test_status_and_stop_leave_an_unused_home_untouched(server, tmp_path):
    status = server.status()

    assert (status.running, status.pid, status.bolt_uri, status.browser_url) == (False, None, None, None)
    assert status.version.startswith("5.26.")
    assert server.stop() is False
    assert list(tmp_path.iterdir()) == []


def test_a_process_that_reuses_the_servers_id_is_left_alone(server, files):
    with subprocess.Popen([sys.executable, "-c", "open(0).read()"], stdin=subprocess.PIPE) as bystander:
        Record(1, 2, "5.26.0", "ready", bystander.pid).save(files.record)

        assert not server.status().running
        assert server.stop() is False
        assert bystander.poll() is None


@pytest.mark.parametrize("content", [b"", b"[]", b'{"pid": 1', b"\xff\x00"])
def test_a_damaged_record_reads_as_a_stopped_server(server, files, content):
    files.record.write_bytes(content)

    assert not server.status().running


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "a file").touch()

    with pytest.raises(ServerError, match=r"Cannot run Neo4j in .*a file"):
        ManagedServer(Settings(home=tmp_path / "a file")).start()


def test_a_failed_start_names_its_cause_and_log_and_keeps_the_store(server, files, monkeypatch):
    files.data.mkdir()
    (files.data / "canon").write_text("precious")
    files.password.write_text("swordfish")
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+NoSuchOption")

    with pytest.raises(ServerError) as raised:
        server.start()

    cause = "Unrecognized VM option 'NoSuchOption'"
    assert str(raised.value) == f"Neo4j did not start: {cause} (log: {files.log})"
    assert (files.data / "canon").read_text() == "precious"


def test_a_store_whose_password_is_lost_is_kept(server, files):
    files.data.mkdir()
    (files.data / "canon").write_text("precious")

    with pytest.raises(ServerError, match="password of the Neo4j store is missing"):
        server.start()

    assert (files.data / "canon").read_text() == "precious"


def test_the_root_of_a_stack_trace_is_given_as_the_cause(files):
    files.log.write_text(
        "2030-01-01 00:00:00.000+0000 ERROR Failed to start Neo4j.\n"
        "Caused by: org.neo4j.kernel.lifecycle.LifecycleException: Component failed to start.\n"
        "Caused by: java.io.IOException: No space left on device\n"
        "\t... 7 more\n"
    )

    assert cause_of_exit(files.log) == "No space left on device"
