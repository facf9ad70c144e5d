"""What names that stand side by side say about each other."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from nlp.extraction import cues
from nlp.extraction.mentions import Mention

_ALSO = regex.compile(
    r"""(?:[,(—] ?|(?:, who )?(?:is|was) )?(?:(?:also|better|often|otherwise|commonly|usually) )?"""
    r"""(?:known as|nicknamed|alias|a\.?k\.?a\.?|(?<=\w )called|(?<=[,(] ?)called)(?: the)? ?["“'‘]?"""
)
_LISTED = frozenset({",", "and", "or", ", and", ", or"})


def listed_together(mentions: Sequence[Mention]) -> Iterator[tuple[str, str]]:
    """The keys of neighbours in a list, which are mostly of one kind."""
    for first, link, second in _links(mentions):
        is_address = first.paragraph.is_spoken(first.span[0]) and link == ","
        if link in _LISTED and not is_address and second.span.root.dep_ in ("conj", "appos"):
            yield first.key, second.key


def said_to_be_one(mentions: Sequence[Mention]) -> Iterator[tuple[str, str]]:
    """From "Ansa Roe, known as the Gull" and "Tobin Reed, Lord Orm, sat down"."""
    for first, link, second in _links(mentions):
        # In "the captain of the Gull, known as Red Tom" the second name is not the ship's.
        if first.span.root.dep_ == "pobj" and first.span.root.head.lower_ == "of":
            continue
        if _ALSO.fullmatch(link) or (link == "," and _is_a_peer(first, second)):
            yield first.key, second.key


def _is_a_peer(first: Mention, second: Mention) -> bool:
    title, *seat = second.key.split()
    after = second.span.doc[second.span.end : second.span.end + 2]
    is_list = any(token.dep_ == "cc" or token.pos_ == "PROPN" for token in after) or first.before in (",", "and")
    is_personal = len(first.span) > 1 and first.key.split()[0] not in cues.TITLES and not first.has_article
    return title in cues.PEERAGES and len(seat) == 1 and is_personal and not is_list


def _links(mentions: Sequence[Mention]) -> Iterator[tuple[Mention, str, Mention]]:
    for first, second in pairwise(mentions):
        if first.paragraph is second.paragraph and 0 < second.span.start - first.span.end < 9:
            yield first, first.span.doc[first.span.end : second.span.start].text, second
