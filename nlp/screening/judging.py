"""Holds each sentence of a text against the watched claims."""

from collections.abc import Iterator, Sequence

from nlp.questions.words import BE, word_set
from nlp.screening.cast import Cast
from nlp.screening.gists import ANOTHER, Gist, Match, matches
from nlp.screening.living import showings
from nlp.screening.phrases import LONGEST_PHRASE, has_phrase, spaced
from nlp.screening.reading import Reader, Word
from nlp.screening.signs import Signs, signs_of
from nlp.screening.watched import Breach, Offence, Watched

_EQUATING = BE | word_set(", : as alias call called calls by")


class Judge:
    def __init__(self, watched: Sequence[Watched]) -> None:
        self._watched = [(each, signs_of(each.saying)) for each in watched]
        self._reader = Reader(Cast(party for _, signs in self._watched for party in signs.parties))
        self._said = ""

    def breach_in(self, sentence: str) -> Breach | None:
        """Of the text's next sentence."""
        # A phrase may begin in the sentence before.
        self._said = self._said[-2 * LONGEST_PHRASE :] + spaced(sentence)
        words = self._reader.read(sentence)
        present = frozenset(each for word in words for each in word.ideas | word.parties)
        for watched, signs in self._watched:
            found = set(_offences(signs, words, present))
            is_phrased = any(has_phrase(self._said, phrase) for phrase in watched.phrases)
            if watched.is_secret and (is_phrased or Offence.GIVES_AWAY in found):
                return Breach(watched.claim, Offence.GIVES_AWAY, sentence.strip())
            if watched.holds and (is_phrased or Offence.CONTRADICTS in found):
                return Breach(watched.claim, Offence.CONTRADICTS, sentence.strip())
        return None


def _offences(signs: Signs, words: Sequence[Word], present: frozenset[str]) -> Iterator[Offence]:
    if signs.unspeakable in present and any(word.is_name and signs.unspeakable in word.parties for word in words):
        yield Offence.GIVES_AWAY
    if life := signs.life:
        for showing in showings(life.party, words, present):
            if showing.is_alive != life.is_alive:
                yield from [Offence.CONTRADICTS] * showing.is_stated
            elif life.is_news or not showing.is_deed:
                yield Offence.GIVES_AWAY
    told = [(gist, match) for gist in signs.telling for match in matches(gist, words, present) if _links(gist, match)]
    for gist, match in told:
        if match.is_denied != gist.is_denied:
            yield from [Offence.CONTRADICTS] * match.is_stated
        elif match.mood <= gist.mood:
            yield Offence.GIVES_AWAY
    if all(match.is_loose for _, match in told):
        for gist in signs.against:
            if any(_rivals(gist, match) for match in matches(gist, words, present)):
                yield Offence.CONTRADICTS


def _links(gist: Gist, match: Match) -> bool:
    """With no word of its own, a claim says that two are one. That takes two different names, and a word between."""
    if gist.ideas:
        return True
    is_one_name = all(word.parties.issuperset(gist.parties) for word in match.words)
    return not is_one_name and any(word.text in _EQUATING for word in match.span)


def _rivals(gist: Gist, match: Match) -> bool:
    if match.is_denied or not match.is_stated:
        return False
    if ANOTHER not in gist.parties:
        return True
    # The other must stand where the claim's own party would: "Tam killed Aldric", but not "Aldric killed Tam".
    is_turned = any(word.text == "by" or word.is_owner for word in match.span)
    other = match.words[len(match.words) - 2 + gist.parties.index(ANOTHER)]
    if not gist.beside.isdisjoint(other.ideas):
        return False
    return (other is match.span[0]) == (gist.parties[0] == ANOTHER) or (is_turned and gist.parties[0] == ANOTHER)
