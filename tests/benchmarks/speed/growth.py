"""Does an everyday operation cost more in a larger world?"""

from functools import partial

from tests.benchmarks.speed.pages import page
from tests.benchmarks.speed.realm import sentence
from tests.benchmarks.speed.timing import alternate, beside, timed
from tests.benchmarks.speed.writes import new_tie

LIMIT = 1.5
NOTE = """The two sizes take turns, each with a Neo4j and a server of its own. The diff is of the one change. A context
is a character's, for a message that names another entity, and selects by meaning too."""

_RESOLVE = """query($universe: String!, $mention: String!) { universe(ref: $universe) { canon {
    resolve(mention: $mention) { reason entity { id name } candidates { id name } } } } }"""
_DIFF = """query($universe: String!, $from: Int!, $to: Int!) { universe(ref: $universe) {
    diff(from: $from, to: $to) { nodes { kind after { text } } } } }"""
_CONTEXT = """query($universe: String!, $character: Mention!, $text: String!) { universe(ref: $universe) { canon {
    context(character: $character, messages: [{text: $text}]) { text } } } }"""


def _resolve(world, mention):
    return world.keeper.run(_RESOLVE, mention=mention)["canon"]["resolve"]


def read_a_page(world):
    page(world.keeper, world.anyone())


def resolve_a_name(world):
    assert _resolve(world, world.anyone().lower())["reason"] == "BOUND"


def resolve_a_misspelling(world):
    name = world.anyone()
    at = world.random.randrange(len(name))
    assert _resolve(world, f"{name[:at]}x{name[at:]}")["candidates"]


def build_a_context(world):
    character, text = world.random.choice(world.realm.characters), f"Ask {world.anyone()}. {sentence(world.random)}"
    assert character in world.keeper.run(_CONTEXT, character=character, text=text)["canon"]["context"]["text"]


READS = {
    "A page": read_a_page,
    "Resolving a name": resolve_a_name,
    "Resolving a misspelling": resolve_a_misspelling,
    "A context": build_a_context,
}


def change_diff_and_revert(world):
    """The milliseconds of each. It leaves canon as it was."""
    change, number = timed(world.keeper.write, new_tie(world))
    diff, effects = timed(partial(world.keeper.run, _DIFF, **{"from": number - 1, "to": number}))
    assert len(effects["diff"]["nodes"]) == 1
    return {"One change": change, "A diff": diff, "A revert": timed(world.keeper.revert, number)[0]}


def growth(bench):
    worlds = {"small": bench.world(bench.small), "large": bench.world(bench.large)}

    def line(work, small, large):
        return beside(f"{work}, at {bench.large:,} entities", large, f"At {bench.small:,}", small, LIMIT)

    rounds = max(2, bench.rounds // 2)
    for work, read in READS.items():
        sides = {name: lambda _, read=read, world=world: read(world) for name, world in worlds.items()}
        # Earlier measures have warmed the small world more, which the large one needs time to make up.
        warm_up = rounds if read is build_a_context else 8 * rounds
        yield line(work, **alternate(sides, lambda: None, rounds, warm_up))
    took = {name: [] for name in worlds}
    for number in range(3 * rounds):
        for name in sorted(worlds, reverse=number % 2):
            took[name].append(change_diff_and_revert(worlds[name]))
    for work in took["small"][0]:
        yield line(work, **{name: [each[work] for each in its[-rounds:]] for name, its in took.items()})
