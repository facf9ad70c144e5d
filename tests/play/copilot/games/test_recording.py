import json

from tests.play.copilot.games.recorders import MAP, TRANSCRIPT, Recorder, made
from tests.scripted import entity, failure
from tests.worlds import codes


def test_a_transcript_makes_each_name_once_and_nothing_of_its_table_talk(world):
    table = Recorder.laid(world)
    first = table.bring(TRANSCRIPT, speakers=MAP, accept=True)
    assert table.names() == ["Quillon Darrow", "Tobb", "Vethmoor", "Wrenna"]
    talk = [at for at, each in enumerate(first["turns"]) if each["kind"] == "TABLE_TALK"]
    assert (talk, first["unmapped"], len(first["game"]["scenes"])) == ([0, 1, 4, 5, 9], ["KIM"], 2)
    assert first["turns"][3] == {"speaker": "PLAYER", "speakerName": "Wrenna", "kind": "ACTION"}
    assert "mimic" in first["annotations"][0]["text"]

    head, again = table.head, table.bring(TRANSCRIPT, "Copy.txt", accept=True)
    assert (again["isRepeat"], again["turns"], again["proposed"], table.head) == (True, [], [], head)

    # Tobb misses a game, in another format, and the map is remembered.
    said = [("DAVE", "Quillon says that the town of Ashby Cross burns."), ("PRIYA", "I ride to Ashby Cross.")]
    turns = [{"NAMES": [name], "UTTERANCES": [text]} for name, text in said]
    assert made(table.bring(json.dumps({"TURNS": turns}), "Two.json", accept=True)) == ["Ashby Cross"]
    tobb = Recorder.of(table.player("Tobb"))
    assert (tobb.games(), "Ashby Cross" in tobb.names()) == ([{"number": 1, "title": "One"}], False)
    query = 'query($id: String!) { universe(ref: $id) { story(ref: "Salt") { games { recording { status } } } } }'
    assert tobb.error(query, id=table.id) == "FORBIDDEN"

    table.start(accept=True)
    told = table.note("You all ride into Ashby Cross.")
    assert (made(told), table.commit(told["review"])["userErrors"]) == ([], [])
    assert (tobb.names(), table.findings()) == (["Ashby Cross", "Quillon Darrow", "Tobb", "Vethmoor", "Wrenna"], [])


def test_notes_grow_one_review_that_repeats_nothing_and_remembers_rejections(world):
    table = Recorder.laid(world)
    table.start(speakers=MAP)
    first = table.note("The party meets Captain Orsolya in the town of Vethmoor.")
    assert sorted(made(first)) == ["Captain Orsolya", "Vethmoor"]
    assert table.note("Priya: Oscar, pass the pizza from Domino Street.")["proposed"] == []
    named = table.note("NPC name: Varys\n! The ship matters\n/scene The docks")
    assert (made(named), named["review"]["id"]) == (["Varys"], first["review"]["id"])
    assert [each["kind"] for each in named["annotations"]] == ["NAME", "IMPORTANT"]
    assert [each["status"] for each in named["game"]["scenes"]] == ["COMPLETED", "ACTIVE"]

    (town,) = (each["id"] for each in first["proposed"] if "New location" in each["summary"])
    assert not table.commit(
        first["review"], reject=[{"change": town}], only=[each["id"] for each in named["proposed"]]
    )["userErrors"]
    wren = table.player("Wren")
    assert wren.names() == ["Tobb", "Wrenna"]
    assert made(table.note("Captain Orsolya says that Varys lives in Vethmoor.")) == []

    assert codes(table.attempt_step("gameNote", game=table.game, text="GM notes")) == ["INVALID"]
    assert [each["kind"] for each in table.note("this is important\n/w Priya Run.")["annotations"]] == [
        "IMPORTANT",
        "NOTE",
    ]
    step = table.note("Quill: Follow me.\nQuill is a smuggler. Quill leads you to the sea.")
    assert (step["unmapped"], step["turns"][1]["kind"], step["proposed"]) == (["Quill"], "NARRATION", [])

    table.step("gamePause", game=table.game)
    assert codes(table.attempt_step("gameNote", game=table.game, text="Rain.")) == ["CONFLICT"]
    assert codes(table.attempt_step("gameStart", story="Salt")) == ["CONFLICT"]
    assert table.step("gameEnd", game=table.game)["game"]["recording"]["status"] == "ENDED"
    assert not table.commit(first["review"])["userErrors"]
    assert wren.names() == ["Captain Orsolya", "Tobb", "Varys", "Wrenna"]


def test_a_model_is_shown_no_table_talk_and_its_failure_loses_nothing(world, server, connect):
    table = Recorder.laid(world)
    table.start(speakers=MAP, connection=connect())
    server.says([entity("Brakka"), entity("Fireball", "CONCEPT")])
    step = table.note("Oscar: I rolled a 12 on my d20.\nBrakka hurls a Fireball.")
    assert (made(step), len(server.calls), "d20" in server.calls[0].text) == (["Brakka"], 1, False)
    server.says(failure(400))
    step = table.note("They reach the town of Vethmoor.")
    assert (made(step), "tracker retry" in step["notices"][0]) == (["Vethmoor"], True)


def test_a_bad_transcript_or_map_stores_nothing(world):
    table = Recorder.laid(world)
    for name, text, speakers in (
        ("a.json", '{"TURNS": [{"NAMES": 3}]}', MAP),
        ("a.json", "{}", MAP),
        ("a.md", "The fog lifts. %% Varys did it %%", MAP),
        ("a.txt", "\n", MAP),
        ("a.txt", TRANSCRIPT, [*MAP, MAP[1]]),
    ):
        file, given = {"name": name, "text": text}, {"speakers": speakers}
        assert codes(table.attempt_step("gameImport", story="Salt", file=file, input=given)) == ["INVALID"]
    assert (table.games(), table.head) == ([], 0)


def test_scenes_that_were_not_recorded_make_a_game_until_a_long_gap(world):
    table = Recorder.laid(world)
    scenes = [table.scene(title, story="Salt")["id"] for title in ("Dusk", "Night", "Next week")]
    table.cypher(
        "MATCH (s:Scene {universe: $universe, uid: $uid}) SET s.created_at = s.created_at + duration('PT6H1M')",
        uid=scenes[2],
    )
    assert [[its["id"] for its in each["scenes"]] for each in table.games("scenes { id }")] == [scenes[:2], scenes[2:]]


def test_the_tracker_reads_no_table_talk_in_a_recorded_scene(world, server, connect):
    table = Recorder.laid(world)
    table.start(speakers=MAP)
    table.note("Oscar: I rolled a 12 on my d20.\nRain falls.")
    scene = world.universe('story(ref: "Salt") { scene(ref: "1") { id } }')["story"]["scene"]["id"]
    world.mutate("trackerRun", universe=world.id, input={"scene": scene, "connection": connect()})
    assert [call.text for call in server.calls] == ["Rain falls."]
