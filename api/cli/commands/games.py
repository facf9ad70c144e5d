"""`record`, and the `game` group."""

from pathlib import Path
from typing import Annotated

import typer

from api.cli.advice import InStory, story_meant
from api.cli.client import Client, Json, connect
from api.cli.commands.importing import Accept
from api.cli.failures import CommandError
from api.cli.game_pages import ANNOTATIONS, GAME, STEP, show_game, show_step, show_waiting, speakers_of, status_of
from api.cli.options import AsJson, InUniverse
from api.cli.output import counted, local_time, print_json, say, table
from api.cli.recording import Notetaker, roles_in, take_step
from graph.errors import quoted

app = typer.Typer()
games = typer.Typer(
    help="The games of a story: list them, annotate one, pause, resume or end it.", no_args_is_help=True
)
app.add_typer(games, name="game")

_IN_STORY = "$universe: String!, $story: String!"
_GAMES = f"query({_IN_STORY}) {{ universe(ref: $universe) {{ story(ref: $story) {{ games {{ {GAME} }} }} }} }}"
_GAME = f"""query({_IN_STORY}, $ref: String) {{ universe(ref: $universe) {{ story(ref: $story) {{
    game(ref: $ref) {{ {GAME} {ANNOTATIONS} }} }} }} }}"""
_START = f"""mutation({_IN_STORY}, $input: GameInput) {{
    gameStart(universe: $universe, story: $story, input: $input) {{ {STEP} }} }}"""
_IMPORT = f"""mutation({_IN_STORY}, $file: FileInput!, $input: GameInput) {{
    gameImport(universe: $universe, story: $story, file: $file, input: $input) {{ {STEP} }} }}"""

_PAIR = "SPEAKER=CHARACTER"
_WHICH = "A title, a number or an id. By default, the one under way or else the last."
Which = Annotated[str | None, typer.Option("--game", "-g", metavar="GAME", help=_WHICH)]


@app.command("record")
def record(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="A transcript, or a file of notes.")] = None,
    speaker: Annotated[
        list[str] | None,
        typer.Option(metavar=_PAIR, help="As in Ines=GM or Pat=Tamsin/Tam. May be repeated, and is remembered."),
    ] = None,
    absent: Annotated[
        list[str] | None, typer.Option(metavar="CHARACTER", help="One who is not there this time. May be repeated.")
    ] = None,
    title: Annotated[str | None, typer.Option(help="By default, the date or the file's name.")] = None,
    accept: Accept = False,
    connection: Annotated[
        str | None, typer.Option(metavar="NAME", help="Have this model read it. By default it is read by rule.")
    ] = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Record a game from a transcript or, with no file, from notes as you type them.

    What is said proposes changes to canon, in one review that grows. A game that has not ended is taken up again.
    """
    given = {"title": title, "speakers": roles_in(speaker or ()), "absent": absent, "connection": connection}
    given_all: Json = given | {"accept": accept}
    with connect() as client:
        within = story_meant(client, universe, story)
        where = {"universe": within["universe"], "story": within["id"]}
        if file:
            return _import(client, where, file, given_all, as_json)
        taker = Notetaker(client, where["universe"], _under_way(client, where, given_all), as_json)
        taker.listen()
    if as_json:
        return print_json(taker.game)
    has_ended = status_of(taker.game) == "ended"
    say(
        f"{quoted(taker.game['title'])} has {counted(taker.game['turnCount'], 'turn')}"
        + (", and has ended." if has_ended else ". To go on: canonry record. To end it: canonry game end")
    )
    return show_waiting(taker.game)


def _import(client: Client, where: Json, file: Path, given: Json, as_json: bool) -> None:
    from api.cli.files import gather

    if file.is_dir():
        raise CommandError(f"{file} is a folder. Record one game at a time, in the order they were played.")
    (sent,) = gather(file).files
    step = client.write(_IMPORT, "gameImport", f"Reading {file.name}", file=sent, input=given, **where)
    if as_json:
        return print_json(step)
    if (game := step["game"]) is None:
        return say("This story has that transcript already, in scenes that are archived.")
    if step["isRepeat"]:
        say(f"This story has that transcript already, as game {game['number']}, {quoted(game['title'])}.")
    else:
        size = f"{counted(step['turnCount'], 'turn')} in {counted(len(game['scenes']), 'scene')}"
        say(
            f"Recorded game {game['number']}, {quoted(game['title'])}: {size}"
            f", {step['tableTalkCount']:,} of the turns table talk."
        )
    show_step(step)
    return show_waiting(game)


def _under_way(client: Client, where: Json, given: Json) -> Json:
    game = client.read(_GAME, "universe.story.game", ref=None, **where)
    if game is None or status_of(game) in ("ended", "played"):
        return dict(client.write(_START, "gameStart", input=given, **where)["game"])
    now = {
        "title": game["title"],
        "connection": game["recording"]["connection"],
        "accept": game["recording"]["accepts"],
    }
    if changed := [name for name in (*now, "absent") if given[name] and given[name] != now.get(name)]:
        raise CommandError(
            f"{quoted(game['title'])} has not ended, and --{changed[0]} is for a new game. To end it: canonry game end"
        )
    if given["speakers"]:
        take_step(client, where["universe"], game["id"], "gameMap", speakers=given["speakers"])
    return dict(take_step(client, where["universe"], game["id"], "gameResume")["game"])


def _game(client: Client, universe: str | None, story: str | None, ref: str | None) -> tuple[str, Json]:
    within = story_meant(client, universe, story)
    game = client.read(_GAME, "universe.story.game", universe=within["universe"], story=within["id"], ref=ref)
    if game is None:
        lacking = (
            f"no game {quoted(ref)}. To see them: canonry game list" if ref else "no game yet. To begin: canonry record"
        )
        raise CommandError(f"{quoted(within['title'])} has {lacking}")
    return within["universe"], game


def _step(where: tuple[str | None, str | None, str | None], as_json: bool, field: str, **given: object) -> None:
    with connect() as client:
        universe, game = _game(client, *where)
        if game["recording"] is None:
            raise CommandError(f"{quoted(game['title'])} was played, not recorded.")
        step = take_step(client, universe, game["id"], field, **given)
    if as_json:
        return print_json(step)
    if field == "gameMap":
        say(f"{speakers_of(step['game'])}.")
    elif not given:
        say(f"{quoted(game['title'])} is {status_of(step['game'])}.")
    show_step(step)
    return show_waiting(step["game"])


@games.command("list")
def list_games(story: InStory = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """List a story's games, oldest first."""
    with connect() as client:
        within = story_meant(client, universe, story)
        found = client.read(_GAMES, "universe.story.games", universe=within["universe"], story=within["id"])
    if as_json:
        print_json(found)
    elif found:
        rows = (
            (
                each["number"],
                each["title"],
                status_of(each),
                local_time(each["startedAt"]),
                len(each["scenes"]),
                each["turnCount"],
            )
            for each in found
        )
        table(("#", "Title", "Status", "Began", "Scenes", "Turns"), rows)
    else:
        say(f"{quoted(within['title'])} has no game yet. To begin: canonry record")


@games.command()
def show(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help=_WHICH)] = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Show a game's speakers, scenes and annotations, and what it has left to review."""
    with connect() as client:
        _, found = _game(client, universe, story, game)
    (print_json if as_json else show_game)(found)


@games.command()
def annotate(
    text: Annotated[str, typer.Argument(metavar="TEXT", help='"NPC name: Varys" proposes that character.')],
    turn: Annotated[
        str | None, typer.Option(metavar="ID", help="The turn that it is about. By default, the last.")
    ] = None,
    game: Which = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Add a note that no player reads."""
    _step((universe, story, game), as_json, "gameAnnotate", text=text, turn=turn)


@games.command("map")
def map_speakers(
    pairs: Annotated[list[str], typer.Argument(metavar=f"{_PAIR}...", help="As in Ines=GM or Pat=Tamsin/Tam.")],
    game: Which = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Say whom speakers play, for the turns and games to come."""
    _step((universe, story, game), as_json, "gameMap", speakers=roles_in(pairs))


@games.command()
def pause(game: Which = None, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Take no notes until it is resumed."""
    _step((universe, story, game), as_json, "gamePause")


@games.command()
def resume(game: Which = None, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Take notes again. A game that had ended goes on in a new scene."""
    _step((universe, story, game), as_json, "gameResume")


@games.command()
def end(game: Which = None, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """End a game. Its review stays open."""
    _step((universe, story, game), as_json, "gameEnd")
