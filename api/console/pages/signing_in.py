"""Signing in with a token or a link that holds one, and out."""

from contextlib import suppress

import anyio.to_thread
from starlette.responses import Response

from api.console import cookies
from api.console.guards import local_path
from api.console.routing import Pages
from api.console.visits import Visit
from api.web.clients import client_of
from graph.access.sessions import open_session
from graph.errors import RateLimitedError, UnauthenticatedError

pages = Pages(under="")


@pages.get("/sign-in", needs="nobody")
async def sign_in_page(visit: Visit) -> Response:
    session = cookies.read(visit.request, cookies.SESSION)
    with suppress(UnauthenticatedError, RateLimitedError):
        visit.signed_in = await client_of(visit.request).by_session(session)
    return await visit.page("sign_in.html", next=local_path(visit.query.text("next")))


@pages.post("/sign-in", needs="nobody")
async def sign_in(visit: Visit) -> Response:
    form = await visit.form()
    viewer = await client_of(visit.request).by_token(form.required("token", "The token"))
    session = await anyio.to_thread.run_sync(open_session, visit.store, viewer)
    response = visit.go(local_path(form.text("next")))
    cookies.write(visit.request, response, cookies.SESSION, session)
    return response


@pages.post("/sign-out", needs="nobody")
async def sign_out(visit: Visit) -> Response:
    response = visit.go("/sign-in", "You are signed out.")
    cookies.write(visit.request, response, cookies.SESSION, None)
    return response
