from tests.worlds import character, fact, relate, state


def test_a_keeper_finds_a_contradiction_and_keeps_it_as_a_mystery(keeper, world):
    _, (passage,) = world.source("Ann sang all night.")
    cited = {"evidence": [{"id": passage, "quote": "Ann sang"}]}
    world.write(character("Ann"), state("Ann", "status", "dead"))
    world.propose(fact("Ann", "Ann sang.", "EVENT", details=cited))
    assert "Contradiction: Ann acts while dead." in keeper("review show")
    assert "Its open changes would raise 1 contradiction." in keeper("review accept")
    assert "It raised 1 contradiction." in keeper("review commit")

    page = keeper("contradictions")
    assert "Older: Ann's status is dead.  [commit 1" in page
    assert "“Ann sang”" in page
    (found,) = keeper.json("contradictions --only dead")
    assert "Give one of" in keeper.fails(f"settle {found['id']} --mystery --retcon older")
    assert "Made commit 3" in keeper(f"settle {found['id']} --mystery --yes")
    assert keeper("contradictions") == "Found no contradiction.\n"


def test_stating_an_axiom_shows_what_already_breaks_it(keeper, world):
    world.write(*map(character, ("Ann", "Bo", "Cy")), relate("Ann", "LOVES", "Bo"), relate("Ann", "LOVES", "Cy"))
    page = keeper("axiom 'One love each.' --forbids relationship --type loves --most 1 --yes")
    assert "Contradiction: Ann breaks an axiom." in page
    (found,) = keeper.json("contradictions")
    keeper(f"axiom --claim {found['newer']['id']} --forbids relationship --type loves --most 2 --yes")
    assert keeper.json("contradictions") == []
    rule = world.claim(found["newer"]["id"], "... on Axiom { rule { text } }")["rule"]
    assert rule == {"text": "No entity may be the subject of more than 2 LOVES relationships at once."}
