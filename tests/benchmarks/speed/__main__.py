"""Canonry's speed beside the bare driver and Graphiti. Run `python -m tests.benchmarks.speed` on a quiet machine.

It prints Markdown, and exits with status 1 if a target is missed. Graphiti needs `pip install -e ".[bench]"`.
"""

import argparse
import signal
import sys
import tempfile
import traceback
from pathlib import Path

from tests.benchmarks.hardware import hardware
from tests.benchmarks.speed import archives, commands, growth, imports, pages, rivalry, searches, writes
from tests.benchmarks.speed.serving import use_own_settings
from tests.benchmarks.speed.timing import HEADING, Line, say
from tests.benchmarks.speed.worlds import BUILT, Bench

# Each with what the report says of its method. Those that need the same servers are together.
MEASURES = {
    "page": (pages.ordinary, pages.NOTE),
    "views": (pages.unusual, None),
    "change": (writes.one_change, writes.NOTE),
    "search": (searches.searches, searches.NOTE),
    "found": (writes.until_found, None),
    "graphiti": (rivalry.rivalry, rivalry.NOTE),
    "growth": (growth.growth, growth.NOTE),
    "command": (commands.commands, None),
    "import": (imports.during_an_import, imports.NOTE),
    "bulk": (writes.bulk, writes.NOTE),
    "archives": (archives.archives, archives.NOTE),
}
_SMALLEST = 50


def arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.speed", description=__doc__)
    option = parser.add_argument
    option("--homes", type=Path, help="keep the worlds in this folder; reuse those there, and finish any half built")
    option("--only", nargs="+", choices=MEASURES, metavar="NAME", help=f"of {', '.join(MEASURES)}")
    option("--build", action="store_true", help="build the worlds that those need, and measure nothing")
    option(
        "--sizes",
        type=int,
        nargs=2,
        default=[10_000, 100_000],
        metavar=("SMALL", "LARGE"),
        help="growth alone uses the large",
    )
    option("--archive-sizes", type=int, nargs=2, default=[1_000, 10_000], metavar=("SMALL", "LARGE"))
    option("--rounds", type=int, default=200, help="timed runs of quick work; slow work gets a share of them")
    option("--seed", type=int, default=1)
    given = parser.parse_args()
    for sizes in (given.sizes, given.archive_sizes):
        if not _SMALLEST <= sizes[0] < sizes[1]:
            parser.error(f"sizes are a number of entities, {_SMALLEST} or more, and then a larger one")
    if given.rounds < 2:
        parser.error("--rounds must be 2 or more")
    if given.build and not given.homes:
        parser.error("--build needs --homes")
    given.only = [name for name in MEASURES if name in (given.only or MEASURES)]
    if "graphiti" in given.only and not rivalry.is_installed():
        parser.error('Graphiti is missing. Run pip install -e ".[bench]", or choose others with --only')
    return given


def build(bench, names):
    """Before anything is timed, and with fresh servers after: building would have warmed one world more."""
    sizes = {bench.small} if names != ["archives"] else set()
    sizes |= {*(bench.archive_sizes if "archives" in names else ()), *([bench.large] if "growth" in names else ())}
    for size in sorted(sizes):
        if not (bench.home(size) / BUILT).exists():
            bench.built(size)
            bench.rest()
    if "graphiti" in names:
        rivalry.rival_of(bench)


def lines_of(bench, name):
    """One measure that fails does not cost a long run the others."""
    try:
        yield from MEASURES[name][0](bench)
    except Exception:
        traceback.print_exc()
        yield Line(f"`--only {name}`", "failed", is_met=False)


def report(bench, names):
    """Prints each row as it comes, and gives whether all targets were met."""
    print(f"{hardware()}.\n")
    print(f"Over HTTP, at {bench.small:,} entities unless said. A time is a median, and then the 95th percentile.\n")
    print(HEADING, flush=True)
    lines = []
    for name in names:
        say(f"Measuring: {name}")
        for line in lines_of(bench, name):
            print(line, flush=True)
            lines.append(line)
    print()
    for note in filter(None, dict.fromkeys(MEASURES[name][1] for name in names)):
        print("-", *note.split())
    return all(line.is_met is not False for line in lines)


def main():
    given = arguments()
    # The servers would outlive this process, so being told to end must unwind as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    use_own_settings()
    with tempfile.TemporaryDirectory(prefix="canonry-speed-") as scratch:
        bench = Bench(given, Path(scratch))
        try:
            build(bench, given.only)
            return 0 if given.build or report(bench, given.only) else 1
        finally:
            bench.rest()


if __name__ == "__main__":
    sys.exit(main())
