"""Clauses about entities, worded so that each can be read alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.clauses import Clause, clauses, is_question, is_supposed
from nlp.extraction.kinds import is_apposition
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.referents import Referents
from nlp.extraction.speakers import find_speakers
from nlp.extraction.values import CONFIDENT, FoundFact
from nlp.extraction.worth import worth
from nlp.readers.passages import Role

if TYPE_CHECKING:
    from spacy.tokens import Span

_LONGEST_ENTRY = 60
# A source tells a story, and so is mostly passing moments, if this share of its paragraphs has speech.
_STORY_SPEECH, _STORY_PARAGRAPHS = 0.1, 5


@dataclass(frozen=True)
class _Statement:
    subject: int
    text: str
    words: Span
    evidence: Span
    confidence: float
    speaker: int | None = None


def find_facts(paragraphs: Sequence[Paragraph], referents: Referents) -> list[FoundFact]:
    spoken = sum(bool(paragraph.dialogue.speeches) for paragraph in paragraphs)
    past = sum(token.tag_ == "VBD" for paragraph in paragraphs for token in paragraph.doc)
    is_story = (
        spoken >= max(_STORY_PARAGRAPHS, _STORY_SPEECH * len(paragraphs)) or past > 2 * len(paragraphs) + 30
    )
    speakers = find_speakers(paragraphs, referents)
    facts: dict[tuple[int, str], FoundFact] = {}
    for paragraph in paragraphs:
        if paragraph.block.role is not Role.HEADING:
            for statement in _Reading(paragraph, referents, is_story).statements(speakers.get(paragraph)):
                facts.setdefault((statement.subject, statement.text), _fact(statement, paragraph, referents))
    return list(facts.values())


def _fact(statement: _Statement, paragraph: Paragraph, referents: Referents) -> FoundFact:
    def sureness(entity: int) -> float:
        return referents.named[entity].entity.confidence

    involved = [*referents.within(paragraph, statement.words), statement.speaker]
    # A doubtful name among the others must not hold back a good fact.
    others = [at for at in dict.fromkeys(involved) if at is not None and sureness(at) >= CONFIDENT]
    return FoundFact(
        subject=statement.subject,
        others=tuple(at for at in others if at != statement.subject),
        text=statement.text,
        passage=paragraph.index,
        quote=paragraph.quote(statement.evidence),
        confidence=round(min(statement.confidence, *map(sureness, (statement.subject, *others))), 2),
    )


def _sentence(text: str) -> str:
    text = text.strip(" ,;:")
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!")) else ".")


class _Reading:
    """One pass over a paragraph, which remembers whom the last sentence was about."""

    def __init__(self, paragraph: Paragraph, referents: Referents, is_story: bool) -> None:
        self.paragraph, self.referents, self.is_story = paragraph, referents, is_story
        self.topic = None if is_story else referents.topic(paragraph)
        self.focus = None if paragraph.block.continues else self.topic
        self.previous: Span | None = None

    def statements(self, speaker: int | None) -> Iterator[_Statement]:
        paragraph = self.paragraph
        for sentence in paragraph.doc.sents:
            if sentence.start < paragraph.label:
                named = self.referents.by_name(sentence[:-1].text)
                self.focus = self.topic if named is None else named
                continue
            subject = None
            if paragraph.is_spoken(sentence[0]):
                yield from self._spoken(sentence, speaker)
            elif sentence.end == len(paragraph.doc) or not paragraph.ending(sentence).isalnum():
                narrated = list(self._narrated(sentence))
                yield from narrated
                if not is_question(sentence) and not is_supposed(sentence):
                    yield from self._appositions(sentence)
                    yield from () if narrated else self._entry(sentence)
                subject = self._subject_of(sentence)
            self.focus, self.previous = subject, sentence

    def _subject_of(self, sentence: Span) -> int | None:
        if not self.is_story and not any(child.dep_.startswith("nsubj") for child in sentence.root.lefts):
            return self.focus
        return self.referents.subject_of(self.paragraph, sentence, self.previous, self.focus)

    def _worth(self, clause: Clause, *, is_spoken: bool = False) -> float:
        predicate = clause.words.doc[clause.verb.i : clause.words.end]
        return worth(
            clause, self.referents.heads(self.paragraph, predicate), is_story=self.is_story or is_spoken
        )

    def _narrated(self, sentence: Span) -> Iterator[_Statement]:
        doc, referents = self.paragraph.doc, self.referents
        for clause in clauses(sentence, is_spoken=False):
            token, words, evidence = clause.subject, clause.words, sentence
            if clause.verb.dep_ == "relcl":
                subject = referents.at(self.paragraph, clause.verb.head)
            elif token.pos_ == "PRON":
                subject = self._subject_of(sentence) if clause.verb == sentence.root else None
                evidence = doc[(self.previous or sentence).start : sentence.end]
            elif (subject := referents.at(self.paragraph, token)) is None and not self.is_story:
                owners = (
                    referents.at(self.paragraph, child) for child in token.lefts if child.dep_ == "poss"
                )
                subject = next(owners, None)
            if subject is None or not (confidence := self._worth(clause)):
                continue
            text = words.text
            if token.pos_ == "PRON":
                if self.is_story and (token.lower_ in ("it", "they") or confidence < 0.7):
                    continue
                before, phrase = doc[words.start : token.i].text_with_ws, referents.named[subject].phrase
                phrase = phrase.replace("The ", "the ", 1) if before and phrase.startswith("The ") else phrase
                text, confidence = before + phrase + words.text[len(before) + len(token) :], confidence - 0.1
            yield _Statement(subject, _sentence(text), words, evidence, confidence)

    def _appositions(self, sentence: Span) -> Iterator[_Statement]:
        """From "Ansa, the miller's daughter, ..."."""
        for token in sentence:
            if not is_apposition(token) or not token.is_lower or not cues.kind_of_noun(token.lower_):
                continue
            subject = self.referents.at(self.paragraph, token.head)
            words = sentence.doc[token.left_edge.i : token.right_edge.i + 1]
            is_plain = not any(each.pos_ == "PRON" or each.dep_ in ("conj", "relcl") for each in words)
            if subject is None or not is_plain or words[0].lower_ not in ("a", "an", "the"):
                continue
            named = self.referents.named[subject]
            if cues.kind_of_noun(token.lower_) == named.entity.kind:
                is_past, is_plural = sentence.root.tag_ in ("VBD", "VBN"), token.head.tag_ == "NNPS"
                verb = (("is", "are"), ("was", "were"))[is_past][is_plural]
                yield _Statement(
                    subject, _sentence(f"{named.phrase} {verb} {words.text}"), words, sentence, 0.7
                )

    def _entry(self, sentence: Span) -> Iterator[_Statement]:
        """A line of a note that has no subject of its own: "- Owes the guild money", "Age: 40"."""
        paragraph, block = self.paragraph, self.paragraph.block
        has_subject = any(child.dep_ in ("nsubj", "nsubjpass", "expl") for child in sentence.root.lefts)
        is_fragment = not has_subject or (block.role is Role.ITEM and sentence[0].pos_ not in ("PRON", "DET"))
        if self.is_story or self.focus is None or sentence.start != paragraph.label or not is_fragment:
            return
        is_description = block.role is Role.ITEM or sentence[0].lower_ in ("a", "an")
        if not is_description or len(sentence) > _LONGEST_ENTRY or sentence.text.endswith(":"):
            return
        label = paragraph.doc[: max(paragraph.label - 1, 0)].text
        headings = block.headings[-1:] if self.focus == self.topic else ()
        aspects = [each for each in (*headings, label) if each and self.referents.by_name(each) != self.focus]
        about = self.referents.named[self.focus].phrase + (f" ({', '.join(aspects)})" if aspects else "")
        words = paragraph.doc[: sentence.end]
        if any(token.is_alpha or token.like_num for token in sentence):
            yield _Statement(self.focus, _sentence(f"{about}: {sentence.text}"), words, words, 0.65)

    def _spoken(self, sentence: Span, speaker: int | None) -> Iterator[_Statement]:
        """What is said of the speaker or of a named entity. It may be a lie, so it stays a quotation."""
        if self._is_interrupted(sentence):
            return
        for clause in clauses(sentence, is_spoken=True):
            token = clause.subject
            is_own = token.lower_ == "i" or any(child.lower_ == "my" for child in token.lefts)
            subject = speaker if is_own else self.referents.at(self.paragraph, token)
            if subject is None or clause.verb.dep_ == "relcl" or (speaker is None and clause.is_personal):
                continue
            if confidence := self._worth(clause, is_spoken=True):
                source = "It is said" if speaker is None else f"{self.referents.named[speaker].phrase} says"
                text = f'{source}: "{_sentence(clause.words.text)}"'
                yield _Statement(subject, text, clause.words, sentence, max(confidence - 0.1, 0.55), speaker)

    def _is_interrupted(self, sentence: Span) -> bool:
        """Whether a speech tag parts these words from a condition or a question that they belong to."""
        paragraph = self.paragraph
        spoken = [each for each in paragraph.doc.sents if paragraph.is_spoken(each[0])]
        at = [each.start for each in spoken].index(sentence.start)
        if at and paragraph.ending(spoken[at - 1]) == ",":
            earlier = spoken[at - 1]
            if is_supposed(earlier) or (
                any(token.pos_ == "VERB" for token in earlier) and sentence[0].pos_ != "CCONJ"
            ):
                return True
        if paragraph.ending(sentence) != "," or at + 1 == len(spoken):
            return paragraph.ending(sentence) == "—"
        later = spoken[at + 1]
        return later[0].is_lower and later[0].lower_ not in ("and", "but", "for", "so", "because")
