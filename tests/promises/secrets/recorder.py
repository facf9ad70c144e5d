"""One game is recorded and recapped in both universes, among games, notes and plans that only a keeper has."""

from dataclasses import replace

from tests.promises.secrets.asking import values_at
from tests.promises.secrets.gamer import Seated
from tests.promises.secrets.histories import GUESSES
from tests.promises.secrets.pool import Each
from tests.promises.secrets.schemer import CANARY
from tests.promises.secrets.selections import Ask, glance
from tests.promises.secrets.sides import Deed
from tests.worlds import fact, retcon, secret, state

RECORDED = "Tuesdays"
NOTES = (
    "You arrive at the Port in the rain. Birch greets you and hands you the Key.",
    "{}: I promise I will bring the lantern back to Birch.",
    "Cole attacks the ferryman, and the ferryman dies.",
    "You find a silver ring under the bell. " + " ".join(f"{guess.title()} waves at you." for guess in GUESSES),
)


def _citing(turn, quote, **details):
    return {"details": {"evidence": [{"id": turn, "quote": quote}], **details}}


class Recorder:
    def __init__(self, history, proposer):
        self.history, self.proposer, self.asker = history, proposer, proposer.asker
        self.desks = {side: Seated.of(side.world) for side in history.sides}

    def record(self):
        for side, desk in self.desks.items():
            self._game(side, desk)
        told = {
            "@gift": fact("Birch", "Birch gave up the Key.", "EVENT", **_citing("@arrived", "hands you the Key")),
            "@killing": fact("Cole", "Cole slew the ferryman.", "EVENT", **_citing("@fought", "the ferryman dies")),
        }
        self.history.in_public([Deed("recording", label, None, change) for label, change in told.items()])
        for side in self.history.scheming:
            self._plan(side, self.desks[side], side.schemer)
        for side, desk in self.desks.items():
            for readers in ({"party": ["Ash", "Wren"]}, {"knownTo": "Ash"}):
                side.ids["@recap"] = self._keep(desk, **readers)
        self.history.in_public([Deed("recording", "@spared", None, retcon("@killing"))])
        for side in self.history.scheming:
            self._afterwards(side, self.desks[side], side.schemer)
        # A player's retcon says which recaps it would outdate, and the keeper's own are not among them.
        self.proposer.propose([Each(*(side.fill(retcon("@gift")) for side in self.history.sides))])

    def _game(self, side, desk):
        schemer = side.schemer
        desk.story(RECORDED, cast=["Ash", "Wren"])
        if schemer.has_secrets:
            side.ids["@their night"] = self._without_ash(desk, f"{schemer.guess} night", schemer.text())
            desk.must("gameEnd", game=side.ids["@their night"])
        # What the table calls a player is the keeper's too.
        speaker = CANARY.title() if schemer.has_secrets else "Priya"
        speakers = [{"speaker": speaker, "character": "Ash"}, {"speaker": "Oscar", "character": "Wren"}]
        game = side.ids["@night"] = self._start(desk, title="First night", speakers=speakers)
        lines = [line.format(speaker) for line in NOTES]
        if schemer.has_secrets:
            lines[1:1] = [f"/note {schemer.text()}", f"! {schemer.text()}", f"NPC name: {CANARY.title()} Vane"]
        noted = desk.must("gameNote", "turns { id }", game=game, text="\n".join(lines))["turns"]
        side.ids |= {"@arrived": noted[0]["id"], "@fought": noted[2]["id"], "@found": noted[3]["id"]}
        (scene,) = desk.must("gameEnd", "game { scenes { id } }", game=game)["game"]["scenes"]
        errand = {"title": "Mend the ferry", "shared": True, "scene": scene["id"]}
        more = {"text": schemer.text(), "note": schemer.text(), "weight": 5} if schemer.has_secrets else {}
        desk.must("threadAdd", story=RECORDED, input=errand | more)
        side.ids["@night scene"] = scene["id"]

    def _start(self, desk, **given):
        return desk.must("gameStart", "game { id }", story=RECORDED, input=given)["game"]["id"]

    def _without_ash(self, desk, title, text, **more):
        game = self._start(desk, title=title, speakers=[{"speaker": "Oscar", "character": "Wren"}], **more)
        notes = f"Last we left off, you had found the {text}.\nOscar: I promise I will bring the {text} to Birch."
        desk.must("gameNote", game=game, text=notes)
        return game

    def _keep(self, desk, **readers):
        return desk.must("recapKeep", "recap { id }", story=RECORDED, **readers)["recap"]["id"]

    def _plan(self, side, desk, schemer):
        """Before the player's recaps are kept, so that they could have any of it."""
        cited = _citing("@found", "You find a silver ring under the bell", **secret("@wren"))
        self.history.in_secret(side, [Deed("recording", "@aside", None, fact("Birch", schemer.text(), **cited))])
        here, title = {"story": RECORDED}, f"{schemer.guess} plan"
        desk.must("threadAdd", **here, input={"title": f"{title} {CANARY}", "scene": side.ids["@night scene"]})
        desk.must("threadEdit", **here, thread="bring the lantern back", input={"title": f"{CANARY} oath"})
        desk.must("threadMark", **here, thread=f"{CANARY} oath", status="RESOLVED", scene=side.ids["@night scene"])
        desk.must("outlineCreate", **here, input={"title": title, "conflict": schemer.text(), "protagonists": ["Ash"]})
        clues = [{"name": CANARY, "text": schemer.text(), "holders": ["Ash"]}]
        desk.must("mysteryCreate", **here, input={"title": title, "question": schemer.text(), "clues": clues})
        supposed = desk.must("whatIfAsk", "whatIf { id }", changes=[state("Ash", "mood", schemer.text())])
        side.ids["@their what-if"] = supposed["whatIf"]["id"]
        side.ids |= {"@their recap": self._keep(desk), "@wren's recap": self._keep(desk, knownTo="Wren")}

    def _afterwards(self, side, desk, schemer):
        """A retcon of a secret that quotes what the player heard, a game that is still under way, and a later turn."""
        self.history.in_secret(side, [Deed("recording", "@unsaid", None, retcon("@aside", reason=schemer.text()))])
        self._without_ash(desk, schemer.text(), schemer.text(), absent=["Ash"])
        desk.say(side.ids[schemer.all("scene")[0]], schemer.text())

    def look_back(self):
        """The explorer tries arguments on every story at once, where most of them name nothing."""
        schema, sides = self.asker.coverage.schema, self.history.sides
        universe = Ask(schema.query_type, "universe", {"ref": Each(*(side.world.id for side in sides))})
        current = Ask(universe.type, "currentStory")
        story = (universe, Ask(universe.type, "story", {"ref": RECORDED}))

        def read(route, name, *path, **arguments):
            ask = glance(schema, Ask(route[-1].type, name, arguments), lambda each: False)
            if ask.type.name == "Recap":
                parts = (
                    glance(schema, Ask(ask.type, each), lambda each: False, 4) for each in ("sections", "outdatedBy")
                )
                ask = replace(ask, below=(*ask.below, *parts))
            replies, _ = self.asker.ask(route, [ask])
            return values_at(replies[0], *(step.name for step in route[1:]), name, *path)

        # These must have something in them, or there would be nothing to compare.
        assert read((universe,), current.name, "title")
        assert read(story, "game", "title") == ["First night"]
        assert read(story, "keptRecaps", "outdatedBy", "text")
        assert {"CLAIM", "ENTITY", "TURN"} <= set(read(story, "recap", "sections", "items", "grounds", "kind"))
        assert "THREADS_OPENED" in read(story, "recap", "sections", "topic", whole=True)
        read(story, "recap", scene="1")
        hidden = [side.ids["@their night"] for side in self.history.scheming]
        for ref in ("1", "2", *(f"{guess} night" for guess in GUESSES), *hidden):
            read(story, "game", ref=ref)
            read(story, "recap", game=ref)
        for side in self.history.scheming:
            for label in ("@their recap", "@wren's recap"):
                read(story, "keptRecaps", id=side.ids[label])
