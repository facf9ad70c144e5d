import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlp.names import is_malformed, is_proper_name, matches_in_prose, name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The Emerald City", "emerald  city"),
        ("Emerald City, The", "Emerald City"),
        ("a mug", "the mug"),
        ("Éowyn", "EOWYN"),
        ("Søren Łuk", "Soren Luk"),
        ("Straße", "STRASSE"),
        ("Mr. Bennet", "Mr Bennet"),
        ("O’Brien", "OBrien"),
        ("Jean-Luc", "jean luc"),
        ("J.R.R. Vane", "JRR Vane"),
        ("R2-D2", "r2d2"),
        ("Ὀδυσσεύς", "ΟΔΥΣΣΕΥΣ"),
        ("Фёдор", "ФЕДОР"),
        ("ｶﾞﾝﾀﾞﾑ", "ガンダム"),
        ("「孫悟空」", "孫悟空"),
        ("مُحَمَّد", "محمد"),
    ],
)
def test_case_accents_articles_and_punctuation_do_not_make_another_name(one, other):
    assert name_key(one) == name_key(other) != ""


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Aegon II", "Aegon III"),
        ("Mr Bennet", "Mrs Bennet"),
        ("A. Smith", "Smith"),
        ("Theodore", "odore"),
        ("Ann A", "Anna"),
        ("Unit 1.5", "Unit 15"),
        ("カキ", "カギ"),
        ("राम", "रमा"),
        ("Зой", "Зои"),
    ],
)
def test_different_names_keep_different_keys(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize("mention", ["", "  ", "???", "—", "🐉", "/you", "person:/you", "\\coffee_house"])
def test_what_has_no_letter_or_is_a_stray_path_is_malformed(mention):
    assert is_malformed(mention)


@pytest.mark.parametrize("mention", ["The", "A", "7", "龍", "AC/DC", "/* */ MATCH (n)"])
def test_odd_names_are_still_names(mention):
    assert not is_malformed(mention)


@pytest.mark.parametrize(
    ("mention", "proper"),
    [
        ("The Hart and Bell", True),
        ("Dr. Ames", True),
        ("d'Artagnan", True),
        ("孫悟空", True),
        ("the street", False),
        ("the landlord of the Hart and Bell", False),
    ],
)
def test_a_proper_name_is_capitalised_throughout(mention, proper):
    assert is_proper_name(mention) is proper


@pytest.mark.parametrize(
    ("mention", "name", "matches"),
    [
        ("plain pencil", "pencil", True),
        ("the Woodman", "Tin Woodman", True),
        ("Dorothy", "Dorothy Gale", True),
        ("the Witch", "Wicked Witch of the West", True),
        ("Yakone's wife", "Yakone", False),
        ("Yakone's wife", "wife", False),
        ("Yakone", "Yakone's wife", False),
        ("Oz", "Land of Oz", False),
        ("king of Oz", "Oz", False),
        ("Aegon II", "Aegon", False),
        ("Mrs Bennet", "Bennet", False),
        ("Mrs Bennet", "Mr Bennet", False),
        ("pencil case", "pencil", False),
        ("pen", "pencil", False),
    ],
)
def test_prose_matches_whole_words_but_never_what_only_belongs_to_a_name(mention, name, matches):
    assert matches_in_prose(mention, name) is matches


@given(st.text(max_size=60))
def test_a_key_ignores_case_and_padding_and_fits_an_index(name):
    assert name_key(f"  {name.casefold()} ") == name_key(name.casefold())
    assert len(name_key(name * 10).encode()) < 8_000
