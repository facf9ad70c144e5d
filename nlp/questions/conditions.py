"""What a state or a sentence says of someone's life, and whether a value is so."""

from collections.abc import Sequence

import regex

from nlp.questions.senses import key_of
from nlp.questions.words import NEGATIONS, content, is_past, stem, word_set, words_of

_LIVING, _DEAD = word_set("alive living resurrected"), word_set("dead deceased killed slain murdered executed died")
# A state that says whether someone lives has one of these.
LIFE_WORDS = " ".join(sorted(_LIVING | _DEAD))
_YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}
_DOUBTS = word_set(
    "presumed believed thought rumoured rumored nearly almost half possibly maybe perhaps or feigning playing if as"
)
_OF_LIFE = {key_of(key) for key in ("condition", "fate", "life", "vitality", "life status", "vital status")}
_DIES = regex.compile(
    r"(?:the )?@\S+ (?:(?:is|are|lies) (?:now )?(?:dead|deceased)|(?:has |had )?(?:died|perished|passed away)|dies"
    r"|(?:is|was|were|has been) (?:killed|slain|murdered|executed|assassinated|beheaded))\b"
)
_WANTS = regex.compile(
    r"(?:the )?@\S+ (?:(?!'s|who|that)[^,]+ , and |\w+ly )?(?:(?:wants?|desires?|seeks?|craves?)\b"
    r"|(?:means?|plans?|intends?|hopes?|wish(?:es)?|aims?|longs?|plots?|vows?|strives?) (?:to|for)\b)"
)
_LIES = regex.compile(r"(?:the )?@\S+ (?:lies|lie|stands|sits|(?:is|are) (?:located|situated|found))\b")


def asks_of_life(phrase: Sequence[str]) -> bool | None:
    """True for "alive", False for "dead" or "die", and None for any other phrase."""
    said = " ".join(word for word in phrase if word not in ("been", "yet"))
    if said in ("alive", "living", "alive or dead", "dead or alive"):
        return True
    return False if said in ("dead", "deceased", "die", "died", "perish", "pass away") else None


def is_of_life(key: str) -> bool:
    return key_of(key) in _OF_LIFE


def life_in(key: str, value: str) -> bool | None:
    """Whether a state has its subject alive. None if it does not say."""
    named, said = [word for word in words_of(key) if word != "is"], words_of(value)
    if len(named) == 1 and named[0] in _LIVING | _DEAD:
        if (answer := _YES_OR_NO.get(" ".join(said))) is not None:
            return answer == (named[0] in _LIVING)
        return False if named[0] == "died" and any(map(str.isdigit, said)) else None
    if not is_of_life(key) or "?" in value or not (_DOUBTS | NEGATIONS).isdisjoint(said):
        return None
    # "Dead tired" is not dead.
    last = {
        word
        for word, following in zip(said, [*said[1:], ","], strict=True)
        if following in (",", ";", "by", "in", "and")
    }
    lives, is_dead = bool(last & (_LIVING | {"healthy"})), bool(last & _DEAD)
    return None if lives == is_dead else lives


def is_so(phrase: Sequence[str], key: str, value: str) -> bool | None:
    """Whether a state says "cracked" of its subject, by its value or by a key that is answered yes or no."""
    asked, said = content(phrase), words_of(value)
    if not asked or not NEGATIONS.isdisjoint(phrase):
        return None
    if asked == content(words_of(key)):
        return _YES_OR_NO.get(" ".join(said))
    is_plain = (_DOUBTS | NEGATIONS | {"former", "ex"}).isdisjoint(said)
    is_descriptive = is_of_life(key) or ((key.endswith("status") or key_of(key) & _DESCRIBING) and len(said) <= 3)
    return True if is_plain and is_descriptive and asked <= {stem(word) for word in said} else None


_DESCRIBING = key_of("occupation race gender class subclass title type alignment mood role rarity size personality")


def tells_of_death(words: Sequence[str]) -> bool:
    """Of the name that a marked sentence begins with, as in the next two."""
    return bool(_DIES.match(" ".join(words)))


def tells_of_a_wish(words: Sequence[str]) -> bool:
    return bool(_WANTS.match(" ".join(words)))


def tells_of_a_site(words: Sequence[str]) -> bool:
    return bool(_LIES.match(" ".join(words)))


def is_a_place(key: str) -> bool:
    """Whether "where is her ..." asks for the value itself. Of a brother, it asks where he is."""
    return key_of(key) <= key_of("home residence birthplace hometown headquarters hq base seat capital lair location")


def tells_of_a_rule(words: Sequence[str]) -> bool:
    """ "Only the key opens the gate" does not say that it was ever opened."""
    return not {"only", "always", "whoever", "whenever"}.isdisjoint(words) and not any(map(is_past, words))
