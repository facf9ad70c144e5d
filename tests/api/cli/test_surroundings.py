"""`around`, `path`, `compare`, `claims`, `who-knows` and `knows`."""

import pytest

from tests.worlds import character, faction, item, location, move, relate, secret, state


@pytest.fixture
def manor(world):
    world.write(
        *map(location, ("Hall", "Cellar")),
        character("Anne", parent="Hall", fields={"role": "PC"}),
        character("Sally", parent="Hall"),
        faction("Guild"),
        item("Key", parent="Hall"),
        relate("Anne", "LEADS", "Guild"),
        relate("Guild", "HUNTS", "Sally", details=secret("Anne")),
        *(relate(a, "FEARS", b) for a, b in (("Anne", "Guild"), ("Guild", "Anne"))),
        state("Sally", "mood", "calm"),
    )
    world.write(move("Key", "Cellar", details=secret("Anne")))
    return world


def test_ties_are_drawn_with_their_direction(keeper, manor):
    assert keeper("around Sally --depth 2 --no-places").splitlines() == [
        "Sally (character)",
        "  <-HUNTS [secret]- Guild (faction)",
        "      <-LEADS- and <-FEARS-> Anne (character)",
    ]
    assert keeper.json("around Sally --kind location")["ties"][0]["type"] == "LOCATED_IN"
    assert keeper("path Anne Sally").splitlines()[1:] == [
        "  -LEADS-> and <-FEARS-> Guild (faction)",
        "  -HUNTS [secret]-> Sally (character)",
    ]
    assert keeper("path Anne Sally --known-to Sally").startswith("Nothing connects Anne to Sally.")
    rows = [line.split() for line in keeper("compare Anne Sally --differences").splitlines()]
    assert rows == [["Anne", "Sally"], ["role", "pc", "–"], ["mood", "–", "calm"]]
    assert "Guild hunts Sally. [secret]" in keeper("compare Anne Sally")
    assert [each["name"] for each in keeper.json("entity list --field role=pc")] == ["Anne"]
    assert [each["name"] for each in keeper.json("entity list --state mood=calm")] == ["Sally"]
    assert "NAME=VALUE" in keeper.fails("entity list --field height=tall")


def test_a_secret_is_listed_and_traced_to_who_knows_it(keeper, manor):
    (moved,) = keeper.json("claims --kind placement --visibility secret")
    assert "[past]" in keeper("claims --entity Key --status past")
    lines = [line.strip() for line in keeper(f"who-knows {moved['id']}").splitlines()]
    assert (lines[3], *lines[-2:]) == ("Anne", "Key is in Hall.", "by the public: Sally")
    assert "No claim" in keeper.fails(f"who-knows {moved['id']} --known-to Sally")
    assert "Everyone" in keeper("who-knows Key")
    assert "To Anne: Key is in Cellar." in keeper("knows Sally --unlike Anne")
    assert keeper("knows Sally") == "Sally knows nothing that the public does not.\n"
    assert "“Hall” is a location" in keeper.fails("knows Hall")
