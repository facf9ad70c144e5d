"""A node skips the casts that would change nothing, and must come out as neomodel alone would make it."""

from random import Random

import pytest
from neomodel import StructuredNode
from neomodel.exceptions import NeomodelException

from graph.canon.claims import Memory, Relationship
from graph.canon.records import Authority
from graph.gate.models import Change

ODD = [None, "", "7", "word", Authority.GM, 0, 3, 0.5, True, [], ["a", 1], (2,)]
USUAL = {"StringProperty": "GM", "IntegerProperty": 1, "BooleanProperty": False, "JSONProperty": "{}"}


def outcome(work, *arguments):
    try:
        return repr(sorted(work(*arguments).items()))
    except NeomodelException:
        return "refused"


def deflated(node):
    return {name: value for name, value in node.deflate(vars(node), node, skip_empty=True).items() if value != []}


@pytest.mark.parametrize("declared", [Memory, Relationship, Change])
def test_a_node_is_written_and_read_as_neomodel_would(declared):
    random, properties = Random(1), declared.defined_properties(aliases=False, rels=False)
    usual = {name: USUAL[type(each).__name__] for name, each in properties.items() if each.required}
    usual |= {"kind": declared.KIND} if "kind" in usual else {}
    for _ in range(300):
        values = usual | {name: random.choice(ODD) for name in random.sample(sorted(properties.keys() - {"kind"}), 2)}
        node = declared(**values)
        assert outcome(declared.to_row, node) == outcome(deflated, node)
        assert outcome(lambda row: vars(declared.from_row(row)), values) == outcome(
            lambda row: vars(super(StructuredNode, declared).inflate(row)), values
        )
