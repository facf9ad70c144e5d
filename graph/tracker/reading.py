"""One attempt at the windows of a run that are still unread. No lock is held while a model is asked."""

from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass
from functools import partial
from itertools import islice

from cypher.statements import statement
from graph.canon.view import View
from graph.connections.models import ModelConnection
from graph.evidence.models import Passage
from graph.store.database import Database
from graph.stories.models import is_table_talk
from graph.tracker.briefing import Readership, brief, with_known_speakers
from graph.tracker.holding import Hold
from graph.tracker.judging import judge
from graph.tracker.material import Material, message_of
from graph.tracker.models import TrackerRun, TrackerWindow
from graph.tracker.runs import windows_of_runs
from nlp.llm.client import Model
from nlp.llm.errors import EndpointError
from nlp.progress import Progress
from nlp.tracking.reading import Reading, read_window
from nlp.tracking.values import Briefing, Window
from nlp.tracking.windows import Room, windows_of

_SAVE_WINDOWS = statement("queries/tracker/save_windows")
_DELETE_FAILED = statement("queries/tracker/delete_failed_windows")

# A model that cannot do the job is not paid to fail at a whole book.
_MOST_FAILURES_RUNNING = 3


@dataclass(frozen=True)
class Text:
    """Some material as it stands at one commit, to be read through one connection."""

    database: Database
    material: Material
    readers: Readership
    connection: ModelConnection
    passages: Mapping[str, Passage]

    @classmethod
    def of(cls, database: Database, view: View, material: Material, connection: ModelConnection) -> "Text":
        passages = {each.uid: each for each in material.passages(database, view) if not is_table_talk(each)}
        return cls(database, material, Readership.of(view, material.audience), connection, passages)

    def unread(self, runs: Sequence[TrackerRun]) -> list[tuple[list[Window], int]]:
        """For each run, the windows that are left, and how many it has read."""
        room, left = Room.of(self.connection.endpoint), []
        stored = windows_of_runs(self.database, [(run.universe, run.uid) for run in runs])
        for run, windows in zip(runs, stored, strict=True):
            whole = [message_of(at, self.passages[uid]) for at, uid in enumerate(run.passages) if uid in self.passages]
            read = [each for each in windows if each.error is None]
            done = {place for each in read for place in each.places}
            left.append((windows_of(with_known_speakers(self.database, self.readers, whole), room, done), len(read)))
        return left

    def brief(self, window: Window) -> Briefing:
        return brief(self.database, self.readers, self.material.present, window)

    def read(self, model: Model, window: Window) -> Reading:
        return read_window(model, window, self.brief(window), partial(judge, self.database, self.readers))

    def locator(self, window: Window) -> str:
        ends = (window.messages[0], window.messages[-1])
        return " to ".join(dict.fromkeys(self.passages[each.passage].locator for each in ends))


def read_the_rest(hold: Hold, text: Text, progress: Progress) -> None:
    """Each window is saved as it comes back, so an interruption loses only the calls under way."""
    run, connection = hold.run, text.connection
    ((windows, read),) = text.unread([run])
    hold.save(
        lambda transaction, _: transaction.run(_DELETE_FAILED, universe=run.universe, run=run.uid),
        connection=connection.name,
        model=connection.model,
        attempts=run.attempts + 1,
        window_count=read + len(windows),
    )
    stage, waiting, failures = f"Reading {run.title}", iter(windows), 0
    progress(stage, read, hold.run.window_count)
    with Model(connection.endpoint) as model, ThreadPoolExecutor(connection.parallel_calls) as pool:
        under_way: dict[Future[Reading], Window] = {}
        while True:
            for window in islice(waiting, connection.parallel_calls - len(under_way)):
                under_way[pool.submit(text.read, model, window)] = window
            if not under_way:
                return
            for future in wait(under_way, return_when=FIRST_COMPLETED).done:
                reading = future.result()
                _record(hold, text, under_way.pop(future), reading)
                progress(stage, hold.run.windows_read, hold.run.window_count)
                failures = failures + 1 if reading.error else 0
                if isinstance(reading.error, EndpointError) or failures >= _MOST_FAILURES_RUNNING:
                    waiting = iter(())


def _record(hold: Hold, text: Text, window: Window, reading: Reading) -> None:
    run, cost, counts = hold.run, text.connection.cost(reading.usage), asdict(reading.usage)
    stored = TrackerWindow(
        universe=run.universe,
        run=run.uid,
        position=window.messages[0].place,
        places=[each.place for each in window.messages],
        locator=text.locator(window),
        error=str(reading.error) if reading.error else None,
        findings=list(map(asdict, reading.findings)),
        finding_count=len(reading.findings),
        dropped=reading.dropped,
        secret=text.readers.audience.secret,
        known_to=sorted(text.readers.audience.characters),
        connection=run.connection,
        model=run.model,
        cost=cost,
        **counts,
    )
    hold.save(
        lambda transaction, _: transaction.run(_SAVE_WINDOWS, rows=[stored.to_row()]),
        windows_read=run.windows_read + (reading.error is None),
        dropped_count=run.dropped_count + len(reading.dropped),
        errors=hold.errors_with(stored.error and f"{stored.locator}: {stored.error}"),
        cost=run.cost if cost is None else (run.cost or 0) + cost,
        **{name: getattr(run, name) + count for name, count in counts.items()},
    )
