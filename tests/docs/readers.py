"""What reads each example that is marked `read by`."""

import json
import tomllib
from importlib.metadata import entry_points

from pydantic import TypeAdapter

from api.mcp.changes import Proposal
from graph.settings import Settings
from play.drivers.contract import Driver
from tests.docs.program import parse


def driver(text, desk):
    """tests/play/loop/test_drivers.py also installs it and plays with it."""
    names = {}
    exec(text, names)
    assert [each for each in names.values() if isinstance(each, type) and Driver in each.__bases__]


def entry_point(text, desk):
    ((group, entries),) = tomllib.loads(text)["project"]["entry-points"].items()
    assert "narrator" in entry_points(group=group).names
    assert all(":" in each for each in entries.values())


def mcp_client(text, desk):
    (server,) = json.loads(text)["mcpServers"].values()
    if "command" in server:
        assert server["command"] == "canonry"
        parse(server["args"])
        assert {name.removeprefix("CANONRY_").lower() for name in server["env"]} <= set(Settings.model_fields)
    else:
        served = parse(["serve"])
        assert server["url"] == f"http://{served['host']}:{served['port']}/mcp"


def propose(text, desk):
    given = json.loads(text)
    assert set(given) == {"title", "changes"}
    assert [each.as_input() for each in TypeAdapter(list[Proposal]).validate_python(given["changes"])]


def neo4j(text, desk):
    assert desk.cypher(text)


READERS = {"driver": driver, "entry point": entry_point, "MCP client": mcp_client, "propose": propose, "Neo4j": neo4j}
