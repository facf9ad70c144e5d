"""Corners of reverts and rollbacks that random histories reach only now and then."""

import pytest

from tests.worlds import character, codes, end, location, merge, move, relate, retcon, retire


@pytest.mark.parametrize(
    "undo", [lambda world: world.revert(3), lambda world: world.rollback(2)], ids=["revert", "rollback"]
)
def test_what_had_ended_is_still_ended_when_its_entity_returns(world, undo):
    world.write(location("Inn"), character("Mara", aliases=["Red"], parent="Inn"), relate("Mara", "OWNS", "Inn"))
    world.write(*(end(world.claim_id("Mara", kind)) for kind in ("NAME", "PLACEMENT", "RELATIONSHIP")))
    world.write(retire("Mara"))

    assert undo(world)["commit"] == {"number": 4}

    projected = """MATCH (mara:Character {universe: $universe})
        RETURN mara.aliases AS aliases, COUNT { (mara)-[:INSIDE|OWNS]->() } AS edges"""
    assert world.cypher(projected) == [{"aliases": None, "edges": 0}]
    assert world.findings() == []


def test_a_placement_that_had_ended_makes_no_cycle_when_it_returns(world):
    world.write(location("Inn"), location("Cellar", parent="Inn"))
    world.write(end(world.claim_id("Cellar", "PLACEMENT")), move("Inn", "Cellar"))
    world.write(retire("Cellar"))

    assert world.revert(3)["userErrors"] == []
    assert (world.parent("Inn"), world.parent("Cellar")) == ("Cellar", None)


@pytest.mark.parametrize("give_up", [retcon, end])
def test_a_revert_does_not_take_back_a_name_that_has_gone_to_another(world, give_up):
    world.write(character("Mara", aliases=["Red"]))
    world.write(give_up(world.claim_id("Mara", "NAME")))
    world.write(character("Red"))

    assert codes(world.revert(2)) == ["CONFLICT"]
    assert world.entity("Red")["name"] == "Red"


def test_a_name_that_had_ended_is_no_obstacle_to_its_entitys_return(world):
    world.write(character("Mara", aliases=["Red"]))
    world.write(end(world.claim_id("Mara", "NAME")))
    world.write(retire("Mara"))
    world.write(character("Red"))

    assert world.revert(3)["userErrors"] == []
    assert world.names() == ["Mara", "Red"]


def test_a_merge_and_a_retirement_in_one_commit_can_be_undone_and_redone(world):
    world.write(character("Mara"), character("Red"))
    world.write(merge("Red", "Mara"), retire("Mara"))
    world.revert(2)

    assert world.revert(3)["userErrors"] == []
    assert world.names() == []
