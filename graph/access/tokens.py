"""Tokens for keepers, players and agents. Only a digest of each is stored."""

import hashlib
import hmac
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from neomodel import BooleanProperty, DateTimeNeo4jFormatProperty, StringProperty
from pydantic import Field

from cypher.statements import statement
from graph.access.admin_token import admin_token, new_secret
from graph.access.viewer import ADMIN, Role, Viewer
from graph.canon.mentions import bind
from graph.errors import ErrorCode, UnauthenticatedError, quoted, refusal
from graph.ids import new_id
from graph.inputs import Input, Title
from graph.library.traits import EntityKind
from graph.paging import Page, Slice, counted_pages
from graph.store.database import Database, Store
from graph.store.node import Node, one_of, optional, strings
from graph.time.reads import view_now
from graph.universes.universes import require_universe

_CREATE = statement("queries/tokens/create")
_BY_DIGEST = statement("queries/tokens/by_digest")
_BY_ID = statement("queries/tokens/by_id")
_PAGE = statement("queries/tokens/page")
_REVOKE = statement("queries/tokens/revoke")


class Token(Node):
    uid = StringProperty(required=True)
    digest = StringProperty(required=True)
    universe = StringProperty(required=True)
    name = StringProperty(required=True)
    role = one_of(Role, required=True)
    characters = strings()
    narrator = BooleanProperty(default=False)
    created_at = DateTimeNeo4jFormatProperty(required=True)
    revoked_at = optional(DateTimeNeo4jFormatProperty())

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.uid, self.name, Role(self.role), self.universe, tuple(self.characters), self.narrator)


class _NewToken(Input):
    name: Title
    role: Role
    characters: list[Title] | None = Field(default=None, max_length=500)
    narrator: bool = False


def _digest(secret: str) -> str:
    # A secret is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def authenticate(database: Database, secret: str | None, admin_secret: str) -> Viewer:
    if not secret:
        raise UnauthenticatedError("Send a token in the header `Authorization: Bearer TOKEN`.")
    if hmac.compare_digest(_digest(secret), _digest(admin_secret)):
        return ADMIN
    rows = database.run(_BY_DIGEST, digest=_digest(secret))
    if not rows:
        raise UnauthenticatedError("This token is unknown or was revoked.")
    return Token.from_row(rows[0]["token"]).viewer


def holders(store: Store, uids: set[str]) -> dict[str, tuple[Viewer, str]]:
    """Of the tokens that are still good, the viewer, and a secret with which to sign for them."""
    found = {ADMIN.token: (ADMIN, admin_token(store.settings))} if ADMIN.token in uids else {}
    for row in store.run(_BY_ID, uids=sorted(uids)) if uids - found.keys() else ():
        token = Token.from_row(row["token"])
        found[token.uid] = token.viewer, token.digest
    return found


def create_token(store: Store, viewer: Viewer, ref: str, raw: Mapping[str, Any]) -> tuple[Token, str]:
    """The token, and its secret, which cannot be had again."""
    viewer.must_keep("make tokens")
    universe = require_universe(store, viewer, ref)
    given = _NewToken.read(raw)
    if given.narrator and given.role is not Role.AGENT:
        raise refusal(ErrorCode.INVALID, "Only an agent can be the narrator.", "narrator")
    view = view_now(store, universe.uid, universe.head)
    characters = bind(store, view, given.characters or [], EntityKind.CHARACTER, "characters")
    secret = new_secret()
    token = Token(
        uid=new_id("tok"),
        digest=_digest(secret),
        universe=universe.uid,
        name=given.name,
        role=given.role,
        characters=list(dict.fromkeys(character.uid for character in characters)),
        narrator=given.narrator,
        created_at=datetime.now(UTC),
    )
    store.write(lambda transaction: transaction.run(_CREATE, token=token.to_row()))
    return token, secret


def revoke_token(store: Store, viewer: Viewer, uid: str) -> Token:
    viewer.must_keep("revoke tokens")
    rows = store.write(lambda transaction: transaction.run(_REVOKE, uid=uid, universe=viewer.universe))
    if not rows:
        raise refusal(ErrorCode.NOT_FOUND, f"No token has the id {quoted(uid)}.", "id")
    return Token.from_row(rows[0]["token"])


def token_pages(database: Database, asks: Sequence[tuple[Viewer, str, Page]]) -> list[tuple[Slice[Token], int]]:
    for viewer, _, _ in asks:
        viewer.must_keep("list tokens")
    return counted_pages(
        database, _PAGE, [({"universe": universe}, page) for _, universe, page in asks], Token.from_row
    )
