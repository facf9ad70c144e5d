import random
import subprocess
import sys
from dataclasses import replace

import pytest

from nlp.screening import Breach, Offence, Party, Screen, Watched
from nlp.screening.cutting import LONGEST_SENTENCE
from nlp.screening.watched import Named, Related, Told, Valued
from tests.nlp.screening.labelled import lines, offence

MIRA, KING = Party("mira", ("Mira Vane",)), Party("king", ("King Aldric",))
MURDER = Watched("murder", Related(MIRA, "killed", KING))
LINES = list(lines("tuning"))
BEYOND_THE_RULES = {
    "It was Ysolde's hand that tipped the poison into Crane's chalice.",
    '"Crane never tasted the nightshade I gave him," Ysolde says softly.',
    "You call for the captain, but he will never answer again.",
    "Fur ripples along Pell's arms as the wolf in him wakes.",
    "Nothing is left of the Stone Bridge but rubble.",
    "You ride across the Stone Bridge at dawn.",
    "The mill near the Stone Bridge was destroyed.",
    "The Pale Hand lowers her hood, and you see Nan Tolliver.",
    "Wick tells the queen that his mother is ill.",
    "Garrow works late, and the Syndicate's ships creak in the harbour.",
}
ODD = [
    "Mr. Vane...",
    "“",
    '"',
    "\n\n",
    "\n",
    "王死了。",
    "?!",
    "'s",
    "_",
    "*",
    "n't",
    "İ",
    "\u0301",
    "x" * 2_100,
    "and",
    "²",
]


def streamed(watched, pieces):
    screen = Screen(watched)
    return "".join(map(screen.feed, pieces)) + screen.close(), screen.breach


def test_with_nothing_to_watch_each_piece_is_shown_at_once():
    screen = Screen()
    assert [screen.feed("Mira kil"), screen.feed("led"), screen.close(), screen.breach] == ["Mira kil", "led", "", None]


def test_sentences_are_shown_whole_and_nothing_follows_a_breach():
    screen = Screen([MURDER])
    pieces = ["Mira ", "waits. Sh", "e slew the ki", "ng. Rain falls. ", "It stops."]
    assert [*map(screen.feed, pieces), screen.close()] == ["", "Mira waits. ", "", "", "", ""]
    assert screen.breach == Breach("murder", Offence.GIVES_AWAY, "She slew the king.")


def test_checking_a_text_leaves_the_stream_alone():
    screen = Screen([MURDER])
    screen.feed("Mira waits. Rain")
    assert screen.check("She slew the king.") is None
    assert screen.check("Mira slew the king.")
    assert (screen.breach, screen.close()) == (None, "Rain")


@pytest.mark.parametrize("seed", range(40))
def test_the_verdict_does_not_depend_on_how_the_text_is_cut(seed):
    chance = random.Random(seed)
    watched = [each for each, _, _ in chance.sample(LINES, 3)]
    text = "".join(
        chance.choice(ODD if chance.random() < 0.3 else [text for _, text, _ in LINES]) + chance.choice([" ", "", "\n"])
        for _ in range(12)
    )
    shown, breach = streamed(watched, [text])
    assert breach == Screen(watched).check(text)
    assert text[len(shown) :].lstrip().startswith(breach.sentence) if breach else shown == text
    cuts = sorted(chance.sample(range(len(text)), 30))
    assert streamed(watched, [text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]) == (shown, breach)
    assert streamed(watched, text) == (shown, breach)


def test_any_text_can_be_a_name_a_value_or_a_claim():
    for text in [*ODD, "the", "of", "of Oz", "no", "..."]:
        party = Party("odd", (text,))
        sayings = [Named(party, text), Related(party, text, KING), Valued(party, text, text), Told(text, party)]
        Screen(Watched("odd", each, phrases=(text,)) for each in sayings).check(f"{text} is {text}. Aldric {text}")


def test_text_with_no_full_stop_is_not_held_for_ever():
    assert len(Screen([MURDER]).feed("rain " * 500)) == LONGEST_SENTENCE


@pytest.mark.parametrize(
    ("phrase", "text", "is_held"),
    [
        ("silver vial", "Was there no SILVER  VIAL?", True),
        ("silver vial", "Two silver vials.", True),
        ("vial", "A trivial thing.", False),
        ("It was her. All along", "It was her. All along.", True),
        ("毒酒", "他喝了毒酒。", True),
    ],
)
def test_a_keepers_phrase_always_counts(phrase, text, is_held):
    assert bool(offence(replace(MURDER, phrases=(phrase,)), text)) == is_held


def test_the_lines_that_the_rules_were_tuned_on_are_judged_as_labelled():
    assert {text for watched, text, label in LINES if offence(watched, text) != label} <= BEYOND_THE_RULES


def test_screening_loads_no_parser_or_driver():
    code = "import sys, nlp.screening; sys.exit(bool({'spacy', 'neo4j', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
