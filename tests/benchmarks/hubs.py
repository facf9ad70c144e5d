"""What does a hub cost to walk past? Run `python -m tests.benchmarks.hubs`. It prints a Markdown table."""

import statistics
import tempfile
import timeit
from functools import partial
from pathlib import Path

from tests.benchmarks.sides import running_store
from tests.cypher.test_statements import hits
from tests.graph.surroundings.hubs import QUESTIONS, hub_world

SIZES = (1_000, 10_000)
WHOLE_HUB = {
    "Around the hub, by a type that it lacks": 'neighbourhood(entity: "Hub", along: {types: ["OWNS"]}) { isCut }'
}


def report(store, worlds):
    print(f"| Question | {' | '.join(f'Database hits, {size:,} ties' for size in SIZES)} | Median (ms) |")
    print("|---|---:|---:|---:|")
    for name, question in (QUESTIONS | WHOLE_HUB).items():
        asks = [partial(world.canon, question, known_to="Friend") for world in worlds]
        costs = " | ".join(f"{hits(store, ask):,}" for ask in asks)
        print(f"| {name} | {costs} | {statistics.median(timeit.repeat(asks[-1], number=1, repeat=15)) * 1_000:.0f} |")


def main():
    with tempfile.TemporaryDirectory(prefix="canonry-hubs-") as home, running_store(Path(home)) as store:
        report(store, [hub_world(store, size) for size in SIZES])


if __name__ == "__main__":
    main()
