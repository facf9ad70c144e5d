import pytest

from graph.time.presence import Block, block_at, check_blocks
from tests.graph.time.almanacs import DAYS, EMPIRE, LONDON, SESSIONS, imperial, problem_of


def block(start, end, *days):
    return Block.read({"days": days, "start": start, "end": end, "status": "ONLINE"})


def covered(reckoning, blocks, *texts):
    check_blocks(reckoning, blocks)
    return [block_at(reckoning, blocks, reckoning.parse(text).start) is not None for text in texts]


def test_a_block_past_midnight_belongs_to_the_day_it_starts_on():
    times = ["day 7 01:00", "day 7 22:00", "day 8 01:59", "day 8 02:00", "day 8 22:00"]
    assert covered(DAYS, [block("10 pm", "02:00", "7")], *times) == [False, True, True, False, False]


def test_blocks_may_touch_and_close_at_the_end_of_the_day():
    blocks = [block("00:00", "noon"), block("12:00", "24:00")]
    check_blocks(DAYS, blocks)
    assert [block_at(DAYS, blocks, instant) for instant in (0, 12 * 3_600, -1)] == [blocks[0], blocks[1], blocks[1]]


def test_blocks_keep_to_the_local_clock():
    times = ["2024-03-25T09:00Z", "2024-04-01T08:00Z", "2024-04-01T09:00Z"]
    assert covered(LONDON, [block("09:00", "10:00", "mon")], *times) == [True, True, False]


def test_only_everyday_blocks_hold_on_a_day_outside_the_week():
    blocks = [block("09:00", "10:00", *EMPIRE.calendar.weekdays), block("11:00", "12:00")]
    assert covered(EMPIRE, blocks, "Midsummer 342 09:30", "Midsummer 342 11:30") == [False, True]


def test_a_block_that_the_calendar_no_longer_fits_is_passed_over():
    assert block_at(imperial(weekdays=["Work", "Rest"]), [block("00:00", "24:00", "Moonday")], 0) is None


@pytest.mark.parametrize(
    ("reckoning", "blocks", "field", "cause"),
    [
        (EMPIRE, [block("09:00", "10:00", "Moonday", "Friday")], "0.days.1", "the week has Moonday"),
        (DAYS, [block("09:00", "10:00", "8")], "0.days.0", "1 to 7"),
        (DAYS, [block("dawn", "10:00")], "0.start", "not a time of day"),
        (DAYS, [block("24:00", "10:00")], "0.start", "23:59"),
        (DAYS, [block("09:00", "24:01")], "0.end", "24 hours"),
        (LONDON, [block("23:00", "02:00", "Sunday"), block("01:00", "03:00", "Monday")], "1", "Monday at 01:00"),
        (DAYS, [block("09:00", "09:00"), block("08:00", "08:30", "3")], "1", "Blocks 1 and 2 overlap"),
        (DAYS, [block("09:00", "10:00")] * 201, "", "the limit is 200"),
        (SESSIONS, [block("09:00", "10:00")], "", "no week"),
    ],
)
def test_a_bad_block_is_refused_at_the_field_at_fault(reckoning, blocks, field, cause):
    problem = problem_of(check_blocks, reckoning, blocks)
    assert cause in problem.message
    assert ".".join(problem.field) == field
