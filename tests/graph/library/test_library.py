from tests.worlds import World, character, codes, item, unique


def test_a_universe_is_edited_and_found_by_its_name(admin):
    name = unique("Écume")
    made = admin.mutate(
        "universeCreate", "universe { id head }", input={"name": name, "genre": "fantasy", "tone": "dark"}
    )["universe"]
    assert made["head"] == 0
    assert codes(admin.mutate("universeCreate", input={"name": name.upper()})) == ["NAME_TAKEN"]
    assert codes(admin.mutate("universeCreate", input={"name": " "})) == ["INVALID"]
    keeper = World(admin.store, made["id"]).seen_by("KEEPER")
    keeper.mutate("universeEdit", universe=name.lower(), input={"tone": None, "techLevel": "medieval"})
    assert keeper.universe("name genre tone techLevel") == {
        "name": name,
        "genre": "fantasy",
        "tone": None,
        "techLevel": "medieval",
    }
    assert keeper.run("{ universes { totalCount nodes { name } } }") == {"totalCount": 1, "nodes": [{"name": name}]}


def test_a_deleted_universe_is_hidden_and_comes_back_whole(world):
    world.write(character("Mira"))
    name, player, review = world.universe("name")["name"], world.player("Mira"), world.propose(item("Key"))
    world.mutate("universeDelete", universe=world.id)
    assert world.universe("id") is player.universe("id") is None
    assert codes(world.attempt(item("Key"))) == codes(world.commit(review)) == ["NOT_FOUND"]
    assert {"id": world.id} in world.run("{ universes(deleted: true, first: 500) { nodes { id } } }")["nodes"]

    assert not codes(world.mutate("universeCreate", input={"name": name}))
    assert codes(world.mutate("universeUndelete", universe=name)) == ["NAME_TAKEN"]
    assert world.mutate("universeUndelete", "universe { id }", universe=name, name=unique("Back"))["universe"] == {
        "id": world.id
    }
    assert player.names() == ["Mira"]


def test_a_universe_counts_what_it_holds(world):
    world.write(character("Mira"), character("Tam"), item("Key"))
    world.source("A note.")
    world.propose(item("Lock"))
    counts = world.universe("counts { entities claims sources openReviews entitiesByKind { kind count } }")["counts"]
    assert {each["kind"]: each["count"] for each in counts.pop("entitiesByKind") if each["count"]} == {
        "CHARACTER": 2,
        "ITEM": 1,
    }
    assert counts == {"entities": 3, "claims": 3, "sources": 1, "openReviews": 1}


def test_a_multiverse_groups_universes(world):
    name = unique("Seas")
    world.mutate("multiverseCreate", input={"name": name, "system": "Fate"})
    assert codes(world.mutate("multiverseCreate", input={"name": name})) == ["NAME_TAKEN"]
    assert codes(world.mutate("universeEdit", universe=world.id, input={"multiverse": unique("None")})) == ["NOT_FOUND"]
    world.mutate("universeEdit", universe=world.id, input={"multiverse": name})
    world.mutate("multiverseEdit", multiverse=name, input={"description": "Wet."})
    assert world.universe("multiverse { system description universes { nodes { id } } }")["multiverse"] == {
        "system": "Fate",
        "description": "Wet.",
        "universes": {"nodes": [{"id": world.id}]},
    }
    assert {"name": name} in world.run("{ omniverse { multiverses(first: 500) { nodes { name } } } }")["multiverses"][
        "nodes"
    ]
    assert codes(world.mutate("multiverseDelete", multiverse=name)) == ["CONFLICT"]
    world.mutate("universeEdit", universe=world.id, input={"multiverse": None})
    assert codes(world.mutate("multiverseDelete", multiverse=name)) == []


def test_the_omniverse_is_edited_in_place(admin):
    description = unique("Everything")
    admin.mutate("omniverseEdit", input={"description": description})
    assert admin.run("{ omniverse { name description } }") == {"name": "Omniverse", "description": description}


def test_an_instance_copies_its_archetype_and_neither_changes_the_other(world):
    name = unique("Blade")
    given = {
        "name": name,
        "kind": "ITEM",
        "description": "Sharp.",
        "fields": {"itemType": "weapon", "isMagical": False},
    }
    archetype = world.mutate("archetypeCreate", "archetype { id }", input=given)["archetype"]["id"]
    world.write(item("Sting", archetype=name, fields={"isMagical": True}), item("Spoon"))
    edited = world.mutate(
        "archetypeEdit", "archetype { fields { isMagical } }", archetype=name, input={"description": "Blunt."}
    )
    assert edited["archetype"] == {"fields": {"isMagical": False}}
    assert world.entity("Sting", "description archetype { description } ... on Item { itemType isMagical }") == {
        "description": "Sharp.",
        "archetype": {"description": "Blunt."},
        "itemType": "weapon",
        "isMagical": True,
    }
    instances = f'entities(where: {{archetype: "{archetype}"}}) {{ nodes {{ name }} }}'
    assert world.canon(instances)["entities"]["nodes"] == [{"name": "Sting"}]
    assert world.player().canon(instances)["entities"]["nodes"] == []
    assert world.player().entity("Sting", "archetype { name }") == {"archetype": None}
    assert world.refused(character("Bo", archetype=name))["code"] == "KIND_MISMATCH"
    assert codes(world.mutate("archetypeDelete", archetype=name)) == ["CONFLICT"]
    world.rollback(0)
    assert codes(world.mutate("archetypeDelete", archetype=name)) == []
