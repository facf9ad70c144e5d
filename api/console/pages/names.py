"""Suggestions for a field that takes an entity."""

from collections import Counter

from starlette.responses import JSONResponse, Response

from api.console.lenses import in_canon
from api.console.routing import Pages
from api.console.visits import Json, Visit
from api.console.wording import shortened, words
from graph.library.traits import EntityKind

pages = Pages()

_LONGEST_DESCRIPTION = 40
_NAMES = in_canon(
    "entities(prefix: $prefix, kind: $kind, first: 20) { nodes { id name kind aliases description parent { name } } }",
    "$prefix: String, $kind: EntityKind",
)


@pages.get("/names")
async def names(visit: Visit) -> Response:
    asked = {"prefix": visit.query.text("prefix"), "kind": visit.query.choice("kind", *EntityKind)}
    found = (await visit.canon(_NAMES, **asked))["entities"]["nodes"]
    bearers = Counter(name.casefold() for each in found for name in {each["name"], *each["aliases"]})
    options = [_option(each, bearers[each["name"].casefold()] > 1) for each in found]
    taken: Counter[str] = Counter()
    for option in options:
        taken[value := option["value"]] += 1
        if taken[value] > 1:
            option["value"] += f" {taken[value]}"
    return JSONResponse(options)


def _option(entity: Json, is_namesake: bool) -> Json:
    """A namesake's value says which it is, and the script sends its id instead."""
    what = words(entity["kind"]) + (f" in {entity['parent']['name']}" if entity["parent"] else "")
    which = ": ".join(filter(None, [what, shortened(entity["description"] or "", _LONGEST_DESCRIPTION)]))
    return {
        "id": entity["id"],
        "isNamesake": is_namesake,
        "value": f"{entity['name']} ({which})" if is_namesake else entity["name"],
        "label": " · ".join(entity["aliases"] if is_namesake else [what, *entity["aliases"]]),
    }
