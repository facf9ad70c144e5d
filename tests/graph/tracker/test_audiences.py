import re

from tests.graph.tracker.desks import FILLER
from tests.scripted import entity, failure, item, stated
from tests.worlds import character, fact, secret, state


def test_a_prompt_for_a_public_source_holds_no_secret_and_its_claims_give_none_away(desk):
    desk.write(character("Aldric"), state("Aldric", "health", "alive"), character("Anne"))
    desk.write(
        state("Aldric", "health", "poisoned", details=secret("Anne")),
        {"editEntity": {"entity": "Anne", "addAliases": ["Magpie"], "details": secret()}},
        *(character(f"Aldrick {each} Shade", details=secret()) for each in "ABCDE"),
        character("Aldrick Young"),
    )
    source, _ = desk.source("Aldric hunts the Magpie. The Magpie steals rings. So says Aldrick.", visibility="PUBLIC")
    facts = [stated("n1", "Aldric hunts"), stated("Magpie", "steals rings"), stated("Aldrick", "So says Aldrick")]
    run = desk.track([entity("Magpie"), *facts], [], source=source, accept=True)
    asked, repair = desk.server.calls
    assert [each["name"] for each in asked.data["entities"]] == ["Aldric", "Aldrick Young"]
    assert asked.data["canon"] == [{"id": "k1", "text": "Aldric's health is alive."}]
    assert not re.search(r"poisoned|Anne|Shade|[a-z]{3}_[0-9a-f]{16}", asked.prompt + repair.prompt)

    (review,) = run["reviews"]
    (theft,) = (each for each in desk.changes(review) if "rings" in each["summary"])
    assert theft["status"] == "OPEN"
    desk.commit(review, only=[theft["id"]])
    player = desk.player()
    assert (player.texts("Aldric", "FACT"), player.texts("Anne", "FACT")) == (["Aldric hunts."], [])
    assert player.error(f'{{ universe(ref: "{desk.id}") {{ trackerRuns {{ totalCount }} }} }}') == "FORBIDDEN"


def test_a_source_that_is_revealed_half_way_keeps_secret_what_was_read_beside_secrets(desk, connect):
    desk.write(character("Anne"), fact("Anne", "She is the heir.", details=secret()))
    source, _ = desk.source(f"Anne went north.{FILLER}", f"Anne came back.{FILLER}")
    remembered = [stated("n1", "Anne went north", "MEMORY")]
    run = desk.track(remembered, failure(401), source=source, connection=connect(parallelCalls=1))
    assert "heir" in desk.server.calls[0].prompt
    desk.write({"revealSelection": {"sources": [source]}})
    desk.server.says([stated("n1", "Anne came back")])
    proposed = desk.proposed(desk.retry(run)["run"])
    assert proposed == ["Event: Anne went north. (secret: keepers only)", "Fact: Anne came back."]
    assert "heir" not in desk.server.calls[0].prompt


def test_a_scene_is_read_by_what_all_who_were_there_know_and_with_its_speakers_authority(desk):
    desk.lay().write(
        fact("Anne", "She has a box.", details=secret("Anne", "Sally")),
        fact("Anne", "She means to cheat.", details=secret("Anne")),
    )
    scene = desk.scene("Hiding", "Anne", "Sally", visibility="SECRET")["id"]
    desk.say(scene, "I can pick locks.", entity="Anne", speaker="PLAYER")
    desk.say(scene, "The lid cuts her thumb.")

    def answer(call):
        anne = call.data["messages"][0]["speaker"]
        hurt = item("state", "cuts her thumb", message="m2", entity=anne, key="health", value="cut")
        return [stated(anne, "I can pick locks"), hurt]

    assert desk.track(answer, scene="Hiding", accept=True)["status"] == "COMMITTED"
    assert [each["text"] for each in desk.server.calls[0].data["canon"]] == ["Anne: She has a box."]
    assert [desk.state("Anne", "health", known_to=each) for each in ("Sally", "Tom")] == ["cut", None]
    assert [desk.authority("Anne", kind) for kind in ("FACT", "STATE")] == ["PLAYER", "GM"]
