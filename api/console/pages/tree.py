"""What is within what."""

from starlette.responses import Response

from api.console.lenses import in_canon
from api.console.problems import missing
from api.console.routing import Pages
from api.console.selections import ENTITY
from api.console.visits import PAGE, Json, Visit

pages = Pages("/u/{universe}/tree")

# A world of so few places is shown with every branch open.
_MOST_PAGES, _FEW_PLACES = 10, 25
_NODE = f"{ENTITY} visibility ... on Location {{ locationType }} children(first: 0) {{ totalCount }}"
_PLACES = in_canon(
    f"entities(kind: LOCATION, first: 500, after: $after) {{ {PAGE} nodes {{ {_NODE} parent {{ kind name }} }} }}",
    "$after: String",
)
_BRANCH = in_canon(
    f"entity(ref: $id) {{ id children(orderBy: NAME, first: 200) {{ {PAGE} nodes {{ {_NODE} }} }} }}", "$id: Mention!"
)


@pages.get("")
async def tree(visit: Visit) -> Response:
    """The outermost places. A branch is read when it is opened."""
    places: list[Json] = []
    after = None
    for _ in range(_MOST_PAGES):
        page = (await visit.canon(_PLACES, after=after))["entities"]
        places += page["nodes"]
        if not page["pageInfo"]["hasNextPage"]:
            break
        after = page["pageInfo"]["endCursor"]
    tops = [each for each in places if not each["parent"] or each["parent"]["kind"] != "LOCATION"]
    roots = sorted((each for each in tops if _size(each)), key=_size, reverse=True)
    lone = [each for each in tops if not _size(each)]
    unread = page["totalCount"] - len(places)
    return await visit.page(
        "tree/page.html", roots=roots, lone=lone, unread=unread, is_small=len(places) <= _FEW_PLACES
    )


def _size(place: Json) -> int:
    return int(place["children"]["totalCount"])


@pages.get("/{id}")
async def branch(visit: Visit) -> Response:
    if (entity := (await visit.canon(_BRANCH, id=visit.path["id"]))["entity"]) is None:
        raise missing("page")
    return await visit.part("tree/branch.html", entity=entity)
