"""Statements in the source's own voice: sentences, asides and the entries of a note."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import regex

from nlp.extraction import cues
from nlp.extraction.clauses import POINTERS, Clause, clauses, is_question, is_supposed
from nlp.extraction.introductions import is_apposition
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.referents import Referents
from nlp.extraction.statements import Statement, as_sentence
from nlp.extraction.worth import worth
from nlp.readers.passages import Role

if TYPE_CHECKING:
    from spacy.tokens import Span

_LONGEST_ENTRY = 60
_DECORATION = regex.compile(r"^[^\p{L}\p{N}]+|[^\p{L}\p{N})]+$")


class Narration:
    """One pass over a paragraph, which remembers whom the last sentence was about."""

    def __init__(self, paragraph: Paragraph, referents: Referents, *, is_story: bool) -> None:
        self._paragraph, self._referents, self._is_story = paragraph, referents, is_story
        self._topic = None if is_story else referents.topic(paragraph)
        self._focus = None if paragraph.block.continues else self._topic
        self._previous: Span | None = None

    def statements(self) -> Iterator[Statement]:
        paragraph = self._paragraph
        for sentence in paragraph.doc.sents:
            if sentence.start < paragraph.label:
                named = self._referents.by_name(sentence[:-1].text)
                self._focus = self._topic if named is None else named
                continue
            subject = None
            runs_into_speech = sentence.end < len(paragraph.doc) and paragraph.ending(sentence).isalnum()
            if not paragraph.is_spoken(sentence[0]) and not runs_into_speech:
                subject = self._subject_of(sentence)
                found = list(self._clauses(sentence, subject))
                yield from found
                if not is_question(sentence) and not is_supposed(sentence):
                    yield from self._appositions(sentence)
                    if not found and not self._is_story:
                        yield from list(self._entry(sentence)) or self._misparsed(sentence)
            self._focus, self._previous = subject, sentence

    def _subject_of(self, sentence: Span) -> int | None:
        if not self._is_story and not _has_subject(sentence):
            opening = self._referents.opening(self._paragraph, sentence)
            return self._focus if opening is None else opening
        return self._referents.subject_of(self._paragraph, sentence, self._previous, self._focus)

    def _clauses(self, sentence: Span, about: int | None) -> Iterator[Statement]:
        paragraph, referents = self._paragraph, self._referents
        for clause in clauses(sentence, is_spoken=False):
            subject = self._subject(clause, sentence, about)
            confidence = worth(clause, referents.heads(paragraph, clause.predicate), is_story=self._is_story)
            if subject is None or not confidence:
                continue
            token, words = clause.subject, clause.words
            if token.pos_ != "PRON":
                yield Statement(subject, as_sentence(words.text), words, sentence, confidence)
            elif not self._is_story or (token.lower_ not in ("it", "they") and confidence >= 0.6):
                before, phrase = words[: token.i - words.start].text_with_ws, referents.named[subject].phrase
                phrase = regex.sub("^The ", "the ", phrase) if before else phrase
                text = as_sentence(before + phrase + words.text[len(before) + len(token) :])
                earlier = None if clause.verb.dep_ == "relcl" else self._previous
                evidence = paragraph.doc[(earlier or sentence).start : sentence.end]
                yield Statement(subject, text, words, evidence, max(confidence - 0.1, 0.55))

    def _subject(self, clause: Clause, sentence: Span, about: int | None) -> int | None:
        token, verb = clause.subject, clause.verb
        if verb.dep_ == "relcl":
            # In "one of the Lancers, who" or "Ansa and Tam, who" there is no telling which noun is meant.
            is_shared = bool(verb.head.conjuncts) and not any(each.lower_ in ("is", "was") for each in clause.words[:3])
            is_unclear = is_shared or verb.head.head.lower_ == "of"
            return None if is_unclear else self._referents.at(self._paragraph, verb.head)
        if token.pos_ == "PRON":
            if verb == sentence.root:
                return about
            is_later = token.i > sentence.root.i
            return self._referents.antecedent(self._paragraph, token, None, about) if is_later else None
        related = ("appos",) if self._is_story else ("appos", "poss")
        heads = (token, *(child for child in token.children if child.dep_ in related))
        return next((at for head in heads if (at := self._referents.at(self._paragraph, head)) is not None), None)

    def _appositions(self, sentence: Span) -> Iterator[Statement]:
        """From "Ansa, the miller's daughter, ..."."""
        for token in sentence:
            if not token.is_lower or not is_apposition(token):
                continue
            subject = self._referents.at(self._paragraph, token.head)
            words = sentence.doc[token.left_edge.i : token.right_edge.i + 1]
            is_plain = not any(each.pos_ == "PRON" or each.dep_ in ("conj", "relcl") for each in words)
            if subject is None or not is_plain or words[0].lower_ not in ("a", "an", "the"):
                continue
            named = self._referents.named[subject]
            if cues.kind_of_noun(token.lower_) == named.entity.kind:
                is_past, is_plural = sentence.root.tag_ in ("VBD", "VBN"), token.head.tag_ == "NNPS"
                verb = (("is", "are"), ("was", "were"))[is_past][is_plural]
                yield Statement(subject, as_sentence(f"{named.phrase} {verb} {words.text}"), words, sentence, 0.7)

    def _entry(self, sentence: Span) -> Iterator[Statement]:
        """A line of a note that has no subject of its own: "- Owes the guild money", "Age: 40"."""
        paragraph, block, focus = self._paragraph, self._paragraph.block, self._focus
        if focus is None or sentence.start != paragraph.label or len(sentence) > _LONGEST_ENTRY:
            return
        is_item = block.role is Role.ITEM and sentence[0].pos_ != "PRON"
        if not is_item and (_has_subject(sentence) or sentence[0].lower_ not in ("a", "an")):
            return
        is_subheading = not paragraph.label and paragraph.quote(sentence).startswith("**") and len(sentence) < 9
        if is_subheading or sentence.text.endswith(":") or not any(map(str.isalnum, sentence.text)):
            return
        label = paragraph.doc[: max(paragraph.label - 1, 0)].text
        headings = block.headings[-1:] if focus == self._topic else ()
        aspects = [_DECORATION.sub("", each) for each in (*headings, label)]
        aspects = [each for each in aspects if each and self._referents.by_name(each) != focus]
        about = self._referents.named[focus].phrase + (f" ({', '.join(aspects)})" if aspects else "")
        words = paragraph.doc[: sentence.end]
        yield Statement(focus, as_sentence(f"{about}: {sentence.text}"), words, words, 0.65)

    def _misparsed(self, sentence: Span) -> Iterator[Statement]:
        """Invented names can hide the verb from the parser. A sentence that opens on one still holds."""
        subject = self._referents.opening(self._paragraph, sentence)
        is_whole = self._paragraph.ending(sentence) == "." and 3 < len(sentence) <= _LONGEST_ENTRY
        is_clear = not any(token.pos_ == "PRON" or cues.is_speech_verb(token.text) for token in sentence)
        if subject is not None and is_whole and is_clear and POINTERS.isdisjoint(token.lower_ for token in sentence):
            yield Statement(subject, as_sentence(sentence.text), sentence, sentence, 0.55)


def _has_subject(sentence: Span) -> bool:
    return any(child.dep_ in ("nsubj", "nsubjpass", "expl") for child in sentence.root.lefts)
