"""The scene that a chat is recorded in."""

from graph.library.models import unique_key
from graph.library.traits import EntityKind
from graph.stage.sittings import Sitting, latest_scenes, sitting_at
from graph.stage.stage import Stage
from graph.stage.world import StagedWorld
from graph.store.database import Database
from graph.stories.lifecycle import must_take_turns
from graph.stories.models import SceneStatus
from graph.stories.scenes import open_scene
from graph.stories.writing import Writing
from play.chats.partners import Partners

_TITLE = "A chat"


def find_sitting(database: Database, partners: Partners) -> Sitting | None:
    """The latest scene in play that has them both."""
    seat = partners.seat
    # A secret scene is known to both only if both are at it, but a public one is known to anyone.
    both = seat.view.common_to(partners.company)
    each_has = [
        latest_scenes(database, both, seat.story.uid, 100, SceneStatus.ACTIVE, [uid]) for uid in partners.company
    ]
    shared = {scene.uid for scene in each_has[-1]}
    return next((sitting_at(database, seat.universe, each.uid) for each in each_has[0] if each.uid in shared), None)


def begin_sitting(writing: Writing, partners: Partners) -> Sitting:
    """Where they both take the one who answers to be, or else the user."""
    seat = partners.seat
    world = StagedWorld(writing.transaction, writing.view.common_to(partners.company), Stage())
    around = (world.with_id(uid) for each in reversed(partners.company) if (uid := world.parent_of(each)))
    place = next((each.uid for each in around if each and each.kind == EntityKind.LOCATION), None)
    values = {"title": _TITLE, "key": unique_key(_TITLE), "status": SceneStatus.ACTIVE, "secret": True}
    scene = open_scene(writing, seat.story, participants=partners.company, location=place, **values)
    must_take_turns(seat.story, scene)
    return sitting_at(writing.transaction, seat.universe, scene.uid)
