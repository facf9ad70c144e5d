"""Tells beforehand which turns canon has fixed, since a chat client cannot be refused a change that it has made."""

from collections.abc import Sequence

from cypher.statements import statement
from graph.stories.models import Turn
from graph.stories.writing import Writing

_CITED = statement("queries/stories/cited")


def any_is_cited(writing: Writing, turns: Sequence[Turn]) -> bool:
    if not turns:
        return False
    ask = writing.view.ask(turns=[each.uid for each in turns], written=min(each.serial for each in turns))
    return bool(writing.transaction.run(_CITED, ask=ask)[0]["by_canon"])
