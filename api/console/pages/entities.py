"""The wiki's index, and a new page."""

from starlette.responses import Response

from api.console.entity_forms import details, meant
from api.console.fields import Fields
from api.console.lenses import in_canon
from api.console.routing import Pages
from api.console.selections import ENTITY
from api.console.visits import ERRORS, PAGE, Json, Visit
from api.console.wording import shortened
from api.typed_fields import TRAITS
from graph.library.traits import EntityKind

pages = Pages()

_COUNTS = " ".join(f"{kind}: entities(kind: {kind}, prefix: $prefix, first: 0) {{ totalCount }}" for kind in EntityKind)
_INDEX = in_canon(
    f"""{_COUNTS} entities(kind: $kind, prefix: $prefix, orderBy: $order, first: 48, after: $after) {{ {PAGE}
        nodes {{ {ENTITY} description visibility {TRAITS} portrait {{ url }} parent {{ name }} }} }}""",
    "$kind: EntityKind, $prefix: String, $order: EntityOrder!, $after: String",
)
_LIKE = in_canon(
    f"""resolve(mention: $name) {{ entity {{ {ENTITY} description }} candidates {{ {ENTITY} description }} }}""",
    "$name: String!",
)
_CREATE = f"""mutation($universe: String!, $message: String!, $change: ChangeInput!) {{
    canonWrite(universe: $universe, message: $message, changes: [$change]) {{ {ERRORS}
        commit {{ effects(first: 20) {{ nodes {{ after {{ __typename id }} }} }} }} }} }}"""


@pages.get("/entities")
async def index(visit: Visit) -> Response:
    query = visit.query
    kind, order = query.choice("kind", *EntityKind), query.choice("order", "NAME", "NEWEST") or "NAME"
    found = await visit.canon(_INDEX, kind=kind, prefix=query.text("name"), order=order, after=query.text("after"))
    counts = {each: found[each]["totalCount"] for each in EntityKind}
    return await visit.page("entities/index.html", entities=found["entities"], counts=counts, kind=kind, order=order)


async def _new_form(visit: Visit, form: Fields, similar: list[Json]) -> Response:
    parent = await meant(visit, form.text("parent"))
    return await visit.page("entities/forms/new.html", form=form, similar=similar, parent=parent)


@pages.get("/entities/new", needs="keeper")
async def new_page(visit: Visit) -> Response:
    return await _new_form(visit, visit.query, [])


@pages.post("/entities/new")
async def create(visit: Visit) -> Response:
    form = await visit.form()
    name, kind = form.required("name", "The name"), form.choice("kind", *EntityKind) or EntityKind.CHARACTER
    # Going ahead holds only for the name that was warned of.
    is_distinct = form.text("despite") == name
    if not is_distinct:
        like = (await visit.canon(_LIKE, name=name))["resolve"]
        if similar := list(filter(None, [like["entity"], *like["candidates"]])):
            return await _new_form(visit, form, similar)
    given = {"description": form.text("description"), "parent": form.text("parent"), "details": details(form)}
    change = {"createEntity": {"kind": kind, "name": name, "distinct": is_distinct, **given}}
    written = await visit.write(_CREATE, message=shortened(f"Add {name}"), change=change)
    effects = written["commit"]["effects"]["nodes"]
    made = next(each["after"] for each in effects if each["after"]["__typename"] == "EntityValue")
    return visit.go(visit.url("entities", made["id"]), f"{name} has a page.")
