import subprocess
import sys
import time
from pathlib import Path

import pytest

from cypher.statements import statement
from graph.access.viewer import ADMIN
from graph.archives.forking import fork_universe
from graph.errors import RefusedError
from graph.universes.jobs import sweep
from tests.graph.archives.copying import drawing, found, name_of, readings, remains
from tests.worlds import World, clock, codes, fact, state, unique

REVIEWS = "reviews { nodes { id status changes { nodes { status } } } }"
EVIDENCE = "sources { totalCount } stories { totalCount } tokens { totalCount }"


def totals(world):
    return {name: each["totalCount"] for name, each in world.universe(EVIDENCE).items()}


def hidden(store, name):
    rows = World(store, None).cypher("MATCH (n:Universe {name: $name}) RETURN n.uid AS uid", name=name)
    return World(store, rows[0]["uid"])


def test_a_fork_has_the_same_history_but_no_tokens_or_open_reviews(archivist, harbour):
    fork = archivist.fork(harbour)
    assert readings(fork, [2, 8]) == readings(harbour, [2, 8])
    assert drawing(fork) == drawing(harbour)
    assert totals(fork) == totals(harbour) | {"tokens": 0}
    assert found(fork, "cannon") == ["The cannon sounds."]

    theirs, ours = (each.universe(REVIEWS)["reviews"]["nodes"] for each in (harbour, fork))
    assert not {each["id"] for each in theirs} & {each["id"] for each in ours}
    assert [each["status"] for each in ours] == ["DISCARDED", *["COMMITTED"] * 8]
    assert [each["status"] for each in ours[1]["changes"]["nodes"]] == [*["COMMITTED"] * 11, "REJECTED"]
    assert fork.universe("commit(number: 8) { review { id } }")["commit"]["review"]["id"] == ours[1]["id"]


def test_a_fork_of_the_past_has_open_again_what_was_closed_later_and_goes_its_own_way(archivist, harbour):
    fork = archivist.fork(harbour, asOf=2)
    assert (fork.head, totals(fork)) == (2, {"sources": 1, "stories": 0, "tokens": 0})
    assert readings(fork, [2]) == readings(harbour, [2])
    assert found(fork, "smuggles") == []

    assert fork.write(state("Myra", "mood", "bold")) == 3
    assert fork.texts("Tam", "FACT") == ["He was born at sea."]
    assert (harbour.head, harbour.state("Mira", "mood")) == (8, "grim")
    assert fork.findings() == []


def test_a_fork_keeps_what_canon_cites_whatever_the_clocks_said(archivist, small):
    _, (passage,) = small.source("Mira is calm.")
    small.write(state("Mira", "mood", "calm", details={"evidence": [{"id": passage, "quote": "calm"}]}))
    small.cypher("MATCH (n:Source {universe: $universe}) SET n.created_at = n.created_at + duration('P1D')")
    assert archivist.fork(small, asOf=2).findings() == []


def test_a_fork_needs_a_free_name_and_a_commit_that_exists(archivist, small):
    def refused(**more):
        return codes(archivist.mutate("universeFork", **{"universe": small.id, "name": unique("Fork")} | more))

    assert refused(name=name_of(small).upper()) == ["NAME_TAKEN"]
    assert refused(name=" ") == ["INVALID"]
    assert refused(asOf=2) == refused(asOf=-1) == refused(universe="Nowhere") == ["NOT_FOUND"]
    assert archivist.fork(small, asOf=0).names() == []


def test_a_fork_is_invisible_until_complete_and_no_sweep_harms_it(store, admin, small):
    name, seen = unique("Fork"), []

    def look(stage, done, total):
        if stage.startswith("Drawing") and not seen:
            sweep(store)
            seen.append(fork := hidden(store, name))
            (review,) = fork.cypher("MATCH (n:Review {universe: $universe}) RETURN n.uid AS id")
            assert admin.run(f'{{ review(id: "{review["id"]}") {{ id }} }}') is None
            assert fork.universe("id") is None
            assert codes(admin.mutate("universeUndelete", universe=fork.id)) == ["NOT_FOUND"]
            ask = {"deleted": True, "only": fork.id}
            assert store.ask(statement("queries/universes/page"), [ask], rows=1)[0][0]["total"] == 0
            assert fork.id not in {row["uid"] for row in store.run(statement("queries/search/behind"), reader="any")}

    fork_universe(store, ADMIN, small.id, name, progress=look)
    assert seen[0].texts("Mira", "FACT") == ["She sails."]


def test_a_fork_that_loses_its_name_at_the_last_moment_leaves_nothing(store, admin, small):
    name, seen = unique("Fork"), []

    def overtake(stage, done, total):
        if stage.startswith("Drawing") and not seen:
            seen.append(hidden(store, name))
            admin.mutate("universeCreate", input={"name": name})

    with pytest.raises(RefusedError, match="already called"):
        fork_universe(store, ADMIN, small.id, name, progress=overtake)
    assert remains(seen[0]) == 0


STALLING = """
import sys
from graph.access.viewer import ADMIN
from graph.archives.forking import fork_universe
from graph.settings import Settings
from graph.store.migrations import open_store

def stall(stage, done, total):
    if stage.startswith("Drawing"):
        print("stalled", flush=True)
        sys.stdin.read()

fork_universe(open_store(Settings()), ADMIN, *sys.argv[1:], progress=stall)
"""


def test_the_fork_of_another_process_is_swept_away_only_once_that_is_killed(store, settings, small, monkeypatch):
    monkeypatch.setenv("CANONRY_NEO4J_URI", settings.neo4j_uri)
    monkeypatch.setenv("CANONRY_NEO4J_USER", settings.neo4j_user)
    monkeypatch.setenv("CANONRY_NEO4J_PASSWORD", settings.neo4j_password.get_secret_value())
    name, pipes = unique("Fork"), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", STALLING, small.id, name], cwd=Path(__file__).parents[3], **pipes
    ) as child:
        try:
            assert child.stdout.readline().strip() == b"stalled"
            fork = hidden(store, name)
            before = remains(fork)
            sweep(store)
            assert remains(fork) == before > 1
        finally:
            child.kill()
    # Neo4j takes a moment to notice that the connection has closed.
    for _ in range(300):
        sweep(store)
        if not remains(fork):
            break
        time.sleep(0.1)
    assert remains(fork) == 0


def test_undoing_a_copied_move_of_the_clock_discards_no_review_of_the_forks_own(archivist, world):
    world.write(clock("day 1"), {"scheduleEvent": {"title": "A bell.", "at": "day 2"}})
    moved = world.write(clock("day 3"))
    fork = archivist.fork(world)
    for mood in ("calm", "grim", "glad"):
        fork.propose(fact(None, f"The sea is {mood}."))
    assert fork.revert(moved)["commit"]
    assert fork.universe("forkedAt counts { openReviews }") == {"forkedAt": moved, "counts": {"openReviews": 3}}
