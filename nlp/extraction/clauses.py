"""The clauses of a sentence that assert something, and whether it is worth keeping."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import regex

from nlp.extraction.cues import SPEECH_VERBS, word_set

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LASTING = word_set(
    """have own possess live dwell inhabit rule govern reign lead command serve belong want wish desire long love
    hate fear trust distrust owe wear contain lack need guard protect worship seek resemble"""
)
_NOTABLE = word_set(
    """kill slay murder die marry bear found build destroy burn steal give win lose defeat conquer capture rescue
    save betray promise swear vow forge create invent discover inherit become join banish exile enslave free
    imprison wound bury hide sell buy receive teach appoint crown attack melt curse enchant sink flee escape
    decide agree refuse make bring send carry cut break find name call shoot bite strike chop hire"""
)
_FLEETING = SPEECH_VERBS | word_set(
    "look see hear turn nod smile laugh think speak tell glance stare listen watch thank notice seem begin do"
)
_FIGURES = word_set(
    "bow way haste reply answer sign sound noise step time moment chance look idea breath sigh laugh cry use sight"
)
_MOODS = word_set(
    """glad sorry sure surprised pleased happy silent ready right able awake asleep quiet still tired hungry
    puzzled anxious delighted amazed astonished obliged about busy alone gone certain wrong thoughtful frightened"""
)
_UNREAL = word_set(
    "if unless whether perhaps maybe suppose supposing might may would 'd ’d should could possibly probably supposedly"
)
_LINKS = word_set("and but so then now yet for also thus however indeed well oh yes besides meanwhile still")
_SUBJECTS = ("nsubj", "nsubjpass")
_POINTERS = word_set("this these those here such same other others former latter")
_FIRST_PERSON = word_set("i me my mine myself we us our ours ourselves")
_SECOND_PERSON = word_set("you your yours yourself ye thee thou thy")
_TERMINAL = regex.compile(r"[.!?](?<!\b(?:Mrs?|Dr|St)\.)")
_LONGEST = 45


@dataclass(frozen=True)
class Clause:
    """`words` runs from the subject, or from a phrase that qualifies it, to the end of the predicate."""

    subject: Token
    verb: Token
    words: Span


def is_asserted(sentence: Span) -> bool:
    """Neither a question nor a supposition, judged up to the full stop, across any semicolons."""
    text = sentence.doc.text
    ending = _TERMINAL.search(text, sentence.start_char)
    is_question = (
        ending is not None and ending[0] == "?" and '"' not in text[sentence.end_char : ending.start()]
    )
    return not is_question and "?" not in sentence.text and not any(t.lower_ in _UNREAL for t in sentence)


def clauses(sentence: Span) -> Iterator[Clause]:
    """The main clause, those joined to it, and asides such as "Ansa, who ruled Orm,"."""
    root = sentence.root
    for verb in sentence:
        subject = next((child for child in verb.lefts if child.dep_ in _SUBJECTS), None)
        if subject is None or verb.pos_ not in ("VERB", "AUX") or not _is_finite(verb):
            continue
        is_aside = (
            verb.dep_ == "relcl" and subject.lower_ in ("who", "which") and subject.nbor(-1).text == ","
        )
        is_main = verb == root or (verb.dep_ == "conj" and root in verb.conjuncts and not _reports(verb))
        start = _start(subject, verb) if is_main or is_aside else None
        if start is not None and (end := _end(verb)) > verb.i and end - start <= _LONGEST:
            yield Clause(subject, verb, sentence.doc[start:end])


def _is_finite(verb: Token) -> bool:
    return any(each.tag_ in ("VBD", "VBZ", "VBP", "MD") for each in (verb, *verb.lefts))


def _reports(verb: Token) -> bool:
    """After "She claimed that ...", a joined clause may be part of the claim."""
    return any(child.dep_ == "ccomp" for each in verb.conjuncts if each.i < verb.i for child in each.rights)


def _start(subject: Token, verb: Token) -> int | None:
    """Openers that only link are dropped. A phrase that limits the claim stays, or the clause goes."""
    start: int = subject.left_edge.i
    for opener in verb.lefts:
        if opener.i >= start or opener.is_punct or (opener.lower_ in _LINKS and not list(opener.children)):
            continue
        if opener.dep_ in ("aux", "auxpass", "ccomp", "dobj", "neg"):
            return None
        is_timing = opener.dep_ == "advcl" or (
            opener.dep_ == "prep" and opener.right_edge.lower_ in _POINTERS
        )
        if not is_timing:
            start = opener.left_edge.i
    return start


def _end(verb: Token) -> int:
    doc, end = verb.doc, verb.right_edge.i + 1
    for token in doc[verb.i + 1 : end]:
        has_subject = any(child.dep_ in (*_SUBJECTS, "expl") for child in token.lefts)
        is_joined = token.dep_ == "conj" and token.pos_ in ("VERB", "AUX") and token in verb.conjuncts
        edge = token.left_edge
        is_afterthought = token.dep_ in ("advcl", "relcl") and edge.lower_ in ("for", "who", "while", "as")
        if has_subject and edge.i > verb.i and (is_joined or (is_afterthought and edge.nbor(-1).text == ",")):
            end = edge.i
            break
    while end > verb.i and (doc[end - 1].text in ",.;:!\"”’'--—" or doc[end - 1].dep_ == "cc"):
        end -= 1
    return int(end)


def is_self_contained(clause: Clause, *, is_spoken: bool) -> bool:
    """Whether each pronoun has something within the clause to point at."""
    nouns: list[Token] = []
    for token in clause.words:
        word = token.lower_
        if token == clause.subject:
            nouns += [token, *token.conjuncts]
        elif word in _SECOND_PERSON or word in _POINTERS or (word in _FIRST_PERSON and not is_spoken):
            return False
        elif word == "that" and token.dep_ in ("dobj", "pobj", "det", "attr") and token.head.dep_ != "relcl":
            return False
        elif word in ("he", "she", "his", "him", "her", "it", "they", "them", "their"):
            if not _has_antecedent(token, nouns, clause):
                return False
        elif token.pos_ in ("NOUN", "PROPN") and token.dep_ != "compound":
            nouns.append(token)
    text = clause.words.text
    return (
        text.count("(") == text.count(")") and text.count('"') % 2 == 0 and text.count("“") == text.count("”")
    )


def _has_antecedent(pronoun: Token, nouns: list[Token], clause: Clause) -> bool:
    others = [noun for noun in nouns if noun != clause.subject]
    if pronoun.lower_ in ("they", "them", "their"):
        candidates = others if pronoun.lower_ == "them" else nouns
        return any(
            noun.tag_ in ("NNS", "NNPS") or noun.conjuncts or noun.lower_ == "they" for noun in candidates
        )
    if pronoun.lower_ == "it":
        return any(noun.tag_ == "NN" for noun in others) or clause.verb.tag_ == "VBZ"
    if pronoun.dep_ in ("poss", *_SUBJECTS) and clause.subject.lower_ not in _FIRST_PERSON:
        return bool(nouns)
    return any(noun.pos_ == "PROPN" for noun in others)


def worth(clause: Clause, *, names_others: bool, is_story: bool) -> float:
    """How likely the clause is to matter after its scene is over; 0 if it is not worth proposing."""
    verb = clause.verb
    lemma = verb.lemma_.lower()
    parts = {child.dep_: child for child in verb.rights if child.i < clause.words.end and not child.is_punct}
    is_passive = clause.subject.dep_ == "nsubjpass"
    if not parts.keys() - {"advmod", "neg", "prt", "cc"} and lemma != "die":
        return 0
    if not is_story:
        return 0 if lemma in SPEECH_VERBS and "dobj" not in parts and "ccomp" not in parts else 0.8
    target = parts.get("dobj", parts.get("attr"))
    if verb.tag_ == "VBG" or (target is not None and target.lemma_ in _FIGURES):
        return 0
    if lemma in ("be", "'m", "’m"):
        if "attr" in parts:
            return 0.85 if parts["attr"].pos_ in ("NOUN", "PROPN") else 0
        if "acomp" in parts:
            return 0 if parts["acomp"].lower_ in _MOODS or "ccomp" in parts else 0.6
        return 0.6 if names_others else 0
    if lemma in _LASTING:
        return 0 if lemma == "have" and target is None else 0.8
    if lemma in _NOTABLE:
        return 0.7 if target is not None or is_passive or "xcomp" in parts or lemma == "die" else 0
    if lemma in _FLEETING or lemma in _MOODS or verb.lower_ in _MOODS:
        return 0
    return 0.55 if names_others or is_passive or verb.tag_ == "VBZ" else 0
