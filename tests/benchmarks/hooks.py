"""What do hooks and faction turns cost? Run `python -m tests.benchmarks.hooks`. It prints a Markdown table."""

import statistics
import tempfile
import timeit
from functools import partial
from pathlib import Path
from random import Random

from tests.benchmarks.sides import running_store
from tests.graph.stories.tables import Table
from tests.worlds import World, character, fact, faction, item, location, relate, secret

# Factions and characters.
SIZES = ((10, 200), (100, 5_000))
QUESTIONS = ("hooks { totalCount nodes { description } }", 'factionTurn(seed: "a") { moves { text } }')


def laid_out(store, factions, people):
    table, chance = Table.of(World.create(store)), Random(1)

    def any_of(word, count):
        return f"{word} {chance.randrange(count)}"

    def goal(at, aim):
        target = f"Prize {(at + chance.randrange(1, factions)) % factions}"
        return fact(f"House {at}", f"House {at} would {aim} {target}.", involves=[target], goal={"aim": aim})

    changes = [
        *(each for at in range(factions) for each in (location(f"Town {at}"), faction(f"House {at}"))),
        *(item(f"Prize {at}", owner=f"House {at}") for at in range(factions)),
        *(character(f"Person {at}", parent=any_of("Town", factions)) for at in range(people)),
        *(relate(f"Person {at}", "MEMBER_OF", any_of("House", factions)) for at in range(people)),
        *(
            relate(f"House {at}", type, f"House {(at + step) % factions}")
            for at in range(factions)
            for step, type in ((1, "ALLY_OF"), (2, "ENEMY_OF"), (3, "ENEMY_OF"))
        ),
        *(goal(at, aim) for at in range(factions) for aim in ("GAIN", "PROTECT")),
        *(fact(f"Person {at}", f"Secret {at}.", details=secret(any_of("Person", people))) for at in range(people // 5)),
    ]
    for start in range(0, len(changes), 2_000):
        table.write(*changes[start : start + 2_000])
    table.story("Marbles")
    return table


def report(store):
    print("| Factions | Goals | Characters | Secrets | Hooks (s) | A turn's preview (s) |\n|" + "---:|" * 6)
    for factions, people in SIZES:
        table = laid_out(store, factions, people)
        runs = (timeit.repeat(partial(table.read_story, each), number=1, repeat=3) for each in QUESTIONS)
        times = " | ".join(f"{statistics.median(each):.1f}" for each in runs)
        print(f"| {factions} | {2 * factions} | {people:,} | {people // 5:,} | {times} |", flush=True)


def main():
    with tempfile.TemporaryDirectory(prefix="canonry-hooks-") as home, running_store(Path(home)) as store:
        report(store)


if __name__ == "__main__":
    main()
