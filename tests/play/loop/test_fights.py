"""The engine decides checks and fights, and the model only narrates them."""

from tests.worlds import character, declare, move, state


def house(game, target, value, **more):
    given = {"target": target, "value": value, "story": game.title, "scope": "STORY"} | more
    assert not game.mutate("houseRuleCreate", universe=game.id, input=given)["userErrors"]


def test_a_sentence_calls_for_a_check_that_is_recorded_and_narrated(game):
    turn, _ = game.play("I climb the shelves.")["turns"]
    (check,) = turn["checks"]
    assert (check["what"], check["outcome"] is not None) == ("Athletics", True)
    assert f"[Ruling] Anne rolls {check['total']} for Athletics" in game.script.last()
    assert game.play("/swipe")["turns"][0]["swipe"] == 1
    assert game.table("turns { checks { total } }")["turns"][0]["checks"] == [{"total": check["total"]}]


def test_with_a_seed_an_undo_wins_no_second_roll(game):
    game.play("I wait.")
    first = game.rulings("/roll 10d100")
    game.play("/undo")
    assert game.rulings("/roll 10d100") == first != game.rulings("/roll 10d100")


def test_a_house_rule_for_one_roll_wins_and_is_spent(game):
    scene = game.play("I wait.") and game.table("scene { id }")["scene"]["id"]
    house(game, "THRESHOLD", "30")
    house(game, "THRESHOLD", "2", scope="ROLL", scene=scene)
    assert [game.play("/check stealth")["turns"][0]["checks"][0]["difficulty"] for _ in range(2)] == [2, 30]


def test_a_fight_runs_to_its_end_and_is_proposed(game):
    game.write(state("Anne", "max_hp", "200"), state("Anne", "fighting", "3"))
    game.script.will(narrate="A goblin drops from the rafters.")
    game.play("I look up.")
    assert game.rulings("I attack the goblin.")[0].startswith("Order of turns")
    for _ in range(30):
        if game.table("fight { round }")["fight"]:
            game.play("I attack it")
    assert game.table("fight { round }")["fight"] is None
    assert "The goblin's hp is 0." in game.staged()
    game.accept(game.end())
    assert (game.names().count("goblin"), game.state("goblin", "hp")) == (1, "0")
    assert game.texts("Anne", "EVENT") == ["Anne won the fight; the goblin fell."]


def test_players_keep_to_the_order_and_speech_is_free(party):
    party.write(*(state(each, "max_hp", "200") for each in ("Anne", "Tom", "Hob")))
    party.play("/scene")
    party.play("/fight Hob")
    up = next(
        each["name"] for each in party.table("fight { fighters { name isUp } }")["fight"]["fighters"] if each["isUp"]
    )
    waiting = party.player("Tom" if up == "Anne" else "Anne")
    assert f"It is {up}'s turn" in waiting.is_refused("I attack Hob.")
    assert f"It is {up}'s turn" in waiting.is_refused("I go to the Hall.")
    assert waiting.rulings('"Look out!"') == []
    party.player(up).play("/defend")
    assert any("attacks Hob" in each for each in waiting.rulings("I attack Hob."))
    assert party.play("/end")["failure"] is None
    assert any(each.startswith("Event:") for each in party.proposed(party.ranges()[0]["reviews"][0]))


def test_a_fight_outlives_the_commit_that_makes_its_foe(game):
    game.write(state("Anne", "max_hp", "200"))
    game.set_up(sealEvery=2, autoAccept=True)
    game.play("/fight Grub")
    for _ in range(3):
        game.play("/defend")
    game.ranges()
    assert "Grub" in game.names()
    game.play("/damage Grub 100")
    game.end()
    assert (game.names().count("Grub"), game.state("Grub", "hp")) == (1, "0")


def test_harm_conditions_and_rest_change_the_sheet(game):
    game.play("/damage 2d1")
    game.play("/condition Anne: poisoned")
    assert ("HP 4/6" in game.notes("/character"), "poisoned" in game.notes("/character").lower()) == (True, True)
    game.play("/damage 10")
    assert game.rulings("I go to the Hall") == ["Anne is in no state to do that."]
    game.play("/heal 1")
    game.play("/rest")
    assert "poisoned" not in game.notes("/character").lower()
    assert game.state("Anne", "hp") is None


def test_health_that_is_a_declared_value_is_proposed_as_declared(game):
    game.write(declare("meters: {hp: {per: character, max: 6, default: 6, visibility: public}}"))
    game.play("/damage 2")
    game.accept(game.end())
    assert game.player("Sally").state("Anne", "hp") == "4"


def test_the_dead_are_not_met_and_do_not_answer(game):
    game.write(character("Ned", parent="Hall"), state("Ned", "status", "dead"), state("Hob", "status", "dead"))
    game.write(move("Sally", "Manor"))
    assert "cannot answer" in game.is_refused("/talk Hob")
    game.play("I go to the Hall")
    assert game.table("company")["company"] == ["Anne"]
