"""What a universe already has of the files that were imported into it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cypher.statements import statement
from graph.canon.audience import Audience
from graph.canon.view import View
from graph.evidence.models import Source
from graph.evidence.reads import ViewedSource
from graph.imports.models import Reading
from graph.imports.parcels import Wishes
from graph.store.database import Database, Row, Store
from graph.universes.lock import under_lock
from nlp.names import name_key
from nlp.readers.values import Ref

_HOLDINGS = statement("queries/imports/holdings")
_SET_RULES = statement("queries/imports/set_rules")

# Ends the digest of a removed source, which until it is read as gone then counts as interrupted.
REMOVED = "/removed"
# The digest of a reading that holds only the rules, in case its import is interrupted.
BEGUN = "begun"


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
    def file_digest(self) -> str:
        return (self.reading and self.reading.file_digest) or ""

    @property
    def things(self) -> dict[str, Row]:
        return (self.reading and self.reading.things) or {}

    @property
    def is_long_gone(self) -> bool:
        return bool(self.source.removed_at) and self.is_read

    @property
    def was_last_read_as_gone(self) -> bool:
        return bool(self.reading and (self.reading.digest or "").endswith(REMOVED))

    @property
    def is_read(self) -> bool:
        """Whether an import got to the end of it as it now stands."""
        return self.reading is not None and self.reading.digest in (None, self.source.digest)

    @property
    def was_removed_by_hand(self) -> bool:
        return self.is_long_gone and not (self.reading and self.reading.is_deleted)


@dataclass(frozen=True)
class Holdings:
    all: list[Holding]
    # The number of the newest source, which moves whenever another import stores anything.
    newest: int = 0


def label_of(ref: Ref) -> str:
    """What a reading remembers a thing under."""
    return ref.key or f"name:{name_key(ref.name)}"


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
    """The rules under which some files were last read. Of several folders, what any of them keeps secret."""
    read = [(each.source.collection or each.source.uid, each.reading) for each in holdings if each.reading]
    wishes = Wishes()
    for rules in {folder: it.rules for folder, it in sorted(read, key=lambda each: each[1].created_at)}.values():
        its = Wishes(**rules or {})
        wishes = replace(its, secret=[*its.secret, *wishes.secret]).after(wishes)
    return wishes


def remember_wishes(store: Store, universe: str, holdings: Sequence[Holding], wishes: Wishes) -> None:
    """For rules that touch none of the files yet, and so have no new reading to carry them."""
    if holdings and wishes != wishes_for(holdings):
        given = {"sources": [each.source.uid for each in holdings], "rules": json.dumps(wishes.stored)}
        under_lock(store, universe, lambda transaction, _: transaction.run(_SET_RULES, universe=universe, **given))
