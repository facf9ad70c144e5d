"""Begins a game, to be noted as it is played or read whole from a transcript."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.canon.view import View
from graph.connections.connections import require_connection
from graph.errors import ErrorCode, quoted, refusal
from graph.games.models import Game, GameStatus
from graph.games.reads import recorded_games, title_for
from graph.games.writing import close_scenes, next_scene, save_game, scenes_of
from graph.ids import digest, new_id
from graph.inputs import LONGEST_NAME, Id, Input, Title
from graph.library.traits import EntityKind
from graph.store.database import Store
from graph.stories.lifecycle import must_take_scenes
from graph.stories.models import Story, StoryStatus
from graph.stories.reads import require_story
from graph.stories.writing import Characters, Writing, write
from graph.universes.universes import require_universe
from nlp.errors import ReadError
from nlp.names import name_key
from nlp.progress import Progress, silent
from nlp.readers.files import File
from nlp.readers.transcripts.records import Record, Said, Sort, read_record
from nlp.table_talk.stretches import with_stretches
from play.copilot.games.minutes import Minutes, take_minutes, with_voices
from play.copilot.games.proposing import propose
from play.copilot.games.recording import Recorded, must_be_alone
from play.copilot.games.speakers import Roles, Seating, mapped

# In bytes, and in turns. Four hours of talk are about 3,000.
LARGEST_TRANSCRIPT, MOST_TURNS = 16 * 2**20, 20_000
MOST_SCENES = 200


class _Setup(Input):
    title: Title | None = None
    speakers: Roles | None = None
    absent: Characters | None = None
    connection: Id | None = None
    accept: bool | None = None


def start_game(store: Store, viewer: Viewer, universe: str, story: str, raw: Mapping[str, Any]) -> Recorded:
    view, within, given = _asked(store, viewer, universe, story, raw)
    must_be_alone(store, within.universe, within.uid)
    game = _new_game(store, viewer, view, within, given, title_for(datetime.now(UTC)))

    def start(writing: Writing) -> None:
        must_be_alone(writing.transaction, game.universe, game.story)
        party = Seating.of(writing.transaction, writing.view, game.speakers).party
        _open(writing, game, party, given)

    write(store, viewer, universe, start)
    return Recorded(Minutes(game))


def import_game(
    store: Store,
    viewer: Viewer,
    universe: str,
    story: str,
    file: File,
    raw: Mapping[str, Any],
    progress: Progress = silent,
) -> Recorded:
    """Its turns are stored whole or not at all. Those of the map who never speak were not there."""
    view, within, given = _asked(store, viewer, universe, story, raw)
    games = recorded_games(store, view.universe, within.uid)
    expected = [*(games[-1].speakers if games else ()), *(each.speaker for each in given.speakers or ())]
    record = _read(file, expected)
    heard = digest([(each.speaker, each.text) for each in record.said])
    if same := next((each for each in games if each.digest == heard), None):
        return Recorded(Minutes(same), propose(store, viewer, same, progress), is_repeat=True)
    title = " ".join(record.title.split())[:LONGEST_NAME] or title_for(datetime.now(UTC))
    game = _new_game(store, viewer, view, within, given, title)
    game = game.but(digest=heard, status=GameStatus.ENDED, ended_at=game.created_at)
    progress("Storing the turns", 0, None)

    def store_whole(writing: Writing) -> Minutes:
        for each in recorded_games(writing.transaction, game.universe, game.story):
            if each.digest == heard:
                return Minutes(each)
        seating = Seating.of(writing.transaction, writing.view, game.speakers)
        said = _without_empty_scenes(list(with_stretches(with_voices(record.said, seating))))
        speaking = [seating.seats.get(name_key(name)) for name in dict.fromkeys(each.speaker or "" for each in said)]
        # A GM's notes name no speakers.
        _open(writing, game, [*dict.fromkeys(each.uid for each in speaking if each)] or seating.party, given)
        minutes = take_minutes(writing, game, viewer.name, said)
        close_scenes(writing, scenes_of(writing, game))
        return minutes

    minutes = write(store, viewer, universe, store_whole)
    proposed = propose(store, viewer, minutes.game, progress, minutes.annotations)
    proposed.notices[:0] = record.notices
    return Recorded(minutes, proposed, is_repeat=minutes.game.uid != game.uid)


def _asked(
    store: Store, viewer: Viewer, universe: str, story: str, raw: Mapping[str, Any]
) -> tuple[View, Story, _Setup]:
    viewer.must_keep("record a game")
    given, view = _Setup.read(raw, "input"), open_view(store, viewer, require_universe(store, viewer, universe))
    within = require_story(store, view, story)
    must_take_scenes(within)
    if within.status != StoryStatus.ACTIVE:
        message = f"The story {quoted(within.title)} is {within.status.lower()}. Make it active to record a game."
        raise refusal(ErrorCode.CONFLICT, message, "story")
    return view, within, given


def _new_game(store: Store, viewer: Viewer, view: View, story: Story, given: _Setup, title: str) -> Game:
    connection = require_connection(store, given.connection).name if given.connection else None
    games = recorded_games(store, view.universe, story.uid)
    return Game(
        universe=view.universe,
        uid=new_id("gam"),
        story=story.uid,
        title=given.title or title,
        status=GameStatus.RECORDING,
        created_at=datetime.now(UTC),
        speakers=mapped(store, viewer, view, games[-1].speakers if games else {}, given.speakers or ()),
        connection=connection,
        auto_accept=bool(given.accept),
        read={},
    )


def _open(writing: Writing, game: Game, party: Sequence[str], given: _Setup) -> None:
    """With nobody mapped, the story's cast is the party."""
    party = party or require_story(writing.transaction, writing.view, game.story).cast
    absent = writing.entities(given.absent, EntityKind.CHARACTER, "absent")
    next_scene(writing, save_game(writing.transaction, game), None, [each for each in party if each not in absent])


def _read(file: File, speakers: Sequence[str]) -> Record:
    if len(file.data) > LARGEST_TRANSCRIPT:
        message = f"{file.name} has {len(file.data) / 2**20:,.0f} MB; a game's limit is {LARGEST_TRANSCRIPT >> 20} MB."
        raise refusal(ErrorCode.TOO_LARGE, message, "file")
    try:
        record = read_record(file, set(map(name_key, speakers)))
    except ReadError as error:
        raise refusal(ErrorCode.INVALID, str(error), "file") from None
    if not any(each.sort in (Sort.SPEECH, Sort.TABLE_TALK) for each in record.said):
        raise refusal(ErrorCode.INVALID, f"Nothing is said in {file.name}.", "file")
    if len(record.said) > MOST_TURNS or sum(each.sort is Sort.SCENE for each in record.said) > MOST_SCENES:
        message = f"A game has at most {MOST_TURNS:,} turns and {MOST_SCENES} scenes. Split {file.name}."
        raise refusal(ErrorCode.TOO_LARGE, message, "file")
    return record


def _without_empty_scenes(said: list[Said]) -> list[Said]:
    while said[-1].sort is Sort.SCENE:
        said.pop()
    return said
