"""Draw proposed claims at random from a text or Markdown file, each with its quotation, to be judged by a reader.

python -m tests.benchmarks.facts FILE SEED [--size 50]
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

from graph.settings import Settings
from nlp.extraction import extract
from nlp.parser import load_parser
from nlp.readers.document import read_document


def shape_of(fact, entities):
    subject, *others = (entities[at].name for at in (fact.subject, *fact.others))
    return {
        "FACT": f"fact about {subject}",
        "STATE": f"{subject}: {fact.label} = {fact.value}",
        "PLACEMENT": f"{subject} inside {others[:1] and others[0]}",
        "RELATIONSHIP": f"{subject} {fact.label} {others[:1] and others[0]}",
    }[fact.shape]


def main():
    arguments = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    arguments.add_argument("file", type=Path)
    arguments.add_argument("seed", type=int)
    arguments.add_argument("--size", type=int, default=50)
    given, settings = arguments.parse_args(), Settings()
    passages = read_document(given.file.name, given.file.read_text(encoding="utf-8")).passages
    extraction = extract(passages, load_parser(settings.spacy_model, settings.cache))
    facts = extraction.facts
    shapes = ", ".join(f"{count} {shape}" for shape, count in Counter(fact.shape for fact in facts).most_common())
    print(f"{given.file.name}, seed {given.seed}: {len(facts)} claims proposed ({shapes})\n")
    for number, fact in enumerate(Random(given.seed).sample(facts, min(given.size, len(facts))), 1):
        print(f"{number}. {fact.text} [{shape_of(fact, extraction.entities)}; {fact.confidence:.2f}]")
        print(f"   > {' '.join(fact.quote.split())} ({passages[fact.passage].locator})")


if __name__ == "__main__":
    main()
