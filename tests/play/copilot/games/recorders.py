"""A world whose games are recorded, through GraphQL."""

from tests.graph.stories.tables import Table

STEP = """game { id number title scenes { title status participants { name } } recording { status unmapped } }
    turns { speaker speakerName kind } annotations { kind text } unmapped isRepeat notices review { id status }
    proposed { id summary status }"""
MAP = [
    {"speaker": "Dave", "character": "GM"},
    {"speaker": "Priya", "character": "Wrenna", "aliases": ["Wren"]},
    {"speaker": "Oscar", "character": "Tobb"},
]
TRANSCRIPT = """DAVE: Welcome to tonight's episode! Our sponsor is Dicebarn.
PRIYA: Thanks, Dicebarn!
DAVE: Last we left off, you had come to the city of Vethmoor. Quillon Darrow is a smuggler.
PRIYA: I cast Eldritch Blast at the door.
DAVE: Oscar, make a perception check.
OSCAR: 17.
DAVE: Quillon Darrow says that Wren should leave Vethmoor.
KIM: Is this like Hogwarts?
DAVE (whispers to Oscar): The door is a mimic.
DAVE: The door falls. We'll take a short break.
DAVE: You stand in a dark hall, and you hear water dripping.
OSCAR: I light a torch.
"""


class Recorder(Table):
    @classmethod
    def of(cls, world):
        return cls(world.store, world.id, world.viewer)

    @classmethod
    def laid(cls, world):
        recorder = cls.of(world)
        recorder.story("Salt")
        return recorder

    def attempt_step(self, name, **arguments):
        return self.mutate(name, STEP, universe=self.id, **arguments)

    def step(self, name, **arguments):
        payload = self.attempt_step(name, **arguments)
        assert not payload["userErrors"], payload["userErrors"]
        return payload

    def start(self, **given):
        self.game = self.step("gameStart", story="Salt", input=given)["game"]["id"]

    def note(self, text):
        return self.step("gameNote", game=self.game, text=text)

    def bring(self, text, name="One.txt", **given):
        return self.step("gameImport", story="Salt", file={"name": name, "text": text}, input=given)

    def games(self, fields="number title"):
        return self.universe(f'story(ref: "Salt") {{ games {{ {fields} }} }}')["story"]["games"]


def made(step):
    """The names of the entities that it proposed."""
    return [each["summary"].split(": ")[1].split(" (")[0] for each in step["proposed"] if each["summary"][:4] == "New "]
