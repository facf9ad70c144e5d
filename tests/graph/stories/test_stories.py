from tests.graph.stories.tables import STORY, names
from tests.worlds import character, merge, retire


def test_a_story_keeps_what_an_edit_leaves_out_and_null_clears(table):
    made = table.story(
        "The Long Winter", STORY, type="ARC", theme="Loss", premise="Snow.", cast=["Tom", "anne", "Anne"]
    )
    assert (made["status"], made["visibility"], names(made["cast"])) == ("ACTIVE", "PUBLIC", ["Anne", "Tom"])
    edited = table.do("storyEdit", story="the long winter", input={"title": "Thaw", "theme": None})
    assert edited == made | {"title": "Thaw", "theme": None}
    assert table.read_story("id", made["id"]) == table.read_story("id", "Thaw") == {"id": made["id"]}
    assert table.head == 1


def test_stories_filter_and_page_by_title(table):
    table.story("Ábacus", type="ONE_SHOT", status="PLANNED")
    table.story("zither", type="ONE_SHOT")
    assert table.titles("type: ONE_SHOT") == ["Ábacus", "zither"]
    assert table.titles("type: ONE_SHOT, status: ACTIVE") == ["zither"]
    first = table.universe("stories(first: 2) { totalCount pageInfo { hasNextPage endCursor } }")["stories"]
    assert (first["totalCount"], first["pageInfo"]["hasNextPage"]) == (3, True)
    assert table.titles(f'after: "{first["pageInfo"]["endCursor"]}"') == ["zither"]


def test_bad_input_is_refused_with_its_place(table):
    table.scene("Morning")
    scene = {"story": "Marbles"}
    for name, arguments, code, field in [
        ("storyCreate", {"input": {"title": "MARBLES"}}, "NAME_TAKEN", "input.title"),
        ("storyCreate", {"input": {"title": " "}}, "INVALID", "input.title"),
        ("storyEdit", {"story": "Marbles", "input": {"status": None}}, "INVALID", "input.status"),
        ("storyEdit", {"story": "Nothing", "input": {}}, "NOT_FOUND", "story"),
        ("sceneCreate", scene | {"input": {"title": "A", "location": "Anne"}}, "KIND_MISMATCH", "input.location"),
        (
            "sceneCreate",
            scene | {"input": {"title": "A", "participants": ["Ann"]}},
            "UNKNOWN_ENTITY",
            "input.participants",
        ),
        (
            "sceneCreate",
            scene | {"input": {"title": "A", "participants": ["Tom"] * 101}},
            "TOO_LARGE",
            "input.participants",
        ),
        ("turnAppend", {"scene": "Morning", "input": {"text": "a" * 20_001}}, "TOO_LARGE", "input.text"),
        ("turnAppend", {"scene": "Morning", "input": {"text": "\x1b[2J"}}, "INVALID", "input.text"),
        (
            "turnAppend",
            {"scene": "Morning", "input": {"text": "a", "speaker": "GM", "entity": "Tom"}},
            "INVALID",
            "input.entity",
        ),
        ("turnEdit", {"turn": table.source("Words.")[1][0], "input": {"text": "a"}}, "NOT_FOUND", "turn"),
    ]:
        error = table.refusal(name, **arguments)
        assert (error["code"], ".".join(error["field"])) == (code, field), error
    assert table.read_story("sceneCount lastPlayedAt") == {"sceneCount": 1, "lastPlayedAt": None}


def test_status_moves_by_steps_and_only_what_is_active_takes_turns(table):
    turn = {"scene": "Morning", "input": {"text": "Dawn."}}
    table.scene("Morning", status="PLANNED")
    assert "is planned" in table.refusal("turnAppend", **turn)["message"]
    skipped = table.refusal("sceneEdit", scene="Morning", input={"status": "COMPLETED"})
    assert (skipped["code"], "can become active" in skipped["message"]) == ("CONFLICT", True)
    table.do("sceneEdit", scene="Morning", input={"status": "ACTIVE"})
    table.do("storyEdit", story="Marbles", input={"status": "COMPLETED"})
    assert "“Marbles” is completed" in table.refusal("turnAppend", **turn)["message"]
    assert table.refusal("sceneCreate", story="Marbles", input={"title": "Noon"})["code"] == "CONFLICT"
    assert table.refusal("storyEdit", story="Marbles", input={"status": "PAUSED"})["code"] == "CONFLICT"
    table.do("storyEdit", story="Marbles", input={"status": "ACTIVE"})
    assert table.do("turnAppend", **turn)["position"] == 0


def test_what_is_archived_leaves_the_lists_stays_readable_and_comes_back_as_it_was(table):
    table.scene("Morning", "Tom")
    table.scene("Noon", "Anne")
    turn = table.say("Morning", "Dawn.")
    fields = "sceneCount lastPlayedAt participants { nodes { name } } scenes { nodes { number } }"
    before = table.read_story(fields)
    assert before["lastPlayedAt"] == turn["createdAt"]
    assert table.do("sceneArchive", scene="1", story="Marbles")["archivedAt"]
    assert table.read_story(fields) == {
        "sceneCount": 1,
        "lastPlayedAt": None,
        "participants": {"nodes": [{"name": "Anne"}]},
        "scenes": {"nodes": [{"number": 2}]},
    }
    assert table.read_story("scenes(archived: true) { totalCount }")["scenes"]["totalCount"] == 1
    assert table.refusal("turnEdit", turn=turn["id"], input={"text": "Dusk."})["code"] == "CONFLICT"
    table.do("sceneUnarchive", scene="Morning")

    table.do("storyArchive", story="Marbles")
    assert (table.titles(), table.titles("archived: true")) == ([], ["Marbles"])
    assert "archived" in table.refusal("turnAppend", scene="Noon", input={"text": "Hm."})["message"]
    assert "archived" in table.refusal("sceneEdit", scene="Noon", input={"title": "Hm"})["message"]
    assert table.read_story(fields) == before
    assert table.do("storyUnarchive", story="Marbles")["archivedAt"] is None


def test_scenes_and_turns_page_in_order_and_a_shared_title_is_never_guessed(table):
    made = [table.scene("The inn", location="Nursery") for _ in range(3)]
    for text in "ABC":
        table.say(made[1]["id"], text)
    assert made[2]["id"] in table.refusal("sceneArchive", scene="The inn")["message"]
    page = "(first: 1) { pageInfo { endCursor } }"
    start = table.read_story(f'scenes{page} scene(ref: "2") {{ turns{page} }}')
    after = [each["pageInfo"]["endCursor"] for each in (start["scenes"], start["scene"]["turns"])]
    rest = table.read_story(
        f"""scenes(first: 1, after: "{after[0]}") {{ totalCount pageInfo {{ hasNextPage }} nodes {{
            number last: turn(position: 2) {{ locator }} none: turn(position: -1) {{ id }}
            turns(after: "{after[1]}") {{ totalCount nodes {{ text }} }} }} }}"""
    )["scenes"]
    turns = {"totalCount": 3, "nodes": [{"text": "B"}, {"text": "C"}]}
    assert rest["nodes"] == [{"number": 2, "last": {"locator": "turn 3"}, "none": None, "turns": turns}]
    assert (rest["totalCount"], rest["pageInfo"]["hasNextPage"]) == (3, True)


def test_participants_follow_a_merge_and_its_undoing(table):
    table.write(character("Annie"), character("Ghost"))
    table.scene("Morning", "Annie", "Ghost", "Tom")
    table.say("Morning", "Hello.", entity="Annie")
    anne = table.player("Anne")
    merged = table.write(merge("Annie", "Anne"))
    table.write(retire("Ghost"))
    edit = {"addParticipants": ["Anne", "Sally"], "removeParticipants": ["Tom"]}
    assert names(table.do("sceneEdit", scene="Morning", input=edit)["participants"]) == ["Anne", "Sally"]
    assert anne.say("Morning", "Again.")["entity"] == {"name": "Anne"}
    assert names(anne.read_story("participants { nodes { name } }")["participants"]["nodes"]) == ["Anne", "Sally"]
    assert anne.read_scene("Morning", "turn(position: 0) { entity { name } }")["turn"]["entity"] == {"name": "Anne"}
    table.revert(merged)
    assert (anne.read_scene("Morning"), names(table.read_scene("Morning")["participants"])) == (
        None,
        ["Annie", "Sally"],
    )


def test_more_stories_scenes_and_turns_take_no_more_queries(table):
    def queries():
        ran = []
        table.store.observers.append(lambda statement, _: ran.append(statement.name))
        try:
            table.universe(
                """stories { nodes { sceneCount participants { totalCount } scenes { nodes {
                    participants { name } claims { totalCount } turns { nodes { scene { story { title } } } } } } } }"""
            )
        finally:
            table.store.observers.pop()
        return sorted(ran)

    table.say(table.scene("Morning", "Anne")["id"], "Dawn.")
    few = queries()
    table.story("Skittles")
    for present in ("Sally", "Tom"):
        table.say(table.scene(present, present, story="Skittles")["id"], "Dusk.")
    assert queries() == few
