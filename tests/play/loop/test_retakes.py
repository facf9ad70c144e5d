"""Swipes, edits, undo and timelines. Only the selected text is evidence."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.graph.stories.tables import citing
from tests.play.games import NARRATION, Game
from tests.worlds import World, codes


def test_only_the_selected_swipe_is_evidence(game):
    game.script.will(narrate=("A heron lands.", "A badger snarls.", NARRATION))
    turn = game.play("I wait.")["turns"][-1]
    swiped = game.play("/swipe")["turns"][0]
    assert (swiped["id"], swiped["swipes"], swiped["swipe"]) == (turn["id"], ["A heron lands.", "A badger snarls."], 1)
    assert "heron" not in game.script.last()
    assert (game.found("heron"), game.found("badger")) == ([], ["A badger snarls."])
    assert game.refused(citing(turn, "heron"))["code"] == "QUOTE_NOT_FOUND"
    review = game.propose(citing(turn, "badger"))
    game.play("/swipe 1")
    assert (game.found("heron"), game.changes(review)[0]["status"]) == (["A heron lands."], "REJECTED")
    assert "has 2 swipes" in game.is_refused("/swipe 3")


def test_editing_a_turn_withdraws_what_was_proposed_from_it(game):
    turn = game.play("I take the Ledger.")["turns"][0]
    other = game.play("I hum.")["turns"][0]
    review = game.propose(citing(turn, "Ledger"), citing(other, "hum", "Anne hums."))
    game.do("turnEdit", turn=turn["id"], input={"text": "I eye the Ledger."})
    assert game.staged() == []
    first, second = game.changes(review)
    assert (first["status"], first["rejectionReason"].startswith("Withdrawn"), second["status"]) == (
        "REJECTED",
        True,
        "OPEN",
    )


def test_a_player_edits_and_undoes_their_own_last_turn(game):
    anne = game.player("Anne")
    anne.play("I hum.")
    anne.play("I take the Ledger.")
    assert "withdrawn" in anne.notes("/edit I eye the Ledger.")
    assert (anne.transcript()[2], anne.staged()) == ("I eye the Ledger.", [])
    anne.play("/undo")
    assert (anne.transcript(), anne.found("Ledger")) == (["I hum.", NARRATION], [])


def test_a_turn_that_canon_cites_cannot_be_undone_or_left(game):
    game.write(citing(game.play("I hum.")["turns"][0], "hum"))
    assert ("Canon cites" in game.is_refused("/undo"), "Canon cites" in game.is_refused("/fork 0")) == (True, True)


def test_one_timeline_is_selected_and_the_others_can_only_be_read(game):
    inherited = game.play("I hum.")["turns"][0]
    left = game.play("I take the Ledger.")["turns"][0]
    game.play("/fork 2 The honest way")
    assert (game.transcript(), game.staged(), game.found("Ledger")) == (["I hum.", NARRATION], [], [])
    assert game.refused(citing(left, "Ledger"))["code"] == "NOT_FOUND"
    game.play("I whistle.")
    assert "take the Ledger" not in game.script.last()
    assert "Another timeline" in game.refusal("turnEdit", turn=inherited["id"], input={"text": "No."})["message"]
    timelines = game.table("scene { timelines { title isSelected turns { text } } }")["scene"]["timelines"]
    assert [(each["title"], each["isSelected"], each["turns"][2]["text"]) for each in timelines] == [
        ("Timeline 1", False, "I take the Ledger."),
        ("The honest way", True, "I whistle."),
    ]
    game.play("/timeline 1")
    assert (game.found("Ledger"), game.found("whistle")) == (["I take the Ledger."], [])
    assert "Another timeline" in game.refusal("turnEdit", turn=inherited["id"], input={"text": "No."})["message"]
    assert game.proposed(game.end()) == ["Placement: Ledger is in Anne."]


def test_sealed_turns_are_fixed_and_bind_the_timeline(game):
    turn = game.play("I hum.")["turns"][-1]
    game.play("/fork 1")
    game.play("I sleep.")
    game.play("[Next Day] I wake.")
    assert "sealed" in game.is_refused("/timeline 1")
    assert "sealed" in game.is_refused("/fork 1")
    game.play("/undo")
    assert ("sealed" in game.is_refused("/undo"), "sealed" in game.is_refused("/swipe")) == (True, True)
    assert codes(game.mutate("turnSelectSwipe", universe=game.id, turn=turn["id"], swipe=0)) == ["NOT_FOUND"]


STEPS = st.lists(st.tuples(st.sampled_from(["say", "say", "fork", "select", "undo"]), st.integers(0, 9)), max_size=14)


@settings(max_examples=6)
@given(steps=STEPS)
def test_timelines_behave_as_lists_that_share_their_beginnings(store, steps):
    game = Game.of(World.create(store)).lay(driver="human")
    game.play("/scene")
    lines, floors, at = [game.transcript()], [1], 0
    for number, (step, pick) in enumerate([("say", 0), ("fork", 1), *steps]):
        if step == "say":
            lines[at].append(game.play(f"Word {number}.")["turns"][0]["text"])
        elif step == "fork":
            keep = 1 + pick % len(lines[at])
            game.play(f"/fork {keep}")
            floors[at] = max(floors[at], keep)
            lines, floors, at = [*lines, lines[at][:keep]], [*floors, keep], len(lines)
        elif step == "select":
            game.play(f"/timeline {(at := pick % len(lines)) + 1}")
        else:
            is_free = len(lines[at]) > floors[at]
            assert codes(game.attempt_to("/undo")) == ([] if is_free else ["CONFLICT"])
            lines[at] = lines[at][: -1 if is_free else None]
        assert game.transcript() == lines[at]
    timelines = game.table("scene { timelines { turns { text } } }")["scene"]["timelines"]
    assert [[turn["text"] for turn in each["turns"]] for each in timelines] == lines
    assert game.findings() == []
