import pytest

from graph.errors import RefusedError
from play.copilot.what_ifs.sentences import Deed, Reading, readings_of


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("What if the king died?", Reading(Deed.DIES, "the king")),
        ("The Old  Mill is destroyed.", Reading(Deed.IS_DESTROYED, "The Old Mill")),
        ("the Reds declare war on the Blues", Reading(Deed.DECLARES_WAR, "the Reds", "the Blues")),
        ("Åsa takes over the Guild", Reading(Deed.TAKES, "Åsa", "the Guild")),
        ("Ann fled to Nine Elms", Reading(Deed.MOVES, "Ann", "Nine Elms")),
        ("Forty-two days go by", Reading(Deed.PASSES, "42 days")),
        ("Forty Thieves die", Reading(Deed.DIES, "Forty Thieves")),
    ],
)
def test_a_plain_sentence_is_read(text, reading):
    assert readings_of(text) == [[reading]]


def test_a_name_with_a_verb_in_it_is_read_both_ways():
    (readings,) = readings_of("Autumn Leaves Inn joins the League")
    assert {each.subject for each in readings} == {"Autumn", "Autumn Leaves Inn"}


@pytest.mark.parametrize("text", ["It rains", "dies", " ; ", "Ann dies; Bo sulks", "Ann betrays", "Ann dies;" * 11])
def test_any_other_is_refused_whole(text):
    with pytest.raises(RefusedError):
        readings_of(text)
