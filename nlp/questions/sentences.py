"""Whether a sentence says what a question asks: the same words, in the same roles, and not hedged or denied."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import regex

from nlp.questions.readings import Question, Span, Wanted
from nlp.questions.senses import alike
from nlp.questions.words import (
    ARTICLES,
    ASKING,
    AUXILIARIES,
    BE,
    DO,
    GRAMMAR,
    HAVE,
    NEGATIONS,
    OWNING,
    PREPOSITIONS,
    content,
    is_past,
    stem,
    word_set,
    words_of,
)

# A name is one word: this mark, then the key that the caller gave it.
_NAME = "@"
_HEDGES = NEGATIONS | word_set(
    """if unless whether would could might may perhaps maybe supposedly allegedly reportedly rumoured rumored rumour
    rumours said say says claim claims claimed believe believes believed think thinks thought pretends pretended almost
    nearly denies denied dreamt dreamed suspects suspected"""
)
_HEARSAY = regex.compile(r"\b(?:or so|according to|it is said|rumou?r\w*|supposedly|allegedly|legend has it)\b")
_MODALS = word_set("can will must shall should")
_MAKING = ("made", "cast", "forged", "built", "carved", "woven")
_ADVERBS = word_set("also once first then now still only just later often always soon already long")
_POINTERS = word_set("his her its their this that these those")
_PLACING = word_set("in at on inside within near under beneath behind beside into across along above below outside")
_NUMBER = regex.compile(
    r"\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+(?:teen|ty)|hundreds?|thousands?|dozens?"
)
_TIME = regex.compile(
    r"\b(?:(?:in|on|since) (?:the year |year )?\d{2,}|ago|during|every|\w+days|(?:at|by) (?:night|dawn|dusk|noon))\b"
)
_REASON = regex.compile(r"\b(?:because|so that|so as to|in order to|for fear|out of|due to)\b|, to\b")
_MEANS = word_set("by with through using")
_MOST_MODIFIERS = 2


@dataclass(frozen=True)
class Gist:
    """A question as the sentence that would answer it."""

    wanted: Wanted
    terms: tuple[str, ...]
    # Whether what is wanted would stand before them all, and whether they follow a form of "be".
    is_subject: bool
    with_be: bool
    # The sort of thing that is wanted, which must stand somewhere in the sentence.
    noun: tuple[str, ...] = ()
    # "Can" or "will", which the sentence must have if and only if the question has.
    modals: frozenset[str] = frozenset()

    @property
    def stems(self) -> frozenset[str]:
        return content((*self.terms, *self.noun))


def gist_of(question: Question, names: Mapping[Span, str]) -> Gist:
    words = question.words
    for span in sorted(names, reverse=True):
        words[span.start : span.end] = [_NAME + names[span]]
    trailing = [words.pop(0)] if len(words) > 1 and words[0] in PREPOSITIONS and words[1] in ASKING else []
    asking = words.pop(0) if words and words[0] in ASKING else ""
    if words and (question.wanted is Wanted.HOW_MANY or (question.wanted is Wanted.WHEN and asking != "when")):
        del words[0]
    verb = next((at for at, word in enumerate(words[:3]) if word in AUXILIARIES), None)
    noun = words[:verb] if verb and asking in ("what", "which", "how") else []
    auxiliary = words[verb] if verb is not None and (noun or not verb) else ""
    if auxiliary in HAVE and not any(map(is_past, words[len(noun) + 1 :])):  # "Who has it" has no other verb.
        auxiliary = ""
    rest = words[len(noun) + bool(auxiliary) :]
    is_subject = question.wanted in (Wanted.WHO, Wanted.WHAT) and auxiliary not in DO
    is_subject &= not (auxiliary and rest and (rest[0].startswith(_NAME) or rest[-1] in PREPOSITIONS))
    terms = tuple(word for word in (*rest, *trailing) if word not in ARTICLES | BE | _MODALS | {"there"})
    is_under_way = any(term.endswith("ing") and stem(term) != term for term in terms[: 1 if is_subject else 2])
    with_be = auxiliary in BE and not is_under_way
    return Gist(question.wanted, terms, is_subject, with_be, tuple(noun), _MODALS.intersection(rest))


def marked(sentence: str, names: Mapping[str, Sequence[str]]) -> list[str]:
    """Its words, with each spelling of a name as that name's key."""
    words = words_of(sentence)
    spelt = [(_bare(words_of(each)), key) for key, its in names.items() for each in its]
    for spelling, key in sorted(spelt, key=lambda each: -len(each[0])):
        for at in range(len(words) if spelling else 0):
            if words[at : at + len(spelling)] == spelling:
                words[at : at + len(spelling)] = [_NAME + key]
    return words


def _bare(name: list[str]) -> list[str]:
    return name[1:] if len(name) > 1 and name[0] in ARTICLES else name


def has_name(words: Sequence[str], key: str) -> bool:
    return _NAME + key in words


def answers(gist: Gist, words: Sequence[str], *, is_dated: bool = False) -> bool:
    if not gist.stems or _HEARSAY.search(" ".join(words)) or not content(gist.noun) <= content(words):
        return False
    return any(
        _HEDGES.intersection(words[: places[-1]]) <= set(each.terms)
        and _MODALS.intersection(words[: places[-1]]) == gist.modals
        and _has_the_voice(each, words, places)
        and _has_what_is_wanted(each, words, places, is_dated)
        for each in _rephrased(gist)
        for start in range(len(words))
        for places in _aligned(each.terms, words, [start])
        if _is_same(each.terms[0], words[start])
    )


def _rephrased(gist: Gist) -> Iterator[Gist]:
    yield gist
    terms = gist.terms
    if gist.is_subject and not gist.with_be and len(terms) > 1:
        yield replace(gist, terms=(*terms[1:], terms[0], "by"), is_subject=False, with_be=True)
    if gist.with_be and len(terms) == 3 and terms[2] == "by":
        yield replace(gist, terms=(terms[1], terms[0]), is_subject=True, with_be=False)
    if gist.wanted is Wanted.WHETHER and not gist.with_be and len(terms) == 3:
        yield replace(gist, terms=(terms[2], terms[1], "by", terms[0]), with_be=True)
    if terms[-2:] in (("made", "of"), ("made", "from")):
        yield from (replace(gist, terms=(*terms[:-2], verb, of)) for verb in _MAKING for of in ("of", "from"))
    if gist.with_be and terms[1:2] == (OWNING,):
        yield replace(gist, terms=(*terms[2:], "of", terms[0]))
    if gist.with_be and terms[-2:-1] == ("of",):
        yield replace(gist, terms=(terms[-1], OWNING, *terms[:-2]))


def _is_same(term: str, word: str) -> bool:
    if term.startswith(_NAME) or term in GRAMMAR:
        return term == word or {term, word} <= {"in", "at"} or {term, word} <= HAVE or {term, word} <= _POINTERS
    return stem(word) in alike(term)


def _aligned(terms: Sequence[str], words: Sequence[str], places: list[int]) -> Iterator[list[int]]:
    if len(places) == len(terms):
        # "Killed the king's dog" did not kill the king.
        if words[places[-1] + 1 : places[-1] + 2] != [OWNING]:
            yield places
        return
    for at in range(places[-1] + 1, len(words)):
        if _is_same(terms[len(places)], words[at]) and _may_skip(words, places[-1], at):
            yield from _aligned(terms, words, [*places, at])


def _may_skip(words: Sequence[str], last: int, to: int) -> bool:
    between = words[last + 1 : to]
    is_the_subject = all(word in ARTICLES for word in words[:last])
    if (
        is_the_subject
        and between
        and between[0] != OWNING
        and (between[-1] == "and" or between[0] == between[-1] == ",")
    ):
        return len(between) > 1
    left = [
        word
        for word in between
        if word not in ARTICLES | AUXILIARIES | _MODALS | _ADVERBS | _POINTERS and word[-2:] != "ly"
    ]
    if any(word in GRAMMAR or not word[0].isalnum() for word in left):
        return False
    # Only a noun has modifiers before it, and it follows a name only after "is a".
    is_noun = words[to] not in PREPOSITIONS and (
        not words[last].startswith(_NAME) or (not BE.isdisjoint(between[:1]) and not ARTICLES.isdisjoint(between[1:2]))
    )
    return len(left) <= (_MOST_MODIFIERS if is_noun else 0)


def _has_the_voice(gist: Gist, words: Sequence[str], places: Sequence[int]) -> bool:
    verb = next((at for at in places if is_past(words[at]) and at and words[at - 1] not in ARTICLES), None)
    if verb is None:
        return True
    before = [word for word in words[:verb] if word not in _ADVERBS and word[-2:] != "ly"]
    return (bool(before) and before[-1] in BE) == gist.with_be


def _has_what_is_wanted(gist: Gist, words: Sequence[str], places: Sequence[int], is_dated: bool) -> bool:
    before = [word for word in words[: places[0]] if word not in ARTICLES]
    after = [word for word in words[places[-1] + 1 :] if word not in ARTICLES]
    if before[-1:] == [OWNING] or (before and before[-1] in PREPOSITIONS):
        return False
    match gist.wanted:
        case Wanted.WHETHER:
            return True
        case Wanted.WHEN:
            return is_dated or bool(_TIME.search(" ".join(after)))
        case Wanted.WHERE:
            return not _PLACING.isdisjoint(after[:1]) and not _TIME.match(" ".join(after))
        case Wanted.WHY:
            return bool(_REASON.search(" ".join(after))) or after[:1] == ["to"]
        case Wanted.HOW:
            return not _MEANS.isdisjoint(after[:1]) and not _TIME.match(" ".join(after))
        case Wanted.HOW_MANY:
            counted = content(gist.noun or gist.terms[:1])
            return any(
                _NUMBER.fullmatch(word) and counted & content(words[at : at + 3]) for at, word in enumerate(words)
            )
    if gist.with_be and gist.terms[-1] not in PREPOSITIONS and not any(is_past(words[at]) for at in places):
        return not BE.isdisjoint([*before[-1:], *after[:1]])
    if gist.is_subject:
        return any(word not in GRAMMAR for word in before)
    return bool(after) and after[0] not in PREPOSITIONS | {"and", ",", ";", ":"}
