"""Reads all that one view holds, in one operation for each 500 entities, names, claims or entries of the timeline."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from api.running_clock import PRESENT, pinned
from api.typed_fields import TRAITS
from nlp.progress import Progress, silent

Json = dict[str, Any]
# Sends an operation with its variables, and gives the reply's `universe`.
Ask = Callable[[str, Json], Json]

# The arguments of `canon`, with their types.
_VIEW = {"asOf": "Int", "at": "StoryTime", "knownTo": "Mention", "publicOnly": "Boolean! = false"}
_PAGE = 500

_VALUES = "values { key label text band visibility state { id } }"
_ENTITY = f"id kind name aliases description visibility archetype {{ name }} parent {{ id }} {_VALUES} {TRAITS}"
_CLAIM = """id kind text visibility validFrom validUntil subject { id } involves { id } knownTo { id }
    provenance { evidence { quote passage { locator source { title } } turn { locator scene { title } } } }
    ... on Name { name isAlias } ... on State { key value } ... on Axiom { domain }"""
_ENTRY = """kind at text told { id } claim { id kind status visibility subject { id } involves { id } }
    plan { visibility involves { id } ... on Deadline { status } ... on ScheduledEvent { every } }
    scene { visibility }"""


@dataclass(frozen=True)
class World:
    name: str
    description: str | None
    # By id. Both are oldest first: ids are random, so any order of theirs would differ between worlds that agree.
    entities: dict[str, Json]
    claims: list[Json]
    values: list[Json]
    timeline: list[Json]
    as_of: int
    # The story time that was asked for, if one was.
    at: str | None
    sees_all: bool
    is_public: bool
    # The character whose view it is, if they know of themselves.
    knower: str | None

    @property
    def audience(self) -> str:
        if self.sees_all or self.is_public:
            return "keepers" if self.sees_all else "everyone"
        return f"the player of {self.entities[self.knower]['name'] if self.knower else 'one character'}"


def read_world(ask: Ask, view: Json, progress: Progress = silent) -> World:
    """`view` has the `universe` and any arguments of `canon`."""
    about, at = ask(_operation("name description", f"{PRESENT} {_VALUES}"), view), view.get("at")
    present = pinned(about["canon"])
    if view.get("asOf") is None:
        view = view | present | ({} if at is None else {"at": at})

    def listed(stage: str, field: str, arguments: str, fields: str) -> list[Json]:
        return list(_nodes(ask, view, field, arguments, fields, lambda done, total: progress(stage, done, total)))

    entities = {each["id"]: each for each in listed("Reading entities", "entities", "", _ENTITY)}
    # Only the orders that an index gives keep a page's cost flat, so ages come from the names, newest first.
    names = listed("Reading names", "claims", "kinds: [NAME], status: [CURRENT, PAST, FUTURE]", "subject { id }")
    by_age = {name["subject"]["id"]: None for name in reversed(names)}
    knower = _knower(ask, view) if view.get("knownTo") is not None else None
    return World(
        name=about["name"],
        description=about["description"],
        entities={uid: entities[uid] for uid in by_age | entities if uid in entities},
        claims=listed("Reading claims", "claims", "", _CLAIM)[::-1],
        values=about["canon"]["values"],
        timeline=listed("Reading the timeline", "timeline", "" if at is None else "through: $at", _ENTRY),
        as_of=present["asOf"],
        at=at,
        sees_all=view.get("knownTo") is None and not view.get("publicOnly"),
        is_public=bool(view.get("publicOnly")),
        knower=knower if knower in entities else None,
    )


def _operation(of_universe: str, of_canon: str, variables: str = "") -> str:
    declared = ", ".join(f"${name}: {kind}" for name, kind in _VIEW.items())
    passed = ", ".join(f"{name}: ${name}" for name in _VIEW)
    return f"""query($universe: String!, {declared} {variables}) {{
        universe(ref: $universe) {{ {of_universe} canon({passed}) {{ {of_canon} }} }} }}"""


def _nodes(
    ask: Ask, view: Json, field: str, arguments: str, fields: str, report: Callable[[int, int], None]
) -> Iterator[Json]:
    query = _operation(
        "",
        f"""{field}(first: {_PAGE}, after: $after {arguments}) {{
            totalCount @include(if: $counted) pageInfo {{ hasNextPage endCursor }} nodes {{ {fields} }} }}""",
        "$after: String, $counted: Boolean!",
    )
    after, done, total = None, 0, 0
    while True:
        # A count reads the whole list, so only the first page asks for one.
        page = ask(query, view | {"after": after, "counted": after is None})["canon"][field]
        yield from page["nodes"]
        report(done := done + len(page["nodes"]), total := page.get("totalCount", total))
        if not page["pageInfo"]["hasNextPage"]:
            return
        after = page["pageInfo"]["endCursor"]


def _knower(ask: Ask, view: Json) -> str | None:
    """What was typed for the character may be a name that they do not know, so it never reaches the vault."""
    query = """query($universe: String!, $asOf: Int, $name: String!) { universe(ref: $universe) {
        then: canon(asOf: $asOf) { resolve(mention: $name, kind: CHARACTER) { entity { id } } }
        now: canon { resolve(mention: $name, kind: CHARACTER) { entity { id } } } } }"""
    found = ask(query, {"universe": view["universe"], "asOf": view["asOf"], "name": view["knownTo"]})
    return next((canon["resolve"]["entity"]["id"] for canon in found.values() if canon["resolve"]["entity"]), None)
