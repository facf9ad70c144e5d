"""`play` and `drivers`."""

import os
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import typer

from api.cli.client import Client, Json, connect
from api.cli.commands.setting_up import Driver, System
from api.cli.failures import CommandError
from api.cli.lookup import as_argument
from api.cli.options import AsJson, InUniverse
from api.cli.output import counted, is_at_terminal, paragraph, print_json, properties, say
from api.cli.playing.beginning import edit_story
from api.cli.playing.choosing import CONTINUABLE, continuable, show_continuable, story_chosen, story_named
from api.cli.playing.games import Game
from api.cli.playing.lines import play_json_lines, play_lines, play_texts
from api.cli.playing.setups import set_up
from api.cli.playing.transcript import Transcript
from api.cli.questions import BackedOutError, agrees, choice
from api.cli.story_options import given
from graph.errors import quoted

_DRIVERS = "{ drivers { name description usesModel settings } }"
_CONNECTIONS = "{ modelConnections { name model } }"


def play(
    story: Annotated[str | None, typer.Argument(metavar="STORY", help="Its title or id. By default, choose.")] = None,
    universe: InUniverse = None,
    character: Annotated[str | None, typer.Option("--as", metavar="CHARACTER", help="Whom to play.")] = None,
    driver: Driver = None,
    system: System = None,
    texts: Annotated[
        list[str] | None, typer.Option("--say", metavar="TEXT", help="Take this turn and leave. May be repeated.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Begin or continue a story.

    Type what you do, "what you say", a question or /help. From a pipe, each line is a turn.
    --driver and --system change the story's setup, as `story setup` does.
    """
    asks, changes = is_at_terminal() and not (texts or as_json), given(driver=driver, gameSystem=system)
    if story is None and texts:
        raise CommandError("--say needs a story: canonry play STORY --say TEXT")
    with connect() as client, suppress(BackedOutError):
        if story is None and not asks:
            (print_json if as_json else show_continuable)(continuable(client, universe))
            return
        found = story_chosen(client, universe, changes) if story is None else story_named(client, universe, story)
        game = Game(client, found["universe"], found, character)
        setup = _ready(game, changes)
        if texts:
            play_texts(game, texts, as_json)
            return
        from play.closing.background import wrapping_up

        with wrapping_up(client.store):
            if as_json:
                play_json_lines(game)
                return
            _sit_down(game, setup, asks)
        _take_leave(game)


def _ready(game: Game, changes: Json) -> Json:
    story = game.story
    if story["archivedAt"]:
        raise CommandError(f"{quoted(story['title'])} is archived. `canonry story unarchive` brings it back.")
    if story["status"] not in CONTINUABLE:
        again = "To take it up again: canonry story edit STORY --status active"
        raise CommandError(f"{quoted(story['title'])} is {story['status'].lower()}. {again}")
    setup = set_up(game.client, game.universe["id"], story["id"], changes)
    if story["status"] != "ACTIVE":
        edit_story(game.client, game.universe, story, status="ACTIVE")
    return setup


def _sit_down(game: Game, setup: Json, asks: bool) -> None:
    if setup["problem"]:
        paragraph(setup["problem"], style="yellow")
        if asks and (changes := _ask_for_narrator(game.client)):
            setup = set_up(game.client, game.universe["id"], game.story["id"], changes)
    transcript, cast = Transcript(game), game.story["cast"]
    if asks and transcript.table["character"] is None and transcript.table["hasNarrator"] and cast:
        rows = [*([each["name"]] for each in cast), ["Nobody: I narrate"]]
        if (at := choice("Whom do you play?", rows)) < len(cast):
            transcript = Transcript(game := replace(game, character=cast[at]["id"]))
    transcript.show_opening()
    is_new, is_live = transcript.table["scene"] is None, asks and os.environ.get("TERM") != "dumb"
    if is_new and (setup["problem"] or not is_live):
        transcript.show_played(game.play("/scene", narrate=not setup["problem"]), transcript.read())
    if is_live:
        from api.cli.playing.live import play_live

        play_live(transcript, None if transcript.table["scene"] else "/scene")
    else:
        play_lines(transcript)


def _ask_for_narrator(client: Client) -> Json:
    if saved := client.read(_CONNECTIONS, "modelConnections"):
        rows = [*((each["name"], each["model"]) for each in saved), ("None of these", "")]
        if (at := choice("Which model narrates?", rows)) < len(saved):
            return {"connection": saved[at]["name"]}
    return {"driver": "human"} if agrees("Play with a person as game master, and no model?", default=True) else {}


def _take_leave(game: Game) -> None:
    story = as_argument({"id": game.story["id"], "name": game.story["title"]})
    which = f"{story} -u {as_argument(game.universe)}"
    say()
    say(f"Everything is saved. To go on: canonry play {which}")
    if waiting := game.ranges_waiting():
        ranges = counted(waiting, "sealed range still waits", "sealed ranges still wait")
        say(f"{ranges} for a summary and a review: canonry story ranges {which} --wrap-up")


def drivers(as_json: AsJson = False) -> None:
    """List the drivers that a story can be played with, and their settings."""
    with connect() as client:
        found = client.read(_DRIVERS, "drivers")
    if as_json:
        print_json(found)
        return
    for each in found:
        say(each["name"] + " (needs no model)" * (not each["usesModel"]), style="bold")
        paragraph(each["description"], 2)
        properties((key, _setting(shape)) for key, shape in each["settings"].get("properties", {}).items())
        say()
    say("To choose: canonry story setup STORY --driver DRIVER --driver-setting KEY=VALUE")


def _setting(shape: Json) -> str:
    kind = " or ".join(map(str, shape.get("enum", ()))) or shape.get("type", "")
    default = "" if shape.get("default") in (None, "") else f"by default {shape['default']}"
    notes = "; ".join(filter(None, [kind, default]))
    return " ".join(filter(None, [shape.get("description"), notes and f"({notes})"])) or "optional"
