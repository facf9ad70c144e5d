"""Does a state cost more to read for having changed often? Run `python -m tests.benchmarks.states` on a quiet machine.

It prints a Markdown table, and exits with status 1 if a median grows by more than the limit.
"""

import argparse
import signal
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from itertools import product
from pathlib import Path

from tests.benchmarks.hardware import hardware
from tests.benchmarks.sides import running_store
from tests.worlds import World, character, dated, declare, secret, state

LIMIT = 2
FEW = 5

_STATE = 'state(key: "{}") {{ id text value status validFrom provenance {{ commit author }} }}'
_VALUE = 'values(key: "{}") {{ text }}'

# The details of each change to a state, how it is read, and from where. Sally is the player's character.
CASES = {
    "Public": (lambda n: None, _STATE, {}),
    "Public, read as of its first commit": (lambda n: None, _STATE, {"as_of": 1}),
    "Dated, read at an early time": (lambda n: dated(f"day {n + 1}"), _STATE, {"at": "day 3"}),
    "Kept from all": (lambda n: secret(), _STATE, {}),
    "Told to another character": (lambda n: secret("Anne"), _STATE, {}),
    "Told to the player": (lambda n: secret("Sally"), _STATE, {}),
    "A veiled meter": (lambda n: None, _VALUE, {}),
}


def build(store, many):
    """The world, and the key of each case at each size. Every state begins with a public value."""
    world = World.create(store)
    keys = {(case, size): f"key_{at}_{size}" for (at, case), size in product(enumerate(CASES), (FEW, many))}
    veiled = [key for (case, _), key in keys.items() if CASES[case][1] is _VALUE]
    meters = "".join(f"\n  {key}: {{per: character, max: {many}, visibility: veiled}}" for key in veiled)
    opening = [character("Sally"), character("Anne"), declare(f"meters:{meters}")]
    world.write(*opening, *(state("Anne", key, "0") for key in keys.values()))
    for (case, size), key in keys.items():
        print(f"{case}: {size:,} changes", file=sys.stderr)
        for start in range(0, size, 250):
            batch = range(start, min(start + 250, size))
            world.write(*(state("Anne", key, str(n + 1), details=CASES[case][0](n)) for n in batch))
    return world, keys


def measure(readers, keys, rounds):
    """Milliseconds, by case, size and reader. The sizes take turns to go first, so that drift falls on both."""
    timings = defaultdict(list)
    for number in range(rounds):
        for (name, reader), ((case, size), key) in product(
            readers.items(), list(keys.items())[:: 1 if number % 2 else -1]
        ):
            _, fields, view = CASES[case]
            start = time.perf_counter()
            (found,) = reader.entity("Anne", fields.format(key), **view).values()
            timings[case, size, name].append((time.perf_counter() - start) * 1_000)
            assert found
    return timings


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.states", description=__doc__)
    parser.add_argument("--changes", type=int, default=5_000)
    parser.add_argument("--rounds", type=int, default=60, help="timed reads of each state, after as many to warm up")
    given = parser.parse_args()
    if given.changes <= FEW or given.rounds < 1:
        parser.error(f"--changes must be over {FEW}, and --rounds 1 or more")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="canonry-states-") as home, running_store(Path(home)) as store:
        world, keys = build(store, given.changes)
        readers = {"keeper": world, "player": world.player("Sally")}
        measure(readers, keys, given.rounds)
        timings = measure(readers, keys, given.rounds)

    print(
        f"| Changes | Reader | {FEW}: median (ms) | {given.changes:,}: median (ms) | Ratio |\n|---|---|---:|---:|---:|"
    )
    ratios = []
    for case, name in product(CASES, readers):
        few, many = (statistics.median(timings[case, size, name]) for size in (FEW, given.changes))
        ratios.append(many / few)
        print(f"| {case} | {name} | {few:.1f} | {many:.1f} | {ratios[-1]:.2f} |")
    print(f"\n{hardware()}.")
    return 0 if max(ratios) <= LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())
