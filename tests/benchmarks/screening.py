"""How well, and how fast, narration is screened: `python -m tests.benchmarks.screening [--failures SET]`."""

import argparse
import time
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice

from nlp.screening import Screen
from tests.nlp.screening.labelled import LABELS, lines, offence


def score(name, show_failures):
    total, right = Counter(), Counter()
    for watched, text, label in lines(name):
        found = offence(watched, text)
        total[label] += 1
        # Either offence keeps the sentence from the players.
        right[label] += (found is None) == (label is None)
        if show_failures and found != label:
            print(f"  {label} but {found}: {text}  [{watched.claim}]")
    gives, contradicts, passes = (f"{right[label]} of {total[label]}" for label in LABELS.values())
    print(f"{name}: held {gives} that give away and {contradicts} that contradict; passed {passes} look-alikes")


def pace():
    labelled = list(lines("tuning"))
    claims = islice(cycle(dict.fromkeys(watched for watched, _, _ in labelled)), 200)
    # Claims that can be neither given away nor contradicted cost as much, and let the text run to its end.
    screen = Screen(replace(each, is_secret=False, holds=False) for each in claims)
    text = " ".join(text for _, text, _ in labelled)
    began = time.process_time()
    for at in range(0, len(text), 4):
        screen.feed(text[at : at + 4])
    print(
        f"200 claims: {(time.process_time() - began) / len(labelled) * 1000:.1f} ms a line, fed four letters at a time"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--failures", choices=["tuning", "fresh"], help="list the lines that a set gets wrong")
    wanted = parser.parse_args().failures
    for each in [wanted] if wanted else ["tuning", "fresh"]:
        score(each, bool(wanted))
    pace()
