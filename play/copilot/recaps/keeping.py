"""A recap on its way into the graph, and back."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

from pydantic import TypeAdapter

from graph.access.viewer import Viewer
from graph.access.views import Standpoint, open_view
from graph.errors import ErrorCode, refusal
from graph.ids import derived_id
from graph.recaps import models
from graph.recaps.keeping import keep
from graph.store.database import Store
from graph.stories.reads import require_story
from graph.universes.universes import require_universe
from play.copilot.grounds import GroundKind
from play.copilot.recaps.reads import recap_of
from play.copilot.recaps.scopes import Wanted
from play.copilot.recaps.values import Recap, RecapAudience


@cache
def _shape() -> TypeAdapter[Recap]:
    return TypeAdapter(Recap)


def keep_recap(
    store: Store, viewer: Viewer, universe: str, ref: str, known_to: str | None, wanted: Wanted
) -> tuple[models.Recap, str | None]:
    """And what went wrong with a model, which is not kept."""
    viewer.must_keep("keep a recap")
    view = open_view(store, viewer, require_universe(store, viewer, universe), Standpoint(known_to=known_to))
    story = require_story(store, view, ref)
    if (recap := recap_of(store, viewer, view, story, wanted)) is None:
        raise refusal(
            ErrorCode.NOT_FOUND, "There is nothing to recap: nothing that they know of has been played.", "story"
        )
    items = tuple(replace(each, claims=(), turns=()) for each in recap.items)
    content = _shape().dump_python(replace(recap, items=items, readers=(), without=(), problem=None), mode="json")
    grounds = [ground for each in recap.items for ground in each.grounds]
    node = models.Recap(
        universe=view.universe,
        uid=derived_id("rcp", story.uid, content, recap.readers, recap.without),
        story=story.uid,
        created_at=datetime.now(UTC),
        title=recap.title,
        for_keepers=recap.audience is RecapAudience.GM,
        readers=list(recap.readers),
        content=content,
        claims=sorted(
            {each.uid for each in grounds if each.kind is GroundKind.CLAIM}.union(
                *(each.claims for each in recap.items)
            )
        ),
        turns=sorted(
            {each.uid for each in grounds if each.kind is GroundKind.TURN}.union(*(each.turns for each in recap.items))
        ),
        without=list(recap.without),
    )
    return keep(store, viewer, node), recap.problem


def as_kept(node: models.Recap) -> Recap:
    return _shape().validate_python(node.content)
