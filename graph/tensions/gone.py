"""Who is dead, and what is destroyed or disbanded."""

from collections.abc import Mapping, Sequence

import regex

from graph.canon.claims import Event, Fact
from graph.canon.entity import Entity
from graph.canon.state_reads import states_of
from graph.canon.view import View
from graph.contradictions.dossier import Dossier
from graph.contradictions.lives import LIVES, lives
from graph.contradictions.spans import Span
from graph.gate.draft import Draft
from graph.library.traits import EntityKind
from graph.store.database import Database

_OVER = regex.compile(r"(?i)(?:destroyed|disbanded|dissolved|defunct|wiped out|retired)\b")


def the_gone(database: Database, view: View, entities: Mapping[str, Entity]) -> set[str]:
    """A death is read as the check for contradictions reads it, so that no advice makes the dead act."""
    states = states_of(database, view, list(entities), ["status"])
    gone = {uid for uid, its in states.items() if _OVER.match(its.get("status", ""))}
    dossier = Dossier(Draft(database, view))
    people = [uid for uid, each in entities.items() if each.kind == EntityKind.CHARACTER]
    told = dossier.about(people, LIVES)
    doubted = [uid for uid in people if any(lives(claim, entities[uid]) is False for claim in told[uid])]
    claims = {claim.uid: claim for uid in doubted for claim in told[uid]}
    spans = {span.claim.uid: span for span in dossier.spans(claims.values())}
    return gone | {
        uid
        for uid in doubted
        if _is_dead(entities[uid], [spans[each.uid] for each in told[uid] if each.uid in spans], view.at)
    }


def _is_dead(person: Entity, spans: Sequence[Span], at: int) -> bool:
    holding = [each for each in spans if each.start <= at and (isinstance(each.claim, Event) or at < each.end)]
    returns = [each for each in holding if lives(each.claim, person)]
    deaths = (each for each in holding if lives(each.claim, person) is False)
    return any(not any(_answers(each, death) for each in returns) for death in deaths)


def _answers(sign: Span, death: Span) -> bool:
    """An undated fact has no place in the story, so it goes by when it was recorded."""
    if any(isinstance(each.claim, Fact) and not each.claim.date for each in (sign, death)):
        return bool(sign.claim.order > death.claim.order)
    return sign.position > death.position
