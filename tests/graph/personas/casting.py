"""Personas through GraphQL."""

from tests.worlds import unique

PROFILE = "Owes the ferryman a coin."


def make(client, name=None, description=PROFILE):
    given = {"name": name or unique("Ash"), "description": description}
    return client.mutate("personaCreate", "persona { id name }", input=given)["persona"]


def edit(client, persona, **given):
    return client.mutate("personaEdit", "persona { name description }", persona=persona["id"], input=given)


def attempt(world, persona, **more):
    return world.mutate("personaCast", "part { character { id } }", universe=world.id, persona=persona["id"], **more)


def cast(world, persona, **more):
    payload = attempt(world, persona, **more)
    assert not payload["userErrors"], payload["userErrors"]
    return payload["part"]["character"]["id"]


def prefer(client, persona, **more):
    return client.mutate("personaSetDefault", "persona { id name }", persona=persona and persona["id"], **more)


def parts(world):
    found = world.universe("personaParts { persona { id name } character { id } isDefault }")["personaParts"]
    return [(each["persona"], each["character"] and each["character"]["id"], each["isDefault"]) for each in found]
