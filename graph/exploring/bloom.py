"""Generates the Bloom perspective from the models, the style sheet and the saved queries.

Neo4j publishes no schema for it. Its shape follows exports of Bloom 1.
"""

import uuid
from collections.abc import Iterator
from typing import Any

import neomodel

from graph.canon.claims import Claim
from graph.canon.identities import PROJECTED, Entity, Tie
from graph.canon.records import Ending, Record
from graph.canon.vocabulary import RESERVED
from graph.evidence.models import Passage, Source
from graph.exploring.saved import SavedQuery, saved_queries
from graph.exploring.style import rules, style_of
from graph.gate.models import Commit
from graph.library.models import Archetype
from graph.store.node import Node
from graph.stories.models import Scene, Story, Turn
from graph.time.plans import Plan
from graph.universes.models import Universe

Json = dict[str, Any]

# What has no category is hidden, which keeps tokens, keys and bookkeeping off the screen.
# Where a node has the labels of two, the narrower comes first.
CATEGORIES: tuple[type[Node], ...] = (
    *PROJECTED.values(),
    *(each for each in Record.CLASSES.values() if issubclass(each, Claim)),
    *(Ending, Plan, Source, Turn, Passage, Story, Scene, Commit, Archetype, Universe),
)
_DATA_TYPES: dict[type, str] = {
    neomodel.IntegerProperty: "bigint",
    neomodel.FloatProperty: "number",
    neomodel.BooleanProperty: "boolean",
    neomodel.ArrayProperty: "array",
    neomodel.DateTimeNeo4jFormatProperty: "DateTime",
}
# These only repeat others for an index.
_EXCLUDED = {"backwards", "gist", "latest", "public_slot", "rank", "sequence", "slot", "sort"}
_HIDDEN_EDGES = ["WAS_INSIDE"]
# Bloom wants a time of making. A fixed one keeps the file the same from run to run.
_MADE = 1_767_225_600_000
_BY_NAME = "MATCH (world:Universe {name: $universe}) WHERE world.deleted_at IS NULL\nWITH world.uid AS universe"


def perspective() -> Json:
    categories = [_category(number, each) for number, each in enumerate(CATEGORIES, 1)]
    edges = list(_edges())
    # Relationship types are an open vocabulary, so the perspective can name only those that have a style.
    styled = (selector.partition(".")[2] for selector in rules() if selector.startswith("relationship."))
    models = {name: Tie for name in styled if name not in RESERVED} | {name: model for _, name, _, model in edges}
    return {
        "name": "Canonry",
        "id": str(uuid.uuid5(uuid.NAMESPACE_OID, "canonry.perspective")),
        "categories": categories,
        "labels": {each.__name__: _properties(each.__name__, each) for each in CATEGORIES},
        "relationshipTypes": [_relationship(name, models[name]) for name in sorted(models)],
        "palette": {"colors": list(dict.fromkeys(each["color"] for each in categories)), "currentIndex": 0},
        "createdAt": _MADE,
        "lastEditedAt": _MADE,
        "templates": [_phrase(at, each) for at, each in enumerate(saved_queries()) if each.draws_a_graph],
        "hiddenRelationshipTypes": _HIDDEN_EDGES,
        "hiddenCategories": [],
        "hideUncategorisedData": True,
        "isAuto": False,
        "parentPerspectiveId": False,
        "metadata": {
            "pathSegments": [
                {"source": source, "relationshipType": name, "target": target}
                for source, name, target, _ in edges
                if name not in _HIDDEN_EDGES
            ],
            "indexes": [],
            "stats": {"labels": {}, "relationshipTypes": {}},
        },
        "version": "1.9.1",
    }


def _properties(owner: str, model: Any) -> list[Json]:
    declared = model.defined_properties(aliases=False, rels=False) if model else {}
    return [
        {"propertyKey": name, "type": owner, "dataType": _DATA_TYPES.get(type(declared[name]), "string")}
        for name in sorted(declared)
    ]


def _category(number: int, model: type[Node]) -> Json:
    style = style_of("node", model.inherited_labels())
    return {
        "id": number,
        "name": model.__name__,
        "color": style["color"],
        "size": 2 if issubclass(model, Entity) else 1,
        "icon": "no-icon",
        "labels": [model.__name__],
        "properties": [
            {
                "name": each["propertyKey"],
                "exclude": each["propertyKey"] in _EXCLUDED,
                "isCaption": each["propertyKey"] == style["caption"].strip("{}"),
                "dataType": each["dataType"],
            }
            for each in _properties(model.__name__, model)
        ],
        "caption": [""],
        "createdAt": _MADE,
        "lastEditedAt": _MADE,
    }


def _edges() -> Iterator[tuple[str, str, str, Any]]:
    """The source, type, target and model of each edge that can join two categories."""
    for source in CATEGORIES:
        declared = source.defined_properties(aliases=False, properties=False)
        for edge in (declared[name] for name in sorted(declared)):
            edge.lookup_node_class()
            for target in CATEGORIES:
                if issubclass(target, edge.definition["node_class"]):
                    yield source.__name__, edge.definition["relation_type"], target.__name__, edge.definition["model"]


def _relationship(name: str, model: Any) -> Json:
    color = style_of("relationship", [name])["color"]
    return {"id": name, "name": name, "color": color, "size": 1, "properties": _properties(name, model)}


def _phrase(at: int, query: SavedQuery) -> Json:
    """Bloom sends parameters apart from the query, so here a universe goes by its name."""
    cypher = query.text.replace("WITH $universe AS universe", _BY_NAME).replace("'' AS name", "$name AS name")
    labels = {"$name": "Entity", "$universe": "Universe"} if "$name" in cypher else {"$universe": "Universe"}
    return {
        "name": query.title,
        "id": f"tmpl:{_MADE + at}",
        "createdAt": _MADE,
        "text": f"{query.title}{' of $name' * ('$name' in labels)} in $universe",
        "cypher": cypher.strip(),
        "params": [
            {
                "name": name,
                "dataType": "String",
                "collapsed": False,
                "suggestionLabel": label,
                "suggestionProp": "name",
                "suggestionBoolean": False,
                "cypher": None,
            }
            for name, label in labels.items()
        ],
        "hasCypherErrors": False,
    }
