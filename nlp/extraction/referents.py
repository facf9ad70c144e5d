"""Who a word stands for: a name, a pronoun with one possible meaning, or the "I" of a speech."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.entities import Named
from nlp.extraction.kinds import is_speaker
from nlp.extraction.mentions import Mention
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

    def __init__(self, named: Sequence[Named]) -> None:
        self.named = named
        self._by_key = {mention.key: at for at, each in enumerate(named) for mention in each.mentions}
        self._mentions: dict[Paragraph, list[tuple[Mention, int]]] = defaultdict(list)
        for at, each in enumerate(named):
            for mention in each.mentions:
                self._mentions[mention.paragraph].append((mention, at))

    def within(self, paragraph: Paragraph, span: Span) -> list[int]:
        found = [
            (m.span.start, at) for m, at in self._mentions[paragraph] if span.start <= m.span.start < span.end
        ]
        return list(dict.fromkeys(at for _, at in sorted(found)))

    def at(self, paragraph: Paragraph, token: Token) -> int | None:
        """The entity whose name has this token as its head."""
        return next((at for m, at in self._mentions[paragraph] if m.span.root == token), None)

    def by_name(self, name: str) -> int | None:
        return self._by_key.get(name_key(name))

    def topic(self, paragraph: Paragraph) -> int | None:
        """What the nearest heading names, looking past such headings as "History"."""
        for heading in reversed(paragraph.block.headings):
            if (named := self.by_name(heading)) is not None or not is_section_label(heading):
                return named
        return None

    def speaker(self, paragraph: Paragraph) -> int | None:
        """Who speaks in this paragraph, if its tags name exactly one and leave no other unnamed."""
        tagged = [(mention, at) for mention, at in self._mentions[paragraph] if is_speaker(mention)]
        tags = sum(
            any(token.lemma_ in cues.SPEECH_VERBS for token in sentence)
            for sentence in paragraph.doc.sents
            if not paragraph.speech_at(sentence[0])
        )
        speakers = {at for _, at in tagged}
        return speakers.pop() if len(speakers) == 1 and tags <= len(tagged) else None

    def fits(self, pronoun: str, entity: int) -> bool:
        named = self.named[entity]
        if named.entity.kind not in _KINDS_OF_PRONOUN.get(pronoun, ()):
            return False
        return pronoun in ("it", "they") or named.gender in (None, pronoun)

    def antecedent(
        self, paragraph: Paragraph, pronoun: Token, previous: Span | None, focus: int | None
    ) -> int | None:
        """The entity in focus, unless what came just before offers anybody else."""
        if focus is None or not self.fits(pronoun.lower_, focus):
            return None
        start = pronoun.sent.start if previous is None else previous.start
        before = paragraph.doc[start : pronoun.i]
        if any(at != focus and self.fits(pronoun.lower_, at) for at in self.within(paragraph, before)):
            return None
        kinds = _KINDS_OF_PRONOUN[pronoun.lower_]
        for token in before:
            is_rival = token.pos_ == "NOUN" and token.dep_ not in ("attr", "appos", "compound")
            if is_rival and token.is_lower and cues.kind_of_noun(token.lower_) in kinds:
                return None
        return focus
