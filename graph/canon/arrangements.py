"""Reads plans and declarations."""

from collections.abc import Sequence

from cypher.statements import statement
from graph.canon.records import Arrangement
from graph.canon.view import View
from graph.store.database import Database
from nlp.names import fold

OF_KIND = statement("queries/draft/arrangements")


def arrangements(database: Database, asks: Sequence[tuple[View, str]]) -> list[list[Arrangement]]:
    """All that a view has of a kind by its story time, by title and then by age."""
    answers = database.ask(OF_KIND, [view.ask(key=kind) for view, kind in asks])

    def made(view: View, found: Sequence[Arrangement]) -> list[Arrangement]:
        begun = (each for each in found if each.has_begun(view.at))
        return sorted(begun, key=lambda each: (fold(each.title), each.order))

    return [
        made(view, [view.record(Arrangement, row["records"][0][0]) for row in rows])
        for (view, _), rows in zip(asks, answers, strict=True)
    ]
