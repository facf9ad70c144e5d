"""Suggestions for a field that takes an entity."""

from collections import Counter

from starlette.responses import JSONResponse, Response

from api.console.lenses import in_canon
from api.console.routing import Pages
from api.console.visits import Json, Visit
from api.console.wording import words
from graph.library.traits import EntityKind

pages = Pages()

_NAMES = in_canon(
    "entities(prefix: $prefix, kind: $kind, first: 20) { nodes { id name kind aliases parent { name } } }",
    "$prefix: String, $kind: EntityKind",
)


@pages.get("/names")
async def names(visit: Visit) -> Response:
    asked = {"prefix": visit.query.text("prefix"), "kind": visit.query.choice("kind", *EntityKind)}
    found = (await visit.canon(_NAMES, **asked))["entities"]["nodes"]
    bearers = Counter(name.casefold() for each in found for name in {each["name"], *each["aliases"]})
    return JSONResponse([_option(each, bearers[each["name"].casefold()] > 1) for each in found])


def _option(entity: Json, is_namesake: bool) -> Json:
    """A namesake can be told only by its id."""
    where = f" in {entity['parent']['name']}" if entity["parent"] else ""
    label = " · ".join([*[entity["name"]] * is_namesake, words(entity["kind"]) + where, *entity["aliases"]])
    return {"value": entity["id"] if is_namesake else entity["name"], "label": label}
