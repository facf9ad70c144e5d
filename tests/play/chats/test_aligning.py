"""Reading and aligning histories, with a list for a transcript."""

from random import Random

import pytest

from play.chats import anchors
from play.chats.aligning import align
from play.chats.histories import Ask, Names, history_of
from play.chats.said import Kept
from tests.play.chats.taverns import (
    CONTINUE,
    GREETING,
    IMPERSONATE,
    SUMMARISE,
    Tavern,
    assistant,
    system,
    user,
    wander,
)

NAMES = Names({"anne"}, {"hob"})
NOTE = "[Author's note: keep it gloomy.]"
SETTINGS = {
    "plain": {},
    "no greeting": {"greeting": None},
    "a note at depth": {"note": (4, system("Keep it gloomy."))},
    "a note as the user": {"note": (2, user(NOTE))},
    "instructions after": {"after": "Stay in character, and do not summarize."},
    "names": {"names": True},
}


class Transcript:
    def __init__(self):
        self.turns = []

    @property
    def texts(self):
        return [text for _, text in self.turns]

    def post(self, messages, reply):
        history = history_of(messages, NAMES)
        plan = align([Kept(*each, is_free=True) for each in self.turns[-60:]], history)
        old, recent = self.turns[:-60], self.turns[-60:]
        for at, said in plan.reworded.items():
            recent[at] = (said.is_user, said.text)
        recent = [each for at, each in enumerate(recent) if at not in plan.dropped]
        self.turns = [*old, *recent, *((each.is_user, each.text) for each in plan.added)]
        if plan.is_sure and history.ask is Ask.CONTINUE:
            self.turns[-1] = (False, f"{self.turns[-1][1]} {reply}")
        elif plan.is_sure:
            self.turns[len(self.turns) - plan.rerolls :] = [(False, reply)]


def chatting(**settings):
    transcript = Transcript()
    return transcript, Tavern(transcript.post, **settings)


@pytest.mark.parametrize("settings", SETTINGS.values(), ids=SETTINGS)
def test_whatever_a_user_does_the_transcript_comes_to_be_their_chat(settings):
    for seed in range(12):
        transcript, tavern = chatting(**settings)
        tavern.send("Good evening, Hob, and what a night.")
        for deed in wander(tavern, Random(seed), 25):
            # Two in a row from one side wait until they are deeper than a note would be.
            if transcript.texts != tavern.texts:
                assert deed in ("cut", "pluck"), (seed, deed)
                for number in range(4):
                    tavern.send(f"I wait for the clock to strike {number}, {len(tavern.chat)}.")
            assert transcript.texts == tavern.texts, (seed, deed)


@pytest.mark.parametrize("merging", ["merge", "strict"])
@pytest.mark.parametrize("depth", [0, 1, 2, 4])
def test_notes_that_were_run_into_messages_are_no_part_of_turns(merging, depth):
    transcript, tavern = chatting(merging=merging, note=(depth, system(NOTE)), after="[Stay in character.]")
    for number in range(6):
        tavern.send(f"I ask about page {number}.")
        tavern.quietly(SUMMARISE)
        tavern.reroll()
        assert transcript.texts == tavern.texts


def test_an_unmarked_instruction_that_was_run_in_lasts_only_until_the_next_request():
    transcript, tavern = chatting(merging="strict", after="Stay in character.")
    for number in range(4):
        tavern.send(f"I ask about page {number}.")
        assert transcript.texts[:-2] == tavern.texts[:-2]


def test_messages_that_the_client_ran_together_stay_apart():
    transcript, tavern = chatting(merging="strict")
    tavern.send("Is anybody there?")
    transcript.turns.append((False, "He coughs into his sleeve."))
    tavern.chat.append(assistant("He coughs into his sleeve."))
    tavern.send("Bless you.")
    assert transcript.texts == tavern.texts


@pytest.mark.parametrize("role", [user, assistant])
@pytest.mark.parametrize("depth", [0, 1, 2, 3, 4])
def test_a_note_that_looks_like_a_message_is_never_a_turn(role, depth):
    transcript, tavern = chatting()
    for number in range(12):
        tavern.note = (depth, role("Keep the mood gloomy.")) if number > 2 else None
        tavern.send(f"I ask about page {number}.")
        assert transcript.texts == tavern.texts[: len(transcript.texts)]
    assert len(transcript.texts) >= len(tavern.texts) - 7


@pytest.mark.parametrize("greeting", [GREETING, None])
def test_the_same_words_again_are_another_turn(greeting):
    transcript, tavern = chatting(greeting=greeting)
    for _ in range(45):
        tavern.send("ok", "Hm.")
    assert transcript.texts == tavern.texts


def test_a_long_chat_is_compared_only_at_its_end():
    history = history_of([(user, assistant)[at % 2](f"Line {at}.") for at in range(5_001)], NAMES)
    kept = [Kept(each.is_user, each.text, is_free=True) for each in history.said[-61:-1]]
    assert len(anchors._window(kept, history.said)) == 81
    assert [each.text for each in align(kept, history).added] == ["Line 5000."]


@pytest.mark.parametrize(
    ("last", "ask"),
    [
        ([user("Well?")], Ask.REPLY),
        ([user("Well?"), system("Stay in character.")], Ask.REPLY),
        ([system("[Write the next reply only as Hob.]")], Ask.REPLY),
        ([system(CONTINUE), system("Stay in character.")], Ask.CONTINUE),
        ([system("[Continue the following message. Do not include ANY parts of it: Yes.]")], Ask.CONTINUE),
        ([], Ask.OPEN_ENDED),
        ([system("Which emotion is Hob showing?")], Ask.UNKNOWN),
        ([system("[Write the next reply only as Hob.]"), system("Which emotion?")], Ask.UNKNOWN),
        ([user("Well?"), system(SUMMARISE)], Ask.QUIET),
        ([user("Well?"), system(f"Stay in character.\n{IMPERSONATE}")], Ask.QUIET),
        ([user("Summarize our conversation in ten words.")], Ask.QUIET),
        ([user("[Pause your roleplay. Describe the room.]")], Ask.QUIET),
    ],
)
def test_what_is_asked_for_is_read_from_the_end(last, ask):
    assert history_of([system("A card."), user("Hello?"), assistant("Yes."), *last], NAMES).ask is ask


def test_a_prompt_that_is_all_one_message_has_no_turns():
    history = history_of([user("A card.\n\n[Start a new Chat]\n\nHob: Yes?\n\nAnne: Hello.")], NAMES)
    assert (history.said, history.ask) == ([], Ask.UNKNOWN)


def test_a_users_own_brackets_and_colons_are_their_words():
    texts = ["Note: I am late.", "Yes.", "[opens the door]", "A draught.", "[Next Day]"]
    history = history_of([(user, assistant)[at % 2](text) for at, text in enumerate(texts)], NAMES)
    assert [each.text for each in history.said] == texts
