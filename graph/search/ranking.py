"""Puts the scores of words and of meaning on one scale, and the hits in order."""

from collections.abc import Collection

from graph.search.found import Found, Scores
from graph.search.meanings import LEAST
from graph.search.models import SearchTarget

_WORDS_SHARE = 0.6
_NEIGHBOUR_SHARE = 0.5
_IN_SEQUENCE = (SearchTarget.PASSAGES, SearchTarget.TURNS)


def scaled(scores: Scores, zero: float = 0.0) -> Scores:
    """With the best at 1."""
    span = max(scores.values(), default=zero) - zero
    return {found: max(0.0, score - zero) / span if span > 0 else 0.0 for found, score in scores.items()}


def fused(keywords: Scores, cosines: Scores) -> Scores:
    """Scores are added, not ranks: how far the best match leads says more than that it does."""
    words, meaning = scaled(keywords), scaled(cosines, LEAST)
    own = {
        found: _WORDS_SHARE * words.get(found, 0.0) + (1 - _WORDS_SHARE) * meaning.get(found, 0.0)
        for found in words | meaning
    }
    return scaled(_with_neighbours(own))


def _with_neighbours(scores: Scores) -> Scores:
    """An answer often follows the passage or turn that has the question's words, and has few of them itself."""
    placed = {(found.target, found.place): score for found, score in scores.items()}

    def around(found: Found) -> float:
        if found.target not in _IN_SEQUENCE:
            return scores[found]
        return max(placed.get((found.target, found.place + step), 0.0) for step in (-1, 1))

    return {found: score + _NEIGHBOUR_SHARE * around(found) for found, score in scores.items()}


def best(scores: Scores, exact: Collection[Found], first: int) -> Scores:
    """The entities that the text names exactly, at 2, and then the rest. Ties go by age, since ids are random."""
    ranked = {found: score for found, score in scores.items() if found not in exact} | dict.fromkeys(exact, 2.0)
    order = sorted(ranked, key=lambda found: (-round(ranked[found], 6), found.target, found.place))
    return {found: round(ranked[found], 6) for found in order[:first]}
