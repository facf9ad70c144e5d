from concurrent.futures import ThreadPoolExecutor

from graph.search import indexing
from tests.graph.stories.tables import citing
from tests.worlds import character, mutation, retcon, secret

MOVED = "Anne moves the marble\nto the box."


def test_a_speaker_and_an_entity_imply_each_other(table):
    table.scene("Morning")
    turn = table.say("Morning", "Dawn.")
    assert (turn["speaker"], turn["entity"], turn["author"], turn["editedAt"]) == ("GM", None, "admin", None)
    assert table.say("Morning", "Hello.", entity="Tom")["speaker"] == "CHARACTER"
    voiced = table.do("turnEdit", turn=turn["id"], input={"entity": "Anne"})
    assert (voiced["speaker"], voiced["text"], bool(voiced["editedAt"])) == ("CHARACTER", "Dawn.", True)
    assert table.do("turnEdit", turn=turn["id"], input={"speaker": "SYSTEM"})["entity"] is None


def test_turns_added_at_once_each_get_a_position(table):
    table.scene("Morning")
    with ThreadPoolExecutor(4) as pool:
        turns = list(pool.map(lambda n: table.say("Morning", f"Turn {n}."), range(4)))
    assert sorted(turn["position"] for turn in turns) == list(range(4))


def test_a_player_speaks_only_as_their_own_character_who_is_present(table):
    table.write(character("Mask", details=secret()))
    table.scene("Morning", "Anne", "Sally", "Mask", visibility="PUBLIC")

    def forbidden(viewer, **more):
        arguments = {"universe": table.id, "scene": "Morning", "input": {"text": "Hello.", **more}}
        return viewer.error(mutation("turnAppend", "", arguments), **arguments) == "FORBIDDEN"

    player = table.player("Anne", "Tom")
    turn = player.say("Morning", "Hello.")
    assert (turn["speaker"], turn["entity"], turn["author"]) == ("PLAYER", {"name": "Anne"}, "player")
    assert forbidden(player, entity="Sally")
    assert forbidden(player, entity="Tom")
    assert forbidden(player, speaker="GM")
    assert forbidden(table.player("Tom"))
    assert forbidden(table.seen_by("AGENT", "Anne"))
    both = table.player("Anne", "Sally")
    assert both.refusal("turnAppend", scene="Morning", input={"text": "Hm."})["code"] == "AMBIGUOUS_ENTITY"
    assert both.say("Morning", "Hm.", entity="Sally")["position"] == 1
    assert table.player("Mask").say("Morning", "Who am I?")["position"] == 2
    assert table.seen_by("AGENT", narrator=True).say("Morning", "Rain.")["speaker"] == "GM"


def test_a_turn_that_canon_cites_is_evidence_and_fixed_for_good(table):
    table.scene("Morning", "Anne")
    turn = table.say("Morning", MOVED)
    assert table.refused(citing(turn, "the basket"))["code"] == "QUOTE_NOT_FOUND"
    commit = table.write(citing(turn, "marble to the box"))
    fields = "provenance { evidence { quote passage { id } turn { id scene { title } } } }"
    cited = {"quote": "marble\nto the box", "passage": None, "turn": {"id": turn["id"], "scene": {"title": "Morning"}}}
    assert table.player("Anne").claims("Anne", "FACT", fields=fields) == [{"provenance": {"evidence": [cited]}}]
    assert table.player("Sally").claims("Anne", "FACT", fields=fields) == [{"provenance": {"evidence": []}}]
    table.revert(commit)
    assert table.refusal("turnEdit", turn=turn["id"], input={"text": "No."})["code"] == "CONFLICT"
    assert table.do("turnEdit", turn=turn["id"], input={"text": MOVED}) == turn


def test_editing_a_turn_withdraws_the_open_changes_that_quote_it_and_no_others(table):
    table.scene("Morning", "Anne")
    turn, other = table.say("Morning", MOVED), table.say("Morning", "Rain.")
    review = table.seen_by("AGENT", "Anne").propose(citing(turn, "marble", f'"evidence": [["{other["id"]}", "Rain"]]'))
    assert table.do("turnEdit", turn=other["id"], input={"text": "Snow."})["text"] == "Snow."
    assert table.changes(review)[0]["status"] == "OPEN"
    assert table.do("turnEdit", turn=turn["id"], input={"text": "No."})["text"] == "No."
    assert table.changes(review)[0]["rejectionReason"].startswith("Withdrawn")
    assert table.universe(f'review(id: "{review["id"]}") {{ status }}')["review"] == {"status": "DISCARDED"}


def test_a_scene_shows_keepers_what_became_of_each_proposal(table):
    table.scene("Morning", "Anne")
    table.scene("Noon")
    turn, later = table.say("Morning", MOVED), table.say("Noon", "It never moved.")
    review = table.propose(*(citing(turn, "marble", text) for text in ("One.", "Two.", "Three.")), character("Extra"))
    one, two, *_ = (each["id"] for each in review["changes"]["nodes"])
    table.commit(review, only=[one], reject=[{"change": two, "reason": "No."}])
    taken_back = retcon(table.claim_id("Anne", "FACT"))
    taken_back["retcon"]["evidence"] = [{"id": later["id"], "quote": "never"}]
    table.write(taken_back)
    found = table.read_scene(
        "Morning",
        """claims { totalCount nodes { text status } } proposals { nodes { review { id } change { status } } }
        rejected: proposals(status: REJECTED) { nodes { change { rejectionReason } } }""",
    )
    assert found["claims"] == {"totalCount": 1, "nodes": [{"text": "One.", "status": "RETCONNED"}]}
    assert found["proposals"]["nodes"] == [
        {"review": {"id": review["id"]}, "change": {"status": status}} for status in ("COMMITTED", "REJECTED", "OPEN")
    ]
    assert found["rejected"]["nodes"] == [{"change": {"rejectionReason": "No."}}]
    assert table.refusal("turnEdit", turn=later["id"], input={"text": "It did."})["code"] == "CONFLICT"
    for field in ("claims", "proposals"):
        scene = f'scene(ref: "Morning", knownTo: "Anne") {{ {field} {{ totalCount }} }}'
        query = f'{{ universe(ref: "{table.id}") {{ {scene} }} }}'
        assert table.player("Anne").error(query) == table.error(query) == "FORBIDDEN"


def test_search_finds_turns_as_they_read_now_and_under_the_viewer_rule(table, monkeypatch):
    monkeypatch.setattr(indexing, "_ENTRY_BATCH", 2)
    table.scene("Morning", "Anne")
    turn, *_ = [table.say("Morning", text) for text in ("Anne keeps bees.", "Rain on the roof.", "More rain.")]
    anne, sally = table.player("Anne"), table.player("Sally")
    assert sorted(table.found("rain")) == ["More rain.", "Rain on the roof."]
    assert anne.found("bees") == anne.found("beekeeper", "SEMANTIC")[:1] == ["Anne keeps bees."]
    assert sally.found("bees") == sally.found("bees", "SEMANTIC") == []
    table.do("turnEdit", turn=turn["id"], input={"text": "A sword is drawn."})
    assert table.found("bees") == table.found("beekeeper", "SEMANTIC") == []
    assert table.found("sword") == table.found("blade", "SEMANTIC")[:1] == ["A sword is drawn."]
    table.do("sceneEdit", scene="Morning", input={"visibility": "PUBLIC"})
    table.mutate("searchRebuild", universe=table.id)
    assert sally.found("sword") == ["A sword is drawn."]
