"""Neighbourhoods, paths and comparisons."""

import pytest

from tests.worlds import character, location, move, secret

ROW = "key values isSame"


def route(world, start, end, more="", **view):
    found = world.canon(f'path(from: "{start}", to: "{end}" {more}) {{ outcome steps {{ to {{ name }} }} }}', **view)
    return [step["to"]["name"] for step in found["path"]["steps"]] or found["path"]["outcome"]


def around(world, centre, more="", **view):
    fields = "isCut neighbours { entity { name } }"
    found = world.canon(f'neighbourhood(entity: "{centre}" {more}) {{ {fields} }}', **view)["neighbourhood"]
    return [each["entity"]["name"] for each in found["neighbours"]] + ["…"] * found["isCut"]


def refusal(world, field):
    (error,) = world.reply(f'{{ universe(ref: "{world.id}") {{ canon {{ {field} {{ __typename }} }} }} }}')["errors"]
    return error["extensions"]["code"], error["message"]


def test_a_path_never_passes_through_what_the_viewer_cannot_see(court):
    sally = court.player("Sally")
    assert route(court, "Anne", "King") == route(court.player("Anne"), "Anne", "King") == ["Spy", "King"]
    assert route(sally, "Anne", "King") == ["Guild", "Duke", "King"]
    assert route(sally, "Anne", "King", "within: 2") == "TOO_FAR"
    assert route(sally, "Anne", "King", at="day 1") == "NONE"


def test_a_secret_neighbour_is_neither_listed_nor_cut(court):
    assert around(court, "Anne", "first: 2") == ["Guild", "Spy", "…"]
    assert around(court.player("Sally"), "Anne", "first: 2") == ["Guild", "Sally"]


@pytest.mark.parametrize(
    "field",
    [
        'path(from: "Anne", to: "WHO")',
        'neighbourhood(entity: "Anne", along: {avoid: ["WHO"]})',
        'comparison(entities: ["Anne", "WHO"])',
        'whoKnowsOf(entity: "WHO")',
        'knowledgeGap(knower: "Sally", other: "WHO")',
    ],
)
def test_a_hidden_entity_answers_as_an_absent_one(court, field):
    sally = court.player("Sally")
    hidden, absent = (refusal(sally, field.replace("WHO", name)) for name in ("Spy", "Imp"))
    assert hidden == (absent[0], absent[1].replace("Imp", "Spy"))


def test_a_walk_follows_only_the_ties_asked_for(court):
    assert route(court, "Anne", "King", 'along: {avoid: ["Spy"]}') == ["Guild", "Duke", "King"]
    assert route(court, "Anne", "Duke", "along: {kinds: [CHARACTER]}") == ["Spy", "King", "Duke"]
    assert route(court, "Anne", "Key") == route(court, "Anne", "Hermit") == "NONE"
    assert route(court, "Anne", "Key", "along: {placements: true}", known_to="Sally") == ["Hall", "Key"]
    assert route(court, "Anne", "Anne") == "FOUND"
    assert around(court, "Castle", 'depth: 2, along: {types: ["located in"], direction: IN}') == [
        *("Cellar", "Hall"),
        *("Anne", "Key", "Sally"),
    ]


def test_a_search_gives_up_past_its_limit(court, monkeypatch):
    monkeypatch.setattr("graph.surroundings.paths.FEW", 0)
    monkeypatch.setattr("graph.surroundings.paths.MOST_FOLLOWED", 0)
    assert route(court, "Anne", "King") == "GAVE_UP"


@pytest.mark.parametrize(
    ("field", "code"),
    [
        ('neighbourhood(entity: "Anne", depth: 0)', "INVALID"),
        ('neighbourhood(entity: "Anne", depth: 11)', "TOO_LARGE"),
        ('neighbourhood(entity: "Anne", first: 501)', "TOO_LARGE"),
        ('path(from: "Anne", to: "King", within: 101)', "TOO_LARGE"),
        ('comparison(entities: ["Anne", "anne"])', "INVALID"),
        ("comparison(entities: [" + '"Anne" ' * 13 + "])", "TOO_LARGE"),
    ],
)
def test_what_is_out_of_range_is_refused(court, field, code):
    assert refusal(court, field)[0] == code


def test_a_comparison_has_what_its_view_has(court):
    query = f"""comparison(entities: ["Anne", "Sally"]) {{ fields {{ {ROW} }} states {{ {ROW} }} placement {{ {ROW} }}
        commonPlace {{ name }} ties {{ type }} commonTies {{ totalCount nodes {{ entity {{ name }} }} }}
        commonClaims {{ totalCount }} }}"""
    keeper, player = (each.canon(query)["comparison"] for each in (court, court.player("Sally")))
    assert [tuple(row.values()) for row in (*keeper["fields"], keeper["placement"], *keeper["states"])] == [
        ("kind", ["CHARACTER", "CHARACTER"], True),
        ("role", ["PC", "PC"], True),
        ("placement", ["Hall", "Cellar"], False),
        ("mood", ["Calm", "calm"], True),
        ("purse", ["full", "empty"], False),
    ]
    assert (keeper["commonPlace"], keeper["ties"]) == ({"name": "Castle"}, [{"type": "FRIEND_OF"}])
    assert [each["entity"]["name"] for each in keeper["commonTies"]["nodes"]] == ["Guild", "Spy"]
    assert player["commonTies"] == {"totalCount": 1, "nodes": [{"entity": {"name": "Guild"}}]}
    assert (keeper["commonClaims"]["totalCount"], player["commonClaims"]["totalCount"]) == (2, 1)
    assert player["states"][1]["values"] == ["full", None]


def test_a_placement_that_closes_a_loop_is_not_followed(world):
    world.write(location("Box"), location("Bag", parent="Box"), character("Sally"))
    world.write(move("Bag", None, details=secret()), move("Box", "Bag"))
    found = world.player("Sally").canon(
        'neighbourhood(entity: "Box", along: {placements: true}) { ties { subject { name } } }'
    )
    assert found["neighbourhood"]["ties"] == [{"subject": {"name": "Box"}}]
