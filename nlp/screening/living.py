"""Whether a sentence has someone dead or alive."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import regex

from nlp.lives import ADVERB, AGENT, DIES, KILLED, KILLS, RETURNS, looks_back
from nlp.screening.cast import TITLES
from nlp.screening.gists import Gist, matches
from nlp.screening.ideas import ALIVE, DEAD
from nlp.screening.moods import Mood
from nlp.screening.reading import Word

_DEATH = regex.compile(
    rf"@ 's (?:murder|killer|murderer|assassin\w*|execution|widow|remains|ashes|bones|coffin"
    r"|body (?:lies|lay|was|is))\b"
    rf"|\b(?:murder|killing|assassination|body|remains|bones) of @(?! 's)"
    rf"|\b(?:{KILLS}|kill|bur(?:y|ies|ied)|mourns?) @(?! 's)"
    rf"|@ (?:(?:is|was|has|had|been|lies|lay) )+(?:{KILLED}|buried)\b|@ (?:\w+ ){{1,3}}(?:, )?dead(?= [,.]| on| at| in)"
)
_DEED = regex.compile(
    rf"(?:{AGENT}|\band @){ADVERB} (?:(?:walk|enter|smil|laugh|nod|wav|shout|whisper|greet|arriv|step"
    r"|shrug|grin|frown|sigh|ask|answer"
    r"|pour|rais|open|lean|look|peer|turn|hand|bow|call|order|beckon|wait|chuckl|glar|watch|pac|sip|offer|reach|knock)"
    r"(?:e?s|[dnp]?ed)|says|speaks|strides|strode|rides|rode|sits|stands|drinks|eats|rises|draws|drew|replies|replied"
    r"|(?!(?:lie|rest|remain|die|rot|seem|look|appear|haunt|leave|perishe|doe|alway|perhap|hang|float)s\b)\w{3,}[^su\W]s"
    r"|goes|(?:is|was) (?!lying|rotting|missing|nothing|\w?king)\w+ing)\b|\b(?:says|said|asks|replies) @(?! 's)"
)


class Showing(NamedTuple):
    is_alive: bool
    is_stated: bool
    is_deed: bool = False


def showings(party: str, words: Sequence[Word], present: frozenset[str]) -> Iterator[Showing]:
    if party not in present:
        return
    is_past = looks_back(_marked(party, words, Mood.SUPPOSED))
    for idea in (DEAD, ALIVE):
        for match in matches(Gist((party,), (frozenset({idea}),), 1, 0), words, present):
            if match.mood is not Mood.SUPPOSED:
                yield Showing((idea == ALIVE) != match.is_denied, match.is_stated and not is_past)
    for mood in (Mood.STATED, Mood.HINTED):
        said, is_stated = _marked(party, words, mood), mood is Mood.STATED and not is_past
        if DIES.search(said) or _DEATH.search(said):
            yield Showing(False, is_stated)
        if RETURNS.search(said):
            yield Showing(True, is_stated)
        elif _DEED.search(said) and not is_past:
            yield Showing(True, is_stated, is_deed=True)


def _marked(party: str, words: Sequence[Word], mood: Mood) -> str:
    """With `@` for the party, and a blank for each word that is denied or less certain than the mood."""

    def mark(word: Word) -> str:
        if word.text.isalnum() and (word.is_denied or word.mood > mood):
            return "_"
        if party in word.parties and (word.is_sure or mood > Mood.STATED):
            return "@ 's" if word.is_owner and not word.is_name else "@"
        return word.text

    said = " ".join(text for text, _ in groupby(map(mark, words)))
    return f"{_TITLED.sub('@', said)} ."


_TITLED = regex.compile(rf"\b(?:(?:the|{'|'.join(sorted(TITLES))}) )+@")
