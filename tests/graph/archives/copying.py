"""Forks, exports and restores through GraphQL, and what must be the same in a copy."""

import hashlib
import json
import zipfile
from collections import Counter

from api.operations import execute
from tests.worlds import EVERY_STATUS, Client, World, unique

ARRIVALS = """story library { kind name outcome restoredName }
    universes { id name head outcome restoredName newIds clashesWith universe { id name deletedAt } }"""
_CANON = f"""clock {{ now }} values {{ text }} timeline {{ nodes {{ kind at text }} }}
    entities(first: 100) {{ nodes {{ id kind name aliases parent {{ id }} archetype {{ name }} }} }}
    claims(first: 100, status: {EVERY_STATUS}) {{ nodes {{
        id text status validFrom validUntil visibility knownTo {{ id }}
        supersedes {{ id }} replacedBy {{ id }} dependsOn {{ id }}
        provenance {{ commit author evidence {{ quote passage {{ id text }} turn {{ id text }} }} }} }} }}"""
_LABELS = "Record|Identity|Commit|Source|Passage|Reading"


class Archivist(Client):
    """The admin at the command line, who may give paths."""

    def reply(self, query, /, **variables):
        return execute(self.store, query, variables, is_local=True)

    def export(self, path, world=None, **more):
        payload = self.mutate("archiveExport", file=str(path), universe=world and world.id, **more)
        assert not payload["userErrors"], payload["userErrors"]
        return path

    def attempt(self, path, **more):
        return self.mutate("archiveRestore", ARRIVALS, file=str(path), **more)

    def restore(self, path, **more):
        """The first universe."""
        payload = self.attempt(path, **more)
        assert not payload["userErrors"], payload["userErrors"]
        return World(self.store, payload["universes"][0]["universe"]["id"])

    def refusal(self, path, **more):
        (error,) = self.attempt(path, **more)["userErrors"]
        return error["message"]

    def fork(self, world, **more):
        payload = self.mutate("universeFork", "universe { id }", universe=world.id, name=unique("Fork"), **more)
        assert not payload["userErrors"], payload["userErrors"]
        return World(self.store, payload["universe"]["id"])

    def erase(self, world):
        (stored,) = world.cypher("MATCH (n:Universe {uid: $universe}) RETURN n.name AS name")
        assert not self.mutate("universeErase", universe=world.id, confirmName=stored["name"])["userErrors"]


def name_of(world):
    return world.universe("name")["name"]


def readings(world, commits):
    """All of canon at each commit, as the keeper and as the public have it."""
    views = (f"asOf: {at}{who}" for at in commits for who in ("", ", publicOnly: true"))
    fields = " ".join(f"view{n}: canon({view}) {{ ...all }}" for n, view in enumerate(views))
    return world.run(f'{{ universe(ref: "{world.id}") {{ {fields} }} }} fragment all on Canon {{ {_CANON} }}')


def drawing(world):
    """Every edge, those that `verify` does not look at included."""
    rows = world.cypher(
        f"""MATCH (a:{_LABELS} {{universe: $universe}})-[edge]->(b)
        RETURN [labels(a), a.uid, a.since, a.number, type(edge), b.uid, b.since, edge.quote, edge.claim] AS edge"""
    )
    return Counter(repr([sorted(row["edge"][0]), *row["edge"][1:]]) for row in rows)


def remains(world):
    """How many nodes there are of a universe, hidden or not."""
    labels = f"{_LABELS}|Review|Token|Story|Scene|RetentionPolicy|Pruning|SearchEntry|SearchBookmark|Embedding"
    labels += "|Asset|Chunk|ImportRun|TrackerRun|TrackerWindow"
    (row,) = world.cypher(
        f"""RETURN COUNT {{ (:Universe {{uid: $universe}}) }}
        + COUNT {{ (:{labels} {{universe: $universe}}) }} AS nodes"""
    )
    return row["nodes"]


def found(world, text, **view):
    return [hit["text"] for hit in world.canon(f'search(text: "{text}", mode: KEYWORD) {{ text }}', **view)["search"]]


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, to, change, reseal=True):
    """A copy of an archive whose files `change` has edited, with checksums to match unless told otherwise."""
    files = members(path)
    change(files)
    if reseal:
        listed = {
            name: {"rows": data.count(b"\n"), "sha256": hashlib.sha256(data).hexdigest()}
            for name, data in files.items()
            if name.endswith(".jsonl")
        }
        files["manifest.json"] = json.dumps(json.loads(files["manifest.json"]) | {"files": listed}).encode()
    with zipfile.ZipFile(to, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return to


def swapping(name, old, new):
    def change(files):
        assert old in files[name]
        files[name] = files[name].replace(old, new, 1)

    return change
