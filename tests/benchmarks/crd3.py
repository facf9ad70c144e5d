"""Do recorded games make the right entities? Run `python -m tests.benchmarks.crd3 DATA`.

DATA holds `crd3/`, with the first three games of CRD3's second campaign. They are recorded in order, with no model.
It prints Markdown, and exits with status 1 if one of the party is missing or doubled, or a player is an entity.
"""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import regex

from nlp.names import name_key, words
from tests.benchmarks.sides import running_store
from tests.play.copilot.games.recorders import Recorder
from tests.worlds import World

PLAYED = {
    "MATT": ["GM"],
    "MARISHA": ["Beauregard", "Beau"],
    "TALIESIN": ["Mollymauk", "Molly"],
    "LAURA": ["Jester"],
    "SAM": ["Nott"],
    "LIAM": ["Caleb"],
    "TRAVIS": ["Fjord"],
    "ASHLEY": ["Yasha"],
}
# How often the synopses must use a name for it to be a main one.
MAIN = 3


def synopsis_of(path):
    """Its account of the game, without the announcements and the break."""
    parts = json.loads(path.read_text(encoding="utf-8"))["METADATA"]["Synopsis"]
    return "\n".join(its["content"] for each in parts if each["heading"].startswith("Part") for its in each["content"])


def main_names(synopsis):
    """The words that have a capital within a sentence, and never go without one."""
    counts = Counter(regex.findall(r"(?<=[\p{Ll},] |\p{Ll} \p{Lu}\p{Ll}+ )\p{Lu}\p{Ll}+", synopsis))
    lower = set(regex.findall(r"\b\p{Ll}+", synopsis))
    return [
        word
        for word, count in counts.most_common()
        if count >= MAIN and word.lower() not in lower | set(map(str.lower, PLAYED))
    ]


def report(entities, synopsis):
    """Prints it, and gives what fails the check."""

    def bearers(word):
        return [
            each["name"]
            for each in entities
            if any(name_key(word) in name_key(name).split() for name in (each["name"], *each["aliases"]))
        ]

    names = main_names(synopsis)
    used = set(words(synopsis)) - {"of", "the"}
    unnamed = [
        each["name"]
        for each in entities
        if not any(set(name_key(name).split()) & used for name in (each["name"], *each["aliases"]))
    ]
    print(f"\n{len(entities)} entities. Of {len(names)} main names in the synopses:\n")
    print("- Once:", ", ".join(each for each in names if len(bearers(each)) == 1))
    print("- Missed:", ", ".join(each for each in names if not bearers(each)))
    print("- In several:", "; ".join(f"{each} ({', '.join(bearers(each))})" for each in names if bearers(each)[1:]))
    print("- Entities that no synopsis names:", ", ".join(unnamed))
    party = [name for its in PLAYED.values() for name in its if name != "GM"]
    return [*(each for each in party if len(bearers(each)) != 1), *filter(bearers, PLAYED)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    paths = sorted((parser.parse_args().data / "crd3").glob("*.json"))
    speakers = [{"speaker": name, "character": its[0], "aliases": its[1:]} for name, its in PLAYED.items()]
    with tempfile.TemporaryDirectory() as home, running_store(Path(home)) as store:
        table = Recorder.laid(World.create(store))
        print("| Game | Turns | Table talk | Proposed | Accepted | Seconds |\n|---|---|---|---|---|---|")
        for path in paths:
            file, began = {"name": path.name, "text": path.read_text(encoding="utf-8")}, time.perf_counter()
            fields, given = "turnCount tableTalkCount proposed { status }", {"speakers": speakers, "accept": True}
            step = table.mutate("gameImport", fields, universe=table.id, story="Salt", file=file, input=given)
            assert not step["userErrors"], step
            accepted = sum(each["status"] == "COMMITTED" for each in step["proposed"])
            figures = (step["turnCount"], step["tableTalkCount"], len(step["proposed"]), accepted)
            print(f"| {path.stem} | {' | '.join(map(str, figures))} | {time.perf_counter() - began:.0f} |")
        entities = table.canon("entities(first: 500) { nodes { name aliases } }")["entities"]["nodes"]
    if faults := report(entities, "\n".join(map(synopsis_of, paths))):
        sys.exit(f"Not as they should be: {', '.join(faults)}")


if __name__ == "__main__":
    main()
