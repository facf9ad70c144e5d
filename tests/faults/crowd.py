"""The clients of a soak. Each call of a role is one piece of work, and raises if anything is amiss.

A client has two processes to ask, and uses the `far` one to see what it did through the `near` one.
"""

import json
from dataclasses import dataclass, field
from itertools import count
from random import Random

from websockets.sync.client import connect

from tests.faults.serving import ERRORS, TOKEN, Caller
from tests.faults.works import village
from tests.worlds import character, fact, secret, state

WORLD, HIDDEN = "Soak", "smuggles"
PEOPLE = [change["createEntity"]["name"] for change in village("Ash")[1:] if "createEntity" in change]
_PAGE = """query($name: Mention!) { universe(ref: "Soak") { canon { entity(ref: $name) {
    name parent { name } state(key: "mood") { value } claims(first: 20) { nodes { text } } } } } }"""
_SEARCH = 'query($text: String!) { universe(ref: "Soak") { canon { search(text: $text) { score } } } }'
_OPEN = f"""mutation($title: String!, $changes: [ChangeInput!]!) {{
    reviewOpen(universe: "Soak", title: $title, changes: $changes) {{ review {{ id }} {ERRORS} }} }}"""
_REVERT = (
    f'mutation($commit: Int!) {{ revertPrepare(universe: "Soak", commit: $commit) {{ review {{ id }} {ERRORS} }} }}'
)
_COMMIT = f"mutation($review: ID!) {{ reviewCommit(review: $review) {{ commit {{ number message }} {ERRORS} }} }}"
_PLAY = f"""mutation($story: String!, $text: String!) {{
    play(universe: "Soak", story: $story, input: {{text: $text}}) {{ turns {{ id }} failure {ERRORS} }} }}"""
_TURN = 'query($id: ID!) { universe(ref: "Soak") { turn(id: $id) { id } } }'
_TOKEN = f"""mutation($name: String!, $role: Role!, $characters: [Mention!]) {{
    tokenCreate(universe: "Soak", name: $name, role: $role, characters: $characters) {{ token {ERRORS} }} }}"""
_STORY = f"""mutation($title: String!, $cast: [Mention!]) {{
    storyCreate(universe: "Soak", input: {{title: $title, cast: $cast}}) {{ {ERRORS} }} }}"""
_SETUP = f"""mutation($title: String!) {{
    storySetup(universe: "Soak", story: $title, input: {{seed: "soak"}}) {{ {ERRORS} }} }}"""
_WORDS = ("well", "harvest", "debt", "wolves", "lantern", "ferry", "bell", "salt")


def lay_world(admin):
    if admin.universe(WORLD, "id"):
        admin.ask(f'mutation {{ universeDelete(universe: "Soak") {{ {ERRORS} }} }}')
    admin.create(WORLD)
    admin.write(WORLD, "Founding", village("Ash"))
    admin.write(WORLD, "Secrets", [fact(each, f"{each} {HIDDEN} salt.", details=secret()) for each in PEOPLE])


@dataclass
class Client:
    name: str
    person: str
    near: Caller
    far: Caller
    token: str
    # The message of each commit that it was told of, by number.
    acknowledged: dict = field(default_factory=dict)

    @classmethod
    def admitted(cls, role, at, origins):
        name, person, admin = f"{role.__name__} {at}", PEOPLE[at % len(PEOPLE)], Caller(origins[0], TOKEN)
        who = {"role": "PLAYER", "characters": [person]} if role in PLAYERS else {"role": "KEEPER"}
        token = admin.ask(_TOKEN, name=name, **who)["token"]
        if role is Client.play:
            admin.ask(_STORY, title=name, cast=[person])
            admin.ask(_SETUP, title=name)
        return cls(name, person, Caller(origins[at % 2], token), Caller(origins[1 - at % 2], token), token)

    def __post_init__(self):
        self._random, self._serials = Random(self.name), count(1)

    def read(self):
        return self._page(self.near, self._random.choice(PEOPLE))

    def read_as_player(self):
        assert HIDDEN not in json.dumps(self.read()), "A player was shown a secret."

    def search(self):
        assert self.near.ask(_SEARCH, text=f"villager {self._random.choice(_WORDS)}")["canon"]["search"]

    def write(self):
        message = self._fresh()
        self._write(message, [state(self.person, "mood", message), self._rumour(message)])
        assert self._page(self.far, self.person)["state"] == {"value": message}, "A write was not read back."

    def review(self):
        title = self._fresh()
        self._commit(self.near.ask(_OPEN, title=title, changes=[character(title), self._rumour(title)]))
        assert self._page(self.near, title), "A reviewed commit was not read back."

    def revert(self):
        message = self._fresh()
        self._commit(self.near.ask(_REVERT, commit=self._write(message, [character(message)])))
        assert self._page(self.near, message) is None, "A reverted entity is still there."

    def play(self):
        played = self.near.ask(_PLAY, story=self.name, text=f"I look at the {self._random.choice(_WORDS)}.")
        assert played["failure"] is None, played["failure"]
        assert self.far.ask(_TURN, id=played["turns"][-1]["id"])["turn"], "A turn was not read back."

    def follow_commits(self, after):
        for event in self._events(f'committed(universe: "Soak", after: {after}) {{ number }}'):
            yield event and event["number"]

    def follow_canon(self, after):
        for event in self._events('canonChanged(universe: "Soak") { asOf }'):
            yield event and event["asOf"]

    def _events(self, field):
        """None after each second in which nothing came."""
        url = str(self.near.http.base_url.copy_with(scheme="ws", path="/graphql"))
        with connect(url, subprotocols=["graphql-transport-ws"], proxy=None, open_timeout=60) as socket:
            socket.send(json.dumps({"type": "connection_init", "payload": {"Authorization": f"Bearer {self.token}"}}))
            assert json.loads(socket.recv())["type"] == "connection_ack"
            query = f"subscription {{ event: {field} }}"
            socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": query}}))
            while True:
                try:
                    message = json.loads(socket.recv(1))
                except TimeoutError:
                    yield None
                    continue
                assert (message["type"], "errors" in message.get("payload", ())) == ("next", False), message
                yield message["payload"]["data"]["event"]

    def _fresh(self):
        return f"Mark {next(self._serials)} of {self.name}"

    def _rumour(self, mark):
        return fact(self._random.choice(PEOPLE), f"{mark} tells of the {self._random.choice(_WORDS)}.")

    def _page(self, caller, name):
        return caller.ask(_PAGE, name=name)["canon"]["entity"]

    def _write(self, message, changes):
        number = self.near.write(WORLD, message, changes)
        self.acknowledged[number] = message
        return number

    def _commit(self, prepared):
        commit = self.far.ask(_COMMIT, review=prepared["review"]["id"])["commit"]
        self.acknowledged[commit["number"]] = commit["message"]


PLAYERS = (Client.read_as_player, Client.play, Client.follow_canon)
FOLLOWERS = (Client.follow_commits, Client.follow_canon)
# Those that write a person's mood come first, so that no two have the same person.
ROLES = {
    Client.write: 4,
    Client.review: 4,
    Client.revert: 2,
    Client.play: 4,
    Client.read: 4,
    Client.read_as_player: 4,
    Client.search: 4,
    Client.follow_commits: 4,
    Client.follow_canon: 2,
}
