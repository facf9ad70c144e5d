import json

import pytest

from play.copilot.recaps import reads
from play.copilot.recaps.values import RecapTopic
from tests.api.cli.conftest import canonry  # noqa: F401
from tests.api.console.visitors import Visitor
from tests.graph.stories.tables import Table, citing
from tests.worlds import World, character, codes, fact, item, move, retcon, secret

RECAP = "scope audience reader summary sections { topic items { text grounds { kind text } } }"
KEPT = "keptRecaps { audience outdatedBy { text reason } }"
BURNT = "The old mill burns down."


class Recapped(Table):
    def play(self):
        self.lay().write(item("Lamp"))
        self.scene("Hall", "Anne", "Sally", "Tom", location="Nursery")
        self.turn = self.say("Hall", f"You all arrive at the Nursery. {BURNT}")
        self.say("Hall", "Let's go to the harbour.", speaker="PLAYER", entity="Anne")
        self.say("Hall", "Right.", speaker="PLAYER", entity="Sally")
        gift = self.say("Hall", "Tom hands Anne his lamp, @everyone.")
        self.write(move("Lamp", "Anne", details={"evidence": [{"id": gift["id"], "quote": "hands Anne his lamp"}]}))
        return self

    def hide_things(self):
        cited = {"evidence": [{"id": self.turn["id"], "quote": BURNT}], **secret("Sally")}
        self.write(character("Ghost", details=secret()), fact("Tom", "Tom lit the fire.", "EVENT", details=cited))
        self.scene("Cellar", "Sally", "Ghost")
        self.say("Cellar", "Sally steals the silver key.")

    def recap(self, arguments="whole: false", fields=RECAP):
        return self.read_story(f"recap({arguments}) {{ {fields} }}")["recap"]

    def keep(self, **arguments):
        return self.mutate("recapKeep", "recap { id }", universe=self.id, story="Marbles", **arguments)

    def player(self, name):
        return Recapped.of(self.with_token(self.token("PLAYER", name, name=name)))


@pytest.fixture
def table(store):
    return Recapped.of(World.create(store)).play()


def topics(recap):
    return {each["topic"]: [item["text"] for item in each["items"]] for each in recap["sections"]}


def test_secrets_change_nothing_in_the_recap_of_one_who_does_not_know_them(table):
    anne, sally = table.player("Anne"), table.player("Sally")
    before = [anne.recap(), anne.recap("whole: true"), table.recap("party: []")]
    assert topics(before[0]) == {
        "SUMMARY": ["Anne and Sally were in Nursery, and met Tom."],
        "EVENTS": ["The party arrive at the Nursery.", BURNT, "Tom hands Anne his lamp, @everyone."],
        "DECISIONS": ["Anne: “Let's go to the harbour.”"],
        "PEOPLE": ["Tom"],
        "LOOT": ["Anne has Lamp."],
    }
    assert all(item["grounds"] for each in before[0]["sections"] for item in each["items"])

    table.hide_things()
    table.write(retcon(table.claim_id("Tom", "EVENT")))
    assert [anne.recap(), anne.recap("whole: true"), table.recap("party: []")] == before
    assert topics(sally.recap())["LOOT"][-1] == "Sally steals the silver key."
    assert BURNT not in sally.recap(fields="markdown")["markdown"]

    def refusal(who, arguments):
        return who.error(f'{{ universe(ref: "{who.id}") {{ currentStory {{ recap({arguments}) {{ title }} }} }} }}')

    asks = ('scene: "Cellar"', 'game: "2"', "party: []", 'scene: "1", whole: true')
    assert [refusal(anne, each) for each in asks] == ["NOT_FOUND", "NOT_FOUND", "FORBIDDEN", "INVALID"]


def test_a_retcon_marks_the_recaps_that_it_outdates_until_it_is_reverted(table):
    anne, sally = table.player("Anne"), table.player("Sally")
    table.hide_things()
    party = table.keep(party=[])
    assert table.keep(party=[]) == party
    table.keep(knownTo="Sally")
    table.keep()

    def marks(who):
        return [(each["audience"], len(each["outdatedBy"])) for each in who.read_story(KEPT)["keptRecaps"]]

    review = table.propose(retcon(table.claim_id("Tom", "EVENT"), reason="It was lightning."))
    assert table.changes(review, "outdates { kind }") == [{"outdates": [{"kind": "RECAP"}] * 3}]
    commit = table.commit(review)["commit"]["number"]
    assert (marks(anne), marks(sally)) == ([("PARTY", 0)], [("CHARACTER", 1), ("PARTY", 1)])
    assert sally.read_story(KEPT)["keptRecaps"][0]["outdatedBy"] == [
        {"text": "Tom lit the fire.", "reason": "It was lightning."}
    ]
    table.keep()
    assert marks(table)[:2] == [("GM", 0), ("GM", 1)]
    table.revert(commit)
    assert marks(sally) == [("CHARACTER", 0), ("PARTY", 0)]
    assert codes(table.mutate("recapDiscard", universe=table.id, recap="rcp_0")) == ["NOT_FOUND"]


def test_a_sealed_summary_is_used_until_a_retcon_outdates_it_and_a_model_rewords(game):
    game.script.will(narrate="The great roof falls in.", summarise="The roof fell on Hob.")
    turn = game.play("I take the Ledger.")["turns"][-1]
    game.play("/end")
    table = Recapped.of(game)
    assert table.recap()["summary"].endswith("The roof fell on Hob.")

    table.write(citing(turn, "The great roof falls in.", "Anne saw the roof fall."))
    review = table.propose(retcon(table.claim_id("Anne", "FACT")))
    assert table.changes(review, "outdates { text }") == [{"outdates": [{"text": "The roof fell on Hob."}]}]
    table.commit(review)
    assert "roof" not in table.recap(fields="markdown")["markdown"]

    game.script.server.says(json.dumps({"items": [{"n": 1, "text": "It was a quiet day for Anne."}]}))
    connection = table.read_story("setup { connection }")["setup"]["connection"]
    assert table.recap(f'connection: "{connection}"')["summary"] == "It was a quiet day for Anne."


def test_the_command_and_the_page_recap_the_last_game(table, canonry, store):  # noqa: F811
    assert "- The old mill burns down." in canonry(f"recap --why -u {table.id}")
    assert "@\u200beveryone" in canonry(f"recap --party --keep --discord -u {table.id}")
    (kept,) = canonry.json(f"recaps -u {table.id}")
    assert canonry(f"recaps {kept['id']} --markdown -u {table.id}").startswith("# Marbles")

    player = Visitor(store, table.token("PLAYER", "Anne"), table.id)
    assert BURNT in player.get("copilot/recaps").text
    assert "For the party, kept" in player.get("copilot/recaps", kept=kept["id"]).text
    keeper = Visitor(store, table.token("KEEPER"), table.id)
    keeper.send("copilot/recaps", story="Marbles", of="story", **{"for": "Sally"})
    keeper.send(f"copilot/recaps/{kept['id']}/discard")
    assert [each["reader"] for each in canonry.json(f"recaps -u {table.id}")] == ["Sally"]


def test_only_a_keeper_has_the_annotations_of_a_recorded_game_and_nobody_its_table_talk(world):
    table = Recapped.of(world).lay()
    speakers = [{"speaker": "Laura", "character": "Anne"}]
    game = table.mutate("gameStart", "game { id }", universe=table.id, story="Marbles", input={"speakers": speakers})
    lines = f"{BURNT}\nLaura: I run to the well.\nLaura: (OOC: who ordered the pizza?)\n! Tom did it."
    assert not table.mutate("gameNote", universe=table.id, game=game["game"]["id"], text=lines)["userErrors"]
    table.keep()
    assert topics(table.recap())["NOTES"] == ["Tom did it."]

    narrator = Recapped.of(table.with_token(table.token("AGENT", narrator=True)))
    for reader in (narrator, table.player("Anne")):
        assert topics(reader.recap())["EVENTS"] == [BURNT, "Anne: “I run to the well.”"]
        assert "NOTES" not in topics(reader.recap())
        assert reader.read_story(KEPT)["keptRecaps"] == []


def test_people_met_are_described_only_by_what_the_reader_knows(table):
    table.write(fact("Tom", "Tom is a lamplighter."))
    table.write(fact("Tom", "Tom is a spy.", details=secret()))
    assert topics(table.recap())["PEOPLE"] == ["Tom (spy)"]
    assert topics(table.player("Anne").recap())["PEOPLE"] == ["Tom (lamplighter)"]


def test_only_the_keeper_is_warned_of_missed_scenes_and_only_of_those_in_the_game(table, monkeypatch):
    def problem(arguments):
        return table.recap(f"party: [], {arguments}", "problem")["problem"]

    table.write(character("The Ghost"))
    given = {"title": "Two", "speakers": [{"speaker": "Laura", "character": "Sally"}]}
    game = table.mutate("gameStart", "game { id scenes { id } }", universe=table.id, story="Marbles", input=given)
    for text in ("You find a silver key.", "The Ghost opens the cellar door."):
        table.say(game["game"]["scenes"][0]["id"], text)
    assert problem('game: "1"') is problem('scene: "Hall"') is None
    assert "missed by Anne" in problem("whole: true") == problem("whole: false")
    table.keep(party=[])
    assert table.player("Anne").read_story("keptRecaps { problem }")["keptRecaps"] == [{"problem": None}]

    alone = topics(table.recap())
    assert (alone["SUMMARY"], alone["LOOT"]) == (["Sally met the Ghost."], ["Sally finds a silver key."])
    monkeypatch.setitem(reads._MOST, RecapTopic.EVENTS, 2)
    assert topics(table.recap("whole: true"))["EVENTS"][1:] == ["The Ghost opens the cellar door."]


def test_a_thread_that_was_opened_and_closed_is_told_as_closed(table):
    story = {"universe": table.id, "story": "Marbles"}
    table.mutate("threadAdd", **story, input={"title": "Who lit it?"})
    table.mutate("threadMark", **story, thread="Who lit it?", status="RESOLVED")
    assert [name for name, its in topics(table.recap()).items() if "Who lit it?" in its] == ["THREADS_CLOSED"]
