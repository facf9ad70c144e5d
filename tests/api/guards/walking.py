"""Turns any field of the schema into an operation, and finds the arguments that take an id."""

import asyncio
from contextlib import aclosing
from dataclasses import dataclass

from graphql import (
    GraphQLEnumType,
    GraphQLInputObjectType,
    GraphQLList,
    GraphQLNonNull,
    get_named_type,
    get_nullable_type,
    is_leaf_type,
    is_object_type,
)

from api.context import Context
from api.schema.root import schema
from graph.errors import UnauthenticatedError
from tests.worlds import ERRORS, character

TYPES = schema._schema.type_map
_IN_UNIVERSE = 'universe(ref: "{universe}") {{ %s }}'
# The way to each type that has a field that takes an id.
WAYS = {
    "Query": "%s",
    "Mutation": "%s",
    "Subscription": "%s",
    "Universe": _IN_UNIVERSE,
    "Canon": _IN_UNIVERSE % "canon {{ %s }}",
    "Story": _IN_UNIVERSE % 'story(ref: "{story}") {{ %s }}',
    "Source": _IN_UNIVERSE % 'source(id: "{source}") {{ %s }}',
}

# What an argument names, by its own name or else by how its field's begins.
_OWN_NAMES = "story scene turn source review change claim upload rule run range narration game recap thread outline "
_OWN_NAMES += "mystery whatIf passage asset token importRun"
_KINDS = {
    **{each: each for each in _OWN_NAMES.split()},
    "sources": "source",
    "changes": "change",
    "only": "change",
    "restsOn": "claim",
    "secret": "claim",
    "dependsOn": "claim",
    "keptRecaps": "recap",
    "importProgress": "importRun",
    "trackerRun": "run",
    "evidence": "passage",
    "claims": "claim",
}
# Of the library, of an archive, or worked out from the universe's own canon: no universe has anything under them.
_UNOWNED = {"archetype", "card", "gameSystem", "universe", "contradiction", "group", "key"}


@dataclass(frozen=True)
class Field:
    on: str
    name: str

    def __str__(self):
        return f"{self.on}.{self.name}"

    @property
    def declared(self):
        return TYPES[self.on].fields[self.name]

    def kind_at(self, path, type):
        """None if it is no id, or the id of nothing that a universe has. An id that is not known here is a fault."""
        name = path[-1]
        if type.name == "Mention":
            return "entity"
        if name in ("id", "ref"):
            owner = path[-2] if path[1:] else self.name
            name = next((each for each in sorted({*_KINDS, *_UNOWNED}, reverse=True) if owner.startswith(each)), owner)
        if type.name == "ID" and name not in _UNOWNED:
            return _KINDS[name]
        return _KINDS.get(name) if type.name == "String" and name != "secret" else None

    def ids(self, fields=None, path=(), above=()):
        """The path of each argument that takes an id, at any depth, with its kind."""
        for name, each in (self.declared.args if fields is None else fields).items():
            type = get_named_type(each.type)
            if not isinstance(type, GraphQLInputObjectType):
                if kind := self.kind_at((*path, name), type):
                    yield (*path, name), kind
            elif type not in above:
                yield from self.ids(type.fields, (*path, name), (*above, type))

    def arguments(self, own, path=(), value=None):
        """Those that it needs, with the ids in `own`, and with a value at a path."""
        return self._filled(self.declared.args, own, (), path, value)

    def _filled(self, fields, own, at, path, value):
        on_the_way = path[len(at)] if path[: len(at)] == at and path != at else None
        needed = [name for name, each in fields.items() if isinstance(each.type, GraphQLNonNull) or name == "universe"]
        return {
            name: self._sample(fields[name].type, own, (*at, name), path, value)
            for name in filter(None, [*needed, on_the_way])
        }

    def _sample(self, type, own, at, path, value):
        type, is_on_the_way = get_nullable_type(type), path[: len(at)] == at
        if isinstance(type, GraphQLList):
            return [self._sample(type.of_type, own, at, path, value)]
        if at == path:
            return value
        if type.name in _SAMPLES and not is_on_the_way:
            return _SAMPLES[type.name]
        if isinstance(type, GraphQLInputObjectType):
            return self._filled(type.fields, own, at, path, value)
        if isinstance(type, GraphQLEnumType):
            return next(iter(type.values))
        is_universe = at[-1] == "universe" or (self.name, *at) == ("universe", "ref")
        return own.get("universe" if is_universe else self.kind_at(at, type), "Words here.")

    def operation(self, own, arguments):
        declared = ", ".join(f"${each}: {self.declared.args[each].type}" for each in arguments)
        passed = ", ".join(f"{each}: ${each}" for each in arguments)
        field = f"{self.name}{passed and f'({passed})'} {_selection(self.on, get_named_type(self.declared.type))}"
        kind = self.on.lower() if self.on in ("Mutation", "Subscription") else "query"
        return f"{kind}{declared and f'({declared})'} {{ {WAYS[self.on].format(**own) % field} }}"


_SAMPLES = {
    "ChangeInput": character("Intruder"),
    "FileInput": {"name": "a.txt", "text": "Words here."},
    "AssetFileInput": {"name": "a.txt", "data": "V29yZHM="},
    "Int": 1,
    "Float": 1,
    "Boolean": False,
    "StoryTime": "day 1",
}


def _selection(on, type):
    if is_leaf_type(type):
        return ""
    return f"{{ {ERRORS if on == 'Mutation' else 'totalCount' if 'totalCount' in type.fields else '__typename'} }}"


def fields_of(*types):
    """By default, of every type."""
    names = types or [name for name, each in TYPES.items() if is_object_type(each) and not name.startswith("__")]
    return [Field(on, name) for on in names for name in TYPES[on].fields]


def reply(store, viewer, query, variables):
    """The first that a socket would be sent. With no viewer, to someone who has no token."""

    async def identify(context):
        if viewer is None:
            raise UnauthenticatedError("No token.")
        return viewer

    async def run():
        async with aclosing(await schema.stream(query, variables, Context(store, identify))) as results:
            result = await anext(results)
        return {"data": result.data, "errors": [each.formatted for each in result.errors or ()]}

    return asyncio.run(asyncio.wait_for(run(), 60))


def _merged(given, more):
    if isinstance(given, list):
        return [_merged(each, more) for each in given]
    if isinstance(more, dict):
        return given | {name: _merged(given.get(name, {}), each) for name, each in more.items()}
    return more


def attempt(store, viewer, field, own, path=(), value=None, beside=None):
    arguments = _merged(field.arguments(own, path, value), beside or {})
    return reply(store, viewer, field.operation(own, arguments), arguments)


def refusals(reply):
    """The codes of its errors, or of its payload's."""
    payload = next(iter((reply["data"] or {}).values()), None)
    problems = payload.get("userErrors", []) if isinstance(payload, dict) else []
    return [each.get("code") or each.get("extensions", each).get("code", each) for each in reply["errors"] or problems]
