"""The clauses of a sentence that assert something, and can be understood alone."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nlp.extraction.cues import is_speech_verb, word_set

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_UNREAL = word_set(
    """if unless whether perhaps maybe suppose supposing might may would 'd ’d should could possibly probably
    supposedly"""
)
_LINKS = word_set("and but so then now yet for also thus however indeed well oh yes besides meanwhile still")
_GIVEN = word_set("for because since although")
_SUBJECTS = ("nsubj", "nsubjpass")
POINTERS = word_set("this these those here such same other others former latter")
_FIRST_PERSON = word_set("i me my mine myself we us our ours ourselves")
_SECOND_PERSON = word_set("you your yours yourself ye thee thou thy")
ATTITUDES = word_set("think believe suppose guess reckon hope fear imagine dream claim hear wish seem pretend lie")
_LOOSE_ENDS = word_set(", . ; : ! — - … ... so")
_LONGEST = 50


@dataclass(frozen=True)
class Clause:
    """`words` runs from the subject, or from a phrase that qualifies it, to the end of the predicate."""

    subject: Token
    verb: Token
    words: Span

    @property
    def predicate(self) -> Span:
        return self.words.doc[self.verb.i : self.words.end]

    @property
    def is_personal(self) -> bool:
        return any(token.lower_ in _FIRST_PERSON for token in self.words)


def is_question(sentence: Span) -> bool:
    """Judged at the end of the whole sentence, across any semicolons."""
    while sentence[-1].text == ";" and sentence.end < len(sentence.doc):
        sentence = sentence.doc[sentence.end].sent
    return "?" in sentence.text


def is_supposed(words: Span) -> bool:
    return any(token.lower_ in _UNREAL and not (token.text == "May" and token.pos_ == "PROPN") for token in words)


def clauses(sentence: Span, *, is_spoken: bool) -> Iterator[Clause]:
    """The main clause, those joined to it, and asides such as "Ansa, who ruled Orm,"."""
    doc = sentence.doc
    for verb in () if is_question(sentence) else sentence:
        subject = next((child for child in verb.lefts if child.dep_ in _SUBJECTS), None)
        if subject is None or verb.pos_ not in ("VERB", "AUX") or not _is_finite(verb):
            continue
        is_aside = verb.dep_ == "relcl" and subject.lower_ in ("who", "which") and doc[subject.i - 1].text == ","
        start = _start(subject, verb) if is_aside or _is_main(verb) or _is_presupposed(verb) else None
        for end in _ends(verb) if start is not None else ():
            clause = Clause(subject, verb, doc[start:end])
            # What comes before a clause, or begins straight after it, may be its condition.
            is_real = not is_supposed(doc[sentence.start : min(end + 3, sentence.end)])
            if is_real and len(clause.words) <= _LONGEST and _is_self_contained(clause, is_spoken):
                yield clause
                break


def _is_main(verb: Token) -> bool:
    head = verb.head
    if verb.dep_ == "conj":
        return head.pos_ in ("VERB", "AUX") and _is_main(head) and not _reports(verb)
    if verb.dep_ == "ccomp" and verb.i < head.i:
        # The parser hangs the first of two clauses on the second, as it does "Ansa is dead, they think".
        return _is_main(head) and not is_speech_verb(head.lemma_) and head.lemma_ not in ATTITUDES
    return verb == head


def _is_presupposed(verb: Token) -> bool:
    """Told as a given: "because Orm is poor", "Ansa learned that Orm had fallen"."""
    head, marks = verb.head, {child.lower_ for child in verb.lefts if child.dep_ in ("mark", "advmod")}
    if not _is_main(head) or any(child.dep_ == "neg" or child.tag_ == "MD" for child in head.children):
        return False
    if verb.dep_ == "ccomp":
        return head.lemma_ in ("know", "learn", "discover", "remember", "find") and marks == {"that"}
    is_past = any(each.tag_ == "VBD" for each in (verb, *verb.lefts))
    return verb.dep_ == "advcl" and not marks.isdisjoint(_GIVEN | {"when", "after"} if is_past else _GIVEN)


def _is_finite(verb: Token) -> bool:
    return any(each.tag_ in ("VBD", "VBZ", "VBP", "MD") for each in (verb, *verb.lefts))


def _reports(verb: Token) -> bool:
    """After "She claimed that ...", a joined clause may be part of the claim."""
    return any(child.dep_ == "ccomp" for each in verb.conjuncts if each.i < verb.i for child in each.rights)


def _start(subject: Token, verb: Token) -> int | None:
    """Openers that only link are dropped. A phrase that limits the claim stays, or the clause goes."""
    start: int = subject.left_edge.i
    for opener in verb.lefts:
        is_link = opener.lower_ in _LINKS | _GIVEN | {"when", "after", "that"} and not list(opener.children)
        if opener.i >= start or opener.is_punct or is_link:
            continue
        if (
            opener.dep_ in ("ccomp", "parataxis")
            and opener.lemma_ not in ATTITUDES
            and not is_speech_verb(opener.lemma_)
        ):
            continue
        if opener.dep_ in ("aux", "auxpass", "ccomp", "parataxis", "dobj", "neg", "mark"):
            return None
        if verb.dep_ == "advcl":
            return None
        is_timing = opener.dep_ == "advcl" or (opener.dep_ == "prep" and opener.right_edge.lower_ in POINTERS)
        if not is_timing or any(token.lemma_ in ATTITUDES for token in opener.subtree):
            start = opener.left_edge.i
    return start


def _ends(verb: Token) -> Iterator[int]:
    """Where the clause may end, longest first: before another clause, or without an afterthought."""
    doc, ends = verb.doc, [verb.right_edge.i + 1]
    for token in doc[verb.i + 1 : ends[0]]:
        edge = token.left_edge
        if token.pos_ not in ("VERB", "AUX") or edge.i <= verb.i + 1:
            continue
        has_subject = any(child.dep_ in (*_SUBJECTS, "expl") for child in token.lefts)
        is_joined = token.dep_ == "conj" and token in verb.conjuncts
        is_afterthought = edge.lower_ in ("for", "who", "which", "while", "so") and edge.nbor(-1).text == ","
        begins_speech = is_joined and is_speech_verb(token.lemma_) and not any(each.is_alpha for each in token.rights)
        if begins_speech or (has_subject and (is_joined or (is_afterthought and edge.lower_ == "for"))):
            ends[0] = edge.i
            break
        if is_afterthought or (is_joined and edge.nbor(-1).lower_ == "and"):
            ends.append(edge.i)
    for end in sorted(ends, reverse=True):
        while end > verb.i and (doc[end - 1].text in _LOOSE_ENDS or doc[end - 1].dep_ == "cc"):
            end -= 1
        if end > verb.i:
            yield end


def _is_self_contained(clause: Clause, is_spoken: bool) -> bool:
    """Whether each pronoun has something within the clause to point at."""
    nouns: list[Token] = []
    for token in clause.words:
        word = token.lower_
        if token == clause.subject:
            nouns += [token, *token.conjuncts]
        elif (
            word in _SECOND_PERSON
            or (word in POINTERS and not _looks_ahead(token))
            or (word in _FIRST_PERSON and not is_spoken)
            or (word == "that" and token.dep_ in ("dobj", "pobj", "det", "attr") and token.head.dep_ != "relcl")
        ):
            return False
        elif word in ("he", "she", "his", "him", "her", "it", "they", "them", "their"):
            if not _has_antecedent(token, nouns, clause):
                return False
        elif token.pos_ in ("NOUN", "PROPN") and token.dep_ != "compound":
            nouns.append(token)
    if sum(token.text in "'‘’" and token.tag_ != "POS" for token in clause.words) % 2:
        return False
    text = clause.words.text
    return text.count("(") == text.count(")") and text.count('"') % 2 == 0 and text.count("“") == text.count("”")


def _looks_ahead(pointer: Token) -> bool:
    """As in "such as salt" and "those who sail"."""
    return pointer.doc[pointer.i + 1 : pointer.i + 2].text in ("as", "who", "that", "than", "with")


def _has_antecedent(pronoun: Token, nouns: list[Token], clause: Clause) -> bool:
    others = [noun for noun in nouns if noun != clause.subject]
    if pronoun.lower_ in ("they", "them", "their"):
        candidates = others if pronoun.lower_ == "them" else nouns
        return any(noun.tag_ in ("NNS", "NNPS") or noun.conjuncts or noun.lower_ == "they" for noun in candidates)
    if pronoun.lower_ == "it":
        return any(noun.tag_ == "NN" for noun in others) or clause.verb.tag_ == "VBZ"
    if pronoun.dep_ in ("poss", *_SUBJECTS) and clause.subject.lower_ not in _FIRST_PERSON:
        return bool(nouns)
    return any(noun.pos_ == "PROPN" for noun in others)
