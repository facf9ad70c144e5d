import pytest

from tests.worlds import World, character, clock, dated, fact, faction, item, location, move, relate, secret, state


@pytest.fixture(scope="package")
def court(store):
    """Anne is two steps from the King by way of a spy, and three by what everyone knows."""
    world = World.create(store)
    world.write(
        location("Castle"),
        *(location(name, parent="Castle") for name in ("Hall", "Cellar")),
        character("Anne", parent="Hall", fields={"role": "PC"}),
        character("Sally", parent="Cellar", fields={"role": "PC"}),
        *(character(name) for name in ("King", "Duke", "Hermit")),
        character("Spy", details=secret("Anne")),
        faction("Guild"),
        item("Key", parent="Hall"),
        relate("Anne", "MEMBER_OF", "Guild"),
        relate("Sally", "MEMBER_OF", "Guild"),
        relate("Duke", "LEADS", "Guild"),
        relate("Duke", "ALLY_OF", "King", details=dated("day 2")),
        relate("Spy", "WATCHES", "King"),
        *(relate(name, "PAYS", "Spy") for name in ("Anne", "Sally")),
        relate("Sally", "FRIEND_OF", "Anne"),
        state("King", "health", "alive"),
        state("Anne", "mood", "Calm"),
        state("Sally", "mood", "calm"),
        state("Anne", "purse", "full"),
        fact("Anne", "Anne taught Sally to swim.", involves=["Sally"]),
        clock("day 9"),
    )
    world.write(
        move("Key", "Cellar", details=dated("day 3", **secret("Anne"))),
        state("King", "health", "dead", details=dated("day 5", **secret("Duke"))),
        state("Sally", "purse", "empty", details=secret()),
        fact("Anne", "Anne means to rob Sally.", involves=["Sally"], details=secret("Anne")),
    )
    return world
