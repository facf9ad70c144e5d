"""Stores documents as sources. An edited one keeps the passages that it still has, and so their claims' evidence."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from cypher.statements import statement
from graph.canon.audience import EVERYONE, NOBODY, Audience
from graph.evidence.models import Passage, Source
from graph.evidence.sources import all_passages, new_source, save_sources
from graph.ids import new_id
from graph.imports.arrivals import Arrival
from graph.imports.holdings import BEGUN, REMOVED, Holding
from graph.imports.models import Reading
from graph.imports.parcels import Wishes, one_line
from graph.imports.surveying import Survey
from graph.inputs import LONGEST_NAME
from graph.store.database import BATCH, Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from nlp.progress import Progress
from nlp.readers import passages as read
from nlp.readers.values import Document, Entry

_TAKE_NUMBERS = statement("queries/sources/take_numbers")
RECORD_READINGS = statement("queries/imports/record_readings")
_GM_ONLY = " (GM only)"
_NOTHING = Document("", (), is_extracted=False)


class OvertakenError(Exception):
    """Another import has stored or read something meanwhile, so this one has to look again."""


@dataclass(eq=False)
class Kept:
    """A document with its sources. With no entry it is a file that is gone, and says nothing."""

    holding: Holding
    document: Document = _NOTHING
    entry: Entry | None = None
    is_new: bool = False
    # One for each of the document's.
    passages: list[Passage] = field(default_factory=list)
    withdrawn: list[Passage] = field(default_factory=list)
    unsaved: list[Passage] = field(default_factory=list)

    @property
    def source(self) -> Source:
        return self.holding.source

    def is_gm_only(self, passage: int) -> bool:
        return bool(self.passages[passage].source != self.source.uid)

    def audience(self, passage: int) -> Audience:
        return NOBODY if self.is_gm_only(passage) else self.holding.audience


def audience_of(arrival: Arrival, secret: bool | None) -> Audience:
    """Only a commit changes who reads a source that is stored."""
    if arrival.holding:
        return arrival.holding.audience
    document = arrival.document
    is_secret = secret is not False if document.secret is None else document.secret
    return NOBODY if is_secret or all(passage.secret for passage in document.passages) else EVERYONE


def gm_only(document: Document, audience: Audience) -> list[bool]:
    """For each passage, whether it has to be kept apart from a source with that audience."""
    marked = [passage.secret for passage in document.passages]
    if audience == NOBODY and all(marked) and not document.known_to:
        return [False] * len(marked)
    return [each or bool(document.secret and not audience.secret) for each in marked]


def keep(
    store: Store, universe: str, found: Survey, newest: int, secret: bool | None, progress: Progress
) -> list[Kept]:
    known = [*filter(None, (each.holding for each in found.arrivals)), *found.gone]
    stored = all_passages(store, [source for holding in known for source in holding.sources])
    kept = [_revised(universe, each, found.collection, secret, stored) for each in found.arrivals]
    kept += [_emptied(holding, stored) for holding in found.gone]
    done = 0
    for batch in _batches(kept):
        progress("Storing sources", done, len(kept))
        newest, done = _save(store, universe, batch, newest, found.wishes), done + len(batch)
    return kept


def _revised(
    universe: str, arrival: Arrival, collection: str | None, secret: bool | None, stored: dict[str, list[Passage]]
) -> Kept:
    entry, document, audience = arrival.entry, arrival.document, audience_of(arrival, secret)
    title = one_line(document.title) or "Untitled"
    holding = arrival.holding or Holding(new_source(universe, title, secret=audience.secret), audience)
    kept = Kept(holding, document, entry, is_new=holding.reading is None or holding.reading.digest == BEGUN)
    apart = gm_only(document, audience)
    if any(apart) and holding.gm_part is None:
        holding.gm_part = new_source(universe, title, secret=True).but(part_of=holding.source.uid)
    # A file that has turned secret must not give players its new title.
    holding.source.title = holding.source.title if all(apart) else title
    holding.source.digest = entry.digest

    placed: dict[bool, Iterator[Passage]] = {}
    for source in holding.sources:
        is_apart = source is holding.gm_part
        its = [passage for passage, each in zip(document.passages, apart, strict=True) if each == is_apart]
        passages = _lay_out(kept, source, its, stored.get(source.uid, ()))
        placed[is_apart] = iter(passages)
        source.collection, source.path, source.part = (
            collection or source.collection,
            entry.file.name or None,
            entry.part or None,
        )
        source.format, source.removed_at = document.format or None, None
        if is_apart:
            source.title = title[: LONGEST_NAME - len(_GM_ONLY)] + _GM_ONLY
    kept.passages = [next(placed[each]) for each in apart]
    return kept


def _emptied(holding: Holding, stored: dict[str, list[Passage]]) -> Kept:
    kept = Kept(holding)
    for source in holding.sources:
        _lay_out(kept, source, (), stored[source.uid])
        source.removed_at = source.removed_at or datetime.now(UTC)
    holding.source.digest = (holding.source.digest or "").removesuffix(REMOVED) + REMOVED
    return kept


def _lay_out(kept: Kept, source: Source, texts: Sequence[read.Passage], stored: Sequence[Passage]) -> list[Passage]:
    """The source's passages for these texts. Those that it has are used again, and the rest withdrawn."""
    unused: defaultdict[tuple[str, str | None], deque[Passage]] = defaultdict(deque)
    for passage in sorted(stored, key=lambda each: bool(each.withdrawn)):
        unused[passage.text, passage.speaker].append(passage)
    passages = []
    for position, text in enumerate(texts):
        same = unused[text.text, text.speaker]
        was = same.popleft() if same else None
        passage = Passage(
            universe=source.universe,
            uid=was.uid if was else new_id("psg"),
            source=source.uid,
            position=position,
            text=text.text,
            locator=text.locator,
            speaker=text.speaker,
            said_at=text.said_at and (text.said_at if text.said_at.tzinfo else text.said_at.replace(tzinfo=UTC)),
            voice=text.voice,
        )
        passages.append(passage)
        if was is None or vars(was) != vars(passage):
            kept.unsaved.append(passage)
    left = [passage for its in unused.values() for passage in its]
    kept.unsaved += [passage for passage in left if not passage.withdrawn]
    for passage in left:
        passage.withdrawn = True
    kept.withdrawn += left
    source.passage_count, source.withdrawn_count = len(passages), len(left) or None
    if stored:
        source.updated_at = datetime.now(UTC)
    return passages


def _batches(kept: Sequence[Kept]) -> Iterator[list[Kept]]:
    batch: list[Kept] = []
    size = 0
    for each in kept:
        batch.append(each)
        if (size := size + len(each.unsaved) + 1) >= BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _save(store: Store, universe: str, batch: Sequence[Kept], newest: int, wishes: Wishes) -> int:
    # Whoever carries on an interrupted import may leave its flags out, and must publish nothing by that.
    begun = [] if wishes.is_empty else [each.holding for each in batch if each.holding.reading is None]
    for holding in begun:
        given = {"source": holding.source.uid, "digest": BEGUN, "rules": wishes.stored}
        holding.reading = Reading(universe=universe, created_at=datetime.now(UTC), **given)
    passages = [passage for each in batch for passage in each.unsaved]
    sources = [source for each in batch for source in each.holding.sources]
    # A new number has search read the source again. One whose passages stand as they were keeps its place.
    grown = {passage.source for passage in passages if not passage.withdrawn}
    numbered = [source for source in sources if source.number is None or source.uid in grown]

    def save(transaction: Transaction, locked: Universe) -> int:
        (row,) = transaction.run(_TAKE_NUMBERS, universe=universe, count=len(numbered))
        if row["newest"] > newest:
            raise OvertakenError
        for at, source in enumerate(numbered):
            source.number = locked.serial + at
        for each in batch:
            for source in each.holding.sources:
                if source.updated_at and source.uid in grown and (source.part_of or each.holding.audience.secret):
                    source.guarded_from = locked.head
        save_sources(transaction, sources, passages)
        transaction.run_batched(RECORD_READINGS, [each.reading.to_row() for each in begun if each.reading])
        return int(numbered[-1].number) if numbered else newest

    # Search must not find a later source of the batch before an earlier one.
    with store.queue(f"{universe}/search"):
        return under_lock(store, universe, save)
