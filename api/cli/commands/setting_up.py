"""`story setup`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from api.cli.client import Client, Json, connect
from api.cli.effects import spelt
from api.cli.failures import CommandError
from api.cli.json_input import json_objects
from api.cli.options import AsJson, InUniverse
from api.cli.output import counted, heading, paragraph, print_json, properties, say
from api.cli.playing.setups import set_up, setup_of
from api.cli.story_lookup import find_story, story_view
from api.cli.story_options import AStory, given
from graph.errors import quoted

Driver = Annotated[str | None, typer.Option("--driver", metavar="DRIVER", help="Who narrates. See `canonry drivers`.")]
System = Annotated[str | None, typer.Option("--system", metavar="SYSTEM", help="See `canonry rules list`.")]
_Settings = Annotated[
    list[str] | None,
    typer.Option("--driver-setting", metavar="KEY=VALUE", help="One of the driver's. May be repeated."),
]
_Secrets = Annotated[bool | None, typer.Option("--secrets/--no-secrets", help="Whether the narrator knows them.")]
_Accept = Annotated[
    bool | None, typer.Option("--auto-accept/--no-auto-accept", help="Whether reviews are accepted automatically.")
]
_Agents = Annotated[
    str | None,
    typer.Option("--agents", metavar="FILE", help="A JSON list of {name, brief, character}, or - to read it."),
]
_NAMES = (
    "query($system: String!, $persona: String!) { gameSystem(ref: $system) { name } persona(ref: $persona) { name } }"
)
_DRIVERS = "{ drivers { name settings } }"
_LARGEST_FILE = 1_000_000


def setup(
    story: AStory,
    universe: InUniverse = None,
    driver: Driver = None,
    driver_settings: _Settings = None,
    system: System = None,
    persona: Annotated[str | None, typer.Option("--persona", metavar="PERSONA", help="Whom you play.")] = None,
    connection: Annotated[str | None, typer.Option(metavar="NAME", help="See `canonry model list`.")] = None,
    secrets: _Secrets = None,
    seal_every: Annotated[int | None, typer.Option(metavar="TURNS", help="How often to seal; 0 for never.")] = None,
    auto_accept: _Accept = None,
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="Makes the dice repeat.")] = None,
    agents: _Agents = None,
    as_json: AsJson = False,
) -> None:
    """Set a story up for play, or show or change how it is. An empty value gives the default back."""
    changes = given(driver=driver, gameSystem=system, persona=persona, connection=connection, seed=seed)
    others = {"narratorKnowsSecrets": secrets, "sealEvery": seal_every, "autoAccept": auto_accept}
    changes |= {name: value for name, value in others.items() if value is not None}
    if agents is not None:
        changes["agents"] = _agents(agents) if agents else None
    with connect() as client:
        view = story_view(client, universe)
        found = find_story(client, view, story)
        if driver_settings:
            before = setup_of(client, view["universe"], found["id"]) or {}
            changes["driverSettings"] = _settings(client, before, changes, driver_settings)
        now = set_up(client, view["universe"], found["id"], changes)
        if as_json:
            print_json(now)
        else:
            _show(found, now, client.reply(_NAMES, {"system": now["gameSystem"], "persona": now["persona"] or ""}))


def _agents(file: str) -> list[Json]:
    if file == "-":
        text = sys.stdin.read(_LARGEST_FILE + 1)
    else:
        with Path(file).open(encoding="utf-8-sig") as opened:
            text = opened.read(_LARGEST_FILE + 1)
    if len(text) > _LARGEST_FILE:
        raise CommandError(f"--agents is over the limit of {_LARGEST_FILE:,} characters.")
    return json_objects(f" {text}", "--agents")


def _settings(client: Client, before: Json, changes: Json, typed: list[str]) -> Json:
    """Those that the driver has already, with these over them. A value is JSON, unless the driver wants a text."""
    name = changes.get("driver", before.get("driver")) or "narrator"
    schema: Json = next((each["settings"] for each in client.read(_DRIVERS, "drivers") if each["name"] == name), {})
    settings = dict(before["driverSettings"]) if before.get("driver") == name else {}
    for key, equals, value in (each.partition("=") for each in typed):
        if not (key and equals):
            raise CommandError(f"--driver-setting takes KEY=VALUE, not {quoted(key + equals + value)}.")
        shape = schema.get("properties", {}).get(key, {})
        is_text = any(each.get("type") == "string" for each in shape.get("anyOf", [shape]))
        settings[key] = value if is_text else _decoded(value)
    return {key: value for key, value in settings.items() if value != ""}


def _decoded(value: str) -> object:
    try:
        return json.loads(value, parse_constant=str)
    except (ValueError, RecursionError):
        return value


def _show(story: Json, now: Json, names: Json) -> None:
    system, persona = ((names["data"] or {}).get(each) for each in ("gameSystem", "persona"))
    say(story["title"], style="bold")
    properties(
        [
            ("Driver", now["driver"]),
            ("Its settings", ", ".join(f"{key}={value}" for key, value in now["driverSettings"].items())),
            ("Game system", system["name"] if system else now["gameSystem"]),
            ("Persona", persona and persona["name"]),
            ("Connection", now["connection"]),
            ("Narrator knows secrets", spelt(now["narratorKnowsSecrets"])),
            ("Seals every", counted(now["sealEvery"], "turn") if now["sealEvery"] else "scene or day only"),
            ("Accepts automatically", spelt(now["autoAccept"])),
            ("Seed", now["seed"]),
        ]
    )
    if now["agents"]:
        heading("Agents")
    for agent in now["agents"]:
        who = f" (as {agent['character']['name']})" if agent["character"] else ""
        paragraph(": ".join(filter(None, [agent["name"] + who, agent["brief"]])), 2)
    if now["problem"]:
        say()
        paragraph(now["problem"], style="yellow")
