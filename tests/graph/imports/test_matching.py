from tests.worlds import character, faction, secret

WIDOW = "Mara Voss is a widow. Mara owns a brass telescope."


def left_open(payload):
    return [each for review in payload["reviews"] for each in review["changes"]["nodes"] if each["status"] == "OPEN"]


def problems(payload):
    return {problem["code"] for change in left_open(payload) for problem in change["problems"]}


def test_a_second_file_binds_by_name_and_by_alias(world, bring):
    bring(WIDOW, accept=True)
    assert bring("Mara is a fine swimmer.", accept=True)["leftOpen"] == 0
    assert world.names() == ["Mara Voss"]
    assert "Mara is a fine swimmer." in world.texts("Mara Voss", "FACT")


def test_a_bound_entity_keeps_its_kind_and_gains_the_fuller_name(world, bring):
    world.write(faction("Mara"))
    bring(WIDOW, accept=True)
    assert world.names() == ["Mara"]
    assert world.entity("Mara", "kind aliases") == {"kind": "FACTION", "aliases": ["Mara Voss"]}


def test_a_name_said_another_way_binds_and_a_titled_surname_waits(world, bring):
    world.write(*map(character, ["Crow King", "Dr. Harrow", "Mara Voss", "Tobin Reed"]))
    text = "The King of the Crows is a thief. Doctor Harrow is a miser. Captain Mara Voss is a widow."
    assert bring(f"{text} Captain Reed is a smuggler.", accept=True)["leftOpen"]
    assert world.names() == ["Crow King", "Dr. Harrow", "Mara Voss", "Tobin Reed"]
    assert [world.entity(name, "aliases")["aliases"] for name in world.names()] == [
        ["King of the Crows"],
        ["Doctor Harrow"],
        ["Captain Mara Voss"],
        [],
    ]


def test_a_shared_first_name_does_not_join_two_people(world, bring):
    bring(WIDOW, accept=True)
    bring("Mara Quill is a baker. Mara owns a mill.", accept=True)
    assert world.names() == ["Mara Quill", "Mara Voss"]
    assert world.entity("Mara")["name"] == "Mara Voss"
    assert "Mara Quill owns a mill." in world.texts("Mara Quill", "FACT")


def test_part_of_a_known_name_waits_for_a_person(world, bring):
    world.write(character("Tobin Reed"))
    assert bring("Tobin is a smuggler.", accept=True)["leftOpen"] == 2
    assert (world.names(), world.head) == (["Tobin Reed"], 1)


def test_an_ambiguous_name_is_marked_and_holds_back_no_fact_about_another(world, bring):
    world.write(character("Mara Voss"), faction("Mara Voss", distinct=True))
    payload = bring(
        "Mara Voss is a widow. Tobin Reed is a smuggler. Tobin Reed owes Mara Voss ten crowns.", accept=True
    )
    assert problems(payload) == {"AMBIGUOUS_ENTITY"}
    assert world.names() == ["Mara Voss", "Mara Voss", "Tobin Reed"]
    assert "Tobin Reed owes Mara Voss ten crowns." in world.texts("Tobin Reed", "FACT")


def test_a_doubtful_entity_holds_back_no_fact_about_a_sure_one(world, bring):
    world.write(character("Tobin Reed"))
    bring("Mara Voss is a widow. Tobin is a smuggler. Mara Voss owes Tobin ten crowns.", accept=True)
    assert world.names() == ["Mara Voss", "Tobin Reed"]
    assert "Mara Voss owes Tobin ten crowns." in world.texts("Mara Voss", "FACT")


def test_what_canon_already_holds_is_not_proposed(bring):
    bring(WIDOW, accept=True)
    assert [each["summary"] for each in left_open(bring(f"{WIDOW} Mara is a fine swimmer."))] == [
        "Fact: Mara Voss is a fine swimmer. (secret: keepers only)"
    ]
    assert bring(f"{WIDOW}\n\n")["reviews"] == []


def test_a_secret_import_shows_a_player_nothing(world, bring):
    world.write(character("Mara Voss"))
    bring(f"{WIDOW} Tobin Reed is a smuggler.", accept=True)
    player = world.player()
    assert world.entity("Mara Voss", "aliases") == {"aliases": ["Mara"]}
    assert player.entity("Mara Voss", "aliases") == {"aliases": []}
    assert (player.names(), player.texts("Mara Voss", "FACT")) == (["Mara Voss"], [])
    assert player.universe("sources { totalCount }")["sources"]["totalCount"] == 0


def test_a_public_import_that_meets_a_secret_entity_leaves_that_open(world, bring):
    world.write(character("Mara Voss", details=secret()))
    text = "Mara Voss is a widow. Tobin Reed is a smuggler. Tobin Reed owes Mara Voss ten crowns."
    payload = bring(text, visibility="PUBLIC", accept=True)
    assert (problems(payload), payload["leftOpen"]) == ({"CONFLICT"}, 2)
    player = world.player()
    assert player.names() == ["Tobin Reed"]
    assert "Tobin Reed owes Mara Voss ten crowns." in player.texts("Tobin Reed", "FACT")


def test_a_public_text_cannot_tie_a_secret_alias_to_its_owner(world, bring):
    alias = {"editEntity": {"entity": "Aldric", "addAliases": ["Mara Voss"], "details": secret()}}
    world.write(character("Aldric"), alias)
    (review,) = bring("Mara Voss is a widow.", visibility="PUBLIC", accept=True)["reviews"]
    world.commit(review, only=[each["id"] for each in world.changes(review) if not each["problems"]])
    assert world.texts("Aldric", "FACT") == ["Mara Voss is a widow."]
    assert world.player().texts("Aldric", "FACT") == []
