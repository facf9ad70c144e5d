from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlp.readers import transcripts
from nlp.readers.files import File

TURNS = [("GM", "The fog lifts."), ("Mira", "I look for the ship."), ("Tam", "Is it there?"), ("Mira", "We wait.")]
TALK = "".join(f"{name}: {text}\n" for name, text in TURNS)


def read(text):
    file = File("session.txt", text.encode())
    assert transcripts.recognises(file)
    return transcripts.read(file)


def added(text):
    return read(TALK + text).passages[len(TURNS) :]


def test_each_turn_is_a_passage_with_its_speaker_and_voice():
    document = read(TALK + "tam: Here is\nthe deal: we go.\n\nAt dawn.\nSystem: Tam rolled 4.\nTam: Fine.\n")
    assert [(each.speaker, each.voice, each.locator) for each in document.passages[:2]] == [
        *(("GM", "GM", "line 1"), ("Mira", "PLAYER", "line 2"))
    ]
    long, roll, _ = document.passages[4:]
    assert (long.text, long.locator) == ("Tam: Here is\nthe deal: we go.\nAt dawn.", "lines 5-8")
    assert (roll.voice, roll.is_prose) == ("SYSTEM", False)


@pytest.mark.parametrize(
    "shape",
    [
        "[2024-03-17 19:02] {}: {}",
        "2024-03-17T20:02:00+01:00 {}: {}",
        "17/03/2024, 19:02 - {}: {}",
        "[3/17/24, 7:02\u202fPM] {}: {}",
        "[17.03.2024 19:02] <{}> {}",
        "**{}** (17 Mar 2024 19:02): {}",
        "[March 17, 2024 at 7:02 pm]\xa0**{}:**\xa0{}\r\n",
    ],
)
def test_turns_read_the_same_however_they_are_stamped(shape):
    passages = read("\n".join(shape.format(*turn) for turn in TURNS)).passages
    assert [each.text for each in passages] == TALK.splitlines()
    assert {each.said_at for each in passages} == {datetime(2024, 3, 17, 19, 2, tzinfo=UTC)}


def test_a_bare_time_is_of_the_day_last_named():
    stamped = "[23:58] GM: Night.\n[23:59] Mira: I sleep.\n[00:01] GM: A knock.\n"
    assert [f"{each.said_at:%d %H:%M}" for each in read(f"Session 2 - 2024-03-17\n{stamped}").passages] == [
        *("17 23:58", "17 23:59", "18 00:01")
    ]
    first = read(stamped).passages[0]
    assert (first.said_at, first.locator) == (None, "line 1, 23:58")


@pytest.mark.parametrize(("date", "cause"), [("01/02/2024", "day or the month first"), ("2024-13-45", "not a date")])
def test_a_date_in_doubt_is_left_out_and_named_once(date, cause):
    document = read("".join(f"[{date} 19:02] {line}\n" for line in TALK.splitlines()))
    (notice,) = document.notices
    assert notice.startswith("session.txt, line 1: ")
    assert cause in notice
    assert [each.said_at for each in document.passages] == [None] * 4


def test_the_gm_is_known_by_a_tag_or_from_the_header():
    talk = TALK.replace("GM", "MATT") + "MATT: Dawn.\n"
    for text in (f"Date: today\nDM: Matt\n{talk}", talk.replace("MATT", "Matt (GM)", 1)):
        assert [each.voice for each in read(text).passages if each.speaker] == ["GM", *["PLAYER"] * 3, "GM"]


def test_speakers_are_only_doubtful_characters_and_a_part_that_is_played_less_so():
    document = read(TALK + "Sam (as Nott): I hide.\nALL: No!\nTam and Mira: Why?\nGM (as Narrator): Yes.\n")
    assert [(each.name, each.confidence) for each in document.things] == [("Mira", 0.3), ("Tam", 0.3), ("Nott", 0.45)]
    assert document.things[2].cite.quote == "Nott: I hide."


@pytest.mark.parametrize("line", ["Tam: ((brb))", "Tam (OOC): pizza", "Tam: OOC: brb", "Tam: /roll 1d20", "Tam: // hm"])
def test_talk_out_of_character_is_kept_but_is_not_story(line):
    assert [each.is_prose for each in added(f"{line}\nTam: ((hm)) I run.\n")] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        "GM (whispers to Mira): Tam is a spy.",
        "Mira (to GM): Is Tam a spy?",
        "(To Mira): Tam is a spy.",
        "[19:02] (From Mira): Tam is a spy.",
        "GM: /w Mira Tam is a spy.",
        "GM: He smiles. ||He is a spy.||",
        "GM notes: Tam is\na spy: beware.",
        "GM note: remember: Tam is a spy.",
        "Secret:Tam is a spy.",
        "GM Notes:\nTam: I am a spy.",
        "## Secrets\n### Tam\nA spy.",
    ],
)
def test_what_only_some_were_told_is_secret(text):
    passages = read(f"{TALK * 2}{text}\nSession 2\nMira: I wake.\n").passages
    assert {each.secret for each in passages if "spy" in each.text} == {True}
    assert not passages[-1].secret


def test_a_long_turn_is_cut_and_each_piece_has_its_speaker():
    pieces = added("GM: " + "The tide turns again and again. " * 100)
    assert len(pieces) > 2
    assert all(each.text.startswith("GM: The tide") and each.speaker == "GM" for each in pieces)


@pytest.mark.parametrize(
    "text",
    [
        'Name: Mira\nAge: 41\nQuote: "I never lose!"\n\nName: Tam\nAge: 19\nQuote: "Do you?"\n',
        "Hull: Oak.\nSails: Two.\nCrew: Nine.\n\nHull: Ash.\nSails: One.\nCrew: Who knows?\n",
        "Mira: harbour master\nTam: a smuggler\nOrm: a port\nVell: a city\n",
        "Q: Can I fly?\nA: No, you cannot.\nQ: Why?\nA: We said so.\n",
        "[19:02] INFO: up\n[19:03] ERROR: down\n[19:04] INFO: up\n",
        "GM: Matt\nPlayers: Sam, Liam\nDate: Friday\n\nWe went to Orm.\n",
        "# Orm\n\n" + "The port is old, and its people are older than they look.\n\n" * 5 + TALK,
        "He said: I will go.\nShe said: You will not.\nHe said: Why?\nShe said: We are late.\n",
        f"---\ntags: session\n---\n{TALK}",
        f"{TALK}%% Tam is a spy %%\n",
        "",
    ],
)
def test_sheets_notes_and_prose_are_not_transcripts(text):
    assert not transcripts.recognises(File("note.md", text.encode()))


@settings(max_examples=150)
@given(st.lists(st.sampled_from(["\n", "Tam", ": ", "(", ")", "[", "]", "99:99", "2024-03-17", " ", "||", "GM", "#"])))
def test_whatever_follows_leaves_the_turns_before_it_alone(parts):
    passages = transcripts.read(File("a.txt", f"{TALK}Tam: Yes.\n{''.join(parts)}".encode())).passages
    assert [each.text for each in passages[:4]] == TALK.splitlines()
    assert all(each.text.strip() for each in passages)
