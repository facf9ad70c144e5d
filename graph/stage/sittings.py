"""A scene as play needs it: how far it has come, and how much of that can still change."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from cypher.statements import statement
from graph.canon.audience import Audience
from graph.canon.view import View
from graph.contexts.situation import Staged
from graph.errors import ErrorCode, quoted, refusal
from graph.ids import digest
from graph.stage.models import StageCache
from graph.store.database import Database
from graph.stories.models import Scene, SceneTimeline, Story, Turn

_SITTING = statement("queries/stage/sitting")
_LATEST = statement("queries/stage/latest_scenes")
_TURNS = statement("queries/stage/turns")


@dataclass(frozen=True)
class Sitting:
    scene: Scene
    story: Story
    # In turns.
    length: int
    sealed: int
    unsealed_since: datetime | None
    # None until it is forked.
    timelines: Sequence[SceneTimeline]
    # A digest of all that its stage follows from, but its own turns.
    basis: str
    cache: StageCache | None

    @property
    def timeline(self) -> SceneTimeline | None:
        return next((each for each in self.timelines if each.is_selected), None)

    @property
    def inherited(self) -> int:
        """How many of its turns another timeline has too."""
        own = self.timeline
        return max((each.inherits for each in self.timelines if own and own.uid in (each.uid, each.parent)), default=0)

    @property
    def audience(self) -> Audience:
        return Staged(self.scene, self.story).audience

    def turns(self, database: Database, start: int, stop: int | None = None) -> list[Turn]:
        span = (self.scene.uid, max(start, 0), self.length if stop is None else stop)
        return turns_between(database, self.scene.universe, [span])[0]


def sitting_at(database: Database, universe: str, scene: str) -> Sitting:
    """Of a scene that the viewer was given."""
    for row in database.run(_SITTING, universe=universe, scene=scene):
        found, story, since = Scene.from_row(row["scene"]), Story.from_row(row["story"]), row["unsealed_since"]
        return Sitting(
            found,
            story,
            row["length"],
            row["sealed"],
            since and since.to_native(),
            [SceneTimeline.from_row(each) for each in row["timelines"]],
            digest(row["newest_review"], row["newest_range"], Staged(found, story).audience.hearers),
            row["cache"] and StageCache.from_row(row["cache"]),
        )
    raise refusal(ErrorCode.NOT_FOUND, f"No scene is called {quoted(scene)}.", "scene")


def latest_scenes(
    database: Database,
    view: View,
    story: str,
    most: int = 1,
    status: str | None = None,
    present: Sequence[str] | None = None,
) -> list[Scene]:
    rows = database.run(_LATEST, ask=view.ask(story=story, status=status, present=present), rows=most)
    return [Scene.from_row(row["scene"]) for row in rows]


def turns_between(
    database: Database, universe: str, spans: Sequence[tuple[str, int, int]], *, ruled: bool = False
) -> list[list[Turn]]:
    """Each span is a scene, the position of its first turn, and that after its last."""
    asks = [
        {"universe": universe, "scene": scene, "start": start, "stop": stop, "ruled": ruled}
        for scene, start, stop in spans
    ]
    return [[Turn.from_row(row["turn"]) for row in rows] for rows in database.ask(_TURNS, asks)]
