"""Do export and restore take time in proportion to a world, in bounded memory?

Run `python -m tests.benchmarks.archives` on a quiet machine. Each world is exported, restored into an empty home and
exported again. It prints a Markdown table, and exits with status 1 if a limit is passed or the two archives differ.
"""

import argparse
import filecmp
import signal
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import get_context
from pathlib import Path

import psutil

from graph.server.managed import ManagedServer
from graph.settings import Settings
from graph.store.migrations import open_store
from tests.benchmarks.scaling import hardware
from tests.benchmarks.sides import Side
from tests.graph.archives.copying import Archivist
from tests.worlds import World

MOST_MEGABYTES = 500
# Of the larger world's time for a claim to the smaller's.
LIMIT = 1.5
_CLAIMS_TO_AN_ENTITY = 10
_HELD_TO_THE_LIMITS = ("Export", "Restore")


def arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.archives", description=__doc__)
    parser.add_argument("--claims", type=int, nargs=2, default=[10_000, 100_000], metavar=("SMALL", "LARGE"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--homes", type=Path, help="keep the worlds in this folder, and reuse those already there")
    given = parser.parse_args()
    if not 100 <= given.claims[0] < given.claims[1]:
        parser.error("--claims takes a number, 100 or more, and then a larger one")
    return given


@contextmanager
def running(home):
    server = ManagedServer(Settings(home=home))
    try:
        yield home, server.start()
    finally:
        server.stop()


@contextmanager
def opened(database):
    home, address = database
    store = open_store(Settings(home=home), address=address)
    try:
        yield store
    finally:
        store.close()


def export(admin, world, file):
    admin.export(file, world)


def restore(admin, world, file):
    admin.restore(file)


def verify(admin, world, file):
    assert world.findings() == []


def fork(admin, world, file):
    return admin.fork(world).id


def erase(admin, world, file):
    admin.erase(world)


def _peak_megabytes():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 1e6
    if sys.platform == "linux":
        # Unlike `getrusage`, this does not count what the parent had when it forked.
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def _timed(operation, database, universe, file):
    with opened(database) as store:
        start = time.perf_counter()
        result = operation(Archivist(store), World(store, universe), file)
        return result, (time.perf_counter() - start, _peak_megabytes())


def timed(*given):
    """In a process of its own, as a command would be, so that the peak is this operation's alone."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_timed, *given).result()


def measure(built, empty, universe, scratch):
    """Seconds and megabytes by operation, and whether the round trip changed nothing. Leaves `empty` so."""
    figures, first, second = {}, scratch / "first.canonry", scratch / "second.canonry"

    def note(name, operation, database, target=universe):
        result, figures[name] = timed(operation, database, target, first)
        print(f"{name}: {figures[name][0]:.1f} s, {figures[name][1]:.0f} MB", file=sys.stderr)
        return result

    note("Export", export, built)
    note("Restore", restore, empty)
    timed(export, empty, universe, second)
    note("Verify", verify, empty)
    forked = note("Fork", fork, empty)
    note("Erase", erase, empty, forked)
    timed(erase, empty, universe, first)
    return figures, first.stat().st_size, filecmp.cmp(first, second, shallow=False)


def report(claims, results):
    """Print the table, and return whether all is within the limits."""
    columns = [f"{count:,} claims: {figure}" for count in claims for figure in ("time (s)", "peak (MB)")]
    print(f"| Operation | {' | '.join(columns)} | Ratio of time for a claim |")
    print(f"|---|{'---:|' * (len(columns) + 1)}")
    passed = all(is_equal for _, _, is_equal in results)
    for name in results[0][0]:
        small, large = (figures[name] for figures, _, _ in results)
        ratio = large[0] / claims[1] / (small[0] / claims[0])
        print(f"| {name} | {small[0]:.1f} | {small[1]:.0f} | {large[0]:.1f} | {large[1]:.0f} | {ratio:.2f} |")
        passed &= name not in _HELD_TO_THE_LIMITS or (ratio <= LIMIT and large[1] < MOST_MEGABYTES)
    print()
    for count, (_, size, is_equal) in zip(claims, results, strict=True):
        again = "the same bytes" if is_equal else "**other bytes**"
        print(f"- {count:,} claims make an archive of {size / 1e6:.1f} MB, and {again} once restored.")
    print("- Restore and fork include indexing for keyword search. Memory is the Python process's.")
    print(f"- {hardware()}.")
    return passed


def main():
    given = arguments()
    # The servers would outlive this process, so being told to end must unwind as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="canonry-archives-")))
        built = stack.enter_context(running((given.homes or scratch) / f"archives-{given.seed}"))
        with opened(built) as store:
            sides = [Side(store, count // _CLAIMS_TO_AN_ENTITY, given.seed) for count in given.claims]
            claims = [side.counts()[1] for side in sides]
        empty = stack.enter_context(running(scratch / "empty"))
        print("Warming up", file=sys.stderr)
        measure(built, empty, sides[0].keeper.id, scratch)
        print("Measuring", file=sys.stderr)
        return 0 if report(claims, [measure(built, empty, side.keeper.id, scratch) for side in sides]) else 1


if __name__ == "__main__":
    sys.exit(main())
