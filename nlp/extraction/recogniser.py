"""What spaCy's entity recogniser makes of a few mentions of each name. It knows the real world's places."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from nlp.extraction.mentions import Mention

if TYPE_CHECKING:
    from spacy.language import Language

_SAMPLES = 3
_REACH = 6


def sample_labels(spellings: Mapping[str, Sequence[Mention]], parser: Language) -> dict[str, Counter[str]]:
    """By name key, how often each label was given. No label at all counts as ""."""
    from spacy.tokens import Doc

    labels: dict[str, Counter[str]] = defaultdict(Counter)
    if not parser.has_pipe("ner"):
        return labels
    sample = [each for found in spellings.values() for each in _spread(found) if not each.known]
    windows = [_window(mention) for mention in sample]
    # Out of any sentence too, where only its memory of the word can guide it.
    alone = [found[0] for found in spellings.values() if not found[0].known]
    sample += alone
    windows += [slice(each.span.start, each.span.end) for each in alone]
    docs = (
        Doc(parser.vocab, [token.text for token in tokens], [bool(token.whitespace_) for token in tokens])
        for tokens in (mention.span.doc[window] for mention, window in zip(sample, windows, strict=True))
    )
    unneeded = [
        name for name, part in parser.pipeline if "ner" not in (name, *getattr(part, "listening_components", ()))
    ]
    for mention, window, doc in zip(sample, windows, parser.pipe(docs, batch_size=256, disable=unneeded), strict=True):
        label = doc[mention.span.end - 1 - window.start].ent_type_
        if len(doc) > len(mention.span) or label in ("PERSON", "GPE", "LOC"):
            labels[mention.key][label] += 1
    return labels


def _spread(mentions: Sequence[Mention]) -> Sequence[Mention]:
    return mentions[:: max(len(mentions) // _SAMPLES, 1)][:_SAMPLES]


def _window(mention: Mention) -> slice:
    span = mention.span
    return slice(max(span.start - _REACH, 0), span.end + _REACH)
