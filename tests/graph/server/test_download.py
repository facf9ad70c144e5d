import hashlib
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from graph.server.download import download
from graph.server.errors import ServerError
from graph.server.jars import Jar, pinned_jars

CORE, NATIVE = "/org/example/core/1.0/core-1.0.jar", "/org/example/core/1.0/core-1.0-linux.jar"
CONTENT = {CORE: b"core" * 5000, NATIVE: b"native" * 5000}
JARS = [
    Jar(hashlib.sha256(CONTENT[CORE]).hexdigest(), "org.example", "core", "1.0"),
    Jar(hashlib.sha256(CONTENT[NATIVE]).hexdigest(), "org.example", "core", "1.0", "linux"),
]


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path not in CONTENT:
            self.send_error(404)
            return
        self.server.served.append(self.path)
        body, faults = CONTENT[self.path], self.server.faults[self.path]
        fault = faults.pop() if faults else None
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({None: body, "cut short": body[:100], "altered": body.upper()}[fault])

    def log_message(self, *arguments):
        """Keep the test's output quiet."""


@pytest.fixture
def mirror(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        server.url, server.served = f"http://127.0.0.1:{server.server_port}/", []
        server.faults = defaultdict(list)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def jars_in(folder):
    return sorted(path.read_bytes() for path in folder.rglob("*.jar"))


def test_jars_come_from_the_mirror_once_with_progress(mirror, tmp_path):
    steps = []

    download(JARS, tmp_path, mirror.url, lambda stage, done, total: steps.append((done, total)))
    download(JARS, tmp_path, mirror.url)

    assert jars_in(tmp_path) == sorted(CONTENT.values())
    assert sorted(mirror.served) == sorted(CONTENT)
    assert steps == [(0, 2), (1, 2), (2, 2)]


@pytest.mark.parametrize("fault", ["cut short", "altered"])
def test_a_transfer_that_goes_wrong_is_tried_again(mirror, tmp_path, fault):
    mirror.faults[CORE] = [fault]

    download(JARS, tmp_path, mirror.url)

    assert jars_in(tmp_path) == sorted(CONTENT.values())


def test_a_jar_that_never_matches_its_sum_is_refused_and_not_kept(mirror, tmp_path):
    mirror.faults[CORE] = ["altered"] * 10

    with pytest.raises(ServerError, match=r"org\.example:core:1\.0: its SHA-256"):
        download(JARS[:1], tmp_path, mirror.url)

    assert jars_in(tmp_path) == []


def test_only_what_is_damaged_is_fetched_again_and_leftovers_go(mirror, tmp_path):
    download(JARS, tmp_path, mirror.url)
    mirror.served.clear()
    JARS[0].path(tmp_path).write_bytes(b"damaged")
    (tmp_path / "staging").mkdir()
    (tmp_path / "staging" / "core-1.0.jar").write_bytes(b"half")

    download(JARS, tmp_path, mirror.url)

    assert jars_in(tmp_path) == sorted(CONTENT.values())
    assert mirror.served == [CORE]


def test_downloads_at_once_fetch_each_jar_once(mirror, tmp_path):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: download(JARS, tmp_path, mirror.url), range(3)))

    assert sorted(mirror.served) == sorted(CONTENT)


def test_a_missing_jar_is_named_in_one_line_without_the_mirrors_password(mirror, tmp_path):
    absent = Jar("0" * 64, "org.example", "absent", "1.0")

    with pytest.raises(ServerError, match=r"org\.example:absent:1\.0.*CANONRY_MAVEN_MIRROR$") as raised:
        download([absent], tmp_path, mirror.url.replace("://", "://reader:swordfish@"))

    assert "swordfish" not in str(raised.value)


def test_every_pinned_jar_has_a_sum_and_a_file_of_its_own(tmp_path):
    jars = pinned_jars()

    assert {len(bytes.fromhex(jar.sha256)) for jar in jars} == {32}
    assert len({str(jar.path(tmp_path)).lower() for jar in jars}) == len(jars)
