"""Where a run of capitalised words begins and ends."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.usage import Usage, is_capitalised, opens

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_OWNING = ("'s", "’s")


def runs(sentence: Span, usage: Usage) -> Iterator[Span]:
    doc, end = sentence.doc, sentence.start
    for first in sentence:
        if first.i < end or not is_capitalised(first) or _is_function_word(first):
            continue
        end = first.i + 1
        while step := _continuation(doc[first.i : end], doc[end : min(end + 4, sentence.end)], usage):
            end += step
        yield _without_office(doc[first.i : end], usage)


def _is_function_word(token: Token) -> bool:
    if token.lower_ in cues.ARCHAIC or token.lower_ in cues.GREETINGS or token.lower_ == "the":
        return True
    if not token.is_stop or token.pos_ == "PROPN":
        return False
    return opens(token) or token.pos_ not in ("NOUN", "NUM", "ADJ", "AUX")


def _continuation(run: Span, ahead: Span, usage: Usage) -> int:
    """How many of the next tokens belong to the same name."""
    if not len(ahead) or len(run) > 20:
        return 0
    last = run[-1]
    if len(ahead) > 1 and ahead[0].text == "-" and not last.whitespace_ and ahead[1].is_lower:
        # "Orm-born" is about Orm.
        return 0 if ahead[1].pos_ in ("VERB", "ADJ") or ahead[1].is_stop else 2
    size = next((at for at, token in enumerate(ahead[:3]) if is_capitalised(token)), None)
    if size is None or (ahead[size].is_stop and ahead[size].pos_ not in ("PROPN", "NOUN", "NUM", "ADJ")):
        return 0
    link = " ".join(token.text for token in ahead[:size])
    if not size:
        return 0 if _begins_another(run, ahead[0]) else 1
    if link in cues.PARTICLES or (link == "-" and not last.whitespace_):
        return size + 1
    if link == "." and (last.lower_ in cues.TITLES or last.lower_ in cues.PLACE_PREFIXES) and len(last) < 6:
        return size + 1
    return size + 1 if _is_linked(run, link, ahead[size:], usage) else 0


def _begins_another(run: Span, token: Token) -> bool:
    """As in "To the Miller Ansa said nothing" or "In Orm Mr. Roe was king"."""
    last = run[-1]
    if last.lower_.rstrip(".") in cues.TITLES:
        return False
    is_place = cues.kind_of_noun(last.lower_) == "LOCATION" and len(run) > 1
    if token.lower_.rstrip(".") in cues.COURTESIES or (is_place and token.lower_ in cues.PEERAGES):
        return True
    if last.lower_ in cues.MONTH_NAMES and len(run) == 1 and run.start and last.nbor(-1).lower_ in ("in", "of"):
        return True
    # A name that was the object of a preposition would otherwise have its head further on.
    return last.dep_ == "pobj" and last.head.i < run.start and token.dep_ in ("nsubj", "nsubjpass", "compound")


def _is_linked(run: Span, link: str, rest: Span, usage: Usage) -> bool:
    has_article = run.start > 0 and run[0].nbor(-1).lower_ == "the"
    is_last = len(rest) == 1 or not is_capitalised(rest[1])
    if link in ("of", "of the") and "of" not in run.text.split():
        if cues.kind_of_noun(run[-1].lower_):
            return has_article or len(run) == 1
        return has_article and all(usage.is_common(token.text) for token in run)
    if link == "the" and is_last and not has_article:
        return rest[0].lower_ in cues.ORDINALS or _is_byname(run, rest[0], usage)
    if link in _OWNING and len(run) == 1 and run[0].lower_ in cues.ROYAL_TITLES and not has_article:
        return True  # A street or a town, since the monarch would have an article.
    if link in _OWNING and (kind := cues.kind_of_noun(rest[0].lower_)):
        if has_article:
            return all(usage.is_common(token.text) for token in run)
        return kind == "LOCATION" and len(run) <= 2 and run[0].lower_.rstrip(".") not in cues.TITLES
    return False


def _is_byname(run: Span, word: Token, usage: Usage) -> bool:
    """As in "Ansa the Bold", and not "gave Ansa the Crown"."""
    is_quality = not usage.is_only_a_noun(word.text) and not cues.kind_of_noun(word.lower_)
    is_apart = word.dep_ in ("dobj", "nsubj") and run.root.dep_ in ("dative", "pobj")
    is_name = not (opens(run[0]) and run[0].pos_ != "PROPN" and usage.is_common(run[0].text))
    describes = word.dep_ in ("amod", "compound") and word.head.tag_ in ("NN", "NNS") and word.head.dep_ != "ROOT"
    return is_quality and is_name and not is_apart and not describes


def _without_office(run: Span, usage: Usage) -> Span:
    """ "Ansa is Queen of Orm" names a person and a place, not a second person."""
    link = next((at for at, token in enumerate(run) if token.text == "of"), 0)
    is_office = link and cues.kind_of_noun(run[link - 1].lower_) == "CHARACTER"
    if is_office and run.root.dep_ in ("attr", "appos") and not usage.is_common(run[-1].text):
        return run[link + 1 + (run[link + 1].text == "the") :]
    return run
