"""Statements in dialogue. Any of them may be a lie, so each names its source and waits for a person."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import regex

from nlp.extraction.anaphora import FIRST_PERSON, PRONOUNS
from nlp.extraction.asides import asides
from nlp.extraction.clauses import ATTITUDES, clauses
from nlp.extraction.moods import has_modal, is_question, is_supposed
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.predicates import predicated
from nlp.extraction.scenes import Scene
from nlp.extraction.statements import Statement

if TYPE_CHECKING:
    from spacy.tokens import Span

# Of the confidence that the same words would have in narration. It leaves every one under CONFIDENT.
_TRUST = 0.55
_TABLE_TALK = regex.compile(
    r"\b(?:\d*d\d+|dice|roll(?:s|ed|ing)?|initiative|modifier|hit points?|saving throw|spell slots?|(?:dis)?advantage"
    r"|armou?r class|character sheet|DM|GM|NPCs?|HP|XP)\b"
)


def as_spoken(scene: Scene, speaker: int | None) -> Scene:
    """The scene as its speech has it: "I" is the speaker, and the past is past."""
    paragraph = scene.paragraph
    own = (token.i for token in paragraph.doc if token.lower_ in FIRST_PERSON and paragraph.is_spoken(token))
    # Nobody is the "he" of their own speech.
    meant = {at: who for at, who in scene.meant.items() if who != speaker or paragraph.doc[at].lower_ not in PRONOUNS}
    if speaker is not None:
        meant |= dict.fromkeys(own, speaker)
    return replace(scene, meant=meant, is_story=True, is_told_in_past=False)


def spoken(scene: Scene, sentence: Span, speaker: int | None) -> Iterator[Statement]:
    """What is said of the speaker, or of a named entity."""
    if _is_interrupted(scene.paragraph, sentence):
        return
    if scene.paragraph.passage.speaker is not None and _TABLE_TALK.search(sentence.text):
        return
    found = [each for clause in clauses(sentence) for each in predicated(scene, clause)]
    if not is_question(sentence) and not is_supposed(sentence):
        found += asides(scene, sentence)
    for each in found:
        yield replace(each, text=_attributed(scene, each, speaker), confidence=each.confidence * _TRUST)


def _attributed(scene: Scene, statement: Statement, speaker: int | None) -> str:
    text = regex.sub("^The ", "the ", statement.text)
    if speaker is None:
        return f"It is said that {text}"
    if not text.startswith(scene.name(speaker)):
        return f"According to {scene.name(speaker)}, {text}"
    own = {"he": "his", "she": "her"}.get(scene.referents.gender(speaker) or "", "their")
    return f"By {own} own account, {text}"


def _is_interrupted(paragraph: Paragraph, sentence: Span) -> bool:
    """Whether a speech tag parts these words from a condition or a question that they belong to."""
    speeches = [each for each in paragraph.doc.sents if paragraph.is_spoken(each[0])]
    at = speeches.index(sentence)
    earlier = speeches[at - 1]
    is_resumed = at > 0 and paragraph.ending(earlier) in ",;"
    if is_resumed and (
        is_supposed(earlier) or has_modal(earlier) or any(token.lemma_ in ATTITUDES for token in earlier)
    ):
        return True
    ending = paragraph.ending(sentence)
    if ending != "," or at + 1 == len(speeches):
        return ending == "—"
    resumed = speeches[at + 1][0]
    return resumed.is_lower and resumed.lower_ not in ("and", "but", "for", "so", "because")
