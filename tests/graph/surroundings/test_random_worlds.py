"""In a seeded world, each answer must follow from the claims that the same view lists."""

import json
from collections import Counter
from functools import cache
from itertools import permutations
from random import Random

import networkx
import pytest

from tests.worlds import World, character, clock, dated, end, fact, relate, retcon, reveal, secret, state

KNOWERS = ["Ann", "Bob", "Cy"]
HIDDEN = ["Spy", "Ghost", "Mole"]
PEOPLE = [*KNOWERS, *HIDDEN, *(f"Extra {n}" for n in range(14))]
VIEWS = [{}, {"known_to": "Ann"}, {"known_to": "Bob", "at": "day 4"}, {"known_to": "Cy", "as_of": 2}]
TIE = "type subject { name } object { name } claim { id }"


@pytest.fixture(scope="module")
def town(store):
    random, world = Random(6), World.create(store)

    def some():
        return random.sample(KNOWERS, random.randint(0, 2))

    def details():
        audience = secret(*some()) if random.random() < 0.4 else {}
        return dated(f"day {random.randint(1, 11)}" if random.random() < 0.5 else None, **audience)

    world.write(
        *(character(name) for name in PEOPLE if name not in HIDDEN),
        *(character(name, details=secret(*KNOWERS[:at])) for at, name in enumerate(HIDDEN)),
        clock("day 9"),
    )
    pairs = random.sample(list(permutations(PEOPLE, 2)), 50)
    world.write(
        *(relate(a, random.choice(["ALLY_OF", "OWES", "FEARS"]), b, details=details()) for a, b in pairs),
        *(state(random.choice(PEOPLE[:6]), "mood", f"mood {n}", details=details()) for n in range(24)),
        *(fact(a, f"Rumour {n}.", involves=[b], details=details()) for n, (a, b) in enumerate(pairs[:10])),
    )
    listed = world.canon("claims(kinds: [RELATIONSHIP, FACT], first: 500) { nodes { id visibility } }")
    claims = listed["claims"]["nodes"]
    random.shuffle(claims)
    secrets = [each["id"] for each in claims[9:] if each["visibility"] == "SECRET"]
    world.write(
        *(end(each["id"], details=secret(*some())) for each in claims[:7]),
        *(retcon(each["id"]) for each in claims[7:9]),
        *(reveal(each, random.choice(KNOWERS), at="day 6") for each in secrets[:5]),
    )
    return world


@cache
def claims_of(world, **view):
    fields = "id kind status subject { name } ... on Relationship { type object { name } }"
    found = world.canon(f"claims(status: [CURRENT, PAST, FUTURE], first: 500) {{ nodes {{ {fields} }} }}", **view)
    return {each["id"]: each for each in found["claims"]["nodes"]}


def graph_of(world, view, types=None, is_directed=False):
    graph = networkx.MultiDiGraph()
    graph.add_nodes_from(world.names(**view))
    for id, claim in claims_of(world, **view).items():
        if (claim["kind"], claim["status"]) == ("RELATIONSHIP", "CURRENT") and (not types or claim["type"] in types):
            ends = claim["subject"]["name"], claim["object"]["name"]
            graph.add_edge(*ends, id)
            if claim["type"] == "ALLY_OF" or not is_directed:
                graph.add_edge(*reversed(ends), id)
    return graph


def each_of(world, fields, **view):
    return world.canon(" ".join(f"f{n}: {field}" for n, field in enumerate(fields)), **view).values()


@pytest.mark.parametrize("view", VIEWS)
def test_a_neighbourhood_is_all_within_its_depth(town, view):
    graph = graph_of(town, view, ["ALLY_OF", "OWES"])
    fields = f"isCut neighbours {{ distance entity {{ name }} via {{ name }} }} ties {{ {TIE} }}"
    asked = [
        f'neighbourhood(entity: "{c}", depth: 3, along: {{types: ["ally of", "OWES"]}}) {{ {fields} }}' for c in KNOWERS
    ]
    for centre, found in zip(KNOWERS, each_of(town, asked, **view), strict=True):
        distances = networkx.single_source_shortest_path_length(graph, centre, 3)
        assert {centre: 0} | {each["entity"]["name"]: each["distance"] for each in found["neighbours"]} == distances
        for each in found["neighbours"]:
            assert graph.has_edge(each["via"]["name"], each["entity"]["name"])
            assert distances[each["via"]["name"]] == each["distance"] - 1
        assert {tie["claim"]["id"] for tie in found["ties"]} == {id for *_, id in graph.subgraph(distances).edges}
        assert not found["isCut"]


@pytest.mark.parametrize(
    ("view", "direction", "few"), [*zip(VIEWS, ["OUT", "BOTH"] * 2, [250, 1, 1, 250], strict=True)]
)
def test_a_path_is_a_shortest_one_of_its_view(town, view, direction, few, monkeypatch):
    # With so few, every level counts as a hub's.
    monkeypatch.setattr("graph.surroundings.paths.FEW", few)
    graph = graph_of(town, view, is_directed=direction == "OUT")
    pairs = Random(1).sample(list(permutations(graph, 2)), 8)
    fields = f"outcome steps {{ from {{ name }} to {{ name }} ties {{ {TIE} }} }}"
    asked = [f'path(from: "{a}", to: "{b}", along: {{direction: {direction}}}) {{ {fields} }}' for a, b in pairs]
    for pair, found in zip(pairs, each_of(town, asked, **view), strict=True):
        ways = list(networkx.all_shortest_paths(graph, *pair)) if networkx.has_path(graph, *pair) else []
        assert found["outcome"] == ("FOUND" if ways else "NONE")
        assert [pair[0], *(step["to"]["name"] for step in found["steps"])] in (ways or [[pair[0]]])
        for step in found["steps"]:
            assert {tie["claim"]["id"] for tie in step["ties"]} == set(graph[step["from"]["name"]][step["to"]["name"]])


@pytest.mark.parametrize("at", ["day 4", "day 9"])
def test_a_claims_knowers_are_those_whose_view_has_it(town, at):
    ids = Random(2).sample(list(claims_of(town, at=at)), 25)
    asked = [f'whoKnows(claim: "{id}") {{ knowers {{ character {{ name }} }} }}' for id in ids]
    for id, found in zip(ids, each_of(town, asked, at=at), strict=True):
        named = {each["character"] and each["character"]["name"] for each in found["knowers"]}
        assert (set(KNOWERS) if None in named else named) == {
            name for name in KNOWERS if id in claims_of(town, known_to=name, at=at)
        }


@pytest.mark.parametrize("at", ["day 4", "day 9"])
def test_a_gap_is_the_difference_between_two_views(town, at):
    pairs = list(permutations(KNOWERS, 2))
    asked = [
        f'knowledgeGap(knower: "{a}", other: "{b}", first: 500) {{ nodes {{ kind claim {{ id }} }} }}' for a, b in pairs
    ]
    for pair, found in zip(pairs, each_of(town, asked, at=at), strict=True):
        mine, theirs = (claims_of(town, known_to=name, at=at) for name in pair)
        kinds = {each["claim"]["id"]: each["kind"] for each in found["nodes"]}
        assert mine.keys() - theirs.keys() <= kinds.keys() <= mine.keys()
        for id in mine.keys() & theirs.keys():
            statuses = mine[id]["status"], theirs[id]["status"]
            if statuses == ("CURRENT", "PAST"):
                assert kinds.get(id) == "OUTDATED"
            elif statuses == ("PAST", "CURRENT") and mine[id]["kind"] != "STATE":
                assert kinds.get(id) == "ENDED"
            else:
                assert kinds.get(id) in (None, "ENDED")


@pytest.mark.parametrize("view", VIEWS[:2])
def test_common_ties_are_the_neighbours_that_two_or_more_share(town, view):
    graph, random = graph_of(town, view), Random(3)
    groups = [random.sample(list(graph), 2 + n % 2) for n in range(10)]
    asked = [
        f"comparison(entities: {json.dumps(each)}) {{ commonTies {{ nodes {{ entity {{ name }} }} }} }}"
        for each in groups
    ]
    for group, found in zip(groups, each_of(town, asked, **view), strict=True):
        sharers = Counter(other for name in group for other in graph[name] if other not in group)
        shared = sorted((name for name in sharers if sharers[name] > 1), key=lambda name: (-sharers[name], name))
        assert [each["entity"]["name"] for each in found["commonTies"]["nodes"]] == shared


def test_a_player_is_told_of_no_knower_but_their_own_character(town):
    asked = [
        f'whoKnows(claim: "{id}") {{ knowers {{ character {{ name }} }} }}' for id in claims_of(town, known_to="Ann")
    ]
    answers = each_of(town.player("Ann"), asked)
    named = {each["character"] and each["character"]["name"] for found in answers for each in found["knowers"]}
    assert named == {None, "Ann"}
