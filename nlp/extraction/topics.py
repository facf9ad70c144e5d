"""Headings that name what a note is about, so that "She is ..." below them has a subject."""

from __future__ import annotations

from collections.abc import Sequence

from nlp.extraction import cues
from nlp.extraction.introductions import described_kind, predicate_nouns
from nlp.extraction.mentions import Mention, Usage
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.values import Kind
from nlp.names import is_malformed, is_proper_name, is_voice, name_key
from nlp.readers.passages import Role

_LONGEST_NAME = 6
_OPENING = 4


def find_topics(
    paragraphs: Sequence[Paragraph], mentions: Sequence[Mention], usage: Usage
) -> tuple[list[Mention], dict[str, Kind]]:
    """The headings that are names, and by name key the kinds that their sections state."""
    mentioned = {mention.key for mention in mentions}
    invented = {key for key in mentioned if " " not in key and not usage.is_common(key)}
    headings, kinds = [], dict[str, Kind]()
    for at, paragraph in enumerate(paragraphs):
        if paragraph.block.role is not Role.HEADING or not _looks_like_name(paragraph):
            continue
        doc, path = paragraph.doc, paragraph.block.headings
        mention = Mention(paragraph, doc[1:] if doc[0].lower_ == "the" else doc[:])
        words = mention.key.split()
        below = paragraphs[at + 1 : at + 1 + _OPENING]
        section = [each for each in below if _is_under(each, path)]
        is_invented = not all(map(usage.is_common, words))
        # Over a story, "She was a widow" says nothing about the chapter's title.
        kind = next(filter(None, (_stated(each, is_invented) for each in section[:2])), None)
        if not kind and section and (is_invented or (len(path) == 1 and len(words) > 1)):
            kind = _implied(section[0], is_invented)
        is_new = mention.key not in mentioned
        if kind and is_new:
            kinds.setdefault(mention.key, kind)
        if kind or not is_new or (is_invented and len(words) == 2 and words[0] in invented):
            headings.append(mention)
    return headings, kinds


def is_section_label(heading: str) -> bool:
    last = name_key(heading).rpartition(" ")[2]
    return not cues.SECTION_WORDS.isdisjoint({last, last.removesuffix("s"), last.removesuffix("ies") + "y"})


def _looks_like_name(heading: Paragraph) -> bool:
    text = heading.dialogue.wording.text
    if is_malformed(text) or is_voice(text) or is_section_label(text) or text.isupper():
        return False
    only_words = all(token.text[0].isalpha() or token.text in ("-", "'s", "’s") for token in heading.doc)
    is_label = any(token.lower_ in cues.NEVER_NAMES | {"and", "part", "book", "the"} for token in heading.doc[:1])
    is_short = len(heading.doc) <= _LONGEST_NAME and len(text) <= 80 and " and " not in text
    has_article = heading.doc[0].lower_ == "the" and len(heading.doc) > 1
    return only_words and is_short and is_proper_name(text) and (has_article or not is_label)


def _is_under(paragraph: Paragraph, path: tuple[str, ...]) -> bool:
    headings = paragraph.block.headings
    is_below = headings[: len(path)] == path and all(map(is_section_label, headings[len(path) :]))
    return is_below and paragraph.block.role is not Role.HEADING and not paragraph.dialogue.speeches


def _stated(paragraph: Paragraph, is_invented: bool) -> Kind | None:
    doc = paragraph.doc
    if paragraph.label:
        is_role = doc[0].lower_ in ("role", "type", "kind", "occupation", "title", "class", "race")
        return described_kind(doc[paragraph.label :]) if is_role else None
    sentence = doc[0].sent
    if doc[0].lower_ in ("he", "she", "it", "they", "this") and doc[0].head.lemma_ == "be":
        if not is_invented and doc[0].head.tag_ == "VBD":
            return None
        return next(filter(None, (cues.kind_of_noun(noun.lower_) for noun in predicate_nouns(doc[0].head))), None)
    has_subject = any(child.dep_ in ("nsubj", "nsubjpass", "expl") for child in sentence.root.children)
    is_description = doc[0].lower_ in ("a", "an") or is_invented
    return described_kind(sentence) if is_description and not has_subject else None


def _implied(paragraph: Paragraph, is_invented: bool) -> Kind | None:
    first = paragraph.doc[0]
    is_timeless = first.head.tag_ == "VBZ" or is_invented
    if first.lower_ in ("he", "she") and is_timeless:
        return "CHARACTER"
    is_habit = first.lower_.endswith("s") and first.lower_.removesuffix("s") in cues.PERSON_VERBS
    return "CHARACTER" if paragraph.block.role is Role.ITEM and (is_habit or first.lower_ == "born") else None
