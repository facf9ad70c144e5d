from tests.worlds import character, fact, faction, location, relate, state


def standings(keeper, address):
    return {int(each.get("data-position")): each.get("data-standing") for each in keeper.get(address).all(".change")}


def propose(world, *changes):
    review = world.propose(*changes)
    return f"reviews/{review['id']}", [each["id"] for each in review["changes"]["nodes"]]


def test_changes_are_grouped_and_nothing_is_canon_until_the_marks_are_committed(world, keeper):
    changes = character("Ann"), character("Bo"), fact("Ann", "Ann sings."), fact("Bo", "Bo hums."), location("Inn")
    address, ids = propose(world, *changes)
    assert keeper.get(address).texts(".group h2") == ["Ann", "Bo", "Inn"]
    assert "Accept or reject" in keeper.refused(f"{address}/commit")
    marked = keeper.post(f"{address}/mark", change=ids[2], mark="ACCEPT", shown=[0, 1]).json()
    assert marked["standings"] == [{"position": 0, "standing": "TO_COMMIT"}, {"position": 1, "standing": "READY"}]
    keeper.post(f"{address}/mark", change=ids[1], mark="REJECT")
    assert standings(keeper, address) == {0: "TO_COMMIT", 2: "TO_COMMIT", 1: "TO_REJECT", 3: "BLOCKED", 4: "READY"}
    assert world.head == 0
    assert keeper.send(f"{address}/commit").endswith(address)
    assert (world.names(), world.texts("Ann", "FACT")) == (["Ann"], ["Ann sings."])
    assert standings(keeper, address) == {3: "BLOCKED", 4: "READY"}
    keeper.post(f"{address}/mark", mark="REJECT")
    assert keeper.send(f"{address}/commit") == keeper.address("")
    assert sorted(standings(keeper, address).values()) == ["COMMITTED"] * 2 + ["REJECTED"] * 3


def test_a_decision_in_bulk_reaches_every_page_and_spares_what_was_decided(world, keeper):
    address, ids = propose(world, *(location(f"Room {n}") for n in range(45)), character("Ann"), fact("Nobody", "No."))
    assert len(keeper.get(keeper.get(address).link("Next page")).all(".change")) == 7
    keeper.post(f"{address}/mark", change=ids[0], mark="REJECT")
    counts = keeper.post(f"{address}/mark", mark="ACCEPT", name="room").json()["counts"]
    assert [counts[each] for each in ("TO_COMMIT", "TO_REJECT", "READY", "BLOCKED")] == [44, 1, 1, 1]
    assert keeper.post(f"{address}/mark", mark="NONE").json()["counts"]["READY"] == 46
    keeper.send(f"{address}/discard")
    assert "A proposal" in keeper.get("reviews?status=DISCARDED").text


def test_an_ambiguous_name_is_chosen_and_an_edit_keeps_the_choice(world, keeper):
    world.write(location("Inn"), character("Ann", description="The elder."), character("Bo"))
    world.write(character("Ann", distinct=True, parent="Inn"))
    address, _ = propose(world, fact("Ann", "She sings.", involves=["Bo"]))
    candidates = keeper.get(address).all(".candidates button")
    (younger,) = (each.get("value") for each in candidates if "in Inn" in each.text_content())
    assert len(candidates) == 2
    doubtful = keeper.get(f"{address}/changes/0")
    assert "A claim “Ann” is the name of several pages." in doubtful.text
    assert [each.name for each in doubtful.all("[autofocus]")] == ["subject"]
    keeper.send(f"{address}/changes/0/bind", entity=younger)
    form = dict(keeper.get(f"{address}/changes/0").all("main form")[0].form_values())
    assert (form["subject"], form["involves"], form["text"]) == ("Ann", "Bo", "She sings.")
    edit = {"text": "She sang.", "kind": "EVENT", "validFrom": "day 2", "visibility": "SECRET", "knownTo": "Bo"}
    keeper.send(f"{address}/changes/0", **form | edit)
    keeper.post(f"{address}/mark", mark="ACCEPT")
    keeper.send(f"{address}/commit")
    (event,) = world.claims(younger, "EVENT", fields="text validFrom knownTo { name }")
    assert event == {"text": "She sang.", "validFrom": "day 2", "knownTo": [{"name": "Bo"}]}


def test_a_review_warns_of_a_contradiction_and_a_stale_change_is_refreshed(world, keeper):
    world.write(character("Ann"), character("Bo"), relate("Ann", "ALLY_OF", "Bo"))
    address, _ = propose(world, relate("Bo", "ENEMY_OF", "Ann"), state("Ann", "mood", "glad"))
    assert "allies and enemies at once. Change 1" in keeper.get(f"{address}/contradictions").text
    world.write(state("Ann", "mood", "grim"))
    assert standings(keeper, address)[1] == "BLOCKED"
    keeper.send(f"{address}/refresh")
    assert standings(keeper, address)[1] == "READY"


def test_those_to_whom_the_review_itself_gives_a_name_are_candidates_too(world, keeper):
    world.write(location("Ember"), character("Bo"))
    alias = {"editEntity": {"entity": "Bo", "addAliases": ["Ember"]}}
    address, _ = propose(world, alias, faction("Cinders", aliases=["Ember"]), fact("Ember", "It burns."))
    page = keeper.get(address, show="BLOCKED")
    assert page.texts(".candidates button") == ["1 Ember", "2 Cinders new in this review", "3 Bo"]
    assert "ent_" not in page.text
