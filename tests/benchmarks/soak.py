"""Two API processes on one database, under 32 clients that never pause. Run `python -m tests.benchmarks.soak`.

The exit status is 1 if a request fails, a server logs a warning, a write is lost, a subscriber misses a commit or gets
one out of order, or memory is not flat. Flat: after two fifths of the run for warming up, each process's median
resident size in the last fifth is within 5% of that in the third. Runs under two minutes are not judged on memory.
"""

import argparse
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from statistics import median

import psutil

from graph.server.managed import ManagedServer
from graph.settings import Settings
from tests.faults.crowd import FOLLOWERS, ROLES, WORLD, Client, lay_world
from tests.faults.serving import Served
from tests.play.games import Script
from tests.scripted import Scripted

GROWTH = 1.05
UNLIMITED = {"max_requests_per_minute": 0, "max_model_calls_per_hour": 0}
_PARTS = 10
_CATCHING_UP_SECONDS = 60


class Soak:
    def __init__(self, servers):
        self.servers, self.admin = servers, servers[0].caller
        self._logged = Counter(servers[0].complaints())
        lay_world(self.admin)
        roles = [role for role, many in ROLES.items() for _ in range(many)]
        origins = [each.origin for each in servers]
        self.clients = [(role, Client.admitted(role, at, origins)) for at, role in enumerate(roles)]
        self.first = self.last = None
        self.times, self.faults, self.sizes = defaultdict(list), [], []
        self._over = threading.Event()

    def warm_up(self):
        """One client at a time has Neo4j plan its statements, which 32 would each wait for."""
        for role, client in dict(self.clients).items():
            if role not in FOLLOWERS:
                role(client)
                client.acknowledged.clear()
        self.first = self._head()

    def run(self, seconds):
        workers = [self._begun(self._work, *each) for each in self.clients if each[0] not in FOLLOWERS]
        followers = [self._begun(self._follow, *each) for each in self.clients if each[0] in FOLLOWERS]
        processes, began = [psutil.Process(each.process.pid) for each in self.servers], time.monotonic()
        while (spent := time.monotonic() - began) < seconds:
            self.sizes.append((spent / seconds, [each.memory_info().rss / 2**20 for each in processes]))
            time.sleep(min(1, seconds / 50))
        self._over.set()
        for each in workers:
            each.join()
        self.last = self._head()
        for each in followers:
            each.join()

    def check(self):
        stored = {each["number"]: each["message"] for each in self.admin.commits(WORLD) if each["number"] > self.first}
        acknowledged = sorted(commit for _, client in self.clients for commit in client.acknowledged.items())
        if acknowledged != list(stored.items()):
            self.faults.append(
                f"{len(acknowledged):,} commits were acknowledged, and are not the {len(stored):,} stored."
            )
        self.faults += [each["message"] for each in self.admin.universe(WORLD, "verify { message }")["verify"]]
        logged = Counter(self.servers[0].complaints()) - self._logged
        self.faults += [f"Logged: {line}" for line in logged.elements()]

    def size(self, server, start, end):
        return median(sizes[server] for at, sizes in self.sizes if start <= at < end)

    def _work(self, role, client):
        while not self._over.is_set():
            began = time.perf_counter()
            try:
                role(client)
            except Exception as error:
                self.faults.append(f"{role.__name__}: {error!r}")
            self.times[role.__name__].append(time.perf_counter() - began)

    def _follow(self, role, client):
        """A player is told only that canon has changed, and so may be told of several commits at once."""
        seen, quiet = self.first, 0
        try:
            with closing(role(client, self.first)) as events:
                for number in events:
                    if number:
                        is_next = number == seen + 1 if role is Client.follow_commits else number > seen
                        assert is_next, f"Commit {number} came after {seen}."
                        seen = number
                    quiet = quiet + 1 if self.last and not number else 0
                    assert quiet < _CATCHING_UP_SECONDS, f"Nothing came after commit {seen}, of {self.last}."
                    if seen == self.last:
                        return
        except Exception as error:
            self.faults.append(f"{role.__name__}: {error!r}")

    def _head(self):
        return self.admin.universe(WORLD, "head")["head"]

    def _begun(self, function, *arguments):
        thread = threading.Thread(target=function, args=arguments, daemon=True)
        thread.start()
        return thread


def report(soak, minutes):
    print("| Work | Done | Median, ms | Slowest, ms |\n|---|---:|---:|---:|")
    for name, times in sorted(soak.times.items()):
        print(f"| {name.replace('_', ' ')} | {len(times):,} | {median(times) * 1e3:,.0f} | {max(times) * 1e3:,.0f} |")
    ends = " | ".join(f"{minutes * (part + 1) / _PARTS:g}" for part in range(_PARTS))
    print(f"\n| Resident MiB, by minute | {ends} | Growth |\n|---|{'---:|' * (_PARTS + 1)}")
    for server in range(len(soak.servers)):
        sizes = " | ".join(f"{soak.size(server, part / _PARTS, (part + 1) / _PARTS):.0f}" for part in range(_PARTS))
        growth = soak.size(server, 0.8, 1) / soak.size(server, 0.4, 0.6)
        print(f"| Process {server + 1} | {sizes} | {growth - 1:+.1%} |")
        if growth > GROWTH and minutes >= 2:
            soak.faults.append(f"Process {server + 1} grew by {growth - 1:.0%}.")
    print(f"\n{soak.last - soak.first:,} commits, {len(soak.faults):,} faults.")
    for fault, times in Counter(soak.faults).most_common(80):
        print(f"{times} × {fault}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.soak", description=__doc__)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--home", help="a scratch home to use and leave running, so that the next run starts warm")
    given = parser.parse_args()
    minutes, home = given.minutes, given.home
    with ExitStack() as stack:
        if not home:
            home = stack.enter_context(tempfile.TemporaryDirectory(prefix="canonry-soak-"))
            stack.callback(ManagedServer(Settings(home=home)).stop)
        model = Script(stack.enter_context(Scripted())).server
        servers = [Served(home, llm_url=model.url, llm_model="instant", **UNLIMITED) for _ in range(2)]
        for each in servers:
            stack.callback(each.stop)
            each.start()
        soak = Soak(servers)
        soak.warm_up()
        soak.run(minutes * 60)
        soak.check()
    report(soak, minutes)
    return int(bool(soak.faults))


if __name__ == "__main__":
    sys.exit(main())
