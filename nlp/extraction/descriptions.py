"""What follows from someone's being "the miller's daughter", "a pilot" or "a port in Orm"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import regex

from nlp.extraction.cues import kind_of_noun
from nlp.extraction.moods import is_denied
from nlp.extraction.nouns import ANIMALS, is_belonging, is_person, is_trade
from nlp.extraction.scenes import Scene, tidied
from nlp.extraction.shapes import ENDED, container, objects, placed, related, stated
from nlp.extraction.statements import Statement, as_sentence, with_article
from nlp.extraction.telling import VAGUE, is_superlative, is_telling
from nlp.extraction.ties import PERMANENT, Tie, tie_of_noun
from nlp.extraction.trimming import shortened

if TYPE_CHECKING:
    from spacy.tokens import Token

_OWNED = Tie("OWNS", frozenset(), is_reversed=True)
_MEMBER = Tie("MEMBER_OF", frozenset())
_LONGEST_TRADE = 8


def described(scene: Scene, subject: int, noun: Token, verb: str, *, holds: bool) -> Iterator[Statement]:
    """`verb` joins the two in a sentence. Unless it `holds`, the description is history, and makes no state."""
    nouns = [noun, *(each for each in noun.conjuncts if each.i > noun.i and noun.dep_ == "attr")]
    # The parser joins the mother of "the widow of Tam and the mother of Rob" to Tam.
    strays = [each for each in noun.subtree if each.dep_ == "conj" and each.head.i in scene.names and _is_tie(each)]
    nouns += strays
    if any(child.lower_ in ("or", "nor") for each in nouns for child in each.rights):
        return
    for each in nouns:
        end = min((stray.left_edge.i for stray in strays if stray.i > each.i), default=len(each.doc))
        words = tidied(word for word in _phrase(each) if word.i < end)
        words = _before_remarks(words, each) if scene.is_story else words
        if (each.pos_ in ("NOUN", "PROPN", "NUM") or each.tag_ == "JJS") and not is_denied(words):
            found = _one(scene, subject, each, words, verb, holds and ENDED.isdisjoint(w.lower_ for w in words))
            yield from (replace(statement, calls=(subject, each.lemma_.lower())) for statement in found)


def _is_tie(noun: Token) -> bool:
    is_linked = any(each.lower_ in ("of", "to") for each in noun.rights)
    return is_linked and any(tie_of_noun(noun.lower_, kind) for kind in ("CHARACTER", "FACTION", "LOCATION"))


def _phrase(noun: Token) -> list[Token]:
    """Without what is a statement of its own: a name beside it, a second noun, a "who ..."."""
    words = [noun]
    for child in noun.children:
        is_clause = child.dep_ == "relcl" and child.left_edge.lower_ in ("who", "which", "that")
        is_clause &= noun.dep_ in ("attr", "conj", "appos")
        # "The best pilot that sailed" is not simply the best pilot.
        is_clause &= not (is_superlative(noun) and child.left_edge.i == noun.i + 1)
        is_name = child.dep_ == "acl" and child.lemma_ in ("call", "name")
        if child.i > noun.i and (child.dep_ in ("appos", "conj", "cc") or is_name or is_clause):
            break
        words += child.subtree
    return tidied(words)


def _before_remarks(words: list[Token], noun: Token) -> list[Token]:
    """In a story, what follows a comma is the scene's, unless it goes on describing: "a tall man, with a scar"."""
    for at, word in enumerate(words[:-1]):
        is_break = word.text in (",", "—") and word.i > noun.i and words[at + 1].head == noun
        if is_break and words[at + 1].lower_ not in ("with", "of"):
            return words[:at]
        if word.i > noun.i and word.lower_ in ("whose", "which") and words[at - 1].pos_ != "ADP":
            before = next(each for each in reversed(words[:at]) if not each.is_punct)
            # What is said of "a nobleman whose ..." can be left out, and of "the one which ..." it cannot.
            if before.left_edge.lower_ != "the" and before.lower_ not in VAGUE:
                return tidied(words[:at])
    return words


def _one(scene: Scene, subject: int, noun: Token, words: list[Token], verb: str, holds: bool) -> Iterator[Statement]:
    lead, kind = f"{scene.name(subject)} {verb}", scene.kind(subject)
    if any(each.tag_ == "PRP$" and scene.meant.get(each.i) == subject for each in noun.lefts):
        return  # Nobody is their own friend, so the pronoun was misread.
    told = next(((text, each) for each in shortened(words, noun) if (text := _text(scene, each, subject, noun))), None)
    if told is None:
        return
    text, words = told
    ties = [(tie, other) for tie, other in _ties(scene, subject, noun, words) if holds or tie.label in PERMANENT]
    for tie, other in ties:
        yield related(subject, tie, other, f"{lead} {text}", words)
    if ties or scene.meant.get(noun.i) == subject or (noun.i in scene.names and scene.kind(subject) != "CHARACTER"):
        return
    # "The Wicked Witch was a powerful Witch" is news, and "the Witch was a witch" is not.
    if scene.is_story and len(words) <= 2 and noun.lower_ in scene.name(subject).lower().split():
        return
    if "LOCATION" in (kind, kind_of_noun(noun.lower_)) and (within := _within(scene, noun, words)):
        link, parent = within
        yield placed(subject, parent, f"{scene.name(subject)} is in {scene.name(parent)}", words)
        if link.lower_ != "of" and len(list(link.subtree)) <= 5:
            words = [each for each in words if each.i < link.i and each.lemma_ not in ("locate", "situate")]
            text = scene.text(words, subject) or text
        if noun.lower_ == "part":
            return
    if holds and noun.lower_ in VAGUE and any(each.lower_ == "dead" for each in noun.lefts):
        # "You are a dead man" is a threat.
        if not scene.paragraph.is_spoken(noun):
            yield stated(subject, "condition", "dead", f"{scene.name(subject)} is dead", words)
        return
    is_trading = kind == "CHARACTER" and is_trade(noun.lower_) and noun.is_lower and noun.tag_ != "NNS"
    is_plain = len(words) <= _LONGEST_TRADE and sum(each.dep_ == "amod" for each in words) <= (not scene.is_story)
    if is_trading and holds and is_plain and not any(each.text == "," or each.dep_ == "relcl" for each in words):
        yield stated(subject, "occupation", regex.sub("^(?:an?|the) ", "", text), f"{lead} {text}", words)
    elif not scene.is_story or is_telling(scene, noun, words, kind):
        yield Statement(subject, as_sentence(f"{lead} {text}"), tuple(words), 0.8)


def _text(scene: Scene, words: list[Token], subject: int, noun: Token) -> str | None:
    """A narrator's "our cook" is "the cook", and "the cook" needs no more to be understood."""
    first, is_office = words[0].lower_, is_trade(noun.lower_) or any(each.dep_ == "poss" for each in words[1:])
    if first in ("the", "our", "that") and len(words) > 1 and (rest := scene.text(words[1:], subject)):
        is_beside = noun.dep_ != "attr" and not any(each.dep_ == "prep" or each.tag_ == "JJS" for each in noun.children)
        is_office |= is_person(noun.lower_) and noun.dep_ == "attr" and noun.lower_ not in VAGUE and first == "the"
        is_office &= is_trade(noun.lower_) or len(words) > 2
        if noun.lower_ in ANIMALS and first == "the":
            return with_article(rest)
        if is_office or (not scene.is_story and first == "the"):
            return f"the {rest}"
        if is_beside and first != "our" and noun.tag_ == "NN":
            return with_article(rest)
    text = scene.text(words, subject)
    is_bare = (
        not any(each.dep_ in ("det", "poss", "prep", "nummod") for each in (*noun.children, words[0]))
        and noun.tag_ == "NN"
    )
    return text and (with_article(text) if is_bare and noun.is_lower else text)


def _ties(scene: Scene, subject: int, noun: Token, words: list[Token]) -> Iterator[tuple[Tie, int]]:
    others = [scene.meant[each.i] for each in noun.lefts if each.dep_ == "poss" and each.i in scene.meant]
    for link in noun.rights:
        if link.lower_ in ("of", "to", "with", "in") and link in words:
            heads = (each for each in link.rights if each.dep_ == "pobj")
            found = [other for head in heads for other in objects(scene, head)]
            others += [each for each in found if link.lower_ != "in" or scene.kind(each) == "FACTION"]
    word, kind = noun.lemma_.lower(), scene.kind(subject)
    for other in others:
        tie = tie_of_noun(word, scene.kind(other))
        is_property = is_belonging(word) or kind_of_noun(word) == "LOCATION"
        if tie is None and is_property and scene.kind(other) == "CHARACTER" and word not in ("land", "country", "city"):
            tie = _OWNED if any(each.dep_ == "poss" for each in noun.lefts) else None
        if (
            tie is None
            and kind == "CHARACTER"
            and is_trade(word)
            and scene.kind(other) == "FACTION"
            and not any(each.dep_ == "poss" for each in noun.lefts)
        ):
            tie = _MEMBER
        if tie is not None and other != subject:
            yield tie, other


def _within(scene: Scene, noun: Token, words: list[Token]) -> tuple[Token, int] | None:
    heads = (noun, *(each for each in noun.rights if each.dep_ == "acl" and each.lemma_ in ("locate", "situate")))
    for link in (child for head in heads for child in head.rights if child.dep_ == "prep" and child in words):
        parent = container(scene, link)
        if link.lower_ == "of" and noun.lower_ in (
            "capital",
            "part",
            "district",
            "province",
            "region",
            "quarter",
            "ward",
        ):
            parent = next((other for head in link.rights for other in objects(scene, head)), None)
        if parent is not None and scene.kind(parent) == "LOCATION":
            return link, parent
    return None
