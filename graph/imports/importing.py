"""An import from end to end. Any step of it can be interrupted, and importing again carries on from there."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from graph.access.viewer import Viewer
from graph.access.views import present_views
from graph.errors import ErrorCode, RefusedError, refusal
from graph.evidence.models import Source
from graph.gate.committing import Receipt, accept_review
from graph.gate.docket import require_review
from graph.gate.models import ChangeStatus, Review, ReviewStatus
from graph.gate.review_reads import ChangeList, change_counts, find_reviews
from graph.gate.staging import refresh_review
from graph.imports.holdings import Holdings, holdings_in, remember_wishes
from graph.imports.keeping import Kept, OvertakenError, keep
from graph.imports.parcels import Parcel
from graph.imports.reading import Reader
from graph.imports.runs import recorded_run
from graph.imports.surveying import Survey, survey
from graph.search.indexing import index_now, indexing_meanwhile
from graph.store.database import Store
from graph.universes.universes import require_universe
from nlp.progress import Progress, silent


@dataclass
class Imported:
    found: Survey
    kept: list[Kept]
    reviews: list[Review]
    receipts: list[Receipt] = field(default_factory=list)
    left_open: int = 0

    @property
    def added(self) -> list[Source]:
        return [source for each in self.kept if each.entry and each.is_new for source in each.holding.sources]

    @property
    def edited(self) -> list[Source]:
        return [each.source for each in self.kept if each.entry and not each.is_new]

    @property
    def removed(self) -> list[Source]:
        return [each.source for each in self.kept if each.entry is None]


@dataclass(frozen=True)
class Job:
    """One pass through the steps of an import, over whatever a survey finds."""

    store: Store
    viewer: Viewer
    universe: str
    progress: Progress = silent
    secret: bool | None = None
    accept: bool = False
    afresh: bool = False
    # Of the files that are gone: whether from their folder, and whether to propose that their claims go too.
    is_deleted: bool = True
    retract: bool = True

    def run(self, look: Callable[[Holdings], Survey]) -> Imported:
        store, viewer, universe = self.store, self.viewer, self.universe
        with store.queue(f"{universe}/import"), indexing_meanwhile(store, universe) as begin_indexing:
            imported, head = self._read(look, begin_indexing)
            earlier = {uid for each in imported.found.related if each.reading for uid in each.reading.reviews}
            reviews = {review.uid: review for review in imported.reviews}
            for review in self._unsifted({*earlier, *reviews}) if self.accept else ():
                self.progress("Accepting what is sure", 0, None)
                receipt = self._accept(review, head if review.uid in reviews else 0)
                if receipt.review and (receipt.commit or review.uid in reviews):
                    reviews[review.uid] = receipt.review
                imported.receipts.append(receipt)

        head = require_universe(store, viewer, universe).head
        self.progress("Indexing for search", 0, None)
        index_now(store, universe, head, self.progress)
        imported.reviews = list(reviews.values())
        waiting = [ChangeList(viewer, review, head, ChangeStatus.OPEN) for review in imported.reviews]
        imported.left_open = sum(change_counts(store, waiting))
        return imported

    def _read(self, look: Callable[[Holdings], Survey], begin_indexing: Callable[[], None]) -> tuple[Imported, int]:
        """Also gives a head that its reviews were staged no earlier than. Other processes may race it for the files."""
        while True:
            (view,) = present_views(self.store, [(self.viewer, self.universe)])
            held = holdings_in(self.store, view)
            found = look(held)
            if found.unchanged or found.arrivals:
                own = [each for each in found.related if each.source.collection == found.collection]
                remember_wishes(self.store, self.universe, own, found.wishes)
            if not (found.arrivals or found.gone):
                return Imported(found, [], []), view.head
            reader = Reader(self.store, self.viewer, self.universe, found, self.progress, self.afresh)
            reader.prepare()
            try:
                kept = keep(self.store, self.universe, found, held.newest, self.secret, self.progress)
                begin_indexing()
                reviews = reader.read(kept, is_deleted=self.is_deleted, retract=self.retract)
            except OvertakenError:
                continue
            return Imported(found, kept, reviews), view.head

    def _unsifted(self, uids: Iterable[str]) -> list[Review]:
        found = filter(None, find_reviews(self.store, [(self.viewer, uid) for uid in uids]))
        waiting = (each for each in found if each.status == ReviewStatus.OPEN and not each.is_sifted)
        return sorted(waiting, key=lambda each: each.number)

    def _accept(self, review: Review, staged_at: int) -> Receipt:
        store, viewer = self.store, self.viewer
        with store.queue(review.universe):
            try:
                # A name that another commit has since made would be stale, where it only has to bind.
                if require_universe(store, viewer, review.universe).head > max([staged_at, *review.commits]):
                    refresh_review(store, viewer, review.uid)
                return accept_review(store, viewer, review.uid)
            except RefusedError as error:
                if error.code != ErrorCode.CONFLICT:
                    raise
                # Someone else has just closed it.
                return Receipt(None, require_review(store, viewer, review.uid))


def import_files(
    store: Store,
    viewer: Viewer,
    ref: str,
    parcel: Parcel,
    *,
    accept: bool,
    key: str | None = None,
    progress: Progress = silent,
) -> Imported:
    """`key` is the name under which others can follow its progress."""
    viewer.must_keep("import")
    universe = require_universe(store, viewer, ref).uid
    with recorded_run(store, viewer, universe, key, progress) as reporting:
        opened = parcel.opened()
        job = Job(store, viewer, universe, reporting, secret=parcel.secret, accept=accept)
        return job.run(lambda held: readable(survey(store, held, opened, reporting)))


def readable(found: Survey) -> Survey:
    """Refuse files of which none can be read. An empty folder is a slip, and not the deletion of every note."""
    if found.arrivals or found.unchanged:
        return found
    if found.skipped:
        raise RefusedError(found.skipped[:100])
    raise refusal(ErrorCode.INVALID, "None of the files is of a kind that can be imported.", "files")
