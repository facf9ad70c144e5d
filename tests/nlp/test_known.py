import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.extraction import CONFIDENT, KnownEntity, extract
from nlp.readers.passages import Passage

CANON = (
    KnownEntity("CHARACTER", ("Mira Vane", "the Gull")),
    KnownEntity("CHARACTER", ("Mara Voss", "Mara")),
    KnownEntity("CHARACTER", ("Will",)),
    KnownEntity("CHARACTER", ("Hope",)),
    KnownEntity("CHARACTER", ("Faith",)),
    KnownEntity("CHARACTER", ("Old Man",)),
    KnownEntity("CHARACTER", ("Zoë Quarn",)),
    KnownEntity("CHARACTER", ("Tobin Reed",)),
    KnownEntity("CHARACTER", ("Tobin",)),
    KnownEntity("CONCEPT", ("The Rising",)),
    KnownEntity("LOCATION", ("Saltmere",)),
    KnownEntity("LOCATION", ("Orm's Rest",)),
    KnownEntity("FACTION", ("Reed Guild",)),
)


@pytest.fixture(scope="module")
def found(parser):
    def found(text, known=CANON, **message):
        entities = extract([Passage(text, "line 1", **message)], parser, known=known).entities
        assert all(each.quote in text for entity in entities for each in (entity, *entity.aliases))
        return {each.name: each for each in entities if each.confidence >= CONFIDENT}

    return found


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("mira vane went to saltmere with the reed guild.", {"Mira Vane", "Saltmere", "Reed Guild"}),
        ("MIRA VANE WENT TO SALTMERE.", {"Mira Vane", "Saltmere"}),
        ("zoe quarn's boat lies at orm’s rest", {"Zoë Quarn", "Orm's Rest"}),
        ("ok. where's mara?", {"Mara"}),
        ("They asked Hope about the Rising.", {"Hope", "The Rising"}),
        ("Hope smiled.", {"Hope"}),
        ("i told hope about it", {"Hope"}),
        ("will said so", {"Will"}),
    ],
)
def test_a_known_name_is_found_in_any_case_and_spelled_as_in_canon(found, text, names):
    assert found(text).keys() == names


@pytest.mark.parametrize(
    "text",
    [
        "Will you come? I hope so. Hope is all we have.",
        "The rising sun was red. Rising early, they met the old man.",
        "i will go. there is no hope, but have faith",
        "I WILL NEVER GIVE UP HOPE.",
        "They cut a reed. Guild rules forbade it.",
    ],
)
def test_a_word_is_not_the_name_that_it_resembles(found, text):
    assert found(text).keys() == set()


def test_a_known_name_keeps_its_kind_whatever_the_text_suggests(found):
    assert found("Saltmere laughed and told a story.")["Saltmere"].kind == "LOCATION"


def test_a_known_place_does_not_become_the_lord_who_is_named_after_it(found):
    assert found("Lord Saltmere is a miser. Nobody loves saltmere.").keys() == {"Lord Saltmere", "Saltmere"}


def test_a_greeting_is_no_part_of_a_name(found):
    assert found("Ansa: Hey Tobin! Thanks Tobin.", speaker="Ansa").keys() == {"Ansa", "Tobin"}


def test_two_known_entities_are_never_one(found):
    assert found("Tobin Reed owns a boat. Tobin hates fog.").keys() == {"Tobin Reed", "Tobin"}


def test_the_names_of_one_known_entity_are_one_however_unlike(found):
    (entity,) = found("Mira Vane owns a boat. The sailors fear the Gull.").values()
    assert (entity.name, [alias.name for alias in entity.aliases]) == ("Mira Vane", ["the Gull"])


def test_a_longer_name_is_not_the_known_one_inside_it(found):
    assert found("Mara Quill is a baker in Saltmere Harbour.").keys() == {"Mara Quill", "Saltmere Harbour"}


def test_a_name_is_found_among_thousands_that_begin_alike(found):
    known = [KnownEntity("LOCATION", (f"Red Tower {number}",)) for number in range(3000)]
    assert found("we rode from red tower 17 to red tower 1700.", known).keys() == {"Red Tower 17", "Red Tower 1700"}


def test_a_speaker_is_a_character_and_stars_stay_out_of_names(found):
    entities = found("ansa: *waves at mira vane* Welcome back", speaker="ansa")
    assert {name: each.kind for name, each in entities.items()} == {"ansa": "CHARACTER", "Mira Vane": "CHARACTER"}


@pytest.mark.parametrize(("speaker", "voice"), [("Matthew", "GM"), ("Narrator", None), ("ALL", None)])
def test_a_voice_from_outside_the_story_is_no_character(found, speaker, voice):
    assert found(f"{speaker}: The door opens.", speaker=speaker, voice=voice) == {}


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.booleans(), min_size=9, max_size=9))
def test_no_mixture_of_cases_hides_a_known_name(found, capitals):
    name = "".join(letter.upper() if is_up else letter for letter, is_up in zip("zoe quarn", capitals, strict=True))
    assert found(f"The miller loves {name} dearly.").keys() == {"Zoë Quarn"}
