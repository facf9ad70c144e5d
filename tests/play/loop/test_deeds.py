"""Moving, taking and dropping are structured changes, which hold in the story before they are canon."""

from tests.worlds import character, item, location, move, secret


def test_what_is_taken_is_staged_and_not_canon(game):
    head = game.head
    assert game.rulings("I take the ledger.") == ["Anne takes Ledger."]
    assert (game.head, game.parent("Ledger"), game.staged()) == (head, "Study", ["Ledger is carried by Anne."])
    assert "Ledger is carried by Anne." in game.script.last()
    assert "Ledger is in Study" not in game.script.last()
    assert game.notes("Where is the Ledger?") == "Ledger is carried by Anne."
    assert game.rulings("I take the ledger.") == ["Anne already has Ledger."]
    game.accept(game.end())
    assert (game.parent("Ledger"), game.staged()) == ("Anne", [])


def test_what_happens_is_known_to_those_present_and_to_nobody_else(game):
    game.play("I take the Ledger.")
    game.accept(game.end())
    assert [game.parent("Ledger", known_to=each) for each in ("Anne", "Hob", "Sally")] == ["Anne", "Anne", "Study"]


def test_an_item_that_narration_mentions_is_minted_once(game):
    game.script.will(narrate="A pencil lies on the desk.")
    game.play("I look around.")
    for text in (
        "I take the pencil.",
        "I drop the plain pencil.",
        "I pick up a pencil",
        "I give it to Hob",
        "/drop ledger",
    ):
        game.play(text)
    assert game.proposed(game.end()) == ["New item: pencil", "Placement: pencil is in Anne."]


def test_nothing_is_minted_of_what_is_not_there_or_no_thing(game):
    for text in (
        "I take the crown.",
        "I take a look.",
        "I take a deep breath",
        "I take Mira to the door.",
        "I go to sleep",
    ):
        assert game.rulings(text) == [], text
    for text in (
        "I take Hob's hand.",
        "I walk to the window.",
        "I take the narrator.",
        "I hit the door.",
        "I take Hob",
    ):
        assert game.rulings(text) == [], text
    assert game.end() is None


def test_an_ambiguous_mention_moves_nothing_and_mints_no_third(game):
    game.write(item("Red Key", parent="Study"), item("Blue Key", parent="Study"))
    (ruling,) = game.rulings("I take a key.")
    assert ("Red Key" in ruling, "Blue Key" in ruling, game.staged()) == (True, True, [])


def test_of_two_namesakes_the_one_at_hand_is_meant(game):
    game.write(item("Ledger", parent="Hall", distinct=True))
    assert game.rulings("I take the Ledger") == ["Anne takes Ledger."]


def test_a_street_is_a_place_and_never_an_item_too(game):
    game.play("I go to the street.")
    assert "cannot be done" in game.is_refused("/take street")
    game.end()
    for sealed in game.ranges():
        game.mutate("reviewRefresh", review=sealed["reviews"][0]["id"])
        game.accept(sealed["reviews"][0])
    assert (game.entity("street", "kind"), game.parent("Anne")) == ({"kind": "LOCATION"}, "street")


def test_what_is_elsewhere_or_held_cannot_be_taken(game):
    game.write(item("Lamp", parent="Hall"), item("Pipe", parent="Hob"), item("Ring", parent="Study"))
    game.write(move("Ring", "Hob", details=secret("Hob")))
    told = [game.rulings(f"I take the {each}")[0] for each in ("lamp", "pipe", "ring")]
    assert told == ["Lamp is not here.", "Hob has Pipe, and keeps it.", "Ring is not here."]
    assert game.rulings("I drop the pipe") == ["Anne does not have Pipe."]


def test_giving_and_putting_follow_the_stage(game):
    game.write(item("Box", parent="Study"))
    assert game.rulings("I take the ledger and put it in the box") == ["Anne takes Ledger.", "Anne puts Ledger in Box."]
    assert game.rulings("I take the box. I put the box in the ledger.") == ["Anne takes Box.", "Anne puts Box down."]
    assert game.rulings("I take the ledger and hand it to Sally")[-1] == "Sally is not here."
    assert game.rulings("/give ledger to Hob") == ["Anne gives Ledger to Hob."]
    assert game.proposed(game.end()) == ["Placement: Box is in Study.", "Placement: Ledger is in Hob."]


def test_a_secret_entity_cannot_be_named_and_its_namesake_waits_for_a_person(game):
    game.write(item("mug", parent="Study", description="It is poisoned.", details=secret()))
    game.set_up(autoAccept=True)
    assert game.rulings("I take a mug") == ["Anne takes the mug."]
    assert game.end()["status"] == "OPEN"
    assert game.entity("mug", known_to="Anne") is None


def test_going_somewhere_leaves_the_company_behind_and_meets_another(game):
    game.play("I take the Ledger")
    game.play("I go to the Hall")
    assert game.table("place company scene { number title }") == {
        "place": "Hall",
        "company": ["Anne", "Sally"],
        "scene": {"number": 2, "title": "Hall"},
    }
    assert "Ledger is carried by Anne." in game.script.last()
    game.play('"Sally, I hid the will."')
    assert "Ledger" not in game.script.last("speak")
    hobs = game.player("Hob").read_story("scenes { nodes { title status } }")
    assert hobs["scenes"]["nodes"] == [{"title": "Study", "status": "COMPLETED"}]


def test_a_scene_goes_on_where_its_company_stays_the_same(game):
    game.write(move("Hob", "Manor"), location("Cellar", parent="Manor", description="It smells of apples."))
    game.play("I go to the cellar")
    assert game.table("place scene { number }") == {"place": "Cellar", "scene": {"number": 1}}
    assert "It smells of apples." in game.script.last()
    game.play("/undo")
    assert game.staged() == []


def test_a_party_that_splits_plays_on_in_two_scenes(party):
    anne, tom = party.player("Anne"), party.player("Tom")
    anne.play("I wait.")
    assert [each["text"] for each in anne.play("I go to the Hall")["turns"]][:2] == [
        "I go to the Hall",
        "Anne arrives.",
    ]
    anne.play("I whistle.")
    tom.play("I hum.")
    assert tom.transcript()[:2] == ["Anne has left.", "I hum."]
    assert "whistle" not in party.script.last()
    assert tom.table("company")["company"] == ["Tom", "Hob"]


def test_we_go_together(party):
    assert party.player("Anne").rulings("We go to the Hall")[0] == "Anne and Tom go to Hall."
    assert party.player("Tom").table("company")["company"] == ["Anne", "Tom", "Sally"]


def test_a_rejected_change_no_longer_holds(game):
    game.play("I take the Ledger")
    review = game.end()
    game.play("I wait.")
    assert game.staged() == ["Ledger is carried by Anne."]
    game.mutate("reviewDiscard", review=review["id"])
    assert game.staged() == []
    assert game.rulings("I take the Ledger") == ["Anne takes Ledger."]


def test_a_later_review_that_undoes_an_earlier_is_not_lost_as_no_news(game):
    game.play("I take the Ledger")
    first = game.end()
    game.play("I drop the Ledger")
    second = game.end()
    game.accept(first)
    assert game.staged() == ["Ledger is in Study."]
    game.mutate("reviewRefresh", review=second["id"])
    game.accept(second)
    assert (game.parent("Ledger"), game.staged()) == ("Study", [])


def test_a_scenes_title_tells_nobody_there_a_secret_name(game):
    game.write(location("Crypt of Kings", details=secret("Anne")), character("Ned", parent="Crypt of Kings"))
    game.play("I go to the Crypt of Kings")
    assert game.player("Ned").table("scene { title } turns { text }")["scene"] == {"title": "Somewhere"}


def test_a_party_gathers_where_its_first_member_is_whoever_begins(party):
    party.write(move("Tom", "Hall"))
    party.player("Tom").play("I wait.")
    assert party.table("place staged") == {"place": "Study", "staged": ["Tom is in Study."]}
