from tests.worlds import character, fact, retcon


def test_search_takes_filters_and_prints_snippets(keeper, world, monkeypatch):
    world.write(character("Anne"), fact("Anne", "She keeps bees."))
    world.write(retcon(world.claim_id("Anne", "FACT")))
    world.source("It rained. " * 60 + "Anne's bees swarmed.")
    assert "retconned fact" in keeper("search bees --status retconned --claim-kind fact -e anne")
    monkeypatch.setenv("TERM", "xterm")
    printed = keeper("search swar --prefix --source notes", terminal=True)
    assert printed.startswith("  1. …")
    assert "\x1b[1mswarmed\x1b[0m" in printed
    assert "No story is called" in keeper.fails("search bees --story Nowhere")
