"""Working through a review."""

import json
import shlex
import sys

import pytest

from tests.worlds import character, fact, state


@pytest.fixture
def review(world):
    _, (passage,) = world.source("Ada was seen to frown.")
    world.write(character("Ada"), state("Ada", "mood", "calm"))
    return world.propose(
        character("Bram"),
        fact("Bram", "Bram bakes."),
        state("Ada", "mood", "cross", details={"evidence": [{"id": passage, "quote": "seen to frown"}]}),
        fact("Ada", "Ada may be a spy.", details={"confidence": 0.2}),
    )


def statuses(world, review):
    return [change["status"] for change in world.changes(review)]


def test_a_review_is_found_by_id_alone_by_title_or_as_the_only_one_open(canonry, keeper, world, review):
    shown = canonry(f"review show {review['id']}")
    assert shown == keeper("review show 'a proposal'") == keeper("review show")
    for part in ("3. State", "past: Ada's mood is calm.", "now:  Ada's mood is cross.", "“seen to frown”"):
        assert part in shown
    world.propose(character("Cleo"))
    assert review["id"] in keeper.fails("review show")
    assert "More than one" in keeper.fails("review show 'A proposal'")
    assert keeper("review list").count("A proposal") == 2


def test_commit_only_takes_ranges_and_ids_and_numbers_stay(keeper, world, review):
    last = review["changes"]["nodes"][3]["id"]
    assert "1 change is still open" in keeper(f"review commit --only 1-2,{last}")
    assert statuses(world, review) == ["COMMITTED", "COMMITTED", "OPEN", "COMMITTED"]
    assert [each["number"] for each in keeper.json("review show --status open")["changes"]] == [3]
    assert keeper.json("review commit")["review"]["status"] == "COMMITTED"


def test_a_rejection_keeps_its_reason_and_a_range_steps_over_it(keeper, world, review):
    keeper(f"review reject {review['id']} 2 4 --reason 'Not so.'")
    assert keeper("review show").count("rejected: Not so.") == 2
    keeper("review commit --only 1-4")
    assert statuses(world, review) == ["COMMITTED", "REJECTED", "COMMITTED", "REJECTED"]


@pytest.mark.parametrize(
    ("only", "cause"), [("0", "no change"), ("2-9", "no change"), ("3-1", "back"), (",", "no open")]
)
def test_a_bad_selection_commits_nothing(keeper, world, review, only, cause):
    assert cause in keeper.fails(f"review commit --only {only}")
    assert world.head == 1


def test_accept_leaves_the_doubtful_and_discard_closes_the_rest(keeper, world, review):
    assert "2 changes are still open" in keeper("review accept")
    keeper("review discard")
    assert keeper.json("review list") == []
    assert world.state("Ada", "mood") == "calm"


def test_a_stale_change_is_named_by_number_and_commits_after_a_refresh(keeper, world, review):
    world.write(state("Ada", "mood", "weary"))
    assert "Change 3: Commit 2 changed" in keeper.fails("review commit")
    keeper("review refresh")
    keeper("review commit")
    assert world.state("Ada", "mood") == "cross"


def test_a_change_is_edited_from_json(keeper, world, review):
    replacement = shlex.quote(json.dumps(fact("Bram", "Bram brews.")))
    assert "2. Fact: Bram brews." in keeper(f"review edit {review['id']} 2 --input {replacement}")
    assert "nonsense" in keeper.fails(f"review edit {review['id']} 2 --input -", typed='{"nonsense": 1}')


def test_a_change_is_edited_in_the_users_editor(keeper, review, monkeypatch, tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text(
        "import pathlib, sys; file = pathlib.Path(sys.argv[1]); file.write_text(file.read_text().replace('bak', 'rak'))"
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{editor}"')
    assert "Bram rakes." in keeper(f"review edit {review['id']} 2")


def test_walk_commits_the_accepted_and_keeps_the_skipped_open(keeper, world, review):
    out = keeper("review walk", typed="a\nhuh\n\naccept\ns\nr\nToo thin.\n")
    assert "“seen to frown”" in out
    assert statuses(world, review) == ["COMMITTED", "COMMITTED", "OPEN", "REJECTED"]
    assert world.changes(review)[3]["rejectionReason"] == "Too thin."


@pytest.mark.parametrize("typed", ["a\nq\n", "a\n"])
def test_quitting_a_walk_commits_what_was_accepted_so_far(keeper, world, review, typed):
    assert keeper.json("review walk", typed=typed)["commit"]["number"] == 2
    assert statuses(world, review) == ["COMMITTED", "OPEN", "OPEN", "OPEN"]


def test_a_walk_whose_commit_is_refused_gives_back_the_selection(keeper, world, review):
    result = keeper.run("review walk", typed="s\na\na\nr\n\n")
    assert result.status == 1
    assert f"review commit {review['id']} --only 2-3" in result.err
    assert statuses(world, review) == ["OPEN", "OPEN", "OPEN", "REJECTED"]


def test_a_walk_does_not_offer_to_accept_a_change_with_a_problem(keeper, world):
    world.propose(fact("Nobody", "Nobody knows."))
    result = keeper.run("review walk", typed="a\ns\n")
    assert "! No entity is called “Nobody”" in result.out
    assert "[a]ccept" not in result.err
