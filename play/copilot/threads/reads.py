"""Reads a story's threads: what is found, as a keeper has amended it, and what a keeper entered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from graph.canon.view import View
from graph.errors import ErrorCode, ForbiddenError, listed, quoted, refusal
from graph.store.database import Database
from graph.stories.models import Scene, Story
from graph.threads.models import Thread, ThreadHorizon, ThreadKind, ThreadOrigin, ThreadStatus
from graph.threads.storage import stored_threads
from nlp.loose_ends.lines import alike, topic_of
from nlp.names import fold
from play.copilot.grounds import Ground, GroundKind
from play.copilot.threads.finding import in_canon, in_turns
from play.copilot.threads.ranking import ranked
from play.copilot.threads.table import Table
from play.copilot.threads.values import RankedThread

__all__ = [
    "RankedThread",
    "ThreadList",
    "keepers_table",
    "one_thread",
    "open_threads",
    "thread_list",
    "threads_at",
    "threads_in",
]


@dataclass(frozen=True)
class ThreadList:
    status: ThreadStatus = ThreadStatus.OPEN
    # None takes all but aims.
    kind: ThreadKind | None = None
    critical: bool = False

    def has(self, thread: RankedThread) -> bool:
        is_of_kind = thread.kind is self.kind if self.kind else thread.kind is not ThreadKind.AIM
        return is_of_kind and thread.status is self.status and (thread.critical or not self.critical)


def keepers_table(database: Database, view: View, story: Story) -> Table:
    if not view.sees_all:
        raise ForbiddenError("Threads and agency are a keeper's, and cannot be read as a character knows them.")
    return Table(database, view, story)


def open_threads(database: Database, view: View, story: Story) -> list[RankedThread]:
    """In a keeper's view, the most pressing first."""
    return thread_list(database, view, story, ThreadList())[0]


def thread_list(database: Database, view: View, story: Story, wanted: ThreadList) -> tuple[list[RankedThread], int]:
    """And how many turns went unread."""
    table = keepers_table(database, view, story)
    return [each for each in threads_at(table) if wanted.has(each)], table.unread


def one_thread(database: Database, view: View, story: Story, ref: str) -> RankedThread | None:
    """By its id or title, or else by a part of its title that no other has."""
    threads, wanted = threads_at(keepers_table(database, view, story)), fold(" ".join(ref[:1_000].split()))
    found = (
        [each for each in threads if wanted in (each.uid, *each.sayings)]
        or [each for each in threads if wanted == fold(each.title)]
        or [each for each in threads if wanted and wanted in fold(each.title)]
    )
    if len(found) > 1:
        some = listed((f"{quoted(each.title, 40)} ({each.uid})" for each in found), 3)
        raise refusal(ErrorCode.INVALID, f"Several threads match {quoted(ref)}: {some}. Use an id.", "thread")
    return found[0] if found else None


def threads_in(
    database: Database, view: View, story: Story, scenes: Sequence[Scene]
) -> tuple[list[RankedThread], list[RankedThread]]:
    """Those that were opened, and those that were resolved, in some scenes. It is safe for any view."""
    uids = {each.uid for each in scenes}
    every = threads_at(Table(database, view, story, uids)) if uids else []
    kept = [each for each in every if each.status is not ThreadStatus.DISMISSED and each.kind is not ThreadKind.AIM]
    return [each for each in kept if each.opened_in in uids], [each for each in kept if each.closed_in in uids]


def threads_at(table: Table) -> list[RankedThread]:
    """Of any status, with the aims that a keeper entered. A character has only what was said or was shared."""
    sees_all = table.view.sees_all
    every = stored_threads(table.database, table.view.universe, table.story.uid)
    stored = [each for each in every if sees_all or each.shared]
    table.load(uid for each in stored for uid in each.entities)
    marks = {uid: each for each in stored for uid in (*each.sayings, each.uid)}
    threads: dict[str, RankedThread] = {}
    said = in_turns(table)
    matched = {marks[uid].uid for each in said for uid in each.sayings if uid in marks}
    strays = [each for each in stored if sees_all and each.origin == ThreadOrigin.TURN and each.uid not in matched]
    topics = [(each, topic_of(each.grounds[0][2])) for each in strays]
    for found in (*said, *(in_canon(table) if sees_all else ())):
        known = (marks[uid] for uid in (found.uid, *found.sayings) if uid in marks)
        mark = next(known, None) or _said_before(table, found, topics)
        thread = _amended(table, found, mark) if mark else found
        threads.setdefault(thread.uid, thread)
    for each in stored:
        if each.uid not in threads and _stands_alone(table, each):
            threads[each.uid] = _kept(table, each)
    return sorted((ranked(table, each) for each in threads.values()), key=lambda each: (-each.score, each.start))


def _said_before(table: Table, found: RankedThread, strays: Sequence[tuple[Thread, frozenset[str]]]) -> Thread | None:
    """The mark on the same words in a turn that was taken back, or is too old to be read."""
    topic = topic_of(found.matter) if found.origin is ThreadOrigin.TURN else frozenset()
    same = (each for each, its in strays if each.kind == found.kind and alike(topic, its))
    return next((each for each in same if found.by in (None, *table.ids(each.entities))), None)


def _stands_alone(table: Table, stored: Thread) -> bool:
    """A mark on a plan that canon no longer has goes with it, and a character gets no turn that they did not hear."""
    return stored.origin == ThreadOrigin.KEEPER or (stored.origin == ThreadOrigin.TURN and table.view.sees_all)


def _kept(table: Table, stored: Thread) -> RankedThread:
    sees_all = table.view.sees_all
    return RankedThread(
        uid=stored.uid,
        kind=ThreadKind(stored.kind),
        origin=ThreadOrigin(stored.origin),
        title=stored.title,
        status=ThreadStatus(stored.status),
        shared=stored.shared,
        matter=stored.title,
        opened_in=stored.opened_in if stored.opened_in in table.numbers else None,
        closed_in=stored.closed_in if stored.closed_in in table.numbers else None,
        start=table.line_at(stored.opened_in, stored.opened_at),
        **(_private(table, stored) if sees_all else {}),
    )


def _private(table: Table, stored: Thread) -> dict[str, Any]:
    """What is a keeper's alone, even of a thread that is shared."""
    return {
        "weight": stored.weight,
        "text": stored.text,
        "note": stored.note,
        "horizon": stored.horizon and ThreadHorizon(stored.horizon),
        "key": stored.key,
        "entities": table.ids(stored.entities),
        "sayings": tuple(stored.sayings),
        "grounds": tuple(Ground(GroundKind(kind), uid, text) for kind, uid, text in stored.grounds or ()),
    }


def _amended(table: Table, found: RankedThread, mark: Thread) -> RankedThread:
    kept = _kept(table, mark)
    names = {"uid", "shared", "closed_in", "note", *mark.edited}
    if not table.view.sees_all:
        names &= {"shared", "closed_in", "title", "kind"}
    # Canon's word that a deadline was met stands, unless the thread was dismissed.
    status = found.status if kept.status is ThreadStatus.OPEN else kept.status
    gist = None if "title" in names and kept.title != found.title else found.gist
    return replace(found, status=status, gist=gist, **{name: getattr(kept, name) for name in names})
