"""How near the story is to each of its endings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from graph.canon.arrangements import arrangements
from graph.canon.view import View
from graph.errors import RefusedError, quoted
from graph.gate.draft import Draft
from graph.state.predicates import Readings
from graph.state.records import INTENT, EndingDeclaration, EndingIntent
from graph.store.database import Database


@dataclass(frozen=True)
class Prospect:
    """Eligibility and score follow from values that may be hidden, so only a view of everything has them."""

    declaration: EndingDeclaration
    is_eligible: bool | None = None
    score: float | None = None
    is_intended: bool | None = None
    problem: str | None = None


def prospects(database: Database, asks: Sequence[View]) -> list[list[Prospect]]:
    """The eligible first, and then the best score first."""
    found = arrangements(database, [(view, EndingDeclaration.KIND) for view in asks])
    return [
        _judged(database, view, [each for each in its if isinstance(each, EndingDeclaration)])
        for view, its in zip(asks, found, strict=True)
    ]


def _judged(database: Database, view: View, endings: Sequence[EndingDeclaration]) -> list[Prospect]:
    if not (view.sees_all and endings):
        return [Prospect(each) for each in endings]
    draft = Draft(database, replace(view, clock=replace(view.clock, now=view.at)))
    intent, readings = draft.get(EndingIntent, INTENT), Readings(draft)
    judged = [
        replace(judge(readings, each), is_intended=bool(intent and intent.title == each.title)) for each in endings
    ]
    return sorted(judged, key=lambda each: (not each.is_eligible, math.inf if each.score is None else -each.score))


def judge(readings: Readings, ending: EndingDeclaration) -> Prospect:
    declared, is_eligible = ending.declared, False
    try:
        is_eligible = declared.when is None or bool(readings.evaluate(declared.when))
        score = readings.evaluate(declared.score) if declared.score else None
    except RefusedError as error:
        return Prospect(ending, is_eligible, problem=str(error))
    if declared.score and not (isinstance(score, int | float) and abs(score) < 1e300):
        return Prospect(ending, is_eligible, problem=f"The score {quoted(declared.score)} is not a number.")
    return Prospect(ending, is_eligible, None if score is None else float(score))
