"""A real `canonry serve` process, and a client of it over HTTP."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import httpx

TOKEN = "faults-admin-token-0123456789"
COMMAND = ("-c", "import sys; from api.cli.main import main; sys.exit(main())")
ERRORS = "userErrors { code message }"
_ROOT = Path(__file__).parents[2]
_PATIENCE_SECONDS = 900


class ReplyError(Exception):
    def __init__(self, error):
        self.code = error.get("code") or error.get("extensions", {}).get("code")
        super().__init__(f"{self.code}: {error['message']}")


def until(condition, what, seconds=_PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{what} did not happen in {seconds} seconds."
        time.sleep(0.1)
    return result


class Caller:
    def __init__(self, origin, token=TOKEN):
        headers = {"Authorization": f"Bearer {token}"}
        self.http = httpx.Client(base_url=origin, headers=headers, timeout=_PATIENCE_SECONDS, trust_env=False)

    def ask(self, query, /, headers=None, **variables):
        """The value of the operation's one field. Any error is raised, a user's too."""
        response = self.http.post("/graphql", json={"query": query, "variables": variables}, headers=headers)
        if "json" not in response.headers.get("content-type", ""):
            raise ReplyError({"code": response.status_code, "message": response.text})
        reply = response.json()
        if "data" not in reply or "errors" in reply:
            raise ReplyError(reply.get("errors", [reply])[0])
        (answer,) = reply["data"].values()
        for error in (answer or {}).get("userErrors", ()):
            raise ReplyError(error)
        return answer

    def universe(self, ref, fields):
        return self.ask(f"query($ref: String!) {{ universe(ref: $ref) {{ {fields} }} }}", ref=ref)

    def create(self, name):
        query = f"mutation($name: String!) {{ universeCreate(input: {{name: $name}}) {{ {ERRORS} }} }}"
        self.ask(query, name=name)
        return name

    def write(self, universe, message, changes, headers=None):
        """The commit's number. The message is its idempotency key too."""
        query = f"""mutation($universe: String!, $message: String!, $changes: [ChangeInput!]!) {{
            canonWrite(universe: $universe, message: $message, changes: $changes, idempotencyKey: $message) {{
                commit {{ number }} {ERRORS} }} }}"""
        return self.ask(query, headers, universe=universe, message=message, changes=changes)["commit"]["number"]

    def commits(self, universe):
        """Oldest first."""
        query = """query($ref: String!, $after: String) { universe(ref: $ref) { commits(first: 100, after: $after) {
            nodes { number message effects(first: 1) { totalCount } } pageInfo { hasNextPage endCursor } } } }"""
        found, page = [], {"hasNextPage": True, "endCursor": None}
        while page["hasNextPage"]:
            commits = self.ask(query, ref=universe, after=page["endCursor"])["commits"]
            found, page = found + commits["nodes"], commits["pageInfo"]
        return sorted(found, key=lambda commit: commit["number"])

    def is_healthy(self):
        return self.http.get("/health").status_code == 200


class Served:
    """With no address among the settings, it runs the home's own Neo4j."""

    def __init__(self, home, program=COMMAND, **settings):
        given = {"home": home, "admin_token": TOKEN, "archive_hours": 0} | settings
        kept = {name: each for name, each in os.environ.items() if not name.upper().startswith("CANONRY_NEO4J_")}
        self._environment = kept | {f"CANONRY_{name.upper()}": str(each) for name, each in given.items()}
        self._program, self._home = program, Path(home)
        self.process = self.caller = self.origin = None

    def start(self):
        self.process = self._run(*self._program, "serve", "--port", "0", "--json")
        announced = self.process.stdout.readline()
        assert announced, "The server did not start."
        self.origin = json.loads(announced)["console"]
        self.caller = Caller(self.origin)
        return self

    def command(self, *arguments):
        """The status and output of another command in the same home."""
        process = self._run(*COMMAND, *arguments)
        output, _ = process.communicate()
        return process.returncode, output

    def complaints(self):
        """The warnings and errors in the home's log, without their times."""
        lines = (line for log in self._home.glob("canonry.log*") for line in log.read_text("utf-8").splitlines())
        return [found[0] for line in lines if (found := re.search(r"\b(WARNING|ERROR|CRITICAL) .*", line))]

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
        if self.caller:
            self.caller.http.close()
        self.process = self.caller = None

    def _run(self, *arguments):
        command = [sys.executable, *arguments]
        return subprocess.Popen(command, cwd=_ROOT, env=self._environment, stdout=subprocess.PIPE, text=True)
