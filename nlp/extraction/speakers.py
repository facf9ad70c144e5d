"""Who says what is in quotation marks. Nobody is named on a guess."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.clauses import is_supposed
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.referents import Referents

if TYPE_CHECKING:
    from spacy.tokens import Span


# How many paragraphs back the "she" of a speech tag may reach.
_SCENE = 3
_GENDERED_NOUNS = {"he": cues.word_set("man boy"), "she": cues.word_set("woman girl")}


def find_speakers(paragraphs: Sequence[Paragraph], referents: Referents) -> dict[Paragraph, int]:
    """A paragraph has a speaker if all its tags agree, or if it has none and goes on with a speech."""
    speakers: dict[Paragraph, int] = {}
    holding_forth: int | None = None
    for index, paragraph in enumerate(paragraphs):
        narration = _narration(paragraph)
        tagged = {
            _tagged(paragraph, narration[: at + 1], referents)
            for at, sentence in enumerate(narration)
            if _is_tag(paragraph, sentence)
        }
        speaker = None
        if len(tagged) == 1:
            speaker = next(iter(tagged))
        elif not tagged and paragraph.is_spoken(paragraph.doc[0]):
            speaker = holding_forth
        if speaker is None and len(tagged) <= 1 and paragraph.dialogue.speeches:
            speaker = _self_introduced(paragraph, referents)
        if speaker is None and len(tagged) == 1:
            speaker = _only_one_present(paragraphs[max(index - _SCENE, 0) : index + 1], speakers, referents)
        if speaker is not None:
            speakers[paragraph] = speaker
        goes_on = paragraph.dialogue.open_mark or paragraph.ending(paragraph.doc[:]) == ":"
        holding_forth = speaker if goes_on else None
    return speakers


def _narration(paragraph: Paragraph) -> list[Span]:
    return [sentence for sentence in paragraph.doc.sents if not paragraph.is_spoken(sentence[0])]


def _only_one_present(scene: Sequence[Paragraph], speakers: dict[Paragraph, int], referents: Referents) -> int | None:
    """For "she said": the one person lately on the page, named or not, who can be "she"."""
    tags = [sentence for sentence in _narration(scene[-1]) if _is_tag(scene[-1], sentence)]
    pronouns = {next((token.lower_ for token in tag[:2] if token.pos_ == "PRON"), "") for tag in tags}
    has_stranger = any(each.dialogue.speeches and each not in speakers for each in scene[:-1])
    if has_stranger or pronouns not in ({"he"}, {"she"}):
        return None
    pronoun = pronouns.pop()
    other_gender = _GENDERED_NOUNS["she" if pronoun == "he" else "he"]
    present = {speakers[paragraph] for paragraph in scene if paragraph in speakers}
    for paragraph in scene:
        for sentence in _narration(paragraph):
            present.update(referents.within(paragraph, sentence))
            nouns = (token.text for token in sentence if token.pos_ == "NOUN" and token.is_lower)
            if any(cues.kind_of_noun(noun) == "CHARACTER" and noun not in other_gender for noun in nouns):
                return None
    fitting = [entity for entity in present if referents.fits(pronoun, entity)]
    return fitting[0] if len(fitting) == 1 and referents.named[fitting[0]].gender == pronoun else None


def _self_introduced(paragraph: Paragraph, referents: Referents) -> int | None:
    """From "I am Ansa"."""
    for token in paragraph.doc:
        is_name = token.dep_ == "attr" and token.head.lower_ in ("am", "'m", "’m") and token.i == token.head.i + 1
        if is_name and paragraph.is_spoken(token) and not is_supposed(token.sent):
            return referents.at(paragraph, token)
    return None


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
    if not verbs or any(child.dep_ == "nsubj" for verb in verbs if verb != tag.root for child in verb.children):
        return None
    focus, previous = None, None
    for sentence in narration:
        focus, previous = referents.subject_of(paragraph, sentence, previous, focus), sentence
    return focus
