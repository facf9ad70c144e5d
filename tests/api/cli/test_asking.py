from tests.worlds import character, location, move


def test_ask_shows_sources_and_labels_what_is_no_answer(world, keeper):
    _, (passage,) = world.source("Ida sleeps in the Hut, beside a goat.")
    evidence = [{"id": passage, "quote": "Ida sleeps in the Hut"}]
    world.write(character("Ida"), location("Hut"), move("Ida", "Hut", details={"evidence": evidence}))

    shown = keeper("ask Where is Ida")
    assert shown.startswith("Ida is in Hut. [1]\n")
    assert "“Ida sleeps in the Hut”" in shown
    silent = keeper("ask 'Whose goat is it?'")
    assert silent.startswith("Canon does not say.\n")
    assert "beside a goat" in silent.partition("Closest, but not an answer")[2]
    assert keeper.json("ask 'Where is Ida?' --as-of 0")["verdict"] == "NOT_SAID"
