import pytest

from graph.access.views import present_views
from graph.protection import protecting
from graph.protection.protecting import protected_claims
from graph.protection.screens import screen_for
from tests.worlds import character, codes, end, fact, item, location, merge, move, relate, retcon, reveal, secret, state

SCREEN = """query($id: String!, $text: String!, $heardBy: [Mention!], $spokenBy: Mention) {
    universe(ref: $id) { screen(text: $text, heardBy: $heardBy, spokenBy: $spokenBy) { offence } } }"""


def protect(world, claim, **more):
    return world.mutate("claimProtect", "protectedClaim { phrases }", universe=world.id, claim=claim, **more)


def guarded(world, change, entity, kind):
    world.write(change)
    claim = world.claim_id(entity, kind)
    assert not codes(protect(world, claim))
    return claim


def verdict(world, text, *heard_by, spoken_by=None):
    found = world.run(SCREEN, id=world.id, text=text, heardBy=list(heard_by), spokenBy=spoken_by)["screen"]
    return found and found["offence"]


def listed(world):
    return [each["claim"]["id"] for each in world.universe("protectedClaims { claim { id } }")["protectedClaims"]]


def view_of(world):
    return present_views(world.store, [(world.viewer, world.id)])[0]


@pytest.fixture
def murder(world):
    world.write(*map(character, ("Mira Vane", "Aldric", "Tam", "Edda")))
    return guarded(world, relate("Mira Vane", "KILLED", "Aldric", details=secret("Tam")), "Aldric", "RELATIONSHIP")


def test_a_secret_is_given_away_only_if_some_hearer_does_not_know_it(world, murder):
    told = "Mira murdered Aldric."
    assert [verdict(world, told, *who) for who in ([], ["Tam"], ["Tam", "Edda"])] == ["GIVES_AWAY", None, "GIVES_AWAY"]
    world.write(reveal(murder, "Edda"))
    assert verdict(world, told, "Tam", "Edda") is None
    assert verdict(world, "Mira did not kill Aldric.", "Tam") == "CONTRADICTS"


def test_a_character_may_lie_but_not_confess(world, murder):
    assert verdict(world, "Mira did not kill Aldric.", "Edda", spoken_by="Tam") is None
    assert verdict(world, "I killed Aldric.", "Edda", spoken_by="Mira Vane") == "GIVES_AWAY"
    assert verdict(world, "I killed Aldric.", "Edda", spoken_by="Tam") is None


def test_an_ended_secret_can_only_be_given_away_and_a_retconned_one_is_free(world, murder):
    texts = ("Mira killed Aldric.", "Mira never killed Aldric.")
    world.write(end(murder))
    assert [verdict(world, text) for text in texts] == ["GIVES_AWAY", None]
    world.write(retcon(murder))
    assert [verdict(world, text) for text in texts] == [None, None]
    assert codes(protect(world, murder)) == ["INVALID"]


def test_protection_follows_the_claim_through_a_merge(world, murder):
    world.write(merge("Mira Vane", "Edda"))
    assert verdict(world, "Edda killed Aldric.") == "GIVES_AWAY"


def test_a_superseded_state_is_no_longer_contradicted(world):
    world.write(character("Aldric"))
    guarded(world, state("Aldric", "status", "dead"), "Aldric", "STATE")
    assert verdict(world, "Aldric smiles.") == "CONTRADICTS"
    guarded(world, state("Aldric", "status", "alive", details=secret()), "Aldric", "STATE")
    assert verdict(world, "Aldric smiles.") == "GIVES_AWAY"
    world.write(state("Aldric", "status", "missing"))
    assert verdict(world, "Aldric smiles.") is None


def test_a_public_claim_about_a_hidden_entity_is_a_secret(world):
    world.write(character("Osk", details=secret()))
    guarded(world, fact("Osk", "Osk burned the mill."), "Osk", "FACT")
    assert (verdict(world, "Osk set fire to the mill."), verdict(world, "Osk waves.")) == ("GIVES_AWAY", None)
    protect(world, world.claim_id("Osk", "NAME"))
    assert verdict(world, "Osk waves.") == "GIVES_AWAY"


def test_what_is_around_or_inside_a_place_is_not_elsewhere(world):
    world.write(item("Black Key"), *map(location, ("Crypt", "Highmoor", "Ossuary")))
    world.write(move("Crypt", "Highmoor"), move("Ossuary", "Crypt"))
    guarded(world, move("Black Key", "Crypt"), "Black Key", "PLACEMENT")
    places = ("the Crypt", "Highmoor", "the Ossuary", "Saltmarsh")
    assert [verdict(world, f"The key is in {place}.") for place in places] == [None, None, None, "CONTRADICTS"]


def test_phrases_are_kept_until_they_are_replaced(world, murder):
    assert protect(world, murder, phrases=["silver vial", "silver  vial"])["protectedClaim"]["phrases"] == [
        "silver vial"
    ]
    assert codes(protect(world, murder, phrases=["?!"])) == ["INVALID"]
    assert protect(world, murder)["protectedClaim"]["phrases"] == ["silver vial"]
    assert verdict(world, "A silver vial glints.") == "GIVES_AWAY"
    assert protect(world, murder, phrases=[])["protectedClaim"]["phrases"] == []
    assert [codes(world.mutate("claimUnprotect", universe=world.id, claim=murder)) for _ in "12"] == [[], ["NOT_FOUND"]]
    assert (listed(world), codes(protect(world, "nothing"))) == ([], ["NOT_FOUND"])


def test_a_reverted_claim_gives_up_its_room(world, murder, monkeypatch):
    monkeypatch.setattr(protecting, "MOST_PROTECTED", 1)
    name = world.claim_id("Tam", "NAME")
    assert (codes(protect(world, name)), codes(protect(world, murder))) == (["TOO_LARGE"], [])
    world.revert(world.head)
    assert (codes(protect(world, name)), listed(world)) == ([], [name])


def test_only_keepers_see_what_is_protected(world, murder):
    for viewer in (world.player("Tam"), world.seen_by("AGENT", narrator=True)):
        assert viewer.error(SCREEN, id=world.id, text="Mira killed Aldric.") == "FORBIDDEN"
        assert viewer.error(f'{{ universe(ref: "{world.id}") {{ protectedClaims {{ author }} }} }}') == "FORBIDDEN"
    assert [len(protected_claims(world.store, view_of(world.player(who)))) for who in ("Tam", "Edda")] == [1, 0]


def test_with_nothing_protected_a_screen_costs_one_query(world, monkeypatch):
    view, ran = view_of(world), []
    monkeypatch.setattr(world.store, "observers", [lambda *call: ran.append(call)])
    assert (screen_for(world.store, view, ["someone"]).feed("Ra"), protected_claims(world.store, view)) == ("Ra", [])
    assert len(ran) == 2
