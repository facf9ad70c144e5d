from functools import partial

import pytest

from tests.cypher.test_statements import hits
from tests.graph.archives.copying import Archivist
from tests.graph.contradictions.checks import found, messages, prepare, raised, settle
from tests.graph.contradictions.planted import axiom, doings, event, on
from tests.worlds import World, character, codes, fact, item, merge, relate, rename, retcon, secret, state, unique

TORN = [character("Ann"), character("Bo"), relate("Ann", "ALLY_OF", "Bo"), relate("Bo", "ENEMY_OF", "Ann")]


def faults(world, review):
    return {each["rule"]: [its["position"] for its in each["changes"]] for each in raised(world, review)}


def test_a_review_shows_what_it_would_raise_and_automatic_acceptance_leaves_that_open(world):
    world.write(*TORN, character("Cy"), state("Cy", "status", "dead"))
    review = world.propose(
        fact("Ann", "Ann is tall."),
        event("Cy", "Cy sang."),
        item("Orb", fields={"isUnique": True}),
        relate("Ann", "OWNS", "Orb"),
        relate("Bo", "OWNS", "Orb"),
    )
    before = raised(world, review)
    assert faults(world, review) == {"TWO_OWNERS": [3, 4], "DEAD_ACTING": [1]}
    assert [(each["older"]["isProposed"], each["waysOut"]) for each in before] == [(True, []), (False, [])]

    world.mutate("reviewAccept", review=review["id"])
    assert [each["status"] for each in world.changes(review)] == ["COMMITTED", "OPEN", "COMMITTED", "OPEN", "OPEN"]
    assert len(found(world)) == 1

    assert world.commit(review)["commit"]
    assert [each["id"] for each in found(world)[:2]] == [each["id"] for each in before]
    assert faults(world, review) == {"TWO_OWNERS": [3, 4], "DEAD_ACTING": [1]}


def test_a_change_that_adds_neither_claim_can_raise_one(world):
    world.write(
        *map(character, ("Ann", "Bo", "Robert")),
        item("Orb"),
        *(relate(name, "OWNS", "Orb") for name in ("Ann", "Bo")),
        relate("Ann", "ALLY_OF", "Bo"),
        relate("Ann", "ENEMY_OF", "Robert"),
        state("Ann", "age", "300"),
        state("Ann", "status", "dead", **on(1)),
    )
    revived = world.write(state("Ann", "status", "alive", **on(2)))
    world.write(event("Ann", "Ann sang.", **on(3)))
    review = world.propose(
        {"editEntity": {"entity": "Orb", "fields": {"isUnique": True}}},
        merge("Robert", "Bo"),
        axiom(None, forbids="OTHER_VALUE", key="age", maximum=120),
        retcon(world.entity("Ann", 'state(key: "status") { id }')["state"]["id"]),
    )
    assert faults(world, review) == {"TWO_OWNERS": [0], "ALLY_AND_ENEMY": [1], "BROKEN_AXIOM": [2], "DEAD_ACTING": [3]}
    undo = world.mutate("revertPrepare", "review { id }", universe=world.id, commit=revived)["review"]
    assert faults(world, undo) == {"DEAD_ACTING": [0]}


@pytest.mark.parametrize(
    ("way", "left"), [("RETCON_OLDER", "Bo is an enemy of Ann."), ("RETCON_NEWER", "Ann is an ally of Bo.")]
)
def test_a_retcon_is_a_way_out(world, way, left):
    world.write(*TORN)
    (finding,) = found(world)
    settle(world, finding, way)
    assert (found(world), world.texts("Ann", "RELATIONSHIP")) == ([], [left])
    assert codes(prepare(world, finding, way)) == ["NOT_FOUND"]


def test_an_explanation_lets_both_stand_until_it_is_taken_back(world):
    world.write(*TORN)
    (finding,) = found(world)
    assert codes(prepare(world, finding, "EXPLAIN")) == ["INVALID"]
    settle(world, finding, "EXPLAIN", text="The feud is for show.")
    assert (found(world), world.texts("Ann", "FACT")) == ([], ["The feud is for show."])
    assert faults(world, world.propose(retcon(world.claim_id("Ann", "FACT")))) == {"ALLY_AND_ENEMY": [0]}


def test_a_mystery_is_kept_once_and_may_still_be_explained(world):
    world.write(*TORN)
    (finding,) = found(world)
    settle(world, finding, "KEEP_AS_MYSTERY", secret=True)
    settle(world, finding, "KEEP_AS_MYSTERY")
    assert [codes(prepare(world, finding, way)) for way in ("KEEP_AS_MYSTERY", "RETCON_OLDER")] == [["CONFLICT"]] * 2
    settle(world, finding, "EXPLAIN", text="The feud is for show.", secret=True)
    assert codes(prepare(world, finding, "EXPLAIN", text="It is a game.", secret=True)) == ["CONFLICT"]


def test_a_mystery_is_not_raised_again_after_a_correction_a_fork_or_a_restore(world, tmp_path):
    world.write(
        *TORN, state("Ann", "status", "dead"), event("Bo", "Ann died.", involves=["Ann"]), event("Ann", "Ann sang.")
    )
    deed, sides = found(world)
    kept = settle(world, deed, "KEEP_AS_MYSTERY")
    settle(world, sides, "KEEP_AS_MYSTERY")
    world.write({"correctClaim": {"claim": deed["newer"]["id"], "text": "Ann danced."}})
    fork = world.mutate("universeFork", "universe { id }", universe=world.id, name=unique("Fork"))["universe"]
    archivist = Archivist(world.store)
    restored = archivist.restore(archivist.export(tmp_path / "world.canonry", world), onClash="RENAME")
    for each in (world, World(world.store, fork["id"]), restored):
        assert found(each) == []
        assert [its["id"] for its in found(each, as_of=kept - 1)] == [deed["id"], sides["id"]]
    assert world.mutate("canonReconcile", "review { id }", universe=world.id, only=["CONTRADICTION"])["review"] is None
    world.write(event("Ann", "Ann sailed."))
    assert messages(world) == ["Ann acts while dead."]


def test_a_player_learns_nothing_of_a_secret(world):
    world.write(
        *TORN,
        character("Cy"),
        rename("Bo", "The Traitor", details=secret()),
        relate("Ann", "ALLY_OF", "Cy"),
        relate("Ann", "ENEMY_OF", "Cy", details=secret("Cy")),
        state("Bo", "status", "dead", details=secret()),
        axiom(None, details=secret(), forbids="EVENT", phrases=["sang"]),
    )
    ann, cy = world.player("Ann"), world.player("Cy")
    assert messages(ann) == ["Ann and Bo are allies and enemies at once."]
    hidden, public = found(cy)
    assert ann.canon(f'contradiction(id: "{hidden["id"]}") {{ id }}') == {"contradiction": None}

    review = ann.propose(event("Bo", "Bo sang."), relate("Cy", "ALLY_OF", "Bo"), relate("Cy", "HATES", "Bo"))
    assert faults(ann, review) == {"ALLY_AND_ENEMY": [1, 2]}
    assert faults(world, review).keys() == {"ALLY_AND_ENEMY", "DEAD_ACTING", "BROKEN_AXIOM"}

    for each in (hidden, public):
        settle(world, each, "KEEP_AS_MYSTERY")
    assert (found(ann), found(cy), len(cy.texts("Ann", "FACT"))) == ([], [], 2)
    assert ann.texts("Ann", "FACT") == [
        "It is a mystery how both are true: “Ann is an ally of Bo.” and “Bo is an enemy of Ann.”"
    ]
    given = f'universe: "{world.id}", contradiction: "x", way: EXPLAIN'
    asked = f"mutation {{ contradictionPrepare({given}) {{ review {{ id }} }} }}"
    assert ann.error(asked) == "FORBIDDEN"


def test_checking_a_review_costs_the_same_in_a_larger_world(store):
    costs = []
    for size in (2, 60):
        world = World.create(store)
        world.write(*TORN, *(each for n in range(size) for each in doings(n)))
        review = world.propose(event("Ann", "Ann sang."), relate("Ann", "HATES", "Bo"), state("Bo", "status", "dead"))
        costs.append(hits(store, partial(raised, world, review)))
    assert 0 < costs[1] <= costs[0] * 1.1
