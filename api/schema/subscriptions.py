"""Subscriptions. They poll the database, so they see what any process commits."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from itertools import count
from typing import Annotated

import strawberry
from anyio import to_thread
from strawberry import UNSET

from api.context import Info
from api.schema.canon import Canon
from api.schema.history import Commit
from api.schema.import_runs import ImportRun, RunId
from api.schema.payloads import as_sent
from api.schema.reviews import Review
from api.schema.tables import AsCharacter, Table
from graph.access.views import check_commit, open_view
from graph.gate.review_reads import reviews_updated
from graph.history.commits import must_see_history, visible_commits
from graph.history.diffs import is_noticeable
from graph.imports.runs import RunStatus, find_run
from graph.stage.tellings import pulse
from graph.universes.models import Universe
from graph.universes.universes import require_universe
from play.loop.outlooks import Outlook
from play.loop.seats import seat_at

_POLL_SECONDS = 0.25
_TELLING_SECONDS = 0.08
_TICKS_A_SIGN_IN = 10


async def _watch(info: Info, ref: str) -> AsyncIterator[Universe]:
    """The universe now, and again whenever it was written to. Ends when the token is revoked."""
    context, seen = info.context, None
    while True:
        universe = await context.read(require_universe, context.viewer, ref)
        if universe.serial != seen:
            ref, seen = universe.uid, universe.serial
            yield universe
        await asyncio.sleep(_POLL_SECONDS)
        await context.sign_in()


@strawberry.type
class Subscription:
    @strawberry.subscription(description="Each commit, in order. Keepers only.")
    async def committed(
        self,
        info: Info,
        universe: str,
        after: Annotated[
            int | None, strawberry.argument(description="The last one seen; by default the head.")
        ] = UNSET,
    ) -> AsyncGenerator[Commit, None]:
        context, last = info.context, None if after is UNSET else after
        async for now in _watch(info, universe):
            view = await context.read(open_view, context.viewer, now)
            must_see_history(context.viewer, view)
            last = now.head if last is None else last
            check_commit(now, last, "after")
            for number in range(last + 1, now.head + 1):
                if commit := await context.load(visible_commits, (context.viewer, view, number)):
                    yield Commit.of(commit)
            last = now.head

    @strawberry.subscription(
        description="A review, whenever it is opened or changes. Keepers get all; anyone else, their own."
    )
    async def review_updated(self, info: Info, universe: str) -> AsyncGenerator[Review, None]:
        context, last = info.context, None
        async for now in _watch(info, universe):
            last = now.serial if last is None else last
            for review in await context.read(reviews_updated, context.viewer, now.uid, last):
                last = review.serial
                yield Review.of(review)

    @strawberry.subscription(
        description="The viewer's canon, whenever it changes. A change to secrets alone sends nothing."
    )
    async def canon_changed(self, info: Info, universe: str) -> AsyncGenerator[Canon, None]:
        context, was = info.context, None
        async for now in _watch(info, universe):
            view = await context.read(open_view, context.viewer, now)
            if was and was.head < view.head and await context.read(is_noticeable, was, view):
                yield Canon(view=view)
            was = view

    @strawberry.subscription(
        description="An import, whenever it has moved on. It waits for the import to begin, and ends with it. "
        "Keepers only."
    )
    async def import_progress(self, info: Info, universe: str, id: RunId) -> AsyncGenerator[ImportRun, None]:
        context, last = info.context, None
        while True:
            run = await context.read(find_run, context.viewer, universe, id)
            if run and (now := (run.status, run.stage, run.done, run.total)) != last:
                universe, last = run.universe, now
                yield ImportRun.of(run)
                if run.status != RunStatus.RUNNING:
                    return
            await asyncio.sleep(_POLL_SECONDS)
            await context.sign_in()

    @strawberry.subscription(
        description="A game as it stands, and again whenever its scene or turns change or its narration has grown."
    )
    async def table_changed(
        self, info: Info, universe: str, story: str, character: AsCharacter = UNSET
    ) -> AsyncGenerator[Table, None]:
        context, serial, shown, ticks = info.context, None, None, count(1)
        while True:
            if serial is None:
                universe = (now := await context.read(require_universe, context.viewer, universe)).uid
                seat = await context.read(seat_at, context.viewer, universe, story, as_sent(character))
                outlook, serial, story = await to_thread.run_sync(Outlook.of, seat), now.serial, seat.story.uid
                revision = await to_thread.run_sync(getattr, outlook, "revision")
            latest, told = await context.read(pulse, universe, outlook.sitting.scene.uid if outlook.sitting else None)
            # If anything was written meanwhile, a telling that has gone may have become a turn.
            if (latest == serial or told or shown is None) and shown != (shown := (revision, told and told.text)):
                yield Table(outlook=outlook, told=told, is_watched=True)
            await asyncio.sleep(_TELLING_SECONDS)
            if latest != serial or next(ticks) % _TICKS_A_SIGN_IN == 0:
                await context.sign_in()
                _ = context.viewer
                serial = serial if latest == serial else None
