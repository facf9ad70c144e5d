"""A world with a connection to a scripted model, through GraphQL."""

from tests.graph.stories.tables import Table

USAGE = "calls backoffs inputTokens outputTokens cost"
RUN = f"""id title status connection attempts passageCount windowCount windowsRead droppedCount errors
    usage {{ {USAGE} }} windows {{ locator connection error dropped }} reviews {{ id status }}"""
# Each fills a window of the smallest context.
FILLER = " The tide came in and went out again." * 42


class Desk(Table):
    """`server` is the model, and `connection` the name of the way to it."""

    def send_to_tracker(self, name, **arguments):
        return self.mutate(name, f"run {{ {RUN} }} runs {{ status }} rangesLeft", universe=self.id, **arguments)

    def tracked(self, name, accept=False, **order):
        payload = self.send_to_tracker(name, input={"connection": self.connection, **order}, accept=accept)
        assert not payload["userErrors"], payload["userErrors"]
        return payload

    def track(self, *script, **order):
        self.server.says(*script)
        return self.tracked("trackerRun", **order)["run"]

    def retry(self, run, **more):
        return self.send_to_tracker("trackerRunRetry", run=run["id"], **more)

    def estimate(self, work="RUN", **order):
        query = f"""query($id: String!, $input: TrackerInput!) {{ universe(ref: $id) {{
            trackerEstimate(input: $input, work: {work}) {{
                ranges passages windows likely {{ {USAGE} }} most {{ {USAGE} }} }} }} }}"""
        return self.run(query, id=self.id, input={"connection": self.connection, **order})["trackerEstimate"]

    def runs(self):
        return self.universe(f"trackerRuns {{ nodes {{ {RUN} }} }}")["trackerRuns"]["nodes"][::-1]

    def proposed(self, run):
        (review,) = run["reviews"]
        return [each["summary"] for each in self.changes(review, "summary")]

    def authority(self, ref, kind):
        """Of the newest claim of a kind."""
        return self.claims(ref, kind, fields="provenance { authority }")[0]["provenance"]["authority"]
