from dataclasses import replace

import networkx
import pytest

from cypher.statements import statement
from graph.network import measures, networks, projections
from graph.network.modularity import tightest
from graph.network.ties import Stance, Tie
from tests.graph.network.references import CENTRALITIES, changes_of, failure, names, network
from tests.worlds import World, character, faction, relate

SCORES = " ".join(
    f"{measure}_{weighted}: influence(measure: {measure}, weighted: {weighted}, first: 500) "
    "{ entity { name } score }"
    for measure in CENTRALITIES
    for weighted in ("false", "true")
)
GROUPS = """communities { members { name } } heavy: communities(weighted: true) { members { name } }
    blocs { members { name } } balance unstableTriangles { nodes { corners { name } } }"""
DEGREE = "influence(measure: DEGREE) { score }"


@pytest.fixture(scope="module")
def answers(houses):
    return network(houses, f"{SCORES} {GROUPS}")


@pytest.fixture
def projected(store):
    """The names of the projections that the test makes."""
    made = []

    def note(query, parameters):
        if query.name == "analytics/project":
            made.append(parameters["name"])

    store.observers.append(note)
    yield made
    store.observers.remove(note)


def in_memory(world):
    return {row["graphName"] for row in world.cypher("CALL gds.graph.list() YIELD graphName")}


@pytest.mark.parametrize("weighted", ["false", "true"])
@pytest.mark.parametrize("measure", CENTRALITIES)
def test_influence_is_what_networkx_gives(answers, graph, measure, weighted):
    ranked = [(each["entity"]["name"], each["score"]) for each in answers[f"{measure}_{weighted}"]]
    expected = CENTRALITIES[measure](graph, "weight" if weighted == "true" else None)
    assert dict(ranked) == pytest.approx(expected, abs=1e-8)
    assert ranked == sorted(ranked, key=lambda each: (-each[1], each[0].replace("É", "E")))


@pytest.mark.parametrize(("field", "weight"), [("communities", None), ("heavy", "weight")])
def test_communities_are_connected_and_about_as_good_as_louvains(answers, graph, field, weight):
    found = [set(names(each["members"])) for each in answers[field]]
    assert all(networkx.is_connected(graph.subgraph(each)) for each in found)
    louvain = networkx.community.louvain_communities(graph, weight=weight, seed=0)
    ours, theirs = (networkx.community.modularity(graph, each, weight=weight) for each in (found, louvain))
    assert ours > theirs - 0.03


def test_of_two_partings_the_tighter_is_kept_and_a_community_in_pieces_is_split():
    graph = networkx.barbell_graph(3, 0)
    graph.add_edge(6, 7)
    ties = [Tie(ends, (), 1, Stance.NEUTRAL, 0) for ends in graph.edges]
    labels = tightest(ties, [[0, 0, 1, 1, 2, 2, 3, 3], [0, 0, 0, 1, 1, 1, 0, 0]], weighted=False)
    assert [labels.index(each) for each in labels] == [0, 0, 0, 3, 3, 3, 6, 6]


def test_results_do_not_depend_on_ids_or_on_the_order_of_writing(answers, graph, store):
    changes, again = changes_of(graph), World.create(store)
    again.write(*changes[: len(graph)][::-1], *changes[len(graph) :][::-1])
    assert network(again, f"{SCORES} {GROUPS}") == answers


def test_a_world_with_no_ties_gives_an_empty_answer_and_one_tie_is_enough(world, projected):
    world.write(faction("Guild"), character("Ash"))
    for as_of in (0, 1):
        found = network(world, f"{SCORES} {GROUPS} nodes {{ name }} ties {{ weight }}", as_of=as_of)
        assert (found.pop("balance"), found.pop("unstableTriangles")) == (None, {"nodes": []})
        assert all(each == [] for each in found.values())
    assert projected == []

    world.write(relate("Ash", "KNOWS", "Guild", weight=0))
    found = network(world, f"{SCORES} {GROUPS}")
    assert [found[f"{each}_false"][0]["score"] for each in CENTRALITIES] == [1, 0.5, 0]
    assert [names(each["members"]) for each in found["communities"]] == [["Ash", "Guild"]]
    assert (found["PAGERANK_true"][0]["score"], found["blocs"]) == (0.5, [])


def test_a_hub_is_the_only_broker_however_unequal_its_ties(world):
    weights = (0, 0, 1, 1e300, 1e300, 1e-300)
    world.write(
        *map(faction, ("Hub", *"ABCDEF")),
        *(relate("Hub", "KNOWS", name, weight=weight) for name, weight in zip("ABCDEF", weights, strict=True)),
    )
    ranked = network(world, "influence(measure: BETWEENNESS, weighted: true) { score }")["influence"]
    assert [each["score"] for each in ranked] == [1, 0, 0, 0, 0, 0, 0]


def test_one_projection_serves_a_request_and_goes_with_it(houses, projected):
    network(houses, f"{DEGREE} ... on Network {{ nodes {{ community influence(measure: PAGERANK, weighted: true) }} }}")
    assert len(projected) == 1
    assert projected[0] not in in_memory(houses)


def test_a_projection_goes_when_its_work_fails(houses, projected, monkeypatch):
    monkeypatch.setattr(measures, "_take", lambda client, graph, *_: client.page_rank.stream(graph, max_iterations=-1))
    assert failure(houses, DEGREE)[0] == "UNAVAILABLE"
    assert projected[0] not in in_memory(houses)


def test_a_dead_processs_projection_is_swept_and_no_other(houses, store):
    dead, busy, foreign = (f"{each}_{houses.id}" for each in (projections.PREFIX, f"{projections.PREFIX}_busy", "mine"))
    with store.holding(canonry_job=busy):
        for name in (dead, busy, foreign):
            houses.cypher(statement("analytics/project").text, name=name, ties=[[0, 1, 1.0, 1.0]])
        network(houses, DEGREE)
        left = in_memory(houses)
    for name in (dead, busy, foreign):
        houses.cypher(statement("analytics/drop").text, name=name)
    assert left & {dead, busy, foreign} == {busy, foreign}


def test_a_server_without_gds_says_so_and_still_gives_balance_and_blocs(houses, answers, monkeypatch):
    listing = projections._PROJECTIONS
    monkeypatch.setattr(projections, "_PROJECTIONS", replace(listing, text=listing.text.replace("gds.", "absent.")))
    code, message = failure(houses, DEGREE)
    assert (code, "need Graph Data Science" in message) == ("UNAVAILABLE", True)
    found = network(houses, "balance blocs { members { name } } export(format: GRAPHML)")
    assert (found["balance"], found["blocs"]) == (answers["balance"], answers["blocs"])


def test_what_is_too_large_or_makes_no_sense_is_refused(houses, projected, monkeypatch):
    assert failure(houses, "influence(measure: DEGREE, first: 501) { score }")[0] == "TOO_LARGE"
    assert failure(houses, "nodes(first: -1) { name }")[0] == "INVALID"
    assert failure(houses, "nodeCount", 'types: ["?"]')[0] == "INVALID"
    assert failure(houses, "nodeCount", 'friendly: ["owes"], hostile: ["OWES"]')[0] == "INVALID"
    assert failure(houses, "nodeCount", 'neutral: ["owes"], hostile: ["OWES"]')[0] == "INVALID"
    assert failure(houses, "changeSince { tieCount }")[0] == "INVALID"
    assert failure(houses, "changeSince(asOf: 9) { tieCount }")[0] == "NOT_FOUND"
    monkeypatch.setattr(measures, "MOST_NODES_TIMES_TIES", 100)
    assert failure(houses, "influence(measure: BETWEENNESS) { score }")[0] == "TOO_LARGE"
    monkeypatch.setattr(networks, "MOST_RELATIONSHIPS", 10)
    assert failure(houses, "nodeCount")[0] == "TOO_LARGE"
    assert projected == []


def test_a_map_has_the_best_connected_nodes_and_every_tie_among_them(houses, graph):
    found = network(houses, "map(first: 8) { nodes { name tieCount } ties { source { name } target { name } } }")["map"]
    kept = names(found["nodes"])
    assert kept == sorted(sorted(graph, key=lambda node: (-graph.degree[node], node))[:8])
    assert [node["tieCount"] for node in found["nodes"]] == [graph.degree[node] for node in kept]
    assert [names(tie.values()) for tie in found["ties"]] == sorted(map(sorted, graph.subgraph(kept).edges))
