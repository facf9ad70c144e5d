import json
import re

from tests.graph.stories.tables import SCENE, STORY, TURN, Table, citing, names
from tests.worlds import character, location, secret

PAGE = "totalCount pageInfo { hasNextPage }"
EVERYTHING = f"""stories {{ {PAGE} edges {{ cursor node {{ {STORY}
    participants {{ {PAGE} nodes {{ name }} }} second: scene(ref: "2") {{ title }} third: scene(ref: "3") {{ title }}
    scenes {{ {PAGE} edges {{ cursor node {{ {SCENE} turns {{ {PAGE} edges {{ cursor node {{ {TURN} }} }} }} }} }} }}
    }} }} }} noon: scene(ref: "Noon") {{ number }} plot: story(ref: "A plot") {{ title }}"""


def play(table, with_secrets):
    """What Sally's player is told of a story, around which others may have things to hide."""
    hidden = {"id": "trn_0123456789abcdef"}
    if with_secrets:
        table.write(character("Mask", details=secret("Anne")), location("Cellar", details=secret("Anne")))
        table.story("A plot", visibility="SECRET", cast=["Anne"])
        table.scene("Whispers", story="A plot", visibility="PUBLIC")
        table.say("Whispers", "The marble is ours.")
        table.do("storyEdit", story="Marbles", input={"cast": ["Mask"]})
        aside = table.scene("Noon", "Anne", "Tom")["id"]
    table.scene(
        "Morning", "Anne", *["Mask"] * with_secrets, visibility="PUBLIC", location="Cellar" if with_secrets else None
    )
    table.say("Morning", "Who has the marble?", speaker="CHARACTER", entity="Mask" if with_secrets else None)
    last = table.say(table.scene("Noon", "Sally")["id"], "Sally looks for her marble.")
    if with_secrets:
        hidden = table.say(aside, "Anne hides the marble from Sally.", entity="Sally")
    sally = table.player("Sally")
    assert sally.read_story("lastPlayedAt") == {"lastPlayedAt": last["createdAt"]}
    answers = [
        sally.universe(EVERYTHING),
        sally.universe(f'turn(id: "{hidden["id"]}") {{ text }}'),
        sally.found("marble"),
        sally.propose(citing(hidden, "marble"))["changes"]["nodes"][0]["problems"],
        sally.refusal("turnAppend", scene="Whispers", input={"text": "Hello?"}),
        sally.refusal("turnAppend", scene="1", story="A plot", input={"text": "Hello?"}),
        sally.refusal("turnAppend", scene="Noon", input={"text": "Hello?", "entity": "Mask"}),
        sally.say("Noon", "Hello?"),
    ]
    return re.sub(r"\w{3}_[0-9a-f]{16}|\d{4}-\d\d-\d\dT[\d:.+]+", "…", json.dumps(answers, indent=1))


def test_a_player_gets_the_same_answers_with_and_without_the_secrets(store, table):
    answers = play(table, with_secrets=True)
    assert answers == play(Table.create(store).lay(), with_secrets=False)
    assert "Sally looks for her marble." in answers


def test_a_secret_story_is_known_to_its_cast_and_to_those_at_any_of_its_scenes(table):
    table.story("A plot", visibility="SECRET", cast=["Anne"])
    table.scene("Whispers", story="A plot", visibility="PUBLIC")
    table.scene("Alone", "Tom", story="A plot")

    def scenes(character):
        fields = f'story(ref: "A plot", knownTo: "{character}") {{ scenes {{ nodes {{ title }} }} }}'
        story = table.universe(fields)["story"]
        assert table.player(character).universe(fields)["story"] == story
        return story and [each["title"] for each in story["scenes"]["nodes"]]

    assert [scenes(each) for each in ("Anne", "Tom", "Sally")] == [["Whispers"], ["Whispers", "Alone"], None]
    assert table.player("Tom").read_scene("Whispers", "number") == {"number": 1}
    assert names(table.seen_by("AGENT", narrator=True).read_scene("Alone")["participants"]) == ["Tom"]
    table.do("sceneEdit", scene="Alone", input={"participants": None})
    assert scenes("Tom") is None
