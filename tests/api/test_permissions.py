"""These walk the schema, so that a field added without a check fails them."""

import asyncio

import pytest
from graphql import (
    GraphQLEnumType,
    GraphQLInputObjectType,
    GraphQLList,
    GraphQLNonNull,
    get_named_type,
    is_leaf_type,
    is_required_argument,
)

from api.context import Context
from api.schema.root import schema
from graph.errors import UnauthenticatedError
from tests.worlds import World, character, codes, mutation

MUTATIONS = schema._schema.mutation_type.fields
FOR_ANYONE = {"reviewOpen", "reviewDiscard", "turnAppend", "play", "sheetCreate", "sheetAdvance"}
# Of the library, which no universe owns. Their own tests show that one keeper cannot alter what another uses.
FOR_ANY_KEEPER = {"gameSystemCreate", "personaCreate", "personaEdit"}
FOR_ADMINS = {name for name in MUTATIONS if name.startswith(("omniverse", "multiverse", "archetype"))}
FOR_ADMINS |= {"cardDelete", "personaDelete"}
FOR_ADMINS |= {"universeCreate", "universeDelete", "universeUndelete", "universeFork", "universeErase"}
FOR_ADMINS |= {name for name in MUTATIONS if name.startswith(("archive", "modelConnection"))}


def required(fields, known):
    return {
        name: known.get(name) or sample(field.type.of_type, known)
        for name, field in fields.items()
        if isinstance(field.type, GraphQLNonNull) or name == "universe"
    }


def sample(declared, known):
    if isinstance(declared, GraphQLList):
        return [sample(get_named_type(declared), known)]
    if declared.name == "ChangeInput":
        return character("Intruder")
    if declared.name == "FileInput":
        return {"name": "a.txt", "text": "Words here."}
    if isinstance(declared, GraphQLInputObjectType):
        return required(declared.fields, known)
    if isinstance(declared, GraphQLEnumType):
        return next(iter(declared.values))
    return {"Int": 1, "Boolean": False}.get(declared.name, "Words here.")


@pytest.fixture(scope="module")
def target(store):
    world = World.create(store)
    world.write(character("Mira"))
    review = world.propose(character("Tam"))
    token = world.mutate("tokenCreate", "details { id }", universe=world.id, name="Sam", role="PLAYER")["details"]["id"]
    known = {"universe": world.id, "ref": world.id, "review": review["id"], "id": token}
    known["change"] = review["changes"]["nodes"][0]["id"]
    return world, known


def call(name, known):
    arguments = required(MUTATIONS[name].args, known)
    return mutation(name, "", arguments), arguments


def without_a_token(store, query, variables):
    async def nobody(context):
        raise UnauthenticatedError("No token.")

    async def run():
        result = await anext(await schema.stream(query, variables, Context(store, nobody)))
        return [error.extensions["code"] for error in result.errors or ()]

    return asyncio.run(run())


@pytest.mark.parametrize("name", MUTATIONS)
def test_every_mutation_needs_a_token(target, name):
    world, known = target
    query, arguments = call(name, known)
    assert without_a_token(world.store, query, arguments) == ["UNAUTHENTICATED"]


@pytest.mark.parametrize("operation", ["query", "subscription"])
def test_every_query_and_subscription_needs_a_token(target, operation):
    world, _ = target
    for name, field in getattr(schema._schema, f"{operation}_type").fields.items():
        arguments = ", ".join(f'{each}: "{world.id}"' for each, its in field.args.items() if is_required_argument(its))
        selection = "" if is_leaf_type(get_named_type(field.type)) else "{ __typename }"
        query = f"{operation} {{ {name}{f'({arguments})' if arguments else ''} {selection} }}"
        assert without_a_token(world.store, query, {}) == ["UNAUTHENTICATED"], name


@pytest.mark.parametrize("name", sorted(set(MUTATIONS) - FOR_ANYONE))
def test_players_and_agents_can_only_propose(target, name):
    world, known = target
    query, arguments = call(name, known)
    for viewer in (world.player("Mira"), world.seen_by("AGENT", narrator=True)):
        assert viewer.error(query, **arguments) == "FORBIDDEN"


@pytest.mark.parametrize("name", sorted(set(MUTATIONS) - FOR_ANY_KEEPER))
def test_a_keeper_has_no_say_beyond_their_universe(target, store, name):
    world, known = target
    stranger = World.create(store).seen_by("KEEPER")
    query, arguments = call(name, known)
    if name in FOR_ADMINS:
        assert stranger.error(query, **arguments) == "FORBIDDEN"
    else:
        assert codes(stranger.run(query, **arguments)) == ["NOT_FOUND"]
    assert (world.head, World(store, world.id, stranger.viewer).universe("id")) == (1, None)


@pytest.mark.parametrize(
    "fields",
    [
        "commits { totalCount }",
        "commit(number: 1) { message }",
        "diff(from: 0) { totalCount }",
        "tokens { totalCount }",
        "verify { check }",
        'canon { entity(ref: "Mira") { history { totalCount } } }',
    ],
)
def test_history_and_tokens_are_for_keepers(target, fields):
    world, _ = target
    query = f'{{ universe(ref: "{world.id}") {{ {fields} }} }}'
    assert world.seen_by("KEEPER").run(query)
    assert world.player("Mira").error(query) == world.seen_by("AGENT", narrator=True).error(query) == "FORBIDDEN"


@pytest.mark.parametrize(
    "query", ["omniverse { name }", "multiverses { totalCount }", "universes(deleted: true) { totalCount }"]
)
def test_other_peoples_worlds_are_for_admins(target, query):
    assert target[0].seen_by("KEEPER").error(f"{{ {query} }}") == "FORBIDDEN"
