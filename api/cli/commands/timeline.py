"""`timeline`."""

from typing import Annotated

import typer

from api.cli.client import connect
from api.cli.lookup import find_entity, open_view
from api.cli.options import About, AsJson, AsOf, At, InUniverse, KnownTo, Limit
from api.cli.output import print_json, say
from api.cli.timeline_page import PATH, TIMELINE, timeline_table


def timeline(
    universe: InUniverse = None,
    entity: About = None,
    story: Annotated[
        str | None, typer.Option("--story", "-s", metavar="STORY", help="Only its scenes, and what cites their turns.")
    ] = None,
    start: Annotated[str | None, typer.Option("--from", metavar="TIME", help="From the start of this time.")] = None,
    through: Annotated[
        str | None, typer.Option(metavar="TIME", help="To the end of this time, with every repeat of a schedule.")
    ] = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List what happened and what is planned, in the order of the story."""
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        about = None if entity is None else find_entity(client, view, entity)["id"]
        found = client.pages(TIMELINE, PATH, limit, entity=about, story=story, start=start, through=through, **view)
    if as_json:
        print_json(found.nodes)
    elif found.nodes:
        timeline_table(found.nodes)
        found.say_what_is_left()
    else:
        say("Nothing matches." if entity or story or start or through else "Nothing is dated or planned.")
