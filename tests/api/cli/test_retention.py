from tests.worlds import character


def test_a_policy_is_set_tried_run_and_logged(keeper, world):
    world.mutate("reviewDiscard", review=world.propose(character("Mira"), character("Tam"))["id"])
    assert "keeps everything" in keeper("retention run")
    assert "Nothing has been pruned." in keeper("retention log")
    keeper("retention set --reviews 0 --derived 30 --stories 1")
    assert "30 days" in keeper("retention set --stories forever")
    policy = keeper.json("retention show")
    assert [value for name, value in policy.items() if name.endswith("Days")] == [0, None, None, 30, None]

    assert keeper("retention run --dry-run") == "Would prune 1 review and 2 changes.\n  A proposal\n"
    assert [each["total"] for each in keeper.json("retention run")] == [1]
    assert keeper("retention run") == "Nothing is due.\n"
    assert "admin  1 review and 2 changes: “A proposal”" in keeper("retention log")


def test_an_age_that_is_none_is_refused(keeper, canonry):
    assert "Give an age" in keeper.fails("retention set")
    assert "“soon” is not an age" in keeper.fails("retention set --reviews soon")
    assert "36500" in keeper.fails("retention set --reviews 99999")
    assert "Commands:" in canonry("retention")
