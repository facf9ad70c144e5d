"""Names that canon already has, and those of the speakers, found in whatever case they are written."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.introductions import stated_kind
from nlp.extraction.kinds import HINTED, USED, by_context
from nlp.extraction.mentions import Mention
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.usage import Usage, is_capitalised, opens
from nlp.extraction.values import KnownEntity
from nlp.names import is_deixis, is_voice, name_key, words
from nlp.readers.passages import Passage, Role

if TYPE_CHECKING:
    from spacy.tokens import Span

_JOINERS = frozenset("-.&'’")
_ARTICLES = cues.word_set("the a an")
_NOBODY = cues.word_set("all both everyone everybody gm dm system user")
# What is had, lost or made use of is more often a stuff or a quality than somebody: "have faith", "of amber".
_BEFORE_A_STUFF = cues.word_set("have lose keep need take put make of in on by")
_ANY_ONE = cues.word_set("a an some any no every each another my your his its our their")


class KnownNames:
    def __init__(self, known: Sequence[KnownEntity], passages: Sequence[Passage]) -> None:
        holders: dict[str, list[KnownEntity]] = defaultdict(list)
        for entity in known:
            for key in set(map(name_key, entity.names)) - {""}:
                holders[key].append(entity)
        for speaker in dict.fromkeys(each.speaker for each in passages if _is_a_character(each)):
            if speaker and (key := name_key(speaker)) and key not in holders:
                holders[key].append(KnownEntity("CHARACTER", (speaker,)))
        # Without their spaces, since the tokeniser parts words that a key does not: "Orm" and "'s".
        self._letters = sorted(key.replace(" ", "") for key in holders)
        self._holders = {key: tuple(entities) for key, entities in holders.items()}

    def among(self, paragraphs: Sequence[Paragraph], capitalised: Sequence[Mention], usage: Usage) -> list[Mention]:
        """The mentions found by their capitals and those of known names. Of two that overlap, the longer stays."""
        found: dict[Paragraph, list[Mention]] = defaultdict(list)
        for mention in capitalised:
            if mention.span.start >= _heading_size(mention.paragraph) and mention.key not in self._holders:
                found[mention.paragraph].append(mention)
        mentions = []
        for paragraph in paragraphs:
            if self._holders and paragraph.block.role is not Role.HEADING:
                found[paragraph][:0] = (each for each in self._within(paragraph) if _is_meant(each, usage))
            mentions += _longest(found[paragraph])
        return mentions

    def marked(self, mention: Mention) -> Mention:
        return replace(mention, known=self._holders.get(mention.key, ()))

    def _within(self, paragraph: Paragraph) -> Iterator[Mention]:
        doc = paragraph.doc
        texts = [token.text for token in doc]
        for start, first in enumerate(texts):
            letters = ""
            for end in range(start, len(texts) if _letters(first) and first.lower() not in _ARTICLES else 0):
                more = _letters(texts[end])
                letters += more
                at = bisect_left(self._letters, letters)
                is_begun = at < len(self._letters) and self._letters[at].startswith(letters)
                if not is_begun or not (more or texts[end] in _JOINERS) or (end > start and doc[end].is_sent_start):
                    break
                # "Orm's" is not "Orms".
                if more and self._letters[at] == letters and doc[end].tag_ != "POS":
                    span = doc[start : end + 1]
                    if holders := self._holders.get(name_key(span.text)):
                        yield Mention(paragraph, span, holders)


@lru_cache(maxsize=65_536)
def _letters(text: str) -> str:
    return "".join(words(text))


def _is_a_character(message: Passage) -> bool:
    speaker = message.speaker or ""
    is_nobody = is_voice(speaker) or is_deixis(speaker) or speaker.lower() in _NOBODY
    return message.voice not in ("GM", "SYSTEM") and not is_nobody


def _heading_size(paragraph: Paragraph) -> int:
    """How many tokens of a message only say who sent it."""
    speaker = paragraph.passage.speaker
    if not speaker or not paragraph.dialogue.wording.text.startswith(f"{speaker}:"):
        return 0
    return sum(token.idx < len(speaker) for token in paragraph.doc)


def _longest(mentions: list[Mention]) -> list[Mention]:
    taken: set[int] = set()
    kept = []
    for mention in sorted(mentions, key=lambda each: -len(each.span)):
        if taken.isdisjoint(places := range(mention.span.start, mention.span.end)):
            taken.update(places)
            kept.append(mention)
    return sorted(kept, key=lambda each: each.span.start)


def _is_meant(mention: Mention, usage: Usage) -> bool:
    """Whether the words are the name here, as "hope" seldom is."""
    span, parts = mention.span, mention.key.split()
    if span.start < _heading_size(mention.paragraph):
        return _is_a_character(mention.paragraph.passage)
    if not all(map(usage.is_english, parts)):
        return True
    if not _is_shouting(span) and any(is_capitalised(token) and not opens(token) for token in span):
        return mention.before not in ("a", "an") or span.root.dep_ == "compound"
    if len(parts) > 1:
        is_generic = all(
            token.is_stop or token.lower_ in cues.EPITHETS or token.pos_ not in ("NOUN", "PROPN", "ADJ", "VERB")
            for token in span[:-1]
        )
        return mention.before not in _ANY_ONE and not (is_generic and parts[0] not in cues.TITLES)
    # A writer who gives other words their capitals would have given this one its own.
    is_careless = bool(mention.paragraph.passage.speaker or span.sent[0].is_lower or not span[0].is_lower)
    is_a_name_only = usage.is_only_a_noun(span.text) and not cues.kind_of_noun(mention.key)
    if _is_qualified(mention) or not (is_careless or is_a_name_only):
        return False
    if is_careless and is_a_name_only and span.root.head.lemma_ not in _BEFORE_A_STUFF:
        return span.root.dep_ != "compound" or not span.root.head.is_lower or _acts_as_a_name(mention)
    is_usual = span[0].is_title and span[0].pos_ == "PROPN"
    return _acts_as_a_name(mention) or (is_usual and usage.upper[mention.key] > usage.lower[mention.key])


def _is_shouting(span: Span) -> bool:
    return bool(span.text.isupper() and span.sent.text.isupper())


def _is_qualified(mention: Mention) -> bool:
    has_modifier = any(child.dep_ in ("det", "poss", "amod", "nummod") for child in mention.span.root.lefts)
    return has_modifier or mention.before in _ANY_ONE or mention.has_article


def _acts_as_a_name(mention: Mention) -> bool:
    token = mention.span[0]
    if token.pos_ not in ("NOUN", "PROPN"):
        # As in "will said so", where no auxiliary could stand.
        ahead = token.doc[token.i + 1 : token.i + 2]
        return token.pos_ == "AUX" and any(each.tag_ in ("VBD", "VBN", "VBZ", "POS") for each in ahead)
    # The tagger takes most words in capitals for names.
    least = HINTED if token.pos_ == "PROPN" and not token.is_upper else USED
    implied = {stated_kind(mention), *(kind for kind, weight in by_context(mention) if weight >= least)}
    return any(entity.kind in implied for entity in mention.known)
