"""Who may read which game system, and how keepers write them."""

import json

from graph.access.viewer import Viewer
from graph.access.views import present_views
from graph.canon.view import View
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.library.game_systems import delete_game_system, save_game_system, systems_known
from graph.library.models import unique_key
from graph.library.naming import name_taken
from graph.store.database import Store
from graph.stories.reads import require_story
from play.rules.shelf import DEFAULT, TEMPLATES, System, find_system, no_such_system, require_system, template_called
from play.rules.soundness import definition_in, sound_rules


def readable_by(store: Store, viewer: Viewer) -> tuple[str, ...] | None:
    """The ids in the library that a viewer may read, or None for all."""
    if viewer.keeps or viewer.universe is None:
        return None
    return systems_known(store, present_views(store, [(viewer, viewer.universe)])[0])


def read_system(store: Store, viewer: Viewer, ref: str) -> System | None:
    found = find_system(store, ref)
    if found is None or found.is_template:
        return found
    allowed = readable_by(store, viewer)
    return found if allowed is None or found.ref in allowed else template_called(ref)


def system_meant(store: Store, viewer: Viewer, view: View, system: str | None, story: str | None) -> System:
    """With neither named, the one that the universe's stories are played by."""
    if system and story:
        raise refusal(ErrorCode.INVALID, "Name a game system or a story, not both.", "system")
    if system:
        if (found := read_system(store, viewer, system)) is None:
            raise no_such_system(system)
        return found
    if story:
        return require_system(store, require_story(store, view, story).game_system or DEFAULT)
    used = [require_system(store, ref) for ref in systems_known(store, view) or [DEFAULT]]
    if used[1:]:
        message = f"Stories here are played by {listed(quoted(each.name) for each in used)}. Name a system or a story."
        raise refusal(ErrorCode.INVALID, message, "system")
    return used[0]


def create_system(store: Store, viewer: Viewer, name: str | None, copy_of: str | None, text: str | None) -> System:
    viewer.must_keep("make a game system")
    if (copy_of is None) == (text is None):
        raise refusal(ErrorCode.INVALID, "Give either a system to copy or a definition.", "definition")
    return _save(store, viewer, None, name, require_system(store, copy_of or "").definition if text is None else text)


def edit_system(store: Store, viewer: Viewer, ref: str, name: str | None, text: str | None) -> System:
    system = _own(store, viewer, ref, "edit")
    if text is None:
        return _save(store, viewer, system.ref, system.name if name is None else name, system.definition)
    return _save(store, viewer, system.ref, name, text)


def delete_system(store: Store, viewer: Viewer, ref: str) -> System:
    system = _own(store, viewer, ref, "delete")
    delete_game_system(store, viewer, system.ref, system.name)
    return system


def _own(store: Store, viewer: Viewer, ref: str, action: str) -> System:
    viewer.must_keep(f"{action} a game system")
    system = require_system(store, ref)
    if system.is_template:
        raise refusal(ErrorCode.INVALID, f"{system.name} is a template, and stays as it is. Make a copy.", "system")
    return system


def _save(store: Store, viewer: Viewer, uid: str | None, name: str | None, text: str) -> System:
    raw = definition_in(text) | ({} if name is None else {"name": name})
    rules = sound_rules(raw)
    if unique_key(rules.name) in TEMPLATES:
        raise name_taken("A template", rules.name, "name")
    definition = json.dumps(raw | {"name": rules.name}, ensure_ascii=False, separators=(",", ":"))
    definition_in(definition)  # A longer name may have taken it over the limit.
    return System.of(save_game_system(store, viewer, uid, rules.name, definition))
