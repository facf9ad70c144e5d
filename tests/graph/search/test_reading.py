"""What is found beside the words that were asked for, as they are typed, and how it is shown."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graph.search.snippets import Sought, snippet_of
from graph.search.terms import terms_of
from tests.graph.stories.tables import Table
from tests.worlds import World, character, fact, secret

ANSWER = "Sally: Pumpkin, after the colour that he turns in the evening sun."
RUNNING = "The universities were running out of happiness, and Théoden was playing <b>chess</b>."
TOKYO = "昨日、東京タワーでドラゴンを見ました。"
LONG = "The tide came in. " * 30 + "A smuggler's boat slipped past the lighthouse. " + "The tide went out. " * 30


@pytest.fixture(scope="module")
def town(store):
    world = Table.of(World.create(store)).lay()
    world.write(
        character("Captain of the Guard", aliases=["Ironhand"]),
        character("Old Capstan Joe"),
        character("The Ox"),
        character("Oxe"),
        character("The Owl", details=secret()),
        character("Capulet", details=secret()),
        fact("Tom", "He wears a cap."),
    )
    chat = ["Anne: Good morning.", "Sally: Hello.", "Anne: What do you call your kitten?", ANSWER, "Anne: Ha."]
    world.source(*chat, "Sally: Well.", "Anne: I like to swim.", "Sally: I like to swim.", visibility="PUBLIC")
    for text in (RUNNING, TOKYO, LONG, "Ned hid the marble.", "Die Straße führt nach Łódź."):
        world.source(text, visibility="PUBLIC")
    return world


def shown(world, text, length=200, **more):
    fields = f"snippet(length: {length}) {{ text parts {{ text isMatch }} cutBefore cutAfter }}"
    asked = f"search(text: $text, mode: KEYWORD, first: 1, prefix: $prefix) {{ {fields} }}"
    (hit,) = world.canon(asked, text=("String!", text), prefix=("Boolean", more.get("prefix")))["search"]
    assert hit["snippet"]["text"] == "".join(part["text"] for part in hit["snippet"]["parts"])
    return hit["snippet"] | {"marked": [part["text"] for part in hit["snippet"]["parts"] if part["isMatch"]]}


def test_an_answer_is_found_by_the_question_before_it(town, find):
    assert ANSWER not in find(town, "name of the kitten", "KEYWORD")
    assert ANSWER in find(town, "name of the kitten")[:2]


@pytest.mark.parametrize("speaker", ["Anne", "Sally"])
def test_the_speaker_who_is_named_comes_first(town, find, speaker):
    assert find(town, f"Does {speaker} swim?", within=["PASSAGES"])[0] == f"{speaker}: I like to swim."


def test_a_turn_is_ranked_by_the_entity_that_speaks_it(town, find):
    town.scene("Tea", "Anne", "Tom", status="ACTIVE")
    said = {"Anne": "I collect red buttons.", "Tom": "I collect blue buttons."}
    for name, text in said.items():
        town.say("Tea", text, speaker="CHARACTER", entity=name)
    assert {name: find(town, f"What does {name} collect?", within=["TURNS"])[0] for name in said} == said


def test_an_irregular_verb_is_found_by_any_form(town, find):
    assert find(town, "hiding", "KEYWORD") == find(town, "hidden", "KEYWORD") == ["Ned hid the marble."]


@pytest.mark.parametrize("whole", ["universities were running", "happiness", "theoden was playing", "ドラゴン"])
def test_a_text_is_found_after_every_keystroke(town, find, embedded, whole):
    for end in range(1, len(whole) + 1):
        assert {RUNNING, TOKYO} & set(find(town, whole[:end], first=50, prefix=True)), whole[:end]
    assert embedded == []


def test_typing_gives_names_first_and_no_secret_one(town, find):
    public = ["Captain of the Guard", "Old Capstan Joe", "He wears a cap."]
    assert find(town.player(), "cap", prefix=True) == public
    assert find(town, "cap", prefix=True) == ["Capulet", *public]
    assert find(town, "captain of th", prefix=True) == find(town, "iron", prefix=True) == public[:1]
    assert find(town, "captain jo", prefix=True) == []


def test_a_name_is_offered_while_only_its_article_is_typed(town, find):
    for typed in ("th", "the", "The o"):
        names = find(town.seen_by("PLAYER", name=typed), typed, within=["ENTITIES"], prefix=True)
        assert (names[0], "The Owl" in names) == ("The Ox", False), typed


@settings(max_examples=15, derandomize=True)
@given(st.lists(st.text(max_size=4) | st.sampled_from([*'"\\/|(*?<#@&~', " OR ", "cap", "東"])).map("".join))
def test_any_text_can_be_typed(town, find, text):
    assert len(find(town, text, prefix=True)) <= 10


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("theoden plays chess", ["Théoden", "playing", "chess"]),
        ("東京タワー", ["東京タワー"]),
        ("ﾄﾞﾗｺﾞﾝ", ["ドラゴン"]),
        ("strasse lodz", ["Straße", "Łódź"]),
        ("hide", ["hid"]),
        ("ironhand", ["Captain of the Guard"]),
    ],
)
def test_a_snippet_marks_the_words_as_they_are_written(town, text, marked):
    assert shown(town, text)["marked"] == marked


def test_a_snippet_is_text_and_never_markup(town):
    assert shown(town, "chess")["text"] == RUNNING
    assert shown(town, "ironh", prefix=True)["text"] == "Captain of the Guard (Ironhand)"


def test_a_snippet_is_cut_between_words_around_the_best_match(town):
    snippet = shown(town, "tide smugglers lighthouse", 100)
    assert {"smuggler", "lighthouse", "tide"} == set(snippet["marked"])
    assert f" {snippet['text']} " in LONG
    assert (snippet["cutBefore"], snippet["cutAfter"]) == (True, True)


def test_a_snippet_of_an_unreasonable_length_is_refused(town):
    query = (
        'query($id: String!) { universe(ref: $id) { canon { search(text: "tide") { snippet(length: 0) { text } } } } }'
    )
    assert town.error(query, id=town.id) == "INVALID"


_TEXTS = st.lists(st.text(max_size=9) | st.sampled_from([" key ", " keys", "北京", "  ", "\n", "x" * 50])).map("".join)


@settings(derandomize=True)
@given(_TEXTS, _TEXTS, st.integers(20, 60))
def test_a_snippet_is_one_unaltered_stretch_within_its_length(text, asked, length):
    snippet = snippet_of(text, Sought(tuple(terms_of(asked))), length)
    joined = "".join(part for part, _ in snippet.parts)
    assert joined in text
    assert len(joined) <= length
    assert all(part for part, _ in snippet.parts)
    assert (joined == text) == (len(text) <= length) == (not snippet.cut_before and not snippet.cut_after)
