"""One change and a search, beside Graphiti."""

from importlib.util import find_spec
from math import isclose

from tests.benchmarks.speed.realm import Realm
from tests.benchmarks.speed.searches import Questions, search
from tests.benchmarks.speed.timing import ahead_of, alternate, timed
from tests.benchmarks.speed.writes import new_tie

NOTE = """Graphiti is called in process, with an instant stand-in for its model and the same embedder. It has as many
entities, and a fact for each claim. Its Neo4j is of the same version and settings but is not shared, since both use the
label `Entity`. Its `add_triplet` is given the ends by id."""

_CLAIMS = """query($universe: String!) { universe(ref: $universe) { canon {
    entities { totalCount } claims(status: [CURRENT, PAST]) { totalCount } } } }"""
_WARM_UP = 5


def is_installed():
    return find_spec("graphiti_core") is not None


def rival_of(bench):
    from tests.benchmarks.speed.graphiti import rival_in

    home = bench.homes / f"graphiti-{bench.small}-{bench.seed}"
    return bench.once(home, lambda: rival_in(home, Realm(bench.small, bench.seed)))


def rivalry(bench):
    rival, world, rounds = rival_of(bench), bench.world(bench.small), max(2, bench.rounds // 8)
    entities, claims = (each["totalCount"] for each in world.keeper.run(_CLAIMS)["canon"].values())
    # A tie that was drawn twice is one claim, and a run that was interrupted may have left one.
    assert all(isclose(*sizes, rel_tol=0.01) for sizes in zip(rival.size(), (entities, claims), strict=True))

    questions = Questions(world)
    for _ in range(bench.rounds // 2):
        world.keeper.revert(world.keeper.write(new_tie(world)))
        search(world.keeper, questions.any())
        search(world.player, questions.any())

    ours, theirs = [], []
    for _ in range(_WARM_UP + rounds):
        tie = new_tie(world)
        took, number = timed(world.keeper.write, tie)
        ours.append(took)
        took, edge = timed(rival.add_triplet, *tie["relate"].values())
        theirs.append(took)
        rival.remove(edge)
        world.keeper.revert(number)
    yield ahead_of("One change through the gate", ours[_WARM_UP:], "Graphiti's `add_triplet`", theirs[_WARM_UP:], 30)

    sides = {
        "keeper": lambda text: search(world.keeper, text),
        "player": lambda text: search(world.player, text),
        "rival": rival.search,
    }
    took = alternate(sides, questions.any, 2 * rounds, _WARM_UP)
    for viewer in ("keeper", "player"):
        work = f"Hybrid search over {claims:,} claims, as a {viewer}"
        yield ahead_of(work, took[viewer], "Graphiti's `search`", took["rival"], 25)
