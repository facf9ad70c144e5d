import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.extraction.ledger import Ledger
from nlp.extraction.values import FoundFact

CAST = "We met Mira Vane and told Tobin Reed of it, in Saltmere and in Orm.\n\n"


def claims(extraction):
    def told(fact):
        names = [extraction.entities[at].name for at in (fact.subject, *fact.others)]
        if fact.shape == "FACT":
            return fact.text
        if fact.shape == "STATE":
            return f"{names[0]} {fact.label}={fact.value}"
        return f"{names[0]} {fact.label or 'in'} {names[1]}"

    return [told(fact) for fact in extraction.facts]


def test_a_setting_note_gives_all_that_it_says_and_each_thing_once(read):
    extraction = read("Mara Voss is a pilot. She lives in Saltmere and leads the Tide Guild. She fears deep water.")
    assert claims(extraction) == [
        "Mara Voss occupation=pilot",
        "Mara Voss LIVES_IN Saltmere",
        "Mara Voss LEADS Tide Guild",
        "Mara Voss fears deep water.",
    ]
    assert extraction.facts[2].text == "Mara Voss leads the Tide Guild."
    assert extraction.facts[2].quote.startswith("Mara Voss is a pilot. She")


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Mira Vane is the sister of Tobin Reed.", ["Mira Vane SIBLING_OF Tobin Reed"]),
        ("Mira Vane is Tobin Reed's mother.", ["Mira Vane PARENT_OF Tobin Reed"]),
        ("Mira Vane has a son named Tobin Reed.", ["Tobin Reed CHILD_OF Mira Vane"]),
        ("Mira Vane waved to her brother, Tobin Reed.", ["Tobin Reed SIBLING_OF Mira Vane"]),
        (
            "Mira Vane is the widow of Tobin Reed and the leader of the Gull Guild.",
            ["Mira Vane WIDOW_OF Tobin Reed", "Mira Vane LEADS Gull Guild"],
        ),
        ("There is a ruined tower near Saltmere.", ["There is a ruined tower near Saltmere."]),
        ("Mira Vane is married to Tobin Reed.", ["Mira Vane SPOUSE_OF Tobin Reed"]),
        ("Mira Vane and Tobin Reed are friends.", ["Mira Vane FRIEND_OF Tobin Reed"]),
        ("Mira Vane is a member of the Gull Guild.", ["Mira Vane MEMBER_OF Gull Guild"]),
        ("The Gull Guild is led by Mira Vane.", ["Mira Vane LEADS Gull Guild"]),
        ("The leader of the Gull Guild is Mira Vane.", ["Mira Vane LEADS Gull Guild"]),
        ("Mira Vane rules Orm.", ["Mira Vane RULES Orm"]),
        ("Mira Vane works for Tobin Reed.", ["Mira Vane SERVES Tobin Reed"]),
        ("The Gull Inn belongs to Mira Vane.", ["Mira Vane OWNS Gull Inn"]),
        ("The Gull Guild is allied with the Ash Cult.", ["Gull Guild ALLY_OF Ash Cult"]),
        ("The Gull Guild is at war with the Ash Cult.", ["Gull Guild ENEMY_OF Ash Cult"]),
        ("Saltmere lies in Orm.", ["Saltmere in Orm"]),
        ("Saltmere is a fishing port in Orm.", ["Saltmere is a fishing port.", "Saltmere in Orm"]),
        ("The Gull Guild is based in Saltmere.", ["Gull Guild in Saltmere"]),
        ("Mira Vane works as a scribe.", ["Mira Vane occupation=scribe"]),
        ("Mira Vane killed Tobin Reed.", ["Tobin Reed condition=dead", "Mira Vane KILLED Tobin Reed"]),
    ],
)
def test_a_sentence_takes_the_shape_that_suits_it(read, sentence, expected):
    found = claims(read(CAST + sentence))
    assert [each for each in found if not each.startswith(("We ", "Mira Vane waved"))] == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Mira Vane was once a member of the Gull Guild.",
        "Mira Vane is a former soldier.",
        "Mira Vane used to live in Saltmere.",
        "Mira Vane is in Saltmere.",
        "Saltmere lies north of Orm.",
        "Mira Vane lives in Saltmere or Orm.",
    ],
)
def test_what_is_over_or_passing_or_open_is_no_tie_state_or_placement(read, sentence):
    assert [(fact.shape, fact.text) for fact in read(CAST + sentence).facts] == [("FACT", sentence)]


def test_a_tie_told_from_both_ends_is_one(read):
    note = "Mira Vane is the mother of Tobin Reed. Tobin Reed is the son of Mira Vane."
    assert claims(read(note)) == ["Mira Vane PARENT_OF Tobin Reed"]


def test_states_come_in_the_order_of_the_text_and_may_come_back(read):
    story = "Tobin was wounded. Tobin was wounded. Tobin was healed. Tobin was injured. Tobin died. Tobin was wounded."
    assert [fact.value for fact in read(story).facts] == ["wounded", "recovered", "wounded", "dead"]


def test_a_second_trade_does_not_end_the_first(read):
    assert claims(read("Mira is a pilot and a smuggler.")) == ["Mira occupation=pilot", "Mira is a smuggler."]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=15))
def test_no_choice_among_the_placements_makes_a_cycle(moves):
    ledger = Ledger()
    for inner, outer in moves:
        ledger.add(FoundFact(inner, (outer,), "", 0, "", 0.8, 0.8, "PLACEMENT"))
    left = {(fact.subject, fact.others[0]) for fact in ledger.facts}
    assert bool(left) == any(inner != outer for inner, outer in moves)
    while leaves := {move for move in left if all(move[0] != outer for _, outer in left)}:
        left -= leaves
    assert not left
