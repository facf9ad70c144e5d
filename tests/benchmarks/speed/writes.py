"""One change, and ten thousand, beside the bare driver."""

from random import Random, sample

from tests.benchmarks.speed.realm import sentence
from tests.benchmarks.speed.replay import TIE, shadow_of
from tests.benchmarks.speed.searches import search
from tests.benchmarks.speed.timing import Line, beside, shown, timed
from tests.worlds import fact, relate

NOTE = """One change is a new tie between two entities, given by name, and is reverted after each round. Bulk is half
ties and half facts, sent to `reviewOpen` and then `reviewCommit`. The bare driver stores the same commit, review,
changes, claims and edges, under the same indexes, with one statement. It is handed finished rows: it resolves no name,
validates nothing and works out no id, preview or seal. Neither side's time includes indexing for search."""

_BULK = 10_000
_MOST_SEARCHES = 100


def new_tie(world):
    # Not seeded: the tie that an interrupted run left would come again, and change nothing.
    subject, object = sample(world.realm.ordinary, 2)
    return relate(subject, TIE, object)


def one_change(bench):
    world, ours, bare = bench.world(bench.small), [], []
    keeper = world.keeper
    with shadow_of(world) as shadow:
        keeper.revert(shadow.check(lambda: keeper.write(new_tie(world))))
        for _ in range(2 * bench.rounds):
            took, number = timed(keeper.write, new_tie(world))
            ours.append(took)
            bare.append(timed(shadow.write, shadow.rows(number))[0])
            keeper.revert(number)
    yield beside("One change through the gate", ours[bench.rounds :], "The bare driver", bare[bench.rounds :], 4)


def until_found(bench):
    # Not seeded: a sentence from an earlier run would have its vector already.
    world, random, waits = bench.world(bench.small), Random(), []

    def find(text):
        assert any(text in search(world.keeper, text) for _ in range(_MOST_SEARCHES))

    few = max(2, bench.rounds // 5)
    for _ in range(2 * few):
        text = sentence(random)
        number = world.keeper.write(fact(world.anyone(), text))
        waits.append(timed(find, text)[0])
        world.keeper.revert(number)
    yield Line("From a commit's reply until a hybrid search has returned its new fact", shown(waits[few:]))


def bulk(bench):
    world, pairs = bench.spare(), set()
    count = min(_BULK, world.realm.size)

    def changes(count):
        ties = []
        while len(ties) < count // 2:
            tie = new_tie(world)
            if (pair := (tie["relate"]["subject"], tie["relate"]["object"])) not in pairs:
                pairs.add(pair)
                ties.append(tie)
        return [change for tie in ties for change in (tie, fact(world.anyone(), sentence(world.random)))]

    ours, bare, least = [], [], []
    with shadow_of(world) as shadow, shadow_of(world) as another:
        # This is the warming up, too.
        first = shadow.check(lambda: world.keeper.stage_and_commit(changes(count)))
        another.write(another.rows(first, claims_alone=True))
        for _ in range(max(1, bench.rounds // 64)):
            world.settle()
            took, number = timed(world.keeper.stage_and_commit, changes(count))
            ours.append(took)
            world.settle()
            bare.append(timed(shadow.write, shadow.rows(number))[0])
            least.append(timed(another.write, another.rows(number, claims_alone=True))[0])
    yield beside(f"Staging and committing {count:,} changes", ours, "Bare `UNWIND`", bare, 4)
    yield beside("The same", ours, "Bare `UNWIND` of the claims and edges, with no review", least)
