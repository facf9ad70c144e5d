"""One application of a policy, and the way that each of its batches is written and logged."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TypeVar

from cypher.statements import statement
from graph.ids import new_id
from graph.retention.models import Material, Pruning, RetentionPolicy
from graph.retention.policy import stored_policy
from graph.store.database import Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from nlp.progress import Progress

T = TypeVar("T")

_SAVE_PRUNING = statement("queries/retention/save_pruning")

# About how many nodes a transaction deletes, and so how long a commit may have to wait.
BATCH = 1_000


class PolicyEditedError(Exception):
    """A keeper changed the policy while it was being applied."""


@dataclass
class Run:
    store: Store
    policy: RetentionPolicy
    author: str
    dry: bool
    progress: Progress
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    # What has gone so far, or in a dry run what would have.
    log: dict[Material, Pruning] = field(default_factory=dict)

    @property
    def universe(self) -> str:
        return self.policy.universe

    def entry(self, material: Material) -> Pruning:
        return self.log.get(material) or Pruning(
            universe=self.universe,
            uid=new_id("prn"),
            created_at=datetime.now(UTC),
            author=self.author,
            material=material,
            days=self.policy.days(material),
        )

    def batch(
        self, material: Material, work: Callable[[Transaction, Pruning], tuple[Pruning, T]], *, tidying: bool = False
    ) -> T:
        """Do work that deletes and adds to the log's entry. The two are stored together, under the lock.

        `tidying` only removes what nothing can reach any more, and so goes on whatever the policy now says.
        """

        def locked(transaction: Transaction, _: Universe) -> tuple[Pruning, T]:
            if not tidying and stored_policy(transaction, self.universe).created_at != self.policy.created_at:
                raise PolicyEditedError
            entry, result = work(transaction, self.entry(material))
            if not entry.is_empty:
                transaction.run(_SAVE_PRUNING, pruning=entry.to_row())
            return entry, result

        self.log[material], result = under_lock(self.store, self.universe, locked)
        return result
