import pytest

from tests.worlds import character, create, fact, item, location, move, relate, rename, secret, state


def resolve(world, mention, kind=None, scene=None):
    found = world.canon(
        "resolve(mention: $mention, kind: $kind, scene: $scene) { reason entity { name } candidates { name } }",
        mention=("String!", mention),
        kind=("EntityKind", kind),
        scene=("SceneInput", scene),
    )["resolve"]
    return found["reason"], (found["entity"] or {}).get("name"), [each["name"] for each in found["candidates"]]


def prose(*at_hand, protagonist=None, channel="PROSE"):
    return {"channel": channel, "protagonist": protagonist, "atHand": list(at_hand)}


def test_each_rule_answers_with_its_reason(world):
    world.write(character("Éowyn", aliases=["Dernhelm"]), character("Dello"), character("Dello", distinct=True))
    assert resolve(world, "???") == ("MALFORMED", None, [])
    assert resolve(world, "/you") == ("MALFORMED", None, [])
    assert resolve(world, "x" * 5_000) == ("MALFORMED", None, [])
    assert resolve(world, "the Narrator") == ("VOICE", None, [])
    assert resolve(world, "unknown_speaker") == ("VOICE", None, [])
    assert resolve(world, "you") == ("VOICE", None, [])
    assert resolve(world, "you", scene=prose(protagonist="Éowyn")) == ("DEIXIS_BOUND", "Éowyn", [])
    assert resolve(world, "the EOWYN!") == ("BOUND", "Éowyn", [])
    assert resolve(world, "dernhelm") == ("BOUND", "Éowyn", [])
    assert resolve(world, "Éowyn", "ITEM") == ("KIND_MISMATCH", None, ["Éowyn"])
    assert resolve(world, "Dello") == ("AMBIGUOUS", None, ["Dello", "Dello"])
    assert resolve(world, "Gimli") == ("NEW", None, [])
    assert world.head == 1


def test_a_near_spelling_is_suggested_and_never_binds(world):
    world.write(character("Aegon II"), character("Mr Bennet"), character("Tin Woodman"), character("Catherine"))
    assert resolve(world, "Aegon III") == ("NEW", None, ["Aegon II"])
    assert resolve(world, "Mrs Bennet", scene=prose("Mr Bennet")) == ("NEW", None, ["Mr Bennet"])
    assert resolve(world, "Woodman") == ("NEW", None, ["Tin Woodman"])
    assert resolve(world, "Katherine") == ("NEW", None, ["Catherine"])
    assert "Nearest: Aegon II" in world.refused(state("Aegon III", "mood", "calm"))["message"]
    world.write(character("Aegon III"), character("Mrs Bennet"))
    assert len(world.names()) == 6


def test_only_prose_binds_by_part_of_a_name_and_only_to_what_is_at_hand(world):
    world.write(item("pencil"), character("Yakone"))
    assert resolve(world, "plain pencil", scene=prose("pencil"))[:2] == ("BOUND", "pencil")
    assert resolve(world, "plain pencil", scene=prose())[0] == "NEW"
    assert resolve(world, "plain pencil", scene=prose("pencil", channel="EXACT"))[0] == "NEW"
    assert resolve(world, "Yakone's wife", scene=prose("Yakone"))[0] == "NEW"


def test_a_kind_tells_namesakes_apart(world):
    world.write(character("Oz"), location("Oz", distinct=True))
    assert resolve(world, "Oz", "LOCATION")[0] == "BOUND"
    assert world.write(location("Oz")) is None
    assert world.refused(state("Oz", "mood", "calm"))["code"] == "AMBIGUOUS_ENTITY"
    assert (
        world.error('query($id: String!) { universe(ref: $id) { canon { entity(ref: "Oz") { id } } } }', id=world.id)
        == "AMBIGUOUS_ENTITY"
    )


def test_a_plain_pencil_is_the_pencil_in_the_scene(world):
    world.write(character("Ames"), item("pencil"))
    world.write(item("plain pencil"), move("plain pencil", "me"), scene=prose("pencil", protagonist="Ames"))
    assert world.names() == ["Ames", "pencil"]
    assert world.parent("pencil") == "Ames"


def test_taking_a_mug_that_prose_mentioned_takes_the_same_mug(world):
    world.write(character("Ames"))
    world.write(item("a mug"), scene=prose(channel="NARRATION"))
    world.write(item("the mug", parent="I"), scene=prose(protagonist="Ames"))
    assert world.names() == ["a mug", "Ames"]
    assert world.parent("mug") == "Ames"


@pytest.mark.parametrize(("first", "second"), [("LOCATION", "ITEM"), ("ITEM", "LOCATION")])
def test_a_street_is_a_place_or_an_item_and_never_both(world, first, second):
    world.write(create(first, "street"), scene=prose())
    assert world.refused(create(second, "the street"), scene=prose("street"))["code"] == "KIND_MISMATCH"
    assert world.entity("street", "kind") == {"kind": first}


@pytest.mark.parametrize(
    ("entity", "parent", "code"),
    [
        ("pencil", "unknown_speaker", "UNKNOWN_ENTITY"),
        ("/you", "/coffee_house", "INVALID"),
        ("you", "street", "KIND_MISMATCH"),
    ],
)
def test_phantoms_and_typing_slips_never_reach_canon(world, entity, parent, code):
    world.write(character("Ames"), item("pencil"), item("street"))
    assert world.refused(move(entity, parent), scene=prose(protagonist="Ames"))["code"] == code


@pytest.mark.parametrize("name", ["narrator", "Unknown Speaker", "you", "/you", "...", "ent_0123456789abcdef"])
def test_what_could_never_bind_is_not_made_a_name(world, name):
    world.write(character("Ames"))
    for change in (character(name), character("Bo", aliases=[name]), rename("Ames", name)):
        assert world.refused(change)["code"] == "INVALID"


def test_an_ambiguous_mention_mints_no_third_entity(world):
    world.write(item("red pencil"), item("blue pencil"))
    error = world.refused(item("the pencil"), scene=prose("red pencil", "blue pencil"))
    assert error["code"] == "AMBIGUOUS_ENTITY"
    assert "red pencil" in error["message"]
    assert "blue pencil" in error["message"]


def test_narration_mints_people_and_places_only_as_named_stubs(world):
    world.write(location("Brackenmere"))
    narration = prose(channel="NARRATION")
    assert resolve(world, "the landlord", "CHARACTER", narration)[0] == "NOT_A_PROPER_NAME"
    assert world.refused(location("coach yard"), scene=narration)["code"] == "UNKNOWN_ENTITY"
    world.write(
        location("The Hart and Bell", parent="Brackenmere", description="An inn."),
        location("Mill Lane", parent="the far side"),
        character("Dr. Ames", parent="Brackenmere", aliases=["Doc"]),
        scene=narration,
    )
    stub = "description aliases parent { name }"
    assert world.entity("Hart and Bell", stub) == {
        "description": None,
        "aliases": [],
        "parent": {"name": "Brackenmere"},
    }
    assert (
        world.entity("Dr Ames", stub)
        == world.entity("Mill Lane", stub)
        == {"description": None, "aliases": [], "parent": None}
    )


def test_a_change_fails_whole_if_either_end_does_not_resolve(world):
    world.write(character("Ames"))
    assert world.refused(relate("Ames", "KNOWS", "Nobody"))["field"] == ["changes", "0", "relate", "object"]
    assert world.refused(fact("Ames", "They met.", involves=["Nobody"]))["code"] == "UNKNOWN_ENTITY"
    assert world.refused(character("Bo", parent="Nowhere"))["code"] == "UNKNOWN_ENTITY"
    assert world.names() == ["Ames"]


def test_the_resolver_knows_only_the_names_in_its_view(world):
    world.write(character("Duke"), character("Sally"), character("Vlad", details=secret()))
    world.write({"editEntity": {"entity": "Duke", "addAliases": ["The Mask"], "details": secret()}})
    sally = world.player("Sally")
    for mention in ("The Mask", "The Masks", "Vlad", "Vladd", world.entity("Vlad")["id"]):
        assert resolve(sally, mention) == ("NEW", None, [])
