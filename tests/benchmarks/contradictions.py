"""What does the check for contradictions cost? Run `python -m tests.benchmarks.contradictions`. It prints a table."""

import tempfile
import time
from pathlib import Path

from tests.benchmarks.sides import running_store
from tests.graph.contradictions.planted import doings, event
from tests.worlds import World

PEOPLE = 500
COUNT = "contradictions { totalCount }"


def timed(name, work):
    began = time.perf_counter()
    answer = work()
    print(f"| {name} | {time.perf_counter() - began:.2f} |")
    return answer


def report(store):
    world = World.create(store)
    changes = [each for number in range(PEOPLE) for each in doings(number)]

    def propose(changes):
        return world.mutate("reviewOpen", "review { id }", universe=world.id, title="Lives", changes=changes)["review"]

    def check(review):
        return world.universe(f'review(id: "{review["id"]}") {{ {COUNT} }}')["review"]["contradictions"]["totalCount"]

    # Neo4j plans each statement once.
    check(propose(doings(0)))
    world.canon(COUNT)
    print("| Operation | Seconds |\n|---|---:|")
    review = timed(f"Open a review of {len(changes):,} changes, which checks nothing", lambda: propose(changes))
    assert timed("Check that review", lambda: check(review)) == PEOPLE // 10
    timed("Commit it, which checks nothing", lambda: world.mutate("reviewCommit", review=review["id"]))
    timed("Check it once it is committed", lambda: check(review))
    assert timed("Check the universe", lambda: world.canon(COUNT))["contradictions"]["totalCount"] == PEOPLE // 10
    small = propose([event("Person 10", "Person 10 sang.", details={"validFrom": "day 9"})])
    check(small)
    assert timed("Check a review of one change in it", lambda: check(small)) == 1


def main():
    with tempfile.TemporaryDirectory(prefix="canonry-contradictions-") as home, running_store(Path(home)) as store:
        report(store)


if __name__ == "__main__":
    main()
