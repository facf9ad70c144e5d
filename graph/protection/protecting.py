"""Which claims are protected. A protection is no part of canon: it follows the claim's id, and makes no commit."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.claim_reads import ClaimStatus, Viewed, claims_by_id
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.inputs import Id, Input, Title
from graph.protection.models import Protection
from graph.store.database import Database, Store, Transaction
from graph.time.reads import view_now
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe
from nlp.names import words

MOST_PROTECTED = 200
MOST_PHRASES = 20

_ALL = statement("queries/protection/all")
_SAVE = statement("queries/protection/save")
_REMOVE = statement("queries/protection/remove")


def _worded(phrase: str) -> str:
    if not words(phrase):
        raise ValueError("has a phrase with no letter or digit")
    return phrase


class _Order(Input):
    claim: Id
    phrases: list[Annotated[Title, AfterValidator(_worded)]] | None = Field(default=None, max_length=MOST_PHRASES)


@dataclass(frozen=True)
class Protected:
    view: View
    viewed: Viewed
    protection: Protection


def _stored(database: Database, universe: str) -> list[Protection]:
    return [Protection.from_row(row["protection"]) for row in database.run(_ALL, universe=universe)]


def _in_view(database: Database, view: View, stored: list[Protection]) -> list[Protected]:
    found = claims_by_id(database, [(view, each.claim) for each in stored])
    return [Protected(view, viewed, each) for each, viewed in zip(stored, found, strict=True) if viewed]


def protections(database: Database, view: View) -> list[Protected]:
    """Of the claims that the view has, in any status, newest first. Their phrases are for keepers only."""
    return _in_view(database, view, _stored(database, view.universe))


def protected_claims(database: Database, view: View) -> list[Viewed]:
    """Those that the view can see, and that are current in it."""
    return [each.viewed for each in protections(database, view) if each.viewed.status is ClaimStatus.CURRENT]


def list_protections(database: Database, viewer: Viewer, universe: Universe) -> list[Protected]:
    viewer.must_keep("see what is protected")
    return protections(database, view_now(database, universe.uid, universe.head))


def protect(store: Store, viewer: Viewer, ref: str, raw: Mapping[str, Any]) -> Protected:
    """Phrases replace those that it had. If none are given, it keeps them."""
    viewer.must_keep("protect a claim")
    uid = require_universe(store, viewer, ref).uid
    order = _Order.read(raw)

    def save(transaction: Transaction, universe: Universe) -> Protected:
        view = view_now(transaction, uid, universe.head)
        (viewed,) = claims_by_id(transaction, [(view, order.claim)])
        if viewed is None:
            raise refusal(ErrorCode.NOT_FOUND, f"No claim has the id {quoted(order.claim)}.", "claim")
        if viewed.status is ClaimStatus.RETCONNED:
            raise refusal(ErrorCode.INVALID, "That claim was retconned, so there is nothing to protect.", "claim")
        stored = _stored(transaction, uid)
        protection = next((each for each in stored if each.claim == order.claim), None)
        if protection is None:
            _make_room(transaction, view, stored)
            protection = Protection(universe=uid, claim=order.claim, author=viewer.name, created_at=datetime.now(UTC))
        if order.phrases is not None:
            protection = protection.but(phrases=list(dict.fromkeys(order.phrases)))
        transaction.run(_SAVE, protection=protection.to_row())
        return Protected(view, viewed, protection)

    return under_lock(store, uid, save)


def _make_room(transaction: Transaction, view: View, stored: list[Protection]) -> None:
    """A reverted claim is in no list. Its protection waits for it to come back, until the room is needed."""
    if len(stored) < MOST_PROTECTED:
        return
    present = {each.protection.claim for each in _in_view(transaction, view, stored)}
    if len(present) >= MOST_PROTECTED:
        message = f"A universe protects at most {MOST_PROTECTED} claims. Unprotect one first."
        raise refusal(ErrorCode.TOO_LARGE, message, "claim")
    transaction.run(_REMOVE, universe=view.universe, claims=[e.claim for e in stored if e.claim not in present])


def unprotect(store: Store, viewer: Viewer, ref: str, claim: str) -> str:
    viewer.must_keep("unprotect a claim")
    uid = require_universe(store, viewer, ref).uid
    wanted = _Order.read({"claim": claim}).claim

    def remove(transaction: Transaction, _: Universe) -> str:
        if all(each.claim != wanted for each in _stored(transaction, uid)):
            raise refusal(ErrorCode.NOT_FOUND, f"No protected claim has the id {quoted(wanted)}.", "claim")
        transaction.run(_REMOVE, universe=uid, claims=[wanted])
        return wanted

    return under_lock(store, uid, remove)
