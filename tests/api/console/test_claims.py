import pytest

from tests.api.console.visitors import HOSTILE, Seen, Visitor
from tests.worlds import character, clock, fact, faction, location, move, relate, secret, state

TOLD = f"They say {HOSTILE} at the mill."


@pytest.fixture
def claim(world):
    """A public fact, with evidence."""
    added = world.mutate("sourceAdd", "source { passages { nodes { id } } }", **SOURCE, universe=world.id)
    cited = {"evidence": [{"id": added["source"]["passages"]["nodes"][0]["id"], "quote": HOSTILE}]}
    world.write(character("Ann"), character("Bo"), clock("day 5"), fact("Ann", "Ann is a miller.", details=cited))
    return world.claim_id("Ann", "FACT")


SOURCE = {"title": "Gossip", "passages": [TOLD], "visibility": "PUBLIC"}


def test_a_claim_shows_its_quotation_in_its_passage_and_its_history_to_keepers(store, world, keeper, claim):
    keeper.send(f"claims/{claim}/edit", text="Ann is a baker.", validFrom="", validUntil="")
    keeper.send(f"claims/{claim}/end", at="day 4")
    page = keeper.get(f"claims/{claim}")
    assert (page.texts("blockquote"), page.texts("mark")) == ([TOLD], [HOSTILE])
    assert page.texts(".diff b") == ["miller", "baker"]
    assert "No longer true: Ann is a baker." in page.texts(".diff")[0]
    assert "It ended on day 4" in page.text
    seen = Visitor(store, world.token("PLAYER", "Bo"), world.id).get(f"claims/{claim}")
    assert seen.texts("mark") == [HOSTILE]
    assert not any(each in seen.text for each in ("History", "miller", "Retcon"))
    assert seen.text == keeper.get(f"claims/{claim}", **{"as": "Bo"}).text


def test_a_secret_is_as_absent_until_it_is_revealed(store, world, keeper, claim):
    world.write(faction("Guild"), relate("Bo", "MEMBER_OF", "Guild"))
    player = Visitor(store, world.token("PLAYER", "Bo"), world.id)
    keeper.send(f"claims/{claim}/reveal", who="everyone", conceal="on")
    assert player.get(f"claims/{claim}", status=404).text == player.get("claims/clm_0", status=404).text
    assert "The character is missing" in keeper.refused(f"claims/{claim}/reveal", who="character")
    keeper.send(f"claims/{claim}/reveal", who="party", party="Guild", at="day 3")
    assert "from day 3" in player.get(f"claims/{claim}").text
    keeper.send(f"claims/{claim}/reveal", who="character", character="Bo", conceal="on")
    player.get(f"claims/{claim}", status=404)


def test_a_retcon_shows_its_consequences_before_it_changes_anything(world, keeper, claim):
    world.write(fact("Bo", "Ann sold me flour.", kind="MEMORY", details={"dependsOn": [claim]}))
    head, back = world.head, keeper.address("entities")
    asked = Seen(keeper.post(f"claims/{claim}/retcon", reason="No mill.", instead="Ann is a smith.", back=back))
    assert "Bo remembers: Ann sold me flour." in asked.text
    assert any("Ann is a smith." in each for each in asked.texts(".added"))
    assert world.head == head
    (form,) = asked.root.forms
    assert keeper.send(form.action, **form.fields) == back
    assert world.texts("Ann", "FACT") == ["Ann is a smith."]
    assert "This was never true. No mill." in keeper.get(f"claims/{claim}").text
    assert "decided already" in keeper.get(form.action).text


def test_a_retcon_that_is_refused_or_dropped_leaves_no_review(world, keeper):
    world.write(character("Ann"), location("Mill"), move("Ann", "Mill"))
    path = f"claims/{world.claim_id('Ann', 'PLACEMENT')}/retcon"
    assert "Atlantis" in keeper.refused(path, reason="No.", instead="Atlantis")
    keeper.send(Seen(keeper.post(path, reason="No.")).root.forms[0].action, discard="on")
    assert world.universe("counts { openReviews }")["counts"]["openReviews"] == 0
    assert world.parent("Ann") == "Mill"


def test_every_kind_has_its_forms_and_one_sent_back_unaltered_changes_nothing(world, keeper):
    world.write(
        *(character("Ann"), location("Mill"), move("Ann", "Mill"), state("Ann", "mood", HOSTILE)),
        relate(
            "Ann", "OWNS", "Mill", weight=0.5, details=secret("Ann") | {"validFrom": "day 1", "validUntil": "day 9"}
        ),
        *(fact("Ann", f"{HOSTILE}\nA {kind}.", kind=kind) for kind in ("CONTEXT", "MEMORY", "AXIOM")),
    )
    head = world.head
    for each in world.entity("Ann", "claims { nodes { id } }")["claims"]["nodes"]:
        for action in ("end", "reveal", "retcon", "edit"):
            form = keeper.get(f"claims/{each['id']}/{action}").all("main form")[0]
        keeper.send(form.action, **{name: value or "" for name, value in form.fields.items()})
    assert world.head == head
