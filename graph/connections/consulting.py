"""Calls a model for one request, and logs what that took."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.connections.connections import require_connection
from graph.connections.models import DEFAULT, ModelConnection, ModelRun, Purpose
from graph.connections.quotas import quota_reached
from graph.errors import UnavailableError
from graph.ids import new_id
from graph.store.database import Store
from graph.store.deadlines import off_the_clock
from nlp.llm.asking import Exchange
from nlp.llm.client import Model
from nlp.llm.errors import CallError
from nlp.llm.usage import Usage

__all__ = ["Consultation", "Purpose", "consult", "consult_through"]

_SAVE = statement("queries/connections/save_run")


@dataclass(frozen=True)
class Consultation:
    connection: ModelConnection
    model: Model
    _exchanges: list[Exchange] = field(default_factory=list)

    def exchange(self, reply_tokens: int) -> Exchange:
        """One for each matter. Several may run at once."""
        exchange = Exchange(self.model, min(reply_tokens, self.connection.reply_tokens))
        self._exchanges.append(exchange)
        return exchange

    @property
    def usage(self) -> Usage:
        counts = [asdict(each.usage) for each in self._exchanges]
        return Usage(**{name: sum(each[name] for each in counts) for name in asdict(Usage())})


@contextmanager
def consult(store: Store, viewer: Viewer, universe: str, purpose: Purpose, ref: str | None) -> Iterator[Consultation]:
    with consult_through(store, viewer, universe, purpose, _connection_for(store, viewer, ref)) as consultation:
        yield consultation


@contextmanager
def consult_through(
    store: Store, viewer: Viewer, universe: str, purpose: Purpose, connection: ModelConnection
) -> Iterator[Consultation]:
    """One that the viewer may use. The run is logged before its first call, so one that never ends leaves a trace."""
    now, began = datetime.now(UTC), time.monotonic()
    run = ModelRun(
        universe=universe,
        uid=new_id("use"),
        purpose=purpose,
        author=viewer.name,
        token=viewer.token,
        created_at=now,
        order=round(now.timestamp() * 1_000_000),
        connection=connection.name,
        model=connection.model,
    )
    _begin(store, viewer, run)
    with off_the_clock(), Model(connection.endpoint) as model:
        consultation = Consultation(connection, model)
        try:
            yield consultation
        except CallError as error:
            run.error = str(error)
            # What an endpoint says of a failure can name the keeper's account.
            shown = run.error if viewer.keeps else "The language model gave no answer. A keeper can see why."
            raise UnavailableError(shown) from None
        finally:
            usage = consultation.usage
            _save(store, run.but(**asdict(usage), cost=connection.cost(usage), seconds=time.monotonic() - began))


def _connection_for(store: Store, viewer: Viewer, ref: str | None) -> ModelConnection:
    """Anyone may use the default. The saved ones, and their names, are for keepers."""
    if ref not in (None, DEFAULT):
        viewer.must_keep("choose a model connection")
    if not viewer.keeps and not store.settings.llm_url:
        raise UnavailableError("No language model is set up for players. An admin can set CANONRY_LLM_URL.")
    return require_connection(store, ref)


def _begin(store: Store, viewer: Viewer, run: ModelRun) -> None:
    if viewer.keeps:
        _save(store, run)
        return
    # One at a time, so that requests sent together cannot all find the same last call unspent.
    with store.queue(f"quota/{viewer.token}"):
        if error := quota_reached(store, run.universe, viewer.token):
            raise error
        _save(store, run)


def _save(store: Store, run: ModelRun) -> None:
    store.write(lambda transaction: transaction.run(_SAVE, run=run.to_row()))
