"""Outlines and mysteries in the terminal and in the console."""

from tests.api.cli.conftest import Shell, canonry  # noqa: F401 - a fixture
from tests.api.console.visitors import HOSTILE, Visitor
from tests.play.copilot.outlines.desks import Desk, statuses


def test_both_are_made_and_played_in_the_terminal(world, canonry, monkeypatch):  # noqa: F811
    desk, keeper = Desk.laid(world), Shell(monkeypatch, world.id)
    assert "outline draft" in keeper.fails("outline show")
    assert "Ada is an enemy of Vane." in keeper("outline draft --template siege --why")
    keeper("outline ending Truce --after 'The breach' --needs Vane")
    keeper("outline edit --file -", typed=keeper("outline show --yaml").replace("Truce", "Peace"))
    assert "Made commit" in keeper("outline adopt 'The breach' --yes")
    assert "Canon suggests “Peace”" in keeper("outline check")
    assert "1 of 3" in keeper("outline")

    keeper("mystery create --title Fire --question Who?")
    keeper("mystery conclusion Arson")
    assert "In clues, number 1" in keeper.fails("mystery clue Oil --text 'Oil was bought.' --points-to Theft")
    keeper("mystery clue Oil --text 'Oil was bought.' --points-to Arson --with Cook")
    keeper("mystery place --yes")
    keeper("mystery discover Oil --by Bo --yes")
    assert "Way 1: Oil, from Cook (found)" in keeper("mystery show")
    assert "Ada: nothing yet" in keeper("mystery found")
    keeper("mystery delete Fire")
    assert desk.head == 4


def test_both_are_made_and_played_in_the_console(world, store):
    desk = Desk.laid(world)
    keeper = Visitor(store, world.token("KEEPER"), world.id)

    page, story = keeper.send("copilot/outlines", template="HEIST", title=HOSTILE).split("?")
    keeper.send(f"{page}/parts/endings", name="Bought off", needs="Vane", after="In hand", fallout=f"{HOSTILE}\nTwo")
    keeper.send(f"{page}/mark", name="In hand", reached="1")
    assert keeper.get(f"{page}/parts/endings", name="Bought off").all("textarea")[-1].text == f"{HOSTILE}\nTwo\n"
    assert "already called" in keeper.refused(f"{page}/parts/endings", name="bought off")
    keeper.confirm(f"{page}/adopt", name="Bought off")
    assert statuses(desk.outline()["endings"])["Bought off"] == "ADOPTED"
    for path in (f"{page}?{story}", "copilot/outlines", f"{page}/yaml"):
        assert HOSTILE in keeper.get(path).text

    page, _ = keeper.send("copilot/mysteries/new", title="Fire", question=HOSTILE).split("?")
    keeper.send(f"{page}/parts/conclusions", name="Arson", isCore="on", about="Vane")
    keeper.send(f"{page}/parts/suspects", name="Vane", evidenceFor="Oil")
    keeper.send(f"{page}/parts/clues", name="Oil", text=HOSTILE, kind="CORE", pointsTo="Arson", holders="Cook")
    keeper.confirm(f"{page}/place")
    assert [each.get("value") for each in keeper.get(f"{page}/discover", name="Oil").all("[name=by]")] == [
        "Ada",
        "Bo",
        None,
    ]
    keeper.confirm(f"{page}/discover?name=Oil", by="Ada")
    assert "Put a clue with Clerk" in keeper.get(page).text
    assert "1 of 1 clues found" in keeper.get("copilot/mysteries").text
    Visitor(store, world.token("PLAYER", "Ada"), world.id).get(page, status=403)
