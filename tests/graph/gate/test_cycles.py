import pytest

from tests.worlds import codes, end, location, merge, move, retcon, secret


@pytest.fixture
def world(world):
    world.write(location("Realm"), location("Town", parent="Realm"), location("Inn", parent="Town"))
    return world


def test_a_move_that_closes_a_loop_is_refused_whole(world):
    error = world.refused(location("Cellar"), move("Realm", "Inn"))
    assert (error["code"], error["field"]) == ("CONTAINMENT_CYCLE", ["changes", "1", "moveEntity"])
    assert "Realm is in Inn is in Town is in Realm" in error["message"]
    assert world.entity("Cellar") is None
    assert world.refused(move("Inn", "Inn"))["code"] == "CONTAINMENT_CYCLE"
    assert world.refused(move("Realm", "Inn", details=secret()))["code"] == "CONTAINMENT_CYCLE"


def test_two_entities_can_trade_places_in_one_commit(world):
    world.write(move("Town", "Inn"), move("Inn", "Realm"))
    assert world.entity("Town", "ancestors { name }")["ancestors"] == [{"name": "Inn"}, {"name": "Realm"}]


def test_a_merge_that_closes_a_loop_is_refused(world):
    assert world.refused(merge("Realm", "Inn"))["code"] == "CONTAINMENT_CYCLE"


def test_a_survivor_keeps_its_place_when_the_duplicate_was_within_it(world):
    world.write(location("Old"), location("Tavern", parent="Old"), move("Tavern", "Inn"))
    world.write(merge("Tavern", "Realm"))
    assert world.parent("Realm") is None


def test_a_survivor_that_was_inside_the_duplicate_is_where_the_duplicate_was(world):
    world.write(location("Old"), location("Tavern", parent="Old"), move("Tavern", "Inn"))
    world.write(merge("Inn", "Tavern"))
    assert world.parent("Tavern") == "Town"


def test_a_retcon_or_a_revert_that_brings_back_a_loop_is_refused(world):
    freed = world.write(move("Town", None))
    placement = next(each["id"] for each in world.claims("Town", "PLACEMENT") if "not in" in each["text"])
    world.write(move("Realm", "Inn"))
    assert world.refused(retcon(placement))["code"] == "CONTAINMENT_CYCLE"
    assert codes(world.revert(freed)) == ["CONTAINMENT_CYCLE"]


def test_undoing_an_ending_that_brings_back_a_loop_is_refused(world):
    ended = world.write(end(world.claim_id("Inn", "PLACEMENT")))
    world.write(move("Realm", "Inn"))
    assert codes(world.revert(ended)) == ["CONTAINMENT_CYCLE"]


def test_a_review_that_was_sound_when_staged_is_checked_again(world):
    world.write(location("Isle"))
    review = world.propose(move("Isle", "Inn"))
    world.write(move("Realm", "Isle"))
    assert codes(world.commit(review)) == ["CONTAINMENT_CYCLE"]


def test_a_loop_that_secrets_leave_in_a_view_is_cut_at_its_earliest_placement(world):
    world.write(move("Town", None, details=secret()), move("Realm", "Inn"))
    player = world.player()
    shown = "parent { name } ancestors { name } children { totalCount nodes { name } }"
    assert player.entity("Town", shown) == {
        "parent": None,
        "ancestors": [],
        "children": {"totalCount": 1, "nodes": [{"name": "Inn"}]},
    }
    assert player.entity("Realm", shown) == {
        "parent": {"name": "Inn"},
        "ancestors": [{"name": "Inn"}, {"name": "Town"}],
        "children": {"totalCount": 0, "nodes": []},
    }
