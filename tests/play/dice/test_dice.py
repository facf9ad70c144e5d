import itertools
from fractions import Fraction
from random import Random
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graph.errors import RefusedError
from play.dice.notation import read_dice
from play.dice.rolling import chance_from, roll_dice


class Loaded:
    """Gives these faces, in order, to dice of so many sides."""

    def __init__(self, sides, *faces):
        self.left = [(each - 0.5) / sides for each in faces]

    def random(self):
        return self.left.pop(0)


def roll(text, **values):
    return roll_dice(text, values, Random(0))


@pytest.mark.parametrize(
    ("text", "sides", "faces", "working", "total"),
    [
        ("1d20+5+2", 20, [14], "[14] + 5 + 2", 21),
        ("4d6kh3", 6, [3, 1, 6, 3], "[3, (1), 6, 3]", 12),
        ("4d6dh1", 6, [3, 1, 6, 3], "[3, 1, (6), 3]", 7),
        ("1d20+5adv", 20, [4, 17], "[(4), 17] + 5", 22),
        ("d20dis", 20, [4, 17], "[4, (17)]", 4),
        ("2d6adv", 6, [1, 2, 3], "[(1), 2, 3]", 5),
        ("4dF+1", 3, [1, 2, 3, 3], "[-, 0, +, +] + 1", 2),
        ("d%", 100, [100], "[100]", 100),
        ("2d6!", 6, [6, 6, 1, 2], "[6!6!1, 2]", 15),
        ("2d6!kh1", 6, [6, 1, 5], "[6!1, (5)]", 7),
        ("2d6ro<3", 6, [2, 1, 5], "[2→1, 5]", 6),
        ("4d10>=7f1", 10, [7, 1, 6, 10], "[7*, 1, 6, 10*]", 1),
        ("2d10>=8!", 10, [10, 9, 3], "[10!9**, 3]", 2),
        ("1d6>=9!!", 6, [6, 4], "[6!4*]", 1),
        ("(1d4+1) × 10 - 2", 4, [3], "([3] + 1) × 10 - 2", 38),
        ("10 - (1d4 - 1)", 4, [3], "10 - ([3] - 1)", 8),
        ("-1d4/2", 4, [3], "(0 - [3]) / 2", -2),
        ("max(1, 1d4-2)", 4, [1], "max(1, [1] - 2)", 1),
    ],
)
def test_the_working_shows_every_throw(text, sides, faces, working, total):
    loaded = Loaded(sides, *faces)
    rolled = roll_dice(text, {}, loaded)
    assert (rolled.working, rolled.total, loaded.left) == (working, total, [])


@pytest.mark.parametrize(
    "spellings",
    [
        ("4d6kh3", " 4 D 6 KH 3 ", "4d6k3", "4d6dl1", "4d6dl", "4d6d1"),
        ("2d20kh1+5", "1d20adv+5", "d20 + 5 advantage", "2d20+5kh1", "2d20KH + 5"),
        ("1d4×10", "1d4 * 10", "1d4x10", "D4 X 10"),
        ("1d6-1", "1d6 − 1", "1d6–1"),
        ("d%", "1d100", "1 D %"),
        ("1dF", "df", "d F"),
        ("10d10>=7", "10d10 ≥ 7", "10d10cs>=7", "(2×5)d(10)>=7"),
        ("3d6!", "3d6!6", "3d6 ! = 6"),
        ("3d6r", "3d6r1", "3d6rr=1"),
    ],
)
def test_spellings_of_one_roll_are_read_alike(spellings):
    assert len({read_dice(each) for each in spellings}) == 1


def test_names_take_their_values_and_only_mod_may_lack_one():
    assert roll("{Dice pool}d1 + dex + Stärke", **{"dice pool": 3, "DEX": -1, "STÄRKE": 10}).total == 12
    given, lacking = roll("3d8 + MOD", mod=2), roll("3d8 + MOD")
    assert (given.mean, given.notes, lacking.mean, len(lacking.notes)) == (15.5, [], 13.5, 1)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("2d6", 7),
        ("20d6 + 20d6", 140),
        ("1d10 × 10", 55),
        ("1000d10000", 5_000_500),
        ("4d6kh3", 15869 / 1296),
        ("1d20adv", 13.825),
        ("1d20dis", 7.175),
        ("4dF", 0),
        ("1d6!", 4.2),
        ("1d2!", 3),
        ("1d6r1", 4),
        ("2d6ro<3", 25 / 3),
        ("10d10>=7", 4),
        ("10d10>=8!", 10 / 3),
        ("8d6/2", 13.75),
        ("0d6", 0),
    ],
)
def test_the_mean_is_exact(text, mean):
    assert roll(text).mean == round(mean, 9)


def test_a_mean_that_is_too_hard_or_too_large_is_left_out():
    assert roll("500d1000kh250").mean is None
    assert roll_dice("(d2-1)" + "*a" * 99, {"a": 1_000_000}, Loaded(2, 1)).mean is None


@settings(max_examples=40)
@given(
    st.integers(1, 3),
    st.integers(2, 5),
    st.sampled_from(["", "kh1", "kl1", "adv", "dis"]),
    st.sampled_from(["", ">=2", ">2f1"]),
    st.sampled_from(["{}", "{}/2", "max({}, 3)", "7-{}×2"]),
)
def test_the_mean_is_that_of_every_way_the_dice_can_fall(count, sides, keeping, counting, around):
    text = around.format(f"{count}d{sides}{keeping}{counting}")
    falls = list(itertools.product(range(1, sides + 1), repeat=len(roll(text).dice)))
    exact = Fraction(sum(roll_dice(text, {}, Loaded(sides, *each)).total for each in falls), len(falls))
    assert roll(text).mean == pytest.approx(float(exact), abs=1e-8)


@pytest.mark.parametrize("text", ["5d10!kh2", "max(d8!, d6!)", "4d6r<3!>=5kl2", "3d6>=8!!", "4d6ro1>=5!kh2"])
def test_exploding_and_rerolled_dice_fall_about_their_mean(text):
    chance = Random(1)
    totals = [roll_dice(text, {}, chance).total for _ in range(1_500)]
    assert abs(fmean(totals) - roll(text).mean) < 4 * stdev(totals) / len(totals) ** 0.5


def test_a_seed_gives_the_same_roll_in_every_release():
    assert roll_dice("4d6kh3", {}, chance_from("7")).working == "[5, 6, 6, (2)]"
    assert roll_dice("50d20", {}, chance_from(None)).dice != roll_dice("50d20", {}, chance_from(None)).dice


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("", "INVALID", "needs dice"),
        ("2d6+", "INVALID", "at the end"),
        ("banana", "INVALID", "“banana” is not dice"),
        ("1 2d6", "INVALID", "“2d6” is not understood"),
        ("4d6 d1", "INVALID", "“d1” is not understood"),
        ("1d6+1.5", "INVALID", "“.5” is not understood"),
        ("(1d6", "INVALID", "“)”"),
        ("1d0", "INVALID", "needs a side"),
        ("2d6kh3", "INVALID", "cannot keep 3 of 2"),
        ("2d6dl2", "INVALID", "cannot drop 2 of 2"),
        ("2d6kh1kl1", "INVALID", "twice"),
        ("1d1!", "INVALID", "for ever"),
        ("1d6r<7", "INVALID", "for ever"),
        ("1d6/0", "INVALID", "divides by 0"),
        ("6/1d6", "INVALID", "dice cannot say"),
        ("(1d4)d6", "INVALID", "dice cannot say"),
        ("1+2adv", "INVALID", "follows no dice"),
        ("600d6+600d6", "TOO_LARGE", "1,000 dice"),
        ("1d10001", "TOO_LARGE", "10,000 sides"),
        ("9" * 99 + "d6", "TOO_LARGE", "1,000,000"),
        ("1d6×1000000×1000000", "TOO_LARGE", "A total"),
        ("(" * 99, "TOO_LARGE", "deep"),
        ("1+" * 200, "TOO_LARGE", "characters"),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_its_cause(text, code, cause):
    with pytest.raises(RefusedError) as refused:
        roll(text)
    assert refused.value.code == code
    assert cause in str(refused.value)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"0126dF%+-×/(),!rf<=> ", "d6", "2d4", "kh", "dl", "adv", "max(", "MOD"]), max_size=7))
def test_any_text_is_refused_or_gives_a_total_that_repeats(pieces):
    def outcome():
        try:
            rolled = roll("".join(pieces))
        except RefusedError as refused:
            return str(refused)
        return rolled.total, rolled.mean

    assert outcome() == outcome()
