"""Two real signed networks, through the import. Run `python -m tests.benchmarks.networks DATA`.

DATA holds `signed-networks/`. NetworkX reads the same files for itself. The exit status is 1 if any target is missed.
"""

import argparse
import csv
import json
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import networkx

from tests.benchmarks.imports import Bench
from tests.benchmarks.sides import running_store
from tests.graph.network.references import CENTRALITIES
from tests.worlds import World

_TOLERANCE = 1e-4


def _imported(bench, name):
    world = World.create(bench.store)
    bench.bring(world, bench.data / "signed-networks" / name, "--accept")
    return world


def _timed(world, fields):
    start = time.perf_counter()
    network = world.canon(f"network {{ {fields} }}")["network"]
    return network, f"{time.perf_counter() - start:.2f} s"


def _sets(groups):
    return {frozenset(node["name"] for node in group["members"]) for group in groups}


def tribes(bench):
    published = json.loads((bench.data / "signed-networks/tribes_published.json").read_text(encoding="utf-8"))
    network, _ = _timed(_imported(bench, "tribes.csv"), "balance triangleCount blocs { members { name } }")
    is_equal = abs(network["balance"] - published["balance_triangles"]) < 1e-6
    bench.check(
        "Tribes: balance 0.8676", is_equal, f"{network['balance']:.4f}, of {network['triangleCount']} triangles"
    )
    blocs = defaultdict(set)
    for name, number in published["blockmodel_k3"].items():
        blocs[number].add(name)
    sizes = ", ".join(str(len(bloc["members"])) for bloc in network["blocs"])
    bench.check(
        "Tribes: the three published blocs", _sets(network["blocs"]) == set(map(frozenset, blocs.values())), sizes
    )


def avatar(bench):
    world = _imported(bench, "avatar.csv")
    with (bench.data / "signed-networks/avatar.csv").open(encoding="utf-8", newline="") as file:
        graph = networkx.Graph((row["source"], row["target"]) for row in csv.DictReader(file))
    count = world.canon("entities { totalCount }")["entities"]["totalCount"]
    bench.check("Avatar: 464 entities", count == len(graph) == 464, count)
    # The first use loads the client, and has the server plan its statements.
    _timed(world, "influence(measure: DEGREE) { score }")
    for measure, reference in CENTRALITIES.items():
        network, took = _timed(world, f"influence(measure: {measure}, first: 500) {{ entity {{ name }} score }}")
        scores = {each["entity"]["name"]: each["score"] for each in network["influence"]}
        error = max(abs(scores.get(name, float("inf")) - score) for name, score in reference(graph, None).items())
        bench.check(f"Avatar: {measure} within 1e-4 of NetworkX", error <= _TOLERANCE, f"{error:.0e}, in {took}")
    for fields in ("communities { members { name } }", "blocs { members { name } }"):
        (first, took), (second, _) = _timed(world, fields), _timed(world, fields)
        ((name, groups),) = first.items()
        bench.check(f"Avatar: the same {name} twice", first == second, f"{len(groups)}, in {took}")
        if name == "communities":
            ours, louvain = _sets(groups), networkx.community.louvain_communities(graph, seed=0)
            ours, louvain = (networkx.community.modularity(graph, each) for each in (ours, louvain))
            bench.check("Avatar: modularity near Louvain's", ours > louvain - 0.02, f"{ours:.3f} against {louvain:.3f}")


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    data = arguments.parse_args().data
    with tempfile.TemporaryDirectory() as scratch, running_store(Path(scratch, "home")) as store:
        bench = Bench(store, data, Path(scratch))
        print("| Target | Measured | Met |\n|---|---|---|")
        tribes(bench)
        avatar(bench)
    return 0 if bench.met else 1


if __name__ == "__main__":
    sys.exit(main())
