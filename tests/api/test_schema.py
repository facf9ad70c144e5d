from pathlib import Path

from graphql import build_schema

import api
from api.schema.root import schema
from graph.gate import changes, details
from tests.worlds import character


def test_the_committed_schema_is_the_served_one():
    assert (Path(api.__file__).parent / "schema.graphql").read_text(encoding="utf-8") == schema.as_str() + "\n"


def test_every_type_and_mutation_is_described():
    built = build_schema(schema.as_str())
    bare = [name for name, each in built.type_map.items() if not each.description]
    bare += [name for name, field in built.mutation_type.fields.items() if not field.description]
    assert bare == ["Mutation", "Query", "Subscription"]


def test_the_gate_reads_every_field_of_every_change():
    def check(declared, model):
        fields = {field.alias: field for field in model.model_fields.values()}
        assert set(declared.fields) == set(fields), declared.name

    types = schema._schema.type_map
    changes.Retcon.model_rebuild()
    check(types["ChangeInput"], changes.Change)
    check(types["ClaimDetails"], details.Details)
    for field in changes.Change.model_fields.values():
        check(types["ChangeInput"].fields[field.alias].type, field.annotation.__args__[0])


def test_a_cache_key_differs_between_views_and_commits(world):
    world.write(character("Sally"), character("Anne"))

    def key(viewer=world, **view):
        return viewer.canon("cacheKey", **view)["cacheKey"]

    assert len({key(), key(as_of=0), key(known_to="Sally"), key(known_to="Anne"), key(world.player())}) == 5
    assert key(known_to="Sally") == key(world.player("Sally"))
