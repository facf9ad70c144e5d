"""The stretch of a hit that best shows why it was found, cut into what matched and what did not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from graph.errors import ErrorCode, refusal
from graph.search.terms import UNSPACED, index_words, stems_of
from nlp.stems import stem

SHORTEST, LONGEST = 20, 2_000

_TOKEN = regex.compile(
    rf"[{UNSPACED}][\p{{M}}\uff9e\uff9f]*|\p{{N}}+|[\p{{L}}--[{UNSPACED}]](?:[[\p{{L}}\p{{M}}\p{{Cf}}]--[{UNSPACED}]]|['’](?!s\b)(?=\p{{L}}))*",
    regex.V1,
)
_SPACE = regex.compile(r"\s+")
# How far a cut may move to fall between words.
_LONGEST_WORD = 20


@dataclass(frozen=True)
class Sought:
    """What a search looked for: terms of one word or several, and the beginning of a word."""

    terms: tuple[str, ...] = ()
    fragment: str = ""


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    term: str


@dataclass(frozen=True)
class Snippet:
    # Each with whether it matched. Together they are one unaltered stretch of the text.
    parts: list[tuple[str, bool]]
    cut_before: bool
    cut_after: bool


def spans_in(text: str, sought: Sought) -> list[Span]:
    """In order. They may overlap."""
    tokens = [(found, index_words(found[0])) for found in _TOKEN.finditer(text)]
    stems = [stem(word) for _, word in tokens]

    def spans() -> Iterator[Span]:
        for term in sought.terms:
            opening, *rest = [stems_of(word) for word in term.split()]
            for at in range(len(tokens) - len(rest)):
                if stems[at] in opening and all(stems[at + step] in each for step, each in enumerate(rest, 1)):
                    yield Span(tokens[at][0].start(), tokens[at + len(rest)][0].end(), term)
        for found, word in tokens if sought.fragment else ():
            if word.startswith(sought.fragment):
                yield Span(*found.span(), sought.fragment)

    return sorted(spans(), key=lambda span: (span.start, span.end))


def snippet_of(text: str, sought: Sought, length: int) -> Snippet:
    if not SHORTEST <= length <= LONGEST:
        raise refusal(ErrorCode.INVALID, f"A snippet has from {SHORTEST} to {LONGEST:,} characters.", "length")
    spans = spans_in(text, sought)
    start, end = _window(text, _densest(spans, length), length)
    edges = [start]
    for span in spans:
        if span.start < end and span.end > start:
            if len(edges) > 1 and (span.start <= edges[-1] or text[edges[-1] : span.start] == " "):
                edges[-1] = max(edges[-1], min(span.end, end))
            else:
                edges += [max(span.start, start), min(span.end, end)]
    parts = [
        (text[left:right], at % 2 == 1) for at, (left, right) in enumerate(pairwise([*edges, end])) if left < right
    ]
    return Snippet(parts, start > 0, end < len(text))


def _densest(spans: Sequence[Span], length: int) -> tuple[int, int]:
    """The first stretch with the most different terms. One that the text has seldom counts for a little more."""
    often = Counter(span.term for span in spans)
    within: Counter[str] = Counter()
    best, most, first = (0, 0), 0.0, 0
    for at, span in enumerate(spans):
        within[span.term] += 1
        while first < at and (span.end - spans[first].start > length or within[spans[first].term] > 1):
            within[spans[first].term] -= 1
            first += 1
        worth = sum(1 + 1 / often[term] for term, count in within.items() if count)
        if worth > most:
            best, most = (spans[first].start, min(span.end, spans[first].start + length)), worth
    return best


def _window(text: str, kept: tuple[int, int], length: int) -> tuple[int, int]:
    """Around a stretch, with more of what follows than of what leads up to it."""
    start = max(0, min(kept[0] - (length - kept[1] + kept[0]) // 3, len(text) - length))
    if kept[1] <= length * 2 // 3:
        start = 0
    end = min(len(text), start + length)
    if start > 0 and (gap := _SPACE.search(text, start - 1, min(kept[0], start + _LONGEST_WORD))):
        start = gap.end()
    if end < len(text) and (gaps := list(_SPACE.finditer(text, max(kept[1], start + 1, end - _LONGEST_WORD), end + 1))):
        end = gaps[-1].start()
    return start, end
