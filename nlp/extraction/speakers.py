"""Who says what is in quotation marks. Nobody is named on a guess."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.anaphora import PRONOUNS
from nlp.extraction.moods import is_supposed
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.referents import Referents

if TYPE_CHECKING:
    from spacy.tokens import Span

# How many paragraphs back the "she" of a speech tag may reach.
_SCENE = 3
_GENDERED_NOUNS = {"he": cues.word_set("man boy"), "she": cues.word_set("woman girl")}


class Speakers:
    """Reads the paragraphs of one source, in order."""

    def __init__(self, referents: Referents) -> None:
        self._referents = referents
        self._scene: deque[tuple[Paragraph, int | None]] = deque(maxlen=_SCENE)
        self._is_held = False

    def of(self, paragraph: Paragraph, meant: dict[int, int]) -> int | None:
        """A paragraph has a speaker if all its tags agree, or if it has none and goes on with a speech."""
        tags = [sentence for sentence in _narration(paragraph) if _is_tag(paragraph, sentence)]
        tagged = {self._tagged(paragraph, tag, meant) for tag in tags}
        speaker, sender = None, self._referents.sender(paragraph)
        if len(tagged) == 1:
            speaker = next(iter(tagged))
        elif not tagged and sender is not None:
            speaker = sender
        elif not tagged and paragraph.is_spoken(paragraph.doc[0]):
            speaker = self._scene[-1][1] if self._is_held else self._in_turn(paragraph)
        if speaker is None and len(tagged) <= 1 and paragraph.dialogue.speeches:
            speaker = _self_introduced(paragraph, meant)
        if speaker is None and len(tagged) == 1:
            speaker = self._only_one_present(paragraph, tags)
        goes_on = paragraph.dialogue.open_mark or paragraph.ending(paragraph.doc[:]) == ":"
        self._is_held = bool(goes_on) and paragraph.passage.speaker is None
        self._scene.append((paragraph, speaker))
        return speaker

    def _in_turn(self, paragraph: Paragraph) -> int | None:
        """Two who have been taking turns go on doing so."""
        speakers = [speaker if each.dialogue.speeches else None for each, speaker in self._scene]
        is_exchange = len(speakers) == _SCENE and None not in speakers and speakers[0] == speakers[2] != speakers[1]
        return speakers[1] if is_exchange and paragraph.passage.speaker is None and not _narration(paragraph) else None

    def _tagged(self, paragraph: Paragraph, tag: Span, meant: dict[int, int]) -> int | None:
        if (named := self._referents.in_speech_tag(paragraph, tag)) is not None:
            return named
        verbs = [token for token in tag if cues.is_speech_verb(token.lemma_)]
        if not verbs or any(child.dep_ == "nsubj" for verb in verbs if verb != tag.root for child in verb.children):
            return None
        if verbs[0] == tag[0]:
            return next((meant[token.i] for token in tag[1:3] if token.i in meant and token.dep_ != "poss"), None)
        return next((meant.get(child.i) for child in tag.root.lefts if child.dep_ == "nsubj"), None)

    def _only_one_present(self, paragraph: Paragraph, tags: list[Span]) -> int | None:
        """For "she said": the one person lately on the page, named or not, who can be "she"."""
        referents = self._referents
        pronouns = {next((token.lower_ for token in tag[:2] if token.lower_ in PRONOUNS), "") for tag in tags}
        has_stranger = any(each.dialogue.speeches and speaker is None for each, speaker in self._scene)
        if has_stranger or pronouns not in ({"he"}, {"she"}):
            return None
        pronoun = pronouns.pop()
        other_gender = _GENDERED_NOUNS["she" if pronoun == "he" else "he"]
        present = {speaker for _, speaker in self._scene if speaker is not None}
        for each in (*(earlier for earlier, _ in self._scene), paragraph):
            for sentence in _narration(each):
                present.update(referents.within(each, sentence))
                nouns = (token.text for token in sentence if token.pos_ == "NOUN" and token.is_lower)
                if any(cues.kind_of_noun(noun) == "CHARACTER" and noun not in other_gender for noun in nouns):
                    return None
        fitting = [entity for entity in present if referents.fits(pronoun, entity)]
        return fitting[0] if len(fitting) == 1 and referents.gender(fitting[0]) == pronoun else None


def _narration(paragraph: Paragraph) -> list[Span]:
    return [sentence for sentence in paragraph.doc.sents if not paragraph.is_spoken(sentence[0])]


def _self_introduced(paragraph: Paragraph, meant: dict[int, int]) -> int | None:
    """From "I am Ansa"."""
    for token in paragraph.doc:
        is_name = token.dep_ == "attr" and token.head.lower_ in ("am", "'m", "’m") and token.i <= token.head.i + 3
        if is_name and token.pos_ == "PROPN" and paragraph.is_spoken(token) and not is_supposed(token.sent):
            is_plain = not any(each.dep_ in ("neg", "det") for each in (*token.head.children, *token.lefts))
            return meant.get(token.i) if is_plain else None
    return None


def _is_tag(paragraph: Paragraph, sentence: Span) -> bool:
    doc = paragraph.doc
    follows_speech = sentence.start > 0 and paragraph.is_spoken(doc[sentence.start - 1])
    has_verb = any(cues.is_speech_verb(token.lemma_) for token in sentence[:6])
    if paragraph.passage.speaker is not None:
        return has_verb
    if paragraph.ending(sentence) in ",:" or (follows_speech and sentence[0].is_lower):
        return True
    return has_verb and follows_speech
