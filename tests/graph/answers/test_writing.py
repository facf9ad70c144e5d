import pytest

from tests.scripted import Scripted, failure
from tests.worlds import Client, unique


@pytest.fixture(scope="module")
def server():
    with Scripted() as server:
        yield server


@pytest.fixture(scope="module")
def model(store, server):
    """The argument that names its connection."""
    given = {"name": unique("Model"), "url": server.url, "model": "scripted"}
    made = Client(store).mutate("modelConnectionCreate", "connection { id }", input=given)["connection"]
    yield f'connection: "{given["name"]}"'
    Client(store).mutate("modelConnectionDelete", connection=made["id"])


def says(*sentences):
    return {"sentences": [{"text": text, "cites": cites} for text, *cites in sentences]}


def test_what_is_uncited_or_invented_is_dropped(harbour, ask, server, model):
    server.says(
        says(
            ("The Guild follows Anne Voss.", "c1"),
            ("The Guild is rich.",),
            ("The Guild is old.", "c99"),
            ("The Guild answers to Duke Orsino.", "c1"),
            ("The Guild has 40 ships.", "c1"),
            ("Orsino leads the Guild.", "c1"),
        )
    )
    answer = ask(harbour, "Who leads the Guild?", model)
    assert (answer["text"], answer["writtenBy"]) == ("The Guild follows Anne Voss.", "scripted")
    assert [each["text"] for each in answer["sentences"][0]["citations"]] == ["Anne Voss leads The Guild."]
    assert answer["notes"][0].endswith(": 5.")


def test_a_denial_that_nothing_cited_has_is_dropped(harbour, ask, server, model):
    server.says(says(("Anne Voss does not lead the Guild.", "c1")))
    assert ask(harbour, "Who leads the Guild?", model)["text"] == "Anne Voss leads The Guild."


def test_an_answer_from_a_passage_is_unconfirmed_and_the_model_sees_only_the_view(harbour, ask, server, model):
    server.says(says(("The ferry leaves at dawn.", "e1")))
    answer = ask(harbour, "When does the ferry leave?", model, known_to="Sally Thorn")
    assert (answer["verdict"], answer["closest"]) == ("UNCONFIRMED", [])
    assert "gulls" in server.calls[0].prompt
    assert "saffron" not in server.calls[0].prompt


@pytest.mark.parametrize("reply", [failure(400), "Not JSON.", says()])
def test_a_model_that_gives_nothing_leaves_the_graphs_answer(harbour, ask, server, model, reply):
    server.says(reply)
    answer = ask(harbour, "Who leads the Guild?", model)
    assert (answer["text"], answer["writtenBy"]) == ("Anne Voss leads The Guild.", None)
    assert "the graph's own" in answer["notes"][0]


def test_a_model_cannot_overturn_a_yes_or_a_no(harbour, ask, server, model):
    server.says(says(("King Bram is alive.", "c1")))
    assert ask(harbour, "Is King Bram alive?", model)["text"] == "No. King Bram's health is dead."
    assert server.calls == []


def test_without_a_model_the_graph_answers(harbour, ask):
    answer = ask(harbour.seen_by("PLAYER", "Old Wick", name="wick"), "Who leads the Guild?", "withModel: true")
    assert answer["text"] == "Anne Voss leads The Guild."
    assert answer["notes"][0].startswith("No language model is set up")
