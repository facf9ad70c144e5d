"""The bare driver's side of a write: it stores again, in a shadow of the universe, all that a commit stored."""

from collections import Counter
from contextlib import contextmanager

from graph.ids import new_id

TIE = "TRADES_WITH"

_SHADOW = """CREATE (head {latest: 0}) WITH head
CALL () {
  MATCH (entity:Identity) WHERE entity.universe = $universe AND entity.uid IS NOT NULL
  CREATE (:Identity {universe: $shadow, uid: entity.uid})
}
RETURN elementId(head) AS head"""
_READ = """MATCH (commit:Commit {universe: $universe, number: $number}), (review:Review {uid: commit.review})
RETURN properties(commit) AS commit, properties(review) AS review,
  COLLECT {
    MATCH (change:Change) WHERE change.review = review.uid AND change.position IS NOT NULL
    RETURN properties(change) ORDER BY change.position
  } AS changes,
  COLLECT {
    MATCH (record:Record {universe: $universe, since: $number}) RETURN properties(record) ORDER BY record.order
  } AS records"""
_EDGES = """MATCH (record:Record {universe: $universe, since: $number})
CALL (record) {
  MATCH (record)-[edge]->(end) RETURN edge, end
  UNION ALL
  MATCH (record)-[:ABOUT {entity: record.subject}]->()-[edge {claim: record.uid}]->(end) RETURN edge, end
}
RETURN record.uid, labels(record), type(edge), edge {.*, universe: null}, end.uid"""
_WRITE = f"""MATCH (head) WHERE elementId(head) = $head SET head.latest = $number
FOREACH (row IN $commits | CREATE (commit:Commit) SET commit = row)
FOREACH (row IN $reviews | CREATE (review:Review) SET review = row)
FOREACH (row IN $changes | CREATE (change:Change) SET change = row)
WITH head
CALL () {{
  UNWIND $facts AS row
  MATCH (subject:Identity {{universe: row.universe, uid: row.subject}})
  CREATE (claim:Record:Claim:Fact) SET claim = row
  CREATE (claim)-[:ABOUT {{universe: row.universe, entity: row.subject, order: row.order}}]->(subject)
}}
CALL () {{
  UNWIND $ties AS row
  MATCH (subject:Identity {{universe: row.universe, uid: row.subject}})
  MATCH (object:Identity {{universe: row.universe, uid: row.object}})
  CREATE (claim:Record:Claim:Relationship) SET claim = row
  CREATE (claim)-[:ABOUT {{universe: row.universe, entity: row.subject, order: row.order}}]->(subject),
    (claim)-[:ABOUT {{universe: row.universe, entity: row.object, order: row.order}}]->(object),
    (subject)-[:{TIE} {{claim: row.uid, secret: row.secret}}]->(object)
}}"""
# Each by an index, so that the size of the database does not matter.
_LEFT = (
    "(review:Review), (left:Change) WHERE review.universe = $shadow AND review.number IS NOT NULL"
    " AND left.review = review.uid AND left.position IS NOT NULL",
    *(
        f"(left:{label}) WHERE left.universe = $shadow AND left.{key} IS NOT NULL"
        for label, key in (("Review", "number"), ("Commit", "number"), ("Record", "since"), ("Identity", "uid"))
    ),
    "(left) WHERE elementId(left) = $head",
)
_DERIVED = {"SearchEntry", "Embedding", "SearchBookmark"}


class Shadow:
    def __init__(self, world):
        self._session, self._original, self.universe = world.session, world.universe, new_id("shadow")
        self.head = self._session.run(_SHADOW, universe=world.universe, shadow=self.universe).single()["head"]

    def rows(self, number, *, claims_alone=False):
        """What a commit stored, as the shadow is to have it."""
        stored = self._session.run(_READ, universe=self._original, number=number).single()
        here, review = {"universe": self.universe}, new_id("shadow")
        kept = {
            "commits": [stored["commit"] | here | {"review": review}],
            "reviews": [stored["review"] | here | {"uid": review}],
            "changes": [change | {"review": review} for change in stored["changes"]],
        }
        return {
            "number": number,
            "facts": [record | here for record in stored["records"] if record["kind"] == "FACT"],
            "ties": [record | here for record in stored["records"] if record["kind"] == "RELATIONSHIP"],
            **({name: [] for name in kept} if claims_alone else kept),
        }

    def write(self, rows):
        self._session.run(_WRITE, head=self.head, **rows).consume()

    def census(self):
        """How many nodes have each label, and edges each type, leaving out what search derives afterwards."""
        labels = set(self._session.run("CALL db.labels()").value()) - _DERIVED
        patterns = [f"(:`{label}`)" for label in labels]
        patterns += [f"()-[:`{type}`]->()" for type in self._session.run("CALL db.relationshipTypes()").value()]
        return Counter({each: self._session.run(f"MATCH {each} RETURN count(*)").single()[0] for each in patterns})

    def check(self, commit):
        """Make a commit and its copy. Both must add the same nodes and edges, and so the same index entries."""
        before = self.census()
        number = commit()
        between, rows = self.census(), self.rows(number)
        self.write(rows)
        assert self.census() - between == between - before, (self.census() - between, between - before)
        assert self._edges(self.universe, number) == self._edges(self._original, number)
        return number

    def _edges(self, universe, number):
        rows = self._session.run(_EDGES, universe=universe, number=number)
        return sorted((uid, sorted(labels), type, end, sorted(edge.items())) for uid, labels, type, edge, end in rows)

    def remove(self):
        for left in _LEFT:
            deleting = f"MATCH {left} CALL (left) {{ DETACH DELETE left }} IN TRANSACTIONS OF 5000 ROWS"
            self._session.run(deleting, shadow=self.universe, head=self.head).consume()


@contextmanager
def shadow_of(world):
    shadow = Shadow(world)
    try:
        yield shadow
    finally:
        shadow.remove()
