import base64
import json
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.errors import ReadError
from nlp.readers import tavern
from nlp.readers.files import File
from nlp.readers.rules import Rules
from nlp.readers.tavern.card_data import card_key
from nlp.readers.values import Ref
from tests.nlp.tavern.saved import as_json, book, card, chunk, encoded, entries, own_book, picture, read, said, zipped

V3 = card(spec="chara_card_v3", group_only_greetings=[], extensions={"fav": True})
CHARX = zipped({"card.json": json.dumps(V3)})


@pytest.mark.parametrize(
    "file",
    [
        as_json("v1.json", {"name": "Mira", "description": "{{char}} sails.", "first_mes": "", "chat": "Mira - today"}),
        as_json("older.json", {"char_name": "Mira", "char_persona": "{{char}} sails."}),
        File("v2.txt", b"\xef\xbb\xbf" + as_json("", card(tags=None, scenario=None)).data),
        File("v2.png", picture(Chara=card())),
        File("both.png", picture(chara=card("Stale"), ccv3=V3)),
        File("squeezed.png", picture(chunk(b"zTXt", b"chara\0\0" + zlib.compress(encoded(card()))))),
        File("wide.png", picture(chunk(b"iTXt", b"chara\0\0\0en\0\0" + encoded(card()).rstrip(b"=")))),
        File("v3.zip", CHARX),
        File("risu.jpeg", b"\xff\xd8\xff\xe0 a picture \xff\xd9" + CHARX),
    ],
    ids=lambda file: file.name,
)
def test_every_version_and_wrapping_is_the_same_card(file):
    document = read(file)
    assert [(each.name, each.kind) for each in document.things] == [("Mira", "CHARACTER")]
    assert [(each.text, each.subject) for each in document.statements] == [("Mira sails.", Ref("Mira"))]
    assert document.known_to == (Ref("Mira"),)
    assert card_key(document.card) == card_key(read(as_json("plain.json", card())).card)


def test_only_what_is_said_of_the_character_becomes_lore():
    unsaid = dict.fromkeys(("creator_notes", "system_prompt", "post_history_instructions", "first_mes"), "Canary")
    raw = card(
        "Mira Vey",
        nickname="Skipper",
        description="<BOT> greets {{user}}.{{comment: Canary}}\r\n<START>",
        personality="dry",
        scenario="A storm.",
        character_book=own_book({"content": "{{Char}} fears fog.", "keys": ["{{char}}"]}),
        extensions={"theirs": [1]},
        **unsaid,
    )
    document = read(as_json("mira.json", raw))
    texts = ["Skipper greets {{user}}.", "Personality: dry", "Scenario: A storm.", "Skipper fears fog."]
    assert [each.text for each in document.statements] == texts
    assert document.statements[-1].activation["keys"] == [document.things[0].aliases[0].name] == ["Skipper"]
    assert "Canary" not in repr(document.passages)
    assert document.withholds
    assert document.card["data"].items() >= raw["data"].items()


@pytest.mark.parametrize(
    "marked",
    [
        "## GM Notes\nA spy.\n### Whose\nA spy.\n## Habits",
        "Secrets:\n\n- A spy.\n- A spy.\n",
        "<!-- A spy. -->",
        "%%spy%%",
    ],
)
def test_what_a_description_marks_as_secret_is_set_apart(marked):
    passages = read(as_json("mira.json", card(description=f"She sails.\n{marked}\nShe sings."))).passages
    shown = " ".join(each.text for each in passages if not each.secret)
    assert ("sails" in shown, "spy" in shown, "sings" in shown) == (True, False, True)
    assert any("spy" in each.text for each in passages)


def test_the_users_rules_say_what_else_is_secret_and_what_is_not():
    own = own_book({"comment": "Secrets", "content": "Known."}, {"comment": "The plot", "content": "Hidden."})
    file = as_json("mira.json", card(scenario="A trap.", tags=["Villain"], character_book=own))
    rules = Rules().marking(secret=["field:scenario", "heading:plot", "tag:villain"], public=["heading:Secrets"])
    (entry,) = tavern.entries([file], [], rules)
    assert [each.text for each in entry.read().passages if each.secret] == ["A trap.", "Hidden."]
    assert (entry.read().secret, read(file).secret) == (True, None)
    assert entry.digest != entries(file)[file.name].digest


def test_a_portrait_carries_no_card():
    def icons(uri):
        return card(
            assets=[{"type": "icon", "name": "other", "uri": "x"}, {"type": "icon", "name": "main", "uri": uri}]
        )

    inside = {"card.json": json.dumps(icons("embeded://assets/a.png")), "assets/a.png": picture(chara=card())}
    for file in (
        File("mira.png", picture(ccv3=icons("ccdefault:"))),
        File("mira.charx", zipped(inside)),
        as_json("mira.json", icons("data:image/png;base64," + base64.b64encode(picture()).decode())),
    ):
        (portrait,) = read(file).pictures
        assert (portrait.file.data, portrait.of, portrait.role) == (picture(), Ref("Mira"), "PORTRAIT")
    assert read(as_json("mira.json", icons("https://example.org/a.png"))).pictures == ()


def test_a_narrators_card_has_no_instance_and_keeps_its_lore():
    document = read(as_json("gm.json", card("Narrator")))
    assert (document.things, document.known_to, document.statements[0].subject) == ((), (), None)
    assert "no instance" in document.notices[0]


def test_a_picture_with_no_card_is_not_ours():
    file = File("map.png", picture(chunk(b"tEXt", b"character\0Mira")))
    assert not tavern.recognises(file)
    assert str(tavern.no_card(file)).startswith("map.png is a picture with no character card")


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (File("a.png", picture(chara=card())[:-40]), "The `chara` chunk of a.png is cut short"),
        (File("a.png", picture(chunk(b"tEXt", b"ccv3\0e30xx"))), "The `ccv3` chunk of a.png is damaged"),
        (File("a.png", picture(chunk(b"tEXt", b"chara\0" + base64.b64encode(b"{\n,")))), "not valid JSON.*line 2"),
        (File("a.png", picture(chunk(b"zTXt", b"chara\0\0" + zlib.compress(bytes(2**25 + 1))))), "more than 32 MB"),
        (File("a.png", picture(chara={"level": 3})), "a.png is not a character card"),
        (File("a.charx", zipped({"inner/card.json": "{}"})), "a.charx has no card.json at its top"),
        (File("a.charx", CHARX[:-30]), "a.charx is a damaged"),
        (as_json("a.json", card(" ")), "a.json is a character card with no name"),
        (as_json("a.json", card(scenario=["x"])), "`scenario` should be text"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_card_gets_one_line_and_sinks_no_other(file, message):
    found = entries(file, as_json("good.json", card()))
    with pytest.raises(ReadError, match=message):
        found[file.name].read()
    assert found["good.json"].read().title == "Mira"


def places(value, path=()):
    yield path
    for key, each in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from places(each, (*path, key))


def spoilt(value, path, junk):
    if not path:
        return junk
    copy = value.copy()
    copy[path[0]] = spoilt(value[path[0]], path[1:], junk)
    return copy


WHOLE = [
    card(
        nickname="M",
        tags=["a"],
        extensions={"world": "b"},
        assets=[{"type": "icon", "name": "main", "uri": "x"}],
        character_book=own_book({"id": 1, "position": "x", "extensions": {"role": 0, "display_index": 1}}),
    ),
    book({"key": ["a"], "comment": "b", "role": 0, "order": 1, "disable": False, "triggers": [], "displayIndex": 0}),
    said("Mira", "Hello.", swipes=["a"], swipe_id=0, extra={"type": "narrator"}),
]
JUNK = [None, True, -1, 10**400, 1.5, "", "\0", "/[/", "9" * 3000, [], [[]], [None, 1], {}, {"a": {}}]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from([spoilt(each, path, junk) for each in WHOLE for path in places(each) for junk in JUNK]))
def test_any_value_anywhere_is_read_or_refused_by_name(raw):
    file = as_json("spoilt.jsonl", raw)
    try:
        assert not tavern.recognises(file) or read(file).passages
    except ReadError as error:
        assert file.name in str(error)  # noqa: PT017 - either outcome is right
