"""An import from end to end. Any step of it can be interrupted, and importing again carries on from there."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph.access.viewer import Viewer
from graph.errors import ErrorCode, Problem, RefusedError
from graph.evidence.models import Source
from graph.gate.committing import Receipt, accept_review
from graph.gate.docket import require_review
from graph.gate.models import ChangeStatus, Commit, Review, ReviewStatus
from graph.gate.review_reads import ChangeList, change_counts, find_reviews
from graph.gate.staging import refresh_review
from graph.imports.files import File, ReadFile, read_files
from graph.imports.reading import Reader, readings_of
from graph.search.indexing import index_now
from graph.store.database import Store
from graph.time.due import Due
from graph.universes.universes import require_universe
from nlp.progress import Progress, silent


@dataclass(frozen=True)
class Imported:
    sources: list[Source]
    unchanged: list[str]
    skipped: list[Problem]
    reviews: list[Review]
    commits: list[Commit]
    left_open: int
    due: list[Due]
    consequences: list[Review]


def import_files(
    store: Store,
    viewer: Viewer,
    ref: str,
    files: Sequence[File],
    *,
    secret: bool,
    accept: bool,
    progress: Progress = silent,
) -> Imported:
    viewer.must_keep("import")
    universe = require_universe(store, viewer, ref).uid
    read, skipped = read_files(files, progress)
    # Of files with one text, the first is imported and the others are unchanged.
    distinct: dict[str, ReadFile] = {}
    for file in read:
        distinct.setdefault(file.digest, file)

    sources, opened = _read_new(Reader(store, viewer, universe, progress), distinct, secret)
    reviews, receipts = {review.uid: review for review in opened}, []
    for review in _open_reviews(store, viewer, universe, list(distinct)) if accept else ():
        progress("Accepting what is sure", 0, None)
        receipt = _accept(store, viewer, review)
        if receipt.review and (receipt.commit or review.uid in reviews):
            reviews[review.uid] = receipt.review
        receipts.append(receipt)

    head, new = require_universe(store, viewer, universe).head, {source.digest for source in sources}
    index_now(store, universe, head, progress)
    unchanged = [file.name for file in read if file.digest not in new or file is not distinct[file.digest]]
    left = change_counts(store, [ChangeList(viewer, review, head, ChangeStatus.OPEN) for review in reviews.values()])
    return Imported(
        sources,
        unchanged,
        skipped,
        list(reviews.values()),
        commits=[each.commit for each in receipts if each.commit],
        left_open=sum(left),
        due=[due for each in receipts for due in each.due],
        consequences=[each.consequences for each in receipts if each.consequences],
    )


def _read_new(reader: Reader, files: dict[str, ReadFile], secret: bool) -> tuple[list[Source], list[Review]]:
    """Read the files that no import has finished, however many others are racing for them."""
    sources: list[Source] = []
    reviews: list[Review] = []
    while True:
        done = readings_of(reader.store, reader.universe, list(files))
        unread = [file for digest, file in files.items() if digest not in done]
        if not unread:
            return sources, reviews
        reader.prepare()
        kept = reader.keep(unread, secret=secret)
        # A source that an interrupted import stored as secret stays so, and is read apart from public ones.
        is_secret = secret or kept[0].secret
        alike = [source for source in kept if (secret or source.secret) == is_secret]
        opened = reader.read([files[str(source.digest)] for source in alike], alike, secret=is_secret)
        if opened is not None:
            sources += alike
            reviews += opened


def _open_reviews(store: Store, viewer: Viewer, universe: str, digests: Sequence[str]) -> list[Review]:
    uids = {uid for reading in readings_of(store, universe, digests).values() for uid in reading.reviews}
    found = find_reviews(store, [(viewer, uid) for uid in uids])
    return sorted((each for each in found if each and each.status == ReviewStatus.OPEN), key=lambda each: each.number)


def _accept(store: Store, viewer: Viewer, review: Review) -> Receipt:
    with store.queue(review.universe):
        try:
            # A name that another commit has since made would be stale, where it only has to bind.
            if require_universe(store, viewer, review.universe).head > max(review.commits, default=0):
                refresh_review(store, viewer, review.uid)
            return accept_review(store, viewer, review.uid)
        except RefusedError as error:
            if error.code != ErrorCode.CONFLICT:
                raise
            # Someone else has just closed it.
            return Receipt(None, require_review(store, viewer, review.uid))
