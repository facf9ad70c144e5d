import pytest

from nlp.extraction import CONFIDENT, extract
from nlp.readers.passages import Passage


@pytest.fixture(params=[False, True], ids=["plain", "markdown"])
def chat(parser, request):
    def read(*messages, voice=None):
        passages = [
            Passage(f"{speaker}: {text}", "message", is_markdown=request.param, speaker=speaker, voice=voice)
            for speaker, text in messages
        ]
        facts = extract(passages, parser).facts
        assert all(fact.quote in passages[fact.passage].text for fact in facts)
        return [(fact.text, fact.confidence_if_known >= CONFIDENT) for fact in facts]

    return read


def test_whoever_sends_a_message_is_its_i(chat):
    assert chat(("Mira", "I am a pilot."), ("Tobin", "I own a boat.")) == [
        ("By their own account, Mira is a pilot.", False),
        ("By their own account, Tobin owns a boat.", False),
    ]


def test_a_starred_action_is_narration_and_the_rest_is_speech(chat):
    assert chat(("Mira", "*I wear a silver ring.* I am a pilot.")) == [
        ("Mira wears a silver ring.", True),
        ("By their own account, Mira is a pilot.", False),
    ]


def test_a_stressed_word_is_no_action(chat):
    assert chat(("Mira", "I am *not* a pilot.")) == []


def test_around_quotation_marks_a_message_is_narration(chat):
    assert chat(("Mira", 'Tobin is a smuggler. "I am a pilot."')) == [
        ("Tobin is a smuggler.", True),
        ("By their own account, Mira is a pilot.", False),
    ]


def test_a_game_master_narrates_and_is_nobody_in_the_story(chat):
    assert chat(("Matt", "Tobin is a smuggler. I am a teacher."), voice="GM") == [("Tobin is a smuggler.", True)]


@pytest.mark.parametrize(
    "aside",
    [
        "(OOC: I am a nurse.)",
        "((I am a nurse.))",
        "[OOC: I am a nurse.]",
        "(OOC) I am a nurse.",
        "ooc: I am a nurse.",
        "// I am a nurse.",
        "I have a sword with advantage on the roll.",
    ],
)
def test_talk_out_of_character_gives_nothing(chat, aside):
    assert chat(("Mira", f"I own a boat. {aside}")) == [("By their own account, Mira owns a boat.", False)]


def test_a_message_that_is_wholly_out_of_character_is_passed_over(parser):
    texts = ("((back in five))", "Mira: *I wear a silver ring.*")
    facts = extract([Passage(text, "message", speaker="Mira") for text in texts], parser).facts
    assert [fact.text for fact in facts] == ["Mira wears a silver ring."]
