import random
import re

import pytest
from markdown_it import MarkdownIt

from nlp.recapping import findings
from nlp.recapping.events import key_events
from nlp.recapping.lines import Line, Voice, sentences_of
from nlp.recapping.openings import parted, retold
from nlp.recapping.tidying import tidied
from nlp.recapping.writing import Entry, Part, as_markdown, discord_length, for_discord

MARKS = [*"*_`~|#>-+=[]()!&\\<@:.1 a\n", "@everyone", "@here", "<@1>", "<@&2>", "<#3>", "</x:4>", "https://a.b", "😀"]


def told(*texts):
    return sentences_of([each if isinstance(each, Line) else Line(str(at), each) for at, each in enumerate(texts)])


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
    picks = key_events(told(*lines), ["Wren"])
    assert [each.text for each in picks] == ["The party arrive at the gates of Harrow Keep.", *plot[1:]]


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


def test_a_fight_is_told_by_its_foe_and_its_end():
    blows = [Line("", "I attack the cave troll with my bonus action.", Voice.PLAYER, "Wren")] * 30
    end = ("How do you want to do this?", "The troll topples over the edge and is dead.")
    picks = key_events(told(*chatter(200), "A huge creature emerges from the pool.", *blows, *end), ["Wren"])
    assert [each.text for each in picks] == [
        "The party fight the cave troll. A huge creature emerges from the pool.",
        end[1],
    ]
