"""Reads what stands around the likeliest passages and turns: an answer often has none of its question's words."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from cypher.statements import statement
from graph.search.found import Found
from graph.search.models import SearchTarget
from graph.search.scope import Scope
from graph.search.terms import terms_of
from graph.store.database import Row, Store

_AROUND = statement("queries/search/around")

REACH = 2
# A transcript's line, as in "Anne: It is in the drawer."
_SPEAKER = regex.compile(r"([\p{Lu}\p{Lo}][\w.'’-]*(?: \p{Lu}[\w.'’-]*){0,2})(?::\s|：)")


@dataclass(frozen=True)
class Line:
    """A passage or a turn, by what bears on its rank."""

    cosine: float | None
    length: int
    asks: bool
    is_spoken: bool
    # Who says it: the terms of a name in a source, or an entity's id in a scene. Nobody, for narration.
    voice: frozenset[str]

    @classmethod
    def of(cls, row: Row) -> "Line":
        if row["target"] == SearchTarget.TURNS:
            return cls(row["cosine"], row["length"], row["asks"], True, frozenset(filter(None, [row["entity"]])))
        opening = _SPEAKER.match(row["opening"])
        speaker = row["speaker"] or (opening[1] if opening else "")
        return cls(row["cosine"], row["length"], row["asks"], bool(speaker), frozenset(terms_of(speaker)))


def lines_around(
    store: Store, scope: Scope, some: Sequence[Found], vector: Sequence[float] | None
) -> dict[Found, Line]:
    if not some:
        return {}
    ask = scope.ask(model=store.settings.embedding_model if vector else None, vector=vector)
    rows = store.run(_AROUND, ask=ask, uids=[found.uid for found in some], reach=REACH)
    return {Found.of(row): Line.of(row) for row in rows}
