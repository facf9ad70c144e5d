"""What happens when: dated claims, endings and revelations, scenes, and what is planned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from cypher.statements import statement
from graph.canon.arrangements import arrangements
from graph.canon.audience import ALL
from graph.canon.entity_reads import entities_by_id
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.paging import Page, Place, Slice
from graph.store.database import Database, Row
from graph.stories.models import Scene
from graph.stories.reads import require_story
from graph.time.plans import Contract, Deadline, Plan, ScheduledEvent
from graph.time.times import BEGINNING, END_OF_TIME, Time, time_of

_CLAIMS = statement("queries/time/timeline")
_SCENES = statement("queries/time/scenes")
MOST_REPEATS = 5_000


class EntryKind(StrEnum):
    BEGAN = "BEGAN"
    ENDED = "ENDED"
    REVEALED = "REVEALED"
    SCHEDULED = "SCHEDULED"
    DEADLINE = "DEADLINE"
    EXPIRY = "EXPIRY"
    SCENE = "SCENE"


@dataclass(frozen=True)
class Entry:
    kind: EntryKind
    # None for an event that was given no date.
    time: Time | None
    place: Place
    claim: str | None = None
    hearer: str | None = None
    plan: Plan | None = None
    scene: str | None = None
    title: str = ""


@dataclass(frozen=True)
class Timeline:
    """The span includes its start and not its end."""

    view: View
    start: int = BEGINNING
    end: int = END_OF_TIME
    entity: str | None = None
    story: str | None = None


def timeline_of(
    database: Database, view: View, entity: str | None, story: str | None, start: str | None, through: str | None
) -> Timeline:
    reckoning = view.clock.reckoning
    span = (
        BEGINNING if start is None else reckoning.parse(start, "from").start,
        END_OF_TIME if through is None else reckoning.end(reckoning.parse(through, "through")),
    )
    if span[0] >= span[1]:
        raise refusal(ErrorCode.INVALID, f"{quoted(str(start))} is after {quoted(str(through))}.", "from")
    about = None if entity is None else bind(database, view, [entity], None, "entity")[0].uid
    return Timeline(view, *span, about, None if story is None else require_story(database, view, story).uid)


def timeline_pages(database: Database, asks: Sequence[tuple[Timeline, Page]]) -> list[tuple[Slice[Entry], int]]:
    return [_page(database, *ask) for ask in asks]


def _page(database: Database, wanted: Timeline, page: Page) -> tuple[Slice[Entry], int]:
    question = wanted.view.ask(
        start=wanted.start, end=wanted.end, entity=wanted.entity, story=wanted.story, after=page.after
    )
    ((answer,),) = database.ask(_CLAIMS, [question], rows=page.first + 1)
    others = [*_planned(database, wanted), *_scenes(database, wanted)]
    later = [each for each in others if page.after is None or each.place > page.after]
    entries = sorted([*map(_of_claim, answer["rows"]), *later], key=lambda each: each.place)
    kept = entries[: page.first]
    return Slice(kept, [each.place for each in kept], len(entries) > page.first), answer["total"] + len(others)


def _of_claim(row: Row) -> Entry:
    shown, place = row["node"], tuple(row["place"])
    hearer = None if shown["hearer"] in ("", ALL) else shown["hearer"]
    return Entry(EntryKind(shown["kind"]), time_of(place[0], shown["precision"]), place, shown["uid"], hearer)


def _scenes(database: Database, wanted: Timeline) -> Iterator[Entry]:
    view = wanted.view
    rows = database.run(_SCENES, ask=view.ask(start=wanted.start, end=wanted.end, story=wanted.story))
    scenes = [Scene.from_row(row["scene"]) for row in rows]
    # A scene keeps the ids that it was given, which may have been merged since.
    uids = list({uid for scene in scenes for uid in (scene.location, *scene.participants) if uid and wanted.entity})
    entities = entities_by_id(database, [(view, uid) for uid in uids])
    same = {uid for uid, entity in zip(uids, entities, strict=True) if entity and entity.uid == wanted.entity}
    for number, scene in enumerate(scenes):
        if (time := time_of(scene.moment, scene.precision)) and (
            wanted.entity is None or same & {scene.location, *scene.participants}
        ):
            yield Entry(EntryKind.SCENE, time, (time.start, 0, f"{number:09}"), scene=scene.uid, title=scene.title)


def _planned(database: Database, wanted: Timeline) -> Iterator[Entry]:
    view = wanted.view
    kinds = {
        ScheduledEvent.KIND: EntryKind.SCHEDULED,
        Deadline.KIND: EntryKind.DEADLINE,
        Contract.KIND: EntryKind.EXPIRY,
    }
    found = arrangements(database, [] if wanted.story else [(view, kind) for kind in kinds])
    for plan in (each for its in found for each in its if isinstance(each, Plan)):
        if wanted.entity in (None, *plan.entities):
            for time in _times(wanted, plan):
                yield Entry(kinds[plan.kind], time, (time.start, plan.order, ""), plan=plan, title=plan.title)


def _times(wanted: Timeline, plan: Plan) -> list[Time]:
    reckoning, last = wanted.view.clock.reckoning, wanted.end - 1
    if isinstance(plan, Deadline):
        return [plan.due] if plan.due and wanted.start <= plan.due.start <= last else []
    if not isinstance(plan, ScheduledEvent):
        return list(plan.falls_due(reckoning, wanted.start - 1, last))
    # What has passed is in the timeline as an event, if a keeper accepted it.
    view = wanted.view
    staged = view.clock.staged if view.at == view.clock.instant else view.at
    ahead = plan.falls_due(reckoning, max(wanted.start - 1, staged), last)
    times = list(islice(ahead, 1 if wanted.end == END_OF_TIME else MOST_REPEATS + 1))
    if len(times) > MOST_REPEATS:
        message = f"{quoted(plan.title)} repeats over {MOST_REPEATS:,} times in that span. Ask for a shorter one."
        raise refusal(ErrorCode.TOO_LARGE, message, "through")
    return times
