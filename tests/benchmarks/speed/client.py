"""GraphQL over one kept-alive connection, with as little as can be between the timer and the socket."""

import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

from pydantic_core import from_json, to_json

from tests.worlds import ERRORS

# The server closes a connection that has been idle for five.
_IDLE_SECONDS = 3

_WRITE = f"""mutation($universe: String!, $changes: [ChangeInput!]!) {{
    canonWrite(universe: $universe, message: "A benchmark", changes: $changes) {{ commit {{ number }} {ERRORS} }} }}"""
_OPEN = f"""mutation($universe: String!, $changes: [ChangeInput!]!) {{
    reviewOpen(universe: $universe, title: "A benchmark", changes: $changes) {{ review {{ id }} {ERRORS} }} }}"""
_PREPARE = f"""mutation($universe: String!, $commit: Int!) {{
    revertPrepare(universe: $universe, commit: $commit) {{ review {{ id }} {ERRORS} }} }}"""
_COMMIT = f"mutation($review: ID!) {{ reviewCommit(review: $review) {{ commit {{ number }} {ERRORS} }} }}"
_TOKEN = f"""mutation($universe: String!, $name: String!, $role: Role!, $characters: [Mention!]) {{
    tokenCreate(universe: $universe, name: $name, role: $role, characters: $characters) {{ token {ERRORS} }} }}"""


class Remote:
    """One token's way into one universe."""

    def __init__(self, url, token, universe):
        self.url, self.token, self.universe = url, token, universe
        self._connection, self._used = HTTPConnection(urlsplit(url).netloc), 0.0
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def close(self):
        self._connection.close()

    def run(self, query, **variables):
        """The value of the operation's one field. Any error ends the benchmark."""
        if time.monotonic() - self._used > _IDLE_SECONDS:
            self.close()
        variables = {"universe": self.universe} | variables if "$universe" in query else variables
        self._connection.request("POST", "/graphql", to_json({"query": query, "variables": variables}), self._headers)
        response = self._connection.getresponse()
        body, self._used = response.read(), time.monotonic()
        assert response.status == 200, (response.status, body[:500])
        reply = from_json(body)
        assert "errors" not in reply, reply["errors"]
        (answer,) = reply["data"].values()
        assert not answer.get("userErrors"), answer["userErrors"]
        return answer

    def seen_by(self, role, *characters):
        made = self.run(_TOKEN, name=role.lower(), role=role, characters=characters)
        return Remote(self.url, made["token"], self.universe)

    def write(self, *changes):
        return self.run(_WRITE, changes=changes)["commit"]["number"]

    def stage_and_commit(self, changes):
        return self._commit(self.run(_OPEN, changes=changes))

    def revert(self, commit):
        return self._commit(self.run(_PREPARE, commit=commit))

    def _commit(self, staged):
        return self.run(_COMMIT, review=staged["review"]["id"])["commit"]["number"]
