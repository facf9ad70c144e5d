"""A claim: what it rests on, who knows it, and what has become of it."""

from starlette.responses import Response

from api.console.lenses import in_canon
from api.console.pages.claim_protection import protection_of
from api.console.problems import missing
from api.console.routing import Pages
from api.console.selections import CLAIM, EFFECT, ENTITY, EVIDENCE
from api.console.visits import Visit

pages = Pages()

_CLAIM = in_canon(
    f"""claim(id: $id) {{ {CLAIM} revelations {{ to {{ {ENTITY} }} at }}
        provenance {{ commit author authority confidence rationale evidence {{ {EVIDENCE} }} }}
        supersedes {{ {CLAIM} }} replacedBy {{ {CLAIM} }} dependsOn {{ {CLAIM} }}
        ending {{ at provenance {{ evidence {{ {EVIDENCE} }} }} }}
        history(first: 20) @include(if: $keeps) {{ totalCount nodes {{
            commit {{ number message author createdAt }} effects(first: 5) {{ nodes {{ {EFFECT} }} }} }} }} }}""",
    "$id: ID!, $keeps: Boolean!",
)


@pages.get("/claims/{id}")
async def claim_page(visit: Visit) -> Response:
    keeps = visit.viewer.keeps and not visit.lens.knower
    claim = (await visit.canon(_CLAIM, id=visit.path["id"], keeps=keeps))["claim"]
    if claim is None:
        raise missing("claim")
    protection = await protection_of(visit, claim) if visit.may_edit else None
    return await visit.page("claims/claim.html", claim=claim, keeps=keeps, protection=protection)
