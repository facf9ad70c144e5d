"""A network, as the shapes that draw it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from api.console.layouts import Point, lay_out, legible
from api.console.visits import Json

_PULL = {"FRIENDLY": 1.6, "NEUTRAL": 1.0, "MIXED": 0.6, "HOSTILE": 0.3}
_SMALLEST, _LARGEST = 7, 22
_LONGEST_LABEL = 28
# A map up to this wide is shown at its own size. In a wider one the labels grow, so as to stay readable.
_PAGE_WIDTH = 900


@dataclass(frozen=True)
class Drawing:
    """Nodes gain `x`, `y`, `radius`, `label` and `is_minor`; ties gain their two `ends`."""

    nodes: list[Json]
    ties: list[Json]
    size: Point
    letters: float


def draw(nodes: Sequence[Json], ties: Sequence[Json]) -> Drawing:
    """A node is as large as its influence or, without that, as its ties are many."""
    pulls = [(each["source"]["entityId"], each["target"]["entityId"], _PULL[each["stance"]]) for each in ties]
    places, size = lay_out([each["entityId"] for each in nodes], pulls)
    weights = {each["entityId"]: each["influence" if "influence" in each else "tieCount"] for each in nodes}
    most, letters = max(weights.values(), default=0) or 1, round(13 * max(1, size[0] / _PAGE_WIDTH), 1)
    drawn = {}
    for each in sorted(nodes, key=lambda each: -weights[each["entityId"]]):
        uid, name = each["entityId"], each["name"]
        label = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"
        radius = round(_SMALLEST + (_LARGEST - _SMALLEST) * sqrt(weights[uid] / most), 1)
        drawn[uid] = {**each, "x": places[uid][0], "y": places[uid][1], "radius": radius, "label": label}
    boxes = {
        uid: ((each["x"], each["y"] + each["radius"]), (len(each["label"]) * letters * 0.56, letters * 1.35))
        for uid, each in drawn.items()
    }
    major = legible(boxes)
    return Drawing(
        [each | {"is_minor": uid not in major} for uid, each in drawn.items()],
        [tie | {"ends": (drawn[one], drawn[other])} for tie, (one, other, _) in zip(ties, pulls, strict=True)],
        size,
        letters,
    )
