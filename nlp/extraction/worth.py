"""Whether a clause still matters once its scene is over."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from nlp.extraction.clauses import Clause
from nlp.extraction.cues import SPEECH_VERBS, word_set

if TYPE_CHECKING:
    from spacy.tokens import Token

_LASTING = word_set(
    """have own possess live dwell inhabit rule govern reign lead command serve belong want wish desire long
    love like dislike hate fear trust distrust owe wear contain lack need guard protect worship seek resemble
    keep"""
)
_NOTABLE = word_set(
    """kill slay murder die marry bear found build destroy burn steal give win lose defeat conquer capture
    rescue save betray promise swear vow forge create invent discover inherit become join banish exile enslave
    free imprison wound bury sell buy receive teach appoint crown attack curse enchant sink flee escape decide
    resolve agree refuse make bring send break name shoot hire"""
)
_FLEETING = SPEECH_VERBS | word_set(
    """look see hear turn nod smile laugh think speak tell glance stare listen watch thank notice seem begin
    do sit stand lie hold put wake follow pass call know shake lean raise pick"""
)
_JOURNEYS = word_set("go come return travel sail reach arrive enter move settle leave")
# Objects that make an idiom of a notable verb: to give a sigh, to make haste.
_FIGURES = word_set(
    """bow curtsy way haste reply answer sign sound noise step time moment chance look idea breath sigh laugh
    cry shout use sight word roar growl groan start spring leap change mistake motion effort doubt"""
)
_MOODS = word_set(
    """glad sorry sure surprised pleased happy silent ready right able awake asleep quiet still tired hungry
    puzzled anxious delighted amazed astonished obliged about busy alone gone certain wrong thoughtful
    frightened shocked interested filled forced disappointed told sad angry eager startled heard seen left"""
)


def worth(clause: Clause, names: Collection[Token], *, is_story: bool) -> float:
    """The confidence that a clause deserves, or 0. `names` are the heads of the other names in it."""
    joined = (verb for verb in clause.verb.conjuncts if clause.verb.i < verb.i < clause.words.end)
    return max(_worth_of(verb, clause, names, is_story) for verb in (clause.verb, *joined))


def _worth_of(verb: Token, clause: Clause, names: Collection[Token], is_story: bool) -> float:
    lemma = verb.lemma_.lower()
    parts = {child.dep_: child for child in verb.rights if child.i < clause.words.end and not child.is_punct}
    is_passive = clause.subject.dep_ == "nsubjpass"
    is_bare = not parts.keys() - {"advmod", "neg", "prt", "cc", "conj"}
    if is_bare and lemma not in ("die", "marry") and not (is_passive and lemma in _NOTABLE):
        return 0
    if not is_story:
        return 0 if lemma in SPEECH_VERBS and "dobj" not in parts and "ccomp" not in parts else 0.8
    target = parts.get("dobj", parts.get("attr"))
    if verb.lower_ in _MOODS or (target is not None and target.lemma_ in _FIGURES):
        return 0
    if lemma in ("be", "'m", "’m"):
        return _worth_of_being(parts, names)
    if lemma in _LASTING or (lemma == "ask" and clause.is_personal and "dobj" not in parts and "prep" in parts):
        return 0 if lemma == "have" and target is None else 0.8
    if lemma in _NOTABLE and verb.tag_ != "VBG":
        return 0.7 if target is not None or is_passive or "xcomp" in parts or lemma == "die" else 0
    if lemma in _JOURNEYS:
        places = (name for name in names if name.head == verb or name.head.lower_ in ("to", "from", "in", "at"))
        return 0.6 if any(places) else 0
    if lemma in _FLEETING or verb.tag_ == "VBG":
        return 0
    is_habit = verb.tag_ == "VBZ" or any(child.lower_ in ("always", "never", "often") for child in verb.lefts)
    is_recalled = clause.is_personal and verb.tag_ in ("VBD", "VBN")
    is_deed = target is not None and (bool(names) or is_recalled)
    return 0.55 if is_habit or is_passive or is_deed else 0


def _worth_of_being(parts: dict[str, Token], names: Collection[Token]) -> float:
    if "attr" in parts:
        return 0.85 if parts["attr"].pos_ in ("NOUN", "PROPN") else 0
    if "acomp" not in parts:
        return 0.6 if names else 0
    quality = parts["acomp"]
    complements = {child.dep_ for child in quality.rights} | parts.keys()
    is_mood = quality.lower_ in _MOODS or (quality.lower_ == "afraid" and "prep" not in complements)
    return 0 if is_mood or "ccomp" in complements else 0.6
