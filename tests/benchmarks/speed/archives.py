"""Do fork, export, restore and verify take time in proportion to a world, in bounded memory?"""

import filecmp
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import psutil

from tests.benchmarks.speed.serving import use_own_settings
from tests.benchmarks.speed.timing import Line, say
from tests.benchmarks.speed.worlds import database, opened
from tests.graph.archives.copying import Archivist
from tests.worlds import World

MOST_MEGABYTES = 500
# Of the larger world's time for an entity to the smaller's.
LIMIT = 1.5
NOTE = """Each world is exported, restored into an empty home, and there verified, forked, and exported again to the
same bytes. Each runs once, through GraphQL in a process of its own as a command would, with Neo4j's default heap.
Memory is that process's peak. Restore and fork include indexing for keyword search."""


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


def _timed(operation, place, universe, file):
    use_own_settings()
    with opened(*place) as store:
        start = time.perf_counter()
        result = operation(Archivist(store), World(store, universe), file)
        return result, (time.perf_counter() - start, _peak_megabytes())


def timed(*given):
    """In a process of its own, so that the peak is this operation's alone."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_timed, *given).result()


def measure(bench, size, empty, *, is_last=False):
    """Seconds and megabytes by operation."""
    address, universe = bench.built(size)
    figures, first, second = {}, bench.scratch / "first.canonry", bench.scratch / "second.canonry"

    def note(name, operation, place, target=universe):
        result, figures[name] = timed(operation, place, target, first)
        say(f"{name} of {size:,}: {figures[name][0]:.1f} s, {figures[name][1]:.0f} MB")
        return result

    note("Export", export, (bench.home(size), address))
    note("Restore", restore, empty)
    timed(export, empty, universe, second)
    assert filecmp.cmp(first, second, shallow=False)
    note("Verify", verify, empty)
    note("Erase", erase, empty, note("Fork", fork, empty))
    if not is_last:
        timed(erase, empty, universe, first)
    return figures


def archives(bench):
    bench.stop_serving()
    home, (small, large) = bench.scratch / "empty", bench.archive_sizes
    with database(home) as address:
        # The first is to warm up.
        _, few = (measure(bench, small, (home, address)) for _ in range(2))
        many = measure(bench, large, (home, address), is_last=True)
    for name, (seconds, megabytes) in many.items():
        ratio = seconds / large / (few[name][0] / small)
        yield Line(
            f"{name}, at {large:,} entities",
            f"{seconds:.1f} s, {megabytes:.0f} MB",
            f"At {small:,}: {few[name][0]:.1f} s, {few[name][1]:.0f} MB",
            f"{ratio:.2f} times, for an entity",
            f"at most {LIMIT} times, under {MOST_MEGABYTES} MB",
            ratio <= LIMIT and megabytes < MOST_MEGABYTES,
        )
