"""The nouns that stand beside a name to say what it is, as against those that share a list with it.

The parser often hangs the two on different words, so their order counts for more than its labels.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_ARTICLES = ("the", "a", "an")
_LOOSE = ("appos", "conj", "npadvmod", "dep")
_REACH = 14


def beside(name: Span, *, is_spoken: bool) -> Iterator[Token]:
    """From "the cook, Ansa", "Ansa, a cook" and "a cook named Ansa"."""
    root, doc = name.root, name.doc
    if root.dep_ == "poss" or root.tag_ == "POS":
        return
    if (noun := _before(name)) is not None:
        has_comma = any(each.text == "," for each in doc[noun.i : name.start])
        is_owned = any(each.dep_ == "poss" for each in noun.lefts)
        # In speech, a name after a comma is mostly whoever is spoken to.
        is_introduced = is_owned or (noun.left_edge.lower_ in _ARTICLES and not (has_comma and is_spoken))
        if is_introduced and not (has_comma and _is_listed(noun, name[-1])):
            yield noun
    if root.dep_ == "oprd" and root.head.lemma_ in ("call", "name"):
        called = (each for each in reversed(list(doc[max(root.head.i - 2, 0) : root.head.i])) if each.pos_ == "NOUN")
        if root.head.dep_ != "ROOT" and not any(each.dep_ == "dobj" for each in root.head.rights):
            yield from list(called)[:1]
    if (noun := _after(name)) is not None:
        opener = noun.left_edge
        is_greeting = is_spoken and opener.lower_ not in _ARTICLES and opener.pos_ != "PROPN"
        is_described = any(each.lower_ in ("a", "an") or each.dep_ in ("poss", "prep") for each in noun.children)
        is_sure = is_described and noun.dep_ == "appos" and not any(each.dep_ == "cc" for each in noun.rights)
        # An office with no article, as in "Ansa, master of the Gull", is neither a greeting nor a second person.
        is_office = opener.dep_ not in ("det", "poss") and noun.tag_ == "NN" and _is_of_a_name(noun)
        if is_office or (not is_greeting and (is_sure or not _is_listed(root, noun))):
            yield noun


def _is_of_a_name(noun: Token) -> bool:
    return any(each.pos_ == "PROPN" for link in noun.rights if link.lower_ == "of" for each in link.rights)


def _before(name: Span) -> Token | None:
    earlier = reversed(list(name.doc[max(name.start - 3, name.sent.start) : name.start]))
    noun = next((each for each in earlier if each.text not in (",", "the") and each.pos_ != "ADJ"), None)
    if noun is None or noun.pos_ != "NOUN" or not noun.is_lower:
        return None
    if noun.i and noun.nbor(-1).text == ",":
        return None  # "Believe me, friend Tam."
    is_bound = name.root.dep_ == "appos" and name.root.head == noun
    return noun if is_bound or (name.root.dep_ in ("appos", "npadvmod") and noun.left_edge.lower_ == "the") else None


def _after(name: Span) -> Token | None:
    later = name.doc[name.end : min(name.end + _REACH, name.sent.end)]
    if not len(later) or later[0].text not in (",", "—", "(", "the"):
        return None
    start = name.end + (later[0].text != "the")
    nouns = (each for each in later if each.pos_ == "NOUN" and each.is_lower and each.left_edge.i == start)
    return next((each for each in nouns if each.dep_ in _LOOSE), None)


def _is_listed(first: Token, last: Token) -> bool:
    """Whether the two are items of a list, as in "Ansa, the cook, and I"."""
    doc = first.doc
    before = doc[max(first.left_edge.i - 2, first.sent.start) : first.left_edge.i]
    if len(before) == 2 and before[1].text == "," and before[0].pos_ in ("NOUN", "PROPN") and first.dep_ in _LOOSE:
        return True
    end = max((each.right_edge.i for each in last.rights if each.dep_ == "prep"), default=last.i)
    after = doc[end + 1 : last.sent.end][:3]
    if len(after) < 2 or after[0].text not in (",", "and", "or"):
        return False
    is_joined = any(each.lower_ in ("and", "or") and each.head.pos_ not in ("VERB", "AUX") for each in after[:2])
    return is_joined or after[1].pos_ == "PROPN" or (after[1].lower_ == "the" and after[-1].dep_ != "nsubj")
