"""Finds what breaks a universe's invariants. The gate keeps them, so a finding means a hand edit or a bug."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from neomodel.exceptions import NeomodelException

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.audit.files import faults_of_assets
from graph.audit.present import Present, stored_records
from graph.canon.claims import Claim, Placement
from graph.canon.records import Attributed, Ending, EntityRecord, Record, Told
from graph.canon.tree import climb
from graph.errors import listed, quoted
from graph.gate.seals import closing, opening, seal
from graph.store.database import Database, Row, Store, Transaction
from graph.time.plans import Plan
from graph.universes.lock import under_lock
from graph.universes.models import Universe

_COMMITS = statement("queries/audit/commits")
_EVIDENCE = statement("queries/audit/evidence")
_PROJECTION = statement("queries/audit/projection")
MOST_FINDINGS = 200


@dataclass(frozen=True)
class Finding:
    check: str
    message: str


def verify(store: Store, viewer: Viewer, universe: str) -> list[Finding]:
    """Holds the universe's lock, since the projection has no past to read a snapshot from."""
    viewer.must_keep("verify a universe")

    def check(transaction: Transaction, locked: Universe) -> list[Finding]:
        return list(islice(findings_of(transaction, locked), MOST_FINDINGS))

    return list(islice(chain(under_lock(store, universe, check), asset_findings(store, universe)), MOST_FINDINGS))


def asset_findings(database: Database, universe: str) -> Iterator[Finding]:
    return (Finding("assets", fault) for fault in faults_of_assets(database, universe))


def findings_of(database: Database, universe: Universe) -> Iterator[Finding]:
    commits = {row["number"]: row for row in database.run(_COMMITS, universe=universe.uid)}
    if odd := sorted(commits.keys() ^ set(range(1, universe.head + 1))):
        yield Finding(
            "commits", f"The head is {universe.head}, but these are missing or beyond it: {listed(map(str, odd))}."
        )

    present, referred, supersessions = Present(database, universe), dict[str, str](), set[tuple[str, str]]()
    previous: Record | None = None
    marks = Counter[int]()
    for row in stored_records(database, universe.uid):
        stored = row["record"]
        marks[stored["since"]] += opening(stored)
        if isinstance(stored.get("until"), int):
            marks[stored["until"]] += closing(stored["uid"], stored["since"])
        try:
            record = Record.from_row(row["record"])
            whole = record.but()
            whole.derive()
            intact = whole.to_row() == row["record"] and set(row["labels"]) == set(record.inherited_labels())
        except (NeomodelException, KeyError, TypeError, AttributeError):
            intact = False
        if not intact:
            yield Finding("records", f"{row['record']['uid']} of commit {row['record']['since']} was altered.")
            continue
        yield from _check_record(record, previous, row, universe.head)
        present.add(previous := record)
        supersessions.update((record.uid, uid) for kind, uid in row["edges"] if kind == "SUPERSEDES")
        if record.until is None and isinstance(record, Claim | Plan):
            referred.update(dict.fromkeys(record.entities, record.uid))

    yield from _check_commits(commits, marks)
    yield from _check_evidence(database, universe.uid)
    for uid, claim in referred.items():
        if present.entity(uid) is None:
            yield Finding("references", f"{claim} refers to {uid}, which does not exist.")
    yield from (Finding("names", f"{uid} has no name.") for uid in present.nameless())
    yield from _check_tree(present.placements())
    for later, earlier in sorted(supersessions ^ present.supersessions()):
        yield Finding("projection", f"The SUPERSEDES edge from {later} to {earlier} is missing or outdated.")
    yield from _check_projection(database, present)


def _check_commits(commits: dict[int, Row], marks: Counter[int]) -> Iterator[Finding]:
    for number, commit in sorted(commits.items()):
        if commit["seal"] not in (None, seal([marks[number]])):
            yield Finding("records", f"A record of commit {number} was edited, added or deleted. Restore an archive.")
        if not commit["has_review"]:
            yield Finding("commits", f"The review of commit {number} is missing.")


def _check_evidence(database: Database, universe: str) -> Iterator[Finding]:
    for row in database.run(_EVIDENCE, universe=universe):
        if row["title"] is None:
            yield Finding("evidence", f"The source or scene {row['uid']} is missing, though its text is there.")
        elif row["found"] != row["expected"]:
            yield Finding("evidence", f"{quoted(row['title'])} has {row['found']} of its {row['expected']} passages.")
        else:
            counts = f"{row['withdrawn']} withdrawn passages, and should have {row['expected_withdrawn']}"
            yield Finding("evidence", f"{quoted(row['title'])} has {counts}.")


def _check_record(record: Record, previous: Record | None, row: Row, head: int) -> Iterator[Finding]:
    if not 1 <= record.since < (record.until or head + 1) or (record.until or 0) > head:
        yield Finding("records", f"{record.uid} is open from commit {record.since} until {record.until}.")
    if previous and previous.uid == record.uid and (previous.until or head + 1) > record.since:
        yield Finding("records", f"{record.uid} has two records at commit {record.since}.")
    drawn = Counter((kind, uid) for kind, uid in row["edges"] if kind not in ("SUPERSEDES", "RETCONS"))
    implied = Counter(_implied_edges(record))
    for kind, uid in (drawn - implied) + (implied - drawn):
        yield Finding("edges", f"The {kind} edge from {record.uid} to {uid} is missing or not its own.")
    for quote in row["misquoted"]:
        yield Finding("evidence", f"{record.uid} quotes {quoted(quote)}, which its passage does not say.")
    if isinstance(record, Placement) and not row["was_inside"]:
        yield Finding("edges", f"The WAS_INSIDE edge from {record.subject} to {record.object} is missing.")


def _implied_edges(record: Record) -> Iterator[tuple[str, str]]:
    if isinstance(record, EntityRecord):
        yield "DESCRIBES", record.uid
        if record.merged_into:
            yield "MERGED_INTO", record.merged_into
    if isinstance(record, Told):
        yield from (("KNOWN_TO", uid) for uid in record.known_to)
    if isinstance(record, Attributed):
        yield from (("SUPPORTED_BY", uid) for uid in record.passages)
    if isinstance(record, Claim):
        yield from (("ABOUT", uid) for uid in record.entities)
        yield from (("RESTS_ON", uid) for uid in record.depends_on)
    if isinstance(record, Plan):
        yield from (("CANON_CONCERNS", uid) for uid in record.entities)
    if isinstance(record, Ending):
        yield "ENDS_CLAIM", record.claim


def _check_tree(placements: dict[str, Placement]) -> Iterator[Finding]:
    for start in list(placements):
        above, loop = climb(start, placements.get)
        if loop:
            yield Finding("tree", f"These are inside one another: {listed(str(each.subject) for each in loop)}.")
        for climbed in above:
            del placements[str(climbed.subject)]


def _check_projection(database: Database, present: Present) -> Iterator[Finding]:
    expected = {
        row["uid"]: row | {"labels": sorted(row["labels"]), "edges": []} for row in present.projected_entities()
    }
    for edge in present.projected_edges():
        if edge["subject"] in expected:
            expected[edge["subject"]]["edges"].append([edge["type"], edge["object"], edge["properties"]])
    for row in database.run(_PROJECTION, universe=present.universe):
        uid = row["properties"]["uid"]
        rebuilt = expected.pop(uid, None)
        if rebuilt is None:
            yield Finding("projection", f"{uid} has no records.")
        elif (sorted(row["labels"]), row["properties"]) != (rebuilt["labels"], rebuilt["properties"]):
            yield Finding("projection", f"The node of {uid} differs from its records.")
        elif _sorted(row["edges"]) != _sorted(rebuilt["edges"]):
            yield Finding("projection", f"The edges of {uid} differ from its claims.")
    yield from (Finding("projection", f"{uid} has no node.") for uid in expected)


def _sorted(edges: list[list[Row]]) -> list[list[Row]]:
    return sorted(edges, key=lambda edge: str(edge[2].get("claim")))
