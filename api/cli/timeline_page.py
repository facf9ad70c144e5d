"""Reading a timeline, and showing it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from api.cli.client import PAGE, Client, Json
from api.cli.lookup import in_canon
from api.cli.output import table

ENTRY = """kind at text told { id name } claim { id kind status visibility subject { id name } }
    plan { id visibility ... on Deadline { status } ... on ScheduledEvent { every } }
    scene { id visibility story { id title } }"""
TIMELINE = in_canon(
    f"""timeline(entity: $entity, story: $story, from: $start, through: $through, first: $first, after: $after) {{
        {PAGE} nodes {{ {ENTRY} }} }}""",
    "$entity: Mention, $story: String, $start: StoryTime, $through: StoryTime, $first: Int, $after: String",
)
PATH = "universe.canon.timeline"

_KINDS = {"BEGAN": "begins", "ENDED": "ends", "EXPIRY": "expires"}


def coming_up(client: Client, view: Json, now: str | None) -> Iterator[Json]:
    """What is still ahead. The clock may read a whole day, part of which has already happened."""
    after = None
    while True:
        page = client.read(TIMELINE, PATH, start=now, first=200, after=after, **view)
        yield from (entry for entry in page["nodes"] if _is_ahead(entry, now))
        if not page["pageInfo"]["hasNextPage"]:
            return
        after = page["pageInfo"]["endCursor"]


def _is_ahead(entry: Json, now: str | None) -> bool:
    match entry["kind"]:
        case "DEADLINE":
            return bool(entry["plan"]["status"] == "PENDING")
        case "BEGAN":
            return bool(entry["claim"]["status"] == "FUTURE")
        case "ENDED":
            return bool(entry["claim"]["status"] != "PAST")
        case _:
            return bool(entry["at"] != now or entry["kind"] == "SCHEDULED")


def timeline_table(entries: Iterable[Json], indent: int = 0) -> None:
    # A revelation to a party is an entry for each member, and reads better as one line.
    runs = groupby(entries, lambda each: (each["at"], each["claim"]) if each["kind"] == "REVEALED" else object())
    table((), (_row(list(run)) for _, run in runs), indent)


def _row(run: Sequence[Json]) -> tuple[str, str, str]:
    entry = run[0]
    claim, plan, scene = entry["claim"] or {}, entry["plan"] or {}, entry["scene"] or {}
    kind = _KINDS.get(entry["kind"], entry["kind"].lower())
    if (entry["kind"], claim.get("kind")) == ("BEGAN", "EVENT"):
        kind = "event"
    notes = []
    if entry["kind"] == "REVEALED":
        notes.append("to " + ", ".join(sorted(each["told"]["name"] if each["told"] else "everyone" for each in run)))
    elif (claim or plan or scene).get("visibility") == "SECRET":
        notes.append("secret")
    notes += filter(None, [plan.get("status", "").lower(), repeats(plan), scene.get("story", {}).get("title")])
    whose = f"{claim['subject']['name']} remembers: " if claim.get("kind") == "MEMORY" else ""
    return entry["at"] or "undated", kind, whose + entry["text"] + (f"  [{'; '.join(notes)}]" if notes else "")


def repeats(event: Json) -> str:
    every = event.get("every") or ""
    is_worded = not every or every.lower().startswith("every") or every.lower().endswith("ly")
    return every if is_worded else f"every {every}"
