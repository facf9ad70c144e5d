"""Meters, clocks, tracks and endings."""

import json

import pytest

from graph.access.views import present_views
from graph.history.diffs import is_noticeable
from tests.worlds import (
    EVERY_STATUS,
    character,
    clock,
    codes,
    dated,
    declare,
    end,
    location,
    retcon,
    reveal,
    secret,
    state,
    value,
)

STATE = """
version: 1
meters:
  favor: {min: 0, max: 100, default: 15, visibility: veiled, owners: [sophia]}
  hp:    {backing: field, path: stats.hp, min: 0, max: 20, default: 20, visibility: public, per: character}
clocks:
  briar_hunger:
    min: 0
    max: 5
    visibility: hidden
    owners: sophia
    advance:
      - {every: 2 days, when: "season != 'winter'"}
      - {when: favor >= 90, by: 2}
    set_piece:
      text: The briars take the gate.
      changes: [{setState: {entity: Gate, key: status, value: overgrown}}]
tracks:
  season: {values: [spring, winter], visibility: public}
  omens: {list: true, visibility: public}
endings:
  bride: {title: The Bride, when: favor >= 60, score: favor - 10 * briar_hunger, visibility: public, tease: Stay.}
  compost: {when: "state('Gate', 'status') == 'overgrown'", score: briar_hunger}
"""
FALLEN = "due { kind title } consequences { id }"


@pytest.fixture
def garden(world):
    world.write(clock("day 1"), character("Mira"), location("Gate"), declare(STATE))
    return world


def shown(world, **view):
    return {each["key"]: each["text"] for each in world.canon("values { key text }", **view)["values"]}


def test_a_write_clamps_and_its_receipt_says_before_after_who_and_why(garden):
    fields = "receipts { key entity { name } before requested after by why }"
    (receipt,) = garden.attempt(value("Favor", by=125, why="She was amused."), fields=fields)["receipts"]
    assert list(receipt.values()) == ["favor", None, "15", "140", "100", "admin", "She was amused."]
    at_the_top = garden.attempt(value("favor", by=1), fields=fields)
    assert (at_the_top["commit"], at_the_top["receipts"][0]["after"]) == (None, "100")
    garden.write(state("Mira", "HP", "-3"), value("hp", "Mira", by=2.5), state("Gate", "hp", "sound"))
    assert garden.player().entity("Mira", "values { number min max }")["values"] == [
        {"number": 2.5, "min": 0, "max": 20}
    ]
    assert garden.refused(state("Mira", "hp", "lots"))["code"] == "INVALID"
    assert (
        garden.refused(value("hp", by=1))["code"]
        == garden.refused(value("favor", "Mira", by=1))["code"]
        == "KIND_MISMATCH"
    )
    assert garden.refused(value("luck", by=1))["code"] == "NOT_FOUND"


def test_values_have_history_story_time_and_rollback(garden):
    kept = garden.write(clock("day 4", quietly=True), value("favor", to="40", why="A gift."))
    garden.write(value("favor", by=5, why="A song."), value("favor", to="30", details=dated("day 2")))
    assert [shown(garden, at=at)["favor"] for at in ("day 1", "day 3", None)] == ["15", "30", "45"]
    (favor,) = garden.canon(
        'values(key: "favor") { history(first: 2) { totalCount nodes { text provenance { rationale } } } }'
    )["values"]
    assert favor["history"]["totalCount"] == 3
    assert favor["history"]["nodes"][0] == {"text": "The world's favor is 45.", "provenance": {"rationale": "A song."}}
    garden.rollback(kept)
    assert shown(garden)["favor"] == "40"


def test_tracks_hold_a_word_of_their_own_or_a_list(garden):
    garden.write(
        value("season", to="WINTER"),
        value("omens", add=["crow", "Comet"]),
        value("omens", add=["Crow", "frost"], remove=["comet"]),
    )
    assert shown(garden) == {"briar_hunger": "0", "favor": "15", "omens": "crow, frost", "season": "winter"}
    assert "spring and winter" in garden.refused(value("season", to="autumn"))["message"]
    garden.write(value("omens", remove=["crow", "frost"]))
    assert garden.canon('values(key: "omens") { items }')["values"] == [{"items": []}]


def test_a_veiled_value_reaches_players_only_as_a_band_and_a_hidden_one_not_at_all(garden):
    garden.write(
        value("favor", to="63", why="Worth 63."),
        value("briar_hunger", to="3"),
        value("favor", to="7", details=dated("day 50")),
    )
    player = garden.player("Mira")
    everything = f"""values {{ key text band number min max state {{ id }} history {{ totalCount }} }}
        claims(status: {EVERY_STATUS}) {{ nodes {{ text }} }} search(text: "favor 63", mode: KEYWORD) {{ text }}
        timeline {{ nodes {{ text }} }} endings {{ key isEligible score }}"""
    for at in (None, "day 99"):
        read = player.canon(everything, at=at)
        assert read["values"][0] == {
            "key": "favor",
            "text": "high",
            "band": "high",
            "history": {"totalCount": 0},
        } | dict.fromkeys(("number", "min", "max", "state"))
        assert not any(word in json.dumps(read) for word in ("63", "briar", "compost"))
    proposed = player.propose(value("favor", by=1), value("briar_hunger", by=1), value("luck", by=1))
    favor, hidden, absent = player.changes(proposed, "summary effectCount receipt { after } problems { code }")
    assert favor == {"summary": "Change favor: So it went.", "effectCount": 0, "receipt": None, "problems": []}
    assert hidden["problems"] == absent["problems"] == [{"code": "NOT_FOUND"}]

    number = garden.canon('values(key: "favor") { state { id } }')["values"][0]["state"]["id"]
    for giveaway in (
        reveal(number),
        {"revealSelection": {"claims": [number]}},
        value("favor", by=1, details=secret("Mira")),
    ):
        assert garden.refused(giveaway)["code"] == "INVALID"


def test_players_hear_of_a_veiled_change_only_when_the_band_moves(garden):
    viewer = garden.player().viewer

    def is_noticed(change):
        (was,) = present_views(garden.store, [(viewer, garden.id)])
        garden.write(change)
        return is_noticeable(garden.store, was, *present_views(garden.store, [(viewer, garden.id)]))

    changes = (value("favor", by=1), value("briar_hunger", by=1), value("favor", by=40), clock(by="1 hour"))
    assert list(map(is_noticed, changes)) == [False, False, True, True]


def test_only_owners_among_agents_may_write_and_refusals_are_recorded(garden):
    _, (passage,) = garden.source("She laughs.", visibility="PUBLIC")
    cited = {"evidence": [{"id": passage, "quote": "laughs"}]}
    garden.write(value("hp", "Mira", by=-1))
    wound, sophia, gm = (
        garden.claim_id("Mira", "STATE"),
        garden.seen_by("AGENT", name="Sophia"),
        garden.seen_by("AGENT", name="gm", narrator=True),
    )
    assert not garden.commit(
        sophia.propose(value("favor", by=8, details=cited), value("briar_hunger", by=1, details=cited))
    )["userErrors"]
    assert (shown(garden)["favor"], shown(garden)["briar_hunger"]) == ("23", "1")

    tries = [
        value("favor", by=1),
        state("Mira", "hp", "1", details=cited),
        end(wound, details=cited),
        {"retcon": retcon(wound)["retcon"] | cited},
    ]
    refused = gm.propose(*tries)
    assert [change["problems"][0]["code"] for change in refused["changes"]["nodes"]] == ["NOT_OWNER"] * 4
    assert set(codes(garden.commit(refused))) == {"NOT_OWNER"}
    assert garden.universe("reviews(refused: true) { nodes { id author } }")["reviews"]["nodes"] == [
        {"id": refused["id"], "author": "gm"}
    ]


def test_a_clock_advances_with_time_and_by_predicate_and_fires_its_set_piece_when_full(garden):
    def decide(payload):
        return garden.mutate("reviewCommit", FALLEN, review=payload["consequences"]["id"])

    passed = garden.attempt(clock(by="7 days"), fields=FALLEN)
    assert (passed["due"], shown(garden)["briar_hunger"]) == ([{"kind": "TICK", "title": "briar_hunger"}], "0")
    assert (decide(passed)["due"], shown(garden)["briar_hunger"]) == ([], "3")
    garden.write(value("season", to="winter"))
    assert garden.attempt(clock(by="7 days"), fields=FALLEN)["due"] == []

    filled = decide(garden.attempt(value("favor", to="95"), fields=FALLEN))
    assert filled["due"] == [{"kind": "SET_PIECE", "title": "briar_hunger"}]
    assert decide(filled)["due"] == []
    assert garden.player().state("Gate", "status") == "overgrown"
    assert garden.attempt(value("briar_hunger", to="0"), value("favor", to="99"), fields=FALLEN)["due"] == []


def test_an_entitys_clock_runs_once_it_has_been_given_a_value(world):
    plague = "clocks:\n  plague: {per: character, max: 2, advance: {every: day}, set_piece: The fever breaks.}"
    world.write(clock("day 1"), character("Mira"), character("Jon"), declare(plague), value("plague", "Jon", to="0"))
    passed = world.attempt(clock(by="1 week"), fields=FALLEN)
    assert passed["due"] == [{"kind": "TICK", "title": "Jon's plague"}]
    world.commit(world.mutate("reviewCommit", FALLEN, review=passed["consequences"]["id"])["consequences"])
    assert world.texts("Jon", "EVENT") == ["The fever breaks."]


def test_endings_have_eligibility_a_score_a_soft_intent_and_a_hard_lock(garden):
    def choose(ending, lock=False):
        return {"chooseEnding": {"ending": ending, "lock": lock}}

    def endings(viewer=garden):
        return [
            tuple(each.values())
            for each in viewer.canon("endings { key isEligible score isIntended isLocked }")["endings"]
        ]

    garden.write(choose("compost"), choose("bride"))
    assert endings() == [("bride", False, 15, True, False), ("compost", False, 0, False, False)]
    assert garden.refused(choose("bride", lock=True))["code"] == "CONFLICT"
    garden.write(value("favor", to="70"))
    locked = garden.write(choose("bride", lock=True))
    assert endings(garden.player()) == [("bride", None, None, None, True)]
    for change in (choose("compost"), choose(None), declare("meters: {favor: {}}")):
        assert garden.refused(change)["code"] == "CONFLICT"
    garden.revert(locked)
    assert garden.write(choose("compost"))


def test_declaring_again_brings_the_states_that_exist_under_the_declaration(world):
    def trust(**rules):
        return declare(json.dumps({"meters": {"trust": {"per": "entity", **rules}}}))

    world.write(character("Mira"), state("Mira", "trust", "deep"))
    assert world.refused(trust())["code"] == "CONFLICT"
    world.write(state("Mira", "trust", "140"))
    world.write(trust(visibility="veiled"))
    assert (world.state("Mira", "trust"), world.player().texts("Mira", "STATE", status=EVERY_STATUS)) == ("100", [])
    assert world.write(trust(visibility="veiled")) is None
    opened = world.write(trust(visibility="public"))
    assert world.player().texts("Mira", "STATE", status=EVERY_STATUS) == ["Mira's trust is 100."]
    world.write(value("trust", "Mira", by=-1))
    assert codes(world.revert(opened)) == ["CONFLICT"]
