"""Does search find the turns that answer a question? Run `python -m tests.benchmarks.locomo DATA`.

DATA holds `locomo/conversations.json`. Each conversation goes into an empty universe through `sourceAdd`, a turn to
a passage, and each question is given to `search` with no other argument. It prints a Markdown table of the mean
share of a question's evidence among the hits, and exits with status 1 if that is under the target.
"""

import argparse
import json
import re
import signal
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median

from tests.benchmarks.sides import running_store
from tests.worlds import World

TARGET = 0.70
# The fifth category's questions have no answer in the conversation.
CATEGORIES = (1, 2, 3, 4)
# The ranking's weights were chosen on these.
TUNED_ON = ("conv-26", "conv-41", "conv-43")


def turns_of(conversation):
    sessions = sorted(int(found[1]) for key in conversation if (found := re.fullmatch(r"session_(\d+)", key)))
    return [turn for number in sessions for turn in conversation[f"session_{number}"]]


def passages_of(world, source):
    after = "null"
    while True:
        fields = f"passages(first: 500, after: {after}) {{ nodes {{ id }} pageInfo {{ hasNextPage endCursor }} }}"
        page = world.universe(f'source(id: "{source}") {{ {fields} }}')["source"]["passages"]
        yield from (passage["id"] for passage in page["nodes"])
        if not page["pageInfo"]["hasNextPage"]:
            return
        after = json.dumps(page["pageInfo"]["endCursor"])


def measure(store, sample):
    """For each question, the share of its evidence that was found, and the seconds that the search took."""
    turns, world = turns_of(sample["conversation"]), World.create(store)
    source, _ = world.source(*(f"{turn['speaker']}: {turn['text']}" for turn in turns))
    ids = dict(zip((turn["dia_id"] for turn in turns), passages_of(world, source), strict=True))
    results = []
    for each in sample["qa"]:
        evidence = {ids.get(name) for name in each["evidence"]}
        if each["category"] in CATEGORIES and evidence and None not in evidence:
            start = time.perf_counter()
            hits = world.canon("search(text: $text) { passage { id } }", text=("String!", each["question"]))
            found = {hit["passage"]["id"] for hit in hits["search"]}
            results.append((len(evidence & found) / len(evidence), time.perf_counter() - start))
    return results


def report(store, samples):
    """Whether the target is met."""

    def row(name, results):
        shares, seconds = zip(*results, strict=True)
        print(f"| {name} | {len(results)} | {mean(shares):.3f} | {median(seconds) * 1000:.0f} |", flush=True)

    print("| Conversation | Questions | Evidence in the top 10 | Median ms |\n|---|---:|---:|---:|")
    tuned, held_out = [], []
    for sample in samples:
        row(sample["sample_id"], results := measure(store, sample))
        (tuned if sample["sample_id"] in TUNED_ON else held_out).extend(results)
    if tuned and held_out:
        row("Tuned on", tuned)
        row("Held out", held_out)
    row("All", every := tuned + held_out)
    return mean(share for share, _ in every) >= TARGET


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.locomo", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds locomo/")
    parser.add_argument("--only", nargs="+", metavar="ID", help="conversations to take, such as conv-26")
    given = parser.parse_args()
    file = given.data / "locomo" / "conversations.json"
    if not file.is_file():
        parser.error(f"there is no {file}")
    samples = [each for each in json.loads(file.read_bytes()) if not given.only or each["sample_id"] in given.only]
    if not samples:
        parser.error("no conversation has any of those ids")
    # So that the database is stopped on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as home, running_store(Path(home)) as store:
        return 0 if report(store, samples) else 1


if __name__ == "__main__":
    sys.exit(main())
