"""Whether a description in a story says who someone is, or only what the moment makes of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nlp.extraction.cues import ABSTRACT_ENDINGS, kind_of_noun, word_set
from nlp.extraction.nouns import TRAITS, is_person, is_sort_of_person, is_trade
from nlp.extraction.scenes import Scene

if TYPE_CHECKING:
    from spacy.tokens import Token

VAGUE = word_set(
    "man woman fellow person lad boy girl one creature child chap sort kind thing place friend gentleman lady"
)
_EMPTY_PRAISE = word_set(
    """new changed different good poor dear little old young great fine nice very a an the that this such so quite
    fairly rather mere real true interesting excellent wonderful splendid happy lucky sweet well - known , and"""
)
_TAUNTS = word_set("fool idiot ass brute rascal scoundrel wretch devil angel dear darling")


def is_superlative(noun: Token) -> bool:
    return any(each.tag_ in ("JJS", "RBS") for left in noun.lefts for each in left.subtree)


def is_epithet(scene: Scene, noun: Token) -> bool:
    """A narrator's "Ansa, the thatcher," says what she is by its form, whether or not the noun is a known one."""
    name, word = scene.names.get(noun.head.i), noun.lower_
    if name is None or noun.dep_ != "appos" or noun.tag_ != "NN" or scene.paragraph.is_spoken(noun):
        return False
    before, after = noun.doc[name.end : noun.i], noun.doc[noun.i + 1 : noun.i + 2]
    is_set_off = before[:2].text == ", the" and after.text in (",", ";", ".") and not noun.head.conjuncts
    return is_set_off and kind_of_noun(word) is None and not word.endswith(ABSTRACT_ENDINGS) and not noun.conjuncts


def _is_remark(noun: Token, words: list[Token]) -> bool:
    """Name-calling, or a judgement for one purpose: "the old fool", "the man to ask", "a good friend for one"."""
    is_judged = not is_trade(noun.lower_) or any(each.dep_ == "amod" for each in noun.lefts)
    links = (each for each in words if each.lower_ == "for" and each.head == noun and is_judged)
    is_for_a_purpose = any(each.tag_ == "TO" for each in words) or any(links)
    return is_for_a_purpose or noun.lemma_.lower() in _TAUNTS


def _is_among_followers(one: Token, words: list[Token]) -> bool:
    """From "one of Ansa's crew" and "one of the best pilots in Orm"."""
    groups = (each for link in one.rights if link.lower_ == "of" for each in link.rights if each in words)
    return any(
        (is_person(each.lemma_) or kind_of_noun(each.lower_) == "FACTION")
        and (is_superlative(each) or any(word.dep_ == "poss" and word.pos_ == "PROPN" for word in each.lefts))
        for each in groups
    )


def is_telling(scene: Scene, noun: Token, words: list[Token], kind: str) -> bool:
    """In a story, "was a miser" says something of a person, and "was a sight" or "was a good man" hardly does."""
    word = noun.lemma_.lower()
    if _is_remark(noun, words):
        return False
    if any(each.lower_.endswith("self") for each in words) or (word in ("brother", "sister") and len(words) < 4):
        return False
    if words[0].lower_ in ("what", "which", "all", "every", "some", "though", "although") or (
        words[0] == noun and not is_trade(word) and len(words) == 1
    ):
        return False
    if word in VAGUE and kind == "CHARACTER" and is_superlative(noun):
        return False  # "The nearest man" is so for the moment.
    if word == "one" and kind == "CHARACTER" and _is_among_followers(noun, words):
        return True
    is_person_too = is_sort_of_person(word) or (kind == "CHARACTER" and is_epithet(scene, noun))
    is_apt = is_person_too if kind in ("CHARACTER", "FACTION") else kind_of_noun(word) == kind
    return (is_apt or (noun.tag_ == "JJS" and kind != "CHARACTER")) and (
        word not in VAGUE or any(each != noun and not _is_empty(each) for each in words)
    )


def _is_empty(word: Token) -> bool:
    """Praise, or the passing "trembling" of "a trembling boy", unlike "a hard-drinking man"."""
    is_passing = word.lower_.endswith("ing") and word.lower_ not in TRAITS and word.dep_ in ("amod", "compound")
    return word.lower_ in _EMPTY_PRAISE or is_passing
