from tests.worlds import character, relate, state


def test_a_commit_is_shown_as_a_diff_and_can_be_reverted_or_rolled_back_to(world, keeper):
    world.write(character("Ann"), state("Ann", "mood", "glad"))
    world.write(state("Ann", "mood", "grim"))
    world.write(character("Bo"))
    page = keeper.get("history/2")
    assert [each.get("class") for each in page.all(".diff li")] == ["past", "added"]
    assert "Bo" in keeper.get("history/compare", **{"from": 1}).text
    assert "2" in keeper.refused("history/1/revert")
    assert "grim" in keeper.confirm("history/2/revert")
    assert (world.state("Ann", "mood"), world.names()) == ("glad", ["Ann", "Bo"])
    keeper.confirm("history/2/rollback")
    assert (world.state("Ann", "mood"), world.names(), world.head) == ("grim", ["Ann"], 5)
    keeper.get("history/9", status=404)


def test_a_contradiction_shows_both_claims_and_is_settled_through_a_review(world, keeper):
    world.write(*map(character, ("Ann", "Bo", "Cy")), relate("Ann", "ALLY_OF", "Bo"), relate("Ann", "ALLY_OF", "Cy"))
    world.write(relate("Bo", "ENEMY_OF", "Ann"), relate("Cy", "ENEMY_OF", "Ann"))
    page = keeper.get("contradictions")
    assert page.texts(".claim-text")[:2] == ["Ann is an ally of Cy.", "Cy is an enemy of Ann."]
    with_cy, with_bo = (each.get("id") for each in page.all("main section"))
    keeper.confirm("contradictions/settle", id=with_cy, way="RETCON_OLDER")
    assert keeper.get("contradictions/summary").text == "Ann and Bo are allies and enemies at once."
    keeper.confirm("contradictions/settle", id=with_bo, way="EXPLAIN", text="It is an act.")
    assert "The rules find none" in keeper.get("contradictions").text
    assert world.texts("Cy", "RELATIONSHIP") == ["Cy is an enemy of Ann."]
