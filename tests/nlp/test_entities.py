import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.extraction import CONFIDENT, KnownEntity, extract
from nlp.names import name_key
from nlp.readers.document import read_document
from nlp.readers.passages import Passage

PIECES = regex.split(" ", "Ansa Ansa: Roe ORM orm Isle Mr. Lady Old King the The of and said 's - . , ! ' \" * _ II É")


def kinds(extraction):
    return {entity.name: entity.kind for entity in extraction.entities if entity.confidence >= CONFIDENT}


def spellings(extraction):
    return [{entity.name, *(alias.name for alias in entity.aliases)} for entity in extraction.entities]


def test_a_note_that_names_each_thing_once_gives_confident_entities_of_every_kind(read):
    note = (
        "Mira Vane is the harbour master of Saltmere. The Gull Guild signed the Treaty of Reeds. "
        "Tobin carries the Ember Blade."
    )
    assert kinds(read(note)) == {
        "Mira Vane": "CHARACTER",
        "Saltmere": "LOCATION",
        "Gull Guild": "FACTION",
        "Treaty of Reeds": "CONCEPT",
        "Tobin": "CHARACTER",
        "Ember Blade": "ITEM",
    }


def test_what_the_text_calls_a_thing_outweighs_the_look_of_its_name(read):
    assert kinds(read("Tom Hill is a baker. Marianne is a ship.")) == {
        "Tom Hill": "CHARACTER",
        "Marianne": "ITEM",
    }


def test_an_office_is_not_a_second_person(read):
    assert kinds(read("Ansa is Queen of Orm.")) == {"Ansa": "CHARACTER", "Orm": "LOCATION"}


def test_a_short_form_is_an_alias_with_its_own_quotation(read):
    (entity,) = read("The Brass Ferryman lives by the weir. Nobody has ever paid the Ferryman.").entities
    assert (entity.name, entity.mentions) == ("Brass Ferryman", 2)
    assert [(alias.name, alias.quote) for alias in entity.aliases] == [
        ("Ferryman", "Nobody has ever paid the Ferryman.")
    ]


def test_a_doctor_may_also_be_a_professor(read):
    text = "Dr. Harrow owns a boat. Professor Harrow hates fog. The sailors trust Harrow."
    assert spellings(read(text)) == [{"Dr. Harrow", "Professor Harrow", "Harrow"}]


def test_a_given_name_and_a_surname_join_the_full_name(read):
    text = "Mira Vane owns a boat. Mira hates fog. The sailors trust Captain Vane."
    assert spellings(read(text)) == [{"Mira Vane", "Mira", "Captain Vane"}]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Mr. Harrow", "Mrs. Harrow"),
        ("Mrs. Harrow", "Tobin Harrow"),
        ("Mrs. Tobin Harrow", "Tobin Harrow"),
        ("Mr. Harrow", "Elsa Harrow"),
        ("Aldric II", "Aldric III"),
        ("King Aldric", "Prince Aldric"),
        ("Old Harrow", "Young Harrow"),
        ("Ansa the Bold", "Ansa the Meek"),
        ("Sir Tobin Harrow", "Mr. Harrow"),
        ("St. Aldric", "Aldric"),
        ("Saltmere", "Saltmere Harbour"),
    ],
)
def test_near_names_stay_apart(read, first, second):
    found = spellings(read(f"The miller loves {first}. The baker hates {second}."))
    assert sorted(map(sorted, found)) == sorted([[first], [second]])


def test_a_short_form_that_could_mean_several_is_nobodys(read):
    extraction = read("The Warden of the Hills is old. The Warden of the Fens is young. The Warden sleeps.")
    assert kinds(extraction).keys() == {"Warden of the Hills", "Warden of the Fens"}
    assert not any(entity.aliases for entity in extraction.entities)


def test_capitals_alone_make_no_entity(read):
    text = (
        "CHAPTER 1\n\nThe Long Wait\n\nOh, what a day! Suddenly it rained on Tuesday. Rain fell until March. "
        'Nobody came. "Hurrah!" they cried. The sign said KEEP OUT. The Narrator sighed.'
    )
    assert kinds(read(text)) == {}


def test_a_name_that_a_long_text_drops_once_is_left_for_a_person(read):
    extraction = read(
        "They had once been in Orm.\n\n" + "The tide came in, and then the tide went out again.\n\n" * 500
    )
    assert [(entity.name, entity.confidence < CONFIDENT) for entity in extraction.entities] == [("Orm", True)]


def test_a_heading_names_an_entity_only_if_its_section_describes_one(read):
    note = "# Saltmere\n\nA fishing port on the coast.\n\n## Early History\n\nIt was a village."
    assert kinds(read(note, "a.md")) == {"Saltmere": "LOCATION"}


def test_markup_and_line_breaks_stay_out_of_names(read):
    extraction = read("**Mira**\nVane lives in [[places/Saltmere]] with [Tobin Reed](t.md).", "a.md")
    assert {entity.name for entity in extraction.entities} == {"Mira Vane", "Saltmere", "Tobin Reed"}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The Crow King sleeps. The miller fears the King of the Crows.", {"Crow King", "King of the Crows"}),
        ("Ansa the Bold owns a boat. Ansa hates fog.", {"Ansa the Bold", "Ansa"}),
        ("Mira Vane, known as the Gull, owns a boat.", {"Mira Vane", "Gull"}),
        ("Tobin Reed, Lord Saltmere, was a tall man.", {"Tobin Reed", "Lord Saltmere"}),
        ("They sailed to the Isle of Orm. They lived in Orm.", {"Isle of Orm", "Orm"}),
        ("Elsa Harrow owns a boat. The sailors trust Miss Harrow.", {"Elsa Harrow", "Miss Harrow"}),
    ],
)
def test_two_ways_to_say_one_name_are_one_entity(read, text, names):
    assert spellings(read(text)) == [names]


def test_a_note_places_things_in_places(read):
    found = kinds(read("Tobin lives in Khaz Dorum. The capital of Orm is Highcrown. Ansa was born in the Reach."))
    assert {name for name, kind in found.items() if kind == "LOCATION"} == {"Khaz Dorum", "Orm", "Highcrown", "Reach"}


def test_a_land_is_not_the_wizard_whom_it_is_named_after(read):
    text = "Orm is a wizard. They live in the Land of Orm. Orm laughed."
    assert kinds(read(text)) == {"Orm": "CHARACTER", "Land of Orm": "LOCATION"}


def test_two_who_meet_in_a_sentence_are_two(read):
    assert len(read("Mr. Harrow shouted at Tobin Harrow.").entities) == 2


def test_a_shared_short_form_goes_to_the_one_whom_the_story_is_about(read):
    text = "Tobin Reed mended the net. " * 12 + "Tobin Marl was dead. " + "Tobin laughed. " * 10
    assert spellings(read(text)) == [{"Tobin Reed", "Tobin"}, {"Tobin Marl"}]


def test_a_rare_name_that_may_be_anothers_nickname_is_left_for_a_person(read):
    extraction = read("Rosalind owns a boat. Rosalind hates fog. Rosalind laughed. The miller loves Ros.")
    assert (kinds(extraction).keys(), len(extraction.entities)) == ({"Rosalind"}, 2)


def test_a_word_that_sometimes_has_a_capital_is_no_character(read):
    text = '"Go," said the Voice. "Stay," said the Ferryman. He had a low voice, a voice like a bell.\n\n'
    assert kinds(read(text * 6)) == {"Ferryman": "CHARACTER"}


def test_confidence_grows_with_use(read):
    often, once = read("Tobin laughed. " * 9 + "Ansa laughed.").entities
    assert CONFIDENT <= once.confidence < often.confidence < 1


def test_a_note_names_a_thing_once_however_large_its_folder(parser):
    notes = {"a.txt": "Mira Vane is a baker.", "b.txt": "The tide came in, and the tide went out again.\n\n" * 600}
    passages = [passage for name, text in notes.items() for passage in read_document(name, text).passages]
    assert kinds(extract(passages, parser)) == {"Mira Vane": "CHARACTER"}


def test_spaces_before_punctuation_change_no_name(read):
    spaced = "\" Come , \" said Mr. Harrow .\nMira Vane 's boat lay at Orm 's Landing , and she did n't go ."
    usual = "\"Come,\" said Mr. Harrow. Mira Vane's boat lay at Orm's Landing, and she didn't go."
    expected = {"Mr. Harrow": "CHARACTER", "Mira Vane": "CHARACTER", "Orm's Landing": "LOCATION"}
    assert kinds(read(spaced)) == kinds(read(usual)) == expected


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=25), st.sampled_from([None, "Ansa"]))
def test_each_spelling_has_one_entity_and_an_exact_quotation(parser, pieces, speaker):
    text = " ".join(pieces)
    known = [KnownEntity("LOCATION", ("Orm", "The Isle of Orm"))]
    entities = extract([Passage(text, "line 1", speaker=speaker)], parser, known=known).entities
    names = [each for entity in entities for each in (entity, *entity.aliases)]
    assert all(each.quote and each.quote in text for each in names)
    assert len({name_key(each.name) for each in names}) == len(names)
