"""Which entity a name in the text stands for."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from nlp.extraction.entities import Named
from nlp.extraction.introductions import is_speaker
from nlp.extraction.mentions import Mention
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.topics import is_section_label
from nlp.extraction.usage import Usage
from nlp.extraction.values import Kind
from nlp.names import name_key

if TYPE_CHECKING:
    from spacy.tokens import Span

_KINDS_OF_PRONOUN = {
    "he": ("CHARACTER",),
    "she": ("CHARACTER",),
    "it": ("LOCATION", "ITEM", "CONCEPT", "FACTION"),
    "they": ("FACTION",),
}
_OWN = {"his": "he", "himself": "he", "her": "she", "herself": "she"}


class Referents:
    """Entities are told by their place in `named`."""

    def __init__(self, named: Sequence[Named], usage: Usage) -> None:
        self.usage = usage
        self.named = named
        self._by_key = {name_key(each.entity.name): at for at, each in enumerate(named)}
        self._genders = [each.gender or _gender(each.mentions) for each in named]
        self._mentions: dict[Paragraph, list[tuple[Mention, int]]] = defaultdict(list)
        for at, each in enumerate(named):
            for mention in each.mentions:
                self._by_key.setdefault(mention.key, at)
                self._mentions[mention.paragraph].append((mention, at))

    def kind(self, entity: int) -> Kind:
        return self.named[entity].entity.kind

    def gender(self, entity: int) -> str | None:
        return self._genders[entity]

    def spans(self, paragraph: Paragraph) -> list[tuple[Span, int]]:
        return sorted(((m.span, at) for m, at in self._mentions[paragraph]), key=lambda each: each[0].start)

    def heads(self, paragraph: Paragraph) -> dict[int, int]:
        """The entities that are named, by the place of each name's head."""
        return {mention.span.root.i: at for mention, at in self._mentions[paragraph]}

    def within(self, paragraph: Paragraph, span: Span) -> list[int]:
        return list(dict.fromkeys(at for name, at in self.spans(paragraph) if span.start <= name.start < span.end))

    def by_name(self, name: str) -> int | None:
        return self._by_key.get(name_key(name))

    def sender(self, paragraph: Paragraph) -> int | None:
        """Who says "I" in a message. A game master speaks for many."""
        passage = paragraph.passage
        return None if passage.speaker is None or passage.voice in ("GM", "SYSTEM") else self.by_name(passage.speaker)

    def topic(self, paragraph: Paragraph) -> int | None:
        """What the nearest heading or the file's name means, looking past such headings as "History"."""
        for heading in reversed((paragraph.passage.stem, *paragraph.block.headings)):
            if (named := self.by_name(heading)) is not None:
                return named
            words = name_key(heading).split()
            is_aspect = len(words) < 3 and all(map(self.usage.is_common, words)) and not heading.startswith("The ")
            if not is_section_label(heading) and not is_aspect:
                break
        return None

    def in_speech_tag(self, paragraph: Paragraph, tag: Span) -> int | None:
        found = self._mentions[paragraph]
        return next((at for m, at in found if tag.start <= m.span.start < tag.end and is_speaker(m)), None)

    def fits(self, pronoun: str, entity: int) -> bool:
        if self.kind(entity) not in _KINDS_OF_PRONOUN.get(pronoun, ()):
            return False
        return pronoun in ("it", "they") or self._genders[entity] in (None, pronoun)


def _gender(mentions: Sequence[Mention]) -> str | None:
    """From "Ansa shook her head", if the source is steady about it."""
    verbs = (root.head for each in mentions if (root := each.span.root).dep_ == "nsubj")
    words = (word for verb in verbs for part in verb.rights if part.dep_ == "dobj" for word in (part, *part.lefts))
    votes = Counter(_OWN[word.lower_] for word in words if word.lower_ in _OWN and word.tag_ != "PRP")
    return next((gender for gender, count in votes.items() if count >= max(2, 0.75 * votes.total())), None)
