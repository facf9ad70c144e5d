import re
from functools import partial
from itertools import product

import pytest

from cypher.statements import CANON, ROOT, statement, statements
from graph.canon.claim_reads import ClaimList, claim_pages, last_in_slots
from graph.canon.entity_reads import EntityList, entity_pages
from graph.canon.view import View
from graph.canon.vocabulary import state_slot
from graph.gate.committing import write_canon
from graph.paging import Page
from tests.worlds import World, character, dated, relate, secret, state

STATEMENTS = [*statements("analytics"), *statements("canon"), *statements("queries")]
# These do not grow with the worlds.
FEW = ("Universe", "Multiverse", "Archetype", "Card", "GameSystem", "Migration")


def operators(plan):
    yield plan
    for child in plan.get("children", ()):
        yield from operators(child)


def test_every_statement_says_what_it_does_and_is_used():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT.parent / "graph").rglob("*.py"))
    for each in STATEMENTS:
        assert (ROOT / f"{each.name}.cypher").read_text(encoding="utf-8").startswith("// ")
        assert each.name.replace(CANON, "{CANON}") in source
    pasted = set(re.findall(r"<<(\w+)\(", "".join(path.read_text(encoding="utf-8") for path in ROOT.rglob("*.cypher"))))
    assert pasted == {path.stem for path in (ROOT / "fragments").iterdir()}


def test_a_statement_takes_exactly_the_parameters_that_it_declares(store, tmp_path, monkeypatch):
    with pytest.raises(TypeError, match=r"cypher/queries/tokens/by_digest.cypher takes \['digest'\]"):
        store.run(statement("queries/tokens/by_digest"), hash="x")
    monkeypatch.setattr("cypher.statements.ROOT", tmp_path)
    (tmp_path / "careless.cypher").write_text("// Forgets one.\n// $a: declared\nRETURN $a, $b\n")
    with pytest.raises(ValueError, match=r"careless\.cypher declares"):
        statement("careless")


def test_no_statement_scans_what_grows_with_a_world(store):
    scans = []
    for each in STATEMENTS:
        if not each.name.startswith("queries/schema/"):
            plan = store.driver.execute_query(f"EXPLAIN {each.text}").summary.plan
            found = (step["args"].get("Details", "") for step in operators(plan) if "Scan" in step["operatorType"])
            scans += [(each.name, details) for details in found if not details.endswith(FEW)]
    assert scans == []


def hits(store, read):
    """The database hits of the statements that a read runs: a cost that needs no clock."""
    ran = []
    store.observers.append(lambda *call: ran.append(call))
    try:
        read()
    finally:
        store.observers.pop()
    # Those that create would clash with what they have just made, and look nothing up that could grow.
    repeatable = [call for call in ran if not call[0].name.endswith(("/canonize", "/commit"))]
    with store.driver.session() as session, session.begin_transaction() as transaction:
        profiles = [
            transaction.run(f"PROFILE {each.text}", values).to_eager_result().summary.profile
            for each, values in repeatable
        ]
        transaction.rollback()
    return sum(step["dbHits"] for profile in profiles for step in operators(profile))


@pytest.fixture(scope="module")
def sizes(store):
    """A hub with a few ties and states, and one with many."""
    made = []
    for size in (20, 400):
        world = World.create(store)
        changes = [character("Hub"), *(character(f"Spoke {n}") for n in range(size))]
        changes += [
            each for n in range(size) for each in (state("Hub", "count", str(n)), relate(f"Spoke {n}", "KNOWS", "Hub"))
        ]
        write_canon(store, world.viewer, world.id, "A hub", changes)
        made.append((world.id, world.entity("Hub")["id"]))
    return made


READS = {
    "slot": lambda store, view, hub: last_in_slots(store, [(view, state_slot(hub, "count"))]),
    "hub's claims": lambda store, view, hub: claim_pages(store, [(ClaimList(view, hub), Page(5))]),
    "claims": lambda store, view, hub: claim_pages(store, [(ClaimList(view), Page(5))]),
    "entities": lambda store, view, hub: entity_pages(store, [(EntityList(view), Page(5))]),
}


@pytest.mark.parametrize("sees_all", [True, False], ids=["keeper", "player"])
@pytest.mark.parametrize("name", READS)
def test_a_first_page_costs_the_same_however_long_the_list(store, sizes, name, sees_all):
    few, many = (
        hits(store, lambda u=universe, h=hub: READS[name](store, View(u, 1, sees_all), h)) for universe, hub in sizes
    )
    assert 0 < many <= few * 1.1


def commit_and_undo(world):
    commit = world.write(state("Spoke 3", "mood", "calm"), character("Newcomer", parent="Spoke 4"))
    world.universe(f"diff(from: {commit - 1}) {{ totalCount }} commits(first: 1) {{ totalCount }}")
    world.revert(commit)


OPERATIONS = {
    "entity page": lambda world: world.entity(
        "Spoke 3",
        "ancestors { name } children { totalCount } claims { totalCount nodes { text } } history { totalCount }",
    ),
    "prefix": lambda world: world.canon('entities(prefix: "hu") { totalCount nodes { name } }'),
    "commit, diff and revert": commit_and_undo,
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_everyday_operation_costs_the_same_in_a_larger_world(store, sizes, name):
    few, many = (hits(store, lambda u=universe: OPERATIONS[name](World(store, u))) for universe, _ in sizes)
    assert 0 < many <= few * 1.1


HISTORIES = {
    "public": lambda n: None,
    "dated": lambda n: dated(f"day {n + 1}"),
    "kept from all": lambda n: secret(),
    "told to another": lambda n: secret("Anne"),
    "told to the reader": lambda n: secret("Sally"),
}


def test_reading_a_state_costs_the_same_however_often_it_changed(store):
    world = World.create(store)
    keys = {(name, size): f"{name} {size}" for name in HISTORIES for size in (3, 60)}
    first = world.write(character("Sally"), character("Anne"), *(state("Anne", key, "first") for key in keys.values()))
    world.write(
        *(
            state("Anne", key, str(n), details=HISTORIES[name](n))
            for (name, size), key in keys.items()
            for n in range(size)
        )
    )
    for reader, view in product((world, world.player("Sally")), ({}, {"as_of": first}, {"at": "day 2"})):
        ran = [hits(store, partial(reader.state, "Anne", key, **view)) for key in keys.values()]
        assert all(0 < many <= few * 1.1 for few, many in zip(ran[::2], ran[1::2], strict=True)), (view, ran)
