"""One real Neo4j for the whole run, and an environment that keeps tests away from the user's own data."""

import os
import secrets
import shutil
import tempfile
from pathlib import Path

import hypothesis
import neo4j
import pytest

from graph.server.address import Address
from graph.server.managed import ManagedServer
from graph.settings import Settings

# These say where downloads come from and are kept. The rest could aim a test at real data or a paid model.
INHERITED = {"CANONRY_CACHE", "CANONRY_MAVEN_MIRROR", "CANONRY_SPACY_MODEL", "CANONRY_EMBEDDING_MODEL"}

OUTSIDE = Settings()

for name in list(os.environ):
    # Settings read their variables in any letter case.
    upper = name.upper()
    if upper.startswith("CANONRY_") and not upper.startswith("CANONRY_TEST_") and upper not in INHERITED:
        del os.environ[name]

hypothesis.settings.register_profile(
    "canonry",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("canonry")


SERVER_HOME = "CANONRY_TEST_SERVER_HOME"
# With both cores busy, compiling less and collecting in one thread saves a fifth of the server's time.
THRIFTY_JVM = (
    "-XX:-UseG1GC -XX:+UseSerialGC -Xms1g -XX:Tier4InvocationThreshold=30000 -XX:Tier4MinInvocationThreshold=4000 "
    "-XX:Tier4CompileThreshold=90000 -XX:MaxInlineLevel=6 -XX:FreqInlineSize=150 -XX:InlineSmallCode=1000"
)
TESTS = Path(__file__).parent
# The tests under these keep to universes of their own, so they can run beside any other.
SELF_CONTAINED = (
    *("cypher", "api/console", "api/vault", "api/test_query_counts.py"),
    *(f"graph/{each}" for each in ("answers", "contexts", "contradictions", "goals", "network", "surroundings")),
    *("graph/exploring", "graph/protection", "play/loop", "play/closing", "play/test_"),
    *("play/copilot", "play/chats", "api/chat", "api/mcp/test_games.py", "api/mcp/test_tools.py"),
    *(f"graph/{each}" for each in ("canon", "gate", "history", "imports", "reconciling", "state", "stories", "time")),
)
# Each is minutes long, so it starts first.
LONG = ("shared", "promises", "graph/server")


def take_over(settings):
    """Tests write and erase, so the server of the ordinary settings will do only while it is empty."""
    uri, user = settings.neo4j_uri, settings.neo4j_user
    password = settings.neo4j_password.get_secret_value() if settings.neo4j_password else ""
    try:
        with neo4j.GraphDatabase.driver(uri, auth=(user, password)) as driver, driver.session() as session:
            is_used = session.run("RETURN EXISTS { () }").single()[0]
    except (neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError) as error:
        raise pytest.UsageError(f"CANONRY_NEO4J_URI is {uri}, which cannot be used: {error}") from None
    if is_used:
        raise pytest.UsageError(
            f"CANONRY_NEO4J_URI is {uri}, which holds data that tests would spoil. Unset it, or if the data may be "
            "lost, name the server in CANONRY_TEST_NEO4J_URI and CANONRY_TEST_NEO4J_PASSWORD."
        )
    os.environ.update(CANONRY_TEST_NEO4J_URI=uri, CANONRY_TEST_NEO4J_USER=user, CANONRY_TEST_NEO4J_PASSWORD=password)


def pytest_configure(config):
    """Workers inherit the folder, so the first to need Neo4j starts it for all."""
    if not hasattr(config, "workerinput"):
        if OUTSIDE.neo4j_uri and not os.environ.get("CANONRY_TEST_NEO4J_URI"):
            take_over(OUTSIDE)
        home = os.environ[SERVER_HOME] = tempfile.mkdtemp(prefix="canonry-tests-")
        config.add_cleanup(lambda: shutil.rmtree(home))
        config.add_cleanup(ManagedServer(Settings(home=home)).stop)


def lane_of(item):
    """Tests that may touch the whole database take turns in one lane. Of the rest, a file goes to whoever is free."""
    path = item.path.relative_to(TESTS).as_posix()
    if path.startswith(LONG):
        return next(filter(path.startswith, LONG))
    return "shared" if "neo4j_address" in item.fixturenames and not path.startswith(SELF_CONTAINED) else path


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(lane_of(item)))
    items.sort(key=lambda item: lane_of(item) not in LONG)


@pytest.fixture(scope="session", autouse=True)
def _default_home(tmp_path_factory):
    """With CANONRY_HOME merely unset, a test that names no home would get the user's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CANONRY_HOME", str(tmp_path_factory.mktemp("default-home")))
        server = ManagedServer(Settings())
        yield
        server.stop()


def docker_answers():
    from docker.errors import DockerException
    from testcontainers.core.docker_client import DockerClient

    try:
        # An engine for Windows containers answers too, but cannot run the image.
        return DockerClient(timeout=10).client.info()["OSType"] == "linux"
    except (DockerException, OSError):
        return False


@pytest.fixture(scope="session")
def neo4j_address():
    if uri := os.environ.get("CANONRY_TEST_NEO4J_URI"):
        password = os.environ.get("CANONRY_TEST_NEO4J_PASSWORD")
        if not password:
            pytest.exit("CANONRY_TEST_NEO4J_URI is set but CANONRY_TEST_NEO4J_PASSWORD is not", returncode=4)
        yield Address(uri, os.environ.get("CANONRY_TEST_NEO4J_USER") or "neo4j", password)
    elif docker_answers():
        from testcontainers.community.neo4j import Neo4jContainer

        container = Neo4jContainer("neo4j:5.26", username="neo4j", password=secrets.token_hex(16))
        container.with_env("NEO4J_PLUGINS", '["graph-data-science"]')
        with container.with_env("NEO4J_dbms_usage__report_enabled", "false"):
            yield Address(container.get_connection_url(), container.username, container.password)
    else:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("_JAVA_OPTIONS", THRIFTY_JVM)
            address = ManagedServer(Settings(home=os.environ[SERVER_HOME])).start()
        yield address


@pytest.fixture(scope="session")
def settings(tmp_path_factory, neo4j_address):
    return Settings(
        home=tmp_path_factory.mktemp("home"),
        neo4j_uri=neo4j_address.uri,
        neo4j_user=neo4j_address.user,
        neo4j_password=neo4j_address.password,
        neo4j_patience=60,
        admin_token="test-admin-token-0123456789",
    )


pytest_plugins = ["tests.fixtures"]
