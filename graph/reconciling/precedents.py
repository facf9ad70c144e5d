"""What has been proposed or decided before."""

import json
from collections.abc import Mapping

from cypher.statements import statement
from graph.gate.models import ChangeStatus
from graph.ids import derived_id
from graph.reconciling.findings import Concern, key_of
from graph.store.database import Database

_PRECEDENTS = statement("queries/reconciling/precedents")


class Precedents:
    """A finding that was committed and is found again was reverted, which is as good as rejected."""

    def __init__(self, database: Database, universe: str, merged: Mapping[str, str], since: int = -1) -> None:
        # The keys of findings.
        self.decided: set[str] = set()
        self.waiting: set[str] = set()
        # The entities that were given a name with `distinct`.
        self.namesakes: set[str] = set()
        self._merged = merged
        for row in database.run(_PRECEDENTS, universe=universe, serial=since):
            change = row["change"]
            keys = self.waiting if change["status"] == ChangeStatus.OPEN else self.decided
            if change["finding"]:
                keys.add(self._key(*change["finding"].split(" ")))
            (name, body), *_ = json.loads(change["input"]).items()
            pins, minted = json.loads(change["pins"] or "{}"), derived_id("ent", change["uid"])
            if name == "mergeEntities" and pins.keys() >= {"duplicate", "into"}:
                keys.add(self._key(Concern.MERGE, pins["duplicate"], pins["into"]))
            elif change["status"] == ChangeStatus.COMMITTED:
                if name == "splitEntity":
                    keys.add(self._key(Concern.MERGE, pins["entity"], minted))
                elif body.get("distinct"):
                    self.namesakes.add(pins.get("entity", minted))

    def _key(self, concern: str, *about: str) -> str:
        """What was decided of an entity holds for the one that it has since been merged into."""
        return key_of(concern, *(self._merged.get(each, each) for each in about))
