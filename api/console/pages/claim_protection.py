"""Protecting a claim from the narrator."""

from starlette.responses import Response

from api.console.lenses import in_canon, in_universe
from api.console.problems import missing
from api.console.routing import Pages
from api.console.visits import ERRORS, Json, Visit

pages = Pages("/u/{universe}/claims/{id}")

_CLAIM = in_canon("claim(id: $id) { id text }", "$id: ID!")
_PROTECTED = in_universe("protectedClaims { claim { id } phrases }")
_PROTECT = f"""mutation($universe: String!, $id: ID!, $phrases: [String!]) {{
    claimProtect(universe: $universe, claim: $id, phrases: $phrases) {{ {ERRORS} }} }}"""
_UNPROTECT = f"""mutation($universe: String!, $id: ID!) {{
    claimUnprotect(universe: $universe, claim: $id) {{ {ERRORS} }} }}"""


async def protection_of(visit: Visit, claim: Json) -> Json | None:
    found = (await visit.universe(_PROTECTED))["protectedClaims"]
    return next((each for each in found if each["claim"]["id"] == claim["id"]), None)


@pages.get("/protect", needs="keeper")
async def protect_form(visit: Visit) -> Response:
    if (claim := (await visit.canon(_CLAIM, id=visit.path["id"]))["claim"]) is None:
        raise missing("claim")
    return await visit.page("claims/protect.html", claim=claim, protection=await protection_of(visit, claim))


@pages.post("/protect")
async def protect(visit: Visit) -> Response:
    form = await visit.form()
    phrases = [each.strip() for each in (form.text("phrases") or "").splitlines() if each.strip()]
    await visit.write(_PROTECT, id=visit.path["id"], phrases=phrases)
    return visit.go_back(form, visit.url("claims", visit.path["id"]), "The claim is protected.")


@pages.post("/unprotect")
async def unprotect(visit: Visit) -> Response:
    await visit.write(_UNPROTECT, id=visit.path["id"])
    return visit.go_back(await visit.form(), visit.url("claims", visit.path["id"]), "The claim is no longer protected.")
