"""What was true, when, and who knew."""

import pytest

from tests.worlds import (
    EVERY_STATUS,
    character,
    clock,
    codes,
    dated,
    end,
    fact,
    item,
    location,
    merge,
    move,
    relate,
    rename,
    retcon,
    retire,
    reveal,
    secret,
    state,
    timekeeping,
)

HARPTOS = {
    "name": "The Reckoning",
    "months": [{"name": "Frost", "days": 30}, {"name": "Sowing", "days": 28}, {"name": "Harvest", "days": 31}],
}
SPANS = "text status validFrom validUntil"


def history(world, ref, kind, **view):
    found = world.claims(ref, kind, status=EVERY_STATUS, fields=SPANS, **view)
    return [tuple(each.values()) for each in reversed(found)]


def test_one_query_says_where_sally_thought_the_key_was_before_the_retcon(world):
    world.write(
        timekeeping(calendar=HARPTOS), character("Sally"), *map(location, ["Drawer", "Box", "Well"]), item("Key")
    )
    world.write(move("Key", "Drawer", details=dated("1 Harvest 342")))
    world.write(move("Key", "Box", details=dated("Day 10 of Harvest, Year 342") | secret()))
    moved = world.claim_id("Key", "PLACEMENT")
    before = world.write(reveal(moved, "Sally", at="14 harvest 342"))
    world.write(retcon(moved, move("Key", "Well")))

    assert world.parent("Key", at="15 Harvest 342", known_to="Sally", as_of=before) == "Box"
    assert world.parent("Key", at="15 Harvest 342", known_to="Sally") == "Well"
    assert world.parent("Key", at="13 Harvest 342", known_to="Sally") == "Drawer"
    assert world.parent("Key", at="13 Harvest 342") == "Well"
    assert world.parent("Key", at="Sowing 342") is None
    assert world.player().parent("Key") == "Drawer"


def test_history_revealed_late_takes_its_place_in_the_past(world):
    world.write(character("King"), state("King", "health", "dead", details=dated("day 20")))
    world.write(state("King", "health", "ill", details=dated("week 2")))
    assert (world.now(), world.state("King", "health")) == ("day 20", "dead")
    assert [world.state("King", "health", at=f"day {n}") for n in (7, 8, 19, 20)] == [None, "ill", "ill", "dead"]
    assert history(world, "King", "STATE", at="day 9") == [
        ("King's health is dead.", "FUTURE", "day 20", None),
        ("King's health is ill.", "CURRENT", "week 2", "day 20"),
    ]
    assert world.entity("King", 'state(key: "health") { supersedes { text } }')["state"]["supersedes"]["text"].endswith(
        "ill."
    )


def test_an_undated_claim_is_ordered_at_the_clock_and_shown_with_no_date(world):
    world.write(character("Mira"), state("Mira", "mood", "calm", details=dated("day 3")), clock("day 10"))
    world.write(state("Mira", "mood", "grim"), fact("Mira", "Has green eyes."), fact("Mira", "Sails.", "EVENT"))
    world.write(state("Mira", "mood", "glad", details=dated("day 7")))
    assert [world.state("Mira", "mood", at=at) for at in ("day 5", "day 8", None)] == ["calm", "glad", "grim"]
    assert [(each[2], each[3]) for each in history(world, "Mira", "STATE")] == [
        ("day 3", "day 7"),
        (None, None),
        ("day 7", None),
    ]
    assert (world.texts("Mira", "FACT", at="day 1"), world.texts("Mira", "EVENT", at="day 1")) == (
        ["Has green eyes."],
        [],
    )


def test_a_slot_is_empty_after_its_claim_ends_and_the_end_is_exclusive(world):
    world.write(
        character("Mira"), state("Mira", "post", "cook"), state("Mira", "post", "mate", details=dated("day 2", "day 5"))
    )
    world.write(state("Mira", "debt", "large", details=dated("day 1")), clock("day 30"))
    world.write(end(world.entity("Mira", 'state(key: "debt") { id }')["state"]["id"], details=dated("day 9")))
    assert [world.state("Mira", "post", at=f"day {n}") for n in (1, 4, 5)] == ["cook", "mate", None]
    assert [world.state("Mira", "debt", at=f"day {n}") for n in (8, 9)] == ["large", None]
    world.write(state("Mira", "rank", "captain"), state("Mira", "rank", "bosun", details=dated(None, "day 6")))
    assert [world.state("Mira", "rank", at=at) for at in ("day 2", "day 7", None)] == ["bosun", None, "captain"]


def test_the_clock_follows_the_latest_date_until_it_is_set_and_rolls_back(world):
    assert world.now() is None
    world.write(character("Mira"), fact("Mira", "Is born.", "EVENT", details=dated("day 5")))
    slip = world.write(fact("Mira", "Sails.", "EVENT", details=dated("day 500")))
    assert world.now() == "day 500"
    world.write(retcon(world.claim_id("Mira", "EVENT"), fact("Mira", "Sails.", "EVENT", details=dated("day 50"))))
    assert (world.now(), world.now(as_of=slip)) == ("day 50", "day 500")
    kept = world.write(clock("day 20"))
    world.write(fact("Mira", "Drowns.", "EVENT", details=dated("day 90")), clock(by="1 week 2 hours"))
    assert (world.now(), world.texts("Mira", "EVENT")) == ("day 27 02:00", ["Is born."])
    world.rollback(kept)
    assert world.now() == "day 20"
    world.rollback(kept - 1)
    assert world.now() == "day 50"


def test_the_projection_moves_with_the_clock(world):
    world.write(clock("day 1"), location("Port"), location("Sea"), character("Mira", parent="Port"), character("Jon"))
    world.write(
        move("Mira", "Sea", details=dated("day 5")),
        rename("Mira", "Captain Mira", details=dated("day 5")),
        relate("Mira", "ALLY_OF", "Jon", details=dated("day 1", "day 4")),
    )
    query = """MATCH (who:Character {universe: $universe})-[:INSIDE|ALLY_OF]->(to:Entity)
        RETURN who.name AS who, to.name AS to ORDER BY to"""
    assert world.cypher(query) == [{"who": "Mira", "to": "Jon"}, {"who": "Mira", "to": "Port"}]
    moved = world.write(clock("day 6"))
    assert (world.cypher(query), world.findings()) == ([{"who": "Captain Mira", "to": "Sea"}], [])
    world.revert(moved)
    assert len(world.cypher(query)) == 2


def test_at_never_hides_an_entity_or_leaves_it_nameless(world):
    world.write(character("Sally"), character("Strider", details=dated("day 5")), location("Vault", details=secret()))
    world.write(rename("Strider", "Elessar", details=dated("day 9")), item("Key", parent="Vault"))
    world.write(reveal(world.claim_id("Vault", "NAME"), "Sally", at="day 12"))
    assert world.entity("Elessar", "name aliases", at="day 1") == {"name": "Strider", "aliases": []}
    assert world.entity("Strider", "name aliases") == {"name": "Elessar", "aliases": ["Strider"]}
    assert world.names(at="day 1", known_to="Sally") == ["Key", "Sally", "Strider", "Vault"]
    assert [world.parent("Key", at=at, known_to="Sally") for at in ("day 11", "day 12")] == [None, "Vault"]


def test_a_player_cannot_look_ahead_to_a_revelation(world):
    world.write(clock("day 1"), character("Sally"), character("Anne"), fact("Anne", "Is a spy.", details=secret()))
    spy, sally = world.claim_id("Anne", "FACT"), world.player("Sally")
    world.write(reveal(spy, "Sally", at="day 5"), reveal(spy, at="day 9"))
    assert (sally.texts("Anne", "FACT"), sally.texts("Anne", "FACT", at="day 100")) == ([], [])
    assert world.texts("Anne", "FACT", known_to="Sally", at="day 5") == ["Is a spy."]
    world.write(clock("day 6"))
    fields = "visibility knownTo { name } revelations { to { name } at }"
    told = {"to": {"name": "Sally"}, "at": "day 5"}
    assert sally.claim(spy, fields, at="day 100") == {
        "visibility": "SECRET",
        "knownTo": [told["to"]],
        "revelations": [told],
    }
    assert world.claim(spy, fields, at="day 9") == {
        "visibility": "PUBLIC",
        "knownTo": [],
        "revelations": [told, {"to": None, "at": "day 9"}],
    }
    assert world.player("Anne").claim(spy) is None


def test_a_revelation_keeps_its_time_through_a_merge_and_a_retirement(world):
    world.write(character("Sally"), character("Sal"), location("Drawer"), location("Box"), item("Key", parent="Drawer"))
    world.write(move("Key", "Box", details=secret()))
    world.write(reveal(world.claim_id("Key", "PLACEMENT"), "Sal", at="day 5"))
    world.write(merge("Sal", "Sally"))
    assert [world.parent("Key", known_to="Sally", at=at) for at in ("day 4", "day 5")] == ["Drawer", "Box"]
    world.write(retire("Box"))
    assert [world.parent("Key", known_to="Sally", at=at) for at in ("day 4", "day 5")] == ["Drawer", None]


def test_the_clock_cannot_be_moved_into_a_cycle_and_another_time_breaks_its_loop(world):
    world.write(clock("day 1"), location("Bag"), location("Box", parent="Bag"))
    world.write(move("Bag", "Box", details=dated("day 5")))
    assert (world.parent("Bag", at="day 5"), world.parent("Box", at="day 5")) == ("Box", None)
    assert world.refused(clock("day 6"))["code"] == "CONTAINMENT_CYCLE"
    assert world.write(clock("day 6"), move("Box", None))


def test_saying_a_dated_thing_again_changes_nothing_but_another_date_is_news(world):
    said = [
        state("Mira", "mood", "calm", details=dated("day 3")),
        state("Mira", "mood", "grim", details=dated("day 9")),
        relate("Mira", "ALLY_OF", "Jon", details=dated("day 2", "day 4")),
        relate("Mira", "ALLY_OF", "Jon", details=dated("day 8")),
        *(fact("Mira", "Sails.", "EVENT", details=dated(f"day {n}")) for n in (1, 6)),
    ]
    world.write(character("Mira"), character("Jon"), fact("Mira", "Is captain."), *said)
    assert world.write(*said, relate("Jon", "ALLY_OF", "Mira", details=dated("day 9"))) is None
    assert (len(history(world, "Mira", "RELATIONSHIP")), len(history(world, "Mira", "EVENT"))) == (2, 2)
    world.write(fact("Mira", "Is captain.", details=dated("day 4")))
    assert history(world, "Mira", "FACT") == [("Is captain.", "CURRENT", "day 4", None)]
    world.write(
        {"correctClaim": {"claim": world.claim_id("Mira", "FACT"), "validFrom": "day 5", "validUntil": "day 7"}}
    )
    assert history(world, "Mira", "FACT") == [("Is captain.", "PAST", "day 5", "day 7")]


@pytest.mark.parametrize(
    ("details", "field"),
    [(dated("session 4"), "validFrom"), (dated("2024-03-01"), "validFrom"), (dated("day 5", "day 5"), "validUntil")],
)
def test_a_time_that_cannot_be_is_refused_at_its_field(world, details, field):
    problem = world.refused(fact(None, "It rains.", details=details))
    assert (problem["code"], problem["field"][-2:]) == ("INVALID", ["details", field])


def test_a_view_at_a_time_that_is_off_the_axis_is_invalid(world):
    assert (
        world.error('query($id: String!) { universe(ref: $id) { canon(at: "session 2") { asOf } } }', id=world.id)
        == "INVALID"
    )


def test_a_calendar_edit_that_would_move_a_stored_time_is_refused(world):
    def months(**changed):
        return HARPTOS | {"months": [month | changed.get(month["name"], {}) for month in HARPTOS["months"]]}

    world.write(fact(None, "It rains.", "EVENT", details=dated("day 3")))
    defined = world.write(timekeeping(calendar=HARPTOS))
    staged = world.propose(fact(None, "It hails.", "EVENT", details=dated("3 Harvest 2")))
    world.write(fact(None, "It snows.", "EVENT", details=dated("2 Harvest 1")))
    problem = world.refused(timekeeping(calendar=months(Frost={"days": 31})))
    assert (problem["code"], "2 Harvest 1" in problem["message"].replace("Year ", "")) == ("CONFLICT", True)
    assert world.refused(timekeeping(policy="GAME", calendar=None))["code"] == "CONFLICT"
    assert codes(world.revert(defined))[0] == "CONFLICT"

    world.write(timekeeping(calendar=months(Harvest={"name": "Reaping"})))
    dates = [each["validFrom"] for each in world.canon("claims { nodes { validFrom } }")["claims"]["nodes"]]
    assert (dates[0].startswith("2 Reaping"), dates[1]) == (True, "day 3")
    assert codes(world.commit(staged)) == ["STALE"]


def test_game_time_counts_sessions(world):
    world.write(timekeeping(policy="GAME"), clock("session 4"), clock(by="2 sessions"))
    assert world.now() == "session 6"
    assert world.refused(clock("day 9"))["code"] == "INVALID"
    assert world.refused(clock(action="PAUSE"))["code"] == "INVALID"


def test_real_time_runs_pauses_resumes_catches_up_and_jumps(world, monkeypatch):
    wall = 1_900_000_000

    def wait(hours):
        nonlocal wall
        wall += hours * 3600

    monkeypatch.setattr("graph.time.reads.wall_time", lambda: wall)
    started = world.write(timekeeping(policy="REAL", timeZone="asia/tokyo", now="1925-03-01T08:00"))
    world.write(location("Port"), character("Mira"), move("Mira", "Port", details=dated("1925-03-01T09:00")))
    wait(2)
    assert (world.now(), world.parent("Mira"), world.now(as_of=started)) == (
        "1925-03-01T10:00",
        "Port",
        "1925-03-01T08:00",
    )
    assert world.findings() == []
    world.write(clock(action="PAUSE"))
    wait(5)
    assert world.canon("clock { now isRunning timeZone }")["clock"] == {
        "now": "1925-03-01T10:00",
        "isRunning": False,
        "timeZone": "Asia/Tokyo",
    }
    assert world.write(clock(action="PAUSE")) is None
    world.write(clock(action="RESUME"))
    wait(1)
    assert world.now() == "1925-03-01T11:00"
    world.write(clock(action="CATCH_UP"))
    assert world.now() == "1925-03-01T16:00"
    world.write(clock("1925-04-01"))
    wait(1)
    assert world.now() == "1925-04-01T01:00"


def test_a_time_zone_can_change_until_a_date_is_given_in_it(world):
    world.write(timekeeping(policy="REAL", now="2001-01-01T12:00"), clock(action="PAUSE"))
    world.write(timekeeping(timeZone="Asia/Tokyo"))
    assert world.now() == "2001-01-01T21:00"
    world.write(fact(None, "It rains.", "EVENT", details=dated("2001-01-01")))
    assert world.refused(timekeeping(timeZone="UTC"))["code"] == "CONFLICT"


def test_no_revision_makes_a_claim_end_before_it_begins(world):
    world.write(clock("day 10"), character("Mira"), state("Mira", "mood", "calm", details=dated("day 2")))
    calm = world.claim_id("Mira", "STATE")
    assert world.refused(end(calm, details=dated("day 1")))["code"] == "INVALID"
    world.write(end(calm, details=dated("day 5")))
    assert world.refused({"correctClaim": {"claim": calm, "validFrom": "day 7"}})["code"] == "INVALID"
    world.write(retcon(calm, state("Mira", "mood", "grim", details=dated("day 8"))), state("Mira", "mood", "glad"))
    world.write({"correctClaim": {"claim": world.claim_id("Mira", "STATE"), "validUntil": "day 4"}})
    assert [world.state("Mira", "mood", at=at) for at in ("day 3", "day 4", None)] == ["glad", None, "grim"]


def test_a_secret_that_is_to_be_public_later_is_still_treated_as_one(world):
    world.write(clock("day 3"), character("Anne"), location("Vault", details=secret()))
    world.write(fact("Anne", "Spies.", details=secret()), reveal(world.claim_id("Vault", "NAME"), at="day 9"))
    spies = world.claim_id("Anne", "FACT")
    world.write(end(spies, details=secret()), reveal(spies, at="day 9"))
    world.write({"revealSelection": {"claims": [spies], "characters": ["Anne"]}})
    assert world.player("Anne").claim(spies)["status"] == "PAST"
    projected = "MATCH (place:Location {universe: $universe}) RETURN place.secret AS secret"
    assert world.cypher(projected) == [{"secret": True}]
    world.write(clock("day 9"))
    assert world.cypher(projected) == [{"secret": False}]


def test_a_merged_in_placement_lasts_until_the_survivor_has_one(world):
    world.write(*map(location, ["Port", "Quay", "Reef"]), character("Myra"), character("Mira"))
    moves = [("Myra", "Port", 1), ("Myra", "Quay", 9), ("Mira", "Reef", 3)]
    world.write(*(move(who, to, details=dated(f"day {day}")) for who, to, day in moves), merge("Myra", "Mira"))
    assert [world.parent("Mira", at=f"day {day}") for day in (2, 3, 9)] == ["Port", "Reef", "Reef"]
    assert history(world, "Mira", "PLACEMENT")[0] == ("Mira is in Port.", "PAST", "day 1", "day 3")


def test_an_alias_is_repeated_only_by_one_of_its_own_time(world):
    mira = character("Mira", aliases=["Red"], details=dated("day 2", "day 4"))
    world.write(clock("day 6"), mira)
    assert world.write(mira) is None
    for details in (dated("day 9"), None):
        assert world.write({"editEntity": {"entity": "Mira", "addAliases": ["Cap"], "details": details}})
    assert world.entity("Mira", "aliases")["aliases"] == ["Cap"]
