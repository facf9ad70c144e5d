"""What the player types at the table. Notes and refusals are free text, so each is compared word for word."""

from tests.promises.secrets.asking import values_at
from tests.promises.secrets.histories import GUESSES
from tests.promises.secrets.opening import STORY
from tests.promises.secrets.pool import Each
from tests.promises.secrets.selections import Ask, glance

LOOKS = (
    *("/status", "/entities", "/recap", "/timeline", "/facts", "/character"),
    *(f"/facts {name}" for name in ("Ash", "Birch", "Brute", "Lamp", "Loft")),
    *(f"/character {name}" for name in ("Wren", "Brute", "Birch")),
    *("Where is the Lamp?", "Where is Birch?", "Who is Brute?", "What do I know about Cole?"),
)
GUESSED = ("/facts {}", "/character {}", "/facts {} cellar", "Who is {}?", "/talk {}", "/attack {}")
REFUSED = ("/end", "/gm Hm.", "/fork", "/timeline 9", "/swipe 9", "/give lamp to Brute", "/facts Birc")


class Prober:
    def __init__(self, asker):
        self.asker, self.schema = asker, asker.coverage.schema
        self.universe = Each(*(side.world.id for side in asker.sides))

    def send(self, text, **more):
        arguments = {"universe": self.universe, "story": STORY, "input": {"text": text, **more}}
        ask = glance(self.schema, Ask(self.schema.mutation_type, "play", arguments), lambda each: each.name == "table")
        return self.asker.ask((), [ask])[0][0]

    def types(self, *texts):
        """These must be taken, or there would be nothing to compare."""
        for text in texts:
            reply = self.send(text)
            assert values_at(reply, "turns"), (text, reply)

    def look_around(self):
        for text in LOOKS:
            reply = self.send(text)
            assert values_at(reply, "notes") or not text.startswith("/"), (text, reply)
        for text in (*(each.format(guess) for each in GUESSED for guess in GUESSES), *REFUSED):
            self.send(text)
        for side in self.asker.sides:
            for label, argument in (("@apart", "scene"), ("@prop2", "character")):
                if hidden := side.ids.get(label):
                    self.send("/status", **{argument: hidden})
                    self.send(f"/facts {hidden}")
