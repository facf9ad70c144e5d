import json
from datetime import UTC, datetime

import pytest

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.tavern.messages import sent_at
from nlp.readers.values import Ref
from tests.nlp.tavern.saved import chat, entries, read, said

START = (said("Mira", "Welcome, {{user}}."), said("Tam", "Where to?", 1))


def messages(document):
    return [each for each in document.passages if each.speaker]


def test_a_message_is_evidence_in_the_swipe_that_was_chosen():
    document = read(
        chat(
            "Voyage.jsonl",
            *START,
            said(
                "Mira",
                "<think>Canary</think>North.",
                swipes=["Canary", "North"],
                swipe_id=1,
                extra={"reasoning": "Canary"},
            ),
            said("Tam", "Hidden from the model.", is_system=True),
            said("SillyTavern System", "Canary", is_system=True, extra={"type": "help"}),
            said("System", "A gale rises.", extra={"type": "narrator"}),
            said("Note", "She lies.", is_system=True, extra={"type": "comment"}),
            said("Mira", None, swipes=["Canary", "Hold on."], swipe_id=1),
        )
    )
    assert [(each.locator, each.speaker, each.voice, each.text, each.secret) for each in messages(document)] == [
        ("message #0", "Mira", "SYSTEM", "Welcome, Tam.", False),
        ("message #1", "Tam", "PLAYER", "Where to?", False),
        ("message #2", "Mira", "SYSTEM", "North.", False),
        ("message #3", "Tam", "PLAYER", "Hidden from the model.", False),
        ("message #5", "System", "GM", "A gale rises.", False),
        ("message #6", "Note", "PLAYER", "She lies.", True),
        ("message #7", "Mira", "SYSTEM", "Hold on.", False),
    ]
    assert document.passages[1].said_at == datetime(2023, 6, 19, 14, 1, tzinfo=UTC)
    assert document.known_to == tuple(each.ref for each in document.things) == (Ref("Mira"), Ref("Tam"))
    assert document.withholds


def test_a_chat_is_the_same_without_a_header_and_however_it_was_saved():
    whole = chat("a.jsonl", *START)
    bare = whole.data.partition(b"\n")[2]
    for file in (File("a.jsonl", bare), File("a.txt", b"\xef\xbb\xbf" + whole.data.replace(b"\n", b"\r\n\r\n"))):
        assert read(file) == read(whole)
    assert read(File("a.json", json.dumps(START, indent=2).encode())) == read(whole)


def test_a_long_message_is_cut_and_a_nameless_persona_is_nobody():
    text = " ".join(f"Wave {number} breaks." for number in range(100))
    document = read(chat("a.jsonl", said("You", text, is_user=True), said("User", "Hi.", is_user=True)))
    parts = document.passages[:-1]
    assert [each.locator for each in parts] == [f"message #0, part {part}" for part in (1, 2, 3)]
    assert (" ".join(each.text for each in parts), document.things) == (text, ())


@pytest.mark.parametrize(
    "written",
    [
        1687184400000,
        "1687184400000",
        1687184400,
        "June 19, 2023 2:20pm",
        "Jun 19, 2023 2:20 PM",
        "2023-6-19 @14h 20m 00s 0ms",
        "2023-6-19@14h20m00s",
        "2023-06-19@14h20m00s000ms",
        "2023-06-19T14:20:00.000Z",
        "2023-06-19T16:20:00+02:00",
    ],
)
def test_every_form_of_date_is_read(written):
    assert sent_at(written) == datetime(2023, 6, 19, 14, 20, tzinfo=UTC)


def test_a_date_that_would_be_a_guess_is_left_out_and_reported():
    document = read(chat("a.jsonl", said("Mira", "Hi.", send_date="01/02/2024")))
    assert document.passages[0].said_at is None
    assert document.notices[0].startswith("a.jsonl, line 2: '01/02/2024'")


def test_a_branch_does_not_repeat_what_its_parent_has():
    parent = chat("Voyage.jsonl", *START, said("Mira", "North.", 2))
    branch = chat("Branch 1.jsonl", *START, said("Oso", "South.", 3), main_chat="Voyage")
    twig = chat("Branch 0.jsonl", *START, said("Oso", "South.", 3), said("Oso", "Far.", 4), main_chat="Branch 1")
    mark = chat("Checkpoint.jsonl", *START, main_chat="Voyage")
    other = chat("Wreck.jsonl", START[0], said("Tam", "Help!", 1))
    found = entries(twig, branch, mark, parent, other)
    numbers = {name: [each.locator[-1] for each in messages(entry.read())] for name, entry in found.items()}
    assert list(numbers.values()) == [["3"], ["2"], [], ["0", "1", "2"], ["0", "1"]]
    assert found[branch.name].read().known_to == (Ref("Mira"), Ref("Tam"), Ref("Oso"))
    assert len(messages(read(branch))) == 3
    assert entries(branch)[branch.name].digest != found[branch.name].digest


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (File("a.jsonl", chat("", *START).data[:-9]), r"a.jsonl, line 3, is not valid JSON: .* at column \d+"),
        (chat("a.jsonl", START[0], {"name": "Tam"}), "a.jsonl, line 3, is not a message"),
        (File("a.jsonl", chat("", *START).data.replace(b"Where", b"O\xf9")), r"a.jsonl is not UTF-8 text \(line 3\)"),
        (chat("a.jsonl"), "a.jsonl is a chat with no messages"),
    ],
)
def test_a_broken_chat_names_its_line(file, message):
    with pytest.raises(ReadError, match=message):
        read(file)
