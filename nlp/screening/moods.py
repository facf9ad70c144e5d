"""Which words of a sentence are denied, and which are only supposed."""

from collections.abc import Sequence
from enum import IntEnum

from nlp.questions.words import ASKING, AUXILIARIES, NEGATIONS, stem, word_set
from nlp.screening.ideas import says_something


class Mood(IntEnum):
    STATED = 0
    # Hearsay and guesses contradict nothing, but they put the thought in a hearer's head.
    HINTED = 1
    SUPPOSED = 2


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


JOINS = word_set(", ; : and but while because although though when until before after since whereas then")
# What follows these is taken for granted, even where they are denied or asked about: "nobody knows that".
_GRANTING = _stems(
    """know realise realize learn discover find guess suspect notice regret forget remember admit confess tell mention
    reveal hide hesitate doubt see hear aware only why how mean sorry secret idea say forgive believe"""
)
_SUPPOSING = word_set("if whether unless suppose supposing lest wonder wonders wondered wondering")
_HINTING = _stems(
    """perhaps maybe might may could would rumour rumor say claim believe think suspect whisper dream imagine pretend
    insist swear allegedly supposedly apparently probably fear hope story legend tale seem like almost nearly"""
)
_TRYING = _stems("try want wish threaten refuse fail offer hope attempt long ready about promise vow")
_ASKS = AUXILIARIES | word_set("can could would will should might")
_REACH = 3


def denials(words: Sequence[str]) -> list[bool]:
    found, reach = [], 0
    for at, word in enumerate(words):
        if word in JOINS or word in ("that", "who"):
            reach = 0
        found.append(reach > 0)
        if word in NEGATIONS or stem(word) in ("deny", "deni") or word in ("hardly", "innocent"):
            # "Wasn't it Mira?" expects a yes.
            reach = 0 if at == 1 and words[0] in _ASKS else _REACH
        elif stem(word) in _GRANTING:
            reach = 0
        elif reach and says_something(word):
            reach -= 1
    return found


def moods(words: Sequence[str], is_question: bool) -> list[Mood]:
    found, is_supposed, is_hinted = [], False, is_question
    for at, word in enumerate(words):
        before, after = words[at - 1] if at else ",", words[at + 1] if words[at + 1 :] else ""
        if word in (",", ";", ":", "but"):
            is_supposed = False
        found.append(Mood.SUPPOSED if is_supposed else Mood.HINTED if is_hinted else Mood.STATED)
        # "Did she?" supposes, but "why did she?" and "she did, didn't she?" take it for granted.
        asks = is_question and word in _ASKS and before in (",", "but", "and", "so") and after != "not"
        if asks or word in _SUPPOSING or (after == "to" and stem(word) in _TRYING):
            is_supposed = is_hinted = True
        elif stem(word) in _GRANTING or (at and word in ASKING and word != "who"):
            is_supposed = is_supposed and stem(word) in (stem("believe"), stem("say"), "only")
        # "Says Tam" only tells who spoke.
        is_tag = at > 0 and before == "," and word in ("says", "said")
        is_hinted = is_hinted or (stem(word) in _HINTING and not is_tag) or (word, after) == ("as", "though")
    return found
