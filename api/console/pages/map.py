"""The relationship map, and what the analytics say of it."""

import anyio.to_thread
from starlette.responses import Response

from api.console.lenses import in_canon
from api.console.maps import draw
from api.console.problems import PageError, missing
from api.console.routing import Pages
from api.console.selections import CLAIM, ENTITY
from api.console.visits import Json, Visit

pages = Pages("/u/{universe}/map")

_SHOWN: dict[str | None, Json] = {
    None: {},
    "people": {"kinds": ["CHARACTER", "FACTION"]},
    "factions": {"kinds": ["FACTION"], "rollUp": "FACTIONS"},
}
_SIZES = ("40", "100", "300")


def _of_network(fields: str, variables: str = "", beside: str = "") -> str:
    network = f"network(kinds: $kinds, rollUp: $rollUp) {{ {fields} }} {beside}"
    return in_canon(network, f"$kinds: [EntityKind!], $rollUp: RollUp! = NONE {variables}")


_NODE = "entityId name kind visibility tieCount bloc influence(measure: PAGERANK) @include(if: $ranks)"
_TIE = "stance types weight visibility"
_MAP = _of_network(
    f"""nodeCount map(first: $first) {{ nodes {{ {_NODE} }}
        ties {{ {_TIE} source {{ entityId }} target {{ entityId }} }} }}
    ties(of: $around, first: $first) @include(if: $isAround) {{ {_TIE} source {{ {_NODE} }} target {{ {_NODE} }} }}""",
    '$first: Int, $around: Mention! = "", $isAround: Boolean!, $ranks: Boolean!',
    f"centre: entity(ref: $around) @include(if: $isAround) {{ {ENTITY} }}",
)
_NAMED = "id: entityId name kind"
_FINDINGS = "{ totalCount nodes { parties { id name kind } reasons { text } } }"
_ANALYSIS = _of_network(
    f"""balance triangleCount blocs(first: 8) {{ number size opposes members(first: 4) {{ {_NAMED} }} }}
    unstableTriangles(first: 5) {{ totalCount nodes {{ kind corners {{ {_NAMED} }} }} }}
    leaders: influence(measure: PAGERANK, first: 6) @include(if: $ranks) {{ score entity {{ {ENTITY} }} }}
    brokers: influence(measure: BETWEENNESS, first: 6) @include(if: $ranks) {{ score entity {{ {ENTITY} }} }}""",
    "$ranks: Boolean!",
    f"goalAnalysis {{ conflicts(first: 4) {_FINDINGS} alliances(first: 4) {_FINDINGS} }}",
)
_TIES = _of_network(
    f"""tieCount(of: $id) ties(of: $id, first: 40) {{ stance source {{ {_NAMED} }} target {{ {_NAMED} }}
        claims(first: 3) {{ ... on Claim {{ {CLAIM} }} }} }}""",
    "$id: Mention!",
    f"entity(ref: $id) {{ {ENTITY} description }}",
)


async def _read(visit: Visit, query: str, **variables: object) -> Json:
    """Without Graph Data Science, the rest is still worth showing, and `unranked` says why."""
    variables |= _SHOWN[visit.query.choice("show", "people", "factions")]
    try:
        return {"unranked": None} | await visit.canon(query, ranks=True, **variables)
    except PageError as error:
        if error.code != "UNAVAILABLE":
            raise
        return {"unranked": error.messages[0]} | await visit.canon(query, ranks=False, **variables)


@pages.get("")
async def relationship_map(visit: Visit) -> Response:
    around, size = visit.query.text("around"), int(visit.query.choice("size", *_SIZES) or _SIZES[0])
    found = await _read(visit, _MAP, first=500 if around else size, around=around or "", isAround=bool(around))
    network = found["network"]
    nodes, ties = _around(network, size) if around else (network["map"]["nodes"], network["map"]["ties"])
    drawing = await anyio.to_thread.run_sync(draw, nodes, ties)
    shown = {"centre": found.get("centre"), "total": network["nodeCount"], "unranked": found["unranked"]}
    return await visit.page("map/page.html", drawing=drawing, sizes=_SIZES, **shown)


def _around(network: Json, size: int) -> tuple[list[Json], list[Json]]:
    """An entity's ties, and those that the larger map has among their ends."""
    own = network["ties"][: size - 1]
    nodes = {end["entityId"]: end for each in own for end in (each["source"], each["target"])}
    ends = {(each["source"]["entityId"], each["target"]["entityId"]): each for each in [*network["map"]["ties"], *own]}
    return list(nodes.values()), [each for pair, each in ends.items() if nodes.keys() >= set(pair)]


@pages.get("/analysis")
async def analysis(visit: Visit) -> Response:
    return await visit.part("map/analysis.html", **await _read(visit, _ANALYSIS))


@pages.get("/nodes/{id}")
async def node(visit: Visit) -> Response:
    found = await visit.canon(_TIES, id=visit.path["id"], **_SHOWN[visit.query.choice("show", "people", "factions")])
    if found["entity"] is None:
        raise missing("page")
    return await visit.part("map/node.html", **found)
