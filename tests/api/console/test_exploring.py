from itertools import combinations
from math import dist

from hypothesis import given, settings
from hypothesis import strategies as st

from api.console.layouts import lay_out, legible
from tests.worlds import character, dated, fact, faction, item, location, relate, retcon


def test_search_suggests_marks_and_answers_with_citations(world, keeper):
    world.write(location("Belfry"), item("Bell", parent="Belfry"), fact("Bell", "It cracked in the frost."))
    assert keeper.get("search/suggestions", q="belf").texts("a mark")[0] == "Belfry"
    assert keeper.get("search", q="frost", **{"in": "CLAIMS"}).texts(".hits mark") == ["frost"]
    world.write(retcon(world.claim_id("Bell", "FACT")))
    assert not keeper.get("search/suggestions", q="frost").all("mark") + keeper.get("search", q="frost").all("mark")
    assert "Retconned" in keeper.get("search", q="frost", past="on").text
    answered = keeper.get("search", q="Where is the Bell?")
    assert "Belfry" in answered.texts(".answer")[0]
    assert "Belfry" in keeper.get(answered.all(".citation")[0].get("href")).text
    assert "does not say" in keeper.get("search", q="Who owns the Bell?").texts(".answer")[0]


def test_the_tree_begins_at_the_outermost_places(world, keeper):
    world.write(location("Isle"), location("Zoo", parent="Isle"), character("Ann", parent="Isle"), location("Moon"))
    page = keeper.get("tree")
    assert (page.texts(".tree a"), page.texts(".lone a")) == (["Isle"], ["Moon"])
    assert keeper.get(page.all("[data-branch]")[0].get("data-branch")).texts("a") == ["Zoo", "Ann"]


def test_the_timeline_has_events_and_plans_and_its_clock_moves(world, keeper):
    world.write(*map(character, ("Ann", "Bo")), fact("Ann", "Ann sang.", "EVENT", details=dated("day 2")))
    keeper.send("clock", to="day 3")
    keeper.send("plans/new", title="The rent", at="day 9", deadline="on", involves="Bo")
    keeper.send("plans/new", title="The fair", at="day 4")
    page = keeper.get("timeline")
    assert page.texts(".timeline h2") == ["day 2", "day 4", "day 9"]
    assert keeper.get("timeline", entity="Ann").texts(".timeline h2") == ["day 2"]
    keeper.send(page.all(".timeline form")[1].get("action"), met="on")
    assert "1 thing fell due" in keeper.get(keeper.send("clock", by="2 days")).texts("#notice")[0]
    assert "Deadline, met" in keeper.get("timeline").text
    assert "how far" in keeper.refused("clock")


def test_the_map_draws_sides_and_influence(world, keeper):
    assert "No relationships to draw" in keeper.get("map").text
    allies = [relate("Hub", "ALLY_OF", each) for each in ("Ash", "Elm")]
    world.write(*map(faction, ("Hub", "Ash", "Elm", "Foe")), *allies, relate("Foe", "ENEMY_OF", "Hub"))
    page = keeper.get("map")
    assert sorted(each.get("class") for each in page.all("#map line")) == ["friendly", "friendly", "hostile"]
    nodes = {each.text_content().strip(): each for each in page.all("#map a")}
    assert [nodes[each].get("class") for each in ("Hub", "Ash", "Foe")] == ["node bloc-1", "node bloc-1", "node bloc-2"]
    assert max(nodes, key=lambda name: float(nodes[name].find("rect").get("width"))) == "Hub"
    assert sorted(keeper.get("map", around="Foe").texts("#map text")) == ["Foe", "Hub"]
    assert "Most influence Hub" in keeper.get("map/analysis").text


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)).filter(lambda pair: pair[0] != pair[1]), max_size=60))
def test_nodes_lie_apart_within_the_map_and_always_in_the_same_places(pairs):
    ties = [(str(one), str(other), 1.0) for one, other in pairs]
    nodes = sorted({each for tie in ties for each in tie[:2]})
    places, (width, height) = lay_out(nodes, ties)
    assert set(places) == set(nodes)
    assert all(0 < x < width and 0 < y < height for x, y in places.values())
    assert all(dist(*pair) > 70 for pair in combinations(places.values(), 2))
    assert lay_out(nodes, ties)[0] == places


def test_a_label_gives_way_to_those_before_it():
    def at(*centres):
        return [(each, (40, 10)) for each in centres]

    labels = {"a": at((0, 0)), "b": at((30, 5)), "c": at((30, 5), (30, 11)), "d": at((90, 90))}
    assert legible(labels, at((95, 95))) == {"a": 0, "c": 1}
