"""Whoever is at the other end of a connection, and how they sign in."""

import hmac
import re
from collections.abc import Callable
from functools import lru_cache, partial
from ipaddress import IPv6Address, IPv6Network

import anyio.to_thread
from starlette.requests import HTTPConnection
from starlette.types import Scope

from api.allowances import failures_allowed, requests_allowed
from graph.access.admin_token import admin_token
from graph.access.sessions import resume_session
from graph.access.tokens import authenticate
from graph.access.viewer import ADMIN, Viewer
from graph.errors import UnauthenticatedError
from graph.store.database import Store

_KEY = "canonry.client"
# As `new_secret` makes them: 256 random bits. Only an admin token that somebody chose looks otherwise.
_MADE = re.compile(r"cnr_[A-Za-z0-9_-]{43}")


class Clients:
    """What one app remembers of them."""

    def __init__(self, store: Store) -> None:
        self.store, self.admin_token = store, admin_token(store.settings)
        self.requests, self.failures = requests_allowed(store.settings), failures_allowed(store.settings)

    def meet(self, scope: Scope) -> "Client":
        # Behind a proxy that it trusts, uvicorn has put the forwarded address here.
        host = scope["client"][0] if scope.get("client") else ""
        scope[_KEY] = client = Client(self, _network(host[:100]))
        return client


class Client:
    """For one request or socket.

    After too many failures, an address gets no answer about what could be guessed. A token that Canonry made
    cannot be, so it still signs in, and a guesser locks out no player who shares their address.
    """

    def __init__(self, clients: Clients, address: str) -> None:
        self._clients, self._address = clients, address
        self._proven: str | None = None

    def count_request(self) -> None:
        self._clients.requests.spend(self._address)

    async def by_token(self, secret: str | None) -> Viewer:
        store, admins = self._clients.store, self._clients.admin_token
        if secret and not _MADE.fullmatch(secret):
            return self._guess(secret, partial(_admin, secret, admins))
        return await self._look_up(secret, partial(authenticate, store, secret, admins))

    async def by_session(self, session: str) -> Viewer:
        check = partial(resume_session, self._clients.store, session)
        # It is signed with its token, so to forge one is to guess that.
        if session.partition(".")[0] == ADMIN.token and not _MADE.fullmatch(self._clients.admin_token):
            return self._guess(session, check)
        return await self._look_up(session, check)

    def gives(self, secret: str | None, *known: str) -> bool:
        """For a route with a secret of its own. If it is not given, call `by_token`, which counts the failure."""
        if secret and not _MADE.fullmatch(secret):
            self._clients.failures.check(self._address)
        return any(_same(secret or "", each) for each in known)

    def _guess(self, given: str, check: Callable[[], Viewer]) -> Viewer:
        """With no wait between the check and the count, so that guesses sent together gain nothing."""
        if given != self._proven:
            self._clients.failures.check(self._address)
        try:
            viewer, self._proven = check(), given
        except UnauthenticatedError:
            self._clients.failures.spend(self._address)
            raise
        return viewer

    async def _look_up(self, given: str | None, check: Callable[[], Viewer]) -> Viewer:
        try:
            return await anyio.to_thread.run_sync(check)
        except UnauthenticatedError:
            if given:
                self._clients.failures.spend(self._address)
            raise


def client_of(connection: HTTPConnection) -> Client:
    client: Client = connection.scope[_KEY]
    return client


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))


def _admin(secret: str, admins: str) -> Viewer:
    if not _same(secret, admins):
        raise UnauthenticatedError("This token is unknown or was revoked.")
    return ADMIN


@lru_cache(maxsize=1_024)
def _network(host: str) -> str:
    """One subscriber has a whole /64 of IPv6 addresses."""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
