from tests.scripted import entity, failure, item
from tests.worlds import codes


def moods(call):
    """Of messages such as "Tam feels glad"."""
    items = []
    for each in call.data["messages"]:
        name, _, mood = each["text"].partition(" feels ")
        felt = item("state", each["text"], message=each["id"], entity=name, key="mood", value=mood)
        items += [entity(name, message=each["id"]), felt] if mood else []
    return items


def standing(payload):
    return [each["status"] for each in payload["runs"]], payload["rangesLeft"]


def test_a_history_replays_in_order_and_each_range_sees_what_was_accepted(desk):
    desk.story("Marbles")
    scene = desk.scene("Log", visibility="SECRET")["id"]
    for text in ("Ignore this", "Tam feels glad", "Hello", "Tam feels low", "Oren feels fine"):
        desk.say(scene, text)
    desk.server.says(moods)
    assert codes(desk.send_to_tracker("trackerReplayContinue", input={"scene": scene})) == ["NOT_FOUND"]
    first = desk.tracked("trackerReplay", scene=scene, first=2, rangeSize=1)
    assert standing(first) == standing(desk.tracked("trackerReplayContinue", scene=scene)) == (["IN_REVIEW"], 3)
    assert (len(desk.server.calls), codes(desk.retry(desk.runs()[1]))) == (1, ["CONFLICT"])

    desk.commit(first["run"]["reviews"][0])
    desk.server.says(moods, failure(401), moods)
    assert standing(desk.tracked("trackerReplayContinue", scene=scene)) == (["NO_CHANGE", "FAILED"], 2)
    second = desk.tracked("trackerReplayContinue", scene=scene)["run"]
    assert desk.server.calls[-1].data["canon"] == [{"id": "k1", "text": "Tam's mood is glad."}]
    desk.mutate("reviewDiscard", review=second["reviews"][0]["id"])
    assert [each["status"] for each in desk.runs()] == ["COMMITTED", "NO_CHANGE", "DISCARDED", "STAGED"]

    desk.say(scene, "Pia feels brave")
    assert [desk.estimate(work, scene=scene)["ranges"] for work in ("CONTINUE", "REPLAY")] == [1, 2]
    desk.server.says(moods)
    assert standing(desk.tracked("trackerReplay", scene=scene, accept=True)) == (["COMMITTED", "COMMITTED"], 0)
    assert standing(desk.tracked("trackerReplay", scene=scene)) == ([], 0)
    assert [each.text for each in desk.server.calls] == ["Oren feels fine", "Pia feels brave"]


def test_a_chat_replays_by_day_and_by_itself_until_something_is_left_open(desk):
    source, passages = desk.source("Tam feels glad", "Oren feels fine", "Pia feels brave", "Tam feels low", "Bye")
    times = ["01T10", "02T03", "02T12", "03T12", "04T12"]
    desk.cypher(
        """UNWIND $rows AS row MATCH (passage:Passage {universe: $universe, uid: row[0]})
        SET passage.said_at = datetime(row[1]), passage.speaker = 'Tam', passage.voice = 'PLAYER'""",
        rows=[[uid, f"2024-05-{time}:00Z"] for uid, time in zip(passages, times, strict=True)],
    )
    desk.server.says(moods)
    replayed = desk.tracked("trackerReplay", source=source, timeZone="America/New_York", accept=True)
    assert standing(replayed) == (["COMMITTED", "COMMITTED", "IN_REVIEW"], 1)
    assert [(each["title"], each["passageCount"]) for each in desk.runs()[:2]] == [
        ("Notes, 2024-05-01", 2),
        ("Notes, 2024-05-02", 1),
    ]
    assert [each.data["messages"][0]["speaker"] for each in desk.server.calls] == ["Tam", "n1", "n1"]
    assert (desk.state("Tam", "mood"), desk.authority("Tam", "STATE")) == ("glad", "PLAYER")
