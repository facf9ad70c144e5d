"""A story in play, through GraphQL, with a model that says what the test tells it to."""

from tests.graph.stories.tables import Table
from tests.worlds import character, item, location

TURN = "id position speaker speakerName kind text told rulings swipes swipe checks { what total outcome difficulty }"
RANGE = "id first last cause isWrappedUp problems summary { id text model revision supersedes } reviews { id status }"
PLAYED = f"turns {{ {TURN} }} notes failure isQuarantined pauses ranges {{ {RANGE} }}"
NARRATION = "The floor creaks."


def task_of(call):
    opening = call.body["messages"][0]["content"]
    starts = {"You are the game master": "narrate", "Summarise": "summarise", "Retell": "retell"}
    if found := next((task for start, task in starts.items() if opening.startswith(start)), None):
        return found
    return "plan" if "one of the agents" in opening else "speak" if "a character in a story" in opening else "track"


class Script:
    """A reply for each task, since a server elsewhere in the run may wrap a range up at any moment.

    A tuple is a reply for each call in turn, and then its last.
    """

    def __init__(self, server):
        self.server = server
        self.replies = {"narrate": NARRATION, "speak": "“Hm.”", "summarise": "Little happened.", "track": []}
        server.says(self._reply)

    def _reply(self, call):
        reply = self.replies[task := task_of(call)]
        if isinstance(reply, tuple):
            reply, self.replies[task] = reply[0], reply[1:] or reply
        return reply(call) if callable(reply) else reply

    def will(self, **replies):
        self.replies |= replies

    def prompts(self, task):
        return [call.prompt for call in self.server.calls if task_of(call) == task]

    def last(self, task="narrate"):
        return self.prompts(task)[-1]


class Game(Table):
    """Anne is the cast. She and Hob are in the Study, with the Ledger; Sally is in the Hall."""

    title = "Marbles"
    script = None

    @classmethod
    def of(cls, world):
        game = cls(world.store, world.id, world.viewer)
        game.script = getattr(world, "script", None)
        return game

    def with_token(self, token):
        game = Game.of(super().with_token(token))
        game.script = self.script
        return game

    def lay(self, *cast, **setup):
        self.write(
            *(location("Manor"), location("Study", parent="Manor"), location("Hall", parent="Manor")),
            *(character(name, parent="Study") for name in ("Anne", "Hob")),
            *(character("Sally", parent="Hall"), character("Tom"), item("Ledger", parent="Study")),
        )
        self.story(self.title, cast=list(cast or ["Anne"]))
        self.set_up(**{"seed": "one"} | setup)
        return self

    def set_up(self, **setup):
        return self.do("storySetup", "id", story=self.title, input=setup)

    def attempt_to(self, text, fields=PLAYED, **more):
        return self.mutate("play", fields, universe=self.id, story=self.title, input={"text": text, **more})

    def play(self, text, **more):
        played = self.attempt_to(text, **more)
        assert not played["userErrors"], played["userErrors"]
        return played

    def playing(self, text, character=None):
        """The operation, for `error`."""
        given = f'text: "{text}"' + f', character: "{character}"' * bool(character)
        return f'mutation {{ play(universe: "{self.id}", story: "{self.title}", input: {{{given}}}) {{ notes }} }}'

    def is_refused(self, text, **more):
        (error,) = self.attempt_to(text, **more)["userErrors"]
        return error["message"]

    def rulings(self, text, **more):
        return [line for turn in self.play(text, **more)["turns"] for line in turn["rulings"]]

    def notes(self, text, **more):
        return "\n".join(self.play(text, **more)["notes"])

    def table(self, fields, arguments=""):
        return self.read_story(f"table{arguments and f'({arguments})'} {{ {fields} }}", self.title)["table"]

    def transcript(self):
        return [each["text"] for each in self.table("turns(last: 500) { text }")["turns"]]

    def staged(self):
        return self.table("staged")["staged"]

    def ranges(self):
        """Once all that waited are wrapped up."""
        self.mutate("storyWrapUp", universe=self.id, story=self.title)
        return self.read_story(f"ranges {{ {RANGE} }}", self.title)["ranges"]

    def end(self):
        """The review of the scene's last range, if it has one."""
        self.play("/end")
        return next(iter(self.ranges()[-1]["reviews"]), None)

    def proposed(self, review):
        changes = self.changes(review) if review else []
        assert not [each["problems"] for each in changes if each["problems"]]
        return [each["summary"].partition(" (secret")[0] for each in changes]

    def accept(self, review):
        assert not self.commit(review)["userErrors"]
