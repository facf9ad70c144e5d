"""The screen for what some characters are about to hear."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field

from graph.access.viewer import Viewer
from graph.canon.claim_reads import ClaimStatus, claims_by_id, last_in_slots
from graph.canon.claims import Claim, Name, Placement, Relationship, State
from graph.canon.entity_reads import EntityList, entities_by_id, entities_by_name, entity_pages
from graph.canon.mentions import bind
from graph.canon.tree import ancestries
from graph.canon.view import View
from graph.inputs import Input, Prose, Title
from graph.library.traits import EntityKind
from graph.paging import Page
from graph.protection.protecting import Protected, protections
from graph.store.database import Database
from graph.time.reads import view_now
from graph.universes.models import Universe
from nlp.screening.screen import Screen
from nlp.screening.watched import Breach, Named, Party, Placed, Related, Saying, Told, Valued, Watched


class _Trial(Input):
    text: Prose
    heard_by: list[Title] = Field(max_length=100)
    spoken_by: Title | None = None


@dataclass(frozen=True)
class Verdict:
    breach: Breach
    protected: Protected


def screen_for(
    database: Database, view: View, hearers: Sequence[str], *, is_speech: bool = False, speaker: str | None = None
) -> Screen:
    """`view` is the keeper's. With no hearers, whatever is not public is a secret.

    Speech may lie, so it can only give away. Without its `speaker`, "I" is taken for anyone but a hearer.
    """
    return _screen(database, view, protections(database, view), hearers, is_speech, speaker)


def try_text(database: Database, viewer: Viewer, universe: Universe, raw: Mapping[str, Any]) -> Verdict | None:
    viewer.must_keep("screen a text")
    trial, view = _Trial.read(raw), view_now(database, universe.uid, universe.head)
    hearers = [each.uid for each in bind(database, view, trial.heard_by, EntityKind.CHARACTER, "heardBy")]
    speakers = bind(database, view, [trial.spoken_by] if trial.spoken_by else [], EntityKind.CHARACTER, "spokenBy")
    protected, speaker = protections(database, view), speakers[0].uid if speakers else None
    breach = _screen(database, view, protected, hearers, bool(speaker), speaker).check(trial.text)
    if breach is None:
        return None
    return Verdict(breach, next(each for each in protected if each.protection.claim == breach.claim))


def _screen(
    database: Database,
    view: View,
    protected: Sequence[Protected],
    hearers: Sequence[str],
    is_speech: bool,
    speaker: str | None,
) -> Screen:
    standing = [each for each in protected if each.viewed.status is not ClaimStatus.RETCONNED]
    if not standing:
        return Screen()
    claims = [each.viewed.claim for each in standing]
    uids = list({*hearers, *filter(None, [speaker]), *(uid for claim in claims for uid in claim.entities)})
    found = zip(uids, entities_by_id(database, [(view, uid) for uid in uids]), strict=True)
    entities = {uid: entity for uid, entity in found if entity}
    # Someone who was merged hears and speaks as the survivor.
    hearing = {entities[uid].uid if uid in entities else uid for uid in hearers}
    speaking = entities[speaker].uid if speaker in entities else None
    parties = {
        uid: Party(
            entity.uid,
            tuple(str(name.text) for name in entity.names_in_use),
            is_person=entity.kind == EntityKind.CHARACTER,
            may_speak=entity.uid == speaking if speaking else entity.uid not in hearing,
            hears=entity.uid in hearing and entity.uid != speaking,
        )
        for uid, entity in entities.items()
    }
    theirs = view.common_to(hearing)
    known = claims_by_id(database, [(theirs, claim.uid) for claim in claims])
    familiar, nearby = _familiar(database, theirs, claims), _nearby(database, view, claims)
    believed, watched = _believed(database, theirs, claims), []
    for each, claim, heard in zip(standing, claims, known, strict=True):
        holds = each.viewed.status is ClaimStatus.CURRENT and not is_speech
        if holds or heard is None:
            saying = _saying(claim, parties)
            if isinstance(saying, Named):
                saying = replace(saying, is_familiar=claim.uid in familiar)
            elif isinstance(saying, Placed):
                saying = replace(saying, nearby=nearby[saying.place.uid])
            elif isinstance(saying, Valued):
                saying = replace(saying, believed=believed.get(claim.uid))
            watched.append(Watched(claim.uid, saying, heard is None, holds, tuple(each.protection.phrases)))
    return Screen(watched)


def _saying(claim: Claim, parties: Mapping[str, Party]) -> Saying | None:
    subject, other = parties.get(claim.subject or ""), parties.get(getattr(claim, "object", None) or "")
    match claim:
        case Name():
            return Named(subject, str(claim.text)) if subject else None
        case Placement():
            return Placed(subject, other) if subject and other else None
        case Relationship():
            return Related(subject, str(claim.text), other) if subject and other else None
        case State():
            return Valued(subject, claim.key, claim.value)
    others = (parties[uid] for uid in claim.entities if uid != claim.subject and uid in parties)
    return Told(str(claim.text), subject, tuple(others))


def _familiar(database: Database, theirs: View, claims: Sequence[Claim]) -> set[str]:
    """The names among the claims that the hearers know someone by."""
    names = [claim for claim in claims if isinstance(claim, Name)]
    bearers = entities_by_name(database, [(theirs, name.key) for name in names])
    return {name.uid for name, found in zip(names, bearers, strict=True) if found}


def _nearby(database: Database, view: View, claims: Sequence[Claim]) -> dict[str, tuple[str, ...]]:
    """For each place that a claim puts something in, the names of what is around it and directly inside it."""
    places = list({claim.object for claim in claims if isinstance(claim, Placement) and claim.object})
    above = [each.ancestors for each in ancestries(database, [(view, uid) for uid in places])]
    uids = list({uid for each in above for uid in each})
    around = dict(zip(uids, entities_by_id(database, [(view, uid) for uid in uids]), strict=True))
    inside = entity_pages(database, [(EntityList(view, parent=uid), Page()) for uid in places]) if places else []
    return {
        place: tuple(each.name for each in [*map(around.get, ancestors), *children.items] if each)
        for place, ancestors, children in zip(places, above, inside, strict=True)
    }


def _believed(database: Database, theirs: View, claims: Sequence[Claim]) -> dict[str, str]:
    """For each state, the value that the hearers have in its slot."""
    states = [claim for claim in claims if isinstance(claim, State)]
    held = zip(states, last_in_slots(database, [(theirs, str(state.slot)) for state in states]), strict=True)
    return {state.uid: its.claim.value for state, its in held if its and isinstance(its.claim, State)}
