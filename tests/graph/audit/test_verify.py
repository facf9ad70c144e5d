import pytest

from tests.worlds import World, character, fact, location, move, relate, state


@pytest.fixture
def edited(store):
    """A universe to damage by hand."""
    world = World.create(store)
    _, (passage,) = world.source("Mira keeps the harbour.")
    cited = {"evidence": [{"id": passage, "quote": "keeps the harbour"}]}
    world.write(location("Port"), location("Quay", parent="Port"), character("Mira", parent="Quay"), character("Tam"))
    world.write(
        relate("Mira", "ALLY_OF", "Tam"), state("Mira", "mood", "calm"), fact("Mira", "She keeps it.", details=cited)
    )
    world.write(state("Mira", "mood", "grim"), move("Mira", "Port"))
    assert world.findings() == []
    return world


PROJECTION_EDITS = [
    "MATCH (n:Character {universe: $universe, name: 'Mira'}) SET n.name = 'Myra'",
    "MATCH (n:Character {universe: $universe, name: 'Mira'}) REMOVE n:Character SET n:Item",
    "MATCH (:Character {universe: $universe})-[edge:ALLY_OF]->() DELETE edge",
    "MATCH (a:Character {universe: $universe}), (b:Location {universe: $universe}) CREATE (a)-[:RULES]->(b)",
    "MATCH (:State {universe: $universe})-[edge:SUPERSEDES]->() DELETE edge",
]


@pytest.mark.parametrize("edit", PROJECTION_EDITS)
def test_a_damaged_projection_is_found_and_rebuilt_from_the_records(edited, edit):
    edited.cypher(edit)
    assert {finding["check"] for finding in edited.findings()} == {"projection"}
    assert edited.names() == ["Mira", "Port", "Quay", "Tam"]

    edited.mutate("projectionRebuild", universe=edited.id)
    assert edited.findings() == []


@pytest.mark.parametrize(
    ("edit", "check"),
    [
        ("MATCH (n:Commit {universe: $universe, number: 2}) DELETE n", "commits"),
        ("MATCH (n:Fact {universe: $universe}) SET n.text = 'She lost it.'", "records"),
        ("MATCH (n:Fact {universe: $universe}) REMOVE n.author", "records"),
        ("MATCH (n:Fact {universe: $universe}) SET n.until = 9", "records"),
        ("MATCH (n:Fact {universe: $universe}) SET n.secret = true", "records"),
        ("MATCH (n:Fact {universe: $universe}) SET n.until = 3", "records"),
        ("MATCH (n:Fact {universe: $universe}) DETACH DELETE n", "records"),
        ("MATCH (n:Source {universe: $universe}) DETACH DELETE n", "evidence"),
        ("MATCH (n:Review {universe: $universe}) DELETE n", "commits"),
        ("MATCH (:Fact {universe: $universe})-[edge:ABOUT]->() DELETE edge", "edges"),
        ("MATCH (:Identity {universe: $universe})-[edge:WAS_INSIDE]->() DELETE edge", "edges"),
        ("MATCH (n:Passage {universe: $universe}) SET n.text = 'Nobody does.'", "evidence"),
        ("MATCH (n:Name {universe: $universe, text: 'Tam'}) DETACH DELETE n", "names"),
        ("MATCH (n:LocationRecord {universe: $universe}) DETACH DELETE n", "references"),
    ],
)
def test_a_hand_edit_of_the_records_is_found(edited, edit, check):
    edited.cypher(edit)
    assert check in {finding["check"] for finding in edited.findings()}


def test_a_cycle_in_the_records_is_found(store):
    world = World.create(store)
    world.write(location("Port"), location("Quay", parent="Port"))
    world.write(move("Quay", None), move("Port", "Quay"))
    world.cypher("MATCH (n:Placement {universe: $universe}) WHERE n.object IS NULL DETACH DELETE n")
    assert "tree" in {finding["check"] for finding in world.findings()}


def test_the_projection_is_a_plain_graph_of_the_present(edited):
    assert edited.cypher(
        """MATCH (place:Location)<-[:INSIDE]-(a:Character {universe: $universe})-[:ALLY_OF]->(b:Character)
        RETURN a.name AS who, b.name AS ally, place.name AS place"""
    ) == [{"who": "Mira", "ally": "Tam", "place": "Port"}]
    assert edited.cypher(
        "MATCH (new:State {universe: $universe})-[:SUPERSEDES]->(old) RETURN new.value AS new, old.value AS old"
    ) == [{"new": "grim", "old": "calm"}]
