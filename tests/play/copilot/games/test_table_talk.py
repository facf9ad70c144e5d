import random

import pytest

from nlp.readers.transcripts.records import Said, Sort, read_notes
from nlp.table_talk.candidates import only_opens
from nlp.table_talk.remarks import Table, sentences
from nlp.table_talk.stretches import with_stretches
from nlp.table_talk.terms import is_rules_term

TABLE = Table(["Priya", "WILL", "Tobb"], ["Tobb"])


@pytest.mark.parametrize(
    "text", ["Roll for initiative!", "That's a 17.", "Give me a stealth check.", "Thanks, Priya.", "((back soon))"]
)
def test_talk_of_dice_rules_and_players_is_table_talk(text):
    assert TABLE.is_talk(text)


@pytest.mark.parametrize(
    "text",
    [
        "Will you open the gate?",
        "Tobb rolls the barrel down the hill.",
        "She takes advantage of the dark.",
        "The ogre takes 9 damage. It staggers back through the burning door and falls into the river.",
    ],
)
def test_the_story_is_not(text):
    assert not TABLE.is_talk(text)


def test_a_spell_is_known_by_its_being_cast():
    assert is_rules_term("Glimmering Veil", "I cast Glimmering Veil.")
    assert not is_rules_term("Glimmering Veil", "We sail on the Glimmering Veil.")


def test_a_character_who_calls_a_break_stops_no_game():
    said = [Said('"Sit. We\'ll take a break here," she says.'), Said("I sit.", speaker="Priya")]
    assert list(with_stretches(said)) == said


def test_notes_are_turns_scenes_and_asides():
    notes = (
        "priya: hello\nThe plan is this: run.\nScene 2: Docks\nGM note: she lies\n# Secrets\nIt is a trap.\n---\nRain."
    )
    assert [(each.sort.name, each.speaker) for each in read_notes(notes, {"priya"})] == [
        ("SPEECH", "priya"),
        ("SPEECH", None),
        ("SCENE", None),
        ("ASIDE", None),
        ("ASIDE", None),
        ("SCENE", None),
        ("SPEECH", None),
    ]


def test_no_word_is_lost_in_sorting_a_transcript():
    chance = random.Random(9)
    pieces = [
        "We'll take a break.",
        "Our sponsor!",
        '"',
        "...",
        "\n",
        "See you next week.",
        "You run on. " * 5,
        "3.5",
        "?",
    ]
    for _ in range(200):
        texts = ["x " + " ".join(chance.choices(pieces, k=4)) for _ in range(6)]
        assert all("".join(sentences(each)) == each for each in texts)
        kept = with_stretches([Said(each, Sort.SPEECH, chance.choice([None, "Priya"])) for each in texts])
        assert "".join("".join(each.text for each in kept).split()) == "".join("".join(texts).split())


@pytest.mark.parametrize(
    ("name", "text", "may_be"),
    [
        ("Nope", "Nope. It is shut. Nope!", False),
        ("Forgot", "Oh! Forgot about that.", False),
        ("Soltryce", "Soltryce. That is its name.", True),
        ("Drew", "Drew opens the gate.", True),
        ("Orm", "Orm. You have come to Orm.", True),
        ("Marta", 'She gives her name. "Marta."', True),
    ],
)
def test_a_word_that_only_ever_opens_a_remark_is_no_name(name, text, may_be):
    assert only_opens(name, text) != may_be
