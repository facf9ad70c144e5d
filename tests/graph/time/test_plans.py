"""Schedules, deadlines, contracts, presence and the timeline."""

from tests.worlds import (
    CHANGE,
    character,
    clock,
    codes,
    dated,
    end,
    fact,
    location,
    merge,
    retire,
    reveal,
    secret,
    state,
    timekeeping,
)

FALLEN = f"due {{ kind title at }} consequences {{ id changes {{ nodes {{ {CHANGE} }} }} }}"
WEEK = {"name": "Short", "months": [{"name": "Only", "days": 30}], "weekdays": ["Work", "Market", "Rest"]}


def schedule(title, at, **more):
    return {"scheduleEvent": {"title": title, "at": at, **more}}


def deadline(title, due=None, **more):
    return {"setDeadline": {"title": title, "due": due, **more}}


def contract(to, **more):
    return {"moveContract": {"contract": "the debt", "to": to, **more}}


def advance(world, **move):
    payload = world.attempt(clock(**move), fields=FALLEN)
    assert not payload["userErrors"], payload
    return [tuple(each.values()) for each in payload["due"]], payload["consequences"]


def timeline(world, arguments="first: 50", **view):
    found = world.canon(f"timeline({arguments}) {{ nodes {{ kind at text }} }}", **view)
    return [tuple(each.values()) for each in found["timeline"]["nodes"]]


def test_advancing_reports_what_fell_due_and_stages_it_without_touching_canon(world):
    world.write(
        clock("day 1"),
        location("Tower"),
        schedule("The fair opens.", "day 2", every="3 days", until="day 8"),
        deadline(
            "Stop the ritual",
            within="3 days",
            involves=["Tower"],
            details=secret(),
            consequences=[state("Tower", "status", "fallen")],
        ),
        deadline("Pay the rent", "day 6"),
        deadline("Find the heir", "day 30"),
        {"meetDeadline": {"deadline": "pay the rent"}},
    )
    due, review = advance(world, by="10 days")
    assert due == [
        ("EVENT", "The fair opens.", "day 2"),
        ("DEADLINE", "Stop the ritual", "day 4"),
        ("EVENT", "The fair opens.", "day 5"),
    ]
    statuses = "deadlines { nodes { status } }"
    assert [each["status"] for each in world.canon(statuses)["deadlines"]["nodes"]] == ["MISSED", "MET", "PENDING"]
    assert world.canon(statuses, at="day 3")["deadlines"]["nodes"][0]["status"] == "PENDING"
    assert world.state("Tower", "status") is None

    assert not world.commit(review)["userErrors"]
    assert [world.state("Tower", "status", at=at) for at in ("day 3", "day 4")] == [None, "fallen"]
    assert world.player().state("Tower", "status") is None
    assert advance(world, by="1 day") == ([], None)
    assert world.refused({"meetDeadline": {"deadline": "Stop the ritual"}})["code"] == "CONFLICT"


def test_a_quiet_move_and_a_rollback_set_nothing_off(world):
    kept = world.write(clock("day 1"), schedule("An eclipse.", "day 5"))
    assert advance(world, to="day 9", quietly=True) == ([], None)
    world.rollback(kept)
    assert advance(world, to="day 5")[0] == [("EVENT", "An eclipse.", "day 5")]


def test_a_move_that_would_stage_too_much_is_refused_whole(world):
    world.write(clock("day 1"), schedule("The bell rings.", "day 2", every="1 hour"))
    assert world.refused(clock(by="5000 days"))["code"] == "TOO_LARGE"


def test_a_plan_is_checked_when_it_is_made_and_is_not_made_twice(world):
    world.write(clock("day 5"), schedule("An eclipse.", "day 9"))
    assert world.write(schedule("An eclipse.", "day 9")) is None
    for bad in (
        schedule("Past.", "day 5"),
        schedule("Odd.", "day 9", every="blue moon"),
        deadline("Timeless"),
        schedule("Loop.", "day 9", consequences=[clock(by="1 day")]),
    ):
        assert world.refused(bad)["code"] == "INVALID"
    world.write({"cancelPlan": {"plan": "an eclipse."}})
    assert world.canon("schedule { totalCount }")["schedule"]["totalCount"] == 0


def test_a_plan_follows_a_merge_and_stays_secret_when_its_secret_entity_is_retired(world):
    world.write(character("Mira"), character("Myra"), character("Spy", details=secret()))
    made = world.write(deadline("Meet", "day 5", involves=["Myra", "Spy"]))
    world.write(merge("Myra", "Mira"), retire("Spy"))
    read = "deadlines { nodes { involves { name } } }"
    assert world.canon(read)["deadlines"]["nodes"] == [{"involves": [{"name": "Mira"}]}]
    assert world.player().canon(read)["deadlines"]["nodes"] == []
    assert codes(world.revert(made)) == ["CONFLICT"]


def test_a_contract_goes_from_offer_through_terms_to_sealed_transformed_and_expired(world):
    offer = {"title": "The Debt", "parties": ["Mira", "Jon"], "expires": "day 20"}
    world.write(clock("day 1"), character("Mira"), character("Jon"), {"offerContract": offer})
    assert world.refused(contract("SEALED"))["code"] == "CONFLICT"
    assert world.refused(contract("TERMS"))["code"] == "INVALID"
    world.write(clock("day 2"), contract("TERMS", terms="A year."), contract("TERMS", terms="A month."))
    world.write(clock("day 3"), contract("SEALED"))
    world.write(clock("day 9"), contract("TRANSFORMED", terms="A song."))
    assert advance(world, to="day 25")[0] == [("CONTRACT", "The Debt", "day 20")]

    def stage(day):
        return tuple(
            world.canon("contracts { nodes { stage terms } }", at=f"day {day}")["contracts"]["nodes"][0].values()
        )

    assert list(map(stage, (1, 2, 3, 9, 20))) == [
        ("OFFERED", None),
        ("TERMS", "A month."),
        ("SEALED", "A month."),
        ("TRANSFORMED", "A song."),
        ("EXPIRED", "A song."),
    ]
    assert world.refused(contract("TRANSFORMED", terms="More."))["code"] == "CONFLICT"


def test_presence_is_a_plan_and_never_becomes_history(world):
    blocks = [{"days": ["market"], "start": "22:00", "end": "06:00", "status": "DO_NOT_DISTURB", "activity": "Asleep"}]
    world.write(timekeeping(calendar=WEEK, now="day 1"), character("Mira"))
    world.write({"setPresence": {"character": "Mira", "blocks": blocks}})
    now = "... on Character { presence { now { status activity } } }"
    assert world.entity("Mira", now)["presence"]["now"] is None
    assert advance(world, to="day 3 01:00") == ([], None)
    assert world.entity("Mira", now)["presence"]["now"] == {"status": "DO_NOT_DISTURB", "activity": "Asleep"}
    assert (timeline(world), world.canon("claims { totalCount }")["claims"]["totalCount"]) == ([], 1)
    assert world.refused(timekeeping(calendar=WEEK | {"weekdays": ["One", "Two", "Three"]}))["code"] == "CONFLICT"


def test_a_timeline_has_the_past_and_the_planned_by_entity_and_range_and_pages(world):
    world.write(clock("day 10"), character("Mira"), character("Jon"), fact("Jon", "Is tall."))
    world.write(
        state("Mira", "post", "mate", details=dated("day 2", "day 6")),
        fact("Jon", "Steals.", "EVENT", details=dated("day 3") | secret()),
        fact("Mira", "Sails.", "EVENT"),
        schedule("Market.", "day 5", every="week"),
        deadline("Return", "day 15", involves=["Mira"]),
    )
    world.write(
        reveal(world.claim_id("Jon", "EVENT"), "Mira", at="day 7"),
        end(world.claim_id("Jon", "FACT"), details=dated("day 8")),
    )
    whole = [
        ("BEGAN", "day 2", "Mira's post is mate."),
        ("BEGAN", "day 3", "Steals."),
        ("ENDED", "day 6", "Mira's post is mate."),
        ("REVEALED", "day 7", "Steals."),
        ("ENDED", "day 8", "Is tall."),
        ("BEGAN", None, "Sails."),
        ("SCHEDULED", "day 12", "Market."),
        ("DEADLINE", "day 15", "Return"),
    ]
    assert timeline(world) == timeline(world.player("Mira")) == whole
    assert timeline(world.player("Jon")) == [each for each in whole if each[2] != "Steals."]
    assert timeline(world, 'entity: "Mira", from: "day 6"') == [whole[2], whole[5], whole[7]]
    assert timeline(world, 'from: "day 12", through: "week 3"') == [*whole[6:], ("SCHEDULED", "day 19", "Market.")]
    first = world.canon("timeline(first: 6) { totalCount pageInfo { endCursor } }")["timeline"]
    assert (first["totalCount"], timeline(world, f'after: "{first["pageInfo"]["endCursor"]}"')) == (8, whole[6:])


def test_a_storys_timeline_has_its_scenes_and_what_cites_their_turns(world):
    world.write(timekeeping(calendar=WEEK), character("Mira"), character("Jon"))
    world.write(fact("Mira", "Is born.", "EVENT", details=dated("day 1")))
    world.mutate("storyCreate", universe=world.id, input={"title": "The Voyage"})
    scene = {"title": "The storm", "at": "4 Only 2", "participants": ["Mira"]}
    world.mutate("sceneCreate", universe=world.id, story="The Voyage", input=scene)
    turn = world.mutate("turnAppend", "turn { id }", universe=world.id, scene="The storm", input={"text": "It sinks."})
    cited = dated("day 40", evidence=[{"id": turn["turn"]["id"], "quote": "sinks"}])
    world.write(fact("Jon", "Drowns.", "EVENT", details=cited))

    def texts(viewer, arguments):
        return [text for _, _, text in timeline(viewer, arguments)]

    assert texts(world.player("Mira"), 'story: "the voyage"') == ["The storm", "Drowns."]
    assert texts(world.player("Jon"), 'story: "the voyage"') == []
    assert texts(world, 'entity: "Mira"') == ["Is born.", "The storm"]
    assert world.refused(timekeeping(calendar=WEEK | {"months": [{"name": "Only", "days": 31}]}))["code"] == "CONFLICT"
    world.rollback(0)
    assert timeline(world) == [("SCENE", "day 34", "The storm")]


def test_an_event_that_a_following_clock_has_passed_stays_planned_until_the_clock_is_set(world):
    world.write(schedule("An eclipse.", "day 5"), fact(None, "It rains.", "EVENT", details=dated("day 9")))
    assert timeline(world)[0] == ("SCHEDULED", "day 5", "An eclipse.")
    assert advance(world, by="1 day")[0] == [("EVENT", "An eclipse.", "day 5")]
    assert timeline(world) == [("BEGAN", "day 9", "It rains.")]
