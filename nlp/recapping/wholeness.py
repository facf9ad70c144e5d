"""Whether a sentence of a transcript can be quoted with nothing before it."""

from nlp.recapping import cues
from nlp.recapping.lines import Sentence, Voice
from nlp.recapping.tidying import ADDRESSED, pattern

_LONGEST = 34
_PLOT = (cues.DEATH, cues.UPHEAVAL, cues.TERMS, cues.NEWCOMER)
_OMINOUS = pattern(r"\b(?:creatures?|beasts?|strangers?|riders?)\b")
_NO_SUBJECT = pattern(r"^(?:see|hear|watch|look|some sort|like|with|which|where|\w+ing|(?:the )?\w+ of them)\b")
# A pronoun so early has nothing in the sentence to stand for.
_POINTS_BACK = pattern(r"^(?:\S+ ){0,4}(?:it|its|he|his|him|she|her|them)\b")
_LEANS = pattern(r"(?:(?:tonight|now|then|and|but|(?:for|at|in|by) \w+),? )?(?:he|she|it|they|his|her|its|that)\b")
_AMBIENT = pattern(r"\b(?:can (?:hear|smell)|(?:sound|smell|whiff|scent)s? of)\b|\bthere\.$")
_RUNS_ON = pattern(r"\b(?:see|watch|hear|notice) (?:it|he|she|they) \w+s\b|\bthat are (?:\w+ly )?\w+ing\b")


def stands_alone(sentence: Sentence, text: str, *, is_solo: bool) -> bool:
    """With a party of one, "you" is plain."""
    if sentence.voice is Voice.OTHER:
        # With no speaker, "I" is nobody.
        return bool(sentence.speaker or ADDRESSED.search(text)) and not cues.LEANING.match(text)
    if sentence.voice is not Voice.NARRATOR:
        return True
    faults = (cues.LEANING, cues.SELF, _NO_SUBJECT, _POINTS_BACK, _AMBIENT, _RUNS_ON, *[ADDRESSED] * (not is_solo))
    is_plot = any(cue.search(text) for cue in _PLOT) or bool(cues.ENTRANCE.search(text) and _OMINOUS.search(text))
    return is_plot and len(text.split()) <= _LONGEST and not any(each.search(text) for each in faults)


def is_trivial(sentence: Sentence) -> bool:
    """In notes: a remark or a gesture that turns no plot, or narration that means nothing without what came before."""
    if sentence.voice in (Voice.CANON, Voice.ENGINE):
        return False
    if sentence.voice is Voice.NARRATOR:
        is_plot = any(cue.search(sentence.text) for cue in _PLOT)
        return not is_plot and bool(_LEANS.match(sentence.text))
    return not any(cue.search(sentence.text) for cue in _PLOT) or bool(cues.LEANING.match(sentence.text))
