"""The saved queries, the style sheet, the Bloom perspective and the page on the graph all match the real graph."""

import re
from pathlib import Path

import pytest
from neo4j import RoutingControl
from neo4j.graph import Node

from graph.exploring.bloom import perspective
from graph.exploring.saved import saved_queries
from graph.exploring.style import rules, style_of
from tests.graph.goals.wants import wants
from tests.graph.store.test_models import CLASSES, EDGES, properties
from tests.worlds import World, character, faction, item, location, relate, secret, state

DOCS = Path(__file__).parents[3] / "docs"
# Some of the captions, or cells, that each must show.
SHOWN = {
    "The world": {"Ann", "Crown", "Ford", "Pebble"},
    "Factions": {"Ann", "Crown", "Guild"},
    "Places": {"Ford", "Vale"},
    "Ties": {"Ann", "Crown", "Ford"},
    "Claims and evidence": {"Ann", "Ann was glad.", "Notes"},
    "Who knows what": {"Ann", "Guild wants to gain Ford."},
    "Goals": {"Guild", "Guild wants to gain Ford.", "Ford"},
    "What gave way": {"Ann", "mood: sad", "mood: glad"},
    "Commits": {"A test"},
    "Loose ends": {"Pebble", "Item"},
}


@pytest.fixture(scope="module")
def realm(store):
    """It has a twin, which no query may stray into."""
    for world in (World.create(store), World.create(store)):
        _, (passage,) = world.source("Ann was glad.")
        world.write(
            *(location("Vale"), location("Ford", parent="Vale"), character("Ann", parent="Ford"), item("Pebble")),
            *(
                faction("Crown"),
                faction("Guild"),
                relate("Ann", "LEADS", "Crown"),
                relate("Crown", "ENEMY_OF", "Guild"),
            ),
            *(wants("Guild", "GAIN", "Ford", details=secret("Ann")), state("Ann", "mood", "sad")),
        )
        world.write(state("Ann", "mood", "glad", details={"evidence": [{"id": passage, "quote": "glad"}]}))
    return world


def shown(world, query, **parameters):
    """As the style sheet captions it. Read access fails a query that would write."""
    answer = world.store.driver.execute_query(query, parameters, routing_=RoutingControl.READ)
    cells = [cell for record in answer.records for cell in record]
    nodes = [cell for cell in cells if isinstance(cell, Node)]
    assert {node["universe"] for node in nodes} <= {world.id}
    captions = {node[style_of("node", node.labels)["caption"].strip("{}")] for node in nodes}
    assert None not in captions
    return captions | {cell for cell in cells if isinstance(cell, str)}


@pytest.mark.parametrize("query", saved_queries(), ids=lambda query: query.file)
def test_a_saved_query_shows_what_it_promises_of_its_own_universe(realm, query):
    assert shown(realm, query.of(realm.id)) >= SHOWN[query.title]


def test_a_search_phrase_shows_what_its_saved_query_does(realm):
    phrases, name = perspective()["templates"], realm.universe("name")["name"]
    assert len(phrases) == 8
    for phrase in phrases:
        used = [set(re.findall(r"\$\w+", phrase[part])) for part in ("text", "cypher")]
        assert used == [{each["name"] for each in phrase["params"]}] * 2
        assert shown(realm, phrase["cypher"], universe=name, name="an") >= SHOWN[phrase["name"]]


def test_every_style_is_for_a_label_that_exists():
    assert {selector.removeprefix("node.") for selector in rules() if selector.startswith("node.")} <= set(CLASSES)


def test_the_perspective_has_the_properties_of_the_models_and_no_credentials():
    found = perspective()
    names = [each["name"] for each in found["categories"]]
    assert {"Character", "Location", "Faction", "Item", "Concept", "Fact", "Passage"} <= set(names)
    assert found["hideUncategorisedData"]
    assert not {"Token", "ModelConnection"} & set(names)
    for category in found["categories"]:
        assert {each["name"] for each in category["properties"]} == properties(CLASSES[category["name"]])
        assert sum(each["isCaption"] for each in category["properties"]) == 1, category["name"]
    assert {"source": "Character", "relationshipType": "INSIDE", "target": "Location"} in found["metadata"][
        "pathSegments"
    ]


def test_the_page_on_the_graph_names_every_label_and_edge_and_its_picture_has_every_edge():
    page, picture = ((DOCS / name).read_text(encoding="utf-8") for name in ("graph.md", "graph.svg"))
    assert [name for name in (*CLASSES, *EDGES) if f"`{name}`" not in page] == []
    assert [name for name in EDGES if not re.search(rf"\b{name}\b", picture)] == []
