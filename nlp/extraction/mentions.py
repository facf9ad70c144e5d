"""Runs of capitalised words that may be names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import regex

from nlp.extraction import cues
from nlp.extraction.paragraphs import Paragraph
from nlp.names import is_deixis, is_malformed, is_voice, name_key
from nlp.readers.passages import Role

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Span, Token

_CAPITALISED = regex.compile(r"\p{Lu}[\p{L}\p{M}'’-]*\.?")
_CONTRACTION = regex.compile(r"^I[.'’]|['’](?:ll|d|ve|re|m|you)$")
_NUMERAL = regex.compile(r"[IVX]{2,}|[VX]")
_LONGEST_NAME = 9


@dataclass(frozen=True, eq=False)
class Mention:
    paragraph: Paragraph
    span: Span

    @property
    def key(self) -> str:
        return name_key(self.span.text)

    @property
    def has_article(self) -> bool:
        return self.before == "the"

    @property
    def before(self) -> str:
        """The word before the name and its adjectives."""
        earlier = reversed(list(self.span.doc[max(self.span.start - 4, 0) : self.span.start]))
        return next((token.lower_ for token in earlier if token.pos_ != "ADJ"), "")


class Usage:
    """How English and this source use a word, which is all there is to go by where a sentence begins."""

    def __init__(self, paragraphs: Sequence[Paragraph], parser: Language) -> None:
        self._dictionary = _dictionary(parser)
        tokens = [token for each in paragraphs if each.block.role is not Role.HEADING for token in each.doc]
        self.size = len(tokens)
        self.lower = Counter(token.text for token in tokens if token.is_lower)
        self.upper = Counter(token.lower_ for token in tokens if _is_capitalised(token) and not _opens(token))

    def is_common(self, word: str) -> bool:
        word = word.lower()
        stems = (
            word,
            *(word.removesuffix(end) + tail for end in ("s", "es", "ed", "ing") for tail in ("", "e")),
        )
        return word in self.lower or any(stem in self._dictionary for stem in stems[:2] + stems[3:])


@cache
def _dictionary(parser: Language) -> frozenset[str]:
    """The lemmatiser's word list. The vocabulary would not do: it grows with every text parsed."""
    lookups = getattr(dict(parser.pipeline).get("lemmatizer"), "lookups", None)
    index = lookups.get_table("lemma_index", {}) if lookups else {}
    return frozenset(word for words in index.values() for word in words) | parser.Defaults.stop_words


def find_mentions(paragraphs: Sequence[Paragraph], usage: Usage) -> list[Mention]:
    prose = [paragraph for paragraph in paragraphs if paragraph.block.role is not Role.HEADING]
    runs = [(each, run) for each in prose for sentence in each.doc.sents for run in _runs(sentence, usage)]
    attested = {name_key(run.text) for _, run in runs if not _opens(run[0])}
    mentions = []
    for paragraph, run in runs:
        if _opens(run[0]) and name_key(run.text) not in attested:
            run = _without_opener(paragraph, run, usage, attested)
        if len(run) and _may_be_name(run) and not _is_shouted(run, usage):
            mentions.append(Mention(paragraph, run))
    return mentions


def _is_capitalised(token: Token) -> bool:
    text = token.text
    return bool(_CAPITALISED.fullmatch(text)) and text not in ("I", "O", "A") and not _CONTRACTION.search(text)


def _opens(token: Token) -> bool:
    """Whether the word would have its capital whatever it was."""
    while not token.is_sent_start:
        token = token.nbor(-1)
        if token.text in ('"', "“", "‘", "'", ":", "!", "?"):
            return True
        if any(map(str.isalnum, token.text)):
            return False
    return True


def _runs(sentence: Span, usage: Usage) -> Iterator[Span]:
    doc, start = sentence.doc, sentence.start
    while start < sentence.end:
        first, end = doc[start], start + 1
        is_function_word = first.is_stop and (first.pos_ != "PROPN" or first.lower_ == "the")
        if _is_capitalised(first) and not (is_function_word and (_opens(first) or first.lower_ == "the")):
            while step := _continuation(doc[start:end], doc[end : min(end + 3, sentence.end)], usage):
                end += step
            yield _without_office(doc[start:end], usage)
        start = end


def _continuation(run: Span, ahead: Span, usage: Usage) -> int:
    """How many of the next tokens belong to the same name."""
    is_hyphenated = len(ahead) > 1 and ahead[0].text == "-" and not run[-1].whitespace_
    if is_hyphenated and ahead[1].is_lower:
        return 0 if ahead[1].pos_ in ("VERB", "ADJ") else 2  # "Orm-born" is about Orm.
    if len(ahead) and ahead[0].dep_ == "nsubj" and run.root.dep_ == "pobj":
        return 0  # "To the Miller Ansa said nothing."
    size = next((at for at, token in enumerate(ahead) if _is_capitalised(token)), None)
    link = " ".join(token.text for token in ahead[:size])
    if size is None or (ahead[size].is_stop and ahead[size].pos_ not in ("PROPN", "NOUN", "NUM", "ADJ")):
        return 0
    if not size or link in cues.PARTICLES or (link == "-" and not run[-1].whitespace_):
        return size + 1
    if link == "." and run[-1].lower_ in cues.TITLES:
        return size + 1
    has_article = run.start > 0 and run[0].nbor(-1).lower_ == "the"
    if link in ("of", "of the") and "of" not in run.text.split():
        is_phrase = has_article and all(usage.is_common(token.text) for token in run)
        is_cue = cues.kind_of_noun(run[-1].lower_) is not None
        return size + 1 if is_phrase or (is_cue and (has_article or len(run) == 1)) else 0
    if link in ("'s", "’s") and has_article and cues.kind_of_noun(ahead[size].lower_):
        return size + 1 if all(usage.is_common(token.text) for token in run) else 0
    return 0


def _without_office(run: Span, usage: Usage) -> Span:
    """ "Ansa is Queen of Orm" names a person and a place, not a second person."""
    link = next((at for at, token in enumerate(run) if token.text == "of"), 0)
    is_office = link and cues.kind_of_noun(run[link - 1].lower_) == "CHARACTER"
    if is_office and run.root.dep_ in ("attr", "appos") and not usage.is_common(run[-1].text):
        return run[link + 1 + (run[link + 1].text == "the") :]
    return run


def _without_opener(paragraph: Paragraph, run: Span, usage: Usage, attested: set[str]) -> Span:
    first, rest = run[0], run[1:]
    if run[-1].is_lower:
        return run[:0]
    if first.lower_.rstrip(".") in cues.TITLES or not usage.is_common(first.text):
        is_plain_word = len(run) == 1 and first.pos_ in ("INTJ", "ADV") and first.dep_ != "nsubj"
        return rest if is_plain_word else run
    if len(run) == 1:
        # A name that is also a word, such as Rose, gives itself away by having no article.
        acts = first.dep_ == "nsubj" and first.doc[first.i + 1 : first.i + 2].text != ","
        is_name = first.tag_ == "NNP" and acts and first.lower_ not in usage.lower
        return run if is_name or usage.upper[first.lower_] > usage.lower[first.lower_] else rest
    if run.end < paragraph.label and all(usage.is_common(token.text) for token in run):
        described = paragraph.doc[paragraph.label :][:4]
        is_heading = cues.kind_of_noun(run[-1].lower_) or any(map(cues.kind_of_noun, described.text.lower().split()))
        return run if is_heading and first.lower_ not in usage.lower else run[:0]
    if first.pos_ in ("PROPN", "NOUN") and first.lower_ not in cues.NEVER_NAMES:
        if name_key(rest.text) not in attested or first.lower_ not in usage.lower:
            return run
    elif first.pos_ == "ADJ" and first.lower_ not in cues.EPITHETS and name_key(rest.text) not in attested:
        return run
    return next((run[at:] for at in range(1, len(run)) if _is_capitalised(run[at])), run[:0])


def _is_shouted(run: Span, usage: Usage) -> bool:
    """Capitals throughout are emphasis, but for a lone unknown word: an acronym, or a ship in an old book."""
    if len(run) == 1 and run[0].is_upper:
        word = run[0].lower_
        return len(word) < 3 or word in usage.lower or (usage.is_common(word) and usage.upper[word] < 5)
    return run.text.isupper() or any(token.is_upper and len(token) > 4 for token in run)


def _may_be_name(run: Span) -> bool:
    text, words = run.text, name_key(run.text).split()
    if is_malformed(text) or is_voice(text) or is_deixis(text) or len(words) > _LONGEST_NAME or len(text) > 80:
        return False
    if len(text.rstrip(".")) < 2 or run[0].pos_ == "INTJ" == run[-1].pos_:
        return False
    if _NUMERAL.fullmatch(run[0].text) or (len(run) == 1 and run[0].is_stop and run[0].pos_ != "PROPN"):
        return False
    if text.lower() in cues.MONTH_NAMES:
        return run.root.dep_ in ("nsubj", "poss", "dobj") and run[0].ent_type_ != "DATE"
    return not all(word in cues.NEVER_NAMES or word in cues.EPITHETS for word in words)
