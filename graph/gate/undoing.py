"""Reverts and rollbacks: close what some commits opened, and reopen what they closed."""

from collections.abc import Iterator, Sequence

from cypher.statements import CANON, statement
from graph.access.viewer import Viewer
from graph.access.views import check_commit
from graph.canon.claims import Claim, Name
from graph.canon.entity_reads import entities_by_id
from graph.canon.records import Arrangement, Ending, EntityRecord, Record, SourceAudience, Told
from graph.canon.resolver import NO_SCENE
from graph.canon.wording import sentence
from graph.errors import ErrorCode, Problem, RefusedError, quoted
from graph.gate.docket import Docket
from graph.gate.draft import Draft, Effect
from graph.gate.lookups import By
from graph.gate.loops import claims_touched, find_loops
from graph.gate.models import Review
from graph.gate.planning import Outcome
from graph.gate.preview import Preview, entities_in
from graph.gate.proposal import Author
from graph.gate.rules.fitting import unsettled_values
from graph.gate.rules.mending import knowledge_of
from graph.gate.rules.timekeeping import rules_broken, times_moved
from graph.gate.staleness import moved_on
from graph.history.commits import commits_by_number
from graph.library.traits import EntityKind, a_kind
from graph.store.database import Database, Store
from graph.time.reads import view_now, views_at
from graph.time.records import CLOCK, ClockSetting
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe

_REVERT = statement(f"{CANON}/revert")
_MOST_BLOCKERS = 20


def prepare_revert(store: Store, viewer: Viewer, ref: str, commit: int) -> Review:
    viewer.must_keep("revert")
    universe = require_universe(store, viewer, ref)
    check_commit(universe, commit, "commit", lowest=1)
    (reverted,) = commits_by_number(store, [(universe.uid, commit)])
    title = f"Revert commit {commit}: {quoted(reverted.message if reverted else '')}"
    return _prepare(store, viewer, universe, title, Review(undo_start=commit - 1, undo_end=commit))


def prepare_rollback(store: Store, viewer: Viewer, ref: str, to_commit: int) -> Review:
    viewer.must_keep("roll back")
    universe = require_universe(store, viewer, ref)
    check_commit(universe, to_commit, "toCommit")
    undo = Review(undo_start=to_commit, undo_end=universe.head, is_rollback=True)
    return _prepare(store, viewer, universe, f"Roll back to commit {to_commit}", undo)


def _prepare(store: Store, viewer: Viewer, universe: Universe, title: str, undo: Review) -> Review:
    draft = draft_undo(store, universe, undo)
    effects = draft.effects()
    _load_names(draft, effects)
    docket = Docket.new(viewer, Author.of(viewer), universe, title, [None] * len(effects), NO_SCENE)
    review = docket.review
    review.undo_start, review.undo_end, review.is_rollback = undo.undo_start, undo.undo_end, undo.is_rollback
    for change, (before, after) in zip(docket.changes, effects, strict=True):
        record = after or before
        assert record
        preview = Preview(f"{'Restore' if after else 'Remove'} {_describe(draft, record)}")
        preview.show(draft, [(before, after)])
        docket.record(change, Outcome(preview, touches={f"record:{record.uid}"}))
    under_lock(store, universe.uid, docket.save)
    return review


def draft_undo(database: Database, universe: Universe, review: Review) -> Draft:
    """The draft that undoes a review's commits, or a refusal that names what is in the way."""
    if review.is_rollback and review.undo_end != universe.head:
        raise RefusedError([moved_on(review.undo_end or 0, universe.head).under("review")])
    draft = Draft(database, view_now(database, universe.uid, universe.head))
    span = {"start": review.undo_start, "end": review.undo_end, "head": universe.head}
    undone = []
    for row in database.run(_REVERT, universe=universe.uid, **span):
        before, after, now = (row[name] and Record.from_row(row[name]) for name in ("before", "after", "now"))
        draft.remember([*filter(None, [now]), *map(Record.from_row, row["endings"])])
        undone.append((before, after, now))

    # Content is compared, so a later change that was itself undone is no obstacle.
    touched = [(after, now) for _, after, now in undone if not (after.says_the_same(now) if after else now is None)]
    _refuse(
        f"Commit {now.since if now else after.until} changed {_describe(draft, now or after)}"
        for after, now in touched[:_MOST_BLOCKERS]
    )
    for before, after, _ in undone:
        if before:
            draft.put(before.but())
        else:
            draft.close(after.uid)
    if not review.is_rollback:
        effects = draft.effects()
        _load_names(draft, effects)
        _refuse(_left_dangling(draft, effects, review.undo_end or 0))
        _refuse(_cannot_return(draft, effects, review.undo_end or 0))
        _refuse(_names_taken(draft, effects, review.undo_end or 0))
        _refuse(_times_moved(draft, effects, review.undo_start or 0))
        _refuse(unsettled_values(draft, effects))
        if loops := find_loops(draft):
            raise RefusedError(problem for _, problem in loops)
    return draft


def _refuse(blockers: Iterator[str]) -> None:
    if found := list(dict.fromkeys(blockers))[:_MOST_BLOCKERS]:
        raise RefusedError(Problem(ErrorCode.CONFLICT, f"{each}.", ("commit",)) for each in found)


def _load_names(draft: Draft, effects: Sequence[Effect]) -> None:
    records = [
        *(record for effect in effects for record in effect if record),
        *claims_touched(draft, effects),
    ]
    draft.load(By.ENTITY, (uid for record in records for uid in entities_in(record)))


def _left_dangling(draft: Draft, effects: Sequence[Effect], commit: int) -> Iterator[str]:
    """What later commits built on that the revert would take away."""
    entities = [before.uid for before, _ in effects if isinstance(before, EntityRecord) and _is_lessened(draft, before)]
    draft.load(By.REFERENCE, entities)
    for uid in entities:
        entity, referrers = draft.with_id(uid), draft.find(Record, By.REFERENCE, uid)
        if entity is None or entity.uid != uid:
            blocking = [record for record in referrers if record.since > commit and record.uid not in draft.written]
        else:
            blocking = [*knowledge_of([record for record in referrers if isinstance(record, Told)], uid)]
        for record in blocking[:_MOST_BLOCKERS]:
            yield f"Commit {record.since} refers to {draft.name_of(uid)} in {_describe(draft, record)}"
    for before, after in effects:
        if isinstance(before, Claim) and after is None:
            for ending in draft.endings(before):
                if ending.commit > commit:
                    yield f"Commit {ending.since} ended {_describe(draft, before)}"
        if isinstance(before, Name):
            named = draft.get(EntityRecord, str(before.subject))
            if named and not named.is_tombstone and draft.with_id(named.uid) is None:
                yield f"Later commits left {draft.name_of(named.uid)} no other name"


def _is_lessened(draft: Draft, record: EntityRecord) -> bool:
    """Whether an entity would be gone, or no longer a character. Only then does all that refers to it matter."""
    entity = draft.with_id(record.uid)
    return entity is None or entity.uid != record.uid or record.kind == EntityKind.CHARACTER != entity.kind


def _cannot_return(draft: Draft, effects: Sequence[Effect], commit: int) -> Iterator[str]:
    """What the revert would bring back into a world that no longer has room for it."""
    for after in filter(None, (after for _, after in effects)):
        needed = entities_in(after)[1:] if isinstance(after, EntityRecord) else entities_in(after)
        for uid in needed:
            record = draft.get(EntityRecord, uid)
            only_knew = isinstance(after, Told) and uid not in getattr(after, "entities", ())
            # A survivor may be retired by the very commit that merged into it.
            may_be_retired = only_knew or (isinstance(after, EntityRecord) and uid in draft.written)
            if record is None or record.merged_into or (record.retired_because and not may_be_retired):
                cause = f"Commit {record.since}" if record else "A later commit"
                yield f"{cause} removed an entity ({uid}) needed by {_describe(draft, after)}"
            elif isinstance(after, Told) and knowledge_of([after], uid) and record.kind != EntityKind.CHARACTER:
                yield f"Commit {record.since} made {draft.name_of(uid)} {a_kind(record.kind)}, which can know nothing"


def _names_taken(draft: Draft, effects: Sequence[Effect], commit: int) -> Iterator[str]:
    """The names that the revert would put back in use, and that have since gone to another."""
    subjects = dict.fromkeys(str(claim.subject) for claim in claims_touched(draft, effects) if isinstance(claim, Name))
    today = filter(None, entities_by_id(draft.database, [(draft.view, uid) for uid in subjects]))
    in_use = {(name.uid, name.key) for entity in today for name in entity.names_in_use}
    then = filter(None, map(draft.with_id, subjects))
    returning = [name for entity in then for name in entity.names_in_use if (name.uid, name.key) not in in_use]
    draft.load(By.NAME, (name.key for name in returning))
    for name in returning:
        for other in draft.named(name.key):
            if other.uid != name.subject and (first := min(each.commit for each in other.called(name.key))) > commit:
                yield f"Commit {first} gave the name {quoted(str(name.text))} to {other.uid}"


def _times_moved(draft: Draft, effects: Sequence[Effect], commit: int) -> Iterator[str]:
    """The story times, standing or returning, that would then be read by a calendar that they were not given in."""
    returning = [time for _, after in effects if after for time in after.times()]
    if returning:
        (then,) = views_at(draft.database, [(draft.view.universe, commit)])
        for time in returning:
            if then.clock.reckoning.moves(draft.clock.reckoning, time):
                yield f"The calendar has changed, and {then.show(time)} would be another time"
    if draft.clock.reckoning != draft.view.clock.reckoning:
        setting = None if CLOCK in draft.written else draft.get(ClockSetting, CLOCK)
        yield from times_moved(draft, draft.view.clock.reckoning, next(setting.times()) if setting else None)
    elif any(isinstance(after, Arrangement) for _, after in effects):
        yield from rules_broken(draft)


def _describe(draft: Draft, record: Record) -> str:
    if isinstance(record, EntityRecord):
        return f"the {record.kind.lower()} {draft.name_of(record.uid)}"
    if isinstance(record, Name):
        return f"the {'alias' if record.is_alias else 'name'} {quoted(str(record.text))}"
    if isinstance(record, Claim):
        return f"the {record.kind.lower()} {quoted(sentence(record, draft.name_of).rstrip('.'))}"
    if isinstance(record, Ending):
        claim = draft.get(Claim, record.claim) or draft.stored.get(record.claim)
        return f"the ending of {_describe(draft, claim) if claim else record.claim}"
    if isinstance(record, ClockSetting):
        return "the clock"
    what = "who may read" if isinstance(record, SourceAudience) else f"the {record.kind.lower().replace('_', ' ')}"
    return f"{what} {quoted(record.title)}"
