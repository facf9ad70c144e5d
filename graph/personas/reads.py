"""Which character each persona is, in one view."""

from collections.abc import Sequence
from dataclasses import dataclass

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.library.models import Persona
from graph.library.personas import library_default
from graph.library.traits import EntityKind
from graph.personas.models import PersonaPart
from graph.store.database import Database

_PARTS = statement("queries/personas/parts")


@dataclass(frozen=True)
class Part:
    persona: Persona
    tie: PersonaPart
    # None if the view has no such character.
    character: Entity | None


def _ties(database: Database, universes: Sequence[str]) -> list[list[tuple[Persona, PersonaPart]]]:
    answers = database.ask(_PARTS, [{"universe": each} for each in universes])
    return [[(Persona.from_row(row["persona"]), PersonaPart.from_row(row["part"])) for row in rows] for rows in answers]


def parts_in(database: Database, views: Sequence[View]) -> list[list[Part]]:
    ties = _ties(database, [view.universe for view in views])
    asks = [(view, tie.entity) for view, its in zip(views, ties, strict=True) for _, tie in its]
    found = (each if each and each.kind == EntityKind.CHARACTER else None for each in entities_by_id(database, asks))
    return [[Part(persona, tie, next(found)) for persona, tie in its] for its in ties]


def defaults_in(database: Database, universes: Sequence[str]) -> list[Persona | None]:
    """Each universe's own default, or else the library's."""
    every = _ties(database, universes)
    preferred = [{tie.preferred_at: persona for persona, tie in its if tie.preferred_at} for its in every]
    fallback = None if all(preferred) else library_default(database)
    return [its[max(its)] if its else fallback for its in preferred]


def listed_parts(database: Database, asks: Sequence[tuple[Viewer, View]]) -> list[list[Part]]:
    for viewer, _ in asks:
        viewer.must_keep("list personas")
    return parts_in(database, [view for _, view in asks])


def listed_defaults(database: Database, asks: Sequence[tuple[Viewer, str]]) -> list[Persona | None]:
    for viewer, _ in asks:
        viewer.must_keep("read personas")
    return defaults_in(database, [universe for _, universe in asks])
