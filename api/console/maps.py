"""A network, as the shapes that draw it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from api.console.layouts import Box, Point, lay_out, legible
from api.console.visits import Json

_PULL = {"FRIENDLY": 1.6, "NEUTRAL": 1.0, "MIXED": 0.6, "HOSTILE": 0.3}
_SMALLEST, _LARGEST = 7, 22
_LONGEST_LABEL = 28
# A map up to this wide is shown at its own size. In a wider one the labels grow, so as to stay readable.
_PAGE_WIDTH = 800


@dataclass(frozen=True)
class Drawing:
    """Nodes gain `x`, `y`, `radius`, `label`, `is_minor` and `is_above`; ties gain their two `ends`."""

    nodes: list[Json]
    ties: list[Json]
    size: Point
    letters: float


def draw(nodes: Sequence[Json], ties: Sequence[Json]) -> Drawing:
    """A node is as large as its influence or, without that, as its ties are many. One with no tie here is left out."""
    pulls = [(each["source"]["entityId"], each["target"]["entityId"], _PULL[each["stance"]]) for each in ties]
    tied = {uid for each in pulls for uid in each[:2]}
    nodes = [each for each in nodes if each["entityId"] in tied]
    places, size = lay_out([each["entityId"] for each in nodes], pulls)
    weights = {each["entityId"]: each["influence" if "influence" in each else "tieCount"] for each in nodes}
    most, letters = max(weights.values(), default=0) or 1, round(13 * max(1, size[0] / _PAGE_WIDTH), 1)
    drawn = {}
    for each in sorted(nodes, key=lambda each: -weights[each["entityId"]]):
        uid, name = each["entityId"], each["name"]
        label = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"
        radius = round(_SMALLEST + (_LARGEST - _SMALLEST) * sqrt(weights[uid] / most), 1)
        drawn[uid] = {**each, "x": places[uid][0], "y": places[uid][1], "radius": radius, "label": label}
    shapes = [((each["x"], each["y"]), (each["radius"] * 1.5,) * 2) for each in drawn.values()]
    sides = legible({uid: _places(each, letters) for uid, each in drawn.items()}, shapes)
    return Drawing(
        [each | {"is_minor": uid not in sides, "is_above": bool(sides.get(uid))} for uid, each in drawn.items()],
        [tie | {"ends": (drawn[one], drawn[other])} for tie, (one, other, _) in zip(ties, pulls, strict=True)],
        size,
        letters,
    )


def _places(node: Json, letters: float) -> list[Box]:
    """For its label: below it, or else above."""
    size, offset = (len(node["label"]) * letters * 0.54, letters * 1.2), node["radius"] + letters * 0.7
    return [((node["x"], node["y"] + side * offset), size) for side in (1, -1)]
