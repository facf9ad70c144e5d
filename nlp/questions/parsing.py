"""From a question's text to its readings."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

import regex

from nlp.questions.grammar import LISTS, PATTERNS
from nlp.questions.readings import Dating, Form, Question, Reading, Span, Tense, Wanted
from nlp.questions.words import (
    ARTICLES,
    ASKING,
    AUXILIARIES,
    GRAMMAR,
    PREPOSITIONS,
    Token,
    is_past,
    tokens_of,
    word_set,
)

MOST_WORDS = 40
_MOST_READINGS = 300
_LONGEST = {"x": 12, "y": 12, "p": 6, "n": 2, "r": 1, "q": MOST_WORDS}
_LONGEST_TIME = 8

_COURTESY = regex.compile(
    r"""^(?:\W*(?:please|so|and|ok|okay|hey
    |(?:can|could|would|will)\ you(?=\ (?:please\ )?(?:tell|remind|say|desc|list))
    |do\ (?:you|we)\ know|i\ wonder|i(?:\ want|\ need|['’]d\ like|\ would\ like)\ to\ know|(?:tell|remind)\ (?:me|us)
    )\b(?![-'’]))+\W*|\W+please\W*$""",
    regex.I | regex.X,
)
_FILLERS = word_set(
    """now currently presently today nowadays still exactly actually really again current recently lately anyway
    ever even"""
)
_FORMER = word_set("formerly previously former previous originally earlier once")
_LONG_FILLERS = regex.compile(r"\b(?:right now|at the moment|at present|these days|on earth)\b")
_LONG_FORMER = regex.compile(r"\b(?:used? to|in the past|before(?: that)?(?=\W*$))\b")
_WANTED = {"who": Wanted.WHO, "whose": Wanted.WHO, "where": Wanted.WHERE, "when": Wanted.WHEN, "why": Wanted.WHY}
_BEFORE_A_TIME = regex.compile(r"\b(as of|on|at|in|during|by|before|after|since) ", regex.I)
_BARE_TIME = regex.compile(r"\b(?:yesterday|today|\w+ \w+ ago)(?=\W*$)", regex.I)


class _Words(NamedTuple):
    choices: tuple[tuple[str, ...], ...]


class _Rule(NamedTuple):
    form: Form
    parts: tuple[_Words | str, ...]
    meaning: str


def _part(text: str) -> _Words | str:
    if text.startswith("{"):
        return text[1]
    choices = (word for each in text.removesuffix("?").split("|") for word in LISTS.get(each, each).split("|"))
    return _Words((*(tuple(each.split("_")) for each in choices), *[()] * text.endswith("?")))


@cache
def _rules() -> list[_Rule]:
    lines = ((form, *line.partition(">")) for form, text in PATTERNS.items() for line in text.strip().splitlines())
    return [_Rule(form, tuple(map(_part, pattern.split())), meaning.strip()) for form, pattern, _, meaning in lines]


def parse(text: str) -> Question:
    text = _COURTESY.sub("", text)
    tokens, is_former = _telling(text)
    words = [token.word for token in tokens]
    tense = Tense.FORMER if is_former else Tense.PAST if _is_past(tokens, text) else Tense.PRESENT
    if len(tokens) > MOST_WORDS:
        return Question(tuple(tokens[:MOST_WORDS]), _wanted(words), tense, (), ())
    spans = {
        (start, end): Span(start, end, text[tokens[start].start : tokens[end - 1].end])
        for start in range(len(tokens))
        for end in range(start + 1, min(start + _LONGEST["x"], len(tokens)) + 1)
        if _may_be_a_name(tokens[start:end], is_first=start == 0)
    }
    found = (
        _reading(rule, slots, tokens, spans, text)
        for rule in _rules()
        for slots in _matches(rule.parts, 0, tokens, spans, {})
    )
    readings = tuple(dict.fromkeys(islice(found, _MOST_READINGS)))
    return Question(tuple(tokens), _wanted(words), tense, tuple(spans.values()), readings)


def datings(text: str) -> Iterator[Dating]:
    """The phrases at either end that could be times, longest first. Only a universe's calendar can tell."""
    text = text.strip().rstrip("?.! ")
    for lead in _BEFORE_A_TIME.finditer(text):
        time, rest = text[lead.end() :], text[: lead.start()]
        if lead.start() == 0:
            asking = regex.search(rf"\b(?:{'|'.join(sorted(ASKING | AUXILIARIES))})\b", time, regex.I)
            time, rest = (time[: asking.start()], time[asking.start() :]) if asking else ("", "")
        if rest and 0 < len(time.split()) <= _LONGEST_TIME:
            yield Dating(lead[1].lower(), time.strip(", "), rest.strip(", "))
    if bare := _BARE_TIME.search(text):
        yield Dating("on", bare[0].lower(), text[: bare.start()])


def _telling(text: str) -> tuple[list[Token], bool]:
    """Without the words that only stress or date the question, and whether any says "formerly"."""
    former = [found.span() for found in _LONG_FORMER.finditer(text)]
    idle = [*former, *(found.span() for found in _LONG_FILLERS.finditer(text))]
    tokens = [each for each in tokens_of(text) if each.word not in (",", ";", ":")]
    former += [each[1:3] for each in tokens if each.word in _FORMER and not each.is_capitalised]
    kept = [
        each
        for each in tokens
        if (each.is_capitalised or each.word not in _FILLERS)
        and not any(start <= each.start < end for start, end in (*idle, *former))
    ]
    if kept and kept[-1].word in ("session", "scene"):  # "The previous session" is no former session.
        return tokens, False
    if len(kept) > 1 and kept[0].word in AUXILIARIES and kept[1].word == "not":  # "Isn't he" asks whether he is.
        del kept[1]
    if kept and kept[0].word in ("if", "whether"):
        kept = kept[1:]
    return kept, bool(former)


def _is_past(tokens: Sequence[Token], text: str) -> bool:
    verbs = [each.word for each in tokens if each.word in AUXILIARIES][:1] or [each.word for each in tokens[1:3]]
    return any(map(is_past, verbs)) or bool(regex.search(r"\b(?:ever|been)\b", text))


def _wanted(words: Sequence[str]) -> Wanted:
    if words and words[0] in AUXILIARIES | {"can", "will"}:
        return Wanted.WHO if words[1:2] in (["anyone"], ["anybody"], ["someone"]) else Wanted.WHETHER
    at = next((at for at, word in enumerate(words[:2]) if word in ASKING), None)
    if at is None:
        return Wanted.WHAT
    asking, following = words[at], "".join(words[at + 1 : at + 2])
    if (asking, following) in (("what", "year"), ("what", "day"), ("what", "date"), ("how", "long")):
        return Wanted.WHEN
    if asking == "how":
        return Wanted.HOW_MANY if following in ("many", "much") else Wanted.HOW
    return _WANTED.get(asking, Wanted.WHAT)


def _may_be_a_name(tokens: Sequence[Token], *, is_first: bool) -> bool:
    first, last = tokens[0], tokens[-1]
    if len(tokens) == 1:
        return first.word not in GRAMMAR - {"will", "my"} or (first.is_capitalised and not is_first)
    opens = first.word not in GRAMMAR or first.word in ("the", "a", "an", "will", "my")
    return (opens or (first.is_capitalised and not is_first)) and (last.word not in GRAMMAR or last.is_capitalised)


_Slots = dict[str, tuple[int, int]]


def _matches(
    parts: Sequence[_Words | str],
    at: int,
    tokens: Sequence[Token],
    spans: Mapping[tuple[int, int], Span],
    slots: _Slots,
) -> Iterator[_Slots]:
    if not parts:
        if at == len(tokens) and not _splits_a_name(slots, tokens):
            yield slots
        return
    part, rest = parts[0], parts[1:]
    if isinstance(part, _Words):
        for choice in part.choices:
            if tuple(each.word for each in tokens[at : at + len(choice)]) == choice:
                yield from _matches(rest, at + len(choice), tokens, spans, slots)
        return
    for end in range(at + 1, min(at + _LONGEST[part], len(tokens)) + 1):
        if (at, end) in spans if part in "xy" else _fills(part, [each.word for each in tokens[at:end]]):
            yield from _matches(rest, end, tokens, spans, slots | {part: (at, end)})


def _fills(slot: str, words: Sequence[str]) -> bool:
    if slot == "r":
        return words[0] in PREPOSITIONS
    return GRAMMAR.isdisjoint(words) if slot == "n" else words[-1] not in ARTICLES


def _splits_a_name(slots: _Slots, tokens: Sequence[Token]) -> bool:
    """ "Aegon III" is not Aegon and a phrase."""
    if "p" not in slots or all(each.is_capitalised for each in tokens):
        return False
    start, end = slots["p"]
    return any(
        (name[1] == start and tokens[start].is_capitalised) or (name[0] == end and tokens[end - 1].is_capitalised)
        for name in (slots[each] for each in "xy" if each in slots)
    )


def _reading(
    rule: _Rule, slots: _Slots, tokens: Sequence[Token], spans: Mapping[tuple[int, int], Span], text: str
) -> Reading:
    said = {slot: " ".join(each.word for each in tokens[start:end]) for slot, (start, end) in slots.items()}
    names = tuple(spans[slots[each]] for each in "xy" if each in slots)
    if "q" in slots:
        inner = text[tokens[slots["q"][0]].start : tokens[-1].end]
        return Reading(rule.form, names, inner=(rule.meaning or "{q}").format(q=inner))
    phrase = rule.meaning.format_map(said) if rule.meaning else said.get("p", "")
    return Reading(rule.form, names, tuple(phrase.split()), tuple(said.get("n", "").split()))


def as_question(clause: str) -> str:
    """What follows "knows that", in the form that asks it: "the king is dead" as "is the king dead"."""
    tokens = tokens_of(clause)
    if tokens and tokens[0].word in ASKING | {"about"}:
        return clause
    if verb := next((each for each in tokens if each.word in AUXILIARIES), None):
        return f"{verb.word} {clause[: verb.start]}{clause[verb.end :]}"
    return f"{'did' if any(is_past(each.word) for each in tokens) else 'does'} {clause}"
