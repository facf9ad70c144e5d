"""How long pages take while the same server imports."""

import csv
import io
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from threading import local

from tests.benchmarks.speed.client import Remote
from tests.benchmarks.speed.pages import page
from tests.benchmarks.speed.realm import Realm, sentence
from tests.benchmarks.speed.timing import Line, p95, shown, timed
from tests.worlds import ERRORS, unique

LIMIT = 5
NOTE = """During an import, and when idle, a page is asked for ten times a second whether or not the last has come, and
its time runs from when it was due. The import is `sourceImport` with `accept`, into another universe of that server."""

_CREATE = f"mutation($name: String!) {{ universeCreate(input: {{name: $name}}) {{ universe {{ id }} {ERRORS} }} }}"
_IMPORT = f"""mutation($universe: String!, $files: [FileInput!]!) {{
    sourceImport(universe: $universe, files: $files, accept: true) {{ commits {{ number }} {ERRORS} }} }}"""
_SECONDS_APART = 0.1
_READERS = 16


def table(rows, seed):
    realm, random, text = Realm(rows, seed), Random(seed), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["name", "kind", "location", "allies", "notes", "mood"])
    writer.writerows([place, "Location", "", "", sentence(random), "calm"] for place in realm.places)
    for name, ally in zip(realm.dwellers, [*realm.dwellers[1:], ""], strict=True):
        writer.writerow([name, "Character", random.choice(realm.places), ally, sentence(random), "calm"])
    return {"name": "realm.csv", "text": text.getvalue()}


def reads_while(world, goes_on):
    """A reader that waited for each page would ask least when the server is slowest."""
    own, remotes, asked = local(), [], []

    def connect():
        own.remote = Remote(world.keeper.url, world.keeper.token, world.universe)
        remotes.append(own.remote)

    def read(name, due):
        page(own.remote, name)
        return (time.perf_counter() - due) * 1_000

    with ThreadPoolExecutor(_READERS, initializer=connect) as readers:
        due = time.perf_counter()
        while not asked or goes_on(len(asked)):
            asked.append(readers.submit(read, world.anyone(), due))
            due += _SECONDS_APART
            time.sleep(max(0.0, due - time.perf_counter()))
    for remote in remotes:
        remote.close()
    return [each.result() for each in asked]


def import_into_a_new_universe(world, file):
    made = world.admin.run(_CREATE, name=unique("Import"))["universe"]["id"]
    with closing(Remote(world.admin.url, world.admin.token, made)) as admin:
        assert admin.run(_IMPORT, files=[file])["commits"]


def during_an_import(bench):
    world, rows = bench.spare(), bench.small // 2
    import_into_a_new_universe(world, table(max(50, rows // 20), bench.seed))
    for _ in range(4 * bench.rounds):
        page(world.keeper, world.anyone())
    world.settle()
    idle = reads_while(world, lambda done: done < bench.rounds)
    with ThreadPoolExecutor(1) as aside:
        importing = aside.submit(timed, import_into_a_new_universe, world, table(rows, bench.seed + 1))
        busy = reads_while(world, lambda _: not importing.done())
    work = f"A page during an import of {rows:,} rows, which took {importing.result()[0] / 1_000:.0f} s"
    ratio, target = p95(busy) / p95(idle), f"95th percentile at most {LIMIT} times"
    yield Line(work, shown(busy), f"Idle: {shown(idle)}", f"{ratio:.2f} times", target, ratio <= LIMIT)
