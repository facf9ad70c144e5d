from tests.api.console.visitors import Visitor
from tests.graph.stories.tables import Table, citing
from tests.worlds import character, location, secret


def test_a_scene_links_the_names_and_scenes_that_its_viewer_knows_and_shows_a_keeper_its_claims(store, world, keeper):
    table = Table.of(world)
    table.write(character("Anne"), location("Crypt", details=secret()))
    table.story("Marbles")
    first, _, _ = table.scene("Dawn", "Anne"), table.scene("Plotting"), table.scene("Dusk", "Anne")
    table.write(citing(table.say(first["id"], "Anne rolls it to the Crypt."), "Anne rolls it"))
    player = Visitor(store, world.token("PLAYER", "Anne"), world.id)
    kept, played = (each.get(f"scenes/{first['id']}") for each in (keeper, player))
    assert (kept.texts(".prose a"), played.texts(".prose a")) == (["Anne", "Crypt"], ["Anne"])
    assert kept.texts(".neighbours a") == ["The scene after 2. Plotting"]
    assert played.texts(".neighbours a") == ["The scene after 2. Dusk"]
    assert (kept.texts(".claim-text"), played.texts(".claim-text")) == (["Anne moved the marble."], [])
    assert "Dawn, turn 1" in keeper.get(kept.link("Evidence and history")).text
    assert "Dawn · turn 1" in player.get("search", q="rolls", **{"in": "TURNS"}).text
    for _ in range(2):
        table.scene("2")
    assert not keeper.get(f"scenes/{first['id']}").all(".neighbours")
    assert "do not filter" in keeper.get("stories", commit=1).texts(".lens-banner")[0]
