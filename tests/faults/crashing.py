"""Rounds in which the API process or Neo4j is killed in the middle of some work, and everything is then checked."""

from dataclasses import dataclass
from random import Random

import httpx
import psutil
from neo4j import GraphDatabase

from graph.server.address import locate
from graph.server.managed import ManagedServer
from graph.server.process import alive
from tests.faults.ledger import Ledger
from tests.faults.serving import ReplyError, Served, until
from tests.faults.works import SHAPE, WORKS, lay_original
from tests.worlds import unique

API, NEO4J = "API process", "Neo4j"

# From the start of a statement to the kill: so before it arrives, while it runs, and while its transaction commits.
_LONGEST_FUSE_SECONDS = 0.02
# Less than the five minutes between sweeps: coming back must set one off.
_SWEEP_SECONDS = 200
_HIDDEN = "MATCH (universe:Universe) WHERE universe.hidden_by IS NOT NULL RETURN count(*)"
_ORPHANS = """
MATCH (node) WHERE node.universe IS NOT NULL
WITH DISTINCT node.universe AS uid WHERE NOT EXISTS { (:Universe {uid: uid}) } RETURN count(*)"""


@dataclass(frozen=True)
class Round:
    victim: str
    work: str
    statement: int
    statements: int
    is_mid_work: bool


class Crashes:
    """Neo4j can be killed only if it is the home's own."""

    def __init__(self, settings, seed):
        self._settings, self._random, self._original = settings, Random(seed), unique("Original")
        outside = {"neo4j_uri": settings.neo4j_uri, "neo4j_user": settings.neo4j_user} if settings.neo4j_uri else {}
        if outside:
            outside["neo4j_password"] = settings.neo4j_password.get_secret_value()
        self.served = Served(settings.home, ("-m", "tests.faults.fused"), **outside)
        self.ledgers, self._rehearsed, self._finished = [], {}, []

    def __enter__(self):
        try:
            lay_original(self.served.start().caller, self._original)
        except BaseException:
            self.served.stop()
            raise
        return self

    def __exit__(self, *failure):
        self.served.stop()

    def round(self, victim, kind):
        statements, whole = self._rehearsal(kind)
        number = len(self.ledgers) + 1
        statement, seconds = self._random.randint(1, statements), self._random.uniform(0, _LONGEST_FUSE_SECONDS)
        self.ledgers.append(ledger := Ledger(self.served.caller, unique(f"Ledger {number}")))
        work = WORKS[kind](unique(f"Round {number}"), self._original)
        work.prepare(self.served.caller)
        process = psutil.Process(
            self.served.process.pid if victim == API else ManagedServer(self._settings).status().pid
        )

        with ledger.growing(self.served.origin):
            is_acknowledged = self._attempt(work, {"Fuse": f"{process.pid} {statement} {seconds}"})
            if is_acknowledged and alive(process):
                # It took fewer statements than its rehearsal, or ended before the fuse did.
                process.kill()
            until(lambda: not alive(process), f"The death of {victim}", 30)
        if victim == API:
            self.served.stop()
            self.served.start()
        # Nothing here starts Neo4j: that is for the server to do.
        until(self.served.caller.is_healthy, "The return of Neo4j")

        until(lambda: not self._count(_HIDDEN), "The clearing away of a half-made universe", _SWEEP_SECONDS)
        ledger.check(self.served.caller)
        work.check(self.served.caller, is_acknowledged, whole)
        self._finished.append((work, whole))
        return Round(victim, kind, statement, statements, not is_acknowledged)

    def audit(self):
        """No later crash has undone an earlier round."""
        caller = self.served.caller
        for ledger in self.ledgers:
            ledger.check(caller)
        for work, whole in self._finished:
            assert caller.universe(work.name, SHAPE) == whole, f"{work.name} has changed."
        for each in (*self.ledgers, *(work for work, _ in self._finished)):
            assert caller.universe(each.name, "verify { message }") == {"verify": []}, f"{each.name} does not verify."

    def audit_the_database(self):
        """For one that nobody else uses."""
        names = 1 + len(self._rehearsed) + len(self.ledgers) + len(self._finished)
        found = self.served.caller.ask("{ universes { totalCount } }")["totalCount"]
        assert found == names, "A universe is there unasked."
        assert not self._count(_ORPHANS), "There are nodes of a universe that is gone."
        errors = [each for each in self.served.complaints() if not each.startswith("WARNING")]
        assert not errors, errors

    def _attempt(self, work, headers):
        try:
            work.do(self.served.caller, headers)
        except httpx.TransportError:
            return False
        except ReplyError as error:
            if error.code != "UNAVAILABLE":
                raise
            return False
        return True

    def _rehearsal(self, kind):
        """How many statements the work takes when nothing dies, and what it makes."""
        if kind not in self._rehearsed:
            caller, work, replies = self.served.caller, WORKS[kind](unique("Rehearsal"), self._original), []
            work.prepare(caller)
            caller.http.event_hooks["response"].append(replies.append)
            work.do(caller, {"Fuse": "0 0 0"})
            caller.http.event_hooks["response"].clear()
            whole = caller.universe(work.name, SHAPE)
            assert whole["head"], whole
            self._rehearsed[kind] = int(replies[0].headers["statements"]), whole
        return self._rehearsed[kind]

    def _count(self, cypher):
        address = locate(self._settings)
        with GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver:
            return driver.execute_query(cypher).records[0][0]
