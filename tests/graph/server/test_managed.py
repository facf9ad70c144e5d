"""Real servers. A start takes half a minute, so one start is made to suffer several mishaps."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import urllib.request
from contextlib import ExitStack
from dataclasses import replace
from ipaddress import ip_address
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from neo4j import GraphDatabase

from graph.server.address import locate
from graph.server.download import download
from graph.server.files import ServerFiles
from graph.server.jars import jar_folder, pinned_jars
from graph.server.managed import ManagedServer
from graph.server.record import Record, read_record
from graph.settings import Settings
from tests.faults.ledger import Ledger
from tests.faults.serving import Served, until

START = """
import sys
from graph.server.address import locate
from graph.settings import Settings
address = locate(Settings(), lambda stage, done, total: print(stage, flush=True))
print("imported:", *sorted({"neo4j", "jgo", "filelock"} & set(sys.modules)))
print(address.uri)
"""


def command(settings):
    places = {"CANONRY_HOME": str(settings.home), "CANONRY_CACHE": str(settings.cache)}
    return subprocess.Popen(
        [sys.executable, "-c", START],
        cwd=Path(__file__).parents[3],
        env=os.environ | places | ({"LC_ALL": "C"} if sys.platform == "linux" else {}),
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def query(address, cypher):
    with GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver:
        return [record.values() for record in driver.execute_query(cypher).records]


def browser_page(server):
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(server.status().browser_url)


@pytest.fixture(scope="module", autouse=True)
def _short_lived_servers():
    """These servers end before the optimising compiler would repay the time that it takes."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
        yield


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """A home whose first start was killed, and whose second was interrupted, before two commands raced."""
    folder, usual = tmp_path_factory.mktemp("managed") / "Zoë's 世界 & co", Settings()
    settings = Settings(home=folder / "home", cache=folder / "cache")
    download(pinned_jars(), jar_folder(usual.cache), usual.maven_mirror)
    shutil.copytree(jar_folder(usual.cache), jar_folder(settings.cache))
    server, files = ManagedServer(settings), ServerFiles(settings.home)
    files.make_folders()
    (files.data / "databases" / "system").mkdir(parents=True)
    (files.data / "databases" / "system" / "neostore").write_bytes(b"half a store")
    files.unfinished.touch()

    with ExitStack() as cleanup:
        cleanup.callback(shutil.rmtree, folder)
        cleanup.callback(server.stop)
        taken = cleanup.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        Record(taken, taken, "5.26.0", "ready", os.getpid()).save(files.record)
        with command(settings) as interrupted:
            assert "Starting Neo4j\n" in interrupted.stdout
            launched = server.status().pid
            if os.name == "posix":
                os.killpg(interrupted.pid, signal.SIGINT)
            else:
                interrupted.kill()
            interrupted.communicate()
        # As if it had died just before noting the process id.
        replace(read_record(files.record), pid=None).save(files.record)
        uris = [racer.communicate()[0].splitlines()[-1] for racer in (command(settings), command(settings))]
        yield SimpleNamespace(settings=settings, server=server, files=files, launched=launched, uris=uris)


def test_racing_commands_share_the_server_that_an_interrupted_one_launched(first):
    status = first.server.status()

    assert (status.running, status.pid) == (True, first.launched)
    assert first.uris == [status.bolt_uri, status.bolt_uri]
    assert query(locate(first.settings), "RETURN 1") == [[1]]


def test_finding_the_server_up_reports_no_work_and_imports_nothing_heavy(first):
    assert command(first.settings).communicate()[0].splitlines() == ["imported:", first.uris[0]]


def test_the_server_listens_on_loopback_only(first):
    connections = psutil.Process(first.server.status().pid).net_connections()
    hosts = [found.laddr.ip.removeprefix("::ffff:") for found in connections if found.status == "LISTEN"]

    assert [ip_address(host).is_loopback for host in hosts] == [True, True]


def test_all_telemetry_is_off(first):
    cypher = "SHOW SETTINGS YIELD name, value WHERE name =~ '.*(telemetry|usage_report).*' RETURN name, value"

    assert dict(query(first.server.start(), cypher)) == {
        "client.allow_telemetry": "false",
        "dbms.usage_report.enabled": "false",
        "server.bolt.telemetry.enabled": "false",
    }


def test_browser_is_served_and_barred_from_other_hosts(first):
    with browser_page(first.server) as page:
        assert b"Neo4j Browser" in page.read()
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_graph_data_science_is_loaded(first):
    assert query(first.server.start(), "RETURN gds.version() STARTS WITH '2.'") == [[True]]


def test_only_its_owner_can_read_the_password(first):
    password = first.server.start().password
    written = [*first.files.root.iterdir(), *first.files.conf.iterdir(), *first.files.log.parent.iterdir()]
    holders = [path for path in written if path.is_file() and password.encode() in path.read_bytes()]

    assert holders == [first.files.password]
    assert password not in " ".join(psutil.Process(first.server.status().pid).cmdline())
    if os.name == "posix":
        assert first.files.password.stat().st_mode & 0o077 == 0


def test_a_second_home_runs_alongside_though_its_port_is_taken_while_it_boots(first, tmp_path):
    second, taken = ManagedServer(Settings(home=tmp_path)), []

    def take_its_port(stage, done, total):
        if stage == "Starting Neo4j" and not taken:
            port = read_record(ServerFiles(tmp_path).record).bolt_port
            taken.append(cleanup.enter_context(socket.create_server(("127.0.0.1", port))))

    with ExitStack() as cleanup:
        cleanup.callback(second.stop)
        address = second.start(take_its_port)
        query(address, "CREATE (:Second)")

        assert not address.uri.endswith(f":{taken[0].getsockname()[1]}")
        assert address.password != first.server.start().password
        assert query(first.server.start(), "MATCH (n) RETURN count(n)") == [[0]]
        with browser_page(second) as page:
            assert page.status == 200
        assert [second.stop(), second.stop()] == [True, False]
        assert (second.status().running, first.server.status().running) == (False, True)


def test_a_killed_server_is_started_again_by_the_api_with_every_acknowledged_commit(first):
    address, served = first.server.start(), Served(first.settings.home, cache=first.settings.cache)

    with ExitStack() as cleanup:
        cleanup.callback(served.stop)
        ledger = Ledger(served.start().caller, "Ledger")
        with ledger.growing(served.origin):
            until(lambda: len(ledger.acknowledged) > 3 or ledger.failure, "A fourth commit")
            psutil.Process(first.launched).kill()
            until(lambda: ledger.failure, "A failure")
        assert (ledger.failure.code, served.caller.is_healthy()) == ("UNAVAILABLE", False)
        until(served.caller.is_healthy, "The return of Neo4j")
        ledger.check(served.caller)

    assert first.server.start() == address
    assert [each.partition(" ")[0] for each in served.complaints()] == ["WARNING"] * 3
