import pytest

from tests.worlds import (
    CHANGE,
    EVERY_STATUS,
    character,
    codes,
    end,
    fact,
    faction,
    item,
    location,
    move,
    relate,
    rename,
    reveal,
    secret,
    state,
)


@pytest.fixture
def world(world):
    world.write(
        *map(character, ["Sally", "Anne", "King"]), location("Drawer"), location("Box"), item("Key", parent="Drawer")
    )
    return world


def selection(verb, **what):
    return {f"{verb}Selection": what}


def test_a_secret_death_leaves_the_king_alive_for_players(world):
    world.write(state("King", "life", "alive"))
    world.write(state("King", "life", "dead", details=secret("Anne")))
    sally = world.player("Sally")
    assert sally.claims("King", "STATE", EVERY_STATUS, "text status") == [
        {"text": "King's life is alive.", "status": "CURRENT"}
    ]
    assert sally.claim(world.claim_id("King", "STATE")) is None
    assert world.state("King", "life") == world.player("Anne").state("King", "life") == "dead"
    assert world.player("Sally", "Anne").state("King", "life") == "dead"
    assert world.seen_by("AGENT", "Sally").state("King", "life") == "alive"
    assert world.seen_by("AGENT", narrator=True).state("King", "life") == "dead"


def test_sally_still_places_the_key_in_the_drawer(world):
    world.write(move("Key", "Box", details={"knownTo": ["Anne"]}))
    assert (world.parent("Key", known_to="Sally"), world.parent("Key", known_to="Anne")) == ("Drawer", "Box")
    assert world.entity("Box", "children { totalCount }", known_to="Sally") == {"children": {"totalCount": 0}}
    world.write(reveal(world.claim_id("Key", "PLACEMENT"), "Sally"))
    assert (world.parent("Key", known_to="Sally"), world.parent("Key", known_to="Sally", as_of=2)) == ("Box", "Drawer")
    assert world.universe('canon(publicOnly: true) { entity(ref: "Key") { parent { name } } }')["canon"]["entity"][
        "parent"
    ] == {"name": "Drawer"}


def test_a_player_cannot_look_through_another_characters_eyes(world):
    both = world.player("Sally", "Anne")
    world.write(state("King", "life", "dead", details=secret("Anne")), character("Ghost", details=secret()))
    assert (both.state("King", "life", known_to="anne"), both.state("King", "life", known_to="Sally")) == ("dead", None)
    query = "query($id: String!, $who: Mention) { universe(ref: $id) { canon(knownTo: $who) { asOf } } }"
    replies = [both.reply(query, id=world.id, who=who) for who in ("King", "Ghost", "Nobody")]
    assert replies[0] == replies[1] == replies[2]
    assert replies[0]["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    assert world.error(query, id=world.id, who="Nobody") == "UNKNOWN_ENTITY"


def test_a_claim_is_hidden_while_any_entity_it_refers_to_is(world):
    world.write(
        faction("Cult", details=secret("Anne")),
        relate("King", "MEMBER_OF", "Cult"),
        fact("King", "He prays.", involves=["Cult"]),
    )
    sally = world.player("Sally")
    assert sally.entity("King", "claims { totalCount } relationships { totalCount }") == {
        "claims": {"totalCount": 1},
        "relationships": {"totalCount": 0},
    }
    assert sally.entity(world.entity("Cult")["id"]) is None
    assert sally.universe("counts { entities claims }")["counts"] == {"entities": 6, "claims": 7}
    assert world.player("Anne").texts("King", "FACT") == ["He prays."]


def test_each_viewer_has_the_names_that_they_know(world):
    world.write(rename("King", "Aldric the Lich", details=secret("Anne")), relate("King", "OWNS", "Key"))
    sally = world.player("Sally")
    assert sally.names() == ["Anne", "Box", "Drawer", "Key", "King", "Sally"]
    assert sally.entity("King", "aliases") == {"aliases": []}
    assert sally.texts("Key", "RELATIONSHIP") == ["King owns Key."]
    assert world.player("Anne").texts("Key", "RELATIONSHIP") == ["Aldric the Lich owns Key."]


def test_a_memory_is_its_owners_and_being_mentioned_is_not_knowing(world):
    world.write(fact("Anne", "I robbed Sally.", "MEMORY", involves=["Sally"]))
    memories = "... on Character { memories { nodes { text } } }"
    assert world.player("Sally").entity("Anne", memories)["memories"]["nodes"] == []
    assert world.player("Anne").entity("Anne", memories)["memories"]["nodes"] == [{"text": "I robbed Sally."}]
    assert world.entity("Sally", memories)["memories"]["nodes"] == []


def test_who_else_knows_a_secret_is_a_secret(world):
    world.write(fact("King", "He is ill.", details=secret("Sally", "Anne")))
    sally = world.player("Sally")
    assert sally.claims("King", "FACT", fields="knownTo { name }") == [{"knownTo": [{"name": "Sally"}]}]
    claim = sally.claim_id("King", "FACT")
    assert [change["effectCount"] for change in sally.changes(sally.propose(reveal(claim, "Anne")))] == [1]


def test_an_ending_has_its_own_audience_or_follows_its_claims(world):
    world.write(relate("Anne", "ALLY_OF", "King"), fact("King", "He is ill.", details=secret()))
    tie, ill, sally = world.claim_id("King", "RELATIONSHIP"), world.claim_id("King", "FACT"), world.player("Sally")
    world.write(end(tie, details=secret()), end(ill), reveal(ill))
    assert (sally.claim(tie)["status"], sally.claim(ill)["status"]) == ("CURRENT", "PAST")
    world.write(reveal(world.claim(tie, "ending { id }")["ending"]["id"], "Sally"))
    assert sally.claim(tie)["status"] == "PAST"


def test_evidence_from_a_secret_source_is_left_out_until_it_is_revealed(world):
    source, (passage,) = world.source("The king is tall, and a lich.")
    world.write(fact("King", "He is tall.", details={"evidence": [{"id": passage, "quote": "tall, and a lich"}]}))
    sally = world.player("Sally")

    def quotes():
        (claim,) = sally.claims("King", "FACT", fields="provenance { evidence { quote } }")
        return claim["provenance"]["evidence"], sally.universe("sources { totalCount }")["sources"]["totalCount"]

    assert quotes() == ([], 0)
    revealed = world.write(selection("reveal", sources=[source], characters=["Sally"]))
    assert quotes() == ([{"quote": "tall, and a lich"}], 1)
    assert world.player("Anne").universe(f'source(id: "{source}") {{ title }}') == {"source": None}
    world.revert(revealed)
    assert quotes() == ([], 0)


def test_a_public_name_never_binds_to_a_secret_one(world):
    world.write(
        character("Ghost", details=secret()),
        {"editEntity": {"entity": "King", "addAliases": ["The Mask"], "details": secret()}},
    )
    assert world.refused(character("Ghost"))["code"] == world.refused(character("Mask"))["code"] == "CONFLICT"
    world.write(character("Ghost", distinct=True, description="A cat."))
    assert world.write(character("Ghost")) is None
    assert world.player().entity("Ghost", "description") == {"description": "A cat."}


def test_what_is_said_in_secret_of_a_public_entity_stays_secret(world):
    world.write(character("King", description="A lich.", aliases=["Old Bones"], details=secret()))
    shown = world.player().entity("King", "description aliases claims { totalCount } ... on Character { role }")
    assert shown == {"description": None, "aliases": [], "claims": {"totalCount": 1}, "role": None}
    assert world.texts("King", "CONTEXT") == ["A lich."]
    assert world.refused(character("King", fields={"role": "ANTAGONIST"}, details=secret()))["code"] == "INVALID"
    assert (
        world.refused({"editEntity": {"entity": "King", "description": "A lich.", "details": secret()}})["code"]
        == "INVALID"
    )


def test_a_whole_entity_is_revealed_to_a_party_and_concealed_again(world):
    hush = {"details": secret()}
    world.write(faction("Party"), relate("Sally", "MEMBER_OF", "Party"), character("Ghost", aliases=["Wisp"], **hush))
    world.write(
        fact("Ghost", "It walks.", **hush),
        fact("Ghost", "My death.", "MEMORY"),
        fact("King", "He killed it.", involves=["Ghost"], **hush),
    )
    sally, anne = world.player("Sally"), world.player("Anne")
    world.write(selection("reveal", entities=["Ghost"], party="Party"))
    assert sally.entity("Ghost", "aliases") == {"aliases": ["Wisp"]}
    assert sally.texts("Ghost", "FACT, MEMORY") == ["It walks."]
    assert anne.entity("Ghost") is None

    world.write(selection("conceal", entities=["Ghost"], party="Party"))
    assert sally.entity("Ghost") is None
    world.write(selection("reveal", entities=["Ghost"], withClaims=False))
    assert anne.entity("Ghost", "aliases claims { totalCount }") == {"aliases": [], "claims": {"totalCount": 1}}
    assert world.refused(selection("conceal", entities=["Ghost"], characters=["Anne"]))["code"] == "INVALID"


def test_a_party_with_no_members_is_not_taken_for_everyone(world):
    world.write(faction("Party"), fact("King", "He is ill.", details=secret()))
    assert (
        world.refused(selection("reveal", claims=[world.claim_id("King", "FACT")], party="Party"))["code"] == "INVALID"
    )


def test_a_players_mentions_resolve_in_their_own_view_for_good(world):
    world.write(character("Ghost", details=secret()), character("King", distinct=True, details=secret()))
    sally = world.player("Sally")
    review = sally.propose(fact("King", "He is tall."), fact("Ghost", "It walks."), character("Ghost"))
    tall, walks, _ = review["changes"]["nodes"]
    assert [codes({"userErrors": each["problems"]}) for each in review["changes"]["nodes"]] == [
        [],
        ["UNKNOWN_ENTITY"],
        [],
    ]
    assert [codes({"userErrors": each["problems"]}) for each in world.changes(review)] == [
        [],
        ["UNKNOWN_ENTITY"],
        ["CONFLICT"],
    ]
    assert codes(world.commit(review, only=[walks["id"]])) == ["UNKNOWN_ENTITY"]
    world.commit(review, only=[tall["id"]])
    assert sally.texts("King", "FACT") == ["He is tall."]


def test_a_players_review_tells_them_nothing_of_secrets(world):
    world.write(state("King", "life", "alive"))
    world.write(state("King", "life", "dead", details=secret()))
    sally = world.player("Sally")
    review = sally.propose(state("King", "life", "dead"))
    fields = f"{CHANGE} input affects {{ text }} effects {{ before {{ text }} }}"
    shown = sally.changes(review, fields)
    assert shown[0]["affects"] == [{"text": "King's life is alive."}]
    assert world.changes(review, fields)[0]["affects"] == [{"text": "King's life is dead."}]

    world.write(state("King", "life", "undead", details=secret()))
    assert sally.changes(review, fields) == shown
    world.mutate(
        "reviewEdit",
        review=review["id"],
        change=shown[0]["id"],
        input=state("King", "life", "a lich", details=secret()),
    )
    assert sally.changes(review, fields) == shown


def test_only_keepers_see_other_peoples_reviews(world):
    sally, anne = world.player("Sally"), world.player("Anne")
    review = sally.propose(fact("King", "He is tall."))
    assert sally.universe("reviews { totalCount nodes { id } }")["reviews"] == {
        "totalCount": 1,
        "nodes": [{"id": review["id"]}],
    }
    assert anne.universe(f'reviews {{ totalCount }} review(id: "{review["id"]}") {{ id }}') == {
        "reviews": {"totalCount": 0},
        "review": None,
    }
    by_id = f'{{ review(id: "{review["id"]}") {{ universe {{ id }} }} }}'
    assert (sally.run(by_id), anne.run(by_id)) == ({"universe": {"id": world.id}}, None)
    assert codes(anne.mutate("reviewDiscard", review=review["id"])) == ["NOT_FOUND"]
    assert codes(sally.mutate("reviewDiscard", review=review["id"])) == []
