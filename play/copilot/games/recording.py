"""What a keeper does while a game is being recorded."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.errors import ErrorCode, quoted, refusal
from graph.evidence.reads import passages_by_id
from graph.games.models import Game, GameStatus
from graph.games.reads import recorded_games, require_game
from graph.games.writing import add_annotations, close_scenes, last_scene, next_scene, save_game, scenes_of
from graph.inputs import Id, Input, Note, Prose
from graph.store.database import Database, Store
from graph.stories.lifecycle import must_not_be_archived
from graph.stories.reads import require_story
from graph.stories.writing import Writing, write
from graph.universes.universes import require_universe
from nlp.names import name_key
from nlp.progress import Progress, silent
from nlp.readers.transcripts import has_markup
from nlp.readers.transcripts.records import read_notes
from play.copilot.games.minutes import Minutes, annotation_of, last_turn, take_minutes, with_voices
from play.copilot.games.proposing import Proposed, propose
from play.copilot.games.speakers import Roles, Seating, mapped

MOST_LINES = 200


@dataclass(frozen=True)
class Recorded:
    minutes: Minutes
    proposed: Proposed = field(default_factory=Proposed)
    # The story had this transcript already.
    is_repeat: bool = False


class _Notes(Input):
    text: Prose


class _Aside(Input):
    text: Note
    turn: Id | None = None


class _Map(Input):
    speakers: Roles


def note(store: Store, viewer: Viewer, universe: str, uid: str, text: str, progress: Progress = silent) -> Recorded:
    """Each line is a turn, an annotation or the start of a scene."""
    viewer.must_keep("record a game")
    notes = _Notes.read({"text": text}).text
    if notes.count("\n") >= MOST_LINES:
        raise refusal(ErrorCode.TOO_LARGE, f"A note has at most {MOST_LINES} lines. Import these as a file.", "text")

    def take(writing: Writing) -> Minutes:
        game = _game(writing, uid)
        if game.status != GameStatus.RECORDING:
            state = "is paused" if game.status == GameStatus.PAUSED else "has ended"
            raise refusal(ErrorCode.CONFLICT, f"{quoted(game.title)} {state}. Resume it to add to it.", "game")
        seating = Seating.of(writing.transaction, writing.view, game.speakers)
        said = read_notes(notes, seating.seats)
        if not said or has_markup(notes):
            # A heading such as "GM notes" could not hide the next note, nor does a comment hide anything here.
            raise refusal(ErrorCode.INVALID, "That is no note. For one that no player reads, type: /note TEXT", "text")
        return take_minutes(writing, game, viewer.name, with_voices(said, seating))

    minutes = write(store, viewer, universe, take)
    return Recorded(minutes, propose(store, viewer, minutes.game, progress, minutes.annotations))


def annotate(store: Store, viewer: Viewer, universe: str, uid: str, text: str, turn: str | None) -> Recorded:
    """At any time, even after the game. By default it is about the last turn."""
    viewer.must_keep("annotate a game")
    given = _Aside.read({"text": text, "turn": turn})

    def add(writing: Writing) -> Minutes:
        game = _game(writing, uid)
        if given.turn:
            (found,) = passages_by_id(writing.transaction, [(writing.view, given.turn)])
            if found is None or found.source not in {each.uid for each in scenes_of(writing, game)}:
                raise refusal(ErrorCode.NOT_FOUND, f"No turn of this game has the id {quoted(given.turn)}.", "turn")
        about = given.turn or last_turn(writing, last_scene(writing, game))
        return Minutes(game, annotations=add_annotations(writing, game, [annotation_of(given.text, about)]))

    minutes = write(store, viewer, universe, add)
    return Recorded(minutes, propose(store, viewer, minutes.game, silent, minutes.annotations))


def set_status(store: Store, viewer: Viewer, universe: str, uid: str, status: GameStatus) -> Recorded:
    """A game that had ended goes on in a new scene."""
    viewer.must_keep("pause, resume or end a game")

    def move(writing: Writing) -> Game:
        game = _game(writing, uid)
        if game.status == status:
            return game
        if status is GameStatus.ENDED:
            close_scenes(writing, scenes_of(writing, game))
        elif game.status == GameStatus.ENDED:
            if status is GameStatus.PAUSED:
                raise refusal(
                    ErrorCode.CONFLICT, f"{quoted(game.title)} has ended, so there is nothing to pause.", "game"
                )
            must_be_alone(writing.transaction, game.universe, game.story)
            next_scene(writing, game, None, last_scene(writing, game).participants)
        ended_at = datetime.now(UTC) if status is GameStatus.ENDED else None
        return save_game(writing.transaction, game.but(status=status, ended_at=ended_at))

    game = write(store, viewer, universe, move)
    return Recorded(Minutes(game), propose(store, viewer, game, silent))


def map_speakers(store: Store, viewer: Viewer, universe: str, uid: str, raw: Mapping[str, Any]) -> Recorded:
    """For the turns to come, and the next game. A character who joins begins a scene, having heard none of the last."""
    viewer.must_keep("map a game's speakers")
    given, view = _Map.read(raw, "input"), open_view(store, viewer, require_universe(store, viewer, universe))
    speakers = mapped(store, viewer, view, require_game(store, view.universe, uid).speakers, given.speakers)
    keys = {name_key(each.speaker) for each in given.speakers}

    def seat(writing: Writing) -> Game:
        game = _game(writing, uid)
        game = game.but(speakers=speakers, unmapped=[each for each in game.unmapped if name_key(each) not in keys])
        there = last_scene(writing, game).participants
        joining = [each for name, each in speakers.items() if each and each not in there and name_key(name) in keys]
        if joining and game.status != GameStatus.ENDED:
            next_scene(writing, game, None, [*there, *dict.fromkeys(joining)])
        return save_game(writing.transaction, game)

    return Recorded(Minutes(write(store, viewer, universe, seat)))


def must_be_alone(database: Database, universe: str, story: str) -> None:
    for each in recorded_games(database, universe, story):
        if each.status != GameStatus.ENDED:
            raise refusal(ErrorCode.CONFLICT, f"{quoted(each.title)} has not ended. End it, or go on with it.", "story")


def _game(writing: Writing, uid: str) -> Game:
    game = require_game(writing.transaction, writing.view.universe, uid)
    must_not_be_archived("game", require_story(writing.transaction, writing.view, game.story))
    return game
