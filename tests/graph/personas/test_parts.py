import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from graph.access.viewer import ADMIN
from graph.access.views import present_views
from graph.errors import ForbiddenError
from graph.library.personas import require_persona
from graph.personas import parts as casting
from graph.personas.parts import part_of, profiles_of
from tests.graph.personas.casting import PROFILE, attempt, cast, edit, make, parts
from tests.worlds import character, codes, location, merge, rename, retire, secret, unique

PLAYED = "name description parent { id } ... on Character { role }"


def part(world, persona):
    return part_of(world.store, world.viewer, world.id, require_persona(world.store, persona["id"]))


def profiles(world, *characters):
    return profiles_of(world.store, *present_views(world.store, [(world.viewer, world.id)]), characters)


def test_a_persona_is_one_root_character_whatever_either_is_renamed_and_its_profile_is_no_canon(world, ash):
    uid = part(world, ash)
    assert world.entity(uid, PLAYED) == {"name": ash["name"], "description": None, "parent": None, "role": "PC"}
    assert world.texts(uid, "CONTEXT") == []
    world.write(rename(uid, "Cinder"))
    edit(world, ash, name=unique("Ember"))
    assert part(world, ash) == cast(world, ash) == uid
    assert (world.names(), world.head, world.findings()) == (["Cinder"], 2, [])


def test_merges_are_followed_and_the_survivors_own_profile_wins(world, ash):
    first, other = cast(world, ash), make(world, unique("Aa"), "Another.")
    world.write(character("Tam"), character("Mira"), merge(first, "Tam"))
    world.write(merge("Tam", "Mira"))
    mira = world.entity("Mira")["id"]
    assert (part(world, ash), profiles(world, mira, first)) == (mira, {mira: PROFILE, first: PROFILE})
    world.write(merge(mira, last := cast(world, other)))
    assert (part(world, ash), profiles(world, last)) == (last, {last: "Another."})


@pytest.mark.parametrize("undo", [lambda world, uid: world.rollback(0), lambda world, uid: world.write(retire(uid))])
def test_a_character_that_is_gone_is_made_again(world, ash, undo):
    undo(world, first := part(world, ash))
    assert (parts(world), profiles(world, first)) == ([(ash, None, False)], {})
    assert (part(world, ash) != first, world.names()) == (True, [ash["name"]])


@pytest.mark.parametrize("namesakes", [0, 1])
def test_processes_that_race_make_one_character(world, ash, monkeypatch, namesakes):
    if namesakes:
        world.write(character(ash["name"], details=secret()))
    both, write = threading.Barrier(2), casting.write_canon
    # Processes share no queue, and here each has seen that there is no character before either commits one.
    monkeypatch.setattr(world.store, "queue", lambda universe: threading.RLock())
    monkeypatch.setattr(casting, "write_canon", lambda *given, **more: (both.wait(30), write(*given, **more)))
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(lambda _: part(world, ash), range(2)))) == 1
    assert len(world.names()) == 1 + namesakes


def test_a_public_namesake_becomes_the_part(world, ash):
    world.write(location("Quay"), character(ash["name"].upper(), parent="Quay", fields={"role": "NPC"}))
    assert part(world, ash) == world.entity(ash["name"])["id"]
    assert (world.entity(ash["name"], PLAYED)["role"], world.parent(ash["name"])) == ("PC", "Quay")


def test_a_secret_name_or_another_kind_is_neither_bound_nor_revealed(world, ash):
    name = ash["name"]
    world.write(character("Mira"), character(name, details=secret()), location(name, distinct=True))
    world.write({"editEntity": {"entity": "Mira", "addAliases": [name], "details": secret()}})
    before = world.canon("entities { nodes { id } }")["entities"]["nodes"]
    assert {"id": part(world, ash)} not in before
    player = world.player("Mira")
    assert (player.names(), player.entity("Mira", "aliases")) == ([name, name, "Mira"], {"aliases": []})


def test_a_keeper_names_the_part_where_the_name_does_not_settle_it(world, ash):
    world.write(character(ash["name"]), character(ash["name"], distinct=True), location("Quay"))
    world.write(character("Spy", details=secret()), character("Mira"))
    keeper, spy = world.seen_by("KEEPER"), world.entity("Spy")["id"]
    assert codes(attempt(keeper, ash)) == ["AMBIGUOUS_ENTITY"]
    assert codes(attempt(keeper, ash, character="Quay")) == ["KIND_MISMATCH"]
    assert cast(keeper, ash, character="Spy") == part(keeper, ash) == spy
    assert codes(attempt(keeper, make(world), character="Spy")) == ["CONFLICT"]
    player = world.player("Mira")
    assert (profiles(keeper, spy), profiles(player, spy), player.entity(spy)) == ({spy: PROFILE}, {}, None)
    with pytest.raises(ForbiddenError):
        part(player, ash)
    assert cast(keeper, ash, character="Mira") == part(keeper, ash) != spy


def test_a_universe_without_personas_pays_one_query_for_profiles(world, monkeypatch):
    (view,), ran = present_views(world.store, [(ADMIN, world.id)]), []
    monkeypatch.setattr(world.store, "observers", [lambda *call: ran.append(call)])
    assert (profiles_of(world.store, view, ["ent_0000000000000000"]), len(ran)) == ({}, 1)
