"""Finds a story's hooks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from graph.access.viewer import Viewer
from graph.canon.arrangements import arrangements
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.errors import ErrorCode, ForbiddenError, refusal
from graph.stage.sittings import latest_scenes
from graph.state.declarations import ProgressClock
from graph.state.records import ValueDeclaration
from graph.state.values import values_of
from graph.store.database import Database, Store
from graph.stories.models import Story
from graph.tensions.reads import read_climate, shared_secrets, value_holders
from graph.time.plans import Contract, Deadline, Plan, ScheduledEvent
from play.copilot.hooks.absences import long_unseen
from play.copilot.hooks.alliances import divided_loyalties, unstable_alliances
from play.copilot.hooks.clashes import clashing_goals
from play.copilot.hooks.deadlines import clocks, deadlines, goal_deadlines
from play.copilot.hooks.hook import Hook, HookHorizon, HookKind
from play.copilot.hooks.ranking import Nearness, OpenThread, hook_of, varied
from play.copilot.hooks.secrets import dangerous_secrets
from play.copilot.polishing import Draft, polished
from play.copilot.threads.keeping import keys_taken
from play.copilot.threads.reads import open_threads

MOST_HOOKS = 100
MOST_SCENES = 500
_WANTED = "a plot hook of two or three vivid sentences, which a game master can bring to the table as it stands"


@dataclass(frozen=True)
class Wanted:
    first: int = 10
    horizon: HookHorizon | None = None
    kinds: Collection[HookKind] | None = None
    # A mention.
    entity: str | None = None
    connection: str | None = None


@dataclass(frozen=True)
class Hooks:
    hooks: list[Hook]
    # How many pass the filters.
    total: int
    model: str | None = None
    problem: str | None = None


def must_advise(viewer: Viewer, view: View, action: str) -> None:
    viewer.must_keep(action)
    if not view.sees_all:
        raise ForbiddenError(f"Only a keeper's own view will do to {action}. Ask without knownTo.")


def suggest_hooks(store: Store, viewer: Viewer, view: View, story: Story, wanted: Wanted) -> Hooks:
    """The best of those that were neither saved nor dismissed, the nearest horizon first."""
    must_advise(viewer, view, "ask for hooks")
    if not 0 <= wanted.first <= MOST_HOOKS:
        code = ErrorCode.INVALID if wanted.first < 0 else ErrorCode.TOO_LARGE
        raise refusal(code, f"first must be between 0 and {MOST_HOOKS}, not {wanted.first}.", "first")
    entity = None if wanted.entity is None else bind(store, view, [wanted.entity], None, "entity")[0].uid
    taken = keys_taken(store, view.universe, story.uid)
    found = [
        each
        for each in every_hook(store, view, story)
        if each.key not in taken
        and wanted.horizon in (None, each.horizon)
        and (wanted.kinds is None or each.kind in wanted.kinds)
        and entity in (None, *each.entities)
    ]
    best = sorted(varied(found, wanted.first), key=lambda each: list(HookHorizon).index(each.horizon))
    drafts = [Draft(each.description, [each.why_now, *(ground.text for ground in each.grounds)]) for each in best]
    prose = polished(store, viewer, view.universe, wanted.connection, _WANTED, drafts)
    worded = [replace(each, description=text) for each, text in zip(best, prose.texts, strict=True)]
    return Hooks(worded, len(found), prose.model, prose.problem)


def every_hook(database: Database, view: View, story: Story) -> list[Hook]:
    """In a keeper's view, in no order."""
    kinds = (Deadline.KIND, ScheduledEvent.KIND, Contract.KIND, ValueDeclaration.KIND)
    arranged = [each for some in arrangements(database, [(view, kind) for kind in kinds]) for each in some]
    plans = [each for each in arranged if isinstance(each, Plan)]
    holders = _clock_holders(database, view, [each for each in arranged if isinstance(each, ValueDeclaration)])
    scenes, secrets = latest_scenes(database, view, story.uid, MOST_SCENES), shared_secrets(database, view)
    others = {
        *holders,
        *(uid for each in plans for uid in each.entities),
        *(uid for each in secrets for uid in (*each.entities, *each.known_to)),
        *(uid for each in scenes for uid in (each.location, *each.participants) if uid),
    }
    climate = read_climate(database, view, story.cast, others)
    asks = [(view, uid, climate.found[uid].kind) for uid in climate.surviving(holders)]
    values = [each for some in values_of(database, [(view, None, None), *asks]) for each in some]
    tensions = (
        *unstable_alliances(climate),
        *divided_loyalties(climate),
        *clashing_goals(climate),
        *deadlines(climate, plans),
        *goal_deadlines(climate, plans),
        *clocks(climate, values),
        *dangerous_secrets(climate, secrets),
        *long_unseen(climate, scenes),
    )
    threads = [
        OpenThread(each.uid, each.title, frozenset(each.entities), frozenset(ground.uid for ground in each.grounds))
        for each in (open_threads(database, view, story) if tensions else ())
    ]
    nearness = Nearness(climate, story.cast, scenes)
    return [hook_of(each, nearness, threads) for each in tensions if climate.gone.isdisjoint(each.entities)]


def _clock_holders(database: Database, view: View, declarations: Sequence[ValueDeclaration]) -> set[str]:
    own = (each for each in declarations if isinstance(each.declared, ProgressClock) and not each.declared.is_for(None))
    return {uid for each in own for uid in value_holders(database, view, each.title)}
