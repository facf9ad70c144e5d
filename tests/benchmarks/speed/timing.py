"""Times two or more ways of doing one thing, and says how they compare with a target."""

import statistics
import sys
import time
from dataclasses import dataclass


def say(text):
    print(f"{time.strftime('%X')} {text}", file=sys.stderr, flush=True)


def timed(work, *given):
    """Milliseconds, and the result."""
    began = time.perf_counter()
    result = work(*given)
    return (time.perf_counter() - began) * 1_000, result


def alternate(sides, draw, rounds, warm_up):
    """Each side's milliseconds. In a round all get what `draw` gives, and each round another goes first."""
    took = {name: [] for name in sides}
    for number in range(-warm_up, rounds):
        given, names = draw(), list(sides)
        for name in names[number % len(names) :] + names[: number % len(names)]:
            took[name].append(timed(sides[name], given)[0])
    return {name: each[warm_up:] for name, each in took.items()}


def p95(took):
    return statistics.quantiles(took, n=20, method="inclusive")[-1] if took[1:] else took[0]


def shown(took):
    median = statistics.median(took)
    unit, scale = ("s", 1_000) if median >= 1_000 else ("ms", 1)
    digits = 2 if median / scale < 10 else 1 if median / scale < 100 else 0
    return f"{median / scale:.{digits}f} {unit} ({p95(took) / scale:.{digits}f})"


@dataclass(frozen=True)
class Line:
    """One row of the report. One without a target is for information."""

    work: str
    ours: str
    reference: str = ""
    result: str = ""
    target: str = ""
    is_met: bool | None = None

    def __str__(self):
        verdict = {True: "yes", False: "**no**", None: ""}[self.is_met]
        return f"| {self.work} | {self.ours} | {self.reference} | {self.result} | {self.target} | {verdict} |"


HEADING = "| Work | Canonry | Reference | Result | Target | Met |\n|---|---:|---|---:|---|---|"


def beside(work, ours, reference, theirs, most=None):
    ratio = statistics.median(ours) / statistics.median(theirs)
    target = (f"at most {most} times", ratio <= most) if most else ()
    return Line(work, shown(ours), f"{reference}: {shown(theirs)}", f"{ratio:.2f} times", *target)


def ahead_of(work, ours, reference, theirs, least):
    ratio = statistics.median(theirs) / statistics.median(ours)
    target = f"{least} times faster", ratio >= least
    return Line(work, shown(ours), f"{reference}: {shown(theirs)}", f"{ratio:.1f} times faster", *target)
