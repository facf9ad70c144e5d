"""Sources that are given an authority, read again and removed, and who knows a card and its chats."""

import json

from tests.worlds import codes, fact

PILOT = "Ilsa Crane is a pilot. Ilsa Crane is a widow."
REVIEWS = "reviews { id changes { nodes { summary confidence } } }"


def tend(world, name, source, **more):
    return world.mutate(name, REVIEWS, universe=world.id, sources=[source["id"]], **more)


def test_what_is_committed_has_its_sources_authority_and_is_revealed_with_it(world, bring):
    payload = bring(PILOT)
    (source,), (review,) = payload["sources"], payload["reviews"]
    world.mutate("sourceSetAuthority", universe=world.id, source=source["id"], authority="PLAYER")
    world.commit(review)
    world.write({"revealSelection": {"sources": [source["id"]]}})
    claims = world.player().canon("claims { nodes { provenance { authority } } }")["claims"]["nodes"]
    assert len(claims) > 1
    assert {each["provenance"]["authority"] for each in claims} == {"PLAYER"}


def test_a_removed_source_leaves_lists_and_players_and_its_claims_wait_for_a_person(world, bring):
    (source,) = bring(PILOT, "Tobin Reed is a smuggler.", visibility="PUBLIC", accept=True)["sources"][:1]
    world.write(fact("Tobin Reed", "He limps."))
    (review,) = tend(world, "sourceRemove", source)["reviews"]
    assert [each["summary"].split(",")[0] for each in review["changes"]["nodes"]] == ["Retire Ilsa Crane"]
    assert world.names() == ["Ilsa Crane", "Tobin Reed"]
    lists = "sources { totalCount } removed: sources(removed: true) { totalCount }"
    assert [each["totalCount"] for each in world.universe(lists).values()] == [1, 1]
    assert [each["totalCount"] for each in world.player().universe(lists).values()] == [1, 0]
    cited = "provenance { evidence { isGone } }"
    assert world.claims("Ilsa Crane", "NAME", fields=cited)[0]["provenance"]["evidence"] == [{"isGone": True}]
    assert world.player().claims("Ilsa Crane", "NAME", fields=cited)[0]["provenance"]["evidence"] == []

    assert tend(world, "sourceReprocess", source)["reviews"] == []
    assert world.claims("Ilsa Crane", "NAME", fields=cited)[0]["provenance"]["evidence"] == [{"isGone": False}]


def test_reading_again_proposes_what_a_rollback_took(world, bring):
    (source,) = bring(PILOT, accept=True)["sources"]
    world.rollback(0)
    assert bring(PILOT, accept=True)["reviews"] == []
    tend(world, "sourceReprocess", source, accept=True)
    assert world.names() == ["Ilsa Crane"]


def test_a_source_from_no_file_can_be_read(world):
    source = world.mutate("sourceAdd", "source { id }", universe=world.id, title="Log", passages=[PILOT])["source"]
    tend(world, "sourceReprocess", source, accept=True)
    assert world.names() == ["Ilsa Crane"]
    assert codes(tend(world, "sourceRemove", {"id": "src_none"})) == ["NOT_FOUND"]


def test_what_was_rejected_from_one_file_is_not_proposed_from_another(world, bring):
    (review,) = bring(PILOT)["reviews"]
    world.commit(review, reject=[{"change": each["id"]} for each in world.changes(review)])
    bring(("other.txt", "Ilsa Crane is a smuggler. Tobin Reed is a baker."), accept=True)
    assert world.names() == ["Tobin Reed"]


def test_a_cards_instance_knows_its_book_and_its_chats(world, bring):
    book = {"entries": [{"keys": ["glade"], "content": "Nothing evil enters the Glade.", "enabled": True}]}
    card = {"spec": "chara_card_v2", "data": {"name": "Wren", "description": "A healer.", "character_book": book}}
    lines = [{"name": "Wren", "is_user": False, "mes": "Rest now."}, {"name": "Ash", "is_user": True, "mes": "Thanks."}]
    bring(("wren.json", json.dumps(card)), accept=True)
    bring(("chat.jsonl", "\n".join(map(json.dumps, lines))), accept=True)
    assert world.names() == ["Ash", "Wren"]
    assert world.entity("Wren", "... on Character { card { name } }") == {"card": {"name": "Wren"}}
    seen = "sources { nodes { passages { nodes { text } } } } canon { claims { nodes { text } } }"
    assert all(words in str(world.player("Wren").universe(seen)) for words in ("Nothing evil", "Rest now", "Thanks"))
    assert "Nothing evil" not in str(world.player("Ash").universe(seen))
    assert world.player().universe("sources { totalCount }")["sources"]["totalCount"] == 0
