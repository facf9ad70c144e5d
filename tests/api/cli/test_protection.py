from tests.worlds import character, secret, state


def test_a_claim_is_protected_tried_and_unprotected(keeper, world):
    world.write(character("Mira"), state("Mira", "occupation", "spy", details=secret()))
    claim = world.claim_id("Mira", "STATE")
    assert "“cipher book”" in keeper(f"protect {claim} --phrase 'cipher book'")
    assert [each["claim"]["id"] for each in keeper.json("protected")] == [claim]
    assert "gives away" in keeper("protected --try 'Mira is a spy.'")
    assert "passes" in keeper("protected --try 'Mira is no spy.' --spoken-by Mira")
    keeper(f"unprotect {claim}")
    assert "No protected claim" in keeper.fails(f"unprotect {claim}")
