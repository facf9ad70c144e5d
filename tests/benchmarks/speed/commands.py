"""A command of the command line, from its start to its exit."""

import shutil
import subprocess
import sys
import sysconfig

from tests.benchmarks.speed.serving import environment
from tests.benchmarks.speed.timing import alternate, beside
from tests.benchmarks.speed.worlds import NAME

_IMPORTS = "import strawberry, neo4j"


def commands(bench):
    world, settings = bench.world(bench.small), environment(bench.home(bench.small))
    canonry = shutil.which("canonry", path=sysconfig.get_path("scripts"))

    def run(*command):
        done = subprocess.run(command, env=settings, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def show(name):
        assert name in run(canonry, "entity", "show", name, "--universe", NAME)

    def line(running, most):
        sides = {"ours": show, "imports": lambda _: run(sys.executable, "-c", _IMPORTS)}
        took = alternate(sides, world.anyone, max(2, bench.rounds // 20), 2)
        return beside(f"`canonry entity show`, {running}", took["ours"], f"`{_IMPORTS}`", took["imports"], most)

    yield line("with `canonry serve` running", 2)
    bench.stop_serving()
    yield line("with only Neo4j running", None)
