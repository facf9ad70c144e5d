from tests.worlds import character, faction, location


def test_goals_are_added_analysed_corrected_and_ended(keeper, world):
    world.write(faction("Crown"), faction("Guild"), location("Ford"), character("Pat"))
    assert "canonry goal add" in keeper("goal analyse")
    keeper("goal add Crown --aim protect --target Ford --priority 1 --never poison")
    keeper("goal add Guild 'The Guild wants the tolls.' --aim gain --target Ford --method bribes --secret")
    assert "gain Ford; by bribes; secret" in keeper("goal list")
    analysed = keeper("goal analyse --claims")
    assert "0.64  Crown against Guild" in analysed
    assert "The aim of Crown is to protect Ford." in analysed
    assert "Guild" not in keeper("goal analyse --known-to Pat")

    (goal,) = keeper.json("goal list Guild")
    keeper(f"goal edit {goal['id']} --priority 2 --method ''")
    assert keeper.json("goal list Guild")[0]["goal"] == goal["goal"] | {"priority": 2, "methods": []}
    keeper(f"goal end {goal['id']}")
    assert [each["status"] for each in keeper.json("goal list --all")] == ["PAST", "CURRENT"]
    assert "needs a target" in keeper.fails("goal add Crown --aim gain")
    assert "No goal" in keeper.fails("goal end clm_0")
