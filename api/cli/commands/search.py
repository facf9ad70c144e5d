"""`search`."""

from enum import StrEnum
from typing import Annotated, Literal

import typer

from api.cli.client import Json, connect
from api.cli.effects import place_of
from api.cli.lookup import find_universe, in_canon
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo
from api.cli.output import paragraph, print_json, say

_SEARCH = in_canon(
    """search(text: $text, mode: $mode, in: $targets, first: $first) {
            score text entity { id kind name visibility } claim { id kind visibility }
            passage { id locator source { id title visibility } }
            turn { id locator scene { id title visibility story { id title visibility } } } }""",
    "$text: String!, $mode: SearchMode, $targets: [SearchTarget!], $first: Int",
)


class Target(StrEnum):
    ENTITIES = "entities"
    CLAIMS = "claims"
    PASSAGES = "passages"
    TURNS = "turns"


def search(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="Words or a question. Nothing in it is an operator.")],
    universe: InUniverse = None,
    mode: Annotated[
        Literal["hybrid", "keyword", "semantic"],
        typer.Option(case_sensitive=False, help="Match words, meaning, or both."),
    ] = "hybrid",
    targets: Annotated[
        list[Target] | None, typer.Option("--in", case_sensitive=False, help="Look only here. May be repeated.")
    ] = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, metavar="N", help="How many hits.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Search entities, claims, passages and turns."""
    with connect() as client:
        hits = client.read(
            _SEARCH,
            "universe.canon.search",
            universe=find_universe(client, universe)["id"],
            asOf=as_of,
            at=at,
            knownTo=known_to,
            text=text,
            mode=mode.upper(),
            targets=[target.name for target in targets] if targets else None,
            first=limit,
        )
    if as_json:
        print_json(hits)
        return
    for number, hit in enumerate(hits, 1):
        paragraph(hit["text"], lead=f"{number:>3}. ")
        say(_origin(hit), 5, "dim")
    if not hits:
        say("Nothing matches.")


def _origin(hit: Json) -> str:
    if found := hit["claim"] or hit["entity"]:
        return f"{_secret(found)}{found['kind'].lower()} {found['id']}"
    if scene := hit["turn"] and hit["turn"]["scene"]:
        story = scene["story"]
        return f"{_secret(scene) or _secret(story)}{hit['turn']['locator']} of {scene['title']}, in {story['title']}"
    return f"{_secret(hit['passage']['source'])}passage in {place_of(hit['passage'])}" if hit["passage"] else ""


def _secret(found: Json) -> str:
    return "secret " if found["visibility"] == "SECRET" else ""
