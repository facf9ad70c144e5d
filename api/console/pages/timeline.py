"""The story in order, and moving its clock."""

from collections.abc import Iterable
from itertools import groupby

from starlette.responses import Response

from api.console.committing import write_and_go_back
from api.console.entity_forms import details
from api.console.lenses import in_canon
from api.console.problems import PageError
from api.console.routing import Pages
from api.console.selections import CLAIM, ENTITY
from api.console.visits import PAGE, Json, Visit

pages = Pages()

_TIMELINE = in_canon(
    f"""clock {{ now }} whose: entity(ref: $named) @include(if: $isNarrowed) {{ {ENTITY} }}
    timeline(entity: $entity, from: $since, through: $until, first: 60, after: $after) {{ {PAGE} nodes {{ kind at text
        claim {{ {CLAIM} }} told {{ {ENTITY} }} scene {{ id title visibility }}
        plan {{ id title visibility involves {{ {ENTITY} }}
            ... on Deadline {{ status }} ... on ScheduledEvent {{ every }} }}
    }} }}""",
    """$entity: Mention, $named: Mention!, $isNarrowed: Boolean!,
    $since: StoryTime, $until: StoryTime, $after: String""",
)
_COMING = in_canon(
    "timeline(entity: $entity, from: $now, first: 1) { nodes { at } }", "$entity: Mention, $now: StoryTime"
)
_CLOCK = in_canon("clock { now policy isRunning }")


@pages.get("/timeline")
async def timeline(visit: Visit) -> Response:
    query, entity = visit.query, visit.query.text("entity")
    span = {"since": query.text("from"), "until": query.text("through"), "after": query.text("after")}
    found = await visit.canon(_TIMELINE, entity=entity, named=entity or "", isNarrowed=bool(entity), **span)
    days = [(at, _gathered(its)) for at, its in groupby(found["timeline"]["nodes"], lambda each: each["at"])]
    now = found["clock"]["now"]
    coming = (await visit.canon(_COMING, entity=entity, now=now))["timeline"]["nodes"] if now and days else []
    return await visit.page("timeline/page.html", days=days, coming=coming, **{"whose": None} | found)


def _gathered(entries: Iterable[Json]) -> list[Json]:
    """Those who learn one thing at one time are one entry, with their `learners`."""
    gathered: dict[object, Json] = {}
    for at, each in enumerate(entries):
        entry = gathered.setdefault(each["claim"]["id"] if each["kind"] == "REVEALED" else at, each | {"learners": []})
        entry["learners"].append(each["told"]["name"] if each["told"] else "Everyone")
    return list(gathered.values())


@pages.get("/clock", needs="keeper")
async def clock(visit: Visit) -> Response:
    return await visit.page("timeline/clock.html", **await visit.canon(_CLOCK))


@pages.post("/clock")
async def move_clock(visit: Visit) -> Response:
    form = await visit.form()
    given = {"action": form.choice("action", "PAUSE", "RESUME"), "to": form.text("to"), "by": form.text("by")}
    if not (move := {name: each for name, each in given.items() if each}):
        raise PageError("INVALID", "Say how far the clock moves, or to what time.")
    said = " ".join(each.lower() if name == "action" else f"{name} {each}" for name, each in move.items())
    return await write_and_go_back(visit, form, f"Move the clock: {said}", {"moveClock": move})


@pages.get("/plans/new", needs="keeper")
async def plan_form(visit: Visit) -> Response:
    return await visit.page("timeline/plan.html")


@pages.post("/plans/new")
async def plan(visit: Visit) -> Response:
    form = await visit.form()
    title, at = form.required("title", "What happens"), form.required("at", "The time")
    given: Json = {"title": title, "involves": form.texts("involves"), "details": details(form)}
    if form.flag("deadline"):
        change = {"setDeadline": {**given, "due": at}}
    else:
        change = {"scheduleEvent": {**given, "at": at, "every": form.text("every")}}
    return await write_and_go_back(visit, form, "Plan ahead", change)


@pages.post("/plans/{id}")
async def settle_plan(visit: Visit) -> Response:
    form, plan = await visit.form(), visit.path["id"]
    if form.flag("met"):
        return await write_and_go_back(visit, form, "Meet a deadline", {"meetDeadline": {"deadline": plan}})
    return await write_and_go_back(visit, form, "Cancel a plan", {"cancelPlan": {"plan": plan}})
