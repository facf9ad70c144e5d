import pytest

from tests.worlds import REVIEW, character, codes, end, fact, merge, retcon, retire, reveal, secret, state


@pytest.fixture
def world(world):
    world.write(character("Mira"), state("Mira", "mood", "calm"))
    return world


def blockers(payload):
    assert set(codes(payload)) == {"CONFLICT"}
    return " ".join(error["message"] for error in payload["userErrors"])


def test_a_revert_is_a_review_that_commits_only_whole(world):
    world.write(character("Tam"), state("Mira", "mood", "grim"))
    review = world.mutate("revertPrepare", REVIEW, universe=world.id, commit=2)["review"]
    changes = review["changes"]["nodes"]
    assert [change["summary"] for change in changes] == [
        "Remove the character Tam",
        "Remove the name “Tam”",
        "Remove the state “Mira's mood is grim”",
    ]
    assert world.head == 2
    assert codes(world.commit(review, only=[changes[0]["id"]])) == ["INVALID"]
    assert codes(world.commit(review, reject=[{"change": changes[0]["id"]}])) == ["INVALID"]
    assert world.commit(review)["commit"] == world.commit(review)["commit"] == {"number": 3}
    assert (world.names(), world.state("Mira", "mood")) == (["Mira"], "calm")
    assert world.names(as_of=2) == ["Mira", "Tam"]


def test_reverting_a_superseded_value_leaves_the_present_alone(world):
    world.write(state("Mira", "mood", "grim"))
    world.write(state("Mira", "mood", "glad"))
    world.revert(2)
    assert world.claims("Mira", "STATE", fields="text supersedes { text }") == [
        {"text": "Mira's mood is glad.", "supersedes": {"text": "Mira's mood is calm."}}
    ]


@pytest.mark.parametrize("later", [retcon, end, reveal])
def test_a_later_commit_that_touched_a_record_blocks_its_revert_until_it_is_undone(world, later):
    world.write(fact("Mira", "She sails.", details=secret()))
    world.write(later(world.claim_id("Mira", "FACT")))
    named = blockers(world.revert(2))
    assert "Commit 3" in named
    assert "She sails" in named
    world.revert(3)
    assert world.revert(2)["commit"] == {"number": 5}


@pytest.mark.parametrize(
    "later", [fact("Tam", "He rows."), fact("Mira", "She sails.", details=secret("Tam")), merge("Mira", "Tam")]
)
def test_a_later_commit_that_refers_to_an_entity_blocks_its_removal(world, later):
    world.write(character("Tam"))
    review = world.mutate("revertPrepare", "review { id }", universe=world.id, commit=2)["review"]
    world.write(later)
    assert "Commit 3 refers to Tam" in blockers(world.revert(2))
    assert "Commit 3 refers to Tam" in blockers(world.commit(review))


def test_a_revert_brings_nothing_back_that_refers_to_an_entity_now_gone(world):
    world.write(character("Tam"), fact("Mira", "She knows him.", involves=["Tam"]))
    world.write(retire("Mira"))
    world.write(retire("Tam"))
    assert "Commit 4 removed" in blockers(world.revert(3))


def test_a_revert_makes_no_namesake_by_accident(world):
    world.write(retire("Mira"))
    world.write(character("mira"))
    assert "Commit 3 gave the name" in blockers(world.revert(2))


def test_a_commit_is_not_reverted_twice(world):
    world.write(fact("Mira", "She sails."))
    world.revert(2)
    assert "Commit 3" in blockers(world.revert(2))


def test_a_rollback_restores_a_past_present_and_keeps_history(world):
    world.write(character("Tam"), state("Mira", "mood", "grim"))
    world.write(merge("Mira", "Tam"))
    assert world.rollback(1)["commit"] == {"number": 4}
    assert (world.names(), world.state("Mira", "mood")) == (["Mira"], "calm")
    assert world.universe("diff(from: 1) { totalCount }")["diff"]["totalCount"] == 0
    assert world.names(as_of=3) == ["Tam"]
    world.rollback(0)
    assert world.names() == []
    world.rollback(3)
    assert world.state("Tam", "mood") == "grim"


def test_a_rollback_is_stale_once_the_head_moves(world):
    review = world.mutate("rollbackPrepare", "review { id }", universe=world.id, toCommit=0)["review"]
    world.write(character("Tam"))
    assert {change["problems"][0]["code"] for change in world.changes(review)} == {"STALE"}
    assert codes(world.commit(review)) == ["STALE"]


def test_a_rollback_to_the_head_changes_nothing(world):
    done = world.rollback(1)
    assert (done["commit"], done["userErrors"], done["review"]["status"]) == (None, [], "COMMITTED")


def test_a_commit_that_does_not_exist_is_not_found(world):
    assert codes(world.revert(0)) == codes(world.revert(2)) == codes(world.rollback(-1)) == ["NOT_FOUND"]
    assert (
        world.error("query($id: String!) { universe(ref: $id) { canon(asOf: 2) { asOf } } }", id=world.id)
        == "NOT_FOUND"
    )
