"""Where the text says outright what a name is, or lets it speak."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nlp.extraction import cues
from nlp.extraction.mentions import Mention
from nlp.extraction.values import Kind

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


def stated_kind(mention: Mention) -> Kind | None:
    """From "Orm is a port", "Orm, a port", "the port of Orm" or "a port called Orm"."""
    root = mention.span.root
    head = root.head
    nouns = [child for child in root.rights if child.i >= mention.span.end and is_apposition(child)]
    if root.dep_ == "nsubj" and head.lemma_ == "be":
        nouns += predicate_nouns(head)
    if is_apposition(root) and head.is_lower:
        nouns.append(head)
    if root.dep_ == "attr" and head.lemma_ == "be" and predicate_nouns(head):
        nouns += [child for child in head.lefts if child.dep_ == "nsubj"]
    if mention.span.start and (before := mention.span[0].nbor(-1)).dep_ in ("compound", "nmod"):
        nouns.append(before)
    if root.dep_ == "oprd" and head.lemma_ in ("call", "name"):
        nouns.append(head.head)
    if head.lower_ == "of" and head.head.lower_ in (
        "city",
        "town",
        "village",
        "port",
        "kingdom",
        "isle",
        "island",
    ):
        nouns += [] if mention.has_article else [head.head]
    if mention.span.start == 0 and mention.span.end == mention.paragraph.label - 1:
        return described_kind(mention.span.doc[mention.paragraph.label :])
    described = (noun for noun in nouns if noun.is_lower or noun.dep_ == "attr")
    return next(filter(None, (cues.kind_of_noun(noun.lower_) for noun in described)), None)


def is_apposition(token: Token) -> bool:
    """The parser takes many lists for appositions: "Ansa, the cook, and I"."""
    if token.dep_ != "appos" or token.head.dep_ in ("appos", "conj") or token.conjuncts or token.head.conjuncts:
        return False
    after = token.doc[token.right_edge.i + 1 : token.sent.end][:2]
    is_alone = sum(each.dep_ == "appos" for each in (*token.head.rights, *token.rights)) == 1
    return is_alone and not any(each.dep_ == "cc" for each in after)


def predicate_nouns(verb: Token) -> list[Token]:
    denied = any(child.dep_ == "neg" for child in verb.children)
    return [] if denied else [child for child in verb.rights if child.dep_ == "attr"]


def described_kind(phrase: Span) -> Kind | None:
    """From a description with no verb, such as "A fishing port on the north coast"."""
    kind = None
    for token in phrase[:7]:
        if (
            token.pos_ in ("ADP", "AUX", "SCONJ")
            or token.tag_ in ("PRP", "WP", "WDT")
            or (kind and (token.is_punct or token.pos_ == "VERB"))
        ):
            break
        kind = cues.kind_of_noun(token.lower_) if token.is_lower or token.i == phrase.start else None
    return kind


def is_speaker(mention: Mention) -> bool:
    """Whether the name stands in a speech tag: "said the old Miller", "Ansa replied"."""
    span, paragraph = mention.span, mention.paragraph
    if not paragraph.dialogue.speeches or paragraph.is_spoken(span[0]):
        return False
    sentence, doc = span.sent, span.doc
    before = [t for t in doc[sentence.start : span.start] if t.lower_ != "the" and t.lower_ not in cues.EPITHETS]
    after = doc[span.end : sentence.end]
    is_inverted = len(before) == 1 and before[0].is_lower and before[0].text.endswith("ed")
    if len(before) == 1 and (is_inverted or cues.is_speech_verb(before[0].text)):
        return not (len(after) and after[0].tag_ == "POS")
    return len(after) > 0 and cues.is_speech_verb(after[0].text) and len(after) <= 6
