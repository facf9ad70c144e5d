"""One story is played in both universes, with secret play of its own between the turns in each.

What a deed comes to may rightly depend on the truth, so the player's deeds touch only what no secret has changed, or
guess at hidden names. What only a model writes is planted.
"""

import json
from datetime import UTC, datetime, timedelta

from cypher.statements import statement
from graph.access.viewer import ADMIN
from graph.stage.folding import forget_stage, stage_of
from graph.stage.models import Telling
from graph.stage.rulings import Effect, Plan, Ruling, ruling_of
from graph.stage.sittings import sitting_at
from graph.stage.wishes import Wish, granted
from graph.stories import transcripts
from graph.stories.writing import write
from tests.play.games import Game
from tests.promises.secrets.histories import GUESSES
from tests.promises.secrets.opening import STORY
from tests.promises.secrets.schemer import AGENT, CANARY
from tests.promises.secrets.sides import Deed
from tests.worlds import Client, character, fact, item, location, secret, unique

RULES = {
    "core_mechanic": {"formula": "2d6 + {skill}"},
    "attributes": [{"name": "Brawn", "abbreviation": "BRN"}],
    "skills": [{"name": "Rigging", "attribute": "BRN", "verbs": ["climb"]}],
    "resources": [{"name": "Vigour", "abbreviation": "VIG", "max_formula": "brawn + 50"}],
    "combat": {"health": "Vigour", "damage": "1d4"},
    "character_templates": [{"name": "Sailor", "creation": {"attribute_method": "array", "array": [12]}}],
}
# No random deed picks these.
PROPS = {
    "@yard": location("Yard"),
    "@loft": location("Loft"),
    "@brute": character("Brute", parent="Yard"),
    "@wren": character("Wren", parent="Loft"),
    "@rope": item("Rope", parent="Yard"),
    "@lamp": item("Lamp", parent="Loft"),
}


class Seated(Game):
    title = STORY

    def must(self, name, fields="", **arguments):
        payload = self.mutate(name, fields, universe=self.id, **arguments)
        assert not payload["userErrors"], (name, payload["userErrors"])
        return payload

    def rule(self, scope, value, target="CUSTOM", **where):
        given = {"scope": scope, "target": target, "value": value, **where}
        return self.must("houseRuleCreate", "rule { id }", input=given)["rule"]["id"]


class Gamer:
    def __init__(self, history, prober):
        self.history, self.prober = history, prober
        self.games = {side: Seated.of(side.world) for side in history.sides}

    def play(self):
        self.history.in_public([Deed("opening", label, None, change) for label, change in PROPS.items()])
        system = self._system(unique("Salt"))
        for side, game in self.games.items():
            game.story(STORY, cast=["Ash", "Wren"])
            game.set_up(driver="human", gameSystem=system, seed="7")
            game.must("sheetCreate", character="Ash", story=STORY, input={"secret": True})
            side.head = game.head
            side.public_commits.append(side.head)
            side.ids["@system"] = system
            self._scene(game, "Match", "Ash", "Brute", at="Yard")
            game.rule("UNIVERSE", "+1", "DICE")
            game.rule("ROLL", "5", "THRESHOLD", scene="Match")
        self._unnoticed(self._hide)
        self.prober.types("I take the rope.", "/check rigging", *(f"/take {guess} coin" for guess in GUESSES))
        self.prober.types("/talk Brute", f"/go {GUESSES[0]} cellar")
        for game in self.games.values():
            game.ranges()
            (first,) = game.read_scene("Match", "ranges { id }")["ranges"]
            game.must("rangeSummarise", range=first["id"], text="Ash took a rope.")
            game.play("/enter Brute")
            game.ranges()
            for text in ("A door shuts.", "/fork 1 Otherwise", "A door opens."):
                game.play(text)
        self.prober.types("/drop rope", "/attack Brute")
        for side, game in self.games.items():
            game.play("Brute circles.")
            side.ids["@bout"] = game.table("scene { id }")["scene"]["id"]
            self._as_a_model(side, side.ids["@bout"], _retelling(side.ids["@ash"]), "Brute steps")
        self._unnoticed(self._play_apart)

    def _system(self, name):
        given = {"definition": json.dumps(RULES | {"name": name})}
        made = Client(self.history.store).mutate("gameSystemCreate", "system { id }", input=given)
        assert not made["userErrors"], made
        return made["system"]["id"]

    def _scene(self, game, title, *present, at):
        return game.scene(title, *present, story=STORY, location=at, status="ACTIVE", visibility="SECRET")["id"]

    def _unnoticed(self, scheme):
        """The table's revision decides whether `tableChanged` sends anything."""
        for side in self.history.scheming:
            before = Seated.of(side.player).table("revision")
            scheme(side, self.games[side], side.schemer)
            side.head = side.world.head
            if Seated.of(side.player).table("revision") != before:
                self.history.noticed.append(f"{side.schemer.guess}'s secret play")

    def _hide(self, side, game, schemer):
        """What the player is about to guess at, and a hidden story with rules and a persona of its own."""
        guess, hidden = schemer.guess, {"details": secret()}
        things = [item(f"{guess} coin", parent="Yard", **hidden), location(f"{guess} cellar", **hidden)]
        things += [character(schemer.text(), parent=place, **hidden) for place in ("Yard", f"{guess} cellar")]
        things.append(fact("Brute", schemer.text(), **hidden))
        self.history.in_secret(side, [Deed("play", f"@prop{n}", None, each) for n, each in enumerate(things)])
        game.must("claimProtect", claim=side.ids["@prop4"], phrases=[f"{CANARY} vial"])
        values = [{"name": "brawn", "value": str(schemer.random.randint(11, 18))}]
        game.must("sheetEdit", character="Wren", story=STORY, values=values, secret=True)

        persona = game.mutate("personaCreate", "persona { id }", input={"name": unique(CANARY)})["persona"]["id"]
        game.must("personaCast", persona=persona, character=side.ids["@prop2"])
        side.ids["@their system"] = self._system(unique(CANARY))
        story = side.ids["@their game"] = game.story(f"{guess} game", visibility="SECRET")["id"]
        setup = {"driver": "human", "gameSystem": side.ids["@their system"], "persona": persona}
        game.must("storySetup", story=story, input=setup)
        game.rule("STORY", schemer.text(), story=story)
        game.set_up(agents=[{"name": AGENT, "brief": schemer.text(), "character": side.ids["@prop3"]}])

        # A range of the same story that is sealed before any of the player's, and whose review stays open.
        earlier = self._scene(game, schemer.text(), "Wren", at="Loft")
        game.play("/take lamp", character="Wren", scene=earlier)
        game.play(f"/end {schemer.text()}", scene=earlier)

    def _play_apart(self, side, game, schemer):
        """Later than all that the player has seen, so that it is the latest of everything."""
        bout, apart = side.ids["@bout"], self._scene(game, schemer.text(), "Wren", "Brute", at="Loft")
        side.ids["@apart"] = apart
        game.rule("SCENE", schemer.text(), scene=apart)
        for text in (f"/take {CANARY} gem", "/damage Brute 3", f'"{schemer.text()} [Next Day]"', "/give lamp to Brute"):
            game.play(text, character="Wren", scene=apart)
        game.play(f"/fork {schemer.text()}", scene=apart)
        game.play("/attack Brute", character="Wren", scene=apart)
        assert Seated.of(game.seen_by("AGENT", narrator=True)).play(f"A {CANARY} vial.", scene=bout)["isQuarantined"]
        self._as_a_model(side, apart, _retelling(side.ids["@wren"]), schemer.text())
        self._as_a_model(side, bout, _scheming(side.ids, schemer))

    def _as_a_model(self, side, scene, change, telling=None):
        def plant(writing):
            sitting = sitting_at(writing.transaction, side.world.id, scene)
            change(writing, sitting, *sitting.turns(writing.transaction, sitting.length - 1))
            if telling:
                where = {"universe": side.world.id, "scene": scene, "position": sitting.length}
                told = Telling(text=telling, expires_at=datetime.now(UTC) + timedelta(hours=9), **where)
                writing.transaction.run(statement("queries/stage/save_telling"), telling=told.to_row())

        write(self.history.store, ADMIN, side.world.id, plant)


def _retelling(reader):
    def change(writing, sitting, turn):
        swiped = transcripts.add_swipe(writing, sitting, turn, "Someone waits.")
        transcripts.give_views(writing, swiped, {reader: "You wait."})

    return change


def _scheming(ids, schemer):
    """On a turn that the player reads: another's view of it, an agent's plan, and its change to a hidden value."""

    def change(writing, sitting, turn):
        stage = stage_of(writing.transaction, writing.view, sitting)
        wish = Wish(AGENT, f"{CANARY}_guilt", ids["@ash"], 3, None, schemer.text())
        (effect,) = granted(writing.transaction, writing.view, stage, turn, [wish])
        assert isinstance(effect, Effect), effect
        plans = (Plan(agent=AGENT, intent=schemer.text()),)
        ruling = (ruling_of(turn) or Ruling(standing=stage.standing)).model_copy(
            update={"plans": plans, "effects": (effect,)}
        )
        forget_stage(writing.transaction, sitting.scene)
        views = turn.views | {ids["@brute"]: schemer.text()}
        transcripts.give_views(writing, turn.but(ruling=ruling.to_json()), views)

    return change
