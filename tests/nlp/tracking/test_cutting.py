from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.llm.endpoints import Endpoint
from nlp.llm.usage import tokens_in
from nlp.names import name_key
from nlp.tracking.newcomers import joined, parts_of_others
from nlp.tracking.phrases import name_parts, possible_names
from nlp.tracking.quotes import find_quote
from nlp.tracking.ranges import ranges_of
from nlp.tracking.values import Finding, Message, Shape
from nlp.tracking.windows import Room, windows_of

SMALL, LARGE = (Room.of(Endpoint("", "", context_tokens=size)) for size in (4_096, 128_000))
TEXTS = st.builds(str.__mul__, st.sampled_from(["Mira sails. ", "x", "東京へ行く。", "a b\n"]), st.integers(1, 900))


def messages_in(windows):
    return [each for window in windows for each in window.messages]


@settings(max_examples=25)
@given(st.lists(TEXTS, min_size=1, max_size=5), st.randoms(use_true_random=False))
def test_windows_hold_all_the_text_once_even_when_a_retry_has_another_model(texts, random):
    passages = [Message(f"psg_{at}", at, text) for at, text in enumerate(texts)]
    windows = windows_of(passages, SMALL)
    assert all(sum(tokens_in(each.text) for each in window.messages) <= SMALL.text for window in windows)
    read = messages_in(each for each in windows if random.random() < 0.5)
    rest = messages_in(windows_of(passages, LARGE, {each.place for each in read}))
    assert "".join(each.text for each in sorted(read + rest, key=lambda each: each.place)) == "".join(texts)


def test_a_long_passage_is_cut_between_sentences_and_each_window_has_what_came_before():
    first, second, *_ = windows_of([Message("psg_1", 0, "Mira sails far, and Tam stays. " * 300)], SMALL)
    assert first.messages[-1].text.endswith("stays. ")
    assert (first.earlier, second.earlier.endswith("stays. ")) == ("", True)


@given(st.text("ab *_'’.(\\é東", max_size=12), st.text("ab *_'’.(\\é東\n", max_size=40))
def test_a_quotation_that_is_found_is_the_texts_own(quote, text):
    for found in filter(None, [find_quote(quote, text), find_quote(text, text)]):
        assert found[1]
        assert text[found[0] :].startswith(found[1])


def test_names_are_looked_for_in_any_case_and_script():
    text = "then mira's crew met J. R. Hartley, Dr. Voss and the Witch of the East. 東京へ行く。"
    names = ("Mira", "Mira's Crew", "J.R. Hartley", "Dr Voss", "The Witch of the East", "東京")
    assert [name for name in names if name_key(name) not in possible_names(text)] == []
    assert name_parts("Then came Voss. She left.") == ["voss"]


def test_a_history_is_cut_by_day_and_failing_that_by_count():
    one, two = date(2024, 1, 1), date(2024, 1, 2)
    assert ranges_of([None] * 5, 2) == [(None, range(2)), (None, range(2, 4)), (None, range(4, 5))]
    assert ranges_of([None, one, None, one, two, one], 2) == [(None, range(1)), (one, range(1, 4)), (two, range(4, 6))]
    assert ranges_of([], 2) == []


def found(shape, *about, label="", text="", confidence=0.9):
    return Finding(shape, "psg_1", "words", (0, 0), confidence, about, label, text)


def new(name, kind="CHARACTER", **more):
    return found(Shape.ENTITY, name, label=kind, **more)


def test_a_name_that_several_windows_introduce_is_one_entity_of_the_kind_that_most_gave():
    findings = [new("The Gull"), new("gull", "ITEM", confidence=0.6), new("Gull", "ITEM"), found(Shape.FACT, "GULL")]
    assert joined(findings) == [new("The Gull", "ITEM"), None, None, found(Shape.FACT, "The Gull")]


def test_a_new_name_that_is_one_entitys_alias_is_that_entity():
    aliases = [("Tin Woodman", "Woodman"), ("Woodman", "Tin Woodman"), ("Mara Voss", "Mara"), ("Mara Quill", "Mara")]
    findings = [*map(new, ("Woodman", "Tin Woodman", "Mara", "Mara Voss", "Mara Quill")), new("Oz", "LOCATION")]
    findings += [found(Shape.ALIAS, name, text=alias) for name, alias in (*aliases, ("Mara Voss", "Oz"))]
    *rest, fact = filter(None, joined([*findings, found(Shape.FACT, "the Woodman", "Mara")]))
    entities = [each for each in rest if each.shape is Shape.ENTITY]
    assert [each.about[0] for each in entities] == ["Tin Woodman", "Mara", "Mara Voss", "Mara Quill", "Oz"]
    assert (fact.about, parts_of_others(entities)) == (("Tin Woodman", "Mara"), {"Mara"})
