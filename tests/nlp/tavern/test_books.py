import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.activation import Activation
from nlp.errors import ReadError
from nlp.readers import tavern
from nlp.readers.files import File
from nlp.readers.tavern.native import native_entry
from nlp.readers.values import Ref
from tests.nlp.tavern.saved import as_json, book, card, entries, own_book, picture, read

UNUSUAL = {
    "key": ["tide", "/ebb(ing)?/i"],
    "keysecondary": ["moon"],
    "comment": "Tides",
    "content": "@@activate\n@@@depth 2\n{{char}} tells {{user}} of the tides.",
    "selectiveLogic": 2,
    "order": 7,
    "position": 4,
    "role": 1,
    "depth": 0,
    "probability": 12.5,
    "group": "sea, sky",
    "sticky": 3,
    "delayUntilRecursion": 2,
    "matchWholeWords": False,
    "characterFilter": {"isExclude": True, "names": ["mira"], "tags": []},
    "triggers": ["swipe"],
    "notYetInvented": [1, {"a": None}],
}


def lore(raw):
    return read(as_json("Sea.json", raw)).statements


def written(each):
    return native_entry(0, Activation.model_validate(each.activation), each.text)


def test_an_entry_is_context_that_creates_nothing_and_comes_back_whole():
    document = read(as_json("Sea.json", book(UNUSUAL)))
    (entry,) = document.statements
    assert (document.title, document.things, document.is_extracted, document.withholds) == ("Sea", (), False, False)
    assert (entry.text, document.passages[0].locator) == ("{{char}} tells {{user}} of the tides.", "Tides, entry 0")
    assert [entry.activation[name] for name in ("logic", "position", "role")] == ["NOT_ANY", "AT_DEPTH", "USER"]
    assert written(entry).items() >= UNUSUAL.items()


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.fixed_dictionaries(
        {"key": st.lists(st.from_regex(r"[a-zé月/,]{1,5}", fullmatch=True), max_size=3)},
        optional={
            **dict.fromkeys(("constant", "selective", "disable", "useProbability", "ignoreBudget"), st.booleans()),
            **dict.fromkeys(("caseSensitive", "matchWholeWords", "useGroupScoring"), st.none() | st.booleans()),
            **dict.fromkeys(("depth", "cooldown", "delay", "scanDepth", "groupWeight"), st.integers(0, 1000)),
            "order": st.integers(-(10**12), 10**12),
            "position": st.integers(0, 7),
            "selectiveLogic": st.integers(0, 3),
            "role": st.none() | st.integers(0, 2),
            "delayUntilRecursion": st.booleans() | st.integers(2, 9),
        },
    )
)
def test_any_settings_survive_the_round_trip(native):
    (first,) = lore(book(native))
    assert written(first).items() >= native.items()
    assert lore({"entries": {"0": written(first)}}) == (first,)


@pytest.mark.parametrize("wrap", [lambda own: own, lambda own: {"spec": "lorebook_v3", "data": own}])
def test_a_cards_book_is_read_as_sillytavern_converts_it(wrap):
    extensions = {"position": 5, "selectiveLogic": 3, "match_whole_words": True, "automation_id": "bell", "theirs": 1}
    full = {"secondary_keys": ["moon"], "insertion_order": 3, "position": "before_char", "use_regex": True}
    first, second = lore(wrap(own_book(full | {"extensions": extensions}, {"content": "Fog.", "enabled": False})))
    assert first.activation == {
        "keys": ["tide"],
        "secondaryKeys": ["moon"],
        "selective": False,
        "logic": "AND_ALL",
        "wholeWords": True,
        "order": 3,
        "position": "BEFORE_EXAMPLES",
        "extensions": {"automationId": "bell", "extensions": {"theirs": 1}},
    }
    assert (second.activation["enabled"], second.activation["position"]) == (False, "AFTER_CHARACTER")


NOVEL = {
    "lorebookVersion": 5,
    "entries": [
        {
            "keys": ["a", "b"],
            "text": "Tides.",
            "displayName": "Sea",
            "enabled": True,
            "contextConfig": {"budgetPriority": 4},
        }
    ],
}


@pytest.mark.parametrize(
    "file",
    [
        as_json("sea.lorebook", NOVEL),
        File("sea.png", picture(naidata=NOVEL)),
        as_json(
            "sea.json",
            {"kind": "memory", "entries": [{"keywords": ["a", "b"], "entry": "Tides.", "name": "Sea", "weight": 4}]},
        ),
        as_json(
            "sea.json",
            {"type": "risu", "data": [{"key": "a, b", "content": "Tides.", "comment": "Sea", "insertorder": 4}]},
        ),
        as_json(
            "sea.json", [{"key": "a,b,", "content": " Tides.\r\n", "comment": "Sea", "order": "4", "disable": "false"}]
        ),
    ],
)
def test_other_tools_books_give_the_same_entry(file):
    (entry,) = read(file).statements
    assert entry.text == "Tides."
    assert entry.activation.items() >= {"keys": ["a", "b"], "title": "Sea", "order": 4}.items()
    assert "enabled" not in entry.activation


def test_a_book_is_the_same_however_it_was_saved():
    clean = book({"comment": "Café", "key": ["Zoë"], "content": "Zoë {{// is unclosed"}, {"content": "Fog."})
    first = {"uid": 0.0, "comment": "Cafe\u0301\0", "key": "Zoe\u0308", "content": "\x1b[1mZoe\u0308 {{// is unclosed"}
    saved = {"entries": {"1": clean["entries"]["1"], "0": first}}
    assert read(as_json("Sea.json", saved)) == read(as_json("Sea.json", clean))
    assert lore(clean)[0].text == "Zoë {{// is unclosed"


def test_an_entry_names_its_subject_and_the_keys_that_are_names():
    raw = {"comment": "Place: Port Vey", "key": ["dock", "port vey", "Mira"], "content": "Mira has a dock in Port Vey."}
    (entry,) = lore(book(raw))
    assert (entry.subject, entry.involves) == (Ref("port vey"), (Ref("Mira"),))


def test_what_is_disabled_marked_or_a_comment_is_not_for_players():
    document = read(
        as_json(
            "Sea.json",
            book(
                {"content": "The secret: nobody knows it{{// it is {{char}}}}."},
                {"content": "Old.", "disable": True},
                {"content": "A spy.", "comment": "GM Notes"},
                {"content": "A mayor.\n**Secret:** a spy."},
            ),
        )
    )
    assert document.passages[0].text == "The secret: nobody knows it."
    assert [each.secret for each in document.passages] == [False, True, True, True]
    assert document.withholds


def test_odd_entries_are_reported_by_their_place_and_the_rest_goes_in():
    odd = (
        {"key": ["a"]},
        {"key": ["b"]},
        {"content": " "},
        {"content": "Fog.", "key": ["/(/"], "position": 9, "order": 5},
    )
    document = read(as_json("Sea.json", book(*odd)))
    assert [each.activation for each in document.statements] == [{"keys": ["a", "b"]}, {"keys": ["/(/"], "order": 5}]
    assert [notice[:32] for notice in document.notices] == [
        "Sea.json, entry 1: it repeats en",
        "Sea.json, entry 2: it has no tex",
        "Sea.json, entry 3: `position` wa",
        "Sea.json, entry 3: the key '/(/'",
    ]


def test_an_entry_too_long_for_a_claim_is_cut_and_loses_no_word():
    text = " ".join(f"Wave {number} breaks." for number in range(2_500))
    pieces = lore(book({"content": text, "key": ["wave"]}))
    assert " ".join(each.text for each in pieces) == text
    assert [(len(each.text) <= 20_000, each.activation) for each in pieces] == [(True, {"keys": ["wave"]})] * 3


def test_the_book_that_a_card_names_is_its_own_and_agrees_with_the_copy_inside():
    words = "{{char}} knows the tides."
    mira = as_json("mira.json", card(extensions={"world": "Sea"}, character_book=own_book({"content": words})))
    sea = as_json("worlds/Sea.json", book({"content": words, "order": 5}))
    outside, inside = read(sea, mira), read(mira, sea).statements[-1]
    assert outside.known_to == (Ref("Mira"),)
    assert [(each.text, each.activation) for each in (*outside.statements, inside)] == [
        ("Mira knows the tides.", {"order": 5})
    ] * 2
    assert entries(sea)[sea.name].digest != entries(sea, mira)[sea.name].digest


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ({"entries": {}}, "Sea.json is a lorebook with no entry"),
        ({"lorebookVersion": 1}, "Sea.json is a lorebook with no list"),
        (book({}, {"content": ["a"]}), "Sea.json, entry 1: its content should be text"),
        ({"entries": [{"key": [], "content": "Fog."}, 7]}, "Sea.json, entry 1: an entry should be an object"),
        (book(*[{}] * 10_001), "Sea.json has 10,001 entries"),
    ],
)
def test_a_bad_book_gets_one_line(raw, message):
    with pytest.raises(ReadError, match=message):
        lore(raw)


@pytest.mark.parametrize("raw", [{"name": "x", "description": "y"}, {"entries": ["Words."]}, {"entries": 3}, [], 7])
def test_other_json_is_not_ours(raw):
    assert not tavern.recognises(as_json("other.json", raw))
