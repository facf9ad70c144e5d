"""A hook that is saved becomes an open thread, and one that is dismissed a dismissed thread."""

from collections.abc import Mapping
from typing import Any

from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.errors import ErrorCode, quoted, refusal
from graph.inputs import LONGEST_NAME
from graph.store.database import Store
from graph.stories.reads import require_story
from graph.threads.models import Thread, ThreadHorizon, ThreadKind, ThreadStatus
from graph.threads.storage import stored_threads
from graph.universes.universes import require_universe
from play.copilot.hooks.hook import Hook, HookHorizon
from play.copilot.hooks.phrasing import short
from play.copilot.hooks.reads import every_hook
from play.copilot.threads.keeping import add_thread, edit_thread

_HORIZONS = dict(zip(HookHorizon, ThreadHorizon, strict=True))
_MOST_ENTITIES = 20


def save_hook(store: Store, viewer: Viewer, universe: str, story: str, key: str, wording: Mapping[str, Any]) -> Thread:
    """`wording` may have another `title` and `text`. One that was dismissed is opened again."""
    given = {name: value for name, value in wording.items() if value is not None}
    return _keep(store, viewer, universe, story, key, given | {"status": ThreadStatus.OPEN})


def dismiss_hook(store: Store, viewer: Viewer, universe: str, story: str, key: str) -> Thread:
    return _keep(store, viewer, universe, story, key, {"status": ThreadStatus.DISMISSED})


def _keep(store: Store, viewer: Viewer, universe: str, story: str, key: str, given: Mapping[str, Any]) -> Thread:
    viewer.must_keep("save or dismiss a hook")
    view = open_view(store, viewer, require_universe(store, viewer, universe))
    its, key = require_story(store, view, story), key.strip()
    if kept := next((each for each in stored_threads(store, view.universe, its.uid) if each.key == key), None):
        return edit_thread(store, viewer, view.universe, its.uid, kept.uid, given)
    hook = next((each for each in every_hook(store, view, its) if each.key == key), None)
    if hook is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No hook has the key {quoted(key)}. Its tension may have passed.", "key")
    return add_thread(
        store, viewer, view.universe, its.uid, {**_as_thread(hook), **given}, key=key, grounds=hook.grounds
    )


def _as_thread(hook: Hook) -> dict[str, Any]:
    return {
        "kind": ThreadKind.HOOK,
        "title": hook.title if len(hook.title) <= LONGEST_NAME else short(hook.title, LONGEST_NAME),
        "text": hook.description,
        "note": "\n".join(["It might end:", *(f"- {each}" for each in hook.outcomes)]),
        "entities": list(hook.entities[:_MOST_ENTITIES]),
        "horizon": _HORIZONS[hook.horizon],
    }
