"""Correcting, ending, revealing and retconning a claim."""

from starlette.responses import Response

from api.console.committing import write_and_go_back
from api.console.confirming import propose
from api.console.fields import Fields
from api.console.guards import local_path
from api.console.lenses import in_canon
from api.console.problems import PageError, missing
from api.console.routing import Pages
from api.console.visits import Json, Visit
from api.replacements import REPLACEABLE, replacement
from graph.errors import quoted

pages = Pages()

_CLAIM = in_canon(
    f"""clock {{ now }} claim(id: $id) {{ {REPLACEABLE} visibility validFrom validUntil knownTo {{ id name }}
        ... on Name {{ name }} ... on State {{ value }} ... on Relationship {{ object {{ name }} }} }}""",
    "$id: ID!",
)
_TEXTS = ("text", "value", "type", "domain", "validFrom", "validUntil")
_NUMBERS = ("weight", "importance", "valence", "certainty")


async def _found(visit: Visit) -> Json:
    found = await visit.canon(_CLAIM, id=visit.path["id"])
    if found["claim"] is None:
        raise missing("claim")
    return found


async def _sent(visit: Visit) -> tuple[Json, Fields]:
    return (await _found(visit))["claim"], await visit.form()


async def _form(visit: Visit) -> Response:
    action = visit.request.url.path.rpartition("/")[2]
    return await visit.page(f"claims/{action}.html", **await _found(visit))


for _action in ("edit", "end", "reveal", "retcon"):
    pages.get(f"/claims/{{id}}/{_action}", needs="keeper")(_form)


@pages.post("/claims/{id}/edit")
async def correct(visit: Visit) -> Response:
    claim, form = await _sent(visit)
    sent = {name: form.text(name) for name in _TEXTS} | {name: form.number(name) for name in _NUMBERS}
    # Only what was altered: the end that a claim shows may be another record's.
    was = claim | {"text": claim.get("name", claim["text"])}
    changed = {name: value for name, value in sent.items() if name in form and value != was.get(name)}
    if emptied := [name for name, value in changed.items() if value is None and name != "validUntil"]:
        what = {"validFrom": "start"}.get(emptied[0], emptied[0])
        raise PageError("INVALID", f"A correction can change the {what}, but not take it away.")
    if not changed:
        return visit.go_back(form, visit.url("claims", claim["id"]), "Nothing changed.")
    change = {"correctClaim": {"claim": claim["id"], **changed}}
    return await write_and_go_back(visit, form, f"Correct {quoted(claim['text'])}", change)


@pages.post("/claims/{id}/end")
async def end(visit: Visit) -> Response:
    claim, form = await _sent(visit)
    details = {"validFrom": form.text("at"), "visibility": "SECRET" if form.flag("secret") else None}
    change = {"endClaim": {"claim": claim["id"], "details": {name: each for name, each in details.items() if each}}}
    return await write_and_go_back(visit, form, f"End {quoted(claim['text'])}", change)


@pages.post("/claims/{id}/reveal")
async def reveal(visit: Visit) -> Response:
    claim, form = await _sent(visit)
    selection: Json = {"claims": [claim["id"]]}
    match form.choice("who", "everyone", "character", "party"):
        case "character":
            selection["characters"] = [form.required("character", "The character")]
        case "party":
            selection["party"] = form.required("party", "The faction")
        case None:
            raise PageError("INVALID", "Say who.")
    if form.flag("conceal"):
        return await write_and_go_back(visit, form, f"Conceal {quoted(claim['text'])}", {"concealSelection": selection})
    if at := form.text("at"):
        selection["at"] = at
    return await write_and_go_back(visit, form, f"Reveal {quoted(claim['text'])}", {"revealSelection": selection})


@pages.post("/claims/{id}/retcon")
async def retcon(visit: Visit) -> Response:
    claim, form = await _sent(visit)
    instead = form.text("instead")
    change = {
        "claim": claim["id"],
        "reason": form.required("reason", "The reason"),
        "replaceWith": instead and replacement(claim, instead),
    }
    back = local_path(form.text("back"), visit.url("claims", claim["id"]))
    return await propose(visit, f"Retcon {quoted(claim['text'])}", back, {"retcon": change})
