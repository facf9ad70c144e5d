"""Are the entities that an import accepts the right ones? Run `python -m tests.benchmarks.litbank DATA`.

DATA holds `litbank/`, and `tools/score_entities.py` lies beside it. Each excerpt goes into an empty universe.
It prints a Markdown table, and exits with status 1 if the figures over all excerpts miss a target.
"""

import argparse
import json
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.sides import running_store
from tests.worlds import World

AT_LEAST = {"f1": 0.78, "right_kind": 0.88}
AT_MOST = {"duplicates": 0.04, "false_merges": 0.015}
COLUMNS = {
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "right_kind": "Right kind",
    "duplicates": "Duplicates",
    "false_merges": "False merges",
}


def accepted(store, excerpt):
    world = World.create(store)
    files = [{"name": excerpt.name, "text": excerpt.read_text(encoding="utf-8")}]
    payload = world.mutate("sourceImport", "skipped { message }", universe=world.id, files=files, accept=True)
    assert not payload["userErrors"] + payload["skipped"], payload
    entities = world.canon("entities(first: 500) { totalCount nodes { kind name aliases } }")["entities"]
    assert entities["totalCount"] == len(entities["nodes"])
    return [{"kind": each["kind"], "names": [each["name"], *each["aliases"]]} for each in entities["nodes"]]


def score(scorer, excerpts, predictions):
    """The scorer reads a whole folder, so it is given one with just these excerpts' labels."""
    with tempfile.TemporaryDirectory() as folder:
        for excerpt in excerpts:
            shutil.copy(excerpt.with_suffix(".ann"), folder)
        predicted = Path(folder, "predictions.json")
        predicted.write_text(json.dumps(predictions), encoding="utf-8")
        return json.loads(subprocess.check_output([sys.executable, scorer, folder, predicted]))


def report(store, excerpts, scorer):
    """Whether every target is met."""
    predictions = {}
    for number, excerpt in enumerate(excerpts, 1):
        print(f"{number} of {len(excerpts)}: {excerpt.stem}", file=sys.stderr)
        predictions[excerpt.stem] = accepted(store, excerpt)
    parts = {"1st, 3rd, ... by name": excerpts[::2], "2nd, 4th, ... by name": excerpts[1::2], "All": excerpts}
    figures = {name: score(scorer, part, predictions) for name, part in parts.items() if part}
    print("| Excerpts | " + " | ".join(COLUMNS.values()) + " |\n|---|" + "---:|" * len(COLUMNS))
    for name, row in figures.items():
        print(f"| {name} ({len(parts[name])}) | " + " | ".join(f"{row[key]:.3f}" for key in COLUMNS) + " |")
    missed = [key for key, least in AT_LEAST.items() if figures["All"][key] < least]
    missed += [key for key, most in AT_MOST.items() if figures["All"][key] > most]
    print("\nMissed: " + ", ".join(COLUMNS[key] for key in missed) if missed else "\nEvery target is met.")
    return not missed


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.litbank", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds litbank/")
    data = parser.parse_args().data.resolve()
    excerpts, scorer = sorted((data / "litbank").glob("*.txt")), data.parent / "tools" / "score_entities.py"
    if not excerpts or not scorer.is_file():
        parser.error(f"there must be excerpts in {data / 'litbank'} and a scorer at {scorer}")
    # So that the database is stopped on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as home, running_store(Path(home)) as store:
        return 0 if report(store, excerpts, scorer) else 1


if __name__ == "__main__":
    sys.exit(main())
