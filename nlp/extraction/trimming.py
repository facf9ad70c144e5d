"""Shorter forms of a phrase, for when the whole of it leans on the page around it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from nlp.extraction.scenes import tidied

if TYPE_CHECKING:
    from spacy.tokens import Token

_ESSENTIAL = ("dobj", "attr", "acomp", "oprd", "dative", "agent", "prt", "xcomp", "ccomp")
# Cutting these off would change what the rest says.
_BINDING = ("of", "than", "as", "to", "for", "except", "but", "without", "like", "until", "only", "against", "into")


def shortened(words: Sequence[Token], head: Token) -> Iterator[list[Token]]:
    """The words, and then without each afterthought in turn, from the last."""
    words = tidied(words)
    yield words
    kept = max((each.i for each in head.rights if each.dep_ in _ESSENTIAL and each in words), default=head.i)
    cuts = {each.left_edge.i for each in words if each.left_edge.i > kept and _is_afterthought(each, head)}
    for cut in sorted(cuts, reverse=True):
        yield tidied(each for each in words if each.i < cut)


def _is_afterthought(token: Token, head: Token) -> bool:
    edge = token.left_edge
    is_set_off = edge.i > 0 and edge.nbor(-1).text in (",", "—", "(")
    if token.dep_ in ("advcl", "relcl", "acl", "appos"):
        is_indefinite = token.head.left_edge.lower_ in ("a", "an")
        return is_set_off or is_indefinite or token.dep_ == "appos" or (token.dep_ == "advcl" and token.head == head)
    if token.dep_ == "conj":
        return token.head.head == head
    is_adjunct = token.dep_ in ("prep", "advmod", "npadvmod") and (is_set_off or token.lower_ not in _BINDING)
    return is_adjunct and (token.head == head or (token.head.head == head and token.head.pos_ != "ADP"))
