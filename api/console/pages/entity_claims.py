"""New claims, from an entity's page or the world's."""

from functools import partial

from starlette.responses import Response

from api.console.committing import commit
from api.console.entity_forms import details, dialog, entity_at
from api.console.fields import Fields
from api.console.routing import Pages
from api.console.visits import Json, Visit

pages = Pages("/u/{universe}/entities")

_SENTENCES = {"FACT": "a fact", "EVENT": "an event", "MEMORY": "a memory", "CONTEXT": "lore", "AXIOM": "a law"}


for _name in ("move", "state", "value", "relate"):
    pages.get(f"/{{id}}/{_name}", needs="keeper")(partial(dialog, name=_name))


async def _commit(visit: Visit, entity: Json, message: str, change: Json) -> Response:
    return await commit(visit, visit.url("entities", entity["id"]), message, change)


@pages.post("/{id}/move")
async def move(visit: Visit) -> Response:
    entity, form = await entity_at(visit), await visit.form()
    change = {"entity": entity["id"], "parent": form.text("parent"), "details": details(form)}
    return await _commit(visit, entity, f"Move {entity['name']}", {"moveEntity": change})


@pages.post("/{id}/state")
async def set_state(visit: Visit) -> Response:
    entity, form = await entity_at(visit), await visit.form()
    key, value = form.required("key", "What is being set"), form.required("value", "The value")
    change = {"entity": entity["id"], "key": key, "value": value, "details": details(form)}
    return await _commit(visit, entity, f"Set the {key} of {entity['name']}", {"setState": change})


def _value(form: Fields, entity: str | None) -> Json:
    given = {"key": form.required("key", "What is being set"), "to": form.required("to", "The value")}
    return {"changeValue": {"entity": entity, "why": form.required("why", "The reason"), **given}}


@pages.post("/{id}/value")
async def change_value(visit: Visit) -> Response:
    entity, form = await entity_at(visit), await visit.form()
    return await _commit(visit, entity, f"Set the {form.text('key')} of {entity['name']}", _value(form, entity["id"]))


@pages.get("/world/value", needs="keeper")
async def world_value_form(visit: Visit) -> Response:
    return await visit.page("entities/forms/value.html", entity=None)


@pages.post("/world/value")
async def change_world_value(visit: Visit) -> Response:
    form = await visit.form()
    return await commit(visit, visit.url("entities", "world"), f"Set {form.text('key')}", _value(form, None))


@pages.post("/{id}/relate")
async def relate(visit: Visit) -> Response:
    entity, form = await entity_at(visit), await visit.form()
    ends = [entity["id"], form.required("other", "The other side")]
    subject, object = reversed(ends) if form.flag("inward") else ends
    tie = {"subject": subject, "type": form.required("type", "The relationship"), "object": object}
    change = {"relate": {**tie, "weight": form.number("weight"), "details": details(form)}}
    return await _commit(visit, entity, f"Add a relationship of {entity['name']}", change)


def _kind(fields: Fields) -> str:
    return fields.choice("kind", *_SENTENCES) or "FACT"


def _sentence(form: Fields, subject: str | None) -> Json:
    said = {"kind": _kind(form), "text": form.required("text", "The text"), "involves": form.texts("involves")}
    measures = {name: form.number(name) for name in ("importance", "valence", "certainty") if form.text(name)}
    # A memory is its owner's secret, so its form does not ask.
    given = {"validFrom": form.text("from")} if said["kind"] == "MEMORY" else details(form)
    return {"addClaim": {**said, **measures, "subject": subject, "domain": form.text("domain"), "details": given}}


@pages.get("/{id}/add", needs="keeper")
async def sentence_form(visit: Visit) -> Response:
    return await dialog(visit, "sentence", kind=_kind(visit.query), called=_SENTENCES)


@pages.post("/{id}/add")
async def add_sentence(visit: Visit) -> Response:
    entity, form = await entity_at(visit), await visit.form()
    message = f"Add {_SENTENCES[_kind(form)]} to {entity['name']}"
    return await _commit(visit, entity, message, _sentence(form, entity["id"]))


@pages.get("/world/add", needs="keeper")
async def world_sentence_form(visit: Visit) -> Response:
    return await visit.page("entities/forms/sentence.html", entity=None, kind=_kind(visit.query), called=_SENTENCES)


@pages.post("/world/add")
async def add_world_sentence(visit: Visit) -> Response:
    form = await visit.form()
    message = f"Add {_SENTENCES[_kind(form)]} to the world"
    return await commit(visit, visit.url("entities", "world"), message, _sentence(form, None))
