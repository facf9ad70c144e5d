"""Puts the scores of words and of meaning on one scale, and the hits in order."""

from collections.abc import Collection, Mapping

from graph.search.found import Found, Scores
from graph.search.keywords import Keywords
from graph.search.meanings import LEAST
from graph.search.models import SearchTarget
from graph.search.neighbours import Line

IN_SEQUENCE = (SearchTarget.PASSAGES, SearchTarget.TURNS)

_WORDS_SHARE = 0.5
# Of the score for words and for meaning, the part that neighbours can supply.
_WORDS_AROUND, _MEANING_AROUND = 0.9, 0.45
# Of the score for meaning, the part that the question just before a line can supply.
_ANSWERING = 0.2
# By distance, what a neighbour's word is worth. What came before says more of a line than what follows.
_WORD_CARRIES = {-2: 0.5, -1: 0.7, 1: 0.5, 2: 0.35}
_MEANING_CARRIES = 0.9
# A paragraph stands on its own far more than a line of talk does.
_PROSE_CARRIES = 0.4
# What is left to a line of one speaker, when the question names another.
_OTHER_VOICE = 0.7
# What a line of talk loses for being as short as can be, and the length in characters from which it loses nothing.
_CURTNESS, _FULL_LENGTH = 0.2, 150


def scaled(scores: Scores, zero: float = 0.0) -> Scores:
    """With the best at 1."""
    span = max(scores.values(), default=zero) - zero
    return {found: max(0.0, score - zero) / span if span > 0 else 0.0 for found, score in scores.items()}


def fused(keywords: Scores, cosines: Scores) -> Scores:
    """Scores are added, not ranks: how far the best match leads says more than that it does."""
    words, meaning = scaled(keywords), scaled(cosines, LEAST)
    return {
        found: _WORDS_SHARE * words.get(found, 0.0) + (1 - _WORDS_SHARE) * meaning.get(found, 0.0)
        for found in words | meaning
    }


def in_context(keywords: Keywords, cosines: Scores, lines: Mapping[Found, Line]) -> Scores:
    """As `fused`, but the passages and turns are these lines, each read with its neighbours and by who says it."""
    cosines = cosines | {found: line.cosine for found, line in lines.items() if line.cosine is not None}
    own_words, meaning, rarities = keywords.scores(), scaled(cosines, LEAST), keywords.rarities()
    best_words = max(own_words.values(), default=1.0)
    placed = {(found.target, found.place): found for found in lines}
    asked_of = _voices(keywords) & {name for line in lines.values() for name in line.voice}

    def score(found: Found, line: Line) -> float:
        around = {step: near for step in _WORD_CARRIES if (near := placed.get((found.target, found.place + step)))}
        carries = {
            step: 1.0 if line.is_spoken and lines[near].is_spoken else _PROSE_CARRIES for step, near in around.items()
        }

        def strength(term: str) -> float:
            has = keywords.matches[term]
            lent = (carries[step] * _WORD_CARRIES[step] * has.get(near, 0.0) for step, near in around.items())
            return max([has.get(found, 0.0), *lent])

        together = keywords.emphasis(found) * sum(rarity * strength(term) for term, rarity in rarities.items())
        words = ((1 - _WORDS_AROUND) * own_words.get(found, 0.0) + _WORDS_AROUND * together) / best_words
        own, lent = (
            meaning.get(found, 0.0),
            {step: carries[step] * meaning.get(near, 0.0) for step, near in around.items()},
        )
        nearby = _MEANING_CARRIES * max(lent.values(), default=0.0)
        question = lent[-1] if -1 in around and lines[around[-1]].asks else 0.0
        means = own + _MEANING_AROUND * max(0.0, nearby - own) + _ANSWERING * max(0.0, question - own)
        return (_WORDS_SHARE * words + (1 - _WORDS_SHARE) * means) * _standing(line, asked_of)

    alone = {found: each for found, each in fused(own_words, cosines).items() if found.target not in IN_SEQUENCE}
    scores = alone | {found: score(found, line) for found, line in lines.items()}
    return scaled({found: each for found, each in scores.items() if each > 0})


def _voices(keywords: Keywords) -> set[str]:
    """All by which the question may name a speaker."""
    return {*keywords.matches, *keywords.aliases, *(name.entity for name in keywords.named)}


def _standing(line: Line, asked_of: Collection[str]) -> float:
    if not line.is_spoken:
        return 1.0
    is_another = asked_of and line.voice and line.voice.isdisjoint(asked_of)
    return (_OTHER_VOICE if is_another else 1.0) * (1 - _CURTNESS * max(0.0, 1 - line.length / _FULL_LENGTH))


def best(scores: Scores, exact: Collection[Found], first: int) -> Scores:
    """The entities that the text names exactly, at 2, and then the rest. Ties go by age, since ids are random."""
    ranked = {found: score for found, score in scores.items() if found not in exact} | dict.fromkeys(exact, 2.0)
    order = sorted(ranked, key=lambda found: (-round(ranked[found], 6), found.target, found.place))
    return {found: round(ranked[found], 6) for found in order[:first]}
