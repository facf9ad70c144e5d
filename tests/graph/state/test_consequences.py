"""What a commit sets off is staged once, whole, and tells no secret."""

import json

from tests.worlds import character, clock, codes, declare, fact, item, merge, retire, secret, state, timekeeping, value

FALLEN = "due { kind title } consequences { id changes { nodes { summary problems { code } } } }"
WEEK = {"name": "Short", "months": [{"name": "Only", "days": 30}], "weekdays": ["Work", "Market", "Rest"]}


def clocks(**declared):
    return declare(json.dumps({"clocks": declared}))


def schedule(title, at, **more):
    return {"scheduleEvent": {"title": title, "at": at, **more}}


def staged(world, *changes, **more):
    payload = world.attempt(*changes, fields=FALLEN, **more)
    assert not payload["userErrors"], payload
    found = payload["consequences"]["changes"]["nodes"] if payload["consequences"] else []
    assert not any(change["problems"] for change in found), found
    return [change["summary"] for change in found]


def test_a_new_entitys_clock_starts_at_its_default_and_a_merge_does_not_fill_it_again(world):
    world.write(clocks(doom={"per": "character", "max": 2, "set_piece": "It comes."}))
    assert staged(world, character("Mira"), state("Mira", "mood", "calm")) == []
    assert staged(world, character("Myra"), value("doom", "Myra", to="2")) == ["Event: It comes."]
    assert staged(world, merge("Myra", "Mira")) == []


def test_a_tick_does_not_say_what_its_condition_was(world):
    world.write(clocks(plot={"max": 99}, alarm={"visibility": "public", "advance": {"when": "plot == 63"}}))
    assert staged(world, value("plot", to="63")) == ["Change alarm from 0 to 1: Its condition came true."]


def test_ticks_count_from_when_the_clock_starts_and_opposed_rules_take_turns(world):
    rules = [{"every": "1 day"}, {"every": "2 days", "by": -1}]
    world.write(clocks(doom={"max": 10, "advance": rules}))
    assert staged(world, clock("day 400")) == []
    assert staged(world, clock(by="4 days")) == ["Change doom from 0 to 2: Time passed."]
    renamed = clocks(doom={"max": 10, "advance": rules, "label": "Doom"})
    assert staged(world, clock(by="40 days"), renamed) == ["Change doom from 0 to 10: Time passed."]


def test_each_move_in_a_commit_is_quiet_or_not_by_itself(world):
    world.write(clock("day 1"), schedule("Early.", "day 2"), schedule("Late.", "day 15"))
    moves = (clock("day 10"), clock("day 1"), clock("day 5"), clock("day 20", quietly=True))
    assert staged(world, *moves) == ["Event: Early. (from day 2)"]


def test_undoing_a_move_discards_its_consequences_and_a_retry_finds_them(world):
    kept = world.write(clock("day 1"), schedule("Rent is due.", "day 2"))
    first, again = (world.attempt(clock("day 3"), fields=FALLEN, idempotencyKey="once") for _ in range(2))
    assert first["consequences"] == again["consequences"] is not None
    world.rollback(kept)
    assert codes(world.commit(first["consequences"])) == ["CONFLICT"]
    assert len(staged(world, clock("day 3"))) == 1


def test_a_secret_plans_consequences_can_be_committed_whatever_has_become_of_its_knowers(world):
    world.write(
        clock("day 1"), character("Mira"), character("Spy"), declare("meters: {hp: {per: entity, visibility: public}}")
    )
    world.write(schedule("A duel.", "day 2", details=secret("Spy"), consequences=[state("Mira", "hp", "3")]))
    world.write(retire("Spy"))
    assert len(staged(world, clock("day 3"))) == 2


def test_only_a_keeper_gives_a_plan_consequences(world):
    review = world.player().propose(schedule("A gift.", "day 2", consequences=[fact(None, "Magic works.", "AXIOM")]))
    assert review["changes"]["nodes"][0]["problems"][0]["field"] == ["scheduleEvent", "consequences"]


def test_ending_a_contract_sets_off_its_consequences(world):
    offer = {"title": "Debt", "parties": ["Mira"], "consequences": [state("Mira", "debt", "void")]}
    world.write(character("Mira"), {"offerContract": offer})
    assert staged(world, {"moveContract": {"contract": "Debt", "to": "EXPIRED"}})[1] == "State: Mira's debt is void."


def test_a_running_clock_loses_neither_a_condition_nor_an_event_nor_a_set_piece(world, monkeypatch):
    wall = [1_900_000_000]
    monkeypatch.setattr("graph.time.reads.wall_time", lambda: wall[0])
    piece = {"text": "It falls.", "changes": [state("Gate", "status", "fallen")]}
    world.write(timekeeping(policy="REAL", now="2001-01-01T12:00"), item("Gate"))
    world.write(
        clocks(doom={"max": 1, "advance": {"when": "deadline('Rite') == 'missed'"}, "set_piece": piece}),
        {"setDeadline": {"title": "Rite", "within": "1 hour"}},
        schedule("A bell.", "2001-01-01T12:30"),
    )
    wall[0] += 7_230
    assert world.canon("timeline { nodes { text } }")["timeline"]["nodes"][0] == {"text": "A bell."}
    assert len(staged(world, fact(None, "It rains."))) == 1
    world.write(state("Gate", "status", "open"))
    world.commit(world.attempt(value("doom", to="1"), fields=FALLEN)["consequences"])
    assert world.state("Gate", "status") == "fallen"


def test_a_calendar_can_be_reverted_but_not_from_under_a_returning_schedule(world):
    world.write(clock("day 6"))
    assert world.revert(world.write(timekeeping(calendar=WEEK)))["commit"]
    world.write(timekeeping(calendar=WEEK), schedule("Market.", "day 8", every="Market"))
    cancelled = world.write({"cancelPlan": {"plan": "Market."}})
    world.write(timekeeping(calendar=WEEK | {"weekdays": ["One", "Two", "Three"]}))
    assert codes(world.revert(cancelled)) == ["CONFLICT"]


def test_an_entity_that_changes_kind_comes_under_that_kinds_declarations(world):
    yaml = "meters: {trust: {per: character, visibility: veiled}}\n"
    yaml += "tracks: {fate: {values: [calm, dies], visibility: public}}"
    world.write(item("Golem"), state("Golem", "trust", "630"), declare(yaml))
    world.write({"changeKind": {"entity": "Golem", "kind": "CHARACTER"}})
    player = world.player()
    assert (world.state("Golem", "trust"), player.state("Golem", "trust")) == ("100", None)
    assert "dies" not in str(player.propose(value("fate", to="odd")))


def test_a_condition_cannot_build_a_huge_list(world):
    world.write(declare("endings: {big: {when: '[[1] * 99999] * 9999'}}"))
    assert "only numbers" in world.canon("endings { problem }")["endings"][0]["problem"]
