"""What the gate costs, in round trips and in records read, which need no clock."""

from contextlib import contextmanager

import pytest

from graph.gate import readiness
from tests.cypher.test_statements import hits
from tests.worlds import World, character, clock, codes, fact, location, move, relate, secret, state

PAIR = [character("Anne"), character("Sally")]
MIXED = [
    location("Mill"),
    character("Bo", parent="Mill", details=secret("Anne")),
    character("Anne", aliases=["Annie"], description="A miller."),
    state("Annie", "mood", "glad"),
    state("Anne", "mood", "cross", details=secret()),
    relate("Bo", "ALLY_OF", "Sally"),
    relate("Sally", "ALLY_OF", "Bo"),
    move("Sally", "Mill"),
    fact("Sally", "She fears geese.", details={"validFrom": "day 3"}),
]


@contextmanager
def statements_run(world):
    names = []
    world.store.observers.append(lambda statement, _: names.append(statement.name.rpartition("/")[2]))
    try:
        yield names
    finally:
        world.store.observers.pop()


def staged(world, *changes):
    return world.mutate("reviewOpen", "review { id }", universe=world.id, title="A load", changes=changes)["review"]


def committed(world, review, **more):
    return world.mutate("reviewCommit", "commit { number }", review=review["id"], **more)


@pytest.fixture
def every_review_is_long(monkeypatch):
    monkeypatch.setattr(readiness, "FEWEST", 1)


def test_one_change_takes_a_few_round_trips(world):
    world.write(*PAIR)
    for change, most in (
        (fact("Anne", "She sings."), 7),
        (relate("Anne", "KNOWS", "Sally"), 7),
        (state("Anne", "a", "b"), 8),
    ):
        with statements_run(world) as names:
            world.write(change)
        assert len(names) <= most, names


def test_many_changes_take_no_more_round_trips_than_a_few(world):
    world.write(*PAIR)
    counts = []
    for names in (["A", "B"], [f"Extra {n}" for n in range(40)]):
        changes = [
            each
            for name in names
            for each in (character(name, parent="Anne"), relate(name, "KNOWS", "Sally"), state("Sally", name, "yes"))
        ]
        with statements_run(world) as run:
            committed(world, staged(world, *changes))
        counts.append(len(run))
    assert counts[0] == counts[1]


@pytest.mark.usefixtures("every_review_is_long")
def test_a_review_committed_at_once_is_planned_once_and_says_what_it_would_have(store):
    told = []
    for is_at_once in (True, False):
        world = World.create(store)
        world.write(*PAIR, state("Anne", "mood", "calm"))
        review = staged(world, *MIXED)
        if not is_at_once:
            staged(world, fact("Anne", "Another review."))
        with statements_run(world) as names:
            assert committed(world, review)["commit"] == {"number": 2}
        assert ("by_name" not in names) == is_at_once
        assert world.findings() == []
        claims = world.canon("claims(status: [CURRENT, PAST]) { nodes { text status visibility validFrom } }")
        told.append((claims, world.now(), world.changes(review, "status summary commit effectCount")))
    assert told[0] == told[1]


@pytest.mark.usefixtures("every_review_is_long")
def test_whatever_happens_after_staging_counts_in_the_commit(world):
    world.write(*PAIR)
    review = staged(world, state("Anne", "mood", "glad"))
    world.write(state("Anne", "mood", "cross"))
    assert codes(committed(world, review)) == ["STALE"]

    for how in ("marked", "rejected", "left out"):
        review = staged(world, state("Anne", how, "yes"), state("Sally", how, "yes"))
        hers, sallys = (each["id"] for each in world.changes(review))
        if how == "marked":
            world.mutate("reviewMark", "review { id }", review=review["id"], changes=[sallys], mark="REJECT")
        more = {"rejected": {"reject": [{"change": sallys}]}, "left out": {"only": [hers]}}.get(how, {})
        assert committed(world, review, **more)["commit"]
        assert (world.state("Anne", how), world.state("Sally", how)) == ("yes", None)


@pytest.mark.usefixtures("every_review_is_long")
def test_a_review_that_rests_on_more_than_canon_is_planned_again(world):
    world.write(*PAIR)
    _, (passage,) = world.source("Anne sings.")
    for change in (
        fact("Anne", "She sings.", details={"evidence": [{"id": passage, "quote": "sings"}]}),
        clock("day 2"),
    ):
        review = staged(world, change)
        with statements_run(world) as names:
            assert committed(world, review)["commit"]
        assert "all_changes" in names


@pytest.fixture(scope="module")
def sizes(store):
    """A hub at the foot of a tree, with few ties and levels, and with many."""
    made = []
    for size in (3, 80):
        world = World.create(store)
        levels = [f"Level {n}" for n in range(size)]
        tree = [location(name, parent=above) for above, name in zip([None, *levels], [*levels, "Foot"], strict=True)]
        world.write(*tree, *PAIR, location("Hub", parent="Foot"), *(relate(name, "FEEDS", "Hub") for name in levels))
        made.append(world)
    return made


@pytest.mark.parametrize(
    "change",
    [
        relate("Anne", "GUARDS", "Hub"),
        {"editEntity": {"entity": "Hub", "description": "Busy."}},
        move("Sally", "Foot"),
        character("Newcomer", parent="Hub"),
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_change_and_its_revert_cost_the_same_at_a_hub_deep_in_a_tree(store, sizes, change):
    def change_and_revert(world):
        assert world.revert(world.write(change))["commit"]

    few, many = (hits(store, lambda world=world: change_and_revert(world)) for world in sizes)
    assert 0 < many <= few * 1.1
