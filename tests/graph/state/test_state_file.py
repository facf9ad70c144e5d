import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.errors import RefusedError
from graph.state.declarations import Meter
from graph.state.predicates import check_expression
from graph.state.state_file import read_state_file

CLEAN = "version: 1\nmeters:\n  royal_favor: {min: 0, max: 9, visibility: veiled, owners: [sophia]}\n"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "---\n# Mine\nMeters:\n  Royal Favor:\n    Min: 0\n    MAX: '9'\n"
        "    visibility: Veiled\n    owners: sophia\n    default:\nclocks:\n",
        '{"meters": {"royal-favor": {"max": 9.0, "visibility": "VEILED", "owners": ["sophia"]}}}',
    ],
)
def test_a_file_as_people_save_it_declares_the_same(text):
    (kind, read), (_, clean) = (read_state_file(each).values["royal_favor"] for each in (text, CLEAN))
    assert (kind, read.model_dump()) == ("METER", clean.model_dump())


def test_words_that_yaml_takes_for_truth_values_stay_words():
    _, track = read_state_file("tracks: {lamp: {values: [on, off, no], default: off}}").values["lamp"]
    assert (track.values, track.initial) == (("on", "off", "no"), "off")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("meters:\n\tfavor: {}", "line 2"),
        ("- favor", "must hold names"),
        ("version: 2", "version"),
        ("metres: {}", "metres"),
        ("meters:\n  a: {}\n  a: {}", "given twice"),
        ("meters: {a: {}}\nclocks: {A: {}}", "declared twice"),
        ("meters: {a: {}}\nMeters: {b: {}}", "given twice"),
        ("meters: {a: {per: person}}", "world, entity, character"),
        ("meters: {a: {bands: x}}", "2 to 10 bands"),
        ('meters: {a: {label: "\\U99999999"}}', "cannot be read"),
        ("clocks: {a: {advance: {every: day, by: 1e-320}}}", "nothing"),
        ("meters: {a: {min: 5, max: 5}}", "not below its max"),
        ("meters: {a: {default: 101}}", "outside"),
        ("meters: {a: {maximum: 3}}", "no such field"),
        ("meters: {a: {max: lots}}", "valid number"),
        ("meters: {a: {visibility: shy}}", "VEILED"),
        ("tracks: {a: {visibility: veiled}}", "no number to veil"),
        ("clocks: {a: {advance: {by: 2}}}", "`every`, `when`"),
        ("meters: {a: &same {}, b: *same}", "aliases"),
        ("[" * 5_000, "nested"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(RefusedError, match=cause):
        read_state_file(text)


@pytest.mark.parametrize("text", ["favor >", "luck > 1", "9 ** 9 ** 9", "favor.real", "open('x')", "[n for n in [1]]"])
def test_an_expression_holds_only_what_can_be_worked_out(text):
    check_expression("favor >= 60 and not state('King', 'status') in ['dead']", {"favor"})
    with pytest.raises(RefusedError):
        check_expression(text, {"favor"})


@given(st.integers(-1_000, 1_000), st.integers(1, 1_000), st.lists(st.floats(-1e9, 1e9), min_size=2, max_size=2))
def test_a_meter_stays_in_bounds_reads_back_and_its_bands_rise(least, span, numbers):
    meter = Meter(min=least, max=least + span)
    low, high = (meter.clamp(each) for each in sorted(numbers))
    assert meter.min <= low <= high <= meter.max
    assert meter.parse(meter.write(high)) == high
    assert meter.bands.index(meter.band(low)) <= meter.bands.index(meter.band(high))
