"""Who may come in: tokens, and the links that invite players."""

from urllib.parse import urlsplit

from starlette.responses import Response

from api.console.lenses import in_universe
from api.console.routing import Pages
from api.console.selections import ENTITY
from api.console.visits import ERRORS, PAGE, Visit

pages = Pages("/u/{universe}/settings/people")

_TOKENS = in_universe(
    f"""tokens(first: 100, after: $after) {{ {PAGE}
        nodes {{ id name role narrator createdAt revokedAt characters {{ {ENTITY} }} }} }}""",
    "$after: String",
)
_CREATE = f"""mutation($universe: String!, $name: String!, $role: Role!, $characters: [Mention!],
        $narrator: Boolean!) {{
    tokenCreate(universe: $universe, name: $name, role: $role, characters: $characters, narrator: $narrator) {{
        token details {{ name role }} {ERRORS} }} }}"""
_REVOKE = f"mutation($id: ID!) {{ tokenRevoke(id: $id) {{ details {{ name }} {ERRORS} }} }}"


@pages.get("", needs="keeper")
async def people(visit: Visit) -> Response:
    return await visit.page("settings/people.html", **await visit.universe(_TOKENS, after=visit.query.text("after")))


@pages.post("")
async def invite(visit: Visit) -> Response:
    form = await visit.form()
    role = form.choice("role", "PLAYER", "KEEPER", "AGENT", "NARRATOR") or "PLAYER"
    made = await visit.write(
        _CREATE,
        name=form.required("name", "The name"),
        role="AGENT" if role == "NARRATOR" else role,
        narrator=role == "NARRATOR",
        characters=form.texts("character"),
    )
    origin = visit.store.settings.public_url or str(visit.request.base_url).rstrip("/")
    link = f"{origin}/sign-in#token={made['token']}"
    is_local = urlsplit(origin).hostname in ("localhost", "127.0.0.1", "::1")
    return await visit.page("settings/invitation.html", link=link, is_local=is_local, **made)


@pages.post("/{id}/revoke")
async def revoke(visit: Visit) -> Response:
    revoked = await visit.write(_REVOKE, id=visit.path["id"])
    return visit.go(visit.url("settings", "people"), f"{revoked['details']['name']} can no longer come in.")
