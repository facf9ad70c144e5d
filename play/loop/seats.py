"""Who is playing, as whom, and in which scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from graph.access.viewer import Role, Viewer
from graph.access.views import present_views
from graph.canon.entity_reads import entities_by_id
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.contexts.situation import scenes_by_id
from graph.errors import ErrorCode, ForbiddenError, refusal
from graph.library.traits import EntityKind
from graph.stage.sittings import Sitting, latest_scenes, sitting_at
from graph.store.database import Database, Store
from graph.stories.models import Scene, SceneStatus, Story
from graph.stories.reads import require_story
from graph.stories.scene_reads import require_scene
from play.drivers.contract import Driver
from play.drivers.registry import make_driver, uses_model
from play.loop.setting_up import must_be_played


@dataclass(frozen=True)
class Seat:
    store: Store
    viewer: Viewer
    view: View
    story: Story
    # The story's cast, by the ids that they have today.
    party: Sequence[str]
    # With none, the viewer is the game master or only watches.
    character: str | None
    # The scene that was asked for, if not the latest.
    scene: str | None

    @property
    def universe(self) -> str:
        return self.view.universe

    @cached_property
    def driver(self) -> Driver:
        return make_driver(str(self.story.driver), self.story.driver_settings)

    def own_view(self, view: View) -> View:
        """What they are told in private. A keeper who plays a character is spared the rest."""
        return view.common_to([self.character]) if self.character else view

    def find_scene(self, database: Database, *, active: bool = True) -> Scene | None:
        if self.scene:
            return require_scene(database, self.own_view(self.view), self.scene, self.story.uid).scene
        present = [self.character] if self.character else None
        status = SceneStatus.ACTIVE if active else None
        return next(iter(latest_scenes(database, self.view, self.story.uid, 1, status, present)), None)

    def latest_scene(self, database: Database) -> Scene | None:
        """The one in play, or else the last that was."""
        return self.find_scene(database) or self.find_scene(database, active=False)

    def sitting(self, database: Database, *, active: bool = True) -> Sitting:
        scene = self.find_scene(database) if active else self.latest_scene(database)
        if scene is None:
            raise refusal(ErrorCode.CONFLICT, "No scene is in play. /scene begins one.", "scene")
        return sitting_at(database, self.universe, scene.uid)

    def known_scenes(self, database: Database, uids: Sequence[str]) -> set[str]:
        return set(uids if self.view.sees_all else scenes_by_id(database, self.view, uids))

    def must_play(self) -> None:
        if not (self.viewer.sees_all or self.viewer.role is Role.PLAYER):
            raise ForbiddenError("Only a keeper, the narrator or a player may play.")

    def must_be_master(self, action: str) -> None:
        if not self.viewer.sees_all:
            raise ForbiddenError(f"Only a keeper or the narrator may {action}.")

    def must_lead(self, present: Sequence[str], action: str) -> None:
        """What touches everyone is for the game master, or for a player who is alone with the narrator."""
        is_alone = set(present) & set(self.party) <= set(self.view.knowers) and set(present) & set(self.view.knowers)
        if not (is_alone and self.driver.uses_model):
            self.must_be_master(f"{action} where others play too")


def seat_at(
    store: Store, viewer: Viewer, universe: str, ref: str, character: str | None = None, scene: str | None = None
) -> Seat:
    (view,) = present_views(store, [(viewer, universe)])
    return seat_in(store, viewer, view, require_story(store, view, ref), character, scene)


def seat_in(store: Store, viewer: Viewer, view: View, story: Story, character: str | None, scene: str | None) -> Seat:
    must_be_played(story)
    party = todays(store, view, story.cast)
    return Seat(store, viewer, view, story, party, _character(store, viewer, view, story, party, character), scene)


def todays(database: Database, view: View, uids: Sequence[str]) -> list[str]:
    """The ids that some entities have today, known to the view or not."""
    found = entities_by_id(database, [(view.as_keeper(), uid) for uid in uids])
    return list(dict.fromkeys(each.uid for each in found if each))


def _character(
    store: Store, viewer: Viewer, view: View, story: Story, party: Sequence[str], named: str | None
) -> str | None:
    if named:
        uid = named if named in view.knowers else bind(store, view, [named], EntityKind.CHARACTER, "character")[0].uid
        if not (view.sees_all or uid in view.knowers):
            raise ForbiddenError("A player may play only their own characters.")
        return uid
    if not view.sees_all:
        own = [uid for uid in view.knowers if uid in party] or view.knowers
        return own[0] if len(own) == 1 else None
    plays = viewer.keeps and party and (story.persona or len(party) == 1) and uses_model(str(story.driver))
    return party[0] if plays else None
