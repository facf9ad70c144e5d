"""The clauses of a sentence that assert something, one for each verb."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nlp.extraction.cues import is_speech_verb, word_set
from nlp.extraction.moods import has_modal, is_denied, is_question, is_supposed

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

SUBJECTS = ("nsubj", "nsubjpass")
ATTITUDES = word_set(
    """think believe suppose guess reckon hope imagine dream claim hear wish seem pretend lie want desire long
    intend plan expect suspect doubt deny wonder tell appear pose try feel fancy allege"""
)
_LINKS = word_set(
    """and but so then yet for also thus however indeed well oh yes besides meanwhile that because since although
    though when why"""
)
_GIVEN = word_set("for because since although though")
_FACTIVE = word_set("know learn discover remember find realize realise forget notice")
_FUTURE = word_set("will shall 'll ’ll wo must ought could")
_AUXILIARIES = ("aux", "auxpass")


@dataclass(frozen=True)
class Clause:
    """`subject` is the word that the clause is about, which for "who" or a joined verb lies outside it."""

    subject: Token
    verb: Token
    # The verb's own auxiliaries, or those that it shares: "was born in Orm and raised at sea".
    auxiliaries: tuple[Token, ...]
    # What stands before the subject, and what follows it.
    opening: tuple[Token, ...]
    predicate: tuple[Token, ...]

    @property
    def is_past(self) -> bool:
        return (*self.auxiliaries, self.verb)[0].tag_ in ("VBD", "VBN")

    @property
    def is_passive(self) -> bool:
        return self.verb.tag_ != "VBG" and any(each.lemma_ in ("be", "get") for each in self.auxiliaries)

    def parts(self, *roles: str) -> list[Token]:
        return [child for child in self.verb.rights if child.dep_ in roles and child in self.predicate]


def clauses(sentence: Span) -> Iterator[Clause]:
    """The main clause, those joined to it or taken for granted, and asides such as "Ansa, who ruled Orm,"."""
    for verb in () if is_question(sentence) else sentence:
        if verb.pos_ not in ("VERB", "AUX") or (subject := _subject(verb)) is None:
            continue
        auxiliaries = _auxiliaries(verb)
        if not _is_finite(verb, auxiliaries, subject):
            continue
        clause = Clause(subject, verb, auxiliaries, *_words(verb, auxiliaries))
        # What comes before a clause, or hangs on it, may be its condition.
        end = min(max(each.right_edge.i for each in (verb, *verb.conjuncts)) + 4, sentence.end)
        end = sentence.end if _has_condition(sentence, verb) else min(end, clause.predicate[-1].i + 4)
        negations = (*clause.opening, *subject.lefts, *(each for each in clause.predicate if _is_core(each, verb)))
        if not is_supposed(sentence.doc[sentence.start : end]) and not is_denied(negations):
            yield clause


def _has_condition(sentence: Span, verb: Token) -> bool:
    return any(each.lower_ in ("if", "unless") and each.head.head in (verb, *verb.conjuncts) for each in sentence)


def _is_core(token: Token, verb: Token) -> bool:
    """A denial within "who never slept" leaves the clause around it standing."""
    while token.head not in (verb, token) and token != verb:
        token = token.head
        if token.dep_ in ("relcl", "advcl"):
            return False
    return token.dep_ != "advcl" or token == verb


def _subject(verb: Token) -> Token | None:
    own = next((child for child in reversed(list(verb.lefts)) if child.dep_ in SUBJECTS), None)
    if own is None:
        first = verb.head
        is_denied_too = is_denied(first.children) and any(each.lower_ in ("or", "nor") for each in first.rights)
        return _subject(first) if verb.dep_ == "conj" and first.pos_ in ("VERB", "AUX") and not is_denied_too else None
    if verb.dep_ == "relcl":
        return _described(verb) if own.lower_ in ("who", "which", "that") else None
    is_joined_aside = verb.dep_ == "conj" and verb.head.dep_ == "relcl"
    return own if not is_joined_aside and (_is_main(verb) or _is_presupposed(verb)) else None


def _described(verb: Token) -> Token | None:
    """Whom "who" means: the name just before it, or the subject of "Ansa is a pilot who ..."."""
    noun = verb.head
    if noun.dep_ == "appos" and noun.is_lower and noun.head.pos_ == "PROPN" and not noun.head.conjuncts:
        return noun.head if noun.left_edge.lower_ in ("a", "an") else None
    if noun.dep_ == "conj" and noun.head.dep_ == "attr" and noun.is_lower:
        noun = noun.head
    if noun.dep_ == "attr" and noun.is_lower:
        is_plain = not is_denied((*noun.head.children, *noun.lefts)) and noun.head.lemma_ == "be"
        return _subject(noun.head) if is_plain else None
    # In "one of the Lancers, who" or "Ansa and Tam, who" there is no telling which noun is meant.
    is_shared = bool(noun.conjuncts) and not any(each.lower_ in ("is", "was") for each in (verb, *verb.lefts))
    is_adjacent = verb.left_edge.i - noun.i <= 2 + any(each.lower_.endswith(("self", "selves")) for each in noun.rights)
    return noun if is_adjacent and not is_shared and noun.head.lower_ != "of" and noun.pos_ != "PRON" else None


def _is_main(verb: Token) -> bool:
    head = verb.head
    if verb.dep_ == "conj":
        return head.pos_ in ("VERB", "AUX") and _is_main(head) and not _reports(verb)
    if verb.dep_ == "ccomp" and verb.i < head.i:
        # The parser hangs the first of two clauses on the second, as it does "Ansa is dead, they think".
        is_reported = is_speech_verb(head.lemma_) or head.lemma_ in ATTITUDES | {"fear"}
        return _is_main(head) and not is_reported and not any(each.dep_ == "mark" for each in verb.lefts)
    return verb == head or (verb.dep_ == "parataxis" and verb.i > head.i and _is_main(head))


def _is_presupposed(verb: Token) -> bool:
    """Told as a given: "because Orm is poor", "Ansa learned that Orm had fallen"."""
    head, marks = verb.head, {child.lower_ for child in verb.lefts if child.dep_ in ("mark", "advmod")}
    if verb.dep_ == "ccomp" and head.lemma_ == "tell" and marks == {"that"}:
        # "I must tell you that ..." is the teller's own word.
        is_own = any(each.lower_ == "i" for above in (head, head.head) for each in above.lefts)
        return is_own and head.tag_ in ("VB", "VBP") and not is_denied((*head.children, *head.head.children))
    if not _is_main(head) or any(child.dep_ == "neg" or child.tag_ == "MD" for child in head.children):
        return False
    if verb.dep_ == "ccomp":
        is_past = any(each.tag_ == "VBD" for each in (head, *head.lefts))
        return head.lemma_ in _FACTIVE and (marks == {"that"} or (is_past and not marks))
    is_past = any(each.tag_ == "VBD" for each in (verb, *verb.lefts))
    is_given = not marks.isdisjoint(_GIVEN | {"when", "after", "while"} if is_past else _GIVEN)
    return verb.dep_ == "advcl" and is_given and "as" not in marks


def _reports(verb: Token) -> bool:
    """After "She claimed that ...", a joined clause may be part of the claim."""
    return any(child.dep_ == "ccomp" for each in verb.conjuncts if each.i < verb.i for child in each.rights)


def _auxiliaries(verb: Token) -> tuple[Token, ...]:
    own = tuple(child for child in verb.lefts if child.dep_ in _AUXILIARIES)
    has_subject = any(child.dep_ in SUBJECTS for child in verb.lefts)
    if own or has_subject or verb.dep_ != "conj" or verb.tag_ in ("VBZ", "VBP") or verb.lemma_ == "be":
        return own
    shared = _auxiliaries(verb.head)
    if (
        verb.head.lemma_ == "be"
        and not shared
        and verb.lower_ == "made"
        and verb.doc[verb.i + 1 : verb.i + 2].text == "of"
    ):
        # "Is a soldier, and made of tin."
        return (verb.head, *(each for each in verb.head.children if each.dep_ == "neg"))
    if verb.tag_ == "VBD" or (verb.tag_ == "VBN" and any(each.dep_ == "dobj" for each in verb.rights)):
        shared = tuple(each for each in shared if each.tag_ == "MD")
    return (*shared, *(each for each in verb.head.children if each.dep_ == "neg")) if shared else ()


def _is_finite(verb: Token, auxiliaries: tuple[Token, ...], subject: Token) -> bool:
    """Neither a command, "Ansa, hold the door", nor something yet to come."""
    first = (*auxiliaries, verb)[0]
    if has_modal(auxiliaries) or any(each.lower_ in _FUTURE for each in auxiliaries):
        return False
    if first.tag_ in ("VB", "VBP") and first.lower_ == first.lemma_:
        is_plural = subject.lower_.endswith(("s", "men", "folk")) or subject.lower_ in ("i", "we", "they")
        is_called = subject.nbor().text == "," and subject.i + 2 == first.i
        return not is_called and bool(is_plural or subject.conjuncts or subject.left_edge.lower_ == "the")
    return first.tag_ in ("VBD", "VBZ", "VBP", "MD") or (first.tag_ == "VBN" and not auxiliaries)


def _words(verb: Token, auxiliaries: tuple[Token, ...]) -> tuple[tuple[Token, ...], tuple[Token, ...]]:
    own = next((child for child in reversed(list(verb.lefts)) if child.dep_ in SUBJECTS), None)
    opening: list[Token] = []
    predicate = {verb, *auxiliaries}
    for child in verb.children:
        is_joined = child.dep_ == "conj" and child.pos_ in ("VERB", "AUX")
        is_apart = child.dep_ in ("cc", "parataxis", "mark", "intj") or (child.dep_ == "ccomp" and child.i < verb.i)
        if child == own or is_apart or (child.i < verb.i and (child.is_punct or child.lower_ in _LINKS)):
            continue
        is_second = child.dep_ == "ccomp" and child.i > verb.i and child.left_edge.nbor(-1).text in (",", "—")
        if (is_joined and child.i > verb.i) or (is_second and verb.lemma_ in ("be", "have")):
            break
        if own is not None and child.i < own.i:
            opening += child.subtree
        else:
            predicate.update(child.subtree)
    return tuple(opening), tuple(sorted(predicate))
