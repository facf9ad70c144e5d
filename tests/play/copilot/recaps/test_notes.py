"""Recaps of short games, in which most of what is said matters."""

import pytest

from nlp.articles import with_small_articles
from nlp.recapping import findings
from nlp.recapping.accounts import at_the_end
from nlp.recapping.addressing import done_alone, with_addressees
from nlp.recapping.beats import Cast
from nlp.recapping.events import key_events
from nlp.recapping.lines import Line, Voice
from nlp.recapping.presence import place_reached
from tests.play.copilot.recaps.test_wording import CAST, says, told

PLOT = ["The soldiers arrest the miller.", "The old baron is killed.", "A thief steals the seal."]


def events(*lines):
    return [each.text for each in key_events(with_addressees(told(*lines), CAST.party), CAST)]


@pytest.mark.parametrize(
    ("text", "is_met"),
    [
        ("The Survey decides to see the Reeve tonight.", False),
        ("The party agree to meet the Reeve at the mill.", False),
        ("A porter brings a letter from the Reeve.", False),
        ("You remember the Reeve and her walking stick.", False),
        ("You hear that the Reeve has taken a fever.", False),
        ("The Reeve has not been seen since the spring tide.", False),
        ("The Reeve opens the front door herself.", True),
        ("You decide to knock, and the Reeve opens the door.", True),
        ("You find the Reeve asleep in the apple loft.", True),
    ],
)
def test_to_be_meant_quoted_or_missed_is_not_to_be_met(text, is_met):
    assert bool(findings.people(told(text), ["Reeve"])) == is_met


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("You arrive in the Marsh, and find them teaching the children of the Sump.", "Marsh"),
        ("You arrive to wave to the children of the Sump.", None),
        ("You arrive with a letter to the Sump.", None),
        ("You decide to return to the Sump.", None),
        ("You reach the edge of the Sump by noon.", "Sump"),
        ("You reach the Sump by noon.", "Sump"),
    ],
)
def test_a_place_is_visited_only_if_an_arrival_leads_to_it(text, place):
    assert place_reached(text, "Marsh|Sump") == place


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("You find a small brass key.", "Wren finds a small brass key."),
        ("You reach the wall, and discover a door.", "Wren reaches the wall, and discovers a door."),
        ("In the coat you find your own letter.", "In the coat Wren finds their own letter."),
        ("The miller hands you a map.", "The miller hands Wren a map."),
        ("At noon Odo gives you bread.", "At noon Odo gives Wren bread."),
        ("You're taken to the keep.", "Wren is taken to the keep."),
        ("You can hear the guard follow you.", "Wren can hear the guard follow them."),
        ("The ceiling booms as in your dream.", "The ceiling booms as in Wren's dream."),
    ],
)
def test_one_who_is_alone_is_not_the_party(text, written):
    assert events(Line("", text, alone="Wren")) == [written]


def test_you_is_the_party_unless_one_of_them_is_called_or_has_just_acted():
    assert events("Odo hands you a purse.") == ["Odo hands the party a purse."]
    assert events("Tam, you see a door.") == ["Tamsin sees a door."]
    assert events(says("Wren", "I lunge."), "You stab the guard.") == ["Wren stabs the guard."]
    assert done_alone("Wren", "They talk with Odo.") == "Wren talks with Odo."


def test_gestures_and_fragments_are_no_key_events():
    trivia = [says("Wren", "I hold my lantern up."), "Tonight he lets a little out.", "It is salt."]
    assert events(*trivia, *PLOT) == PLOT


def test_a_claim_and_the_words_that_it_quotes_are_one_event():
    claim = Line(
        "claim", "Odo was led away in irons.", Voice.CANON, happened=True, quotes=(("0", "arrest the miller"),)
    )
    assert len(events(PLOT[0], claim, *PLOT[1:])) == 3


def test_an_ending_is_one_sentence():
    picks = key_events(told("Nine herons fly off.", "Odo flees the town.", says("Wren", "I arrest him.")), Cast())
    assert list(map(at_the_end, picks)) == [
        "At the end, nine herons fly off.",
        "At the end, Odo flees the town.",
        "At the end, Wren says: “I arrest him.”",
    ]


def test_a_name_has_a_capital_article_only_where_a_sentence_or_a_title_has():
    text = "The Reds side with The Blues. The Guild reads “Of The Sea”."
    assert with_small_articles(text) == "The Reds side with the Blues. The Guild reads “Of The Sea”."
