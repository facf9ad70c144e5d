"""What the Tracker reads: a source's passages or a scene's turns, and who knows them."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph.canon.audience import EVERYONE, Audience
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.evidence.models import Passage
from graph.evidence.reads import passage_pages, sources_by_id
from graph.evidence.sources import MOST_PASSAGES
from graph.paging import LARGEST_PAGE, Page
from graph.store.database import Database
from graph.stories.models import Scene, Turn
from graph.stories.reads import participant_pages, require_story
from graph.stories.scene_reads import require_scene, turn_pages
from nlp.tracking.values import Message

_SCENE = "scn_"


@dataclass(frozen=True)
class Material:
    uid: str
    title: str
    audience: Audience
    is_scene: bool = False
    # The entities that are there, whether or not the text names them.
    present: tuple[str, ...] = ()

    def passages(self, database: Database, view: View) -> Sequence[Passage]:
        ask = [(view, self.uid, Page(MOST_PASSAGES))]
        (page,) = turn_pages(database, ask) if self.is_scene else passage_pages(database, ask)
        if page.has_next:
            raise refusal(ErrorCode.TOO_LARGE, f"The Tracker reads at most {MOST_PASSAGES:,} passages or turns.")
        return page.items


def require_material(database: Database, view: View, source: str | None, scene: str | None) -> Material:
    """In a keeper's view."""
    if scene is not None and source is None:
        return _of_scene(database, view, require_scene(database, view, scene).scene)
    if source is None or scene is not None:
        raise refusal(ErrorCode.INVALID, "Give either a source or a scene.", "input")
    (viewed,) = sources_by_id(database, [(view, source[:1_000])])
    if viewed is None or viewed.source.removed_at:
        raise refusal(ErrorCode.NOT_FOUND, f"No source in this universe has the id {quoted(source)}.", "source")
    readers = viewed.audience
    audience = Audience.of(_surviving(database, view, list(readers.characters))) if readers.secret else EVERYONE
    return Material(source, viewed.source.title, audience)


def material_with_id(database: Database, view: View, uid: str) -> Material:
    return require_material(database, view, *((None, uid) if uid.startswith(_SCENE) else (uid, None)))


def message_of(number: int, passage: Passage) -> Message:
    if isinstance(passage, Turn):
        return Message(passage.uid, number, passage.text, passage.entity, passage.speaker.lower())
    return Message(passage.uid, number, passage.text, passage.speaker, passage.voice and passage.voice.lower())


def _of_scene(database: Database, view: View, scene: Scene) -> Material:
    """Its audience is as fragments/scene_known.cypher has it."""
    present = _surviving(database, view, scene.participants)
    if scene.secret:
        audience = Audience.of(present)
    elif require_story(database, view, scene.story).secret:
        ((cast, _),) = participant_pages(database, [(view, scene.story, Page(LARGEST_PAGE))])
        audience = Audience.of(each.uid for each in cast.items)
    else:
        audience = EVERYONE
    return Material(scene.uid, scene.title, audience, True, (*present, *filter(None, [scene.location])))


def _surviving(database: Database, view: View, uids: Sequence[str]) -> list[str]:
    return [each.uid for each in entities_by_id(database, [(view, uid) for uid in uids]) if each]
