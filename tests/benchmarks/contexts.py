"""What does a context cost as a world grows? Run `python -m tests.benchmarks.contexts` on a quiet machine.

With `--tokenizer`, it instead compares the count of tokens with a model's own, on the texts given.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from tokenizers import Tokenizer

from nlp.prompts.counting import count_tokens
from tests.benchmarks.hardware import hardware
from tests.benchmarks.sides import running_store
from tests.cypher.test_statements import hits
from tests.graph.contexts.prompts import context, lore
from tests.worlds import World, character, fact, location, relate, state

SIZE = 2_000
# About the length of a context.
CHUNK = 2_000
GROWTHS = {
    "A small world": lambda n: [],
    f"and {SIZE:,} other characters, each with a fact": lambda n: [character(f"X{n}"), fact(f"X{n}", f"Is {n}.")],
    f"and {SIZE:,} changes to the character's own state": lambda n: [state("Hero", "mood", str(n))],
    f"and {SIZE:,} lorebook entries": lambda n: [lore(f"The tale numbered {n}.", f"tale{n}")],
}


def costs(store):
    world = World.create(store)
    world.write(location("Inn"), character("Hero", parent="Inn"), lore("The tide is late.", "tide"))
    for name in ("Ada", "Bram", "Cole"):
        world.write(character(name, parent="Inn"), state(name, "mood", "calm"), relate(name, "KNOWS", "Hero"))

    def ask():
        context(world, "Ada asks Bram about the tide.", character="Hero")

    print("| World | Database hits | Median, ms |\n|---|---|---|")
    for title, grow in GROWTHS.items():
        if changes := [change for n in range(SIZE) for change in grow(n)]:
            world.write(*changes)
        took = []
        for _ in range(21):
            began = time.perf_counter()
            ask()
            took.append(time.perf_counter() - began)
        print(f"| {title} | {hits(store, ask):,} | {statistics.median(took) * 1000:.0f} |", flush=True)


def counts(tokenizer, files):
    theirs = Tokenizer.from_file(tokenizer).compile()
    text = "\n".join(path.read_text(encoding="utf-8") for path in files)
    chunks = [text[at : at + CHUNK] for at in range(0, len(text) - CHUNK, CHUNK)]
    ratios = [count_tokens(each) / len(theirs.encode(each).ids) for each in chunks]
    print(f"Ours over theirs in {len(ratios)} pieces: least {min(ratios):.2f}, median {statistics.median(ratios):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tokenizer", type=Path, help="a model's tokenizer.json")
    parser.add_argument("texts", type=Path, nargs="*")
    arguments = parser.parse_args()
    if arguments.tokenizer:
        counts(arguments.tokenizer, arguments.texts)
        return
    print(hardware())
    with tempfile.TemporaryDirectory() as home, running_store(Path(home)) as store:
        costs(store)


if __name__ == "__main__":
    main()
