"""From files to stored sources and the open reviews of what they say."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.access.views import present_views
from graph.canon.records import Authority
from graph.errors import UnavailableError, listed
from graph.evidence.models import Source
from graph.evidence.reads import passage_pages
from graph.evidence.sources import MOST_PASSAGES, add_source
from graph.gate.docket import Docket
from graph.gate.models import Review
from graph.gate.proposal import Author
from graph.gate.staging import stage_review
from graph.imports.files import ReadFile
from graph.imports.matching import match_entities
from graph.imports.models import Reading
from graph.imports.proposing import ChangeInput, in_their_own_words, propose
from graph.inputs import MOST_CHANGES
from graph.paging import Page
from graph.store.database import Database, Store, Transaction
from graph.universes.lock import take_lock, under_lock
from graph.universes.models import Universe
from nlp.errors import ModelUnavailableError
from nlp.extraction import extract
from nlp.parser import load_parser
from nlp.progress import Progress
from nlp.readers.passages import Passage

_READINGS = statement("queries/imports/readings")
_RECORD_READINGS = statement("queries/imports/record_readings")


def readings_of(database: Database, universe: str, digests: Sequence[str | None]) -> dict[str, Reading]:
    rows = database.run(_READINGS, universe=universe, digests=digests)
    return {row["digest"]: Reading.from_row(row["reading"]) for row in rows}


@dataclass(frozen=True)
class Reader:
    store: Store
    viewer: Viewer
    universe: str
    progress: Progress

    def prepare(self) -> None:
        """Fail for want of a parser before anything is stored."""
        try:
            load_parser(self.store.settings.spacy_model, self.store.settings.cache, self.progress)
        except ModelUnavailableError as error:
            raise UnavailableError(str(error)) from error

    def keep(self, files: Sequence[ReadFile], *, secret: bool) -> list[Source]:
        """Each file's source: a new one, or the one that an interrupted import left."""
        sources: list[Source] = []
        for file in files:
            texts, locators = zip(*((each.text, each.locator) for each in file.document.passages), strict=True)
            place = (self.store, self.viewer, self.universe)
            sources.append(add_source(*place, file.title, texts, secret=secret, locators=locators, digest=file.digest))
            self.progress("Storing sources", len(sources), len(files))
        return sources

    def read(self, files: Sequence[ReadFile], sources: Sequence[Source], *, secret: bool) -> list[Review] | None:
        """Propose what the files say together. None if another import has meanwhile read any of them."""
        by_file, ids = self._passages(files, sources)
        passages = [passage for its in by_file for passage in its]
        parser = load_parser(self.store.settings.spacy_model, self.store.settings.cache)
        found = extract(passages, parser, self.progress)
        self.progress("Preparing the review", 0, None)
        (view,) = present_views(self.store, [(self.viewer, self.universe)])
        matches = match_entities(self.store, view, found.entities, secret=secret)
        dockets = self._stage(propose(matches, in_their_own_words(found, by_file), ids, secret=secret), sources)
        reviews = [docket.review for docket in dockets]

        def save(transaction: Transaction, universe: Universe) -> list[Review] | None:
            if readings_of(transaction, self.universe, [source.digest for source in sources]):
                return None
            for docket in dockets:
                # Each time the lock is taken gives one review its number.
                docket.save(transaction, universe if docket is dockets[0] else take_lock(transaction, self.universe))
            done = {"universe": self.universe, "reviews": [each.uid for each in reviews]}
            rows = [Reading(source=each.uid, created_at=datetime.now(UTC), **done).to_row() for each in sources]
            transaction.run_batched(_RECORD_READINGS, rows)
            return reviews

        return under_lock(self.store, self.universe, save)

    def _passages(
        self, files: Sequence[ReadFile], sources: Sequence[Source]
    ) -> tuple[list[Sequence[Passage]], list[str]]:
        (view,) = present_views(self.store, [(self.viewer, self.universe)])
        pages = passage_pages(self.store, [(view, source.uid, Page(MOST_PASSAGES)) for source in sources])
        passages: list[Sequence[Passage]] = []
        for file, page in zip(files, pages, strict=True):
            # A file that resumes under another name may be cut differently, and quotations are of what was stored.
            is_same = [each.text for each in page.items] == [each.text for each in file.document.passages]
            passages.append(
                file.document.passages if is_same else [Passage(each.text, each.locator) for each in page.items]
            )
        return passages, [each.uid for page in pages for each in page.items]

    def _stage(self, changes: Sequence[ChangeInput], sources: Sequence[Source]) -> list[Docket]:
        title = f"Import {listed((source.title for source in sources), most=3)}"
        author = Author(self.viewer.name, Authority.SOURCE)
        parts = [changes[start : start + MOST_CHANGES] for start in range(0, len(changes), MOST_CHANGES)]
        dockets = []
        for number, part in enumerate(parts, 1):
            titled = f"{title} (part {number} of {len(parts)})" if len(parts) > 1 else title
            place = (self.store, self.viewer, self.universe)
            docket = stage_review(*place, titled, part, author=author, source=sources[0].uid)
            dockets.append(_without_repeats(docket))
        return [docket for docket in dockets if docket.changes]


def _without_repeats(docket: Docket) -> Docket:
    """What canon already says is nothing for a person to read."""
    kept = [change for change in docket.changes if change.preview["effect_count"] or change.preview.get("problems")]
    for position, change in enumerate(kept):
        change.position = position
    return Docket(docket.review, kept, {change.uid: change for change in kept})
