"""What a sentence takes for granted: "Ansa, the cook", "her brother Tam", "Tam's parrot", "the Mill in Orm"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from nlp.extraction.appositions import beside
from nlp.extraction.belongings import possessed, tells_of_death
from nlp.extraction.cues import kind_of_noun, word_set
from nlp.extraction.descriptions import described
from nlp.extraction.nouns import TITLED, is_sort_of_person, is_trade
from nlp.extraction.scenes import Scene
from nlp.extraction.shapes import container, placed, related, stated
from nlp.extraction.statements import Statement, as_sentence, with_article
from nlp.extraction.telling import is_epithet
from nlp.extraction.ties import tie_of_noun

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SETTLEMENTS = word_set("city town village isle island")
_BUILT = word_set("legged armed eyed haired bearded shouldered skinned nosed")


def asides(scene: Scene, sentence: Span) -> Iterator[Statement]:
    for token in sentence:
        if (entity := scene.meant.get(token.i)) is None:
            continue
        if token.dep_ == "poss":
            yield from possessed(scene, entity, token)
        if token.i not in scene.names:
            continue
        is_plural = scene.kind(entity) == "FACTION" and token.text.endswith("s")
        verb = (("is", "are"), ("was", "were"))[scene.is_told_in_past][is_plural]
        for noun in beside(scene.names[token.i], is_spoken=scene.paragraph.is_spoken(token)):
            if _suits(scene, noun, entity) and not _is_had(noun):
                yield from described(scene, entity, noun, verb, holds=True)
        yield from _classed(scene, entity, token, verb)
        if scene.kind(entity) == "CHARACTER":
            yield from _epithets(scene, entity, token, verb)
            yield from _origin(scene, entity, token, verb)
            yield from _pair(scene, entity, token, verb)
            link = token.head
            if link.lower_ == "of" and link.head.pos_ == "NOUN" and tells_of_death(link.head, is_named=True):
                yield stated(entity, "condition", "dead", f"{scene.name(entity)} is dead", (link.head, token))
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
        if (
            word.i >= span.start - 2
            and word.dep_ in ("amod", "compound")
            and word.is_lower
            and word.i not in scene.names
        ):
            if lower in ("late", "dead", "wounded"):
                value = "wounded" if lower == "wounded" else "dead"
                yield stated(entity, "condition", value, f"{name} is {value}", (word,))
            elif lower in ("blind", "deaf", "lame") and not scene.paragraph.is_spoken(word):
                yield Statement(entity, as_sentence(f"{name} {verb} {lower}"), (word,), 0.6)
            elif lower in _BUILT and word.i > 1 and word.nbor(-1).text == "-":
                look = word.doc[word.i - 2 : word.i + 1].text.lower()
                yield Statement(entity, as_sentence(f"{name} {verb} {look}"), (word,), 0.6)
    title = TITLED.get(span[0].lower_.rstrip("."), span[0].lower_)
    is_new = span[0].text not in name and not any(
        TITLED.get(each.rstrip("."), each) == title for each in name.lower().split()
    )
    if len(span) > 1 and is_trade(title) and is_new and not scene.paragraph.is_spoken(head):
        yield Statement(
            entity, as_sentence(f"{name} {verb} {with_article(title)}"), (head,), 0.7, calls=(entity, title)
        )


def _classed(scene: Scene, entity: int, head: Token, verb: str) -> Iterator[Statement]:
    """From "the smuggler Tam" and "the schooner Gull", where the parser makes one name of the two."""
    span, kind = scene.names[head.i], scene.kind(entity)
    noun = head.doc[max(span.start - 1, 0)]
    if not noun.is_lower or noun.dep_ not in ("compound", "nmod") or noun.head not in span or head.dep_ == "compound":
        return
    is_apt = is_trade(noun.text) if kind == "CHARACTER" else kind_of_noun(noun.text) == kind
    has_article = any(each.lower_ == "the" for each in head.lefts)
    if is_apt and has_article and noun.tag_ != "NNS" and noun.text not in scene.name(entity).lower():
        text = f"{scene.name(entity)} {verb} {with_article(noun.text)}"
        yield Statement(entity, as_sentence(text), (noun, head), 0.7, calls=(entity, noun.text))


def _origin(scene: Scene, entity: int, head: Token, verb: str) -> Iterator[Statement]:
    """From "Mr. Roe, of Orm"."""
    after = head.doc[scene.names[head.i].end : head.sent.end][:3]
    if len(after) == 3 and after[:2].text == ", of" and after[1].head == head and after[2].i in scene.names:
        name = scene.names[after[2].i]
        place = scene.meant.get(name.root.i)
        if place is not None and scene.kind(place) == "LOCATION" and name.root.dep_ == "pobj":
            text = f"{scene.name(entity)} {verb} of {scene.name(place)}"
            yield Statement(entity, as_sentence(text), (head, *name), 0.7)


def _pair(scene: Scene, first: int, head: Token, verb: str) -> Iterator[Statement]:
    """From "Ansa and Mira, the daughters of Tam" and "Rob and Will, Tam's servants"."""
    doc, end = head.doc, scene.names[head.i].end
    if doc[end : end + 1].text != "and" or (name := scene.names.get(end + 1)) is None:
        return
    second = scene.meant.get(name.root.i)
    later = doc[name.end : head.sent.end][:7]
    noun = next((each for each in later if each.tag_ == "NNS" and each.left_edge.i == name.end + 1), None)
    if second is None or noun is None or later[0].text != "," or noun.dep_ != "appos":
        return
    owners = (
        *(each for each in noun.lefts if each.dep_ == "poss"),
        *(w for each in noun.rights if each.lower_ == "of" for w in each.rights),
    )
    owner = next((scene.meant[each.i] for each in owners if each.i in scene.meant), None)
    if owner is not None and owner not in (first, second) and (tie := tie_of_noun(noun.lemma_, scene.kind(owner))):
        for entity in (first, second):
            text = f"{scene.name(entity)} {verb} {with_article(noun.lemma_)} of {scene.name(owner)}"
            yield related(entity, tie, owner, text, (noun,))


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
    if kind == "LOCATION" and word in _SETTLEMENTS and any(each.lower_ == "of" for each in noun.rights):
        # "The oldest town of Orm, the port of Saltmere" names a second place.
        return not any(each.i in scene.names for link in noun.rights if link.lower_ == "of" for each in link.rights)
    if not scene.is_story and noun.left_edge.lower_ in ("a", "an"):
        return True
    if kind == "CHARACTER" and is_epithet(scene, noun):
        return True
    if kind == "CHARACTER":
        return (
            is_sort_of_person(word)
            or tie_of_noun(word, "CHARACTER") is not None
            or tie_of_noun(word, "FACTION") is not None
        )
    return kind_of_noun(noun.lower_) == kind
