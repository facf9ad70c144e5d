"""Fills a template from canon, and saves it as a new outline."""

from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.errors import listed
from graph.outlines.arcs import ArcTemplate
from graph.outlines.documents import MOST_ITEMS, Raw
from graph.outlines.shelves import OUTLINES, Edit, Saved, called
from graph.store.database import Store
from graph.stories.lifecycle import must_not_be_archived
from graph.stories.reads import require_story
from graph.universes.universes import require_universe
from nlp.articles import in_passing
from nlp.readers.yaml_values import parse_yaml
from play.copilot.outlines.casting import Casting, casting_for
from play.copilot.outlines.checking import ROLES
from play.copilot.polishing import Draft, polished

_SLOTS = {"foe": "antagonists", "ally": "supporting", "place": "places", "prize": "prize"}
_UNNAMED = {"heroes": "the party", "foe": "an unknown enemy", "ally": "an old friend", "place": "the town"}
_WANTED = "one or two vivid sentences for the outline of an adventure, in the same tense, and a question as a question"
_LONGEST = 1_900


@dataclass(frozen=True)
class Drafted:
    saved: Saved
    model: str | None
    problem: str | None


@cache
def templates() -> dict[ArcTemplate, Raw]:
    path = Path(__file__).with_name("templates.yaml")
    return {ArcTemplate(name): each for name, each in parse_yaml(path.name, path.read_text(encoding="utf-8")).items()}


def draft_outline(
    store: Store,
    viewer: Viewer,
    universe: str,
    story: str,
    template: ArcTemplate,
    title: str | None = None,
    connection: str | None = None,
) -> Drafted:
    viewer.must_keep("draft an outline")
    view = open_view(store, viewer, require_universe(store, viewer, universe))
    its = require_story(store, view, story)
    must_not_be_archived("story", its)
    casting, taken = casting_for(store, view, its), OUTLINES.of_story(store, viewer, view, its.uid)
    raw = filled(template, casting)
    titles = (raw["title"] + (f" {number}" if number > 1 else "") for number in count(1))
    raw["title"] = title or next(each for each in titles if not called(taken, each))
    if its.theme:
        raw["theme"] = its.theme[:_LONGEST]
    # A description is left as it is, since it becomes canon.
    spots: list[tuple[Any, Any]] = [(raw, key) for key in ("conflict", "incident") if raw.get(key)]
    spots += [(raw[key], at) for key in ("complications", "crises") for at in range(len(raw.get(key, ())))]
    facts = [casting.footing.ground(each).text for each in casting.claims.values()]
    worded = polished(store, viewer, view.universe, connection, _WANTED, [Draft(it[at], facts) for it, at in spots])
    for (holder, at), text in zip(spots, worded.texts, strict=True):
        holder[at] = text
    return Drafted(OUTLINES.save(store, viewer, view.universe, its.uid, None, Edit(raw)), worded.model, worded.problem)


def filled(template: ArcTemplate, casting: Casting) -> Raw:
    shape = templates()[template]
    chosen = {slot: casting.roles[role][0] for slot, role in _SLOTS.items() if casting.roles.get(role)}
    names = _UNNAMED | {"prize": shape.get("prize")} | {slot: in_passing(it.name) for slot, it in chosen.items()}
    if 0 < len(heroes := casting.roles.get("protagonists", [])) <= 3:
        names["heroes"] = listed(in_passing(each.name) for each in heroes)

    def fill(value: Any, key: str = "") -> Any:
        if key == "needs":
            return [chosen[slot].uid for slot in value if slot in chosen]
        if isinstance(value, dict):
            return {name: fill(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [fill(each) for each in value]
        text = value.format_map(names)
        return text[0].upper() + text[1:]

    own = {key: value for key, value in shape.items() if key not in ("name", "about", "prize")}
    subject = chosen.get("prize") or chosen.get("foe")
    return {
        **fill(own),
        "title": f"{shape['name']}: {subject.name[:150]}" if subject else shape["name"],
        "template": template.value,
        "conflict": casting.conflict and casting.conflict[:_LONGEST],
        "restsOn": list(casting.claims)[:MOST_ITEMS],
        **{role: casting.ids(role) for role in ROLES},
    }
