"""Who a prompt is for decides what is in it."""

import json

import pytest

from tests.play.games import NARRATION
from tests.scripted import failure
from tests.worlds import character, declare, fact, secret, state, unique


@pytest.fixture
def plotted(party):
    party.write(
        fact("Study", "The Study has a false wall.", details=secret("Anne")),
        fact("Study", "The Study is bugged.", details=secret("Anne", "Tom")),
        fact("Hob", "Hob forged the will.", details=secret("Hob")),
        fact("Study", "The Study is cursed.", details=secret()),
        state("Ledger", "binding", "calfskin"),
        state("Ledger", "binding", "snakeskin", details=secret("Anne")),
    )
    return party


def secrets_in(prompt):
    return {word for word in ("false wall", "bugged", "forged", "cursed", "calfskin", "snakeskin") if word in prompt}


def test_the_narrator_knows_what_every_player_there_knows(plotted):
    plotted.player("Anne").play("I look at the Study.")
    assert secrets_in(plotted.script.last()) == {"bugged", "calfskin"}


def test_a_trusted_narrator_knows_everything(plotted):
    plotted.set_up(narratorKnowsSecrets=True)
    plotted.player("Anne").play("I look at the Study.")
    assert secrets_in(plotted.script.last()) >= {"false wall", "bugged", "forged", "cursed", "snakeskin"}


def test_a_character_answers_from_their_own_knowledge_and_remembers(plotted):
    plotted.set_up(narratorKnowsSecrets=True)
    anne = plotted.player("Anne")
    plotted.script.will(speak="“The cellar floods at midnight.”")
    anne.play("/talk Hob")
    turns = anne.play("When does the cellar flood?")["turns"]
    assert [(each["speakerName"], each["kind"]) for each in turns] == [("Anne", "DIALOGUE"), ("Hob", "DIALOGUE")]
    assert secrets_in(plotted.script.last("speak")) == {"forged", "calfskin"}
    anne.play("/done")
    assert anne.play("I nod.")["turns"][-1]["speaker"] == "GM"
    plotted.accept(plotted.end())
    assert "floods at midnight" in plotted.texts("Hob", "MEMORY")[0]
    assert anne.texts("Hob", "MEMORY") == []
    anne.play('"Hob, do you remember?"')
    assert '[memory held by "Hob"] We talked.' in plotted.script.last("speak")


def test_someone_who_is_called_in_hears_nothing_from_before(game):
    game.play('"I buried the gold under the elm."')
    game.play("/talk Sally")
    game.play("Where is the gold buried?")
    assert "elm" not in game.script.last("speak")
    assert "elm" not in json.dumps(game.player("Sally").read_story("scenes { nodes { turns { nodes { text } } } }"))


def test_a_player_cannot_talk_to_someone_who_is_elsewhere(game):
    assert "No one person here" in game.player("Anne").is_refused("/talk Sally")


def test_someone_whom_only_narration_has_named_can_be_talked_to(plotted):
    plotted.script.will(narrate="Mira Vane leans in the doorway.")
    anne = plotted.player("Anne")
    anne.play("I look up.")
    anne.play("/talk Mira Vane")
    assert anne.play("Who are you?")["turns"][-1]["speakerName"] == "Mira Vane"
    assert secrets_in(plotted.script.last("speak")) == set()
    assert plotted.proposed(plotted.end()) == ["New character: Mira Vane"]


def test_each_participant_gets_a_view_from_what_they_alone_know(plotted):
    plotted.set_up(driver="audience-aware")
    plotted.script.will(retell=lambda call: f"You think of {' and '.join(sorted(secrets_in(call.prompt)))}.")
    anne, tom = plotted.player("Anne"), plotted.player("Tom")
    told = anne.play("I look at the Study.")["turns"][-1]
    assert (told["text"], "false wall" in told["told"]) == (NARRATION, True)
    (turn,) = tom.table("turns(last: 1) { told views { character { name } } }")["turns"]
    assert turn == {"told": "You think of bugged and calfskin.", "views": [{"character": {"name": "Tom"}}]}
    assert len(plotted.table("turns { views { text } }")["turns"][-1]["views"]) == 3
    assert plotted.found("think") == []
    plotted.do("turnEdit", turn=told["id"], input={"text": "All is still."})
    assert anne.table("turns { told }")["turns"][-1]["told"] == "All is still."


def test_a_view_that_fails_leaves_the_canonical_account(party):
    party.set_up(driver="audience-aware")
    party.script.will(retell=failure(500))
    played = party.player("Anne").play("I wait.")
    assert (played["failure"], played["turns"][-1]["told"]) == (None, NARRATION)


def test_a_persona_is_played_and_its_profile_is_no_canon(bare, connect, admin):
    name = unique("Wren")
    made = admin.mutate("personaCreate", "persona { id }", input={"name": name, "description": "Afraid of geese."})
    bare.write(character("Hob"))
    bare.story(bare.title)
    bare.set_up(connection=connect(), persona=name)
    bare.set_up(persona=name)
    assert bare.play("I wait.")["turns"][0]["speakerName"] == name
    assert "Afraid of geese." in bare.script.last()
    assert (bare.names(), bare.entity(name, "description")) == (["Hob", name], {"description": None})
    admin.mutate("personaDelete", persona=made["persona"]["id"])


def test_agents_plan_and_write_what_they_own_before_narration(plotted):
    plotted.write(
        declare("""
        meters:
          favor: {default: 15, max: 20, visibility: public, owners: [hob, fate]}
          dread: {owners: [fate]}
        tracks:
          weather: {values: [dry, rain, snow], visibility: public, owners: [hob, fate]}
        """)
    )
    plotted.set_up(
        agents=[{"name": "hob", "character": "Hob"}, {"name": "fate"}, {"name": "sally", "character": "Sally"}]
    )

    def plan(call):
        is_hob = '"hob"' in call.prompt
        assert secrets_in(call.prompt) == {"forged" if is_hob else "bugged", "calfskin"}
        changes = [
            {"key": "favor", "by": 3},
            {"key": "weather", "to": "rain" if is_hob else "snow"},
            {"key": "dread", "by": 7},
        ]
        return {"intent": "Hob bars the door." * is_hob, "changes": changes}

    plotted.script.will(plan=plan)
    anne, head = plotted.player("Anne"), plotted.head
    anne.play("I look at the Study.")
    prompt = plotted.script.last()
    assert all(each in prompt for each in ("favor is 20.", "weather is rain.", "hob: Hob bars the door."))
    assert ("favor is 15" in prompt, "dread" in prompt, plotted.head) == (False, False, head)
    hob, fate = plotted.table("turns { plans { agent remarks } }")["turns"][0]["plans"]
    assert ("not an owner of dread" in hob["remarks"][0], fate["remarks"]) == (
        True,
        ["Overruled on weather: hob wrote it first."],
    )
    assert anne.table("turns { plans { agent } } staged") == {
        "turns": [{"plans": []}] * 2,
        "staged": ["The world's weather is rain.", "The world's favor is 20."],
    }
    anne.play("/swipe")
    assert len(plotted.script.prompts("plan")) == 2
    plotted.accept(plotted.end())
    values = plotted.canon("values { key text }")["values"]
    assert {each["key"]: each["text"] for each in values} == {"dread": "7", "favor": "20", "weather": "rain"}


def test_an_agent_that_talks_nonsense_holds_nothing_up(game):
    game.set_up(agents=[{"name": "fate"}, {"name": "luck"}])
    game.script.will(plan="Bananas.")
    assert game.play("I wait.")["turns"][-1]["text"] == NARRATION
    assert (
        "No plan"
        in game.table("scene { turn(position: 0) { plans { remarks } } }")["scene"]["turn"]["plans"][0]["remarks"][0]
    )


def test_a_first_name_makes_no_twin_of_someone_who_is_elsewhere(game):
    game.write(character("Ned Tallow", parent="Hall"))
    assert game.rulings("/talk Ned")[-1] == "Anne talks with Ned Tallow."
