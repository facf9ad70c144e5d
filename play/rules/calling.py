"""Which skill a player's sentence calls for.

Only a few known words may stand between the player and the verb. So “I don't climb”, “I could climb” and “I watch him
climb” call for nothing, with no list of the ways to say no.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from nlp.names import words
from play.rules.systems import GameRules

_LONGEST = 4_000
_QUOTED = re.compile(r"\"[^\"]*\"?|“[^”]*”?|«[^»]*»?|(?<!\w)['‘].*?(?:['’](?!\w)|$)", re.DOTALL)
_SENTENCE = re.compile(r"([^.!?;\n]+)([.!?;\n]*)")
_CLAUSE = re.compile(r"[,:—*]|\b(?:and|then|but|so)\b", re.IGNORECASE)
_PLAYER = frozenset({"i", "we", "ill", "im", "lets"})
_LEAD_IN = frozenset({
    *("try", "tries", "tried", "trying", "attempt", "attempts", "attempted", "attempting", "to", "will", "am", "are"),
    *("going", "want", "start", "starts", "begin", "begins", "decide", "now", "just", "also", "first", "again"),
})  # fmt: skip
_ALMOST = frozenset({"nearly", "hardly", "scarcely", "rarely", "usually", "normally"})
_SUPPOSING = frozenset({"if", "unless", "whether", "before", "until", "wish", "when", "should", "can", "could", "nor"})
_DENYING = frozenset({"not", "dont", "never", "cant", "cannot", "wont", "didnt", "refuse", "would", "could", "might"})
_SKIPPED = frozenset({"a", "an", "the", "this", "that", "my", "his", "her", "their", "its", "some"})


def called_for(rules: GameRules, sentence: str) -> str | None:
    """The first that it calls for; of several at one word, that with the longest phrase."""
    phrases = [(_phrase(verb), skill.name) for skill in rules.skills for verb in skill.verbs]
    for deed in _deeds(sentence[:_LONGEST]):
        found = [
            (len(rest), name)
            for (forms, rest), name in phrases
            if deed[0] in forms and tuple(deed[1 : 1 + len(rest)]) == rest
        ]
        if found:
            return max(found, key=lambda each: each[0])[1]
    return None


@lru_cache(maxsize=8_192)
def _phrase(text: str) -> tuple[frozenset[str], tuple[str, ...]]:
    verb, *rest = [each for each in words(text) if each not in _SKIPPED] or [""]
    stems = (verb, verb.removesuffix("e"), verb + verb[-1:], re.sub("y$", "i", verb))
    forms = {verb, f"{verb}s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))}
    return frozenset(forms), tuple(rest)


def _deeds(text: str) -> Iterator[list[str]]:
    """The words from each place where the verb of something that the player does may stand."""
    for sentence, stop in _SENTENCE.findall(_QUOTED.sub(",", text)):
        # A clause with no subject has that of the clause before, or at the start the player.
        is_players = True
        for clause in () if "?" in stop else _CLAUSE.split(sentence):
            said = [each for each in words(clause) if each not in _SKIPPED]
            subject = next((at for at, each in enumerate(said) if each in _PLAYER), None)
            if subject is not None:
                is_players, said = not _SUPPOSING & set(said[:subject]), said[subject + 1 :]
            elif _has_another_subject(clause):
                # Its capital may be only that of an order, as in “Climb walls”.
                yield from [said] if is_players and said == words(clause) else []
                is_players = False
            for at, word in enumerate(said if is_players else ()):
                yield said[at:]
                if not (word in _LEAD_IN or (word.endswith("ly") and word not in _ALMOST)):
                    is_players = word not in _DENYING or "but" in words(sentence)
                    break


def _has_another_subject(clause: str) -> bool:
    first, second, *_ = *words(clause), "", ""
    is_named = clause.lstrip()[:1].isupper() and second.endswith("s") and second not in _SKIPPED | {"across"}
    return first in _SKIPPED or first in ("he", "she", "they", "it", "you") or (is_named and not first.endswith("ly"))
