"""Who a word stands for: a name, or a pronoun with one possible meaning."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.entities import Named
from nlp.extraction.introductions import is_speaker
from nlp.extraction.mentions import Mention, Usage
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.topics import is_section_label
from nlp.names import name_key

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_KINDS_OF_PRONOUN = {
    "he": ("CHARACTER",),
    "she": ("CHARACTER",),
    "it": ("LOCATION", "ITEM", "CONCEPT", "FACTION"),
    "they": ("FACTION",),
}


class Referents:
    """Entities are told by their place in `named`."""

    def __init__(self, named: Sequence[Named], usage: Usage) -> None:
        self._usage = usage
        self.named = named
        self._by_key = {mention.key: at for at, each in enumerate(named) for mention in each.mentions}
        self._mentions: dict[Paragraph, list[tuple[Mention, int]]] = defaultdict(list)
        for at, each in enumerate(named):
            for mention in each.mentions:
                self._mentions[mention.paragraph].append((mention, at))

    def within(self, paragraph: Paragraph, span: Span) -> list[int]:
        found = [(m.span.start, at) for m, at in self._mentions[paragraph] if span.start <= m.span.start < span.end]
        return list(dict.fromkeys(at for _, at in sorted(found)))

    def at(self, paragraph: Paragraph, token: Token) -> int | None:
        """The entity whose name has this token as its head."""
        return next((at for m, at in self._mentions[paragraph] if m.span.root == token), None)

    def opening(self, paragraph: Paragraph, sentence: Span) -> int | None:
        """The entity whose name begins the sentence."""
        start = sentence.start + (sentence[0].lower_ == "the")
        return next((at for m, at in self._mentions[paragraph] if m.span.start == start), None)

    def by_name(self, name: str) -> int | None:
        return self._by_key.get(name_key(name))

    def topic(self, paragraph: Paragraph) -> int | None:
        """What the nearest heading or the file's name means, looking past such headings as "History"."""
        for heading in reversed((paragraph.passage.stem, *paragraph.block.headings)):
            if (named := self.by_name(heading)) is not None:
                return named
            words = name_key(heading).split()
            is_aspect = len(words) < 3 and all(map(self._usage.is_common, words)) and not heading.startswith("The ")
            if not is_section_label(heading) and not is_aspect:
                break
        return None

    def heads(self, paragraph: Paragraph, span: Span) -> list[Token]:
        return [m.span.root for m, _ in self._mentions[paragraph] if span.start <= m.span.start < span.end]

    def in_speech_tag(self, paragraph: Paragraph, tag: Span) -> int | None:
        found = self._mentions[paragraph]
        return next((at for m, at in found if tag.start <= m.span.start < tag.end and is_speaker(m)), None)

    def subject_of(self, paragraph: Paragraph, sentence: Span, previous: Span | None, focus: int | None) -> int | None:
        """Whom a sentence is about. `focus` is whom the previous one was about."""
        subject = next((child for child in sentence.root.lefts if child.dep_.startswith("nsubj")), None)
        if subject is None or subject.conjuncts:
            return None
        if subject.pos_ == "PRON":
            return self.antecedent(paragraph, subject, previous, focus)
        return self.at(paragraph, subject)

    def fits(self, pronoun: str, entity: int) -> bool:
        named = self.named[entity]
        if named.entity.kind not in _KINDS_OF_PRONOUN.get(pronoun, ()):
            return False
        return pronoun in ("it", "they") or named.gender in (None, pronoun)

    def antecedent(self, paragraph: Paragraph, pronoun: Token, previous: Span | None, focus: int | None) -> int | None:
        """The entity in focus, unless what came just before offers anybody else."""
        if focus is None or not self.fits(pronoun.lower_, focus):
            return None
        start = pronoun.sent.start if previous is None else previous.start
        before = paragraph.doc[start : pronoun.i]
        if any(at != focus and self.fits(pronoun.lower_, at) for at in self.within(paragraph, before)):
            return None
        kinds = _KINDS_OF_PRONOUN[pronoun.lower_]
        for token in before:
            is_rival = token.pos_ == "NOUN" and token.dep_ not in ("ROOT", "attr", "appos", "compound")
            # A place in passing is seldom the next sentence's "it", but a person in passing may be its "he".
            is_rival &= token.dep_ != "pobj" or pronoun.lower_ != "it"
            if is_rival and token.is_lower and cues.kind_of_noun(token.lower_) in kinds:
                return None
        return focus
