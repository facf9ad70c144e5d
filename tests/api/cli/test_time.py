"""The clock, the calendar and plans, and story time in the other commands."""

import json
import re
import shlex
from pathlib import Path

import pytest

from api.cli.calendar_file import read_calendar
from api.cli.failures import CommandError
from api.cli.presence_blocks import read_block
from tests.worlds import character, clock, dated, end, fact, item, location, move, secret, state, timekeeping

CALENDAR = """
Name: Odd
MONTHS: [{name: No, days: 30, leap_days: 1}, {Name: 'Yes', Days: 30, Intercalary: no}]
weekdays: [Work, Market, Rest]
leap-years: [{every: 4}]
HasYearZero: False
eras:
"""


def test_a_calendars_keys_may_be_in_any_case_and_its_names_stay_text():
    assert read_calendar("odd.yaml", CALENDAR) == {
        "name": "Odd",
        "months": [{"name": "No", "days": 30, "leapDays": 1}, {"name": "Yes", "days": 30, "intercalary": False}],
        "weekdays": ["Work", "Market", "Rest"],
        "leapYears": [{"every": 4}],
        "hasYearZero": False,
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("name: [", "is not YAML at line 1"),
        ("- a", "must have fields"),
        ("name: A", "needs months"),
        ("name: A\nmoons: 2", "line 2: the calendar has no field “moons”"),
        ("hours_per_day: 1\nhoursPerDay: 2", "given twice"),
        ("months: [{name: A, days: many}]", "days must be a whole number"),
        ("months: &a [*a]", "an entry of months must have fields"),
        ("has_year_zero: perhaps", "true or false"),
    ],
)
def test_a_mistake_in_a_calendar_is_named(text, cause):
    with pytest.raises(CommandError, match=cause):
        read_calendar("odd.yaml", text)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("23:00-07:00 OFFLINE", [None, "23:00", "07:00", "OFFLINE", None]),
        ("1, 2 9 am - 5 pm dnd: 3-4 idle", [["1", "2"], "9 am", "5 pm", "DO_NOT_DISTURB", "3-4 idle"]),
        ("High Day 09:00-10:00 do not disturb Tea", [["High Day"], "09:00", "10:00", "DO_NOT_DISTURB", "Tea"]),
    ],
)
def test_a_presence_block_is_read_as_it_is_typed(text, parts):
    assert list(read_block(text).values()) == parts


def test_the_documented_calendar_is_loaded_shown_loaded_again_and_removed(keeper, tmp_path):
    page = (Path(__file__).parents[3] / "docs/time.md").read_text(encoding="utf-8")
    file = tmp_path / "calendar.yaml"
    file.write_text(re.search(r"```yaml\n(.+?)```", page, re.DOTALL)[1], encoding="utf-8-sig")
    assert "The clock reads 15 Harvest 342 AR." in keeper(f"time calendar '{file}' --now '15 harvest 342'")
    assert re.search(r"Thaw +91 days +1 more in a leap year", keeper("time calendar"))
    assert "nothing to commit" in keeper("time calendar -", typed=keeper("time calendar --json"))
    assert "Month 1: days" in keeper.fails("time calendar -", typed="{name: A, months: [{name: B, days: -1}]}")
    assert "cannot be read" in keeper.fails(f"time calendar '{tmp_path / 'absent'}'")
    keeper("time calendar --remove --now 'day 1'")
    assert keeper.json("time set day -40")["clock"]["now"] == "day -40"
    assert "No such option: --quiet" in keeper.fails("time set day 3 --quiet")


def test_advancing_reports_what_fell_due_and_names_the_review_that_decides_it(keeper, world):
    world.write(clock("day 1"), location("Tower"), character("Mira"), fact("Mira", "Wakes.", "EVENT"))
    falls = shlex.quote(json.dumps(state("Tower", "status", "fallen")))
    keeper("schedule add 'The [b]bell[/b] rings.' --at 'day 2' --every day --until 'day 5'")
    assert "[pln_" in keeper(f"deadline add Ritual --within '5 days' --known-to Mira --consequences {falls}")
    keeper("deadline add Rent --due 'day 3'")
    keeper("deadline meet rent")
    assert [each["text"] for each in keeper.json("time")["comingUp"]] == ["The [b]bell[/b] rings.", "Ritual"]
    assert "No scheduled event" in keeper.fails("schedule cancel Rent")

    out = keeper("time advance 1 week")
    assert "The [b]bell[/b] rings. (3 times, the last on day 4)" in out
    assert re.search(r"day 6 +deadline missed +Ritual", out)
    keeper(re.search(r"canonry (review commit \w+)", out)[1])
    assert "fallen.  [from day 6; secret, known to Mira]" in keeper("entity show Tower")
    assert "Ritual  [secret, known to Mira; 1 consequence]" in keeper("deadline list --status missed")
    assert "every day until day 5" in keeper("schedule list")
    assert [each["at"] for each in keeper.json("timeline --from 'day 3' --through 'day 4' -n 1")] == ["day 3"]
    assert keeper.json("deadline cancel Rent")["commit"]

    keeper("schedule add Eclipse. --at 'day 9'")
    assert keeper.json("time advance 2 days --quietly")["due"] == []


def test_a_contract_and_a_presence_schedule_are_kept_by_name(keeper, world):
    world.write(clock("day 1"), character("Mira"), character("Jon"))
    keeper("contract offer Debt --party Mira --party Jon --terms 'A year.' --expires 'day 9'")
    assert "goes from there to terms" in keeper.fails("contract seal debt")
    for step in ("terms debt", "seal debt", "transform debt 'A song.' --expires ''"):
        keeper(f"contract {step}")
    assert re.search(r"transformed +never +Debt: A song.  \[parties: ", keeper("contract list"))
    keeper("contract expire debt")
    assert keeper.json("contract list --stage transformed") == []

    keeper("presence set mira '1,2 09:00-17:00 online At the desk' '23:00-07:00 dnd'")
    assert "Mira (online: At the desk)" in keeper("presence show --at 'day 2 10:00'")
    assert "Presence (do not disturb)" in keeper("entity show Mira")
    keeper("presence set mira --clear")
    assert keeper.json("presence show Mira")["presence"] is None


def test_a_running_clock_is_read_as_it_runs_though_a_command_names_its_commit(keeper, world, monkeypatch, tmp_path):
    wall = 1_900_000_000
    monkeypatch.setattr("graph.time.reads.wall_time", lambda: wall)
    keeper("time policy real --zone Asia/Tokyo --now 1925-03-01T22:00")
    moods = {"sleepy": "1925-03-01T23:00", "awake": "1925-03-02T07:00"}
    world.write(character("Mira"), *(state("Mira", "mood", mood, details=dated(at)) for mood, at in moods.items()))
    wall += 2 * 3600  # To the stroke of midnight, when the clock reads a whole day.
    claims = keeper.json("entity show Mira")["claims"]
    assert [each["status"] for each in claims if each["kind"] == "STATE"] == ["CURRENT", "FUTURE"]
    keeper(f"vault '{tmp_path / 'v'}'")
    assert "**Mood:** sleepy" in (tmp_path / "v/Characters/Mira.md").read_text(encoding="utf-8")
    keeper("time pause")
    wall += 3600
    assert "real: paused, in Asia/Tokyo" in keeper("time")
    keeper("time resume")
    assert keeper.json("time catch-up")["clock"]["now"] == "1925-03-02T01:00"


def test_dates_and_revelations_are_read_and_written_by_the_other_commands(keeper, world):
    world.write(timekeeping(now="day 20"), character("Sally"), location("Drawer"), location("Box"), item("Key"))
    world.write(
        move("Key", "Drawer", details=dated("day 1")),
        move("Key", "Box", details=dated("day 5") | secret()),
        fact("Key", "Is bright.", details=dated("day 2", "day 30")),
    )
    out = keeper(f"reveal {world.claim_id('Key', 'PLACEMENT')} --to Sally --at 'day 9' --yes")
    assert "[from day 5; secret, known to Sally; revealed to Sally from day 9]" in out
    assert "Key is in Drawer.  [from day 1]" in keeper("entity show Key --known-to Sally --at 'day 8'")
    assert "Box" in keeper("entity list --kind item --known-to Sally --at 'day 9'")
    assert keeper.json("search bright --mode keyword --at 'day 1'") == []
    world.write(end(world.claim_id("Key", "FACT"), details=dated("day 12")))
    changed = keeper("diff 1")
    assert all(each in changed for each in ("[from day 2 until day 30]", "No longer true: Is bright.  [from day 12]"))
    assert re.search(r"day 9 +revealed +Key is in Box.  \[to Sally\]", keeper("timeline --entity key"))

    keeper("story create Saga")
    keeper("scene create Saga Theft --at 'day 5'")
    assert keeper.json("scene edit Theft --at 'day 6'")["at"] == "day 6"
    assert re.search(r"Theft +day 6 +active(?s:.+)Timeline\n +day 6 +scene +Theft", keeper("story show Saga"))
