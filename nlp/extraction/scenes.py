"""A paragraph with what its words stand for, and the sentences that can be made of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import regex

from nlp.extraction.anaphora import FIRST_PERSON, PRONOUNS
from nlp.extraction.cues import kind_of_noun, word_set
from nlp.extraction.nouns import FEATURES, is_belonging, is_person
from nlp.extraction.paragraphs import Paragraph
from nlp.extraction.referents import Referents

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

POINTERS = word_set("this these those here such same latter")
_UNKNOWN = word_set("you your yours yourself ye thee thou thy we us our ours ourselves mine 'em")
_PASSING = word_set(
    """there now then again today tonight tomorrow yesterday morning evening moment instant minute presently other
    others another both too so enough else ago last next to-night to-day to-morrow night once more aboard ashore"""
)
_UNIQUE = word_set("world sea sun moon sky earth north south east west law devil dark ground")
_LOOSE_ENDS = word_set(", . ; : ! — - … ... ( so including to when as just")
_FULL_FORMS = {"'m": "is", "am": "is", "'re": "are", "'ve": "has", "have": "has", "do": "does", "go": "goes"}
# How often a source must speak of "the island" for its reader to know which.
_FAMILIAR = 15
_LONGEST = 50


@dataclass(frozen=True)
class Scene:
    paragraph: Paragraph
    referents: Referents
    # The entity that a token stands for, by the token's place.
    meant: dict[int, int]
    # A story is mostly passing moments, whereas every line of a note was thought worth keeping.
    is_story: bool
    # Whether what is told in the past tense still holds, as in a story's narration and not in a note.
    is_told_in_past: bool

    @cached_property
    def names(self) -> dict[int, Span]:
        """The name that each token is part of."""
        return {token.i: span for span, _ in self.referents.spans(self.paragraph) for token in span}

    def entity(self, token: Token) -> int | None:
        """Whom a word stands for, be it "Ansa", "she" or the "cook" of "the cook, Ansa"."""
        if token.i in self.meant:
            return self.meant[token.i]
        names = [child for child in token.rights if child.dep_ == "appos" and child.i in self.names]
        return self.meant.get(names[0].i) if len(names) == 1 and token.tag_ == "NN" and not names[0].conjuncts else None

    def kind(self, entity: int) -> str:
        return self.referents.kind(entity)

    def name(self, entity: int) -> str:
        return regex.sub("^The ", "the ", self.referents.named[entity].phrase)

    def text(self, words: Sequence[Token], subject: int | None = None) -> str | None:
        """The words with names for their pronouns, if they can be understood away from the page."""
        words = tidied(words)
        told, pieces = {subject}, []
        for at, token in enumerate(words):
            piece = self._piece(token, words[:at], told, subject)
            if piece is None:
                return None
            told.add(self.meant.get(token.i, subject))
            is_cut = at + 1 < len(words) and words[at + 1].i != token.i + 1
            if piece:
                piece = f" {piece}" if token.text[0] in "'’" and piece != token.text else piece
                pieces += [piece, " " if is_cut else token.whitespace_]
        text = regex.sub(r" +(?=[,;:)]|['’]s\b)|, ?(?=,)", "", " ".join("".join(pieces).split()))
        is_paired = (
            text.count("(") == text.count(")") and text.count('"') % 2 == 0 and text.count("“") == text.count("”")
        )
        return text if text and is_paired and len(words) <= _LONGEST else None

    def _piece(self, token: Token, before: Sequence[Token], told: set[int | None], subject: int | None) -> str | None:
        word, entity = token.lower_.replace("’", "'"), self.meant.get(token.i)
        if token.i in self.names:
            return token.text
        if word in _UNKNOWN or self._points_outside(token):
            return None
        if entity is not None:
            return self._stand_in(token, entity, is_subject=entity == subject and not self._has_rival(entity, told))
        if word in FIRST_PERSON or (word in PRONOUNS and not self._has_antecedent(token, before)):
            return None
        if token.dep_ == "det" and token.head.i in self.meant and token.head.i not in self.names:
            return ""
        if token.pos_ in ("VERB", "AUX"):
            return _in_third_person(token)
        return token.lower_ if token.is_sent_start and token.pos_ != "PROPN" else token.text

    def _has_rival(self, entity: int, told: set[int | None]) -> bool:
        others = (each for each in told if each is not None and each != entity)
        gender = self.referents.gender(entity)
        return any(
            self.kind(each) == self.kind(entity) and (not gender or self.referents.fits(gender, each))
            for each in others
        )

    def _stand_in(self, token: Token, entity: int, *, is_subject: bool) -> str:
        is_possessive = token.tag_ == "PRP$"
        if token.lower_ in PRONOUNS and is_subject:
            return token.lower_
        if token.lower_ in FIRST_PERSON and is_subject:
            forms = {"he": "he him his himself", "she": "she her her herself"}.get(self.referents.gender(entity) or "")
            if forms or token.lower_ != "i":
                return (forms or "they them their themself").split()[("i", "me", "my", "myself").index(token.lower_)]
        return self.name(entity) + ("'s" if is_possessive else "")

    def _points_outside(self, token: Token) -> bool:
        word = token.lower_
        if word in POINTERS and token.head.i not in self.meant:
            return token.doc[token.i + 1 : token.i + 2].text not in ("as", "who", "that", "than", "with")
        if word == "that" and token.dep_ in ("dobj", "pobj", "det", "attr") and token.head.dep_ != "relcl":
            return True
        if word == "former":
            return token.dep_ != "amod"
        is_passing = word in _PASSING and not (word in ("other", "last", "next") and token.head.i in self.names)
        return self.is_story and (is_passing or (word == "the" and not self._is_anchored(token.head)))

    def _is_anchored(self, noun: Token) -> bool:
        """Whether "the" before this noun picks out something that a reader knows, or is told here."""
        if noun.i in self.meant or noun.i in self.names or noun.lower_ in _UNIQUE or noun.lemma_ in FEATURES:
            return True
        if any(
            each.tag_ in ("JJS", "RBS") or each.lower_ in ("of", "only") or each.i in self.names
            for each in noun.children
        ):
            return True
        is_group = noun.tag_ == "NNS" and (is_person(noun.lemma_))
        is_setting = kind_of_noun(noun.lower_) in ("LOCATION", "FACTION") or is_belonging(noun.lower_) or is_group
        return is_setting and noun.lemma_ != "man" and self.referents.usage.lower[noun.lower_] >= _FAMILIAR

    def _has_antecedent(self, pronoun: Token, before: Sequence[Token]) -> bool:
        tags = {each.tag_ for each in before}
        if PRONOUNS[pronoun.lower_] == "they":
            return not tags.isdisjoint({"NNS", "NNPS"})
        return PRONOUNS[pronoun.lower_] == "it" and "NN" in tags and not self.is_story


def tidied(words: Iterable[Token]) -> list[Token]:
    kept = sorted(set(words))
    while kept and (kept[-1].text in _LOOSE_ENDS or kept[-1].dep_ == "cc" or _is_stress(kept[-1])):
        kept.pop()
    while kept and (regex.fullmatch(r'[^\p{L}\p{N}"“(]+', kept[0].text) or kept[0].dep_ == "cc"):
        kept.pop(0)
    return kept


def _is_stress(token: Token) -> bool:
    """As in "I am afraid of it, myself"."""
    return token.lower_.endswith("self") and token.dep_ not in ("dobj", "pobj")


def _in_third_person(verb: Token) -> str:
    """The verb as it reads after a name: "'s" in full, and "own" as "owns" if its subject was "I"."""
    word = verb.lower_.replace("’", "'")
    if word == "'s":
        return "has" if verb.dep_ == "aux" and verb.head.tag_ == "VBN" else "is"
    head = verb.head if verb.dep_ in ("aux", "auxpass") else verb
    while head.dep_ == "conj" and not any(each.dep_.startswith("nsubj") for each in head.lefts):
        head = head.head
    is_led = any(each.dep_.startswith("aux") for each in (*verb.lefts, *(head.lefts if verb.dep_ == "conj" else ())))
    if verb.tag_ not in ("VBP", "VB") or is_led or not any(each.lower_ == "i" for each in head.lefts):
        return verb.text
    return _FULL_FORMS.get(word) or regex.sub(r"(?<=[^aeiou])y$", "ie", regex.sub(r"(?<=s|sh|ch|x)$", "e", word)) + "s"
