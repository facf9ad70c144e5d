"""Who says what is in quotation marks. Nobody is named on a guess."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.referents import Referents

if TYPE_CHECKING:
    from spacy.tokens import Span


def find_speakers(paragraphs: Sequence[Paragraph], referents: Referents) -> dict[Paragraph, int]:
    """A paragraph has a speaker if all its tags agree, or if it has none and goes on with a speech."""
    speakers: dict[Paragraph, int] = {}
    holding_forth: int | None = None
    for paragraph in paragraphs:
        narration = [sentence for sentence in paragraph.doc.sents if not paragraph.is_spoken(sentence[0])]
        tagged = {
            _tagged(paragraph, narration[: at + 1], referents)
            for at, sentence in enumerate(narration)
            if _is_tag(paragraph, sentence)
        }
        speaker = None
        if len(tagged) == 1:
            speaker = tagged.pop()
        elif not tagged and paragraph.is_spoken(paragraph.doc[0]):
            speaker = holding_forth
        if speaker is not None:
            speakers[paragraph] = speaker
        goes_on = paragraph.dialogue.open_mark or paragraph.ending(paragraph.doc[:]) == ":"
        holding_forth = speaker if goes_on else None
    return speakers


def _is_tag(paragraph: Paragraph, sentence: Span) -> bool:
    doc = paragraph.doc
    follows_speech = sentence.start > 0 and paragraph.is_spoken(doc[sentence.start - 1])
    if paragraph.ending(sentence) in ",:" or (follows_speech and sentence[0].is_lower):
        return True
    return any(cues.is_speech_verb(token.lemma_) for token in sentence[:6]) and follows_speech


def _tagged(paragraph: Paragraph, narration: list[Span], referents: Referents) -> int | None:
    """Whom the last sentence of the narration gives the speech to."""
    tag = narration[-1]
    if (named := referents.in_speech_tag(paragraph, tag)) is not None:
        return named
    verbs = [token for token in tag if cues.is_speech_verb(token.lemma_)]
    if not verbs or any(
        child.dep_ == "nsubj" for verb in verbs if verb != tag.root for child in verb.children
    ):
        return None
    focus, previous = None, None
    for sentence in narration:
        focus, previous = referents.subject_of(paragraph, sentence, previous, focus), sentence
    return focus
