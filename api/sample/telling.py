"""Loads the sample's story. None of its mutations takes an idempotency key, so each step looks before it writes."""

from dataclasses import dataclass

from api.sample.sending import ERRORS, send
from api.sample.world import Game, Json, Scene, Story
from graph.store.database import Store

_GAME = "id title turnCount recording { status } scenes { id status turnCount }"
_TURNS = "scenes(first: 50) { nodes { turns(first: 50) { nodes { id text } } } }"
_PLANS = (
    "threads { nodes { title } } aims: threads(kind: AIM) { nodes { title } } outlines { title } mysteries { title }"
)
_WHAT_IFS = "query($universe: String!) { universe(ref: $universe) { whatIfs { title } } }"


def _mutation(name: str, fields: str = "", **types: str) -> str:
    types = {"universe": "String!"} | types
    declared = ", ".join(f"${each}: {kind}" for each, kind in types.items())
    passed = ", ".join(f"{each}: ${each}" for each in types)
    return f"mutation({declared}) {{ {name}({passed}) {{ {fields} {ERRORS} }} }}"


_STORY = _mutation("storyCreate", input="StoryCreateInput!")
_START = _mutation("gameStart", f"game {{ {_GAME} }}", story="String!", input="GameInput")
_NOTE = _mutation("gameNote", game="ID!", text="String!")
_END = _mutation("gameEnd", f"game {{ {_GAME} }}", game="ID!")
_SCENE = _mutation("sceneEdit", scene="String!", input="SceneEditInput!")
_TURN = _mutation("turnAppend", scene="String!", input="TurnAppendInput!")
_SETUP = _mutation("storySetup", story="String!", input="PlaySetupInput!")
_THREAD = _mutation("threadAdd", story="String!", input="ThreadAddInput!")
_MARK = _mutation(
    "threadMark",
    story="String!",
    thread="String!",
    status="ThreadStatus!",
    scene="String",
    note="String",
    shared="Boolean",
)
_OUTLINE = _mutation("outlineCreate", story="String!", input="OutlineInput")
_MYSTERY = _mutation("mysteryCreate", story="String!", input="MysteryInput")
_RECAP = _mutation("recapKeep", story="String!", game="String", party="[Mention!]")
_WHAT_IF = _mutation("whatIfAsk", title="String", sentence="String")


@dataclass(frozen=True)
class Teller:
    store: Store
    universe: str
    story: Story

    def begin(self) -> None:
        send(self.store, _STORY, True, universe=self.universe, input=self.story.input)

    def record(self, game: Game) -> None:
        """Recording has a parser read every turn but table talk, which takes seconds and opens a review.

        So only the table talk and the annotations are recorded, and the other turns are added once the game has ended.
        """
        found = next(
            (each for each in self._read(f"games {{ {_GAME} }}")["games"] if each["title"] == game.title), None
        )
        given = {"title": game.title, "speakers": self.story.speakers}
        found = found or self._send(_START, story=self.story.title, input=given)["game"]
        if not found["turnCount"]:
            self._send(_NOTE, game=found["id"], text="\n".join(each.notes for each in game.scenes))
        if found["recording"]["status"] != "ENDED":
            found = self._send(_END, game=found["id"])["game"]
        for stored, scene in zip(found["scenes"], game.scenes, strict=False):
            self._play(stored, scene)

    def _play(self, stored: Json, scene: Scene) -> None:
        # Its first turn is the table talk.
        lacking = scene.turns[stored["turnCount"] - 1 :]
        if lacking and stored["status"] != "ACTIVE":
            self._send(_SCENE, scene=stored["id"], input=scene.input | {"status": "ACTIVE"})
        for turn in lacking:
            self._send(_TURN, scene=stored["id"], input=turn)
        if lacking or stored["status"] == "ACTIVE":
            self._send(_SCENE, scene=stored["id"], input={"status": "COMPLETED"})

    def turns(self) -> list[Json]:
        return [turn for scene in self._read(_TURNS)["scenes"]["nodes"] for turn in scene["turns"]["nodes"]]

    def plan(self, mysteries: list[Json]) -> None:
        """`mysteries` are the story's, with the ids of their claims."""
        story, had = self.story, self._read(_PLANS)
        for mutation, wanted, stored in (
            (_THREAD, story.threads, had["threads"]["nodes"] + had["aims"]["nodes"]),
            (_OUTLINE, story.outlines, had["outlines"]),
            (_MYSTERY, mysteries, had["mysteries"]),
        ):
            for each in _lacking(wanted, stored):
                self._send(mutation, story=story.title, input=each)
        # To resolve a thread again changes nothing, and the same recap is kept only once.
        for resolution in story.resolutions:
            self._send(_MARK, story=story.title, status="RESOLVED", **resolution)
        for recap in story.recaps:
            self._send(_RECAP, story=story.title, party=[], **recap)
        for what_if in _lacking(story.what_ifs, self._send(_WHAT_IFS)["whatIfs"]):
            self._send(_WHAT_IF, **what_if)
        self._send(_SETUP, story=story.title, input=story.setup)

    def _read(self, fields: str) -> Json:
        query = f"""query($universe: String!, $story: String!) {{
            universe(ref: $universe) {{ story(ref: $story) {{ {fields} }} }} }}"""
        found: Json = self._send(query, story=self.story.title)["story"]
        return found

    def _send(self, operation: str, /, **variables: object) -> Json:
        return send(self.store, operation, universe=self.universe, **variables)


def _lacking(wanted: list[Json], stored: list[Json]) -> list[Json]:
    titles = {each["title"] for each in stored}
    return [each for each in wanted if each["title"] not in titles]
