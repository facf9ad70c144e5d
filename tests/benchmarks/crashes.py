"""Kills the API process and Neo4j in the middle of work. Run `python -m tests.benchmarks.crashes`.

A real `canonry serve` runs its own Neo4j in a new home. In each round, small commits go on while a large commit, an
import, a fork or a restore is cut short by SIGKILL. The exit status is 1 if anything acknowledged is lost, anything is
partial, doubled or left half made, or `canonry verify` finds fault. The home is then kept.
SIGTERM ends it after the round at hand.
"""

import argparse
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from itertools import cycle, islice, product

from graph.server.managed import ManagedServer
from graph.settings import Settings
from tests.faults.crashing import API, NEO4J, Crashes
from tests.faults.works import WORKS


def report(rounds, commits):
    print("| Killed | During | Rounds | Mid-work |")
    print("|---|---|---:|---:|")
    for victim, work in product((API, NEO4J), WORKS):
        its = [each for each in rounds if (each.victim, each.work) == (victim, work)]
        print(f"| {victim} | {work} | {len(its)} | {sum(each.is_mid_work for each in its)} |")
    print(f"| All | | {len(rounds)} | {sum(each.is_mid_work for each in rounds)} |")
    print(f"{commits:,} small commits were acknowledged meanwhile.")


def arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.crashes", description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def main():
    given, rounds, ending = arguments(), [], threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: ending.set())
    # These servers end before the optimising compiler would repay the time that it takes.
    os.environ.setdefault("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
    settings = Settings(home=tempfile.mkdtemp(prefix="canonry-crashes-"), neo4j_uri=None)
    print(f"The home is {settings.home}", file=sys.stderr)
    # Neo4j takes several times as long to come back.
    turns = cycle(product((API, NEO4J, API), WORKS))
    try:
        with Crashes(settings, given.seed) as crashes:
            for victim, work in islice(turns, given.rounds):
                began = time.monotonic()
                rounds.append(done := crashes.round(victim, work))
                when = f"at statement {done.statement} of {done.statements}" if done.is_mid_work else "just after"
                took = f"{time.monotonic() - began:.0f} s"
                print(f"{len(rounds)}: {victim} killed, {work}, {when} ({took})", file=sys.stderr)
                if ending.is_set():
                    break
            report(rounds, sum(len(each.acknowledged) for each in crashes.ledgers))
            crashes.audit()
            crashes.audit_the_database()
            status, said = crashes.served.command("verify")
    finally:
        ManagedServer(settings).stop()
    if status:
        print(said)
        return 1
    print("Every acknowledged commit is there, nothing is partial, doubled or half made, and `verify` is clean.")
    shutil.rmtree(settings.home)
    return 0


if __name__ == "__main__":
    sys.exit(main())
