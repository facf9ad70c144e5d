"""Reads many states of a few entities at once."""

from collections.abc import Sequence

from cypher.statements import statement
from graph.canon.view import View
from graph.canon.vocabulary import state_slot
from graph.store.database import Database

_HELD = statement("queries/state/held")
_HELD_AS_HEARD = statement("queries/state/held_as_heard")


def states_of(
    database: Database, view: View, entities: Sequence[str], keys: Sequence[str]
) -> dict[str, dict[str, str]]:
    """Each entity's current values under those keys, in one seek of an index for each."""
    slots = {state_slot(entity, key): (entity, key) for entity in entities for key in keys}
    states: dict[str, dict[str, str]] = {entity: {} for entity in entities}
    query = _HELD if view.sees_all else _HELD_AS_HEARD
    for row in database.run(query, ask=view.ask(), slots=list(slots)) if slots else ():
        entity, key = slots[row["slot"]]
        states[entity][key] = row["value"]
    return states
