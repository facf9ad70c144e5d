from tests.worlds import character


def test_reconcile_shows_each_proposal_with_its_reason_and_makes_it_once(keeper, world):
    world.write(character("Mira"), character("Mira Voss"))
    assert keeper.json("reconcile --only move")["review"] is None
    shown = keeper("reconcile")
    assert "Merge Mira into Mira Voss\n      Why: “Mira” is a short form of “Mira Voss”" in shown
    assert "Proposed 1 merge.\nCanon is unchanged. To decide: canonry review walk rev_" in shown
    assert keeper("reconcile").startswith("Found nothing new to propose.\n1 finding is still open")
