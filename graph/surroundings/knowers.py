"""Who knows a claim or an entity, since when and how. A character's view tells only of its own characters."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from cypher.statements import statement
from graph.canon.audience import ALL, Revelation, told_both
from graph.canon.claim_reads import Viewed
from graph.canon.claims import Claim, Memory
from graph.canon.entity import Entity
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.paging import LARGEST_PAGE
from graph.store.database import Database
from graph.surroundings.ties import by_name, entities_of
from graph.time.times import BEGINNING, Time, time_of

_MEMORIES = statement("queries/surroundings/memories")


class Means(StrEnum):
    PUBLIC = "PUBLIC"
    TOLD = "TOLD"
    OWN_MEMORY = "OWN_MEMORY"


@dataclass(frozen=True)
class Knower:
    # None for everyone.
    character: Entity | None
    how: Means
    since: Time | None


def view_of(view: View, character: str | None) -> View:
    """The same commit and time, as one character knows it or as the public does. The caller checks the right to it."""
    return view.common_to([character] if character else [])


def entity_knowers(database: Database, view: View, mention: str) -> list[Knower]:
    (entity,) = bind(database, view, [mention], None, "entity")
    return _knowers(database, view, _introductions(entity))


def claim_knowers(database: Database, view: View, claim: Claim) -> list[Knower]:
    """Nobody knows a claim before they know every entity that it refers to."""
    heard = claim.revelations
    for entity in entities_of(database, view, claim.entities).values():
        heard = _firsts(told_both(heard, _introductions(entity)))
    return _knowers(database, view, heard, claim.subject if isinstance(claim, Memory) else None)


def memories_of(database: Database, view: View, claim: Claim) -> list[Viewed]:
    return [Viewed.of(view, row) for row in database.run(_MEMORIES, ask=view.ask(uid=claim.uid), rows=LARGEST_PAGE)]


def _introductions(entity: Entity) -> list[Revelation]:
    return _firsts(each for name in entity.names for each in name.revelations)


def _firsts(revelations: Iterable[Revelation]) -> list[Revelation]:
    """Each hearer's first, unless everyone knew by then."""
    first: dict[str, Revelation] = {}
    for each in sorted(revelations, key=lambda each: (each.moment, each.hearer != ALL, each.precision)):
        if ALL not in first:
            first.setdefault(each.hearer, each)
    return list(first.values())


def _knowers(database: Database, view: View, heard: Iterable[Revelation], owner: str | None = None) -> list[Knower]:
    come = [each for each in heard if each.moment <= view.heard]
    characters = entities_of(database, view, (each.hearer for each in come if each.hearer != ALL))
    told = [(each, characters[each.hearer]) for each in come if each.hearer in characters]
    told.sort(key=lambda pair: (pair[0].moment, by_name(pair[1])))
    return [
        *(Knower(who, Means.OWN_MEMORY if who.uid == owner else Means.TOLD, _date(each)) for each, who in told),
        *(Knower(None, Means.PUBLIC, _date(each)) for each in come if each.hearer == ALL),
    ]


def _date(revelation: Revelation) -> Time | None:
    return None if revelation.moment == BEGINNING else time_of(revelation.moment, revelation.precision)
