"""Turns a function of a visit into a route, with the sign-in, the guards and the error pages that all share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from api.console import cookies
from api.console.guards import HEADERS, refuse_other_sites
from api.console.lenses import Lens, in_universe
from api.console.problems import PageError
from api.console.visits import Visit
from api.web.clients import client_of
from api.web.refusals import too_large
from graph.errors import RateLimitedError
from graph.incidents import fit_to_show
from graph.store.database import Store

_EXISTS = in_universe("id")

Handler = Callable[[Visit], Awaitable[Response]]
# GraphQL enforces every right. This only spares a viewer a form that could not be sent.
Needs = Literal["nobody", "viewer", "keeper", "admin"]


@dataclass(frozen=True)
class Page:
    method: str
    path: str
    handler: Handler
    needs: Needs
    largest_body: int | None = None

    def route(self, store: Store) -> Route:
        async def endpoint(request: Request) -> Response:
            visit = Visit(store, request)
            try:
                await self._admit(visit)
                response = await self.handler(visit)
            except (RateLimitedError, ClientDisconnect):
                # The guard answers these, as on every other door.
                raise
            except Exception as error:
                response = await _failure(visit, _as_shown(store, error))
            for name, value in HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return Route(self.path, endpoint, methods=[self.method], max_body_size=self.largest_body)

    async def _admit(self, visit: Visit) -> None:
        refuse_other_sites(visit.request)
        if self.needs == "nobody":
            return
        session = cookies.read(visit.request, cookies.SESSION)
        visit.signed_in = await client_of(visit.request).by_session(session)
        visit.lens = Lens.of(visit.query)
        if self.needs == "keeper":
            visit.viewer.must_keep("open this page")
        if self.needs == "admin":
            visit.viewer.must_be_admin("open this page")
        if "universe" in visit.path:
            await visit.universe(_EXISTS)


@dataclass
class Pages:
    """Routes under one path. A form's is for keepers unless it says otherwise."""

    under: str = "/u/{universe}"
    pages: list[Page] = field(default_factory=list)

    def get(self, path: str, needs: Needs = "viewer") -> Callable[[Handler], Handler]:
        return self._adding("GET", path, needs)

    def post(self, path: str, needs: Needs = "keeper", largest_body: int | None = None) -> Callable[[Handler], Handler]:
        return self._adding("POST", path, needs, largest_body)

    def _adding(self, method: str, path: str, needs: Needs, largest: int | None = None) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.pages.append(Page(method, self.under + path, handler, needs, largest))
            return handler

        return add


def _as_shown(store: Store, error: Exception) -> PageError:
    match error:
        case PageError():
            return error
        case HTTPException(status_code=413):
            error = too_large(store.settings)
        case HTTPException():
            return PageError("INVALID", error.detail)
    shown = fit_to_show(error)
    return PageError(shown.code, str(shown))


async def _failure(visit: Visit, error: PageError) -> Response:
    is_reading = visit.request.method in ("GET", "HEAD")
    if visit.is_scripted and not is_reading:
        # A refusal is an answer. With a failing status, the browser would log it as a fault of the page's.
        return JSONResponse({"code": error.code, "problems": error.messages})
    if error.code == "UNAUTHENTICATED" and is_reading and not visit.is_scripted:
        return RedirectResponse(f"/sign-in?{urlencode({'next': visit.here()})}", 303)
    return await visit.page("failure.html", error.status, error=error)
