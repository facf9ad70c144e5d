import re

import pytest

from graph.access.viewer import ADMIN
from graph.access.views import present_views
from graph.stories.reads import require_story
from graph.threads import storage
from play.copilot.threads.keeping import add_thread, keys_taken
from play.copilot.threads.reads import threads_in
from tests.api.cli.conftest import canonry  # noqa: F401
from tests.api.console.visitors import Visitor
from tests.graph.stories.tables import Table
from tests.play.copilot.rewording import model
from tests.worlds import World, character, clock, codes, fact, merge

FIELDS = """id kind origin status title weight note critical reason scenesSince by { name } to { name }
    entities { name } looksResolved { text } grounds { kind text }"""
TASK = "Anne, I need you to recover the ledger."


class Threaded(Table):
    def speak(self, scene, *turns):
        for who, text in turns:
            speaker = {None: "GM", "Tom": "CHARACTER"}.get(who, "PLAYER")
            self.say(scene, text, speaker=speaker, entity=who)

    def threads(self, arguments="first: 50"):
        return self.read_story(f"threads({arguments}) {{ nodes {{ {FIELDS} }} }}")["threads"]["nodes"]

    def change(self, name, **arguments):
        return self.mutate(name, f"thread {{ {FIELDS} }}", universe=self.id, story="Marbles", **arguments)

    def findings_of(self):
        found = self.read_story("agency { findings { risk level reason suggestion grounds { text } } aims { state } }")
        return {each["risk"]: each for each in found["agency"]["findings"]}, found["agency"]["aims"]

    def opened_and_closed(self):
        (view,) = present_views(self.store, [(self.viewer, self.id)])
        story = require_story(self.store, view, "Marbles")
        scenes = [each.scene for each in storage.played_scenes(self.store, view, story.uid)]
        return threads_in(self.store, view, story, scenes)


@pytest.fixture
def table(store):
    table = Threaded.of(World.create(store)).lay()
    table.scene("Hall", "Anne", "Tom")
    table.speak("Hall", ("Tom", TASK), ("Anne", "I promise I will mend the gate."))
    return table


def test_a_found_thread_is_ranked_and_what_a_keeper_does_to_it_sticks(table, monkeypatch):
    task, promise = table.threads()
    assert (task["kind"], task["by"], task["to"]) == ("QUEST", {"name": "Tom"}, {"name": "Anne"})
    table.change("threadEdit", thread="mend the gate", input={"weight": 5, "note": "By spring."})
    table.scene("Marsh", "Anne")
    table.speak("Marsh", (None, "You recover the ledger from the mud."))
    first, second = table.threads()
    assert (first["id"], first["note"], first["scenesSince"]) == (promise["id"], "By spring.", 1)
    assert (second["status"], second["looksResolved"]["text"]) == ("OPEN", "You recover the ledger from the mud.")
    assert table.threads("critical: true") == [first]

    table.change("threadMark", thread=promise["id"], status="DISMISSED")
    table.speak("Marsh", ("Anne", "I swear I'll mend that gate."))
    table.write(character("Thomas"), merge("Tom", "Thomas"))
    assert [(each["id"], each["by"]["name"]) for each in table.threads()] == [(task["id"], "Thomas")]
    monkeypatch.setattr(storage, "MOST_TURNS", 1)
    assert table.read_story("threads { totalCount turnsUnread }")["threads"] == {"totalCount": 0, "turnsUnread": 3}
    assert table.change("threadMark", thread=promise["id"], status="OPEN")["thread"]["weight"] == 5


def test_canon_opens_and_closes_threads_of_its_own(table):
    table.write(clock("day 1"), {"setDeadline": {"title": "Pay the rent", "due": "day 2"}})
    table.write(fact("Sally", "Sally was abroad."), fact("Sally", "Sally was seen at home."))
    both = {"dependsOn": [each["id"] for each in table.claims("Sally", "FACT")]}
    table.write(fact("Sally", "Nobody can say where Sally was.", settles="MYSTERY", details=both))
    assert [each["title"] for each in table.threads("critical: true")] == ["Pay the rent"]
    assert [each["origin"] for each in table.threads("kind: QUESTION")] == ["CANON"]
    table.write({"meetDeadline": {"deadline": "Pay the rent"}})
    table.write(fact("Sally", "Sally has a twin.", settles="EXPLANATION", details=both))
    assert len(table.threads("status: RESOLVED")) == 2
    assert codes(table.change("threadMark", thread="rent", status="OPEN")) == ["CONFLICT"]


def test_a_character_gets_only_what_they_heard_or_what_was_shared(table):
    anne = Threaded.of(table.player("Anne"))
    before = anne.opened_and_closed()
    table.change("threadAdd", input={"title": "Tom is the forger"})
    table.change("threadEdit", thread="ledger", input={"title": "The false ledger", "weight": 5, "note": "A trap."})
    table.change("threadMark", thread="gate", status="RESOLVED", note="Sally did it.")
    assert anne.opened_and_closed() == before
    table.change("threadEdit", thread="gate", input={"shared": True})
    table.scene("Cellar", "Sally")
    table.speak("Cellar", ("Sally", "I swear I will burn the mill."))
    opened, (closed,) = anne.opened_and_closed()
    assert {each.title for each in opened} == {each.title for each in before[0]}
    assert (closed.kind, closed.note) == ("PROMISE", None)

    query = 'query($id: String!) { universe(ref: $id) { story(ref: "Marbles"%s) { %s } } }'
    for field in ("threads { totalCount }", "agency { turnCount }", 'thread(ref: "forger") { id }'):
        assert anne.error(query % ("", field), id=table.id) == "FORBIDDEN"
        assert table.error(query % (', knownTo: "Anne"', field), id=table.id) == "FORBIDDEN"


def test_a_key_gives_one_thread_and_bad_input_none(table):
    one, again = (add_thread(table.store, ADMIN, table.id, "Marbles", {"title": each}, key="k") for each in "AB")
    assert (again.uid, again.title, keys_taken(table.store, table.id, one.story)) == (one.uid, "A", {"k": "OPEN"})
    assert codes(table.change("threadAdd", input={"title": "C", "weight": 9})) == ["INVALID"]
    assert codes(table.change("threadAdd", input={"title": "C", "entities": ["Nobody"]})) == ["UNKNOWN_ENTITY"]
    assert codes(table.change("threadMark", thread="the", status="RESOLVED")) == ["INVALID"]
    assert codes(table.change("threadMark", thread="dragon", status="RESOLVED")) == ["NOT_FOUND"]
    assert len(table.threads()) == 3


def test_agency_says_when_it_cannot_tell_and_then_gives_each_risk_its_reason(table):
    found, _ = table.findings_of()
    assert [each["level"] for each in found.values()] == ["TOO_LITTLE_TO_TELL", "TOO_LITTLE_TO_TELL", "LOW"]
    table.write(fact("Anne", "Anne wants her inheritance.", goal={"priority": 1}))
    for place in ("mill", "abbey", "harbour"):
        table.speak("Hall", ("Anne", f"Let's go to the {place}."), (None, "You can't, not today."))
    for scene in ("Yard", "Lane"):
        assert table.findings_of()[1][0]["state"] == "NEW"
        table.scene(scene, "Anne")
        table.speak(scene, ("Anne", "So what now?"), (None, "It rains."), (None, "It pours."))
    due = ({"setDeadline": {"title": f"Debt {each}", "due": "day 2"}} for each in "XYZ")
    table.write(clock("day 1"), *due)
    found, aims = table.findings_of()
    assert [each["level"] for each in found.values()] == ["HIGH", "MEDIUM", "MEDIUM"]
    assert [each["state"] for each in aims] == ["IGNORED", "REFUSED", "REFUSED", "REFUSED"]
    assert "inheritance" in found["RAILROADING"]["suggestion"]
    assert all(each["grounds"] and each["suggestion"] for each in found.values())
    assert not any(re.search("“[^”]*[“…]", each["suggestion"]) for each in found.values())

    with model(table, "Have a letter come.") as name:
        worded = table.read_story(f'agency(connection: "{name}") {{ model findings {{ level suggestion }} }}')["agency"]
    assert (worded["model"], worded["findings"][0]["level"]) == ("scripted", "HIGH")
    assert [each["suggestion"] for each in worded["findings"][:2]] == [
        "Have a letter come.",
        found["STAGNATION"]["suggestion"],
    ]


def test_a_thread_is_mentioned_by_the_heart_of_it_and_a_settled_one_is_not_neglected(table):
    task, _ = table.opened_and_closed()[0]
    assert task.mention == "the quest “recover the ledger”"
    table.change("threadEdit", thread="ledger", input={"title": "The “lost” ledger"})
    assert table.opened_and_closed()[0][0].mention == "the quest “The ‘lost’ ledger”"
    marks = (table.change("threadMark", thread="ledger", status=each) for each in ("RESOLVED", "DISMISSED"))
    assert [each["thread"]["reason"] for each in marks] == [
        "Resolved in “Hall”. Weight 4 of 5.",
        "Dismissed. Weight 4 of 5.",
    ]


def test_threads_and_agency_are_in_the_command_line_and_the_console(table, canonry):  # noqa: F811
    def typed(line):
        return canonry(f"{line} -u {table.id}")

    assert "Hall, turn 1" in typed("threads --why")
    assert "Entered" in typed("thread add 'The <b>eel</b> debt' --weight 5 --horizon long-term --about Tom")
    assert "Resolved" in typed("thread resolve ledger --note Found")
    assert "Note: Found" in typed("thread show ledger")
    assert "too little to tell" in typed("agency")

    keeper = Visitor(table.store, table.token("KEEPER"), table.id)
    assert keeper.get("copilot/threads", show="CRITICAL").texts("section h2") == ["The <b>eel</b> debt"]
    keeper.send("copilot/threads/edit", story="Marbles", thread="eel", title="The debt", weight="2")
    keeper.send("copilot/threads/mark", story="Marbles", thread="debt", status="DISMISSED")
    keeper.send("copilot/threads/add", story="Marbles", title="Own a boat", kind="AIM", entity="Anne")
    assert len(keeper.get("copilot/threads").all("section.card")) == 1
    assert "Own a boat" in keeper.get("copilot/agency").text


def test_a_model_words_a_reminder_and_changes_no_title(table):
    with model(table, "Tom still waits for his ledger.") as name:
        found = table.read_story(f'threads(connection: "{name}") {{ nodes {{ title reminder }} }}')
    task, promise = found["threads"]["nodes"]
    assert task == {"title": f"Tom to Anne: “{TASK}”", "reminder": "Tom still waits for his ledger."}
    assert promise["reminder"] is None
