"""The route by which this machine's command line uses a server that is already running.

No token opens it. To anyone who cannot read the note in the home, it is not there.
"""

import json
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

from anyio import to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from api.handover.errands import is_errand
from api.handover.note import LOOPBACKS, NONCE, PATH, PROOF, Note, left_in, new_note
from api.operations import perform
from graph.access.viewer import ADMIN
from graph.errors import CanonryError
from graph.store.database import Store
from graph.store.migrations import newest_applied

_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# With these, the caller's address is whatever they say.
_FORWARDED = ("Forwarded", "X-Forwarded-For")


@dataclass(frozen=True)
class _Offer:
    note: Note
    migration: int


_offers: dict[Store, _Offer] = {}


@contextmanager
def taking_commands(store: Store, listener: socket.socket) -> Iterator[None]:
    """Tell this home's commands where the store is being served, if they can reach it without a network."""
    bound, port = listener.getsockname()[:2]
    host = _EVERY_INTERFACE.get(bound, bound)
    with ExitStack() as stack:
        if host in LOOPBACKS:
            with suppress(OSError, CanonryError):
                _offers[store] = offer = _Offer(new_note(host, port), newest_applied(store))
                stack.callback(_offers.pop, store, None)
                stack.enter_context(left_in(store.settings.home, offer.note))
        yield


def command_routes(store: Store) -> list[Route]:
    async def command(request: Request) -> Response:
        offer, caller, nonce = _offers.get(store), request.client, request.headers.get(NONCE)
        if not (offer and nonce and caller and caller.host in LOOPBACKS):
            raise HTTPException(404)
        if any(name in request.headers for name in _FORWARDED):
            raise HTTPException(404)
        if request.method != "POST":
            return Response(status_code=204, headers={PROOF: offer.note.proof("server", nonce, caller)})
        if not offer.note.is_proof(request.headers.get(PROOF, ""), "command", nonce, caller):
            raise HTTPException(404)
        # The standard parser, which gives back whatever the command's own `json` wrote.
        sent = json.loads(await request.body())
        query, variables = sent["query"], sent["variables"]
        if not (is_errand(query, variables) and await to_thread.run_sync(_is_as_it_was, store, offer)):
            return Response(status_code=409)
        try:
            # Being local lifts the limits on a request. No errand names a file.
            reply = await perform(store, query, variables, ADMIN, is_local=True)
        except CanonryError as error:
            # As a refusal it would tell the command that nothing had begun.
            raise RuntimeError("An operation ended without a reply") from error
        bookmarks = list(store.driver.execute_query_bookmark_manager.get_bookmarks())
        return Response(json.dumps({"reply": reply, "bookmarks": bookmarks}), media_type="application/json")

    return [Route(PATH, command, methods=["GET", "POST"])]


def _is_as_it_was(store: Store, offer: _Offer) -> bool:
    """By itself, a command starts a managed Neo4j that has been stopped, and refuses one that is newer than it."""
    try:
        return newest_applied(store) == offer.migration
    except CanonryError:
        return False
