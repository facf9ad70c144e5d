from tests.api.console.visitors import Visitor
from tests.worlds import character


def imported(keeper):
    """The address of a table that was imported as a secret, and accepted."""
    table = "Name,Kind,Description\nThe Belfry,Location,It leans.\n"
    files = [{"name": "places.csv", "text": table}]
    assert keeper.http.post(keeper.address("import", accept="on"), json=files).status_code == 200
    return keeper.get("sources").all("main .rows a")[0].get("href")


def test_a_source_is_revealed_with_its_claims_and_concealed_again(store, world, keeper):
    world.write(character("Ann"))
    source, player = imported(keeper), Visitor(store, world.token("PLAYER", "Ann"), world.id)
    player.get(source, status=404)
    assert "Say who" in keeper.refused(f"{source}/reveal")
    keeper.confirm(f"{source}/reveal", who="character", character="Ann", claims="on")
    assert "It leans." in player.get(source).text
    assert "The Belfry" in player.get("entities").text
    keeper.confirm(f"{source}/conceal", claims="on")
    player.get(source, status=404)


def test_a_source_is_read_again_removed_and_brought_back(keeper):
    source = imported(keeper)
    assert "Read it again" in keeper.get(keeper.get(source).link("Read it again")).text
    assert "nothing new" in keeper.get(keeper.send(f"{source}/reread")).texts("#notice")[0]
    assert "Canon is as it was" in keeper.get(keeper.send(f"{source}/remove")).texts("#notice")[0]
    assert "This source was removed" in keeper.get(source).text
    keeper.post(keeper.get(source).link("Bring it back"))
    assert "This source was removed" not in keeper.get(source).text
