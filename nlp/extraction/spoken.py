"""Statements in dialogue. Any of them may be a lie, so each stays a quotation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from nlp.extraction.clauses import ATTITUDES, clauses, is_supposed
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.referents import Referents
from nlp.extraction.statements import Statement, as_sentence
from nlp.extraction.worth import worth

if TYPE_CHECKING:
    from spacy.tokens import Span


def spoken(paragraph: Paragraph, referents: Referents, speaker: int | None) -> Iterator[Statement]:
    """What is said of the speaker, or of a named entity."""
    sentences = [sentence for sentence in paragraph.doc.sents if paragraph.is_spoken(sentence[0])]
    source = "It is said" if speaker is None else f"{referents.named[speaker].phrase} says"
    for at, sentence in enumerate(sentences):
        if _is_interrupted(paragraph, sentences, at):
            continue
        for clause in clauses(sentence, is_spoken=True):
            token = clause.subject
            is_own = token.lower_ == "i" or any(child.lower_ == "my" for child in token.lefts)
            subject = speaker if is_own else referents.at(paragraph, token)
            # An opinion or a plan is worth little without knowing whose it is.
            needs_speaker = clause.is_personal or any(child.tag_ == "MD" for child in clause.verb.lefts)
            if subject is None or (speaker is None and needs_speaker):
                continue
            if confidence := worth(clause, referents.heads(paragraph, clause.predicate), is_story=True):
                text = f'{source}: "{as_sentence(clause.words.text)}"'
                yield Statement(subject, text, clause.words, sentence, max(confidence - 0.1, 0.55), speaker)


def _is_interrupted(paragraph: Paragraph, sentences: list[Span], at: int) -> bool:
    """Whether a speech tag parts these words from a condition or a question that they belong to."""
    earlier = sentences[at - 1]
    is_resumed = at > 0 and paragraph.ending(earlier) == ","
    if is_resumed and (is_supposed(earlier) or any(token.lemma_ in ATTITUDES for token in earlier)):
        return True
    ending = paragraph.ending(sentences[at])
    if ending != "," or at + 1 == len(sentences):
        return ending == "—"
    resumed = sentences[at + 1][0]
    return resumed.is_lower and resumed.lower_ not in ("and", "but", "for", "so", "because")
