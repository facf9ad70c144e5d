import random

import pytest

from nlp.loose_ends.aims import aims_said, refusal_of
from nlp.loose_ends.finding import loose_ends, settling_line
from nlp.loose_ends.lines import Line, Transcript, Voice, matter_of


def gm(text):
    return Line(text)


def npc(text, who="Reeve"):
    return Line(text, Voice.CAST, who)


def player(text, who="Anne"):
    return Line(text, Voice.PLAYER, who)


FOUND = [
    (player("I promise I will bring your boat back."), "PROMISE"),
    (player("I’ll mend the roof, I swear."), "PROMISE"),
    (gm("The miller swears to repay the debt."), "PROMISE"),
    (gm('She leans in. "I need you to carry this letter to the abbot."'), "QUEST"),
    (npc("Find my daughter."), "QUEST"),
    (npc("If you catch the poacher, I will pay ten crowns."), "QUEST"),
    (player("We need to find out who poisoned the well."), "QUESTION"),
    (player("Who rang the drowned bell?"), "QUESTION"),
    (gm("Two ferrymen have gone missing since the thaw."), "HOOK"),
    (gm("There are rumours of wolves on the causeway."), "HOOK"),
    (npc("Beware the red tide."), "FORESHADOWING"),
]
PASSED_OVER = [
    gm("I need you to roll a saving throw."),
    gm('"I need you to make a stealth check," I say.'),
    gm("The smell of bread promises a good breakfast."),
    npc("Bring a warm coat."),
    player("I can't promise I will keep quiet."),
    player("I swear to god."),
    player("Why did you open the crate?"),
    player("Find my dice bag."),
]


@pytest.mark.parametrize(("line", "kind"), FOUND)
def test_a_loose_end_is_found_by_its_wording(line, kind):
    assert [each[0].kind for each in loose_ends([line])] == [kind]


@pytest.mark.parametrize("line", PASSED_OVER)
def test_rules_and_small_talk_are_no_loose_ends(line):
    assert loose_ends([line]) == []


def test_a_question_is_open_only_if_nobody_answers_it():
    asked = player("Who rang the drowned bell?")
    assert not loose_ends([asked, player("Hm.", "Tom"), npc("The sexton did.")])
    assert loose_ends([asked, npc("I don't know.")])


def test_repeats_are_one_but_two_people_make_two_promises():
    said = ["I promise I will mend the sluice gate.", "I swear I'll mend that gate."]
    found = loose_ends([*map(player, said), player(said[0], "Tom")])
    assert [[each.line for each in its] for its in found] == [[0, 1], [2]]


def test_later_lines_never_regroup_earlier_ones():
    chance, pool = random.Random(7), [line for line, kind in FOUND if kind != "QUESTION"] + PASSED_OVER
    for _ in range(20):
        lines, cut = chance.choices(pool, k=20), chance.randrange(20)
        earlier = [[each for each in its if each.line < cut] for its in loose_ends(lines)]
        assert list(filter(None, earlier)) == loose_ends(lines[:cut])


@pytest.mark.parametrize(
    ("text", "settles"),
    [("You recover the ledger from the mud.", True), ("You fail to recover the ledger.", False), ("A ledger.", False)],
)
def test_only_a_deed_that_is_done_looks_like_the_end(text, settles):
    assert bool(settling_line(Transcript([gm(text)]), "recover the ledger", [0])) == settles


def test_an_aim_needs_an_object_and_a_refusal_the_game_masters_own_voice():
    lines = [player("We should leave."), player("Let's go to the mill."), gm("You can't, the road is flooded.")]
    assert [each[0].line for each in aims_said(lines)] == [1]
    assert refusal_of(lines, 1)
    assert not refusal_of([lines[1], gm('"You can\'t go there," he says.')], 0)
    assert not refusal_of([lines[1], gm("You can't see much in the fog.")], 0)


def test_a_headline_stands_alone_and_keeps_a_promises_terms():
    said = ["But the floor was wet, and nobody knows who left the prints.", "So hide me, and I promise I will pay."]
    assert [each[0].headline for each in loose_ends([*map(npc, said)])] == [
        "Nobody knows who left the prints.",
        "Hide me, and I promise I will pay.",
    ]


def test_to_speak_of_its_date_is_not_to_touch_a_task():
    transcript = Transcript([gm("We sail before the spring tide."), gm("The founder cannot mend it.")])
    assert transcript.about(matter_of("find a founder to mend it before the next spring tide")) == [1]


def test_an_aim_leads_to_its_place_or_person_and_not_to_what_is_asked():
    lines = [player("We should ask the Sea what it wants."), player("I need to find out who is inside the Wall.")]
    assert [each[0].whither for each in aims_said(lines)] == ["the Sea ", "out "]
