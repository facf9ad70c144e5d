"""Sentences that only sound like deeds, a party that splits, and a world that changes under a game."""

import pytest

from graph.errors import ErrorCode, refusal
from play.drivers import registry
from play.drivers.narrator import Narrator
from tests.worlds import character, item, location, merge, move, retire, secret


def test_what_only_sounds_like_a_deed_is_not_ruled_on(game):
    for text in (
        "I take a look at the Ledger",
        "I take my eyes off the Ledger",
        "I hit the wall behind Hob",
        "I go to the window in the Hall",
        "I take a shortcut. I take a few steps back.",
        "I shoot Hob a look, and strike up a conversation.",
        "I bend down and fight back tears.",
    ):
        assert game.rulings(text, narrate=False) == [], text
    assert game.rulings("I take a quince from the bowl") == ["Anne takes the quince."]


def test_nothing_is_minted_under_a_name_that_canon_would_refuse(game):
    for name in ("The " + "x" * 199, "ent_0123456789abcdef"):
        assert "cannot be done" in game.is_refused(f"/take {name}")
    assert "1,000 characters" in game.is_refused("/check " + "a " * 600)
    assert game.rulings("/take 账本") + game.rulings("/take a red\nmug") == [
        "Anne takes 账本.",
        "Anne takes the red mug.",
    ]


def test_a_party_that_split_meets_again_and_takes_nothing_twice(party):
    anne, tom = party.player("Anne"), party.player("Tom")
    party.write(item("Lamp", parent="Hall"))
    anne.play("I go to the Hall")
    anne.play("I take the Lamp")
    assert "No one person here" in tom.is_refused("/attack Anne")
    tom.play("I go to the Hall")
    assert anne.table("company") == {"company": ["Tom", "Anne", "Sally"]}
    assert tom.rulings("I take the Lamp") == ["Lamp is not here."]
    assert anne.rulings("I drop the Lamp") == ["Anne puts Lamp down."]


def test_among_others_a_player_neither_closes_the_day_nor_heals(party):
    anne = party.player("Anne")
    anne.play("/damage 2")
    anne.play("/condition Anne: poisoned")
    for text in ("[Next Day] I wake.", "/heal 2", "/condition Anne: poisoned 0"):
        assert anne.error(anne.playing(text)) == "FORBIDDEN", text
    scene = anne.table("scene { id }")["scene"]["id"]
    appending = f'turnAppend(universe: "{anne.id}", scene: "{scene}", input: {{text: "[Next Day]"}})'
    assert anne.error(f"mutation {{ {appending} {{ turn {{ id }} }} }}") == "FORBIDDEN"


@pytest.mark.parametrize("place", ["Study", "Crypt"])
def test_a_scene_that_the_game_master_begins_tells_nothing_that_is_hidden_there(bare, place):
    game = bare.lay(driver="human")
    game.write(location("Crypt", details=secret()))
    game.write(*(move(each, place, details=secret()) for each in ["Sally", *["Anne"] * (place == "Crypt")]))
    game.play("/scene")
    seen = str(game.player("Anne").table("company scene { title } turns { text }"))
    assert ("Sally" in seen, "Crypt" in seen) == (False, False)


def test_undoing_a_scenes_first_words_leaves_the_party_where_it_gathered(party):
    party.write(move("Tom", "Hall"))
    tom = party.player("Tom")
    tom.play("I wait.")
    tom.play("/undo")
    assert party.staged() == ["Tom is in Study."]


def test_whoever_is_down_does_not_answer(game):
    game.play("/talk Hob")
    game.play("/damage Hob 100")
    assert game.play('"Hob, are you there?"')["turns"][-1]["speaker"] == "GM"


def test_a_game_goes_on_to_a_commit_through_a_merge_and_retirements(game):
    game.write(character("Annie"), item("Pipe", parent="Study"))
    game.play("I take the Ledger and the Pipe")
    game.write(merge("Anne", "Annie"), retire("Pipe"), retire("Hob"))
    game.play("/take mug")
    assert "Annie (character). Has: mug, Ledger" in game.notes("/entities")
    game.accept(game.end())
    assert (game.parent("Ledger"), game.parent("mug")) == ("Annie", "Annie")


def test_a_driver_that_fails_loses_no_turn_and_tells_none_of_its_words(game, monkeypatch):
    monkeypatch.setattr(Narrator, "parse", lambda *_: {}["Hob is a spy."])
    said = game.play("I wait.")["failure"]
    assert ("driver failed" in said, "is saved" in said, "spy" in said) == (True, True, False)


def test_a_story_whose_driver_is_gone_is_still_read_and_wrapped_up(game, monkeypatch):
    def gone(name):
        raise refusal(ErrorCode.NOT_FOUND, "No driver is called that.", "driver")

    game.play("I take the Ledger")
    scene = game.table("scene { id }")["scene"]["id"]
    monkeypatch.setattr(registry, "driver_class", gone)
    assert "No driver" in game.is_refused("I wait.")
    assert "Ledger is carried by Anne." in game.notes("/status")
    game.do("sceneEdit", "id", scene=scene, input={"status": "COMPLETED"})
    assert [each["isWrappedUp"] for each in game.ranges()] == [True]
