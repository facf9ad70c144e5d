import pytest

from tests.worlds import (
    EVERY_STATUS,
    character,
    create,
    end,
    fact,
    item,
    location,
    merge,
    move,
    relate,
    rename,
    retcon,
    retire,
    reveal,
    secret,
    state,
)

WHOLE = f"""entities {{ nodes {{ id kind name aliases description parent {{ id }} ... on Character {{ role }} }} }}
    claims(status: {EVERY_STATUS}) {{ nodes {{
        id text status visibility knownTo {{ id }} subject {{ id }} involves {{ id }} ... on Relationship {{ weight }}
    }} }}"""


@pytest.fixture
def world(world):
    world.write(
        location("Forest"),
        location("City"),
        character("Woodman", parent="Forest", description="Made of tin.", fields={"role": "ALLY"}),
        character("Dorothy"),
        state("Woodman", "mood", "sad"),
        character("Tin Man", parent="City", aliases=["Nick"], description="Wants a heart."),
        state("Tin Man", "mood", "hopeful"),
        relate("Tin Man", "ALLY_OF", "Dorothy"),
        relate("Tin Man", "RESEMBLES", "Woodman"),
        fact("Dorothy", "She oils him.", involves=["Tin Man"]),
        fact("Dorothy", "Her shoes are magic.", details=secret("Tin Man")),
    )
    return world


def edit(entity, **more):
    return {"editEntity": {"entity": entity, **more}}


def correct(claim, **more):
    return {"correctClaim": {"claim": claim, **more}}


def split(entity, name, **more):
    return {"splitEntity": {"entity": entity, "name": name, **more}}


def test_a_merge_moves_the_duplicates_claims_under_their_ids(world):
    duplicate, hopeful, player = (
        world.entity("Tin Man")["id"],
        world.claim_id("Tin Man", "STATE"),
        world.player("Tin Man"),
    )
    world.write(merge("Tin Man", "Woodman"))
    assert world.names() == ["City", "Dorothy", "Forest", "Woodman"]
    assert world.entity(duplicate, "name aliases description parent { name }") == {
        "name": "Woodman",
        "aliases": ["Tin Man", "Nick"],
        "description": "Made of tin.",
        "parent": {"name": "Forest"},
    }
    assert world.claim(hopeful, "text status supersedes { text }") == {
        "text": "Woodman's mood is hopeful.",
        "status": "CURRENT",
        "supersedes": {"text": "Woodman's mood is sad."},
    }
    assert world.texts("Nick", "RELATIONSHIP") == ["Woodman is an ally of Dorothy."]
    assert world.texts("Woodman", "FACT, CONTEXT") == ["Wants a heart.", "She oils him."]
    assert "Her shoes are magic." in player.texts("Dorothy", "FACT")
    assert world.entity(duplicate, as_of=1)["name"] == "Tin Man"
    assert world.write(merge(duplicate, "Woodman")) is None


def test_a_survivor_with_no_placement_takes_the_duplicates_and_ids_lead_through_two_merges(world):
    duplicate = world.entity("Tin Man")["id"]
    world.write(merge("Tin Man", "Woodman"), character("Chopper"))
    world.write(merge("Woodman", "Chopper"))
    assert world.entity(duplicate, "name parent { name }") == {"name": "Chopper", "parent": {"name": "Forest"}}


def test_a_merge_of_unlike_entities_is_refused(world):
    world.write(character("Ghost", details=secret()))
    assert world.refused(merge("Forest", "Woodman"))["code"] == "KIND_MISMATCH"
    assert world.refused(merge("Ghost", "Woodman"))["code"] == "CONFLICT"
    assert world.refused(merge("Woodman", "Ghost"))["code"] == "CONFLICT"
    assert world.refused(merge("Woodman", "Woodman"))["code"] == "INVALID"


def test_an_edit_changes_what_it_names_and_null_clears(world):
    world.write(edit("Tin Man", name="Tin-Man", addAliases=["Chopper"], removeAliases=["nick"], fields={"role": "NPC"}))
    shown = "name aliases description ... on Character { role }"
    assert world.entity("Chopper", shown) == {
        "name": "Tin-Man",
        "aliases": ["Chopper"],
        "description": "Wants a heart.",
        "role": "NPC",
    }
    world.write(edit("Chopper", description=None, fields={"role": None}))
    assert world.entity("Chopper", shown) == {
        "name": "Tin-Man",
        "aliases": ["Chopper"],
        "description": None,
        "role": None,
    }
    assert world.entity("Nick") is None
    assert world.refused(edit("Chopper", removeAliases=["Tin Man"]))["code"] == "INVALID"
    assert world.refused(edit("Chopper", name="Dorothy"))["code"] == "NAME_TAKEN"


def test_a_correction_keeps_the_claims_id_place_and_provenance(world):
    sad = world.claim_id("Woodman", "STATE")
    world.write(state("Woodman", "mood", "glad"))
    world.write(correct(sad, value="sorrowful"))
    assert world.claim(sad, "text status provenance { commit }") == {
        "text": "Woodman's mood is sorrowful.",
        "status": "PAST",
        "provenance": {"commit": 1},
    }
    assert world.claim(sad, as_of=2)["text"] == "Woodman's mood is sad."
    assert world.refused(correct(sad, text="Something else."))["code"] == "INVALID"


def test_a_change_of_kind_keeps_the_entity(world):
    before = world.entity("Woodman", "id description claims { totalCount }")
    world.write({"changeKind": {"entity": "Woodman", "kind": "ITEM", "fields": {"isMagical": True}}})
    assert world.entity("Woodman", "id description claims { totalCount } ... on Item { isMagical }") == before | {
        "isMagical": True
    }
    assert world.refused({"changeKind": {"entity": "Tin Man", "kind": "ITEM"}})["code"] == "CONFLICT"


def test_a_split_moves_the_chosen_claims_and_names(world):
    hopeful, oils = world.claim_id("Tin Man", "STATE"), world.claim_id("Tin Man", "FACT")
    world.write(split("Tin Man", "Nick", claims=[hopeful, oils]))
    assert world.entity("Nick", "name aliases parent { name }") == {"name": "Nick", "aliases": [], "parent": None}
    assert (world.state("Nick", "mood"), world.state("Tin Man", "mood")) == ("hopeful", None)
    assert world.claim(oils, "involves { name }") == {"involves": [{"name": "Nick"}]}
    assert world.entity("Tin Man", "aliases") == {"aliases": []}
    assert world.refused(split("Dorothy", "Woodman"))["code"] == "NAME_TAKEN"
    assert world.refused(split("Dorothy", "Dot", claims=[hopeful]))["code"] == "INVALID"
    assert world.refused(split("Dorothy", "Dot", claims=[world.claim_id("Dorothy", "NAME")]))["code"] == "INVALID"


def test_retiring_an_entity_takes_its_claims_and_frees_what_it_held(world):
    world.write(move("Woodman", "City"))
    world.write(retire("City"), retire("Tin Man"))
    assert world.names() == ["Dorothy", "Forest", "Woodman"]
    assert world.parent("Woodman") is None
    assert world.texts("Dorothy", "RELATIONSHIP, FACT") == ["Her shoes are magic."]
    assert world.parent("Woodman", as_of=2) == "City"


CHANGES = {
    "create": lambda world: item("Axe", aliases=["Blade"], parent="Forest", owner="Woodman"),
    "bind": lambda world: character("Dorothy", description="A girl.", parent="City"),
    "edit": lambda world: edit(
        "Tin Man", name="Tinman", description="Rusty.", addAliases=["Chopper"], removeAliases=["Nick"]
    ),
    "rename": lambda world: rename("Dorothy", "Dot"),
    "move": lambda world: move("Woodman", "City"),
    "kind": lambda world: {"changeKind": {"entity": "Woodman", "kind": "ITEM"}},
    "merge": lambda world: merge("Tin Man", "Woodman"),
    "split": lambda world: split("Tin Man", "Nick", claims=[world.claim_id("Tin Man", "PLACEMENT")]),
    "retire": lambda world: retire("Tin Man"),
    "relate": lambda world: relate("Tin Man", "ALLY_OF", "Dorothy", weight=2),
    "state": lambda world: state("Woodman", "mood", "glad"),
    "claim": lambda world: fact("Dorothy", "The storm.", "MEMORY"),
    "correct": lambda world: correct(world.claim_id("Tin Man", "RELATIONSHIP"), type="IMITATES"),
    "end": lambda world: end(world.claim_id("Tin Man", "RELATIONSHIP")),
    "retcon": lambda world: retcon(world.claim_id("Woodman", "PLACEMENT"), move("Woodman", "City")),
    "reveal": lambda world: reveal(world.claim_id("Dorothy", "FACT")),
    "reveal selection": lambda world: {"revealSelection": {"entities": ["Dorothy"], "characters": ["Woodman"]}},
    "conceal selection": lambda world: {"concealSelection": {"entities": ["Tin Man"]}},
}


@pytest.mark.parametrize("name", CHANGES)
def test_every_change_can_be_reverted_and_the_revert_reverted(world, name):
    world.write(create("CONCEPT", "Home"))
    before = world.canon(WHOLE)
    commit = world.write(CHANGES[name](world))
    after = world.canon(WHOLE)
    assert after != before
    assert world.findings() == []

    assert world.revert(commit)["userErrors"] == []
    assert (world.canon(WHOLE), world.findings()) == (before, [])
    assert world.revert(commit + 1)["userErrors"] == []
    assert world.canon(WHOLE) == world.canon(WHOLE, as_of=commit) == after
