import csv
import io

import networkx
import pytest

from tests.graph.network.references import CENTRALITIES, network
from tests.worlds import World, character, relate, secret

AWKWARD = ("=SUM(A1)", "+Plus", "-Minus", "@At", "＝Wide", "'=Guarded", 'Say "hi", <b & c', "Semi;=1+1")


def test_graphml_is_the_same_graph_to_networkx(houses, graph):
    read = networkx.parse_graphml(network(houses, "export(format: GRAPHML, withScores: true)")["export"])
    read = networkx.relabel_nodes(read, dict(read.nodes(data="label")))
    assert {frozenset(ends): (edge["sign"], edge["weight"]) for *ends, edge in read.edges(data=True)} == {
        frozenset(ends): (edge["sign"], edge["weight"]) for *ends, edge in graph.edges(data=True)
    }
    assert dict(read.nodes(data="pagerank")) == pytest.approx(CENTRALITIES["PAGERANK"](graph, None), abs=1e-8)


def test_names_stay_text_in_every_format_and_the_csv_imports_as_it_was(world, store):
    world.write(
        *map(character, (*AWKWARD, "Hub")),
        *(relate(name, "OWES", "Hub", weight=-at / 2) for at, name in enumerate(AWKWARD, 1)),
        relate("Hub", "ENEMY_OF", "@At", details=secret()),
    )
    ties = "ties { source { name } target { name } stance weight types }"
    files = network(world, " ".join(f"{each}: export(format: {each})" for each in ("CSV", "NODES_CSV", "GRAPHML")))
    assert {label for _, label in networkx.parse_graphml(files["GRAPHML"]).nodes(data="label")} == {*AWKWARD, "Hub"}
    for form in ("CSV", "NODES_CSV"):
        # This reading gives a string for each quoted cell, and fails on any other that is no number.
        rows = csv.reader(io.StringIO(files[form]), quoting=csv.QUOTE_NONNUMERIC)
        texts = {cell for row in rows for cell in row if isinstance(cell, str)}
        assert {f"'{name}" for name in AWKWARD[:6]} | set(AWKWARD[6:]) <= texts
        assert not any(text.startswith(tuple("=+-@＝")) for text in texts)

    copy = World.create(store)
    sent = [{"name": "ties.csv", "text": files["CSV"]}]
    assert copy.mutate("sourceImport", universe=copy.id, files=sent, accept=True, visibility="PUBLIC") == {
        "userErrors": []
    }
    assert network(copy, ties) == network(world, ties)
    assert network(copy, ties, known_to="Hub") == network(world, ties, known_to="Hub") != network(world, ties)


def test_namesakes_stay_apart_in_a_table(world):
    world.write(character("Ash"), character("Ash", distinct=True), character("Hub"))
    ashes = world.canon("entities { nodes { id } }")["entities"]["nodes"][:2]
    world.write(*(relate(each["id"], "KNOWS", "Hub") for each in ashes))
    rows = csv.DictReader(io.StringIO(network(world, "export(format: CSV)")["export"]))
    assert [row["source"] for row in rows] == ["Ash", "Ash (2)"]
