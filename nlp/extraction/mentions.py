"""Stretches of text that may be names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import regex

from nlp.extraction import cues
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.runs import runs
from nlp.extraction.usage import Usage as Usage
from nlp.extraction.usage import is_capitalised, opens
from nlp.extraction.values import KnownEntity
from nlp.names import is_deixis, is_malformed, is_voice, name_key
from nlp.readers.passages import Role

if TYPE_CHECKING:
    from spacy.tokens import Span

_NUMERAL = regex.compile(r"[IVX]{2,}\.?|[VX]")
_NATIONAL = regex.compile(r"\p{Lu}\p{Ll}+(?:ish|ch|ots)(?:wo)?m[ae]n")
_INITIALS = regex.compile(r"(?:\p{Lu}\. ?)+")
_LONGEST_NAME = 9


@dataclass(frozen=True, eq=False)
class Mention:
    paragraph: Paragraph
    span: Span
    # Those in canon that have this name.
    known: tuple[KnownEntity, ...] = ()

    @cached_property
    def key(self) -> str:
        return name_key(self.span.text)

    @property
    def has_article(self) -> bool:
        return self.before == "the"

    @cached_property
    def before(self) -> str:
        """The word before the name and its adjectives."""
        earlier = reversed(list(self.span.doc[max(self.span.start - 4, 0) : self.span.start]))
        return next((token.lower_ for token in earlier if token.pos_ != "ADJ"), "")


def find_mentions(paragraphs: Sequence[Paragraph], usage: Usage) -> list[Mention]:
    """By their capitals alone, in the order of the text."""
    prose = [paragraph for paragraph in paragraphs if paragraph.block.role is not Role.HEADING]
    found = [(each, run) for each in prose for sentence in each.doc.sents for run in runs(sentence, usage)]
    attested = {name_key(run.text) for _, run in found if not opens(run[0])}
    mentions = []
    for paragraph, run in found:
        if opens(run[0]) and name_key(run.text) not in attested:
            run = _without_opener(paragraph, run, usage, attested)
        if len(run) and _may_be_name(run) and not _is_shouted(run, usage):
            mentions.append(Mention(paragraph, run))
    return mentions


def _without_opener(paragraph: Paragraph, run: Span, usage: Usage, attested: set[str]) -> Span:
    first, rest = run[0], run[1:]
    if run[-1].is_lower:
        return run[:0]
    if first.lower_.rstrip(".") in cues.TITLES or not usage.is_common(first.text):
        is_plain_word = len(run) == 1 and first.pos_ in ("INTJ", "ADV") and first.dep_ != "nsubj"
        return rest if is_plain_word else run
    if len(run) == 1:
        # A name that is also a word, such as Rose, gives itself away by having no article.
        acts = first.dep_ in ("nsubj", "nsubjpass", "poss") and first.doc[first.i + 1 : first.i + 2].text != ","
        is_name = first.tag_ == "NNP" and (acts or usage.is_only_a_noun(first.text)) and first.lower_ not in usage.lower
        is_name &= not (first.lower_.endswith("ing") and not usage.is_only_a_noun(first.text))
        return run if is_name or usage.upper[first.lower_] > usage.lower[first.lower_] else rest
    if run.end < paragraph.label and all(usage.is_common(token.text) for token in run):
        described = paragraph.doc[paragraph.label :][:4]
        is_heading = cues.kind_of_noun(run[-1].lower_) or any(map(cues.kind_of_noun, described.text.lower().split()))
        return run if is_heading and first.lower_ not in usage.lower else run[:0]
    if first.lower_.endswith("ing") and not usage.is_only_a_noun(first.text) and name_key(rest.text) in attested:
        return rest
    if first.pos_ in ("PROPN", "NOUN") and first.lower_ not in cues.NEVER_NAMES:
        if name_key(rest.text) not in attested or first.lower_ not in usage.lower:
            return run
    elif first.pos_ == "ADJ" and first.lower_ not in cues.EPITHETS and name_key(rest.text) not in attested:
        return run
    return next((run[at:] for at in range(1, len(run)) if is_capitalised(run[at])), run[:0])


def _is_shouted(run: Span, usage: Usage) -> bool:
    """Capitals throughout are emphasis, but for a lone unknown word: an acronym, or a ship in an old book."""
    if len(run) == 1 and run[0].is_upper:
        word = run[0].lower_
        return len(word) < 3 or word in usage.lower or (usage.is_common(word) and usage.upper[word] < 5)
    return run.text.isupper() or any(token.is_upper and len(token) > 4 for token in run)


def _is_a_verb(run: Span) -> bool:
    """As at the start of a line of verse, or in the title of a book."""
    return all(token.pos_ in ("VERB", "AUX") for token in run) and run.root.dep_ in ("advcl", "relcl", "xcomp", "acl")


def _may_be_name(run: Span) -> bool:
    text, words = run.text, name_key(run.text).split()
    if is_malformed(text) or is_voice(text) or is_deixis(text) or len(words) > _LONGEST_NAME or len(text) > 80:
        return False
    if len(text.rstrip(".")) < 2 or _is_a_verb(run) or run[0].pos_ == "INTJ" == run[-1].pos_:
        return False
    if _NUMERAL.fullmatch(run[0].text) or (len(run) == 1 and run[0].is_stop and run[0].pos_ != "PROPN"):
        return False
    if _NATIONAL.fullmatch(text) or _INITIALS.fullmatch(text):
        return False
    if text.lower() in cues.MONTH_NAMES:
        return run.root.dep_ in ("nsubj", "poss", "dobj") and run[0].ent_type_ != "DATE"
    return not all(word in cues.NEVER_NAMES or word in cues.EPITHETS for word in words)
