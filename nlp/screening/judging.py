"""Holds each sentence of a text against the watched claims."""

from collections.abc import Sequence

from nlp.screening.phrases import LONGEST_PHRASE, has_phrase, spaced
from nlp.screening.watched import Breach, Offence, Watched


class Judge:
    def __init__(self, watched: Sequence[Watched]) -> None:
        self._watched, self._said = watched, ""

    def breach_in(self, sentence: str) -> Breach | None:
        self._said = self._said[-2 * LONGEST_PHRASE :] + spaced(sentence)
        for each in self._watched:
            if any(has_phrase(self._said, phrase) for phrase in each.phrases):
                return Breach(
                    each.claim, Offence.GIVES_AWAY if each.is_secret else Offence.CONTRADICTS, sentence.strip()
                )
        return None
