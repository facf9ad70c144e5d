"""What can be known of docker/ with no engine."""

import json
import re
import tomllib
from pathlib import Path

import typer
import yaml

from api.cli.main import app
from graph.checkup.variables import check_names
from graph.settings import Settings

ROOT = Path(__file__).parents[2]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


DOCKERFILE = read("docker/Dockerfile").replace("\\\n", " ")
SERVICES = yaml.safe_load(read("docker/compose.yaml"))["services"]


def instructions(name):
    return re.findall(rf"^{name} (.+)", DOCKERFILE, re.MULTILINE)


def test_the_image_is_given_all_that_the_wheel_is_made_of():
    project = tomllib.loads(read("pyproject.toml"))
    needed = {
        "pyproject.toml",
        project["project"]["readme"],
        *project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"],
    }
    assert {name for line in instructions("COPY") if "--from" not in line for name in line.split()[:-1]} == needed
    assert set(re.findall(r"^!(.+)", read("docker/Dockerfile.dockerignore"), re.MULTILINE)) == needed


def test_the_image_runs_a_real_command_and_not_as_root():
    assert int(instructions("USER")[-1].partition(":")[0]) > 0
    name, *arguments = json.loads(instructions("CMD")[-1])
    given = typer.main.get_command(app).get_command(None, name).make_context(name, arguments).params
    assert (name, given["host"]) == ("serve", "0.0.0.0")
    assert [str(given["port"])] == instructions("EXPOSE") == re.findall(r"canonry:(\d+)", read("docker/Caddyfile"))


def test_every_variable_of_ours_is_a_setting_with_a_valid_value():
    files = "".join(read(f"docker/{name}") for name in ("Dockerfile", "compose.yaml", "Caddyfile", ".env.example"))
    assert list(check_names(dict.fromkeys(re.findall(r"CANONRY_\w+", files), ""))) == []
    given = dict(each.split("=") for each in instructions("ENV")[0].split()) | SERVICES["canonry"]["environment"]
    values = {
        name[8:].lower(): re.sub(r"\$\{\w+:.(.*)\}", r"\1", value) for name, value in given.items() if "CANONRY" in name
    }
    assert Settings(**values).shutdown_seconds + 30 < int(SERVICES["canonry"]["stop_grace_period"].removesuffix("s"))


def test_there_is_no_default_password_and_only_the_proxy_faces_the_network():
    neo4j, canonry = SERVICES["neo4j"], SERVICES["canonry"]
    assert re.fullmatch(r"neo4j/\$\{CANONRY_NEO4J_PASSWORD:\?.+\}", neo4j["environment"]["NEO4J_AUTH"])
    assert re.findall(r"^\w+=.*", read("docker/.env.example"), re.MULTILINE) == ["CANONRY_NEO4J_PASSWORD="]
    assert "ports" not in neo4j
    assert all(port.startswith("127.0.0.1:") for port in canonry["ports"])
    assert not set(neo4j["networks"]) & set(SERVICES["proxy"]["networks"])
    assert SERVICES["proxy"]["profiles"]


def test_neo4j_knows_every_setting_that_it_is_given(store):
    # As the image's entrypoint spells them.
    given = {
        name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_"): value
        for name, value in SERVICES["neo4j"]["environment"].items()
        if name not in ("NEO4J_AUTH", "NEO4J_PLUGINS")
    }
    known = {record["name"] for record in store.driver.execute_query("SHOW SETTINGS YIELD name").records}
    assert given.keys() - known == set()
    assert [value for name, value in given.items() if re.search("telemetry|usage_report", name)] == ["false"] * 3
