"""Reads the network of a view."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from cypher.statements import Statement, statement
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.errors import ErrorCode, refusal
from graph.network.roster import MEMBERSHIPS, Roster
from graph.network.scope import RollUp, Scope
from graph.network.ties import Node, Said, Strand, Tie, weave
from graph.store.database import Database, Row
from nlp.names import fold

MOST_RELATIONSHIPS = 100_000

_RELATIONSHIPS = statement("analytics/relationships")
_MEMBERSHIPS = statement("analytics/memberships")
_NODES = statement("analytics/nodes")


@dataclass(frozen=True, eq=False)
class Network:
    """Nodes go by their place, which follows their names. So no result depends on an id, or on anything unseen."""

    scope: Scope
    nodes: list[Node]
    ties: list[Tie]
    roster: Roster
    # The nodes, and the members that were rolled up into them.
    entities: Mapping[str, Node]

    @cached_property
    def tie_counts(self) -> Counter[int]:
        return Counter(end for tie in self.ties for end in tie.ends)

    def best_connected(self, most: int) -> tuple[list[int], list[Tie]]:
        """The nodes with the most ties, in their usual order, and the ties among them."""
        kept = set(sorted(range(len(self.nodes)), key=lambda node: -self.tie_counts[node])[:most])
        return sorted(kept), [tie for tie in self.ties if kept.issuperset(tie.ends)]

    def is_secret(self, strand: Strand) -> bool:
        """It would not be in the network that everyone sees, for its own sake or for that of what it rests on."""
        return any(
            said.secret or self.entities[said.subject].secret or self.entities[said.object].secret
            for said in (strand.said, *self.roster.memberships([strand]))
        )


def read_network(database: Database, scope: Scope) -> Network:
    view, is_rolled_up = scope.view, scope.roll_up is not RollUp.NONE
    # A member of another kind may yet be rolled up into one that is wanted.
    kinds = None if is_rolled_up else scope.kinds
    relationships = _claims(database, _RELATIONSHIPS, view.ask(types=_list(scope.types), kinds=_list(kinds)))
    memberships = _claims(database, _MEMBERSHIPS, view.ask(types=MEMBERSHIPS)) if is_rolled_up else []
    entities = _entities(database, view, [*relationships, *memberships])
    roster = Roster(entities, memberships, scope.roll_up)
    strands = list(islice(roster.strands(relationships), MOST_RELATIONSHIPS + 1))
    _check_size(len(strands))
    if scope.kinds is not None:
        strands = [each for each in strands if {entities[each.source].kind, entities[each.target].kind} <= scope.kinds]
    return Network(scope, *weave(entities, strands, scope.sign), roster, entities)


def ties_of(database: Database, network: Network, mention: str | None) -> list[Tie]:
    """One entity's, or all."""
    if mention is None:
        return network.ties
    (entity,) = bind(database, network.scope.view, [mention], None, "of")
    return [tie for tie in network.ties if any(network.nodes[end].uid == entity.uid for end in tie.ends)]


def _list(names: Iterable[str] | None) -> list[str] | None:
    return None if names is None else sorted(names)


def _check_size(size: int) -> None:
    if size > MOST_RELATIONSHIPS:
        message = f"A network is made of at most {MOST_RELATIONSHIPS:,} relationships. Narrow it by kinds or types."
        raise refusal(ErrorCode.TOO_LARGE, message, "types")


def _claims(database: Database, query: Statement, ask: Row) -> list[Said]:
    rows = database.run(query, ask=ask, rows=MOST_RELATIONSHIPS + 1)
    _check_size(len(rows))
    return [Said(**row) for row in rows]


def _entities(database: Database, view: View, claims: Sequence[Said]) -> dict[str, Node]:
    """By name, and namesakes by age."""
    uids = list({uid for each in claims for uid in (each.subject, each.object)})
    rows = database.run(_NODES, ask=view.ask(), uids=uids) if uids else []
    rows.sort(key=lambda row: (fold(row["name"]), row["name"], row["kind"], row["age"]))
    return {row["uid"]: Node(row["uid"], row["name"], row["kind"], row["secret"]) for row in rows}
