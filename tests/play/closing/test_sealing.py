"""A range is sealed, summarised, read and reviewed once, and never committed unasked."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from graph.ranges import sealing
from graph.store.migrations import open_store
from play.closing import wrapping
from play.closing.background import wrapping_up
from tests.play.games import Game
from tests.scripted import failure, stated
from tests.worlds import clock, timekeeping

# Far enough ahead that no other process's real clock closes these days.
PARIS_SPRING = datetime(2100, 3, 27, 20, tzinfo=UTC)


def spans(game):
    return [(each["first"], each["last"], each["cause"]) for each in game.ranges()]


@pytest.fixture
def wall(monkeypatch):
    times = [PARIS_SPRING]
    monkeypatch.setattr(sealing, "now", lambda: times[-1])
    return times.append


@pytest.fixture
def elsewhere(settings):
    """Another API process, as far as locks go."""
    store = open_store(settings)
    yield store
    store.close()


def test_ending_a_scene_seals_summarises_tracks_and_opens_one_review(game):
    game.script.will(narrate="Hob limps.", track=[stated("Hob", "Hob limps", message="m2")], summarise="Anne took it.")
    game.play("I take the Ledger.")
    head, (sealed,) = game.head, game.play("/end")["ranges"]
    assert (sealed["first"], sealed["last"], sealed["summary"]["text"], game.head) == (0, 2, "Anne took it.", head)
    (review,) = sealed["reviews"]
    assert game.proposed(review) == ["Placement: Ledger is in Anne.", "Fact: Hob limps."]
    assert game.player("Anne").read_story("ranges { summary { text } reviews { id } }")["ranges"] == [
        {"summary": {"text": "Anne took it."}, "reviews": []}
    ]
    assert game.player("Sally").read_story("ranges { id }")["ranges"] == []


def test_next_day_seals_the_turns_before_it_and_proposes_to_move_the_clock(game):
    game.write(clock("day 3"))
    game.play("I sleep.")
    (sealed,) = game.play("[next day] I wake.")["ranges"]
    game.play("/undo")
    game.play("[Next Day] I wake again.")
    assert (spans(game), game.now()) == ([(0, 1, "NEXT_DAY")], "day 3")
    game.accept(sealed["reviews"][0])
    assert game.now() == "day 4"


def test_next_day_at_the_start_of_a_scene_still_moves_the_clock(game):
    game.write(clock("day 3"))
    game.play("[Next Day] I wake.")
    game.accept(game.end())
    assert game.now() == "day 4"


def test_ranges_seal_every_so_many_turns_and_leave_the_last_free(game):
    game.set_up(sealEvery=4)
    for _ in range(7):
        game.play("I hum.")
    assert spans(game) == [(0, 3, "LENGTH"), (4, 7, "LENGTH")]
    assert game.play("/swipe")["turns"][0]["swipe"] == 1


def test_a_story_that_is_only_recorded_is_never_sealed(game):
    game.story("Notes")
    scene = game.scene("One", "Anne", story="Notes")["id"]
    game.say(scene, "Dusk.")
    game.say(scene, "[Next Day]")
    assert game.do("sceneEdit", "ranges { id }", scene=scene, input={"status": "COMPLETED"}) == {"ranges": []}


def test_a_scene_that_is_reopened_seals_only_what_is_new(game):
    scene = game.scene("One", "Anne")["id"]
    for status in ("COMPLETED", "ACTIVE", "COMPLETED", "ACTIVE", "COMPLETED"):
        if status == "COMPLETED" and len(game.transcript()) < 2:
            game.say(scene, "Dusk.")
        game.do("sceneEdit", scene=scene, input={"status": status})
    assert spans(game) == [(0, 0, "SCENE_END"), (1, 1, "SCENE_END")]


def test_a_real_time_day_closes_at_four_by_the_wall_clock_once(game, wall, elsewhere):
    game.write(timekeeping(policy="REAL", timeZone="Europe/Paris"))
    game.play("I read.")
    # That night the clocks go forward, so 4:00 comes at 2:00 UTC and not at 3:00.
    wall(datetime(2100, 3, 28, 1, 59, tzinfo=UTC))
    game.play("I yawn.")
    sealing.close_days(game.store)
    assert spans(game) == []
    wall(datetime(2100, 3, 28, 2, 0, tzinfo=UTC))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(sealing.close_days, [game.store, elsewhere] * 2))
    assert spans(game) == [(0, 3, "DAY_CLOSE")]
    game.play("I wake.")
    wall(PARIS_SPRING)
    game.play("I blink.")
    sealing.close_days(game.store)
    assert spans(game) == [(0, 3, "DAY_CLOSE")]
    wall(PARIS_SPRING + timedelta(days=9))
    game.play("I return.")
    assert spans(game) == [(0, 3, "DAY_CLOSE"), (4, 7, "DAY_CLOSE")]


def test_only_real_time_closes_days(game, wall):
    game.play("I read.")
    wall(PARIS_SPRING + timedelta(days=2))
    game.play("I yawn.")
    sealing.close_days(game.store)
    assert spans(game) == []


def test_several_processes_wrap_a_range_up_once(game, elsewhere):
    game.play("I take the Ledger and go to the Hall")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Game.ranges, [game, Game(elsewhere, game.id)] * 2))
    assert (len(game.script.prompts("summarise")), len(game.script.prompts("track"))) == (1, 1)
    assert game.universe("reviews(status: OPEN) { totalCount }")["reviews"] == {"totalCount": 1}


def test_a_process_that_ends_midway_leaves_the_rest_to_the_next(game, elsewhere, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(wrapping, "review_range", lambda *_: 1 / 0)
        game.play("I take the Ledger")
        assert game.error(game.playing("/end")) == "INTERNAL"
    with wrapping_up(elsewhere, pause=0.01):
        while not game.read_story("ranges { isWrappedUp }")["ranges"][0]["isWrappedUp"]:
            pass
    (sealed,) = game.ranges()
    assert (len(game.script.prompts("summarise")), len(sealed["reviews"])) == (1, 1)


def test_with_the_model_down_the_rulings_are_reviewed_and_the_prose_can_be_read_later(game):
    game.script.will(narrate=("Hob limps.", failure(500)), track=failure(500, "Down."), summarise=failure(500))
    game.play("I take the Ledger.")
    (sealed,) = game.play("/end")["ranges"]
    assert game.proposed(sealed["reviews"][0]) == ["Placement: Ledger is in Anne."]
    assert ("Hob limps." in sealed["summary"]["text"], sealed["summary"]["model"]) == (True, None)
    game.script.will(track=[stated("Hob", "Hob limps", message="m2")])
    run = sealed["problems"][-1].split()[-1]
    (retried,) = game.mutate("trackerRunRetry", "runs { reviews { id } }", universe=game.id, run=run)["runs"]
    assert game.proposed(retried["reviews"][0]) == ["Fact: Hob limps."]


def test_a_story_may_opt_in_to_automatic_acceptance(game):
    game.set_up(autoAccept=True)
    found = [stated("Hob", "Hob limps", message="m2"), stated("Hob", "limps", message="m2", confidence=0.3)]
    game.script.will(narrate="Hob limps.", track=found)
    game.play("I take the Ledger.")
    review = game.end()
    assert [each["status"] for each in game.changes(review)] == ["COMMITTED", "COMMITTED", "OPEN"]
    assert (game.parent("Ledger"), game.staged()) == ("Anne", [])


def test_a_sealed_summary_keeps_its_lineage_and_prompts_use_the_newest(game):
    for _ in range(4):
        game.play("I hum.")
    (first,) = game.play("/end")["ranges"]
    game.mutate("rangeSummarise", universe=game.id, range=first["id"], text="Anne hummed a dirge.")
    summaries = game.read_story("ranges { summaries { id text supersedes author } }")["ranges"][0]["summaries"]
    assert summaries[0] | {"id": 0} == {
        "id": 0,
        "text": "Anne hummed a dirge.",
        "supersedes": summaries[1]["id"],
        "author": "admin",
    }
    assert summaries[1]["text"] == "Little happened."
    game.play("I wait.")
    assert ("dirge" in game.script.last(), "Little happened" in game.script.last()) == (True, False)


def test_a_rolling_summary_is_a_cache(game):
    game.script.will(summarise=("First.", "Second."))
    game.play("I hum.")
    assert (game.notes("/recap"), game.notes("/recap"), game.table("recap")["recap"]) == (
        "First.",
        "First.",
        ["First."],
    )
    game.play("/edit I sing.")
    assert (game.notes("/recap"), game.ranges()) == ("Second.", [])
