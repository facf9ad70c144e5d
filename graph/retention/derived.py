"""Prunes what search derived and can do without."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from cypher.statements import statement
from graph.paging import END
from graph.retention.models import Material, Pruning
from graph.retention.policy import save_policy
from graph.retention.run import BATCH, Run
from graph.search.indexing import WORDS, model_reader
from graph.store.database import Database, Row, Transaction

T = TypeVar("T")

_MODELS = statement("queries/retention/models")
_VECTOR_COUNT = statement("queries/search/vector_count")
_FORGET_MODEL = statement("queries/retention/forget_model")
_ENTRIES_OF = statement("queries/retention/entries_of")
_STALE_ENTRIES = statement("queries/retention/stale_entries")
_STRAY_EMBEDDINGS = statement("queries/retention/stray_embeddings")
_DELETE_ENTRIES = statement("queries/retention/delete_entries")
_UNUSED_EMBEDDINGS = statement("queries/retention/unused_embeddings")
_DELETE_EMBEDDINGS = statement("queries/retention/delete_embeddings")


def _slices(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


class Forgetter:
    def __init__(self, run: Run) -> None:
        self._run = run
        rows = run.store.run(_MODELS, universe=run.universe, prefix=model_reader(""))
        self._models: list[str] = [row["model"] for row in rows]
        # In a dry run, the entries that would be gone by now, and how many of them have each text.
        self._counted: set[tuple[str, int]] = set()
        self._going: Counter[str] = Counter()

    def prune(self) -> None:
        run = self._run
        run.progress("Pruning derived data", 0, None)
        for model in self._idle_for_long():
            self._models.remove(model)
            if run.dry:
                (row,) = run.store.run(_VECTOR_COUNT, universe=run.universe, model=model, most=END)
                run.log[Material.DERIVED] = run.entry(Material.DERIVED).plus([model], embeddings=row["total"])
            while not run.dry and run.batch(Material.DERIVED, partial(self._forget_model, model)):
                pass
        strays = [row["digest"] for row in run.store.run(_STRAY_EMBEDDINGS, universe=run.universe)]
        for digests in _slices(strays):
            self._forget(Material.DERIVED, [], digests)
        for entries in _slices(run.store.run(_STALE_ENTRIES, universe=run.universe)):
            self._forget(Material.DERIVED, entries)

    def forget_passages(self, material: Material, passages: Sequence[str]) -> None:
        """Search finds no entry of a passage that is gone, so these can follow in batches of their own."""
        for some in _slices(passages):
            self._forget(material, self._run.store.run(_ENTRIES_OF, universe=self._run.universe, passages=some))

    def _idle_for_long(self) -> list[str]:
        """Servers that share a database but not a model each clear their own mark, and so keep their embeddings."""
        run, now = self._run, self._run.started
        marked: dict[str, str] = run.policy.idle_since or {}
        in_use = run.store.settings.embedding_model
        idle = {model: marked.get(model, now.isoformat()) for model in self._models if model != in_use}
        before = now - timedelta(run.policy.derived_data_days or 0)
        due = [model for model, since in idle.items() if datetime.fromisoformat(since) <= before]
        waiting = {model: since for model, since in idle.items() if model not in due}
        if waiting != marked and not run.dry:
            policy = run.policy.but(idle_since=waiting or None)
            run.batch(Material.DERIVED, lambda transaction, entry: (entry, save_policy(transaction, policy)))
        return due

    def _forget_model(self, model: str, transaction: Transaction, entry: Pruning) -> tuple[Pruning, bool]:
        where = {"universe": self._run.universe, "model": model, "reader": model_reader(model)}
        rows = transaction.run(_FORGET_MODEL, rows=BATCH, **where)
        if not rows:
            return entry, False  # Another run has finished it.
        has_more = rows[0]["deleted"] == BATCH
        return entry.plus([] if has_more else [model], embeddings=rows[0]["deleted"]), has_more

    def _forget(self, material: Material, entries: Sequence[Row], strays: Sequence[str] = ()) -> None:
        """The entries, and the embeddings that then have none: one text's is shared by all that say the same."""
        run = self._run
        entries = [each for each in entries if (each["uid"], each["since"]) not in self._counted]
        digests = {*strays, *(each["digest"] for each in entries)}

        def delete(transaction: Transaction, entry: Pruning) -> tuple[Pruning, None]:
            (row,) = transaction.run(_DELETE_ENTRIES, universe=run.universe, reader=WORDS, rows=entries)
            unused = self._unused(transaction, digests)
            transaction.run_batched(_DELETE_EMBEDDINGS, unused, universe=run.universe)
            return entry.plus(search_entries=row["deleted"], embeddings=len(unused)), None

        if run.dry:
            self._counted.update((each["uid"], each["since"]) for each in entries)
            self._going.update(each["digest"] for each in entries)
            unused = self._unused(run.store, digests)
            run.log[material] = run.entry(material).plus(search_entries=len(entries), embeddings=len(unused))
        elif digests:
            run.batch(material, delete, tidying=True)

    def _unused(self, database: Database, digests: set[str]) -> list[Row]:
        texts = [{"digest": digest, "going": self._going[digest]} for digest in digests]
        return database.run(_UNUSED_EMBEDDINGS, universe=self._run.universe, texts=texts, models=self._models)
