"""How quick is the console on a long review? Run `python -m tests.benchmarks.console`. It prints a table."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.api.console.visitors import Visitor
from tests.benchmarks.sides import running_store
from tests.graph.contradictions.planted import doings
from tests.worlds import World

SIZES, REPEATS = (5, 500), 7


def seconds(work, repeats=REPEATS):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def measure(store, people):
    world = World.create(store)
    keeper = Visitor(store, world.token("KEEPER"), world.id)
    changes = [each for number in range(people) for each in doings(number)]
    opened = world.mutate("reviewOpen", "review { id }", universe=world.id, title="Lives", changes=changes)
    address = f"reviews/{opened['review']['id']}"
    times = {"Open it for the first time": seconds(lambda: keeper.get(address), 1)}
    first = keeper.get(address)
    following, change = first.link("Next page"), first.all("[name=change]")[0].value

    def mark(**which):
        assert "counts" in keeper.post(f"{address}/mark", mark="ACCEPT", **which).json()

    return times | {
        "Turn a page": seconds(lambda: keeper.get(following)),
        "Accept one change": seconds(lambda: mark(change=change)),
        "Save an edit": seconds(lambda: keeper.send(f"{address}/changes/0", description="Tall."), 1),
        "Accept all": seconds(mark, 1),
        "Commit": seconds(lambda: keeper.send(f"{address}/commit"), 1),
    }


def main():
    with tempfile.TemporaryDirectory(prefix="canonry-console-") as home, running_store(Path(home)) as store:
        # Neo4j plans each statement once.
        measure(store, SIZES[0])
        small, large = (measure(store, each) for each in SIZES)
    print(f"| Seconds | {SIZES[0] * 10:,} changes | {SIZES[1] * 10:,} changes |\n|---|---:|---:|")
    for name in small:
        print(f"| {name} | {small[name]:.2f} | {large[name]:.2f} |")


if __name__ == "__main__":
    main()
