"""Narration never writes canon, and there is much that it may not even propose."""

from tests.scripted import entity, item, stated


def narrated(game, text, *found, action="I wait."):
    game.script.will(narrate=(text, "Night falls."), track=[each | {"message": "m2"} for each in found])
    game.play(action)
    return game.proposed(game.end())


def moved(what, to, quote):
    return item("move", quote, entity=what, into=to)


def test_narration_makes_a_person_or_a_place_only_of_a_proper_name(game):
    text = "The narrator sighs. A guard from the street bows to Mira Vane of The Hart and Bell. A mug falls."
    found = [entity(each) for each in ("narrator", "guard", "Mira Vane")]
    found += [entity("street", "LOCATION"), entity("The Hart and Bell", "LOCATION"), entity("mug", "ITEM")]
    assert narrated(game, text, *found, stated("guard", "A guard from the street bows")) == [
        "New character: Mira Vane",
        "New location: The Hart and Bell",
        "New item: mug",
    ]


def test_prose_about_what_is_staged_makes_no_twin(game):
    found = [entity("plain pencil", "ITEM"), stated("plain pencil", "The plain pencil is chewed")]
    proposed = narrated(game, "The plain pencil is chewed.", *found, action="I take a pencil")
    assert proposed == ["New item: pencil", "Placement: pencil is in Anne.", "Fact: The plain pencil is chewed."]


def test_narration_cannot_move_a_held_item(game):
    game.play("I take the Ledger")
    game.accept(game.end())
    assert narrated(game, "Hob snatches the Ledger.", moved("Ledger", "Hob", "Hob snatches the Ledger")) == []


def test_narration_may_move_an_item_that_nobody_holds(game):
    found = moved("Ledger", "Hob", "Hob snatches the Ledger")
    assert narrated(game, "Hob snatches the Ledger.", found) == ["Placement: Ledger is in Hob."]


def test_prose_does_not_overrule_the_engine(game):
    found = item("state", "Anne is unhurt", entity="Anne", key="hp", value="6")
    game.script.will(narrate="Anne is unhurt.", track=[found | {"message": "m1"}])
    game.play("/damage 2")
    game.play("I wait.")
    game.script.will(track=[found | {"message": "m3"}])
    assert game.proposed(game.end()) == ["State: Anne's hp is 4."]


def test_closing_prose_mints_nothing(game):
    found = [entity("Lord Ash"), entity("dagger", "ITEM"), stated("Hob", "Hob sleeps")]
    game.script.will(narrate=("Dusk.", "Hob sleeps. Far off, Lord Ash whets a dagger."))
    game.script.will(track=[each | {"message": "m3"} for each in found])
    game.play("I wait.")
    assert game.proposed(game.end()) == ["Fact: Hob sleeps."]


def test_a_protected_claim_is_not_replaced_unseen(game):
    game.set_up(autoAccept=True)
    for name in ("Ledger", "Hob"):
        game.mutate("claimProtect", universe=game.id, claim=game.claim_id(name, "PLACEMENT"))
    game.script.will(track=[moved("Hob", "Hall", "Hob to the Hall")])
    game.play("I take the Ledger, and send Hob to the Hall.")
    review = game.end()
    assert (game.proposed(review), game.parent("Ledger")) == (["Placement: Ledger is in Anne."], "Study")
