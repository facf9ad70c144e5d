"""Statements in the source's own voice: sentences, asides and the entries of a note."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import regex

from nlp.extraction import cues
from nlp.extraction.asides import asides
from nlp.extraction.clauses import ATTITUDES, clauses
from nlp.extraction.moods import has_modal, is_denied, is_question, is_supposed
from nlp.extraction.predicates import predicated
from nlp.extraction.scenes import Scene
from nlp.extraction.shapes import related, stated
from nlp.extraction.statements import Statement, as_sentence
from nlp.extraction.ties import tie_of_verb
from nlp.readers.passages import Role

if TYPE_CHECKING:
    from spacy.tokens import Span

_LONGEST_ENTRY = 60
_DECORATION = regex.compile(r"^[^\p{L}\p{N}]+|[^\p{L}\p{N})]+$")
_KEYS = {"occupation": "occupation", "profession": "occupation", "job": "occupation", "condition": "condition"}


def narrated(scene: Scene, sentence: Span, topic: int | None) -> list[Statement]:
    paragraph = scene.paragraph
    runs_into_speech = sentence.end < len(paragraph.doc) and paragraph.ending(sentence).isalnum()
    if sentence.start < paragraph.label or (runs_into_speech and paragraph.passage.speaker is None):
        return []
    found = [each for clause in clauses(sentence) for each in predicated(scene, clause)]
    if is_question(sentence) or is_supposed(sentence):
        return found
    if not found and not scene.is_story and not is_denied(sentence) and not has_modal(sentence):
        if found := list(_entry(scene, sentence, topic)):
            return found
        found = list(_existence(scene, sentence)) or list(_misparsed(scene, sentence))
    return [*asides(scene, sentence), *found]


def _entry(scene: Scene, sentence: Span, topic: int | None) -> Iterator[Statement]:
    """A line of a note that has no subject of its own: "- Owes the guild money", "Age: 40"."""
    paragraph, block, referents = scene.paragraph, scene.paragraph.block, scene.referents
    label = _DECORATION.sub("", paragraph.doc[: max(paragraph.label - 1, 0)].text)
    focus = named if label and (named := referents.by_name(label)) is not None else topic
    if focus is None or sentence.start != paragraph.label or len(sentence) > _LONGEST_ENTRY:
        return
    is_item = block.role is Role.ITEM and sentence[0].pos_ != "PRON"
    if not is_item and (_has_subject(sentence) or sentence[0].lower_ not in ("a", "an")):
        return
    is_subheading = not paragraph.label and paragraph.quote(sentence).startswith("**") and len(sentence) < 9
    is_wish = any(each.lemma_.lower() in ATTITUDES for each in sentence[:2])
    if is_subheading or is_wish or sentence.text.endswith(":") or not any(map(str.isalnum, sentence.text)):
        return
    headings = block.headings[-1:] if focus == topic else ()
    aspects = [_DECORATION.sub("", each) for each in (*headings, label)]
    aspects = [each for each in aspects if each and referents.by_name(each) != focus]
    text = scene.name(focus) + (f" ({', '.join(aspects)})" if aspects else "") + f": {sentence.text}"
    words = tuple(paragraph.doc[: sentence.end])
    if key := _KEYS.get(label.lower()):
        yield stated(focus, key, sentence.text.rstrip(". "), text, words)
    else:
        yield Statement(focus, as_sentence(text), words, 0.65)


def _existence(scene: Scene, sentence: Span) -> Iterator[Statement]:
    """From "There is a tower near Orm"."""
    about = next((scene.meant[each.i] for each in sentence if each.i in scene.meant), None)
    is_plain = sentence[0].dep_ == "expl" and not any(each.dep_ in ("ccomp", "acl") for each in sentence)
    if about is not None and is_plain and (text := scene.text(list(sentence))):
        yield Statement(about, as_sentence(text), tuple(sentence), 0.7)


def _misparsed(scene: Scene, sentence: Span) -> Iterator[Statement]:
    """Invented names can hide the verb from the parser. A sentence that opens on one still holds."""
    words = [each for each in sentence if each.lower_ != "the" and not each.is_punct]
    spans = [
        (span, at) for span, at in scene.referents.spans(scene.paragraph) if sentence.start <= span.start < sentence.end
    ]
    if not spans or spans[0][0][0] != words[0] or scene.paragraph.ending(sentence) != "." or len(words) < 3:
        return
    subject, target = spans[0][1], spans[-1][1]
    rest = [each.lower_ for each in words if each.i not in scene.names]
    if len(spans) == 2 and rest and rest[0].endswith("s"):
        verb = "+".join((rest[0].removesuffix("s"), *rest[1:]))
        if tie := tie_of_verb(verb, scene.kind(target), is_story=False):
            yield related(subject, tie, target, sentence.text, tuple(sentence))
            return
    is_clear = not any(
        each.pos_ == "PRON" or each.tag_ == "MD" or cues.is_speech_verb(each.text) or each.lemma_ in ATTITUDES
        for each in sentence
    )
    after = sentence.doc[spans[0][0].end : sentence.end]
    is_command = not len(after) or not after[0].is_alpha or not after[0].lower_.endswith(("s", "ed"))
    if is_clear and not is_command and not any(clauses(sentence)) and (text := scene.text(list(sentence))):
        yield Statement(subject, as_sentence(text), tuple(sentence), 0.55)


def _has_subject(sentence: Span) -> bool:
    return any(child.dep_ in ("nsubj", "nsubjpass", "expl") for child in sentence.root.lefts)
