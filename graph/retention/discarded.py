"""Prunes discarded reviews, unused sources, and archived stories and scenes."""

from collections.abc import Iterator, Sequence
from functools import partial

from cypher.statements import statement
from graph.assets.sweeping import delete_contents
from graph.retention.assets import delete_assets_of
from graph.retention.candidates import Candidate, candidates
from graph.retention.citations import Citations
from graph.retention.derived import Forgetter
from graph.retention.models import Material, Pruning
from graph.retention.run import BATCH, Run
from graph.store.database import Transaction

_DELETE_HOLDERS = statement("queries/retention/delete_holders")
_DELETE_PLAY = statement("queries/retention/delete_play")
# A source or a scene is its own holder, and is gone with that.
_DELETE = {
    Material.REVIEWS: statement("queries/retention/delete_reviews"),
    Material.STORIES: statement("queries/retention/delete_stories"),
}


class Discarded:
    def __init__(self, run: Run, forgetter: Forgetter) -> None:
        self._run, self._forgetter = run, forgetter
        self._citations = Citations(run.store, run.universe)
        # In a dry run, the scenes that their story would have taken with it.
        self._counted: set[str] = set()

    def prune(self, material: Material) -> None:
        run = self._run
        found = candidates(run.store, run, material, self._citations)
        if run.dry:
            self._count(material, [each for each in found if each.uid not in self._counted])
            return
        done = 0
        for batch in _batches(found):
            left = batch
            while left:
                run.progress(f"Pruning {material.lower()}", done, len(found))
                passages, contents, left = run.batch(material, partial(self._delete, material, left))
                self._forgetter.forget_passages(material, passages)
                delete_contents(run.store, run.universe, contents, run.progress)
            done += len(batch)

    def _count(self, material: Material, found: Sequence[Candidate]) -> None:
        self._counted.update(holder for each in found for holder in each.holders)
        passages = [uid for each in found for its in each.holders.values() for uid in its]
        self._run.log[material] = _with(self._run.entry(material), found, passages)
        self._forgetter.forget_passages(material, passages)

    def _delete(
        self, material: Material, batch: Sequence[Candidate], transaction: Transaction, entry: Pruning
    ) -> tuple[Pruning, tuple[list[str], list[str], list[Candidate]]]:
        """Gives the passages that went, the contents that no asset has now, and what is left of a long story."""
        universe = self._run.universe
        # Asked again, since only under the lock can nothing come to cite them.
        still = candidates(transaction, self._run, material, self._citations, batch)
        holders: set[str] = set()
        passages: list[str] = []
        for holder, its in (pair for each in still for pair in each.holders.items()):
            if material is Material.STORIES and holders and len(passages) + len(its) > BATCH:
                break
            holders.add(holder)
            passages += its
        whole = [each for each in still if holders.issuperset(each.holders)]
        transaction.run_batched(_DELETE_HOLDERS, sorted(holders), universe=universe)
        if material in _DELETE:
            transaction.run_batched(_DELETE[material], [each.uid for each in whole], universe=universe)
        if still and material is not Material.SOURCES:
            stories = [each.uid for each in whole if material is Material.STORIES]
            transaction.run(_DELETE_PLAY, universe=universe, scenes=sorted(holders), stories=stories)
        contents = delete_assets_of(transaction, universe, sorted(holders)) if material is Material.SOURCES else []
        left = [each for each in still if not holders >= set(each.holders)]
        return _with(entry, whole, passages), (passages, contents, left)


def _with(entry: Pruning, gone: Sequence[Candidate], passages: Sequence[str]) -> Pruning:
    return entry.plus([each.title for each in gone], changes=sum(each.changes for each in gone), passages=len(passages))


def _batches(found: Sequence[Candidate]) -> Iterator[list[Candidate]]:
    """A review, a source or a scene is never split: half of one could be cited, or read as if it were whole."""
    batch: list[Candidate] = []
    size = 0
    for each in found:
        if batch and size + each.size > BATCH:
            yield batch
            batch, size = [], 0
        batch.append(each)
        size += each.size
    if batch:
        yield batch
