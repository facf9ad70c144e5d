"""A universe with one of everything that has an id."""

from graph.assets.uploads import Receiver
from tests.play.games import Game, Script
from tests.worlds import character, fact, secret


def made(world, name, path, /, **arguments):
    *through, last = path.split(".")
    fields = " { ".join([*through, last]) + " }" * len(through)
    payload = world.mutate(name, fields, universe=world.id, **arguments)
    assert not payload["userErrors"], payload
    for step in [*through, last]:
        payload = (payload[0] if isinstance(payload, list) else payload)[step]
    return payload


def furnish(world):
    """The ids, by kind, of what another id is given beside."""
    game = Game.of(world).lay(driver="human")
    game.write(fact("Hob", "Hob poisoned the well.", details=secret()))
    review, (source, (passage,)) = game.propose(character("Tam")), game.source("Words here.")
    scene = game.scene("Tea", "Anne")["id"]
    ids = {"universe": game.id, "review": review["id"], "change": review["changes"]["nodes"][0]["id"]}
    ids |= {"source": source, "passage": passage, "story": game.read_story("id")["id"], "scene": scene}
    ids |= {"entity": game.entity("Anne")["id"], "claim": game.claim_id("Hob", "FACT")}
    told, titled = {"story": game.title}, {"story": game.title, "input": {"title": "The well"}}
    case = {"title": "The well", "question": "Who?", "truth": "Hob.", "conclusions": [{"name": "Hob"}]}
    return ids | {
        "turn": game.say(scene, "Words here.")["id"],
        "token": made(game, "tokenCreate", "details.id", name="Sam", role="PLAYER"),
        "asset": made(game, "assetAdd", "asset.id", file={"name": "map.txt", "data": "QSBtYXA="}),
        "thread": made(game, "threadAdd", "thread.id", **titled),
        "outline": made(game, "outlineCreate", "outline.id", **titled),
        "mystery": made(game, "mysteryCreate", "mystery.id", **told, input=case),
        "game": made(game, "gameStart", "game.id", **told),
    }


def furnish_fully(world, server, connection):
    ids, game = furnish(world), Game.of(world)
    game.script = Script(server)
    receiver = Receiver(world.store, world.viewer, world.id, "notes.txt")
    receiver.take(b"Some notes.")
    rule = {"scope": "STORY", "story": game.title, "target": "CUSTOM", "value": "No dice."}
    ids |= {
        "upload": receiver.finish().uid,
        "importRun": "first-import",
        "rule": made(game, "houseRuleCreate", "rule.id", input=rule),
        "recap": made(game, "recapKeep", "recap.id", story=game.title, whole=True),
        "run": made(game, "trackerRun", "run.id", input={"source": ids["source"], "connection": connection}),
        "whatIf": made(game, "whatIfAsk", "whatIf.id", changes=[character("Zed")]),
    }
    made(
        game,
        "sourceImport",
        "leftOpen",
        files=[{"name": "a.csv", "text": "name,kind\nBo,character"}],
        key="first-import",
    )
    made(game, "claimProtect", "protectedClaim.__typename", claim=ids["claim"], phrases=["poisoned the well"])
    game.story(title := "Wells", cast=["Anne"])
    game.title = title
    game.set_up(connection=connection)
    game.script.will(narrate="Hob poisoned the well.")
    game.play("I wait.")
    ids["narration"] = game.read_story("quarantine { id }", title)["quarantine"][0]["id"]
    game.play("/end")
    return ids | {"range": game.ranges()[0]["id"]}
