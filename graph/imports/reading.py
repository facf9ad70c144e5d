"""From stored documents to the open reviews of what they say that is new."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.access.views import present_views
from graph.assets.storing import NewAsset, store_assets
from graph.canon.records import Authority
from graph.canon.resolver import NO_SCENE
from graph.errors import RefusedError, UnavailableError, listed, quoted
from graph.evidence.sources import save_sources
from graph.gate.docket import Docket, require_review
from graph.gate.draft import Draft
from graph.gate.models import Change, ChangeStatus, Review, ReviewStatus
from graph.gate.proposal import Author
from graph.imports.binding import bind_all
from graph.imports.directory import Directory
from graph.imports.extracting import extract_all
from graph.imports.findings import Finding, Findings
from graph.imports.holdings import wishes_for
from graph.imports.keeping import RECORD_READINGS, Kept, OvertakenError
from graph.imports.losses import reckon_losses
from graph.imports.models import Reading
from graph.imports.origins import Origin
from graph.imports.parcels import Wishes
from graph.imports.stating import state_all
from graph.imports.surveying import Survey
from graph.library.cards import shelve_card
from graph.store.database import Store, Transaction
from graph.universes.lock import take_lock, under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe
from nlp.errors import ModelUnavailableError
from nlp.parser import load_parser
from nlp.progress import Progress
from nlp.readers.values import Cite

_READ_AT = statement("queries/imports/read_at")
_ALL_CHANGES = statement("queries/reviews/all_changes")

_OUTDATED = "Its file was edited before it was decided."


@dataclass(frozen=True)
class Reader:
    store: Store
    viewer: Viewer
    universe: str
    found: Survey
    progress: Progress
    # Whether to propose what the files say even if they have said it before.
    afresh: bool = False

    @property
    def _has_prose(self) -> bool:
        return any(each.document.is_extracted for each in self.found.arrivals)

    def prepare(self) -> None:
        """Fail for want of a parser before anything is stored."""
        try:
            if self._has_prose:
                load_parser(self.store.settings.spacy_model, self.store.settings.cache, self.progress)
        except ModelUnavailableError as error:
            raise UnavailableError(str(error)) from error

    def read(self, kept: Sequence[Kept], *, is_deleted: bool = True, retract: bool = True) -> list[Review]:
        """Of files that are gone, the flags say whether from their folder, and whether with their claims."""
        self.progress("Preparing the review", 0, None)
        (view,) = present_views(self.store, [(self.viewer, self.universe)])
        related = self.found.related
        findings = Findings(self.store, view, related, kept, afresh=self.afresh)
        directory = Directory(Draft(self.store, view), findings, related, kept)
        bind_all(directory, kept, self._shelve_cards(kept))
        for each in kept:
            state_all(directory, each)
        if directory.dangling:
            names = listed(map(quoted, sorted(directory.dangling)))
            self.found.notices.append(f"No entity is called {names}, so ties to them were left out.")
        if self._has_prose:
            parser = load_parser(self.store.settings.spacy_model, self.store.settings.cache)
            extract_all(directory, kept, parser, self.progress)
        withdrawn = reckon_losses(directory, related, kept) if retract else []
        self._store_files(directory, kept)
        dockets = self._stage(sorted(findings.new, key=lambda each: each.place), kept)
        reviews = [docket.review for docket in dockets]
        readings = [self._reading(directory, each, reviews, is_deleted) for each in kept]

        def save(transaction: Transaction, universe: Universe) -> list[Review]:
            seen = {each.source.uid: each.holding.reading for each in kept}
            for row in transaction.run(_READ_AT, universe=self.universe, sources=list(seen)):
                if row["at"].to_native() != getattr(seen[row["uid"]], "created_at", None):
                    raise OvertakenError
            for docket in dockets:
                # Each time the lock is taken gives one review its number.
                docket.save(transaction, universe if docket is dockets[0] else take_lock(transaction, self.universe))
            for review, changes in findings.outdated().items():
                self._bring_up_to_date(transaction, review, changes)
            transaction.run_batched(RECORD_READINGS, [each.to_row() for each in readings])
            save_sources(transaction, (), withdrawn)
            return reviews

        return under_lock(self.store, self.universe, save)

    def _bring_up_to_date(self, transaction: Transaction, review: str, outdated: Mapping[str, Finding | None]) -> None:
        universe = take_lock(transaction, self.universe)
        changes = [Change.from_row(row["change"]) for row in transaction.run(_ALL_CHANGES, review=review)]
        docket = Docket(require_review(transaction, self.viewer, review), changes)
        if docket.review.status != ReviewStatus.OPEN:
            return
        for change in (each for each in docket.open if each.uid in outdated):
            if finding := outdated[change.uid]:
                afresh = {"input": finding.change, "pins": {}, "basis": universe.head}
                docket.update(change, finding=finding.fingerprint, passage=finding.passage, **afresh)
            else:
                # Having no finding, it counts as nobody's rejection.
                docket.update(change, status=ChangeStatus.REJECTED, reason=_OUTDATED, finding=None)
        docket.settle(transaction, universe.head)
        docket.save(transaction, universe)

    def _shelve_cards(self, kept: Sequence[Kept]) -> dict[Kept, str]:
        cards = {}
        for each in kept:
            try:
                if each.document.card:
                    cards[each] = shelve_card(self.store, self.viewer, each.document.card).uid
            except RefusedError as error:
                self.found.notices.append(f"{each.source.path} is not in the library: {error}")
        return cards

    def _store_files(self, directory: Directory, kept: Sequence[Kept]) -> None:
        assets = []
        for each in kept:
            if each.entry is None or each.source.path is None:
                continue
            # The file holds all that was kept from its source's readers.
            has_more = (
                each.document.withholds or each.entry.part or any(map(each.is_gm_only, range(len(each.passages))))
            )
            file, source = each.entry.file, each.source.uid
            assets.append(NewAsset(file.name, file.data, "ORIGINAL", source, secret=bool(has_more)))
            origin = Origin(each, Cite(0, ""))
            for picture in each.document.pictures:
                shown = directory.find(origin, picture.of) if picture.of else None
                is_secret = picture.secret or all(map(each.is_gm_only, range(len(each.passages))))
                place = (source, shown.mention if shown else None, is_secret)
                assets.append(NewAsset(picture.file.name, picture.file.data, picture.role, *place))
        store_assets(self.store, self.viewer, self.universe, assets)

    def _stage(self, findings: Sequence[Finding], kept: Sequence[Kept]) -> list[Docket]:
        verb = "Import" if any(each.entry for each in kept) else "Remove"
        title = f"{verb} {listed((each.source.title for each in kept), most=3)}"
        author = Author(self.viewer.name, Authority.SOURCE)
        universe = require_universe(self.store, self.viewer, self.universe)
        most = self.store.settings.max_review_changes
        parts = [findings[start : start + most] for start in range(0, len(findings), most)]
        dockets = []
        for number, part in enumerate(parts, 1):
            titled = f"{title} (part {number} of {len(parts)})" if len(parts) > 1 else title
            docket = Docket.new(self.viewer, author, universe, titled, [each.change for each in part], NO_SCENE)
            docket.review.source = kept[0].source.uid
            for change, finding in zip(docket.changes, part, strict=True):
                change.uid, change.finding, change.passage = finding.uid, finding.fingerprint, finding.passage
            docket.stage(self.store, universe.head)
            dockets.append(_without_repeats(docket))
        return [docket for docket in dockets if docket.changes]

    def _wishes_of(self, kept: Kept) -> Wishes:
        """Sources that are removed together may have come in several folders."""
        folder = kept.source.collection
        return self._wishes_by_folder[folder] if folder else wishes_for([kept.holding])

    @cached_property
    def _wishes_by_folder(self) -> dict[str, Wishes]:
        related = self.found.related
        folders = {each.source.collection for each in related if each.source.collection}
        return {it: wishes_for(each for each in related if each.source.collection == it) for it in folders}

    def _reading(self, directory: Directory, kept: Kept, reviews: Sequence[Review], is_deleted: bool) -> Reading:
        before = kept.holding.reading or Reading()
        return Reading(
            universe=self.universe,
            source=kept.source.uid,
            digest=kept.source.digest,
            file_digest=kept.entry.file.digest if kept.entry else before.file_digest,
            reviews=[*before.reviews, *(each.uid for each in reviews)],
            said=sorted(directory.findings.said[kept]),
            # A file that comes back finds its entities again.
            things=(directory.things[kept] if kept.entry else kept.holding.things) or None,
            rules=(self.found.wishes if kept.entry or is_deleted else self._wishes_of(kept)).stored,
            is_deleted=(kept.entry is None and is_deleted) or None,
            created_at=datetime.now(UTC),
        )


def _without_repeats(docket: Docket) -> Docket:
    """What canon already says is nothing for a person to read."""
    kept = [change for change in docket.changes if change.preview["effect_count"] or change.preview.get("problems")]
    for position, change in enumerate(kept):
        change.position = position
    return Docket(docket.review, kept, {change.uid: change for change in kept})
