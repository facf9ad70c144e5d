import json
from random import Random

import pytest

from tests.graph.stories.tables import citing
from tests.play.chats.taverns import GREETING, IMPERSONATE, SUMMARISE, assistant, system, user, wander
from tests.scripted import failure
from tests.worlds import unique


def talk(tavern, count):
    for _ in range(count):
        tavern.send(f"I ask about page {len(tavern.chat)} of the ledger.")
    return tavern


def timelines(door):
    return len(door.scenes("timelines { title }")[0]["timelines"])


def test_only_what_was_said_is_recorded_once_in_a_scene_with_both(door):
    tavern = talk(door.tavern(note=(2, system("Keep it gloomy.")), after="Stay in character.", names=True), 2)
    tavern.window = 2
    tavern.send("ok")
    tavern.send("ok")
    assert door.texts() == tavern.texts
    speakers = [(each["speaker"], each["entity"]["name"]) for each in door.turns()]
    assert speakers[:3] == [("CHARACTER", "Hob"), ("PLAYER", "Anne"), ("CHARACTER", "Hob")]
    assert door.scenes("location { name } participants { name }") == [
        {"location": {"name": "Study"}, "participants": [{"name": "Anne"}, {"name": "Hob"}]}
    ]


def test_a_reroll_is_a_swipe_and_going_on_from_an_earlier_one_selects_it(door):
    tavern = talk(door.tavern(), 1)
    tavern.reroll()
    tavern.reroll()
    swipes = tavern.swipes
    assert (door.turns()[2]["swipes"], door.texts()) == (swipes, tavern.texts)
    assert swipes[1] not in door.call.prompt
    tavern.swipe_to(0)
    talk(tavern, 1)
    assert (door.turns()[2]["swipes"], door.texts()) == (swipes, tavern.texts)


def test_an_edit_edits_and_continue_extends(door):
    tavern = talk(door.tavern(), 3)
    ids = [each["id"] for each in door.turns()]
    tavern.edit(1, "Something else entirely.")
    tavern.edit(-1, "Hob shuts the book")
    tavern.go_on("and sighs.")
    assert [(each["id"], each["text"]) for each in door.turns()] == list(zip(ids, tavern.texts, strict=True))
    assert door.texts()[-1] == "Hob shuts the book and sighs."
    door.post(tavern.prompt(tavern.chat), " Twice.", continue_final_message=True)
    assert door.texts()[-1] == "Hob shuts the book and sighs. Twice."


def test_a_small_deletion_undoes_and_a_large_one_forks(door):
    tavern = talk(door.tavern(), 6)
    del tavern.chat[-2:], tavern.chat[-3]
    talk(tavern, 1)
    assert (door.texts(), timelines(door)) == (tavern.texts, 1)
    del tavern.chat[5:]
    tavern.send("Let us start that again.")
    assert (door.texts(), timelines(door)) == (tavern.texts, 2)
    tavern.edit(1, "A turn that both timelines have.")
    talk(tavern, 1)
    assert door.texts() == tavern.texts


def test_sealed_turns_neither_change_nor_repeat(door):
    door.game.set_up(sealEvery=2)
    tavern = talk(door.tavern(), 5)
    before = door.texts()
    tavern.edit(1, "I ask about nothing at all.")
    del tavern.chat[2]
    talk(tavern, 1)
    assert door.texts() == before + tavern.texts[-2:]
    del tavern.chat[4:]
    talk(tavern, 2)
    assert door.texts() == before[:8] + tavern.texts[-4:]


def test_a_turn_that_canon_cites_stays(door):
    tavern = talk(door.tavern(), 2)
    before = door.texts()
    door.game.write(citing(door.turns()[3], "I ask"))
    del tavern.chat[3:]
    tavern.send("Never mind that.")
    tavern.reroll()
    assert door.texts() == before[:4] + tavern.texts[-2:]


def test_a_clients_own_requests_are_answered_and_record_nothing(door):
    tavern = door.tavern()
    tavern.quietly(IMPERSONATE)
    assert "# Canon" in door.call.prompt
    assert door.scenes() == []
    talk(tavern, 1)
    before = door.turns()
    for instruction in (SUMMARISE, IMPERSONATE, "Which emotion is Hob showing?"):
        tavern.quietly(instruction)
        assert door.call.body["messages"][-1] == system(instruction)
    door.post([system(SUMMARISE), user("Anne: Hello.")])
    door.post([system("Name the mood."), user("\n".join(tavern.texts))])
    assert door.turns() == before


def test_a_reply_that_is_in_doubt_waits_for_the_next_history(door):
    tavern = door.tavern()
    door.post(tavern.prompt([*tavern.chat, user("Well?"), assistant("Hob says:")]), "Not today.")
    assert door.texts() == [GREETING, "Well?"]
    tavern.chat += [user("Well?"), assistant("He says that it is not today.")]
    talk(tavern, 1)
    assert door.texts() == tavern.texts


def test_a_turn_outlives_the_models_failure_and_is_not_recorded_twice(door):
    tavern = door.tavern()
    tavern.chat.append(user("Are you there?"))
    for _ in range(2):
        assert door.attempt(tavern.prompt(tavern.chat), failure(500)).status_code == 503
        assert door.texts() == tavern.texts
    tavern.retry()
    assert door.texts() == tavern.texts


def test_a_history_that_was_never_seen_is_recorded_once_even_after_its_scene_ends(door):
    tavern = door.tavern()
    tavern.chat += [(user, assistant)[at % 2](f"This is old line {at} of the chat.") for at in range(70)]
    talk(tavern, 2)
    assert door.texts() == tavern.texts
    door.game.do("sceneEdit", "id", scene=door.scenes()[0]["id"], input={"status": "COMPLETED"})
    talk(tavern, 2)
    assert (door.texts(), len(door.scenes())) == (tavern.texts, 2)


def test_a_new_chat_takes_nothing_from_the_last_and_greets_once(door):
    first, second = talk(door.tavern(), 3), door.tavern()
    second.send("A fresh start.", "Hob raises an eyebrow at you.")
    second.send("Yes, really.", "He shrugs, and puts down his pen.")
    assert door.texts() == first.texts + second.texts[1:]


@pytest.mark.parametrize("window", [None, 2])
def test_an_imported_chat_simply_continues(door, window):
    tavern = door.tavern(window=window)
    long = "\n\n".join(f"Paragraph {at} tells of the flood. " + "The water rose and rose. " * 20 for at in range(6))
    tavern.chat += [user("Tell me of the flood."), assistant("Must I, Anne?"), user("ok"), assistant(long)]
    lines = [
        {"name": "Anne" if each["role"] == "user" else "Hob", "is_user": each["role"] == "user", "mes": each["content"]}
        for each in tavern.chat
    ]
    file = {"name": "Hob.jsonl", "text": "\n".join(map(json.dumps, lines))}
    assert not door.game.mutate("sourceImport", universe=door.game.id, files=[file])["userErrors"]
    talk(tavern, 2)
    assert door.texts() == tavern.texts[5:]


def test_others_turns_in_the_scene_are_left_alone(door):
    tavern = talk(door.tavern(), 1)
    before = door.texts()
    door.game.say(door.scenes()[0]["id"], "Thunder shakes the house.")
    del tavern.chat[1:]
    door.as_(model="Marbles/narrator").post([user("I look out of the window.")], "It rains on the lawn.")
    tavern.send("Did you hear that?")
    others = ["Thunder shakes the house.", "I look out of the window.", "It rains on the lawn."]
    assert door.texts() == before + others + tavern.texts[-2:]
    assert "Thunder shakes the house." in door.call.prompt


def test_in_a_group_only_the_characters_own_lines_are_theirs(door):
    opening = [system("[Start a new group chat. Group members: Hob, Sally]"), user("Anne: Good evening.")]
    door.post([*opening, system("[Write the next reply only as Sally.]")], "Evening, miss.")
    door.post([*opening, assistant("Sally: Evening, miss."), system("[Write the next reply only as Hob.]")], "Hob: Hm.")
    said = [((each["entity"] or {}).get("name"), each["text"]) for each in door.turns()]
    assert said == [("Anne", "Good evening."), (None, "Sally: Evening, miss."), ("Hob", "Hm.")]


def test_a_request_takes_as_many_queries_late_in_a_chat_as_early(door):
    door.game.set_up(sealEvery=0)
    tavern, counts = door.tavern(), []
    for more in (10, 60):
        tavern.chat += [(user, assistant)[at % 2](f"Old line {at} of {more}.") for at in range(more)]
        talk(tavern, 1)
        names = []
        door.game.store.observers.append(lambda statement, _, names=names: names.append(statement.name))
        talk(tavern, 1)
        door.game.store.observers.pop()
        counts.append([name for name in names if name.split("/")[1] in ("chats", "stage", "stories")])
    assert counts[0] == counts[1]


def test_whatever_a_user_does_the_scene_comes_to_be_their_chat(door):
    door.game.set_up(sealEvery=6)
    tavern = talk(door.tavern(note=(3, system("Keep it gloomy."))), 1)
    for deed in wander(tavern, Random(8), 8, reach=2):
        assert door.texts() == tavern.texts, deed


def test_going_back_further_than_is_compared_repeats_nothing(door):
    tavern = door.tavern()
    tavern.chat += [(user, assistant)[at % 2](f"This is old line {at} of the chat.") for at in range(70)]
    before = talk(tavern, 1).texts
    del tavern.chat[5:]
    tavern.send("Let us go back to the beginning.")
    assert door.texts() == before + tavern.texts[-2:]


def test_a_keeper_speaks_as_the_storys_persona(door):
    game = door.game
    persona = game.mutate("personaCreate", "persona { id name }", input={"name": unique("Wren")})["persona"]
    game.set_up(persona=persona["id"])
    door.post([user("Hello.")])
    assert [each["entity"]["name"] for each in door.turns()] == [persona["name"], "Hob"]
