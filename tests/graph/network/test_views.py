"""Roll-up, change and secrets, in a small realm."""

import pytest

from tests.cypher.test_statements import hits
from tests.graph.network.references import names, network
from tests.worlds import World, character, clock, dated, end, fact, faction, merge, move, relate, rename, secret

TIES = "ties { source { name } target { name } stance weight }"
ALL = f"""nodeCount tieCount {TIES} nodes {{ name kind visibility tieCount bloc community }} balance triangleCount
    influence(measure: PAGERANK) {{ entity {{ name }} score }} blocs {{ opposes members {{ name }} }}
    unstableTriangles {{ totalCount }} export(format: CSV)
    changeSince(asOf: 1) {{ tieCount rises(measure: DEGREE) {{ node {{ name }} by }}
        blocMoves {{ movers {{ name }} }} }}"""
FOUNDING = (
    clock("day 10"),
    *map(faction, ("Crown", "Guard", "Guild", "Temple")),
    *map(character, ("Ash", "Birch", "Cole", "Dara")),
    relate("Guard", "MEMBER_OF", "Crown"),
    relate("Ash", "LEADS", "Guard"),
    relate("Ash", "MEMBER_OF", "Guard"),
    relate("Birch", "MEMBER_OF", "Guild"),
    move("Birch", "Temple"),
    relate("Cole", "MEMBER_OF", "Crown"),
    relate("Ash", "ENEMY_OF", "Birch", weight=4),
    relate("Cole", "ENEMY_OF", "Birch", weight=6),
    relate("Dara", "OWES", "Ash"),
    relate("Crown", "ALLY_OF", "Temple"),
    relate("Guild", "ALLY_OF", "Temple"),
    relate("Crown", "ALLY_OF", "Guild", details=dated("day 1", "day 20")),
)
WAR = (clock("day 30"), relate("Crown", "AT_WAR_WITH", "Guild", weight=3, details=dated("day 20")))


def ties(world, arguments="", **view):
    found = network(world, TIES, arguments, **view)["ties"]
    return {(tie["source"]["name"], tie["target"]["name"]): (tie["stance"], tie["weight"]) for tie in found}


@pytest.fixture(scope="module")
def realm(store):
    world = World.create(store)
    world.write(*FOUNDING)
    world.write(*WAR)
    return world


def test_kinds_and_types_narrow_it_and_other_types_can_take_a_side(realm):
    assert set(ties(realm, "kinds: [CHARACTER]")) == {("Ash", "Birch"), ("Birch", "Cole"), ("Ash", "Dara")}
    assert ties(realm, 'types: ["owes", "leads"], hostile: ["owes"]') == {
        ("Ash", "Dara"): ("HOSTILE", 1),
        ("Ash", "Guard"): ("NEUTRAL", 1),
    }
    assert ties(realm, 'neutral: ["at war with"]')["Crown", "Guild"] == ("NEUTRAL", 3)
    assert network(realm, 'tieCount(of: "ash")') == {"tieCount": 3}


def test_members_ties_are_shared_among_their_factions_and_a_treaty_outranks_them(realm):
    assert ties(realm, "rollUp: FACTIONS") == {
        ("Crown", "Guard"): ("NEUTRAL", 1),
        ("Crown", "Guild"): ("HOSTILE", 3 + 3),
        ("Crown", "Temple"): ("FRIENDLY", 1 + 3),
        ("Dara", "Guard"): ("NEUTRAL", 1),
        ("Guard", "Guild"): ("HOSTILE", 2),
        ("Guard", "Temple"): ("HOSTILE", 2),
        ("Guild", "Temple"): ("FRIENDLY", 1),
    }
    assert ties(realm, "rollUp: TOP_FACTIONS, kinds: [FACTION]") == {
        ("Crown", "Guild"): ("HOSTILE", 3 + 3 + 2),
        ("Crown", "Temple"): ("FRIENDLY", 1 + 3 + 2),
        ("Guild", "Temple"): ("FRIENDLY", 1),
    }
    fields = 'ties(of: "Dara") { isRolledUp claims { type } memberships { subject { name } } }'
    (tie,) = network(realm, fields, "rollUp: TOP_FACTIONS")["ties"]
    assert (tie["isRolledUp"], tie["claims"]) == (True, [{"type": "OWES"}])
    assert names(each["subject"] for each in tie["memberships"]) == ["Guard", "Ash", "Ash"]


@pytest.mark.parametrize("then", ["asOf: 1", 'at: "day 15"'])
def test_the_change_since_before_the_war(realm, then):
    change = network(
        realm,
        f"""changeSince({then}) {{ before {{ balance }} balanceShift
            ties {{ kind before {{ stance }} after {{ stance }} }}
            newlyUnstable {{ nodes {{ corners {{ name }} }} }} blocMoves(weighted: true) {{ before {{ size }} }}
            rises(measure: DEGREE, weighted: true) {{ node {{ name }} by }} falls(measure: DEGREE) {{ by }} }}""",
        "kinds: [FACTION]",
    )["changeSince"]
    assert change["ties"] == [{"kind": "TURNED", "before": {"stance": "FRIENDLY"}, "after": {"stance": "HOSTILE"}}]
    assert (change["before"]["balance"], change["balanceShift"]) == (1, -1)
    assert [names(each["corners"]) for each in change["newlyUnstable"]["nodes"]] == [["Temple", "Crown", "Guild"]]
    assert change["blocMoves"] == [{"before": {"size": 3}}]
    assert {each["node"]["name"]: each["by"] for each in change["rises"]} == pytest.approx(
        {"Crown": 2 / 3, "Guild": 2 / 3}
    )
    assert change["falls"] == []
    assert ties(realm, as_of=1) == ties(realm, at="day 15") != ties(realm)


def test_a_rename_or_a_merge_is_no_change_of_ties_and_a_ring_of_factions_rolls_up(world):
    world.write(
        *map(faction, "ABCDE"),
        *(relate(one, "MEMBER_OF", other) for one, other in ("AB", "BA")),
        *(relate("B", type, "C") for type in ("ALLY_OF", "RIVAL_OF")),
        relate("C", "OWES", "D"),
    )
    assert ties(world, "rollUp: TOP_FACTIONS") == {("A", "C"): ("MIXED", 2), ("C", "D"): ("NEUTRAL", 1)}
    world.write(rename("A", "Z"), merge("D", "E"))
    assert network(world, "changeSince(asOf: 1) { tieCount }") == {"changeSince": {"tieCount": 0}}
    (tie,) = network(world, "ties { claims { id } }", 'types: ["owes"]')["ties"]
    world.write(end(tie["claims"][0]["id"]), relate("Z", "OWES", "C"), relate("Z", "OWES", "B"))
    changed = network(world, "changeSince(asOf: 1) { ties { kind } }")["changeSince"]["ties"]
    assert [each["kind"] for each in changed] == ["MADE", "BROKEN", "ALTERED"]


def test_a_player_gets_the_answers_of_a_world_without_the_secrets(realm, store):
    twin = World.create(store)
    twin.write(
        *FOUNDING,
        faction("Cabal", details=secret()),
        relate("Cabal", "ALLY_OF", "Temple"),
        relate("Dara", "MEMBER_OF", "Temple", details=secret("Dara")),
    )
    treaty = network(twin, 'ties(of: "Temple") { claims { id } }', 'types: ["ally of"]', known_to="Ash")["ties"][0]
    twin.write(
        *WAR,
        relate("Guard", "ALLY_OF", "Guild", weight=9, details=secret("Birch")),
        rename("Ash", "Zed", details=secret()),
        move("Birch", "Crown", details=secret()),
        end(treaty["claims"][0]["id"], details=secret()),
    )
    player, innocent = twin.player("Cole"), realm.player("Cole")
    for arguments in ("", "rollUp: FACTIONS"):
        expected = network(innocent, ALL, arguments)
        assert network(player, ALL, arguments) == expected
    assert network(twin, ALL, arguments, known_to="Cole") == expected
    assert "Cabal" in names(network(twin, "nodes { name }")["nodes"])

    fields = 'ties(of: "Temple") { source { name } visibility }'
    told = network(twin.player("Dara"), fields, 'rollUp: FACTIONS, types: ["owes"]')["ties"]
    assert told == [{"source": {"name": "Guard"}, "visibility": "SECRET"}]


def test_reading_it_costs_the_same_however_much_else_is_said(world, store):
    world.write(faction("Guild"), character("Ash"), character("Birch"), relate("Ash", "MEMBER_OF", "Guild"))
    before = hits(store, lambda: network(world, "nodeCount", "rollUp: FACTIONS"))
    world.write(*(fact("Birch", f"Has counted to {number}.") for number in range(60)))
    assert hits(store, lambda: network(world, "nodeCount", "rollUp: FACTIONS")) < before + 20
