import pytest

from tests.graph.contexts.prompts import context, cuts, lines, refusal

CHAT = ("Marsh! Ghost Marsh saw King Osric with the key.", "Anne, does the tide bring sailors with scurvy?")


@pytest.mark.parametrize(
    "arguments", [{}, {"scene": "Tea", "budget": 300}, {"scene": "Fever"}, {"byMeaning": True, "evidence": True}]
)
def test_secrets_change_nothing_in_a_characters_context_whoever_asks(plain, house, arguments):
    expected = context(plain, *CHAT, character="Sally", **arguments)
    assert expected["entries"]
    assert context(house, *CHAT, character="Sally", **arguments) == expected


def test_a_player_gets_what_a_keeper_gets_for_their_character_and_for_no_other(plain, house):
    player = house.player("Sally")
    assert context(player, *CHAT, character="Sally") == context(plain, *CHAT, character="Sally")
    assert context(player, *CHAT) == context(plain, *CHAT, knownTo="Sally")
    assert {refusal(player, character=name) for name in ("Anne", "Ghost Marsh", "Nobody")} == {"FORBIDDEN"}
    assert {refusal(each, character="Sally", scene="Plot") for each in (player, house)} == {"NOT_FOUND"}


def test_a_keepers_context_says_who_knows_each_secret(house):
    made = context(house, *CHAT, scene="Tea", budget=10_000)
    assert {
        '- [secret, known to "Anne"] King Osric\'s health is dead.',
        '## Ghost Marsh [character; secret, known to "Anne"]',
        '- [memory held by "Anne"] I pushed Sally.',
        "- [secret] The world's favor is 16.",
    } <= set(made["text"].splitlines())
    assert cuts(made)["Older facts of Sally Marsh"] == "LIMIT"


def test_a_character_who_knows_a_secret_acts_on_it(house):
    text = lines(house, character="Anne")
    assert "- [secret] Key is in Anne." in text
    assert not [line for line in text if "stairs" in line or "frog" in line]


def test_a_character_who_is_a_secret_even_from_themself_is_told_nothing_of_it(house):
    made = context(house, character="Ghost Marsh")
    assert "Ghost" not in made["text"]
    assert "does not know their own name" in made["problems"][0]
