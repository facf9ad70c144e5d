import pytest

from nlp import activating
from nlp.activating import scan
from nlp.activation import Activation


def entry(*keys, words="", **settings):
    return Activation.model_validate({"keys": keys, **settings}), words


def fires(text, *keys, **settings):
    return bool(scan([entry(*keys, **settings)], text).firings)


@pytest.mark.parametrize(
    ("key", "settings", "yes", "no"),
    [
        ("Tide", {}, "the TIDE's turn", "tides"),
        ("Tide", {"caseSensitive": True}, "Tide", "tide"),
        ("tide", {"wholeWords": False}, "riptides", "tid"),
        ("red tide", {}, "sacred tides", "red  tide"),
        ("月", {}, "今夜の月は", "日"),
        ("c++", {}, "in c++.", "cc"),
        ("/a/b/", {}, "see /a/b/ now", "a/b"),
        ("/tides?/", {"wholeWords": True}, "riptide", "TIDE"),
        ("/éa/i", {"caseSensitive": True}, "ÉA", "ea"),
        (r"/a\/b$/", {}, "a/b", "a/b\n"),
        ("/^b$/m", {}, "a\nb\nc", "ab"),
        (r"/\bnaï\b/", {}, "naïve", "naï "),
        (r"/^[^\W\d]+$/", {}, "tide", "é"),
        (r"/(?<x>a)[^]\k<x>/", {}, "a\na", "a\nb"),
        (r"/\p{Lu}\u{1F30A}/u", {}, "É🌊", "é🌊"),
        (r"/a{e<=1}\h/", {}, "a{e<=1}h", "b "),
        (r"/^[\w-.]+[^\W]$/i", {}, "a-.k", "a,k"),
        ("Zoë", {}, "Zoe\u0308", "Zoe"),
        ("/b/y", {}, "ba", "ab"),
    ],
)
def test_a_key_matches_as_in_sillytavern(key, settings, yes, no):
    assert (fires(yes, key, **settings), fires(no, key, **settings)) == (True, False)


@pytest.mark.parametrize(
    ("logic", "expected"), [("AND_ANY", "011"), ("NOT_ALL", "110"), ("NOT_ANY", "100"), ("AND_ALL", "001")]
)
def test_secondary_keys_follow_their_logic(logic, expected):
    settings = {"secondaryKeys": ["moon", "sun"], "logic": logic}
    assert (
        "".join(str(int(fires(text, "tide", **settings))) for text in ("tide", "tide moon", "tide moon sun"))
        == expected
    )
    assert not fires("moon", "tide", **settings)
    assert fires("tide moon", "tide", selective=False, **settings)


def test_constants_and_decorators_need_no_key():
    entries = [
        entry(constant=True),
        entry(decorators=["@@activate"]),
        entry("fog", "tide"),
        entry("tide", constant=True, decorators=["@@dont_activate"]),
        entry("tide", enabled=False, decorators=["@@activate"]),
    ]
    found = [(each.entry, each.cause, each.key) for each in scan(entries, "tide").firings]
    assert found == [(0, "CONSTANT", None), (1, "DECORATOR", None), (2, "KEY", "tide")]


def test_entries_fire_each_other_only_as_their_settings_allow():
    entries = [
        entry("tide", words="moon"),
        entry("moon", words="sun", preventRecursion=True),
        entry("sun"),
        entry("moon", excludeRecursion=True),
        entry("tide", delayUntilRecursion=1),
        entry("tide", delayUntilRecursion=3),
    ]
    assert [each.entry for each in scan(entries, "tide").firings] == [0]
    assert [(each.entry, each.step) for each in scan(entries, "tide", recursive=True).firings] == [
        (0, 0),
        (1, 1),
        (4, 1),
        (5, 3),
    ]


@pytest.mark.parametrize("key", ["/(/", "/(?R)/", "/a++/", "/[b-a]/", "/(a{999}){999}/", f"/{'(' * 30}a{')+' * 30}/"])
def test_a_pattern_that_is_broken_or_huge_is_plain_words(key):
    found = scan([entry(key)], f"a {key} b")
    assert found.firings
    assert found.problems[key].endswith("is taken as plain words")


def test_slow_patterns_are_given_up_and_plain_keys_still_fire(monkeypatch):
    monkeypatch.setattr(activating, "KEY_SECONDS", 0.01)
    monkeypatch.setattr(activating, "SCAN_SECONDS", 1e-9)
    found = scan([entry("/(a|aa)+$/"), entry("/a/"), entry("tide")], "a" * 200 + " tide")
    assert [each.entry for each in found.firings] == [2]
    assert [why[:13] for why in found.problems.values()] == ["took more tha", "was not tried"]
