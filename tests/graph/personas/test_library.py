import pytest

from graph.personas.parts import default_persona
from tests.graph.archives.copying import Archivist
from tests.graph.personas.casting import PROFILE, cast, edit, make, parts, prefer
from tests.worlds import World, codes, mutation, rename, unique


def test_names_are_unique_and_fit_for_a_character(world, ash):
    for name, code in ((ash["name"].upper(), "NAME_TAKEN"), ("You", "INVALID"), (" ", "INVALID")):
        assert codes(world.mutate("personaCreate", input={"name": name})) == [code]
        assert codes(edit(world, make(world), name=name)) == [code]
    assert codes(edit(world, ash, name=None)) == ["INVALID"]
    assert edit(world, ash, description=None)["persona"] == {"name": ash["name"], "description": None}


def test_a_keeper_edits_a_persona_until_another_universe_uses_it(world, store):
    keeper = world.seen_by("KEEPER")
    cast(keeper, own := make(keeper))
    assert edit(keeper, own, description="Tall.")["persona"]["description"] == "Tall."
    cast(World.create(store), own)
    for name, more in (("personaEdit", {"input": {}}), ("personaDelete", {}), ("personaSetDefault", {})):
        arguments = {"persona": own["id"], **more}
        assert keeper.error(mutation(name, "", arguments), **arguments) == "FORBIDDEN"


def test_only_keepers_read_personas(world):
    own = (f'universe(ref: "{world.id}") {{ {it} {{ isDefault }} }}' for it in ("personaParts", "defaultPersona"))
    agent = world.seen_by("AGENT", narrator=True)
    for fields in ("personas { totalCount }", 'persona(ref: "Ash") { id }', *own):
        assert agent.error(f"{{ {fields} }}") == "FORBIDDEN"


def test_the_universes_default_comes_before_the_librarys(world, ash, monkeypatch):
    # The library's default would reach every other test's stories, so it is never committed.
    shared, other = make(world), make(world)
    prefer(world, other, universe=world.id)
    assert prefer(world, ash, universe=world.id)["persona"] == ash
    assert [persona for persona, _, is_default in parts(world) if is_default] == [ash]
    bare = World.create(world.store)
    with world.store.holding() as transaction, monkeypatch.context() as patch:
        patch.setattr(world.store, "write", lambda work: work(transaction))
        prefer(world, shared)
        assert [default_persona(transaction, each.id).uid for each in (world, bare)] == [ash["id"], shared["id"]]
        prefer(world, None)
        assert default_persona(transaction, bare.id) is None
    assert prefer(world, None, universe=world.id)["persona"] is None


def test_deleting_a_persona_waits_for_its_stories_and_leaves_its_character(world, ash):
    prefer(world, ash, universe=world.id)
    world.mutate("storyCreate", universe=world.id, input={"title": "The ferry"})
    play_as = "MATCH (story:Story {universe: $universe}) SET story.persona = $persona"
    world.cypher(play_as, persona=ash["id"])
    assert codes(world.mutate("personaDelete", persona=ash["name"])) == ["CONFLICT"]
    world.cypher(play_as, persona=None)
    assert codes(world.mutate("personaDelete", persona=ash["name"])) == []
    assert (world.names(), parts(world), default_persona(world.store, world.id)) == ([ash["name"]], [], None)


@pytest.mark.parametrize("meanwhile", ["kept", "renamed", "deleted", "twin", "namesake"])
def test_a_part_survives_a_restore_whatever_became_of_its_persona(world, ash, tmp_path, meanwhile):
    archivist, expected = Archivist(world.store), ash
    prefer(world, ash, universe=world.id)
    world.write(rename(uid := cast(world, ash), "Cinder"))
    path = archivist.export(tmp_path / "a", world)
    if meanwhile == "renamed":
        expected = ash | {"name": edit(world, ash, name=unique("Ember"))["persona"]["name"]}
    elif meanwhile != "kept":
        world.mutate("personaDelete", persona=ash["id"])
    if meanwhile == "twin":
        expected = make(world, ash["name"])
    elif meanwhile == "namesake":
        make(world, ash["name"], "Somebody else.")
        expected = ash | {"name": f"{ash['name']} (2)"}
    copy = archivist.restore(path, onClash="RENAME")
    assert (parts(copy), cast(copy, expected), copy.names()) == ([(expected, uid, True)], uid, ["Cinder"])
    assert default_persona(copy.store, copy.id).description == PROFILE


def test_a_fork_keeps_the_part_and_one_from_before_it_makes_its_own(world, ash):
    uid, archivist = cast(world, ash), Archivist(world.store)
    fork, early = archivist.fork(world), archivist.fork(world, asOf=0)
    assert (cast(fork, ash), fork.head) == (uid, 1)
    assert (cast(early, ash) != uid, early.names(), cast(world, ash)) == (True, [ash["name"]], uid)
