"""What a possessive takes for granted: "her brother", "Tam's parrot", "his red beard", "Ansa's tomb"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from nlp.extraction.cues import kind_of_noun, word_set
from nlp.extraction.nouns import COMMONPLACE, FEATURES, LOOKS, MATERIALS, is_belonging
from nlp.extraction.scenes import Scene
from nlp.extraction.shapes import container, stated
from nlp.extraction.statements import Statement, as_sentence, with_article

if TYPE_CHECKING:
    from spacy.tokens import Token

_FAMILY = word_set("wife husband son daughter brother sister")
_MOURNING = word_set("mourn avenge hear learn news cause day night time")
_UNCOUNTED = word_set("hair skin fur")
# A face or an eye is red or wide for a moment, so only these say how it always is.
_STEADY = {
    "eye": word_set("blue brown grey gray green black hazel amber violet"),
    "face": word_set("round square oval freckled scarred wrinkled tanned bearded"),
}


def possessed(scene: Scene, owner: int, possessive: Token) -> Iterator[Statement]:
    noun, name = possessive.head, scene.name(owner)
    if scene.kind(owner) != "CHARACTER":
        return
    has = f"{name} {'had' if scene.is_told_in_past else 'has'}"
    if (thing := scene.entity(noun)) is not None:
        if scene.is_story and noun.i in scene.names and scene.kind(thing) == "ITEM":
            yield Statement(owner, as_sentence(f"{has} {scene.name(thing)}"), (noun,), 0.6)
    elif tells_of_death(noun, is_named=possessive.i in scene.names):
        yield stated(owner, "condition", "dead", f"{name} is dead", (noun,))
    elif not scene.is_story or any(each.dep_ == "appos" for each in noun.rights):
        return
    elif noun.lower_ in ("wound", "wounds"):
        yield stated(owner, "condition", "wounded", f"{name} is wounded", (noun,))
    elif noun.lower_ in _FAMILY and _is_spoken_of(noun):
        yield Statement(owner, as_sentence(f"{has} {with_article(noun.lower_)}"), (noun,), 0.65)
    elif look := look_of(noun):
        yield Statement(owner, as_sentence(f"{has} {look}"), (noun,), 0.65)
    elif noun.tag_ == "NN" and is_belonging(noun.lower_):
        yield from _kept(scene, owner, noun, has)


def look_of(noun: Token) -> str | None:
    """From "his bushy red eyebrows", and not from "his raised eyebrows"."""
    word = noun.lemma_.lower()
    lasting = _STEADY.get(word, LOOKS | MATERIALS if word in FEATURES else frozenset())
    if (
        noun.lower_ in ("eye", "leg", "arm")
        and noun.i > 1
        and noun.nbor(-1).lower_ == "one"
        and noun.nbor(-2).dep_ == "poss"
    ):
        return f"only one {word}"
    if not (marks := _marks(noun, lasting)):
        return None
    phrase = f"{marks} {noun.lower_}"
    return phrase if noun.tag_ == "NNS" or word in _UNCOUNTED else with_article(phrase)


def _marks(noun: Token, lasting: frozenset[str]) -> str:
    """The words before the noun that are among those given, unless they are half of a pair."""
    words = (each for each in noun.lefts if each.dep_ in ("amod", "compound", "nmod") and each.lower_ in lasting)
    return " ".join(each.lower_ for each in words if "-" not in (each.nbor().text, each.doc[each.i - 1].text))


def _kept(scene: Scene, owner: int, noun: Token, has: str) -> Iterator[Statement]:
    """A thing is someone's if it is described or placed, or if they are seen with it more than once."""
    start = noun.i
    while start > 1 and noun.doc[start - 1].text == "-" and noun.doc[start - 2].is_alpha:
        start -= 2
    word = noun.doc[start : noun.i + 1].text
    if start == noun.i and any(each.dep_ == "compound" and each.lower_ not in MATERIALS for each in noun.lefts):
        word = noun.doc[min(each.i for each in noun.lefts if each.dep_ == "compound") : noun.i + 1].text
    marks = "" if " " in word else _marks(noun, MATERIALS)
    phrase = with_article(f"{marks} {word}".strip())
    link = next((each for each in noun.doc[noun.i + 1 : noun.i + 2] if each.lower_ in ("in", "at")), None)
    is_premises = kind_of_noun(noun.lower_) == "LOCATION" or noun.lower_ in ("house", "shop", "hut")
    place = container(scene, link) if link is not None and is_premises else None
    if link is not None and place is not None:
        text = f"{has} {phrase} {link.lower_} {scene.name(place)}"
        yield Statement(owner, as_sentence(text), (noun, *link.subtree), 0.65)
    elif marks or word not in COMMONPLACE:
        is_described = bool(marks) or " " in word or (word != noun.text and is_premises)
        yield Statement(owner, as_sentence(f"{has} {phrase}"), (noun,), 0.6, needs=1 if is_described else 2)


def tells_of_death(noun: Token, *, is_named: bool) -> bool:
    """Whether whoever this noun belongs to is dead."""
    governor = noun.head.head if noun.dep_ == "pobj" else noun.head
    if noun.lower_ in ("death", "murder"):
        return noun.head.lower_ in ("after", "since") or governor.lemma_ in _MOURNING
    if noun.lower_ in ("tomb", "grave"):
        # The living speak of "my grave", and some build a tomb in good time.
        return is_named and noun.dep_ == "pobj" and noun.head.lower_ not in ("for", "into")
    return noun.lower_ in ("corpse", "funeral") or (is_named and noun.lower_ == "ghost")


def _is_spoken_of(noun: Token) -> bool:
    """Not spoken to, as in "Come here, my son", nor hoped for, as in "take her as his wife"."""
    before = noun.doc[max(noun.left_edge.i - 1, 0)]
    is_plain = noun.tag_ == "NN" and not any(each.dep_ == "compound" for each in noun.lefts)
    is_argument = noun.dep_ in ("nsubj", "nsubjpass", "dobj", "pobj", "poss")
    return is_plain and is_argument and before.lower_ not in (",", "as", "for")
