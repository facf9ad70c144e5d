import random
import re

import pytest
from markdown_it import MarkdownIt

from nlp.recapping import findings
from nlp.recapping.accounts import account_of
from nlp.recapping.beats import Cast
from nlp.recapping.events import key_events
from nlp.recapping.lines import Line, Voice, sentences_of
from nlp.recapping.openings import parted, retold
from nlp.recapping.tidying import tidied
from nlp.recapping.writing import Entry, Part, as_markdown, discord_length, for_discord

MARKS = [*"*_`~|#>-+=[]()!&\\<@:.1 a\n", "@everyone", "@here", "<@1>", "<@&2>", "<#3>", "</x:4>", "https://a.b", "😀"]
CAST = Cast({"Wren": "Wren", "Tam": "Tamsin"}, {"Marta": "Marta", "Odo": "Odo"}, {"Mill": "Mill", "Quay": "Quay"})


def told(*texts):
    return sentences_of([each if isinstance(each, Line) else Line(str(at), each) for at, each in enumerate(texts)])


def says(who, text):
    return Line("", text, Voice.PLAYER, who)


def events(*lines):
    return key_events(told(*chatter(200), *lines), CAST)


def chatter(count):
    return [Line("", "I think that we should have snacks.", Voice.PLAYER, "Wren")] * count


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("Okay, so you guys make your way to the Mill.", "The party make their way to the Mill."),
        ("You watch as the the bridge (crash) falls.", "The bridge falls."),
        ("You're all safe, and you guys rest.", "The party are all safe, and they rest."),
        ("You stab the guard.", "You stab the guard."),
        ("Wren, you see a door.", "Wren, you see a door."),
        ("And then the-- no, wait.", None),
        ("Stepping into the hall, lamps burning.", None),
        ("What do you want to do?", None),
    ],
)
def test_speech_is_tidied_and_fragments_are_dropped(spoken, written):
    assert tidied(told(spoken)[0]) == written


def test_a_long_game_is_covered_in_order_without_its_chatter_or_its_rolls():
    plot = [
        "You guys arrive at the gates of Harrow Keep.",
        "The soldiers arrest the miller and put shackles on him.",
        "The old baron is killed and the tower is destroyed.",
    ]
    lines = [line for each in plot for line in (*chatter(100), "Roll a check to escape the dead.", each)]
    picks = key_events(told(*lines), CAST)
    assert [each.text for each in picks] == ["The party go to Harrow Keep.", *plot[1:]]


def test_what_the_game_master_recalls_belongs_to_the_game_before():
    opening = "Last we left off, the miller was arrested. And that is where we left off. The gates open at dawn."
    recalled, own = parted(told(opening, *chatter(5)))
    assert own[0].text == "The gates open at dawn."
    assert [each.text for each in retold(recalled, told("The miller is arrested."))] == ["The miller was arrested."]
    assert retold(recalled, told("A dragon burns down a ship.")) == []


def test_to_be_spoken_of_is_not_to_be_met():
    sentences = told('Marta says, "Odo is far away."', "You hear tell of Odo.", '"My name is Ilse."')
    assert list(findings.people(sentences, ["Marta", "Odo"])) == ["Marta", "Ilse"]


def test_users_text_stays_text_in_markdown():
    chance, parser = random.Random(1), MarkdownIt().enable(["table", "strikethrough"])
    for _ in range(300):
        text = "".join(chance.choices(MARKS, k=8)) + "x"
        tokens = parser.parse(as_markdown(text, [Part(None, [Entry(text, 1)], " "), Part("Loot", [Entry(text, 1)])]))
        inline = [[(child.type, child.content) for child in each.children] for each in tokens if each.children]
        line = " ".join(text.split())
        assert inline == [[("text", each)] for each in (line, line, "Loot", line)]


def test_discord_gets_whole_items_within_its_limit_and_no_mention():
    chance = random.Random(2)
    for _ in range(10):
        entries = [Entry("".join(chance.choices(MARKS, k=30)) + " end.", chance.random()) for _ in range(40)]
        message = for_discord("@everyone" * 500, [Part("Events", [*entries, Entry("The chief thing end.", 2)])])
        assert 1_700 < discord_length(message) <= 2_000
        assert not re.search(r"[@<](?!\u200b)|://", message)
        assert all(line.endswith(" end.") for line in message.splitlines()[3:])
        assert "The chief thing" in message


def test_a_fight_is_told_by_its_foe_who_fell_and_whose_blow_ended_it():
    blows = [says("Wren", "I attack the cave troll with my bonus action.")] * 30
    falls = (says("Wren", "If it hits, I'm unconscious."), "Tam goes down.")
    end = ("How do you want to do this?", says("Tamsin", "Yes!"), says("Wren", "I run it through."), "It falls dead.")
    picks = events("A huge creature emerges from the pool.", *blows, *falls, *end)
    assert [each.text for each in picks] == [
        "A huge creature emerges from the pool.",
        "The party fight the cave troll.",
        "Tamsin goes down.",
        "Wren lands the killing blow on the cave troll.",
    ]
    last = account_of(picks)[-1]
    assert last.text == "Tamsin goes down; Wren lands the killing blow on the cave troll."
    assert {"Tam goes down.", "I run it through."} <= {each.text for each in (last.source, *last.also)}


def test_a_summary_tells_where_they_went_and_whom_they_talked_with_about_what():
    talk = ['Marta says, "Odo is gone."', says("Wren", "Where is Odo?"), '"Far off."', says("Wren", "Why?"), '"Ask."']
    places = ("You all make your way to the Mill.", "If you head to the castle, beware.", "You arrive at the Quay.")
    assert [each.text for each in account_of(events(*places, *talk))] == [
        "The party go to the Mill and the Quay.",
        "They talk with Marta about Odo.",
    ]


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ('Marta says, "I want you to find the missing ring."', ["Marta: “I want you to find the missing ring.”"]),
        (
            'A hand waves at Marta. "You are all under arrest here."',
            ["The party hear: “You are all under arrest here.”"],
        ),
        ('"I take the blame for the missing ring."', []),
        ("It falls to the ground and is dead.", []),
        ("Some sort of a tower that has been destroyed.", []),
    ],
)
def test_a_transcript_is_quoted_only_where_it_stands_alone(spoken, written):
    assert [each.text for each in events(spoken)] == written


def test_a_meal_is_no_decision_and_a_pouch_of_flesh_no_loot():
    lines = [says("Wren", "Let's go get breakfast at the Mill."), says("Wren", "Let's go ask Marta at the Quay.")]
    sentences = told(
        *chatter(200), *lines, "Marta has breakfast at the Quay by the Mill.", "You find a pouch of flesh."
    )
    assert [each.source.line for each in findings.decisions(sentences, CAST, 6)] == lines[1:]
    assert findings.loot(sentences, CAST.party, 6) == []
