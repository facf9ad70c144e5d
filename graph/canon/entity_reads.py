"""Reads entities. Like all reads, each function answers a batch of asks with a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from cypher.statements import Statement, statement
from graph.canon.entity import Entity
from graph.canon.view import View
from graph.canon.vocabulary import state_slot
from graph.paging import Page, Slice, rows_for
from graph.store.database import Database, Row
from nlp.names import fold, name_key

BY_ID = statement("queries/entities/by_id")
BY_NAME = statement("queries/entities/by_name")
_PAGE_BY_NAME = statement("queries/entities/page_by_name")
_PAGE_SORTED = statement("queries/entities/page_sorted")
_PAGE_OF_CHILDREN = statement("queries/entities/page_of_children")
_COUNT_CHILDREN = statement("queries/entities/count_children")
_COUNT = statement("queries/entities/count")
_COUNT_BY_KIND = statement("queries/entities/count_by_kind")


class EntityOrder(StrEnum):
    NAME = "NAME"
    NAME_DESCENDING = "NAME_DESCENDING"
    NEWEST = "NEWEST"
    OLDEST = "OLDEST"

    @property
    def by_age(self) -> bool:
        return self in (EntityOrder.NEWEST, EntityOrder.OLDEST)

    @property
    def place(self) -> tuple[type, ...]:
        return (int if self.by_age else str, str)


@dataclass(frozen=True)
class EntityList:
    """Which of a view's entities, in what order."""

    view: View
    order: EntityOrder = EntityOrder.NAME
    # Properties that the entity's record must have: its kind, its archetype, typed fields.
    fields: tuple[tuple[str, Any], ...] = ()
    prefix: str | None = None
    state_key: str | None = None
    state_value: str | None = None
    # The children of an entity are not narrowed further.
    parent: str | None = None
    # The entity that does not count as a child of `parent`, because its placement closes a loop.
    orphan: str = ""

    def ask(self, **more: Any) -> Row:
        prefix = (self.prefix or "").strip()
        return self.view.ask(
            fields=dict(self.fields),
            prefix=fold(prefix) or None,
            key_prefix=name_key(prefix) or None,
            state_slot=None if self.state_key is None else state_slot("", self.state_key),
            state_value=self.state_value,
            parent=self.parent,
            orphan=self.orphan,
            by_age=self.order.by_age,
            descending=self.order in (EntityOrder.NAME_DESCENDING, EntityOrder.NEWEST),
            **more,
        )

    @property
    def page_statement(self) -> Statement:
        if self.parent:
            return _PAGE_OF_CHILDREN
        follows_the_index = self.order is EntityOrder.NAME and not self.prefix and self.state_key is None
        return _PAGE_BY_NAME if follows_the_index else _PAGE_SORTED


def _entities(view: View, rows: Sequence[Row]) -> list[Entity]:
    return [entity for row in rows if (entity := Entity.of(view.records(row["records"]), view))]


def entities_by_id(database: Database, asks: Sequence[tuple[View, str]]) -> list[Entity | None]:
    """The id of a merged duplicate gives the survivor."""
    answers = database.ask(BY_ID, [view.ask(uid=uid) for view, uid in asks])
    return [next(iter(_entities(view, rows)), None) for (view, _), rows in zip(asks, answers, strict=True)]


def entities_by_name(database: Database, asks: Sequence[tuple[View, str]]) -> list[list[Entity]]:
    """The entities that answer to a name's key."""
    answers = database.ask(BY_NAME, [view.ask(key=key) for view, key in asks])
    return [
        [entity for entity in _entities(view, rows) if entity.called(key)]
        for (view, key), rows in zip(asks, answers, strict=True)
    ]


def entity_pages(database: Database, asks: Sequence[tuple[EntityList, Page]]) -> list[Slice[Entity]]:
    questions = [(wanted.page_statement, wanted.ask(after=page.after)) for wanted, page in asks]
    answers = database.ask_each(questions, rows=rows_for(page for _, page in asks))

    def sliced(wanted: EntityList, page: Page, rows: list[Row]) -> Slice[Entity]:
        return Slice.of(rows, page, lambda row: _entities(wanted.view, [row])[0])

    return [sliced(*ask, rows) for ask, rows in zip(asks, answers, strict=True)]


def entity_counts(database: Database, asks: Sequence[EntityList]) -> list[int]:
    questions = [(_COUNT_CHILDREN if wanted.parent else _COUNT, wanted.ask()) for wanted in asks]
    return [rows[0]["total"] for rows in database.ask_each(questions)]


def kind_counts(database: Database, asks: Sequence[View]) -> list[dict[str, int]]:
    answers = database.ask(_COUNT_BY_KIND, [view.ask() for view in asks])
    return [{row["kind"]: row["total"] for row in rows} for rows in answers]
