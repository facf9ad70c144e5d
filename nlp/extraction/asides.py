"""What a sentence takes for granted: "Ansa, the cook", "her brother Tam", "Tam's parrot", "the Mill in Orm"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from nlp.extraction.appositions import beside
from nlp.extraction.cues import kind_of_noun, word_set
from nlp.extraction.descriptions import described
from nlp.extraction.nouns import TITLED, is_belonging, is_person, is_trade
from nlp.extraction.scenes import Scene
from nlp.extraction.shapes import container, placed, stated
from nlp.extraction.statements import Statement, as_sentence, with_article
from nlp.extraction.ties import tie_of_noun

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_FAMILY = word_set("wife husband son daughter brother sister")
_MOURNING = word_set("mourn avenge hear learn news cause day night time")


def asides(scene: Scene, sentence: Span) -> Iterator[Statement]:
    for token in sentence:
        if (entity := scene.meant.get(token.i)) is None:
            continue
        if token.dep_ == "poss":
            yield from _possessed(scene, entity, token.head)
        if token.i not in scene.names:
            continue
        is_plural = scene.kind(entity) == "FACTION" and token.text.endswith("s")
        verb = (("is", "are"), ("was", "were"))[scene.is_told_in_past][is_plural]
        for noun in beside(scene.names[token.i], is_spoken=scene.paragraph.is_spoken(token)):
            if _suits(scene, noun, entity) and not _is_had(noun):
                yield from described(scene, entity, noun, verb, holds=True)
        if scene.kind(entity) == "CHARACTER":
            yield from _epithets(scene, entity, token, verb)
        if scene.kind(entity) == "LOCATION" and not any(each.dep_ in ("xcomp", "ccomp") for each in token.ancestors):
            for link in token.rights:
                parent = container(scene, link) if link.lower_ in ("in", "at") and link.i == token.i + 1 else None
                if parent is not None:
                    yield placed(entity, parent, f"{scene.name(entity)} is in {scene.name(parent)}", (token, link))


def _epithets(scene: Scene, entity: int, head: Token, verb: str) -> Iterator[Statement]:
    """From "the late Ansa", "blind Tam", and "Doctor Tam" if the title is no part of his name."""
    name, span = scene.name(entity), scene.names[head.i]
    for word in (*head.lefts, span[0]):
        lower = word.lower_
        if word.i >= span.start - 2 and word.dep_ == "amod" and word.is_lower and word.i not in scene.names:
            if lower in ("late", "dead", "wounded"):
                value = "wounded" if lower == "wounded" else "dead"
                yield stated(entity, "condition", value, f"{name} is {value}", (word,))
            elif lower in ("blind", "deaf", "lame") and not scene.paragraph.is_spoken(word):
                yield Statement(entity, as_sentence(f"{name} {verb} {lower}"), (word,), 0.6)
    title = TITLED.get(span[0].lower_.rstrip("."), span[0].lower_)
    is_new = span[0].text not in name and not any(
        TITLED.get(each.rstrip("."), each) == title for each in name.lower().split()
    )
    if len(span) > 1 and is_trade(title) and is_new and not scene.paragraph.is_spoken(head):
        yield Statement(entity, as_sentence(f"{name} {verb} {with_article(title)}"), (head,), 0.7)


def _is_had(noun: Token) -> bool:
    """The son of "Ansa has a son, Tam" is the clause's to tell of."""
    return noun.dep_ == "dobj" and noun.head.lemma_ == "have" and tie_of_noun(noun.lemma_, "CHARACTER") is not None


def _suits(scene: Scene, noun: Token, entity: int) -> bool:
    word, kind = noun.lemma_.lower(), scene.kind(entity)
    if noun.i in scene.names or (noun.tag_ == "NNS" and kind != "FACTION"):
        return False
    if noun.lower_ == "friend" and noun.left_edge.dep_ != "poss" and noun.right_edge == noun:
        return False
    if noun.left_edge == noun and not is_trade(word) and tie_of_noun(word, "CHARACTER") is None:
        return False
    if not scene.is_story and noun.left_edge.lower_ in ("a", "an"):
        return True
    if kind == "CHARACTER":
        return is_person(word) or tie_of_noun(word, "CHARACTER") is not None or tie_of_noun(word, "FACTION") is not None
    return kind_of_noun(noun.lower_) == kind


def _possessed(scene: Scene, owner: int, noun: Token) -> Iterator[Statement]:
    """In a story, what someone is seen with more than once is theirs."""
    word, name = noun.lower_, scene.name(owner)
    if scene.kind(owner) != "CHARACTER" or scene.entity(noun) is not None:
        return
    governor = noun.head.head if noun.dep_ == "pobj" else noun.head
    is_past = noun.head.lower_ in ("after", "since") or governor.lemma_ in _MOURNING
    has = f"{name} {'had' if scene.is_told_in_past else 'has'} {with_article(word)}"
    if word in ("corpse", "funeral") or (word in ("death", "murder") and is_past):
        yield stated(owner, "condition", "dead", f"{name} is dead", (noun,))
    elif word in ("wound", "wounds") and scene.is_story:
        yield stated(owner, "condition", "wounded", f"{name} is wounded", (noun,))
    elif scene.is_story and noun.tag_ == "NN" and not any(each.dep_ in ("appos", "compound") for each in noun.children):
        if word in _FAMILY and _is_spoken_of(noun):
            yield Statement(owner, as_sentence(has), (noun,), 0.65)
        elif is_belonging(word):
            yield Statement(owner, as_sentence(has), (noun,), 0.6, needs=2)


def _is_spoken_of(noun: Token) -> bool:
    """Not spoken to, as in "Come here, my son", nor hoped for, as in "take her as his wife"."""
    before = noun.doc[max(noun.left_edge.i - 1, 0)]
    return noun.dep_ in ("nsubj", "nsubjpass", "dobj", "pobj", "poss") and before.lower_ not in (",", "as", "for")
