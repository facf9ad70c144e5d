import pytest

from tests.worlds import character, clock, dated, location, move, relate, state

ANSWERS = {
    "Where is Anne Voss?": "Anne Voss is in The Quay, in Port Ellin.",
    "wheres anne": "Anne Voss is in The Quay, in Port Ellin.",
    "Who has the key?": "The Iron Key is with Anne Voss.",
    "Where was the Iron Key on Day 2?": "The Iron Key is in The Mint, in Port Ellin.",
    "Is Anne Voss in Port Ellin?": "Yes. Anne Voss is in The Quay, in Port Ellin.",
    "Is Anne Voss in the Mint?": "No. Anne Voss is in The Quay.",
    "Who is in Port Ellin?": "Old Wick is in Port Ellin. Anne Voss is in The Quay.",
    "Isn't Anne Voss in the Quay?": "Yes. Anne Voss is in The Quay.",
    "Is Old Rusty the Iron Key?": "Yes. The Iron Key is also known as Old Rusty.",
    "What is the capital of Far Isle?": "Skerry is in Far Isle, and its type is capital.",
    "What opens the vault?": "Only the Iron Key opens the vault.",
    "Who is in charge of the Guild?": "Anne Voss leads The Guild.",
    "How many members does the Guild have?": "Canon lists 2. Anne Voss is a member of The Guild. "
    "Sally Thorn is a member of The Guild.",
    "Who is King Bram's child?": "King Bram is parent of Sally Thorn.",
    "Is the Watch allied with the Guild?": "No. The Guild is an enemy of The Watch.",
    "Is Sally Thorn a member of the Watch?": "No. No longer so: Sally Thorn is a member of The Watch "
    "(from day 1 until day 2).",
    "When did Sally join the Guild?": "Sally Thorn is a member of The Guild (since day 2).",
    "Is King Bram alive?": "No. King Bram's health is dead.",
    "When did King Bram die?": "King Bram's health is dead (since day 4).",
    "Who is dead?": "King Bram's health is dead.",
    "When did Sally stop being a member of the Watch?": "No longer so: Sally Thorn is a member of The Watch "
    "(from day 1 until day 2).",
    "How many people live in Port Ellin?": "Port Ellin's population is 900.",
    "What goods does Port Ellin export?": "Port Ellin, exports: Salt, Whale Oil.",
    "Which places export whale oil?": "Port Ellin, exports: Salt, Whale Oil.",
    "Which god does the Watch worship?": "The Watch worships Old Wick.",
    "Is Anne Voss one of the Guild?": "Yes. Anne Voss is a member of The Guild.",
    "What is the Guild's motto?": "The Guild, Motto: Weigh twice.",
    "What does the Guild want?": "The Guild wants a second harbour.",
    "Who burned the granary?": "Anne Voss burned the granary to hide her debts.",
    "When did the Watch raid the Mint?": "The Watch raided the Mint (day 2).",
    "What happened on Day 2?": "The Watch raided the Mint (day 2).",
    "When is the toll due?": "“Pay the toll” falls due on day 9.",
    "What are the laws of this world?": "Iron rusts in a night.",
    "Who knows about the Hollow?": "The Hollow is known to Anne Voss.",
    "Does Sally know about the Hollow?": "No. Sally Thorn has not heard of The Hollow.",
    "Does Sally think King Bram is alive?": "Yes. As far as Sally Thorn knows: King Bram's health is alive.",
}
SILENCES = (
    "Is Old Wick in the Mint?",
    "Is Anne Voss in Far Isle?",
    "Who leads the Watch?",
    "Who is not a member of the Guild?",
    "Who is Sally Thorn's mother?",
    "Who is King Bram's parent?",
    "Does the Guild lead Anne Voss?",
    "Who poisoned the well?",
    "Who opened the vault?",
    "Is Old Wick King Bram?",
    "Who sank the ferry?",
    "Which places export oil?",
    "Who killed King Bram?",
    "Did Sally Thorn burn the granary?",
    "When did Anne Voss burn the granary?",
    "Where is Anne Voss's brother?",
    "Where is Anne Crow?",
    "What happened on Day 3?",
    "When did Sally stop being a member of the Guild?",
)


@pytest.mark.parametrize(("question", "text"), ANSWERS.items())
def test_canon_answers_and_cites(harbour, ask, question, text):
    answer = ask(harbour, question)
    assert answer["text"] == text
    assert all(each["citations"] for each in answer["sentences"])
    assert (answer["closest"], answer["writtenBy"]) == ([], None)


@pytest.mark.parametrize("question", SILENCES)
def test_what_only_looks_like_an_answer_is_none(harbour, ask, question):
    answer = ask(harbour, question)
    assert (answer["verdict"], answer["text"], answer["sentences"]) == ("NOT_SAID", "Canon does not say.", [])


def test_a_passage_is_offered_as_closest_and_never_as_the_answer(harbour, ask):
    answer = ask(harbour.player("Sally Thorn"), "When does the ferry leave?")
    assert answer["verdict"] == "NOT_SAID"
    assert [each["text"] for each in answer["closest"] if each["passage"]] == [
        "The ferry leaves at dawn, when the gulls are loudest."
    ]


def test_a_false_belief_cites_a_claim_that_is_past(harbour, ask):
    (sentence,) = ask(harbour, "Where does Sally think the Iron Key is?")["sentences"]
    assert sentence["text"] == "As far as Sally Thorn knows: The Iron Key is in The Mint, in Port Ellin."
    assert [each["claim"]["status"] for each in sentence["citations"]] == ["PAST", "CURRENT"]


def test_the_view_decides_the_answer(harbour, ask):
    views = ({}, {"as_of": 1}, {"at": "Day 3"}, {"known_to": "Sally Thorn"}, {"known_to": "Anne Voss"})
    assert [ask(harbour, "Is King Bram dead?", **view)["verdict"] for view in views] == ["YES", "NO", "NO", "NO", "YES"]


def test_a_death_is_remembered_after_a_return_to_life(world, ask):
    world.write(
        *(character("Dirk"), character("Edda"), clock("Day 9")),
        relate("Edda", "KILLED", "Dirk", details=dated("Day 3")),
        state("Dirk", "status", "dead", details=dated("Day 3")),
        state("Dirk", "status", "alive", details=dated("Day 7")),
    )
    verdicts = {"Did Dirk die?": "YES", "Is Dirk dead?": "NO", "When was Edda killed?": "NOT_SAID"}
    assert {question: ask(world, question)["verdict"] for question in verdicts} == verdicts
    assert ask(world, "When was Dirk killed?")["text"] == "Edda killed Dirk (since day 3)."


def test_a_player_is_answered_as_if_there_were_no_secrets(harbour, ask):
    """Commit 1 is the world without them."""
    sally = harbour.seen_by("PLAYER", "Sally Thorn", name="sally")
    for question in (
        "Where is the Hollow?",
        "Where is the Holow?",
        "What is in the Quay?",
        "Who knows about the Hollow?",
        "Who has the key?",
        "Does Anne Voss know about the Hollow?",
        "Where does Anne Voss think the Iron Key is?",
        "Who knows that King Bram is dead?",
        "What are King Bram's secrets?",
        "Is King Bram dead on Day 99?",
    ):
        assert ask(sally, question) == ask(sally, question, as_of=1), question


def test_an_undated_claim_is_not_passed_off_as_true_of_a_date(harbour, ask):
    dated, undated = (ask(harbour, f"Where was {name} on Day 2?")["notes"] for name in ("Anne Voss", "Old Wick"))
    assert undated == [*dated, "Canon gives no date for this, so it may not have been so then."]


def test_a_name_that_could_mean_two_is_not_guessed(harbour, ask):
    answer = ask(harbour, "Where is the gate?")
    assert (answer["verdict"], answer["candidates"]) == ("AMBIGUOUS", [{"name": "North Gate"}, {"name": "South Gate"}])
    assert ask(harbour, "Where is Anne Vos?")["candidates"] == [{"name": "Anne Voss"}]


def test_a_cut_list_says_so_and_is_counted_whole(harbour, ask):
    answer = ask(harbour, "How many places are in Port Ellin?", "first: 1")
    assert (answer["sentences"][0]["text"], answer["totalCount"]) == ("Canon lists 5.", 5)
    assert answer["notes"] == ["These are the first 1 of 5."]


def test_the_last_scene_is_the_last_that_the_viewer_knows(world, ask):
    world.write(character("Ida"), location("Hut"), move("Ida", "Hut"))
    world.mutate("storyCreate", universe=world.id, input={"title": "Tale"})
    for title, visibility in (("Supper", "PUBLIC"), ("Plot", "SECRET")):
        scene = {"title": title, "summary": "They talked.", "visibility": visibility}
        world.mutate("sceneCreate", universe=world.id, story="Tale", input=scene)
    answers = [ask(each, "What happened in the last session?") for each in (world, world.player("Ida"))]
    assert [each["sentences"][0]["text"] for each in answers] == ["Plot: They talked.", "Supper: They talked."]
    assert {each["verdict"] for each in answers} == {"UNCONFIRMED"}


@pytest.mark.parametrize(("question", "code"), [("?!", "INVALID"), ("who " * 200, "TOO_LARGE")])
def test_what_is_no_question_is_refused(harbour, question, code):
    query = "query($id: String!, $q: String!) { universe(ref: $id) { canon { ask(question: $q) { text } } } }"
    assert harbour.error(query, id=harbour.id, q=question) == code
