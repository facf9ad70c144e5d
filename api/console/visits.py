"""One request to the console. All that it reads and writes goes through GraphQL, as its viewer."""

from functools import cached_property
from typing import Any
from urllib.parse import quote, urlencode

import anyio.to_thread
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from api.console import cookies, frames, rendering
from api.console.fields import Fields
from api.console.guards import local_path
from api.console.lenses import Lens
from api.console.problems import PageError
from api.operations import perform
from graph.access.viewer import Viewer
from graph.store.database import Store

Json = dict[str, Any]
ERRORS = "userErrors { code message field }"
PAGE = "totalCount pageInfo { hasNextPage endCursor }"
_MOST_FIELDS = 50_000


class Visit:
    def __init__(self, store: Store, request: Request) -> None:
        self.store, self.request = store, request
        self.path, self.query = request.path_params, Fields(request.query_params)
        self.signed_in: Viewer | None = None
        self.lens = Lens()

    @property
    def viewer(self) -> Viewer:
        if self.signed_in is None:
            raise PageError("UNAUTHENTICATED", "You are not signed in.")
        return self.signed_in

    @property
    def ref(self) -> str:
        """The universe, as the address names it."""
        return str(self.path["universe"])

    @property
    def may_edit(self) -> bool:
        """Changes are made to the whole present, so they are offered only there."""
        return self.viewer.keeps and not self.lens

    @property
    def sees_all(self) -> bool:
        return self.viewer.sees_all and not self.lens.knower

    @property
    def is_scripted(self) -> bool:
        """Whether the console's script asks, for a dialog or to send a form."""
        return self.request.headers.get("x-requested-with") == "canonry"

    async def read(self, query: str, /, **variables: object) -> Json:
        reply = await perform(self.store, query, variables, self.viewer)
        if "errors" in reply:
            raise PageError.of(reply["errors"])
        return dict(reply["data"])

    async def universe(self, query: str, /, **variables: object) -> Json:
        """The answer to a query from `in_universe`, which may use the lens's variables too."""
        found = (await self.read(query, **{"universe": self.ref} | self.lens.variables | variables))["universe"]
        if found is None:
            raise PageError("NOT_FOUND", "There is no such universe, or your token is for another.")
        return dict(found)

    async def canon(self, query: str, /, **variables: object) -> Json:
        """The answer to a query from `in_canon`."""
        return dict((await self.universe(query, **variables))["canon"])

    async def write(self, mutation: str, /, **variables: object) -> Json:
        """The payload of a mutation that selects `ERRORS` and was not refused. It is given `$universe`."""
        (payload,) = (await self.read(mutation, **{"universe": self.path.get("universe")} | variables)).values()
        if errors := payload.pop("userErrors"):
            raise PageError.of(errors)
        return dict(payload)

    async def models(self) -> list[str]:
        """The names of the model connections that the viewer may choose."""
        if not self.viewer.keeps:
            return []
        return [each["name"] for each in (await self.read("{ modelConnections { name } }"))["modelConnections"]]

    async def form(self) -> Fields:
        sent = (await self.request.form(max_files=0, max_fields=_MOST_FIELDS)).multi_items()
        return Fields(QueryParams([(name, str(value)) for name, value in sent]))

    def url(self, *segments: object, **parameters: object) -> str:
        """An address in this universe, through this lens. None leaves a parameter out."""
        path = "/".join(quote(str(each), safe="") for each in (self.ref, *segments))
        return _address(f"/u/{path}", self.lens.parameters | parameters)

    def here(self, **changed: object) -> str:
        """This address, with some parameters changed, and from the start of its list unless `after` is one."""
        given = self.request.query_params
        kept = {name: given.getlist(name) for name in given if name != "after"}
        return _address(quote(self.request.url.path), kept | changed)

    @cached_property
    def theme(self) -> str:
        return cookies.read(self.request, cookies.THEME)

    async def page(self, template: str, status: int = 200, /, **values: object) -> Response:
        """A whole page or, for the script, only its content."""
        if self.is_scripted:
            return await self.part(template, status, layout="layouts/bare.html", **values)
        frame, notice = await frames.frame_of(self), cookies.read(self.request, cookies.NOTICE)
        response = await self.part(template, status, layout="layouts/framed.html", frame=frame, notice=notice, **values)
        if notice:
            cookies.write(self.request, response, cookies.NOTICE, None)
        return response

    async def part(self, template: str, status: int = 200, /, **values: object) -> Response:
        values = {"visit": self, "url": self.url, "here": self.here} | values
        return HTMLResponse(await anyio.to_thread.run_sync(rendering.render, template, values), status)

    def go(self, address: str, notice: str | None = None) -> Response:
        """The answer to a form that was taken."""
        response = JSONResponse({"location": address}) if self.is_scripted else RedirectResponse(address, 303)
        if notice:
            cookies.write(self.request, response, cookies.NOTICE, notice)
        return response

    def go_back(self, form: Fields, otherwise: str, notice: str | None = None) -> Response:
        """To the page on which the form was shown, which the script sends as `back`."""
        return self.go(local_path(form.text("back"), otherwise), notice)


def _address(path: str, parameters: dict[str, object]) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value not in (None, "")}, doseq=True)
    return f"{path}?{query}" if query else path
