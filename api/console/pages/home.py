"""A universe's home: where its story stands, and what needs its keeper."""

import asyncio

from starlette.responses import Response

from api.console.lenses import in_canon, in_universe
from api.console.routing import Pages
from api.console.selections import CLAIM, ENTITY
from api.console.visits import Json, Visit
from graph.library.traits import EntityKind

pages = Pages()

_COUNTS = " ".join(f"{kind}: entities(kind: {kind}, first: 0) {{ totalCount }}" for kind in EntityKind)
_WORLD = in_canon(f"""{_COUNTS} clock {{ now weekday isRunning }}
    newest: entities(orderBy: NEWEST, first: 8) {{ nodes {{ {ENTITY} }} }}
    events: claims(kinds: [EVENT], orderBy: NEWEST, first: 4) {{ nodes {{ {CLAIM} }} }}
    deadlines(status: PENDING, first: 4) {{ nodes {{ title due visibility }} }}""")
_ABOUT = in_universe(
    """name description genre tone
    reviews(status: OPEN, first: 5) @include(if: $keeps) { totalCount
        nodes { id title author changes(status: OPEN, first: 0) { totalCount } } }
    commits(first: 6) @include(if: $keeps) { nodes { number message author createdAt } }""",
    "$keeps: Boolean!",
)


@pages.get("")
async def home(visit: Visit) -> Response:
    # Seen as a character, it is the page that their player gets.
    keeps = visit.viewer.keeps and not visit.lens.knower
    about, world = await asyncio.gather(visit.universe(_ABOUT, keeps=keeps), visit.canon(_WORLD))
    counts: Json = {kind: world[kind]["totalCount"] for kind in EntityKind}
    return await visit.page("home.html", about=about, world=world, counts=counts, keeps=keeps)
