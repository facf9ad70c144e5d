"""One of two universes, and how a deed written for both is done in it.

A deed names things by label, as "@ash", since ids differ. Where it holds a function, each side calls that with its own
schemer, for the part of a public deed that is secret.
"""

from bisect import bisect_right
from dataclasses import dataclass

from tests.worlds import World

MADE = "review { changes(first: 500) { nodes { effects { kind after { id } } } } }"
PAYLOADS = {"storyCreate": "story", "sceneCreate": "scene", "turnAppend": "turn", "assetAdd": "asset"}


@dataclass(frozen=True)
class Deed:
    """A change, or with `mutation` the arguments of one. What it makes is of a `sort`, and is known by `label`."""

    maker: str
    label: str
    sort: str | None
    body: dict
    mutation: str | None = None


class Side:
    def __init__(self, store, multiverse):
        self.world = World.create(store)
        self.world.mutate("universeEdit", universe=self.world.id, input={"multiverse": multiverse})
        self.ids = {"@universe": self.world.id}
        self.schemer = self.player = None
        # The number of each commit that has something public in it.
        self.public_commits = [0]
        self.head = 0
        self.log = []

    def era(self, commit):
        """How many public commits there were up to this one: the same on both sides, for commits that correspond."""
        return bisect_right(self.public_commits, commit) - 1

    def commits_of(self, era):
        return range(self.public_commits[era], [*self.public_commits, self.head + 1][era + 1])

    def fill(self, value):
        if callable(value):
            return self.fill(value(self.schemer))
        if isinstance(value, dict):
            return {key: self.fill(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.fill(each) for each in value]
        return self.ids[value] if isinstance(value, str) and value.startswith("@") else value

    def write(self, deeds):
        """Commit the changes together, less any that the gate refuses. Gives those that it took."""
        changes = {deed.label: self.fill(deed.body) for deed in deeds}
        while deeds:
            payload = self.world.attempt(*(changes[deed.label] for deed in deeds), fields=MADE)
            if not payload["userErrors"]:
                break
            refused = refused_changes(payload)
            assert refused, payload
            self.log += [f"refused {deeds[index].label}: {message}" for index, message in refused.items()]
            deeds = [deed for index, deed in enumerate(deeds) if index not in refused]
        if not deeds or not payload["commit"]:
            return deeds
        self.head = payload["commit"]["number"]
        for deed, change in zip(deeds, payload["review"]["changes"]["nodes"], strict=True):
            effects = sorted(change["effects"], key=lambda effect: effect["kind"] != "ADDED")
            if made := [effect["after"]["id"] for effect in effects if effect["after"]]:
                self.ids[deed.label] = min(made, key=lambda id: not id.startswith("ent_"))
            self.log.append(f"commit {self.head}, {deed.label} = {self.ids.get(deed.label)}: {changes[deed.label]}")
        return deeds

    def do(self, deed):
        """Run a mutation as the keeper, and say whether it was taken."""
        arguments = self.fill(deed.body)
        if deed.mutation == "sourceAdd":
            made = self.world.source(*arguments["passages"], visibility=arguments["visibility"])
            self.ids[deed.label], self.ids[f"{deed.label}.passage"] = made[0], made[1][0]
            problems = []
        else:
            field = PAYLOADS.get(deed.mutation)
            fields = f"made: {field} {{ id }}" if field else ""
            payload = self.world.mutate(deed.mutation, fields, universe=self.world.id, **arguments)
            if payload.get("made"):
                self.ids[deed.label] = payload["made"]["id"]
            problems = payload["userErrors"]
        self.log.append(f"{deed.mutation} {deed.label} = {self.ids.get(deed.label)}: {arguments} {problems or ''}")
        return not problems


def refused_changes(payload):
    """The message for each change that a payload's errors point at, by its position."""
    paths = [(error["field"] or [], error["message"]) for error in payload["userErrors"]]
    return {int(path[1]): message for path, message in paths if path[:1] == ["changes"] and path[1:]}
