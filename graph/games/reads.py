"""Reads games: those that were recorded, and those that a story's other scenes make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.view import View
from graph.errors import ErrorCode, ForbiddenError, quoted, refusal
from graph.games.models import Annotation, Game, GameStatus
from graph.ids import derived_id
from graph.library.models import unique_key
from graph.paging import LARGEST_PAGE, Page
from graph.store.database import Database
from graph.stories.models import Scene, SceneStatus
from graph.stories.scene_reads import SceneList, ViewedScene, scene_pages

_OF_STORY = statement("queries/games/of_story")
_FIND = statement("queries/games/find")
_ANNOTATIONS = statement("queries/games/annotations")

BETWEEN_GAMES = timedelta(hours=6)


@dataclass(frozen=True)
class ViewedGame:
    uid: str
    title: str
    # From 1, among the games of its story that the view knows.
    number: int
    scenes: list[Scene]
    turn_count: int
    # None for one that was played, and not recorded.
    recorded: Game | None


def title_for(began: datetime) -> str:
    """Not its number, which would tell a player of games that they know nothing of."""
    return f"Game of {began.astimezone():%Y-%m-%d}"


def games_of(database: Database, view: View, story: str) -> list[ViewedGame]:
    """Oldest first, each with the scenes that the view knows and that are not archived. `story` is an id."""
    recorded = {each.uid: each for each in recorded_games(database, view.universe, story)}
    groups: dict[str, list[ViewedScene]] = {}
    played, until = "", None
    for each in _scenes(database, view, story):
        scene = each.scene
        if scene.game in recorded:
            groups.setdefault(str(scene.game), []).append(each)
        elif scene.status != SceneStatus.PLANNED:
            if until is None or scene.created_at - until >= BETWEEN_GAMES:
                played = derived_id("gam", scene.uid)
            until = max(filter(None, [until, scene.created_at, each.last_played]))
            groups.setdefault(played, []).append(each)
    return [
        ViewedGame(
            uid,
            recorded[uid].title if uid in recorded else title_for(its[0].scene.created_at),
            number,
            [each.scene for each in its],
            sum(each.turn_count for each in its),
            recorded.get(uid),
        )
        for number, (uid, its) in enumerate(groups.items(), 1)
    ]


def game_meant(games: Sequence[ViewedGame], ref: str | None, view: View) -> ViewedGame | None:
    """By id, title or number, the latest of namesakes. With no `ref`, the one under way or else the last."""
    if ref is None:
        going = [each for each in games if view.sees_all and each.recorded and each.recorded.status != GameStatus.ENDED]
        return next(reversed(going or games), None)
    key = unique_key(ref[:1_000])
    named = [each for each in games if each.uid == ref or unique_key(each.title) == key]
    return next(reversed(named or [each for each in games if str(each.number) == ref]), None)


def recorded_games(database: Database, universe: str, story: str) -> list[Game]:
    """Oldest first, whoever may know of them."""
    return [Game.from_row(row["game"]) for row in database.run(_OF_STORY, universe=universe, story=story)]


def require_game(database: Database, universe: str, uid: str) -> Game:
    for row in database.run(_FIND, universe=universe, uid=uid[:1_000]):
        return Game.from_row(row["game"])
    raise refusal(ErrorCode.NOT_FOUND, f"No recorded game has the id {quoted(uid)}.", "game")


def must_see_the_record(viewer: Viewer, view: View) -> None:
    viewer.must_keep("see how a game was recorded")
    if not view.sees_all:
        raise ForbiddenError("No character knows how a game was recorded. Ask without knownTo.")


def annotations_of(database: Database, view: View, story: str, game: str | None = None) -> list[Annotation]:
    """Oldest first. A character's view has none, and a caller checks that its viewer is a keeper."""
    rows = database.run(_ANNOTATIONS, universe=view.universe, story=story, game=game) if view.sees_all else []
    return [Annotation.from_row(row["annotation"]) for row in rows]


def _scenes(database: Database, view: View, story: str) -> Iterator[ViewedScene]:
    after = 0
    while True:
        ((page, _),) = scene_pages(database, [(SceneList(view, story), Page(LARGEST_PAGE, (after,)))])
        yield from page.items
        if not page.has_next:
            return
        after = page.items[-1].number
