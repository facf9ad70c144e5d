import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlp.deeds import acts_in, addressees, is_speech, readings


def read(text):
    return [" ".join(filter(None, (each.verb.lower(), each.what, each.to))) for each in acts_in(text, ["Anne"])]


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("I take the pencil.", ["take the pencil"]),
        ("take pencil", ["take pencil"]),
        ("*picks up the lamp* Hello.", ["take the lamp"]),
        ("Anne quietly pockets the key", ["take the key"]),
        ("I pick the lamp up and go to the Hall", ["take the lamp", "go the Hall"]),
        ("I take the pencil and the Ledger.", ["take the pencil", "take the Ledger"]),
        ("I take the pencil and the door opens.", ["take the pencil"]),
        ("I look around, then drop it", ["drop it"]),
        ("I put the key down", ["drop the key"]),
        ("I put the key in the box", ["put the key the box"]),
        ("I hand Hob the key", ["give the key Hob"]),
        ("I give the key back to Hob!", ["give the key Hob"]),
        ('"Mine," I say. I grab the bag.', ["take the bag"]),
        ("Let's head back to Brackenmere", ["go Brackenmere"]),
        ("I swing my axe at the goblin", ["attack the goblin"]),
        ("We run away!", ["flee"]),
        ('"I take the pencil."', []),
        ("I don't take the pencil.", []),
        ("If he leaves, I take the pencil.", []),
        ("Can I take the pencil?", []),
        ("Hob takes the pencil.", []),
        ("Hob stands up and takes the pencil.", []),
        ("I watch Hob, and Hob smiles and takes the pencil.", []),
        ("I tell Hob, take the pencil", []),
        ("I try to take the pencil", []),
        ("((I take the pencil))", []),
        ("OOC: brb, I go to the store", []),
        ("「Wait, I attack Hob」", []),
        ("‘Wait, I take the pencil.’", []),
        ("I nearly drop the pencil", []),
        ("Maybe, I take the pencil", []),
        ("I refuse to stand up and attack Hob", []),
        ("I hit Hob up for a loan", []),
        ("I punch Hob playfully on the arm", []),
        ("Take the pencil, Hob", []),
        ("I steal a glance at Hob and take the pencil", ["take the pencil"]),
    ],
)
def test_only_what_the_writer_plainly_does_is_a_deed(text, acts):
    assert read(text) == acts


def test_we_is_the_party():
    assert [each.is_plural for text in ("We go to the inn", "I go to the inn") for each in acts_in(text)] == [
        True,
        False,
    ]


def test_a_name_is_tried_whole_before_its_adverbial_is_cut():
    assert readings("the Hall of Echoes at Dusk") == ["the Hall of Echoes at Dusk", "the Hall of Echoes"]


@pytest.mark.parametrize(
    "text", ['"Hob, whose is this?"', "I ask Hob about it", '"Whose is this, Hob?"', 'I say to Hob, "Well?"']
)
def test_speech_names_who_is_addressed(text):
    assert is_speech(text)
    assert "Hob" in addressees(text)


@given(st.text(st.characters(exclude_characters='"“”„«»', exclude_categories=["Cs"]), max_size=80))
def test_nothing_within_quotation_marks_is_done(text):
    assert read(f'"I take the key. {text}"') == []
