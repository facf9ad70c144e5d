"""A secret must make no difference to what a player reads, whatever happens afterwards."""

import pytest

from tests.worlds import EVERY_STATUS, World, character, end, item, location, move, relate, rename, retire, secret

READ = f"""entities {{ nodes {{ name aliases parent {{ name }} }} }}
    claims(status: {EVERY_STATUS}) {{ nodes {{ text status provenance {{ rationale }} }} }}"""


def edit(entity, **more):
    return {"editEntity": {"entity": entity, **more}}


def secret_name(world):
    return rename("Stridr", "Aragorn", details=secret() | {"rationale": "He is the hidden heir."})


STORIES = {
    "a container is retired": (
        lambda world: move("Key", "Attic", details=secret()),
        lambda world: world.write(retire("Box")),
    ),
    "a tie is said again": (
        lambda world: end(world.claim_id("Stridr", "RELATIONSHIP"), details=secret()),
        lambda world: world.write(relate("Stridr", "OWNS", "Key", weight=2)),
    ),
    "an alias is added": (secret_name, lambda world: world.write(edit("Stridr", addAliases=["aragorn"]))),
    "a player respells a name": (
        secret_name,
        lambda world: world.commit(world.player().propose(edit("Stridr", name="Strider"))),
    ),
}


@pytest.mark.parametrize("story", STORIES)
def test_a_player_cannot_tell_whether_there_was_a_secret(store, story):
    in_secret, afterwards = STORIES[story]
    answers = []
    for has_secret in (False, True):
        world = World.create(store)
        world.write(
            *map(location, ["Drawer", "Box", "Attic"]),
            character("Stridr"),
            item("Key", parent="Drawer", owner="Stridr"),
            move("Key", "Box"),
        )
        if has_secret:
            world.write(in_secret(world))
        afterwards(world)
        answers.append(world.player().canon(READ))
        assert world.findings() == []
    assert answers[0] == answers[1]


def test_a_split_that_is_meant_to_be_secret_takes_no_public_name(world):
    world.write(character("Twin", aliases=["Shade"]))
    split = {"splitEntity": {"entity": "Twin", "name": "Shade", "description": "The murderer.", "details": secret()}}
    assert world.refused(split)["code"] == "INVALID"
