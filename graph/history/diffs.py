"""What was opened and closed between two commits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.access.views import check_commit
from graph.canon.claim_reads import claims_before, claims_by_id
from graph.canon.claims import Claim
from graph.canon.entity_reads import entities_by_id
from graph.canon.mentions import Mention, bind, resolutions
from graph.canon.records import Ending, Record
from graph.canon.view import View
from graph.errors import ErrorCode, refusal
from graph.gate.preview import entities_in
from graph.history.commits import must_see_history
from graph.paging import Page, Slice, rows_for
from graph.state.values import veiled_bands_differ
from graph.store.database import Database, Row
from graph.time.reads import views_at
from graph.universes.models import Universe

_PAGE = statement("queries/history/diff")
_NOTICEABLE = statement("queries/history/noticeable")


@dataclass(frozen=True)
class Value:
    """A record, with what it takes to show it: its entities' names and, for an ending, the claim."""

    record: Record
    names: Mapping[str, str]
    ended: Claim | None = None
    # Its story times as they are written, by their keys.
    times: Mapping[str, str] = field(default_factory=dict)


Difference = tuple[Value | None, Value | None]


@dataclass(frozen=True)
class Diff:
    """From the commit `start` to the view's head, in all or for one entity or claim."""

    viewer: Viewer
    view: View
    start: int
    entity: str | None = None

    def ask(self, **more: Any) -> Row:
        return self.view.ask(start=self.start, end=self.view.head, entity=self.entity, **more)


def diff_between(
    database: Database, viewer: Viewer, universe: Universe, start: int, end: int, mention: str | None
) -> Diff:
    viewer.must_keep("read history")
    check_commit(universe, start, "from")
    check_commit(universe, end, "to")
    if start > end:
        raise refusal(ErrorCode.INVALID, f"A diff runs forwards, and {start} is after {end}.", "from")
    earlier, view = views_at(database, [(universe.uid, start), (universe.uid, end)])
    if mention is None:
        return Diff(viewer, view, start)
    # An entity that is gone by the end is still known by the name that it had at the start.
    (found,) = resolutions(database, [Mention(view, mention)])
    named_in = view if found.entity or found.candidates else earlier
    return Diff(viewer, view, start, bind(database, named_in, [mention], None, "entity")[0].uid)


def diff_pages(database: Database, asks: Sequence[tuple[Diff, Page]]) -> list[tuple[Slice[Difference], int]]:
    for diff, _ in asks:
        must_see_history(diff.viewer, diff.view)
    questions = [diff.ask(after=page.after) for diff, page in asks]
    answers = [rows[0] for rows in database.ask(_PAGE, questions, rows=rows_for(page for _, page in asks))]

    commits = list({(diff.view.universe, at) for diff, _ in asks for at in (diff.start, diff.view.head)})
    timed = dict(zip(commits, views_at(database, commits), strict=True))

    def sides(diff: Diff, row: Row) -> list[tuple[View, Record] | None]:
        # Each side is shown in the names and the calendar of its own time.
        views = {"before": timed[diff.view.universe, diff.start], "after": timed[diff.view.universe, diff.view.head]}
        return [(view, Record.from_row(row[side])) if row[side] else None for side, view in views.items()]

    def sliced(diff: Diff, page: Page, rows: list[Row]) -> Slice[list[tuple[View, Record] | None]]:
        return Slice.of(rows, page, lambda row: sides(diff, row["node"]))

    slices = [sliced(*ask, answer["rows"]) for ask, answer in zip(asks, answers, strict=True)]
    _show_superseded(database, [pair for each in slices for pair in each.items])
    values = _values(database, [side for each in slices for pair in each.items for side in pair if side])
    return [
        (
            Slice([(values.get(was), values.get(now)) for was, now in each.items], each.places, each.has_next),
            answer["total"],
        )
        for each, answer in zip(slices, answers, strict=True)
    ]


def _show_superseded(database: Database, pairs: Sequence[list[tuple[View, Record] | None]]) -> None:
    """Superseding closes nothing, but a reader expects the slot's last value as what came before."""
    opened = [
        ((now[0], claim.slot, str(claim.sequence)), pair)
        for pair in pairs
        if pair[0] is None
        and (now := pair[1])
        and isinstance(claim := now[1], Claim)
        and claim.slot
        and not claim.retconned
    ]
    for ((view, _, _), pair), last in zip(opened, claims_before(database, [ask for ask, _ in opened]), strict=True):
        pair[0] = (view, last.claim) if last else None


def _values(database: Database, records: Sequence[tuple[View, Record]]) -> dict[tuple[View, Record] | None, Value]:
    wanted = [(view, record.claim) for view, record in records if isinstance(record, Ending)]
    ended = {key: viewed.claim for key, viewed in zip(wanted, claims_by_id(database, wanted), strict=True) if viewed}
    named = [*records, *((view, claim) for (view, _), claim in ended.items())]
    # A tombstone has no names of its own, so it goes by the one it had before.
    asked = list({(_named_in(view, record, uid), uid) for view, record in named for uid in entities_in(record)})
    names = {key: entity.name for key, entity in zip(asked, entities_by_id(database, asked), strict=True) if entity}

    def value(view: View, record: Record) -> Value:
        claim = ended.get((view, record.claim)) if isinstance(record, Ending) else None
        uids = [*entities_in(record), *(entities_in(claim) if claim else ())]
        called = {uid: names.get((_named_in(view, record, uid), uid), uid) for uid in uids}
        times = (time for each in (record, claim) if each for time in each.times())
        return Value(record, called, claim, {time.key: view.clock.reckoning.show(time) for time in times})

    return {(view, record): value(view, record) for view, record in records}


def _named_in(view: View, record: Record, uid: str) -> View:
    return (
        replace(view, head=record.since - 1) if uid == record.uid and getattr(record, "is_tombstone", False) else view
    )


def is_noticeable(database: Database, was: View, now: View) -> bool:
    """Whether a viewer could tell one view from a later one."""
    differs = database.run(_NOTICEABLE, was=was.ask(), now=now.ask(start=was.head, end=now.head))
    return bool(differs) or veiled_bands_differ(database, was, now)
