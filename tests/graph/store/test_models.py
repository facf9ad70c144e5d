"""The neomodel classes are the one declaration of labels, properties and edges."""

import importlib
import pkgutil
from pathlib import Path

import pytest
from neomodel.exceptions import DeflateError, RequiredProperty

import graph
from graph.canon.claims import State
from graph.canon.identities import Tie
from graph.canon.vocabulary import RESERVED, is_reserved
from graph.store.node import Node
from tests.worlds import character, create, end, fact, item, location, merge, relate, retcon, secret, state, unique

for module in pkgutil.walk_packages(graph.__path__, "graph."):
    importlib.import_module(module.name)


def below(declared):
    return {each for child in declared.__subclasses__() for each in (child, *below(child))}


CLASSES = {each.__label__: each for each in below(Node) if "__label__" in vars(each)}
EDGES = {
    edge.definition["relation_type"]: edge.definition["model"]
    for each in CLASSES.values()
    for _, edge in each.__all_relationships__
}


def properties(declared):
    return set(declared.defined_properties(aliases=False, rels=False)) if declared else set()


def test_every_index_is_on_declared_properties(world):
    indexes = world.cypher("SHOW INDEXES YIELD type, labelsOrTypes, properties WHERE type <> 'LOOKUP'")
    assert len(indexes) > 30
    for index in indexes:
        declared = [CLASSES.get(name) or EDGES[name] for name in index["labelsOrTypes"]]
        declared += [child for each in declared if issubclass(each, Node) for child in below(each)]
        assert set(index["properties"]) <= set().union(*map(properties, declared)), index


def test_every_stored_node_and_edge_is_as_its_class_declares(world):
    archetype = unique("Blade")
    world.mutate("archetypeCreate", input={"name": archetype, "kind": "ITEM"})
    source, (passage,) = world.source("Mira sails.")
    world.write(
        *(create(kind, kind) for kind in ("FACTION", "CONCEPT")),
        location("Port"),
        character("Mira", parent="Port"),
        character("Myra"),
        item("Sting", archetype=archetype),
        relate("Mira", "OWNS", "Sting", weight=1),
        *(state("Mira", "mood", mood) for mood in ("calm", "grim")),
        *(
            fact("Mira", "Sails.", kind, details={"evidence": [{"id": passage, "quote": "sails"}]})
            for kind in ("CONTEXT", "FACT", "MEMORY", "EVENT", "AXIOM")
        ),
    )
    sails = world.claim_id("Mira", "FACT")
    world.write(
        fact("Mira", "Is wet.", details=secret("Mira") | {"dependsOn": [sails]}),
        retcon(sails, fact("Mira", "Rows.")),
        end(world.claim_id("Mira", "EVENT")),
        merge("Myra", "Mira"),
        {"revealSelection": {"sources": [source]}},
    )
    world.token("PLAYER", "Mira")
    rows = world.cypher(
        """MATCH (n:Record|Identity|Source|Passage|Commit|Review|Token) WHERE n.universe = $universe
        RETURN labels(n) AS labels, keys(n) AS keys, [(n)-[e]->(m) | [type(e), keys(e), labels(m)]] AS edges"""
    )
    drawn = set()
    for row in rows:
        (declared,) = [each for each in CLASSES.values() if set(each.inherited_labels()) == set(row["labels"])]
        assert set(declared.__required_properties__) <= set(row["keys"]) <= properties(declared)
        own = {edge.definition["relation_type"]: edge for _, edge in declared.__all_relationships__}
        for kind, keys, labels in row["edges"]:
            drawn.add(kind)
            if kind == "OWNS":
                assert set(keys) <= properties(Tie)
            else:
                own[kind].lookup_node_class()
                assert own[kind].definition["node_class"].__label__ in labels
                assert set(keys) <= properties(EDGES[kind])
    assert drawn >= RESERVED - {"HAS_MULTIVERSE", "HAS_UNIVERSE"}


def test_the_stores_own_edges_are_reserved():
    assert all(map(is_reserved, EDGES))
    assert set(EDGES) >= RESERVED


def test_every_label_and_edge_is_documented():
    page = (Path(graph.__file__).parent.parent / "docs" / "graph.md").read_text(encoding="utf-8")
    assert [name for name in (*CLASSES, *EDGES) if f"`{name}`" not in page] == []


def test_a_node_is_validated_before_it_is_written():
    given = {
        "universe": "u",
        "uid": "c",
        "since": 1,
        "secret": False,
        "commit": 1,
        "author": "a",
        "order": 1,
        "gist": "g",
        "key": "k",
    }
    with pytest.raises(RequiredProperty):
        State(**given, authority="GM").to_row()
    with pytest.raises(DeflateError):
        State(**given, authority="ORACLE", value="v").to_row()
