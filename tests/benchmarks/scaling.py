"""Does an everyday operation cost more in a larger world? Run `python -m tests.benchmarks.scaling` on a quiet machine.

It prints a Markdown table, and exits with status 1 if a median grows by more than the limit.
"""

import argparse
import os
import platform
import signal
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import psutil

from graph.server.jars import neo4j_version
from tests.benchmarks.sides import OPERATIONS, Side, running_store

LIMIT = 1.5


def arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.scaling", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[1_000, 10_000], metavar=("SMALL", "LARGE"))
    parser.add_argument("--rounds", type=int, default=150, help="timed runs of each operation on each side")
    parser.add_argument("--warm-up", type=int, default=150, help="rounds that are run first and not timed")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--homes", type=Path, help="keep the databases in this folder, and reuse those already there")
    given = parser.parse_args()
    if not 10 <= given.sizes[0] < given.sizes[1]:
        parser.error("--sizes takes a number of entities, 10 or more, and then a larger one")
    if given.rounds < 2:
        parser.error("--rounds must be 2 or more")
    return given


def measure(sides, rounds):
    """Milliseconds, by operation and side. The sides take turns to go first, so that drift falls on both."""
    timings = defaultdict(list)
    for number in range(rounds):
        for name, operation in OPERATIONS.items():
            for side in reversed(sides) if number % 2 else sides:
                start = time.perf_counter()
                operation(side)
                timings[name, side].append((time.perf_counter() - start) * 1_000)
    return timings


def hardware():
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    processor = next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), None)
    return (
        f"{processor or platform.processor() or platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB; {platform.system()}, "
        f"Python {platform.python_version()}, Neo4j {neo4j_version()}"
    )


def report(sides, timings):
    """Print the table, and return whether every operation kept within the limit."""
    columns = [f"{side.size:,}: {figure} (ms)" for side in sides for figure in ("median", "p95")]
    print(f"| Operation | {' | '.join(columns)} | Ratio of medians | At most {LIMIT} |")
    print(f"|---|{'---:|' * (len(columns) + 1)}---|")
    ratios = []
    for name in OPERATIONS:
        small, large = (timings[name, side] for side in sides)
        ratios.append(statistics.median(large) / statistics.median(small))
        cells = [
            f"{figure:.1f}"
            for each in (small, large)
            for figure in (statistics.median(each), statistics.quantiles(each, n=20, method="inclusive")[-1])
        ]
        print(f"| {name} | {' | '.join(cells)} | {ratios[-1]:.2f} | {'yes' if ratios[-1] <= LIMIT else '**no**'} |")
    print()
    for side in sides:
        entities, claims = side.counts()
        rate = side.changes_a_second
        loaded = f"loaded through the gate at {rate:,.0f} changes a second" if rate else "kept from an earlier run"
        print(f"- {entities:,} entities and {claims:,} claims, {loaded}.")
    print(f"- {len(small):,} rounds, through GraphQL in process, each world on a server of its own.")
    print(f"- {hardware()}.")
    return max(ratios) <= LIMIT


def main():
    given = arguments()
    # The servers would outlive this process, so being told to end must unwind as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        homes = given.homes or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="canonry-scaling-")))
        sides = [
            Side(stack.enter_context(running_store(homes / f"{size}-{given.seed}")), size, given.seed)
            for size in given.sizes
        ]
        # Loading the larger world has warmed its Java machine more, which would flatter the ratio.
        print("Warming up", file=sys.stderr)
        measure(sides, given.warm_up)
        print("Measuring", file=sys.stderr)
        return 0 if report(sides, measure(sides, given.rounds)) else 1


if __name__ == "__main__":
    sys.exit(main())
