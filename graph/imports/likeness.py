"""Whether a document is an earlier one, edited."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

from nlp.names import words

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)

Phrases = frozenset[int]

# Fewer than these in common is no more than two notes made from one template have.
_TELLING = 12


def phrases(texts: Iterable[str]) -> Phrases:
    """Its runs of three words."""
    found: set[int] = set()
    for text in texts:
        its = words(text)
        found.update(hash(tuple(its[at : at + 3])) for at in range(max(len(its) - 2, 1)))
    return frozenset(found)


def continues(earlier: Phrases, later: Phrases) -> bool:
    """For two files of one name. A chat may have grown tenfold, so it is the shorter that must be mostly kept."""
    return 2 * len(earlier & later) > min(len(earlier), len(later))


def pair_off(earlier: Mapping[A, Phrases], later: Mapping[B, Phrases]) -> Iterator[tuple[A, B]]:
    """For files whose names differ: those that share most of their phrases, the most alike first."""
    holders = defaultdict(list)
    for one, its in earlier.items():
        for phrase in its:
            holders[phrase].append(one)
    scored = []
    for other, its in later.items():
        for one, shared in Counter(one for phrase in its for one in holders.get(phrase, ())).items():
            likeness = shared / (len(its) + len(earlier[one]) - shared)
            if shared >= _TELLING and likeness >= 0.5:
                scored.append((likeness, one, other))
    taken: set[Hashable] = set()
    for _, one, other in sorted(scored, key=lambda each: -each[0]):
        if taken.isdisjoint((one, other)):
            taken |= {one, other}
            yield one, other
