"""Who knows a claim, and what one character knows that another does not."""

import pytest

KNOWLEDGE = """knowers { character { name } how }
    misled { claim { text } isPublic characters { totalCount nodes { name } } }"""


def who_knows(world, claim, **view):
    return world.canon(f'whoKnows(claim: "{claim}") {{ {KNOWLEDGE} }}', **view)["whoKnows"]


def gap(world, arguments, **view):
    found = world.canon(
        f"knowledgeGap({arguments}) {{ nodes {{ kind claim {{ text }} otherBelieves {{ text }} }} }}", **view
    )
    return [
        (each["kind"], each["claim"]["text"], each["otherBelieves"] and each["otherBelieves"]["text"])
        for each in found["knowledgeGap"]["nodes"]
    ]


def test_a_keeper_learns_who_knows_and_who_is_misled(court):
    death = court.claim_id("King", "STATE")
    found = who_knows(court, death)
    assert found["knowers"] == [{"character": {"name": "Duke"}, "how": "TOLD"}]
    (belief,) = found["misled"]
    assert (belief["claim"]["text"], belief["isPublic"]) == ("King's health is alive.", True)
    assert [each["name"] for each in belief["characters"]["nodes"]] == ["Anne", "Hermit", "King", "Sally", "Spy"]
    assert belief["characters"]["totalCount"] == 5
    assert who_knows(court, death, at="day 4")["misled"] == []


def test_a_player_learns_only_of_their_own_characters(court):
    death = court.claim_id("King", "STATE")
    assert who_knows(court.player("Sally"), death) is None
    assert who_knows(court.player("Duke"), death)["misled"] is None
    asked = 'whoKnowsOf(entity: "Spy") { character { name } }'
    assert court.player("Anne", "Sally").canon(asked)["whoKnowsOf"] == [{"character": {"name": "Anne"}}]


def test_a_gap_shows_both_sides_of_a_false_belief(court):
    moved, stayed = "Key is in Cellar.", "Key is in Hall."
    assert gap(court, 'knower: "Anne", other: "Sally", entity: "Key"') == [("NEWER", moved, stayed)]
    assert gap(court, 'knower: "Sally", other: "Anne"') == [("OUTDATED", stayed, moved)]
    assert gap(court, 'knower: "Sally", other: "Anne"', as_of=1) == []
    assert gap(court, 'knower: "Anne", kinds: [FACT]') == [("UNHEARD", "Anne means to rob Sally.", None)]
    assert gap(court.player("Anne", "Sally"), 'knower: "Sally", other: "Anne"') == [("OUTDATED", stayed, moved)]


@pytest.mark.parametrize("arguments", ['knower: "Anne"', 'knower: "Sally", other: "Anne"'])
def test_a_player_cannot_look_into_another_characters_mind(court, arguments):
    query = f'{{ universe(ref: "{court.id}") {{ canon {{ knowledgeGap({arguments}) {{ totalCount }} }} }} }}'
    assert court.player("Sally").error(query) == "FORBIDDEN"


def test_a_gap_is_paged_without_loss(court):
    def page(more):
        fields = "totalCount nodes { claim { id } } pageInfo { endCursor hasNextPage }"
        return court.canon(f'knowledgeGap(knower: "Anne", {more}) {{ {fields} }}')["knowledgeGap"]

    whole, first = page("first: 50"), page("first: 2")
    rest = page(f'after: "{first["pageInfo"]["endCursor"]}"')
    assert first["nodes"] + rest["nodes"] == whole["nodes"]
    assert (first["pageInfo"]["hasNextPage"], rest["totalCount"]) == (True, len(whole["nodes"]))
