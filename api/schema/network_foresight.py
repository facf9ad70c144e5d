"""Which measures an operation is going to ask of a network, so that one projection serves them all."""

from collections.abc import Iterator

from strawberry.types.nodes import SelectedField, Selection

from api.context import Info
from graph.network.exporting import SCORES
from graph.network.measures import Centrality, Measure


def foresee(info: Info) -> frozenset[Measure]:
    """Those named anywhere below the field. One that this misses costs another projection, and is no less right."""
    measures: set[Measure] = set()
    for field in _fields(info.selected_fields, set()):
        weighted = bool(field.arguments.get("weighted"))
        if field.name in ("influence", "rises", "falls") and field.arguments.get("measure"):
            measures.add(Measure(Centrality(field.arguments["measure"]), weighted))
        elif field.name in ("community", "communities"):
            measures.add(Measure(None, weighted))
        elif field.name == "export" and field.arguments.get("withScores"):
            measures |= SCORES
    return frozenset(measures)


def _fields(selections: list[Selection], seen: set[int]) -> Iterator[SelectedField]:
    # Every spread of a fragment has the same list.
    if id(selections) not in seen:
        seen.add(id(selections))
        for each in selections:
            if each.directives.get("include", {}).get("if", True) and not each.directives.get("skip", {}).get("if"):
                if isinstance(each, SelectedField):
                    yield each
                yield from _fields(each.selections, seen)
