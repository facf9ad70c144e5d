"""`search`."""

from enum import StrEnum
from typing import Annotated, Literal

import typer

from api.cli.claim_lines import ClaimKind, as_enums
from api.cli.client import Client, Json, connect
from api.cli.effects import place_of
from api.cli.lookup import all_sources, find_universe, in_canon, pick
from api.cli.network_options import Kind
from api.cli.options import About, AsJson, AsOf, At, InUniverse, KnownTo
from api.cli.output import highlighted, print_json, say

_SEARCH = in_canon(
    """search(text: $text, mode: $mode, in: $targets, first: $first, status: $status, where: $where,
        prefix: $prefix) {
            score text snippet(length: 300) { parts { text isMatch } cutBefore cutAfter }
            entity { id kind name visibility } claim { id kind status visibility }
            passage { id locator source { id title visibility } }
            turn { id locator scene { id title visibility story { id title visibility } } } }""",
    """$text: String!, $mode: SearchMode, $targets: [SearchTarget!], $first: Int, $status: [ClaimStatus!],
    $where: SearchFilter, $prefix: Boolean""",
)


class Target(StrEnum):
    ENTITIES = "entities"
    CLAIMS = "claims"
    PASSAGES = "passages"
    TURNS = "turns"


class Status(StrEnum):
    CURRENT = "current"
    PAST = "past"
    FUTURE = "future"
    RETCONNED = "retconned"


_EntityKinds = Annotated[
    list[Kind] | None, typer.Option("--entity-kind", case_sensitive=False, help="Such entities. May be repeated.")
]
_ClaimKinds = Annotated[
    list[ClaimKind] | None, typer.Option("--claim-kind", case_sensitive=False, help="Such claims. May be repeated.")
]
_Statuses = Annotated[
    list[Status] | None,
    typer.Option("--status", case_sensitive=False, help="Of claims, in place of current. May be repeated."),
]
_Sources = Annotated[
    list[str] | None,
    typer.Option("--source", metavar="SOURCE", help="Only its passages, and what cites them. May be repeated."),
]
_Story = Annotated[
    str | None, typer.Option("--story", "-s", metavar="STORY", help="Only its turns, and what cites them.")
]
_Scene = Annotated[str | None, typer.Option("--scene", metavar="SCENE", help="The same for one scene.")]
_From = Annotated[str | None, typer.Option("--from", metavar="TIME", help="Only claims dated in this time or later.")]
_Through = Annotated[
    str | None, typer.Option("--through", metavar="TIME", help="Only claims dated in this time or earlier.")
]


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
    entity_kinds: _EntityKinds = None,
    claim_kinds: _ClaimKinds = None,
    statuses: _Statuses = None,
    entity: About = None,
    sources: _Sources = None,
    story: _Story = None,
    scene: _Scene = None,
    start: _From = None,
    through: _Through = None,
    prefix: Annotated[bool, typer.Option("--prefix", help="Match every word, and the last by its beginning.")] = False,
    whole: Annotated[bool, typer.Option("--whole", help="Print each hit whole, not as a snippet.")] = False,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, max=500, metavar="N", help="How many hits.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Search entities, claims, passages and turns."""
    with connect() as client:
        found = find_universe(client, universe)
        where = {
            "entityKinds": as_enums(entity_kinds),
            "claimKinds": as_enums(claim_kinds),
            "about": entity,
            "sources": _source_ids(client, found, sources) if sources else None,
            "story": story,
            "scene": scene,
            "datedFrom": start,
            "datedTo": through,
        }
        hits = client.read(
            _SEARCH,
            "universe.canon.search",
            universe=found["id"],
            asOf=as_of,
            at=at,
            knownTo=known_to,
            text=text,
            mode=mode.upper(),
            targets=as_enums(targets),
            first=limit,
            status=as_enums(statuses or [Status.CURRENT]),
            where=where,
            prefix=prefix,
        )
    if as_json:
        print_json(hits)
        return
    for number, hit in enumerate(hits, 1):
        highlighted([(hit["text"], False)] if whole else _parts(hit["snippet"]), lead=f"{number:>3}. ")
        say(_origin(hit), 5, "dim")
    if not hits:
        say("Nothing matches.")


def _source_ids(client: Client, universe: Json, refs: list[str]) -> list[str]:
    every = all_sources(client, universe)
    return [pick(every, ref, "source", "title")["id"] for ref in refs]


def _parts(snippet: Json) -> list[tuple[str, bool]]:
    parts = [(part["text"], part["isMatch"]) for part in snippet["parts"]]
    return [("…" * snippet["cutBefore"], False), *parts, ("…" * snippet["cutAfter"], False)]


def _origin(hit: Json) -> str:
    if found := hit["claim"] or hit["entity"]:
        status = "" if found.get("status") in (None, "CURRENT") else f"{found['status'].lower()} "
        return f"{_secret(found)}{status}{found['kind'].lower()} {found['id']}"
    if scene := hit["turn"] and hit["turn"]["scene"]:
        story = scene["story"]
        return f"{_secret(scene) or _secret(story)}{hit['turn']['locator']} of {scene['title']}, in {story['title']}"
    return f"{_secret(hit['passage']['source'])}passage in {place_of(hit['passage'])}" if hit["passage"] else ""


def _secret(found: Json) -> str:
    return "secret " if found["visibility"] == "SECRET" else ""
