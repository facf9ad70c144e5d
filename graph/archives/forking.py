"""A new universe with another's past."""

from datetime import UTC, datetime

from graph.access.viewer import Viewer
from graph.access.views import check_commit
from graph.archives.clashes import Taken
from graph.archives.copies import Copy, Renaming
from graph.archives.pasts import UpTo
from graph.archives.snapshots import snapshot
from graph.ids import new_id
from graph.library.naming import name_must_be_free, name_taken
from graph.search.indexing import catch_up
from graph.store.database import Store
from graph.universes.jobs import Job, running_job
from graph.universes.models import Universe
from graph.universes.universes import require_universe, universe_name
from nlp.progress import Progress, silent


def fork_universe(
    store: Store, viewer: Viewer, ref: str, name: str, as_of: int | None = None, progress: Progress = silent
) -> Universe:
    viewer.must_be_admin("fork a universe")
    original, name = require_universe(store, viewer, ref), universe_name(name)
    if as_of is not None:
        check_commit(original, as_of, "asOf")
    check_name(store, name)

    with running_job(store, progress) as job:
        copy = hidden_fork(job, original, name, UpTo(as_of))
        with name_must_be_free("A universe", name, "name"):
            fork = store.write(lambda transaction: copy.publish(transaction, name))
    # Words only. Embedding a large world takes far longer than copying it, and searches and the server catch up.
    catch_up(store, fork.uid, fork.head, None, progress=progress)
    return fork


def check_name(store: Store, name: str) -> None:
    """Only publishing can make sure of a name, but that may be minutes away."""
    if Taken.ask(store, new_id("uni"), name).namesake:
        raise name_taken("A universe", name, "name")


def hidden_fork(job: Job, original: Universe, name: str, selection: UpTo) -> Copy:
    """It is erased when the job ends, unless it is published first."""
    with snapshot(job.store, original.uid, selection) as taken:
        own = {"name": name, "created_at": datetime.now(UTC), "deleted_at": None, "forked_at": taken.universe["head"]}
        copy = Copy(job, taken.universe | own, Renaming(new_id("uni"), new_reviews=True))
        copy.fill(taken.contents(), f"Copying {original.name}")
    copy.draw()
    return copy
