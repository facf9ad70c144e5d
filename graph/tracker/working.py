"""Takes a run from unread to a review."""

from dataclasses import dataclass, field

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.access.views import present_views
from graph.canon.view import View
from graph.connections.models import ModelConnection
from graph.errors import ErrorCode, RefusedError
from graph.gate.committing import Receipt, accept_review
from graph.gate.models import ReviewStatus
from graph.store.database import Store, Transaction
from graph.tracker.holding import Hold, holding
from graph.tracker.material import Material, material_with_id
from graph.tracker.models import RunStatus
from graph.tracker.proposing import Frame, save_dockets, stage_findings
from graph.tracker.reading import Text, read_the_rest
from graph.tracker.runs import ViewedRun, require_run, windows_of_runs
from graph.universes.models import Universe
from nlp.progress import Progress, silent

_SAVE_WINDOWS = statement("queries/tracker/save_windows")


@dataclass(frozen=True)
class Tracker:
    """A keeper's work in one universe."""

    store: Store
    viewer: Viewer
    universe: str
    progress: Progress = silent
    # Of what it has accepted.
    receipts: list[Receipt] = field(default_factory=list)
    frame: Frame | None = None

    def view(self) -> View:
        return present_views(self.store, [(self.viewer, self.universe)])[0]

    def run(self, uid: str) -> ViewedRun:
        return require_run(self.store, self.viewer, self.universe, uid)

    def read(self, viewed: ViewedRun, connection: ModelConnection) -> ViewedRun:
        """Nothing is proposed until every window is read: a later state would be lost behind an earlier."""
        with holding(self.store, viewed) as hold:
            read_the_rest(hold, Text.of(self.store, *self._material(hold), connection), self.progress)
            if hold.run.windows_read < hold.run.window_count:
                hold.save(status=RunStatus.FAILED)
            else:
                self._propose(hold)
        return self.run(viewed.run.uid)

    def give_up(self, viewed: ViewedRun) -> ViewedRun:
        """Propose what was read, and leave the rest unread for good."""
        with holding(self.store, viewed) as hold:
            if hold.run.windows_read:
                self._propose(hold)
            else:
                hold.save(status=RunStatus.DISCARDED)
        return self.run(viewed.run.uid)

    def accept(self, viewed: ViewedRun) -> ViewedRun:
        for review in (each for each in viewed.reviews if each.status == ReviewStatus.OPEN):
            self.progress("Accepting what is sure", 0, None)
            try:
                self.receipts.append(accept_review(self.store, self.viewer, review.uid))
            except RefusedError as error:
                # A conflict is someone else's having just closed it.
                if error.code != ErrorCode.CONFLICT:
                    raise
        return self.run(viewed.run.uid)

    def _material(self, hold: Hold) -> tuple[View, Material]:
        view = self.view()
        return view, material_with_id(self.store, view, hold.run.source)

    def _propose(self, hold: Hold) -> None:
        self.progress("Preparing the review", 0, None)
        view, material = self._material(hold)
        (windows,) = windows_of_runs(self.store, [(self.universe, hold.run.uid)])
        dockets = stage_findings(self.store, self.viewer, view, hold.run, material, windows, self.frame)

        def save(transaction: Transaction, universe: Universe) -> None:
            save_dockets(transaction, dockets, self.frame)
            transaction.run_batched(_SAVE_WINDOWS, [each.but(findings=None).to_row() for each in windows])

        reviews = [docket.review.uid for docket in dockets]
        status = RunStatus.IN_REVIEW if reviews else RunStatus.NO_CHANGE
        hold.save(save, reviews=reviews, status=status, dropped_count=sum(len(each.dropped) for each in windows))
