"""How much a database holds."""

from dataclasses import dataclass

from neo4j.exceptions import DriverError, Neo4jError

from cypher.statements import statement
from graph.errors import CanonryError
from graph.store.database import Store

_TOTALS = statement("queries/checkup/totals")


@dataclass(frozen=True)
class Totals:
    universes: int
    commits: int


def totals_if_up(store: Store) -> Totals | None:
    try:
        return Totals(**store.run(_TOTALS)[0])
    except (CanonryError, DriverError, Neo4jError):
        return None
