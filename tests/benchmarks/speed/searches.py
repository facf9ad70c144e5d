"""Questions to search for, and how much of the exact top ten a search by meaning finds."""

import re
import statistics

import numpy as np

from tests.benchmarks.speed.instant import vector_of
from tests.benchmarks.speed.timing import Line, alternate, shown

LEAST_RECALL = 0.95
NOTE = """A question has four words of some fact, and every other one also names its subject. Recall is of `SEMANTIC`
search, on questions without a name, against NumPy's cosines to every fact that the viewer can see. The embedder sums a
vector for each word, and words of one topic are related."""

_SEARCH = """query($universe: String!, $text: String!, $mode: SearchMode) { universe(ref: $universe) { canon {
    search(text: $text, mode: $mode, first: 10) { text score claim { id } entity { id } } } } }"""
# Vectors are stored in single precision.
_ROUNDING = 1e-5


def search(remote, text, mode="HYBRID"):
    return [hit["text"] for hit in remote.run(_SEARCH, text=text, mode=mode)["canon"]["search"]]


class Questions:
    def __init__(self, world):
        self.facts, self._random, self._asked = list(world.realm.facts()), world.random, 0
        self._open = [each for each in self.facts if each[2]]

    def _draw(self):
        subject, text, _ = self._random.choice(self._open)
        return subject, self._random.sample(re.findall(r"\w{4,}", text), 4)

    def nameless(self):
        return "Which {} {} was in the {} {}?".format(*self._draw()[1])

    def any(self):
        self._asked += 1
        subject, words = self._draw()
        return self.nameless() if self._asked % 2 else "Was {} in the {} {} of a {} {}?".format(subject, *words)


def recall(remote, texts, questions):
    vectors, shares = np.array([vector_of(text) for text in texts]), []
    for question in questions:
        cosines = dict(zip(texts, vectors @ vector_of(question), strict=True))
        tenth = sorted(cosines.values())[-10]
        found = search(remote, question, "SEMANTIC")
        shares.append(sum(cosines.get(text, -1) >= tenth - _ROUNDING for text in found) / 10)
    return statistics.fmean(shares)


def searches(bench):
    world = bench.world(bench.small)
    questions, viewers = Questions(world), {"keeper": world.keeper, "player": world.player}
    sides = {name: lambda text, remote=remote: search(remote, text) for name, remote in viewers.items()}
    rounds = max(2, bench.rounds // 2)
    for name, took in alternate(sides, questions.any, rounds, rounds).items():
        yield Line(f"Hybrid search, as a {name}", shown(took))
    asked = [questions.nameless() for _ in range(rounds)]
    for name, remote in viewers.items():
        texts = [text for _, text, is_open in questions.facts if is_open or name == "keeper"]
        share = recall(remote, texts, asked)
        work = f"The share of the exact top ten that the vector part finds, as a {name}"
        yield Line(work, f"{share:.3f}", target=f"at least {LEAST_RECALL}", is_met=share >= LEAST_RECALL)
