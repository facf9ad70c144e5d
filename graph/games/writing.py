"""The steps that write a game, under the lock. Their callers decide who may take them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from cypher.statements import statement
from graph.errors import ErrorCode, quoted, refusal
from graph.games.models import Annotation, AnnotationKind, Game
from graph.games.reads import annotations_of, games_of
from graph.ids import new_id
from graph.inputs import LONGEST_NAME
from graph.library.models import unique_key
from graph.stage.sittings import sitting_at
from graph.store.database import Transaction
from graph.stories.lifecycle import must_take_scenes, must_take_turns
from graph.stories.models import TURN, Scene, SceneStatus, Speaker, Turn, TurnKind
from graph.stories.reads import require_story
from graph.stories.scenes import open_scene, save_scene
from graph.stories.writing import Writing

_SAVE = statement("queries/games/save")
_ADD_TURNS = statement("queries/games/add_turns")
_ADD_ANNOTATIONS = statement("queries/games/add_annotations")


@dataclass(frozen=True)
class NewTurn:
    text: str
    speaker: Speaker
    kind: TurnKind
    entity: str | None = None
    said_by: str | None = None
    said_at: datetime | None = None


@dataclass(frozen=True)
class NewAnnotation:
    text: str
    kind: AnnotationKind = AnnotationKind.NOTE
    turn: str | None = None


def save_game(transaction: Transaction, game: Game) -> Game:
    transaction.run(_SAVE, game=game.to_row())
    return game


def scenes_of(writing: Writing, game: Game) -> list[Scene]:
    games = games_of(writing.transaction, writing.view, game.story)
    return next((each.scenes for each in games if each.uid == game.uid), [])


def last_scene(writing: Writing, game: Game) -> Scene:
    if scenes := scenes_of(writing, game):
        return scenes[-1]
    raise refusal(ErrorCode.CONFLICT, f"Every scene of {quoted(game.title)} is archived. Unarchive one.", "game")


def next_scene(writing: Writing, game: Game, title: str | None, participants: Sequence[str]) -> Scene:
    """Ends the one before, unless nothing has been said in that, which then becomes this one."""
    story, scenes = require_story(writing.transaction, writing.view, game.story), scenes_of(writing, game)
    must_take_scenes(story)
    is_unused = bool(scenes) and not sitting_at(writing.transaction, game.universe, scenes[-1].uid).length
    title = (title or f"{game.title[: LONGEST_NAME - 20]}, scene {len(scenes) + 1 - is_unused}")[:LONGEST_NAME]
    values = {"title": title, "key": unique_key(title), "participants": [*participants], "status": SceneStatus.ACTIVE}
    if is_unused:
        return save_scene(writing, scenes[-1].but(**values))
    close_scenes(writing, scenes)
    return open_scene(writing, story, secret=True, game=game.uid, **values)


def close_scenes(writing: Writing, scenes: Sequence[Scene]) -> None:
    """Nothing is sealed, since a game has its own review."""
    for scene in scenes:
        if scene.status == SceneStatus.ACTIVE:
            save_scene(writing, scene.but(status=SceneStatus.COMPLETED))


def add_turns(writing: Writing, scene: Scene, author: str, new: Sequence[NewTurn], now: datetime) -> list[Turn]:
    sitting = sitting_at(writing.transaction, scene.universe, scene.uid)
    must_take_turns(sitting.story, sitting.scene)
    shared = {"universe": scene.universe, "story": scene.story, "source": scene.uid, "author": author}
    when = {"serial": writing.serial, "created_at": now}
    timeline = sitting.timeline and sitting.timeline.uid
    turns = [
        Turn(
            uid=new_id(TURN), position=at, locator=f"turn {at + 1}", timeline=timeline, **shared, **when, **asdict(each)
        )
        for at, each in enumerate(new, sitting.length)
    ]
    writing.transaction.run_batched(_ADD_TURNS, [each.to_row() for each in turns])
    return turns


def add_annotations(writing: Writing, game: Game, new: Sequence[NewAnnotation]) -> list[Annotation]:
    start = len(annotations_of(writing.transaction, writing.view, game.story, game.uid)) if new else 0
    shared = {"universe": game.universe, "story": game.story, "game": game.uid, "created_at": datetime.now(UTC)}
    made = [Annotation(uid=new_id("ann"), position=at, **shared, **asdict(each)) for at, each in enumerate(new, start)]
    writing.transaction.run_batched(_ADD_ANNOTATIONS, [each.to_row() for each in made])
    return made
