"""What a universe already has of the files that were imported into it."""

from collections.abc import Iterable
from dataclasses import dataclass

from cypher.statements import statement
from graph.canon.audience import Audience
from graph.canon.view import View
from graph.evidence.models import Source
from graph.evidence.reads import ViewedSource
from graph.imports.models import Reading
from graph.imports.parcels import Wishes
from graph.store.database import Database

_HOLDINGS = statement("queries/imports/holdings")

# Ends the digest of a removed source, which until it is read as gone then counts as interrupted.
REMOVED = "/removed"


@dataclass(eq=False)
class Holding:
    source: Source
    audience: Audience
    reading: Reading | None = None
    gm_part: Source | None = None

    @property
    def place(self) -> tuple[str, str]:
        return self.source.path or "", self.source.part or ""

    @property
    def sources(self) -> list[Source]:
        return [self.source, *filter(None, [self.gm_part])]

    @property
    def is_read(self) -> bool:
        """Whether an import got to the end of it as it now stands."""
        return self.reading is not None and self.reading.digest in (None, self.source.digest)

    @property
    def was_removed_by_hand(self) -> bool:
        return bool(self.source.removed_at and self.is_read and not (self.reading and self.reading.is_deleted))


@dataclass(frozen=True)
class Holdings:
    all: list[Holding]
    # The number of the newest source, which moves whenever another import stores anything.
    newest: int = 0


def holdings_in(database: Database, view: View) -> Holdings:
    rows = [(ViewedSource.of(view, row), row["reading"]) for row in database.run(_HOLDINGS, ask=view.ask())]
    parts = {viewed.source.part_of: viewed.source for viewed, _ in rows if viewed.source.part_of}
    held = [
        Holding(viewed.source, viewed.audience, reading and Reading.from_row(reading), parts.get(viewed.source.uid))
        for viewed, reading in rows
        if not viewed.source.part_of
    ]
    return Holdings(held, max((viewed.source.number for viewed, _ in rows), default=0))


def wishes_for(holdings: Iterable[Holding]) -> Wishes:
    """The rules under which the last of some files was read."""
    readings = [each.reading for each in holdings if each.reading]
    return Wishes(**max(readings, key=lambda each: each.created_at).rules or {}) if readings else Wishes()
