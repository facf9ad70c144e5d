"""Sends the Tracker's operations. None that spends tokens goes before its estimate was shown and agreed to."""

import sys
from dataclasses import dataclass

from api.cli.aftermath import SET_OFF
from api.cli.client import ERRORS, PAGE, Client, Json, Listing
from api.cli.failures import CommandError
from api.cli.lookup import all_sources, pick
from api.cli.output import ask, plain, print_json, say
from api.cli.review_lookup import flattened
from api.cli.story_lookup import find_scene
from api.cli.tracker_pages import ESTIMATE, RUN, estimate_lines, say_outcome, with_counts
from graph.errors import listed, quoted

_ESTIMATE = f"""query($universe: String!, $input: TrackerInput!, $work: TrackerWork!) {{
    universe(ref: $universe) {{ estimate: trackerEstimate(input: $input, work: $work) {{ {ESTIMATE} }} }} }}"""
_RETRY_ESTIMATE = f"""query($universe: String!, $run: ID!, $connection: String) {{ universe(ref: $universe) {{
    estimate: trackerRetryEstimate(run: $run, connection: $connection) {{ {ESTIMATE} }} }} }}"""
_OUTCOME = f"runs {{ {RUN} }} rangesLeft commits {{ number }} {SET_OFF} {ERRORS}"
_MUTATIONS = {"RUN": "trackerRun", "REPLAY": "trackerReplay", "CONTINUE": "trackerReplayContinue"}
_READ = {
    work: f"""mutation($universe: String!, $input: TrackerInput!, $accept: Boolean!) {{
        done: {name}(universe: $universe, input: $input, accept: $accept) {{ {_OUTCOME} }} }}"""
    for work, name in _MUTATIONS.items()
}
_RETRY = f"""mutation($universe: String!, $run: ID!, $connection: String, $accept: Boolean!) {{
    done: trackerRunRetry(universe: $universe, run: $run, connection: $connection, accept: $accept) {{
        {_OUTCOME} }} }}"""
_SKIP = f"""mutation($universe: String!, $run: ID!) {{
    done: trackerRunSkip(universe: $universe, run: $run) {{ {_OUTCOME} }} }}"""
_LIST = f"""query($universe: String!, $source: ID, $isReplay: Boolean, $first: Int, $after: String) {{
    universe(ref: $universe) {{ trackerRuns(source: $source, isReplay: $isReplay, first: $first, after: $after) {{
        {PAGE} nodes {{ {RUN} }} }} }} }}"""
_SETTLED = ("NO_CHANGE", "COMMITTED", "DISCARDED")


@dataclass(frozen=True)
class Job:
    client: Client
    universe: Json
    as_json: bool
    accept: bool = False
    yes: bool = False
    only_estimate: bool = False

    def text(self, source: str | None, scene: str | None) -> Json:
        """As `TrackerInput` names it."""
        if (source is None) == (scene is None):
            raise CommandError("Name a source, or give --scene, but not both.")
        if source is not None and not source.startswith("scn_"):
            return {"source": pick(all_sources(self.client, self.universe), source, "source", "title")["id"]}
        view = {"universe": self.universe["id"], "knownTo": None}
        return {"scene": find_scene(self.client, view, str(source or scene), None)["id"]}

    def runs(self, text: Json, limit: int | None = None, is_replay: bool | None = None) -> Listing:
        wanted = {"universe": self.universe["id"], "source": text.get("source") or text.get("scene")}
        found = self.client.pages(_LIST, "universe.trackerRuns", limit, isReplay=is_replay, **wanted)
        return Listing(list(map(with_counts, found.nodes)), found.total)

    def the_replay_under_way(self) -> str:
        ranges = self.runs({}, is_replay=True).nodes
        sources = sorted({each["source"] for each in ranges if each["status"] not in _SETTLED})
        if not sources:
            raise CommandError("No replay is under way. To begin one, or add new messages: canonry tracker replay")
        if sources[1:]:
            raise CommandError(f"Say which replay. Those under way are of {listed(sources)}.")
        return str(sources[0])

    def read(self, work: str, order: Json) -> None:
        if work != "RUN" and not (self.accept or self.only_estimate):
            self._must_not_wait_for_a_review(order)
        if self._agreed(_ESTIMATE, input=order, work=work):
            self._do(_READ[work], input=order, accept=self.accept)

    def retry(self, run: str, connection: str | None) -> None:
        if self._agreed(_RETRY_ESTIMATE, run=run, connection=connection):
            self._do(_RETRY, run=run, connection=connection, accept=self.accept)

    def skip(self, run: str) -> None:
        self._do(_SKIP, run=run)

    def _must_not_wait_for_a_review(self, text: Json) -> None:
        for each in reversed(self.runs(text, is_replay=True).nodes):
            for review in (review for review in each["reviews"] if review["status"] == "OPEN"):
                raise CommandError(f"{quoted(each['title'])} is in review. First: canonry review walk {review['id']}")

    def _agreed(self, query: str, **variables: object) -> bool:
        estimate = self.client.read(query, "universe.estimate", "", universe=self.universe["id"], **variables)
        if self.only_estimate:
            if self.as_json:
                print_json(estimate)
            for line in () if self.as_json else estimate_lines(estimate):
                say(line)
            return False
        if not estimate["windows"]:
            return True
        # Beside the question, so that it is seen wherever the output goes.
        print(*map(plain, estimate_lines(estimate)), sep="\n", file=sys.stderr)
        if self.yes or (ask("Send the text to this model? [y/N]") or "").lower() in ("y", "yes"):
            return True
        raise CommandError("Nothing was sent. Answer y, or give --yes.")

    def _do(self, mutation: str, **variables: object) -> None:
        outcome = self.client.write(mutation, "done", "", universe=self.universe["id"], **variables)
        outcome["runs"] = list(map(with_counts, outcome["runs"]))
        outcome["consequences"] = list(map(flattened, outcome["consequences"]))
        if self.as_json:
            print_json(outcome)
        else:
            say_outcome(outcome, self.universe)
        for run in (each for each in outcome["runs"] if each["status"] == "FAILED"):
            raise CommandError(f"The run failed, and is kept. {run['errors'][-1]}")
