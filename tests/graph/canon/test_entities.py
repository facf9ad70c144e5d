import pytest

from tests.worlds import character, create, fact, faction, item, location, move, relate, rename, secret, state


def walk(world, field, arguments, shown, first=2):
    """Every item of a list, a page at a time."""
    items, after = [], None
    while True:
        page = world.canon(
            f"page: {field}({arguments} first: {first}, after: $after) "
            f"{{ totalCount edges {{ cursor node {{ {shown} }} }} pageInfo {{ hasNextPage endCursor }} }}",
            after=("String", after),
        )["page"]
        items += [edge["node"][shown] for edge in page["edges"]]
        after = page["pageInfo"]["endCursor"]
        if not page["pageInfo"]["hasNextPage"]:
            assert len(items) == page["totalCount"]
            return items
        assert after == page["edges"][-1]["cursor"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("CHARACTER", {"role": "ANTAGONIST"}),
        ("LOCATION", {"locationType": "city", "isExterior": True}),
        ("FACTION", {"factionType": "guild", "scope": "REGIONAL"}),
        ("ITEM", {"itemType": "weapon", "isMagical": False, "isUnique": True}),
        ("CONCEPT", {"conceptType": "law", "isAbstract": True}),
    ],
)
def test_each_kind_has_its_own_typed_fields(world, kind, fields):
    world.write(create(kind, "Thing", description="A thing.", fields=fields))
    shown = world.entity("Thing", f"kind description ... on {kind.title()} {{ {' '.join(fields)} }}")
    assert shown == {"kind": kind, "description": "A thing.", **fields}
    other = {"scope": "LOCAL"} if kind == "CHARACTER" else {"role": "PC"}
    assert world.refused(create(kind, "Other", fields=other))["code"] == "KIND_MISMATCH"


def test_a_leader_and_an_owner_are_relationships(world):
    world.write(character("Mira"), faction("Guild", leader="Mira"), item("Seal", owner="Guild"))
    assert world.entity("Guild", "... on Faction { leaders { name } }") == {"leaders": [{"name": "Mira"}]}
    assert world.entity("Seal", "... on Item { owners { name } }") == {"owners": [{"name": "Guild"}]}
    assert world.texts("Mira", "RELATIONSHIP") == ["Mira is a member of Guild.", "Mira leads Guild."]


def test_creating_an_entity_again_binds_and_overwrites_nothing(world):
    world.write(location("Port"), character("Mira", description="Harbour master."))
    assert world.write(character("the MIRA", description="Harbour master.")) is None
    world.write(character("mira", description="A smuggler.", aliases=["Vane"], parent="Port", fields={"role": "NPC"}))
    assert world.entity("Vane", "name aliases description parent { name } ... on Character { role }") == {
        "name": "Mira",
        "aliases": ["Vane"],
        "description": "Harbour master.",
        "parent": {"name": "Port"},
        "role": "NPC",
    }
    assert world.texts("Mira", "CONTEXT") == ["A smuggler."]


def test_a_rename_keeps_the_former_name_as_an_alias(world):
    world.write(character("Strider"), character("Boromir"))
    world.write(rename("Strider", "Aragorn"))
    assert world.entity("Strider", "name aliases") == {"name": "Aragorn", "aliases": ["Strider"]}
    assert world.names(as_of=1) == ["Boromir", "Strider"]
    assert world.refused(rename("Boromir", "strider"))["code"] == "NAME_TAKEN"
    world.write(rename("Aragorn", "Strider"))
    assert world.entity("Strider", "name aliases") == {"name": "Strider", "aliases": ["Aragorn"]}


def test_entities_page_in_every_order_without_gaps_or_repeats(world):
    world.write(
        *map(character, ["delta", "Échelon", "Alpha", "charlie"]), character("Alpha", distinct=True), item("Bravo")
    )
    by_name = ["Alpha", "Alpha", "Bravo", "charlie", "delta", "Échelon"]
    assert walk(world, "entities", "", "name", first=1) == by_name
    assert walk(world, "entities", "orderBy: NAME_DESCENDING", "name") == by_name[::-1]
    assert walk(world, "entities", "orderBy: NEWEST", "name") == [
        "Bravo",
        "Alpha",
        "charlie",
        "Alpha",
        "Échelon",
        "delta",
    ]
    assert walk(world, "entities", "orderBy: OLDEST kind: CHARACTER", "name") == [
        "delta",
        "Échelon",
        "Alpha",
        "charlie",
        "Alpha",
    ]


def test_entities_are_found_by_the_start_of_any_name_the_viewer_knows(world):
    world.write(location("The Emerald City"), character("Theo", aliases=["Emissary"]), character("Oz"))
    world.write({"editEntity": {"entity": "Oz", "addAliases": ["Emperor"], "details": secret()}})
    assert walk(world, "entities", 'prefix: "ÉM"', "name") == ["Oz", "The Emerald City", "Theo"]
    assert walk(world, "entities", 'prefix: "the"', "name") == ["The Emerald City", "Theo"]
    assert walk(world, "entities", 'prefix: "the eme"', "name") == ["The Emerald City"]
    assert walk(world, "entities", 'prefix: "*"', "name") == []
    assert walk(world.player(), "entities", 'prefix: "em"', "name") == ["The Emerald City", "Theo"]


def test_entities_are_filtered_by_fields_and_current_state(world):
    world.write(character("Ann", fields={"role": "PC"}), character("Bo"), state("Ann", "health", "Wounded"))
    world.write(state("Bo", "health", "wounded"), state("Bo", "health", "well"))
    assert walk(world, "entities", "where: {fields: {role: PC}}", "name") == ["Ann"]
    assert walk(world, "entities", 'where: {stateKey: "Health"}', "name") == ["Ann", "Bo"]
    assert walk(world, "entities", 'where: {stateKey: "health", stateValue: "wounded"}', "name") == ["Ann"]


def test_claims_page_in_every_order(world):
    world.write(character("Ann"), *(fact("Ann", f"{n}", details={"confidence": n / 10}) for n in (3, 9, 1, 5)))
    assert walk(world, "claims", "kinds: [FACT]", "text") == ["5", "1", "9", "3"]
    assert walk(world, "claims", "kinds: [FACT] orderBy: OLDEST", "text") == ["3", "9", "1", "5"]
    assert walk(world, "claims", "kinds: [FACT] orderBy: CONFIDENCE", "text") == ["9", "5", "3", "1"]
    assert walk(world, "claims", "where: {authority: SOURCE}", "text") == []


def test_the_tree_reads_up_and_down(world):
    world.write(
        location("Realm"), location("Town", parent="Realm"), location("Inn", parent="Town"), item("Axe", parent="Town")
    )
    assert world.entity("Inn", "ancestors { name }")["ancestors"] == [{"name": "Town"}, {"name": "Realm"}]
    assert world.entity("Town", "children { nodes { name } }")["children"]["nodes"] == [
        {"name": "Axe"},
        {"name": "Inn"},
    ]
    world.write(relate("Axe", "located in", "Inn"), move("Town", None))
    assert world.entity("Axe", "ancestors { name } relationships { totalCount }") == {
        "ancestors": [{"name": "Inn"}, {"name": "Town"}],
        "relationships": {"totalCount": 0},
    }
    assert world.parent("Axe", as_of=1) == "Town"


@pytest.mark.parametrize("arguments", ["first: 501", "first: -1", 'after: "nonsense"', 'after: "WzFd"'])
def test_a_bad_page_is_refused_with_the_cause(world, arguments):
    query = f"query($id: String!) {{ universe(ref: $id) {{ canon {{ entities({arguments}) {{ totalCount }} }} }} }}"
    assert world.error(query, id=world.id) in ("INVALID", "TOO_LARGE")


def test_a_name_that_ended_still_finds_an_entity_that_has_no_other(world):
    world.write(character("Prince", details=secret()))
    world.write({"editEntity": {"entity": "Prince", "addAliases": ["Beggar"], "details": {"visibility": "PUBLIC"}}})
    world.write({"endClaim": {"claim": world.claim_id("Prince", "NAME")}})
    assert walk(world.player(), "entities", 'prefix: "beg"', "name") == ["Beggar"]
    assert walk(world, "entities", 'prefix: "beg"', "name") == []
