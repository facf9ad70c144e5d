"""House rules as play uses them. The caller has already been given the scene."""

from collections import Counter
from collections.abc import Sequence

from cypher.statements import statement
from graph.house_rules.models import HouseRule
from graph.store.database import Database, Transaction

_IN_FORCE = statement("queries/house_rules/in_force")
_USE = statement("queries/house_rules/use")


def rules_in_force(database: Database, universe: str, story: str, scene: str) -> list[HouseRule]:
    """Newest first."""
    rows = database.run(_IN_FORCE, universe=universe, story=story, scene=scene)
    return [HouseRule.from_row(row["rule"]) for row in rows]


def note_use(transaction: Transaction, universe: str, uids: Sequence[str]) -> None:
    """An id counts as often as it is given."""
    if uids:
        uses = [{"uid": uid, "times": times} for uid, times in Counter(uids).items()]
        transaction.run(_USE, universe=universe, uses=uses)
