"""The buttons that call a model use one that was connected in Settings."""

from tests.api.console.visitors import HOSTILE, Seen
from tests.graph.tracker.conftest import connect, server  # noqa: F401
from tests.scripted import failure, stated
from tests.worlds import character, fact, item, location


def press(keeper, page, label, model=None):
    """Sends the form of the button, as a browser would."""
    (button,) = (each for each in page.all("button") if label in each.text_content())
    (form,) = button.iterancestors("form")
    fields = dict(form.form_values()) | ({button.get("name"): button.get("value")} if button.get("name") else {})
    if model:
        assert model in form.xpath(".//*[@name='connection']/descendant-or-self::*/@value")
        fields["connection"] = model
    return keeper.post(form.get("action"), **fields)


def test_a_model_writes_an_answer(world, keeper, server, connect):  # noqa: F811
    world.write(location("Belfry"), item("Bell", parent="Belfry"))
    model = connect()
    server.says({"sentences": [{"text": "The Bell hangs in the Belfry.", "cites": ["c1"]}]})
    written = Seen(press(keeper, keeper.get("search", q="Where is the Bell?"), "Have a model", model))
    assert "Written by scripted" in written.text
    assert "The Bell hangs in the Belfry." in written.text


def test_a_model_finds_a_contradiction_in_prose(world, keeper, server, connect):  # noqa: F811
    world.write(character("Ann"), fact("Ann", "Ann has blue eyes."), fact("Ann", "Ann has brown eyes."))
    model = connect()
    server.says({"contradictions": [{"pair": "p1", "first": "blue", "second": "brown", "reason": HOSTILE}]})
    found = Seen(press(keeper, keeper.get("contradictions"), "Have a model", model))
    assert found.texts(".claim-text") == ["Ann has blue eyes.", "Ann has brown eyes."]
    assert "blue eyes" in Seen(press(keeper, found, "Retcon the older")).text


def test_the_tracker_reads_a_source_and_goes_on_after_a_failure(world, keeper, server, connect):  # noqa: F811
    world.write(character("Ann"))
    world.mutate("sourceAdd", universe=world.id, title="Diary", passages=["Ann keeps bees."])
    model, source = connect(), keeper.get("sources").link("Diary")
    estimate = keeper.get(keeper.get(source).link("Run the Tracker"), connection=model)
    assert f"1 passage would be sent to {model}" in estimate.text
    server.says(failure(400), [stated("Ann", "Ann keeps bees")])
    stopped = keeper.get(press(keeper, estimate, "Run it").json()["location"])
    assert "The Tracker stopped after 0 of 1 part" in stopped.text
    assert "Ann keeps bees." in keeper.get(press(keeper, stopped, "read the rest").json()["location"]).text
