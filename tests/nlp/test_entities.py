import pytest

from nlp.extraction import CONFIDENT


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
