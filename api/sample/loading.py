"""Loads the sample world through GraphQL. Every step can be taken again, so an interrupted load just resumes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from filelock import FileLock

from api.sample.sending import ERRORS, SampleError, send
from api.sample.telling import Teller
from api.sample.world import Json, Proposal, Sample, Source, read_sample
from graph.store.database import Store
from nlp.progress import Progress, silent

_STAGE = "Loading the sample world"
_SOURCE = "title passages(first: 500) { nodes { id text } }"
_MARKS = "id name description head forkedAt sources(first: 1) { nodes { title passages(first: 1) { nodes { text } } } }"

_UNIVERSES = """query($after: String) {{
    universes(first: 500, after: $after) {{ pageInfo {{ hasNextPage endCursor }} nodes {{ {} }} }} }}"""
_MARKED = f"query($universe: String!) {{ universe(ref: $universe) {{ {_MARKS} }} }}"
_REVIEWS = """query($universe: String!, $after: String) { universe(ref: $universe) {
    page: reviews(first: 500, after: $after) { pageInfo { hasNextPage endCursor } nodes { title } } } }"""
_PRUNED = """query($universe: String!, $after: String) { universe(ref: $universe) {
    page: retentionLog(first: 500, after: $after) {
        pageInfo { hasNextPage endCursor } nodes { material total titles } } } }"""
_SOURCES = f"query($universe: String!) {{ universe(ref: $universe) {{ sources {{ nodes {{ {_SOURCE} }} }} }} }}"
_MULTIVERSE = f"mutation($input: MultiverseCreateInput!) {{ multiverseCreate(input: $input) {{ {ERRORS} }} }}"
_ARCHETYPE = f"mutation($input: ArchetypeCreateInput!) {{ archetypeCreate(input: $input) {{ {ERRORS} }} }}"
_UNIVERSE = f"""mutation($input: UniverseCreateInput!) {{
    universeCreate(input: $input) {{ universe {{ id name }} {ERRORS} }} }}"""
_ADD_SOURCE = f"""mutation($universe: String!, $title: String!, $passages: [String!]!, $visibility: Visibility) {{
    sourceAdd(universe: $universe, title: $title, passages: $passages, visibility: $visibility) {{
        source {{ {_SOURCE} }} {ERRORS} }} }}"""
_WRITE = f"""mutation($universe: String!, $title: String!, $changes: [ChangeInput!]!, $key: String) {{
    canonWrite(universe: $universe, message: $title, changes: $changes, idempotencyKey: $key) {{
        commit {{ effects(first: 500) {{ nodes {{ after {{ id text }} }} }} }} {ERRORS} }} }}"""
_OPEN = f"""mutation($universe: String!, $title: String!, $changes: [ChangeInput!]!) {{
    reviewOpen(universe: $universe, title: $title, changes: $changes) {{ {ERRORS} }} }}"""


def load_sample(store: Store, sample: Sample | None = None, progress: Progress = silent) -> Json:
    """The id and name of the sample's universe, after loading whatever it lacks."""
    sample = sample or read_sample()
    store.settings.home.mkdir(parents=True, exist_ok=True)
    # Sources and reviews take no idempotency key, so two commands at once could each add theirs.
    with FileLock(store.settings.home / "sample.lock"):
        copies = _copies(store, sample)
        # A fork looks like a copy whose load was interrupted, so a finished one goes first.
        universe = next((each for each in copies if _is_finished(store, each["id"], sample)), None)
        if universe is None:
            universe = copies[0] if copies else _create(store, sample)
            _Loader(store, universe["id"]).load(sample, progress)
    return {"id": universe["id"], "name": universe["name"]}


def _copies(store: Store, sample: Sample) -> list[Json]:
    """Reading a source of every universe is slow, so those that keep the sample's description are tried first."""
    described = _nodes(store, _UNIVERSES.format("id description"))
    likely = [each["id"] for each in described if each["description"] == sample.universe["description"]]
    marked = (send(store, _MARKED, universe=uid) for uid in likely)
    return [each for each in marked if _is_copy(each, sample)] or [
        each for each in _nodes(store, _UNIVERSES.format(_MARKS)) if _is_copy(each, sample)
    ]


def _is_finished(store: Store, universe: str, sample: Sample) -> bool:
    """The review is the last step. Once it is discarded retention may prune it, and then the log tells."""
    title = sample.review.title
    return any(each["title"] == title for each in _nodes(store, _REVIEWS, universe=universe)) or any(
        # An entry names only the first of what it pruned.
        each["material"] == "REVIEWS" and (title in each["titles"] or each["total"] > len(each["titles"]))
        for each in _nodes(store, _PRUNED, universe=universe)
    )


def _is_copy(universe: Json, sample: Sample) -> bool:
    """A user can rename the sample, or give its name to a universe of their own, but cannot change a source."""
    if universe["forkedAt"] is not None:
        return False
    if sources := universe["sources"]["nodes"]:
        # An import of the same file has the same title, but cuts its passages otherwise.
        first, opening = sample.sources[0], sources[0]["passages"]["nodes"][0]["text"]
        return (sources[0]["title"], opening) == (first.title, first.passages[0])
    return (universe["head"], universe["description"]) == (0, sample.universe["description"])


def _create(store: Store, sample: Sample) -> Json:
    send(store, _MULTIVERSE, True, input=sample.multiverse)
    names = (sample.universe["name"] + f" {number}" * (number > 1) for number in count(1))
    given = sample.universe | {"multiverse": sample.multiverse["name"]}
    attempts = (send(store, _UNIVERSE, True, input=given | {"name": name})["universe"] for name in names)
    made: Json = next(filter(None, attempts))
    return made


@dataclass
class _Loader:
    store: Store
    universe: str
    passages: list[Json] = field(default_factory=list)
    claims: dict[str, str] = field(default_factory=dict)

    def load(self, sample: Sample, progress: Progress) -> None:
        story = sample.story
        steps = len(sample.sources) + len(sample.commits) + len(story.games) + len(story.commits) + 1
        progress(_STAGE, 0, steps)
        for done, _ in enumerate(self._steps(sample), 1):
            progress(_STAGE, done, steps)
        self._propose(_OPEN, sample.review)

    def _steps(self, sample: Sample) -> Iterator[None]:
        for archetype in sample.archetypes:
            send(self.store, _ARCHETYPE, True, input=archetype)
        stored = send(self.store, _SOURCES, universe=self.universe)["sources"]["nodes"]
        for source in sample.sources:
            found = next((each for each in stored if each["title"] == source.title), None) or self._add(source)
            self.passages += found["passages"]["nodes"]
            yield
        yield from self._commit(sample.commits, 1)
        teller = Teller(self.store, self.universe, sample.story)
        teller.begin()
        for game in sample.story.games:
            teller.record(game)
            yield
        self.passages += teller.turns()
        yield from self._commit(sample.story.commits, len(sample.commits) + 1)
        teller.plan(self._with_ids(sample.story.mysteries))
        yield

    def _commit(self, commits: list[Proposal], first: int) -> Iterator[None]:
        for number, commit in enumerate(commits, first):
            # A retry answers with the first commit's effects, so the ids are the same however often this runs.
            made = self._propose(_WRITE, commit, key=f"sample-{number}")["commit"]
            effects = made["effects"]["nodes"] if made else []
            self.claims |= {each["after"]["text"]: each["after"]["id"] for each in effects if each["after"]}
            yield

    def _add(self, source: Source) -> Json:
        added: Json = send(self.store, _ADD_SOURCE, universe=self.universe, **vars(source))["source"]
        return added

    def _propose(self, mutation: str, proposal: Proposal, **more: str) -> Json:
        changes = self._with_ids(proposal.changes)
        return send(self.store, mutation, universe=self.universe, title=proposal.title, changes=changes, **more)

    def _with_ids(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self._with_ids(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [self._with_ids(each, key) for each in value]
        if key == "evidence":
            for passage in self.passages:
                if value in passage["text"]:
                    return {"id": passage["id"], "quote": value}
            raise SampleError(f"no passage has “{value}”.")
        if key in ("claim", "dependsOn", "restsOn", "secret"):
            if value not in self.claims:
                raise SampleError(f"no claim says “{value}”. Delete the universe to load it afresh.")
            return self.claims[value]
        return value


def _nodes(store: Store, query: str, **variables: object) -> Iterator[Json]:
    after = None
    while True:
        value = send(store, query, after=after, **variables)
        page = value.get("page", value)
        yield from page["nodes"]
        if not page["pageInfo"]["hasNextPage"]:
            return
        after = page["pageInfo"]["endCursor"]
