import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.questions.labels import is_narrower_key, is_same_key, labelled
from nlp.questions.parsing import parse
from nlp.questions.sentences import answers, gist_of, marked

NAMES = {"a": ["Ida"], "b": ["The Lord of the Fen"]}


def is_answered(question, sentence):
    asked = parse(question)
    named = {span: key for span in asked.spans for key, (name,) in NAMES.items() if span.text.lower() == name.lower()}
    return answers(gist_of(asked, named), marked(sentence, NAMES))


@pytest.mark.parametrize(
    ("question", "sentence", "expected"),
    [
        ("Who killed Ida?", "The Lord of the Fen slew Ida.", True),
        ("Who killed Ida?", "Ida was murdered by a bishop.", True),
        ("Who killed Ida?", "Ida killed a bishop.", False),
        ("Who killed Ida?", "A bishop nearly killed Ida.", False),
        ("Who killed Ida?", "A bishop killed Ida's cat.", False),
        ("Who has the crown?", "Ida had the crown.", True),
        ("How many eyes did the Lord of the Fen have?", "The Lord of the Fen had one eye.", True),
        ("Who is forging the deed?", "Ida forges the deed.", True),
        ("Who wants to sell the crown?", "Ida means to sell the crown.", True),
        ("Who sold the crown?", "Ida means to sell the crown.", False),
        ("Who sold the crown?", "Only Ida can sell the crown.", False),
        ("Who can sell the crown?", "Only Ida can sell the crown.", True),
        ("Can Ida sell the crown?", "Ida sold the crown.", False),
        ("Who sold the crown?", "Ida will sell the crown.", False),
        ("Who sold the crown?", "Ida sold the crown, or so the gossips say.", False),
        ("What is the crown made of?", "The crown was cast from spoons.", True),
        ("Did Ida sell the crown?", "Ida never sold the crown.", False),
        ("Why did Ida sell the crown?", "Ida sold the crown.", False),
    ],
)
def test_a_sentence_answers_only_with_the_same_words_in_the_same_roles(question, sentence, expected):
    assert is_answered(question, sentence) is expected


def test_keys_match_however_they_are_spelt():
    assert is_same_key("primary domains", "primarydomains")
    assert is_same_key("job", "Occupation")
    assert is_narrower_key("domain", "primarydomains")
    assert not is_narrower_key("age", "language")


def test_a_label_heads_its_note_or_its_item():
    assert list(labelled("Edicts:\n- Pay\n- Pray")) == [("Edicts", "Pay; Pray")]
    assert list(labelled("- Colour: red\n- Beast: owl")) == [("Colour", "red"), ("Beast", "owl")]


VOCABULARY = "who where is did has how many not the of in by 's Ida killed when , 3 鐘 before"
WORDS = st.sampled_from(VOCABULARY.split())


@settings(max_examples=150)
@given(st.lists(WORDS, max_size=10).map(" ".join) | st.text(max_size=30))
def test_any_text_parses_and_no_question_is_answered_by_a_denial(text):
    question = parse(text)
    assert all(set(each.names) <= set(question.spans) for each in question.readings)
    assert not is_answered(text, "It is never so that a bishop killed Ida.")
