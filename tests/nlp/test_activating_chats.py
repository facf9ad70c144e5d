from collections import Counter

import pytest

from nlp.activating_chats import Chat, Message, activate
from nlp.activation import Activation


def outcome(settings, *texts, characters=(), depth=1):
    entries = [(Activation.model_validate({"keys": ["owl"]} | each), f"Entry {at}") for at, each in enumerate(settings)]
    found = activate(entries, Chat([Message(text) for text in texts], len(texts), depth, characters))
    return [each.entry for each in found.fired], [bar for _, bar in found.barred]


def course(settings, *texts):
    """After each message: # if the entry is in, - if not."""
    return "".join("#" if outcome([settings], *texts[:end])[0] else "-" for end in range(1, len(texts) + 1))


@pytest.mark.parametrize(
    ("settings", "said", "expected"),
    [
        ({}, "o...", "#---"),
        ({"scanDepth": 3}, "o...", "###-"),
        ({"scanDepth": 0}, "oo", "--"),
        ({"sticky": 2}, "oo..", "###-"),
        ({"cooldown": 2}, "ooooo", "#--#-"),
        ({"sticky": 1, "cooldown": 1}, "ooooo", "##-##"),
        ({"delay": 3}, "oooo", "--##"),
        ({"probability": 0}, "oo", "--"),
        ({"probability": 0, "useProbability": False}, "oo", "##"),
    ],
)
def test_depth_and_timers_count_messages(settings, said, expected):
    assert course(settings, *("An owl." if each == "o" else "Hm." for each in said)) == expected


def test_a_group_keeps_one_entry():
    assert outcome([{"group": "a"}, {"group": "b, a", "groupOverride": True}, {}], "owl") == ([1, 2], ["GROUP"])
    scored = {"group": "a", "useGroupScoring": True}
    assert outcome([scored | {"groupOverride": True}, scored | {"keys": ["owl", "oak"]}], "owl, oak")[0] == [1]


def test_rolls_repeat_for_a_chat_and_follow_the_odds_across_chats():
    settings = [{"probability": 30}, {"group": "a", "groupWeight": 25}, {"group": "a", "groupWeight": 75}]
    fired = Counter(entry for n in range(400) for entry in outcome(settings, f"owl {n}")[0])
    assert [fired[at] / 400 for at in range(3)] == pytest.approx([0.3, 0.25, 0.75], abs=0.07)
    assert all(outcome(settings, f"owl {n}") == outcome(settings, f"owl {n}") for n in range(20))


def test_a_filter_goes_by_the_avatars_file():
    only, never = ({"extensions": {"characterFilter": {"names": ["default_Mira"], "isExclude": it}}} for it in (0, 1))
    assert outcome([only, never], "owl", characters=["Mira"]) == ([0], ["FILTER"])
    assert outcome([only, never], "owl", characters=["Tom"]) == ([1], ["FILTER"])


def test_sticky_entries_take_the_budget_first_and_then_the_highest_order():
    assert outcome([{"order": 5}, {"order": 9}, {"order": 1, "sticky": 3}], "owl", "owl")[0] == [2, 1, 0]
