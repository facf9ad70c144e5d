"""The four ways out of a contradiction, each as a review."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.canon.audience import Audience, audience_of, told_both
from graph.canon.claims import Claim, Name, Settlement
from graph.canon.entity import Entity
from graph.canon.wording import sentence
from graph.contradictions.causes import date_in
from graph.contradictions.dossier import Dossier
from graph.contradictions.findings import claims_in
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.details import Visibility
from graph.gate.draft import Draft
from graph.gate.models import Review
from graph.gate.staging import open_review
from graph.inputs import Id, Input, Note
from graph.store.database import Store
from graph.universes.universes import require_universe


class WayOut(StrEnum):
    RETCON_OLDER = "RETCON_OLDER"
    RETCON_NEWER = "RETCON_NEWER"
    KEEP_AS_MYSTERY = "KEEP_AS_MYSTERY"
    EXPLAIN = "EXPLAIN"


class _Choice(Input):
    contradiction: Id
    way: WayOut
    text: Note | None = None
    secret: bool | None = None


# A title becomes a commit's message, and whoever saw a claim can read why it was retconned. So these name nothing.
_TITLES = {
    WayOut.RETCON_OLDER: "Retcon the older of two claims",
    WayOut.RETCON_NEWER: "Retcon the newer of two claims",
    WayOut.KEEP_AS_MYSTERY: "Keep a mystery",
    WayOut.EXPLAIN: "Explain a contradiction",
}
_REASON = "It was a mistake."
_LONGEST_QUOTED = 200
_MOST_INVOLVED = 500


def summary(way: WayOut, older: str, newer: str) -> str:
    if way in (WayOut.RETCON_OLDER, WayOut.RETCON_NEWER):
        return f"Never true: {older if way is WayOut.RETCON_OLDER else newer}"
    return "Both stand, as a mystery." if way is WayOut.KEEP_AS_MYSTERY else "Both stand, with a fact that says how."


def prepare_way_out(store: Store, viewer: Viewer, ref: str, raw: Mapping[str, Any]) -> Review:
    """It takes any two standing claims, so that what a model found needs no second call."""
    viewer.must_keep("resolve a contradiction")
    choice, universe = _Choice.read(raw), require_universe(store, viewer, ref)
    dossier = Dossier(Draft(store, open_view(store, viewer, universe)))
    claims = sorted(dossier.claims(claims_in(choice.contradiction)).values(), key=lambda claim: claim.order)
    if len(claims) != 2:
        message = f"No contradiction between two standing claims has the id {quoted(choice.contradiction)}."
        raise refusal(ErrorCode.NOT_FOUND, message, "contradiction")
    if choice.way is WayOut.EXPLAIN and not choice.text:
        raise refusal(ErrorCode.INVALID, "An explanation needs a text that says how both are true.", "text")
    _refuse_if_settled(dossier, claims, choice)
    if choice.way in (WayOut.KEEP_AS_MYSTERY, WayOut.EXPLAIN):
        change = {"addClaim": _settlement(dossier, claims, choice)}
    elif choice.secret:
        raise refusal(ErrorCode.INVALID, "A retcon is seen by whoever saw its claim, so it cannot be secret.", "secret")
    else:
        change = {"retcon": _retcon(dossier, claims, choice)}
    return open_review(store, viewer, universe.uid, _TITLES[choice.way], [change])


def _retcon(dossier: Dossier, claims: Sequence[Claim], choice: _Choice) -> dict[str, Any]:
    claim, other = claims[::-1] if choice.way is WayOut.RETCON_NEWER else claims
    retcon = {"claim": claim.uid, "reason": choice.text or _REASON}
    if not isinstance(claim, Name) or not (date := date_in(dossier, other)):
        return retcon
    # Only its date is in dispute, and its entity cannot go without a name. The other's date is the nearest that fits.
    details = {"validFrom": dossier.reckoning.show(date)}
    name = {"entity": claim.subject, "name": claim.text, "distinct": True, "details": details}
    return {**retcon, "replaceWith": {"renameEntity": name}}


def _refuse_if_settled(dossier: Dossier, claims: Sequence[Claim], choice: _Choice) -> None:
    """A mystery may still be explained, and what is settled in secret may be settled for more to know."""
    pair = {each.uid for each in claims}
    for fact in (each for each in dossier.settlements(pair) if set(each.depends_on) == pair):
        is_mystery = fact.settles == Settlement.MYSTERY
        is_wider = not fact.audience.covers(_audience(dossier, claims, choice))
        adds = {WayOut.KEEP_AS_MYSTERY: is_wider, WayOut.EXPLAIN: is_wider or is_mystery}
        if not adds.get(choice.way):
            how = "kept as a mystery" if is_mystery else "explained"
            message = f"This contradiction is already {how}. Retcon {fact.uid} to raise it again."
            raise refusal(ErrorCode.CONFLICT, message, "contradiction")


def _audience(dossier: Dossier, claims: Sequence[Claim], choice: _Choice) -> Audience:
    both = told_both(*(each.revelations for each in claims))
    return audience_of(each.hearer for each in both if each.moment <= dossier.view.at and not choice.secret)


def _settlement(dossier: Dossier, claims: Sequence[Claim], choice: _Choice) -> dict[str, Any]:
    """A fact for those who know both claims."""
    older, newer = claims
    audience = _audience(dossier, claims, choice)
    entities = dossier.entities([*older.entities, *newer.entities])
    names = {uid: _name_for(each, audience, dossier.view.at) for uid, each in entities.items()}
    said = (quoted(sentence(each, names.__getitem__), _LONGEST_QUOTED) for each in claims)
    is_mystery = choice.way is WayOut.KEEP_AS_MYSTERY
    return {
        "kind": "FACT",
        "text": choice.text or f"It is a mystery how both are true: {' and '.join(said)}",
        "involves": list(entities)[:_MOST_INVOLVED],
        "settles": (Settlement.MYSTERY if is_mystery else Settlement.EXPLANATION).value,
        "details": {
            "visibility": (Visibility.SECRET if audience.secret else Visibility.PUBLIC).value,
            "knownTo": sorted(audience.characters),
            "dependsOn": [older.uid, newer.uid],
        },
    }


def _name_for(entity: Entity, audience: Audience, now: int) -> str:
    """One that all who will read the fact already know."""
    heard = ((name, name.audience_at(now)) for name in entity.names)
    known = (name for name, its in heard if its.covers(audience) or its.covers(entity.audience))
    return next((str(name.text) for name in known), "someone")
