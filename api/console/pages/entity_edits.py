"""Changes to an entity itself: its description, names, kind and audience, and merging or retiring it."""

from functools import partial

from starlette.responses import Response

from api.console.committing import commit
from api.console.confirming import propose
from api.console.entity_forms import details, dialog, entity_at, meant
from api.console.fields import Fields
from api.console.problems import PageError
from api.console.routing import Pages
from api.console.visits import Json, Visit
from api.typed_fields import FIELDS
from graph.library.traits import EntityKind, a_kind

pages = Pages("/u/{universe}/entities/{id}")


for _name in ("edit", "rename", "aliases", "kind", "reveal", "conceal", "merge", "retire"):
    pages.get(f"/{_name}", needs="keeper")(partial(dialog, name=_name))


async def _sent(visit: Visit) -> tuple[Json, Fields, str]:
    entity = await entity_at(visit)
    return entity, await visit.form(), visit.url("entities", entity["id"])


def _trait(form: Fields, name: str) -> object:
    if name.startswith("is"):
        return {"yes": True, "no": False, None: None}[form.choice(name, "yes", "no")]
    return form.text(name)


@pages.post("/edit")
async def edit(visit: Visit) -> Response:
    entity, form, back = await _sent(visit)
    fields = {name: _trait(form, name) for name in FIELDS.split() if name in form}
    change = {"entity": entity["id"], "description": form.text("description"), "fields": fields}
    return await commit(visit, back, f"Edit {entity['name']}", {"editEntity": change})


@pages.post("/rename")
async def rename(visit: Visit) -> Response:
    entity, form, back = await _sent(visit)
    name = form.required("name", "The new name")
    named = {"entity": entity["id"], "name": name}
    if form.flag("respell"):
        return await commit(visit, back, f"Respell {entity['name']} as {name}", {"editEntity": named})
    change = {"renameEntity": {**named, "distinct": form.flag("distinct"), "details": details(form)}}
    return await commit(visit, back, f"Rename {entity['name']} to {name}", change)


@pages.post("/aliases")
async def aliases(visit: Visit) -> Response:
    entity, form, back = await _sent(visit)
    added, removed = form.texts("alias"), form.texts("remove")
    if not (added or removed):
        raise PageError("INVALID", "Give a new alias, or choose one to remove.")
    change = {"entity": entity["id"], "addAliases": added, "removeAliases": removed, "details": details(form)}
    return await commit(visit, back, f"Change the aliases of {entity['name']}", {"editEntity": change})


@pages.post("/kind")
async def change_kind(visit: Visit) -> Response:
    entity, form, back = await _sent(visit)
    kind = form.choice("kind", *EntityKind) or entity["kind"]
    change = {"changeKind": {"entity": entity["id"], "kind": kind}}
    return await commit(visit, back, f"Make {entity['name']} {a_kind(kind)}", change)


def _selection(entity: Json, form: Fields) -> Json:
    selection: Json = {"entities": [entity["id"]], "withClaims": form.flag("claims")}
    if form.flag("everyone"):
        return selection
    if not (form.texts("knower") or form.text("party")):
        raise PageError("INVALID", "Name a character or a faction, or choose everyone.")
    return selection | {"characters": form.texts("knower") or None, "party": form.text("party")}


@pages.post("/reveal")
async def reveal(visit: Visit) -> Response:
    entity, form, back = await _sent(visit)
    change = {"revealSelection": _selection(entity, form) | {"at": form.text("at")}}
    if form.flag("claims"):
        # Secrets cannot be unread, so those that go with it are shown first.
        return await propose(visit, f"Reveal {entity['name']}", back, change)
    return await commit(visit, back, f"Reveal {entity['name']}", change)


@pages.post("/conceal")
async def conceal(visit: Visit) -> Response:
    entity, form, back = await _sent(visit)
    return await commit(visit, back, f"Conceal {entity['name']}", {"concealSelection": _selection(entity, form)})


@pages.post("/merge")
async def merge(visit: Visit) -> Response:
    entity, form, back = await _sent(visit)
    into = form.required("into", "The page to keep")
    kept = await meant(visit, into)
    change = {"mergeEntities": {"duplicate": entity["id"], "into": into}}
    return await propose(visit, f"Merge {entity['name']} into {kept['name'] if kept else into}", back, change)


@pages.post("/retire")
async def retire(visit: Visit) -> Response:
    entity, form, _ = await _sent(visit)
    change = {"retireEntity": {"entity": entity["id"], "reason": form.required("reason", "The reason")}}
    return await propose(visit, f"Retire {entity['name']}", visit.url("entities", kind=entity["kind"]), change)
