"""Whether a clause still matters once its scene is over."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from nlp.extraction.belongings import look_of
from nlp.extraction.clauses import Clause
from nlp.extraction.cues import SPEECH_VERBS, kind_of_noun, word_set
from nlp.extraction.moods import has_modal, is_denied
from nlp.extraction.nouns import COMMONPLACE, FEATURES, TRAITS, is_belonging, is_person
from nlp.extraction.scenes import Scene

if TYPE_CHECKING:
    from spacy.tokens import Token

_LASTING = word_set(
    """own possess live dwell inhabit rule govern reign belong love dislike hate fear trust distrust owe wear
    contain worship resemble admire despise study"""
)
NOTABLE = word_set(
    """kill slay murder marry found build destroy steal defeat conquer capture rescue save betray forge create invent
    inherit banish exile enslave free imprison bury sell buy teach appoint crown attack curse enchant shoot hire
    adopt maroon poison stab wound rob desert engage recruit bite educate
    abandon abduct ambush arrest besiege bequeath blackmail bribe burn cheat command condemn deceive defend
    employ execute forgive guard hypnotise hypnotize inherit injure invade kidnap liberate mend melt nurse
    overthrow pardon protect punish purchase repair reward smuggle strangle surrender torture train transform trick
    wreck import restore enlist mutiny"""
)
# Notable only if what changes hands is worth having.
_TRANSFERS = word_set("give lose win receive make")
# Notable only if a named thing changes hands.
_GAINS = word_set("give find win")
# Coming and going is the plot. These change where someone lives.
_REMOVALS = word_set("settle flee emigrate retire")
_PREMISES = word_set("inn tavern shop store school farm mill hotel saloon")
_STANCES = word_set("afraid proud fond loyal faithful devoted engaged famous jealous skilled")
# Objects that make an idiom of a verb: to wear a smile, to have a word.
_FIGURES = word_set(
    """way haste reply answer sign sound noise step time moment chance look air expression smile idea breath sigh laugh
    cry use sight word start mistake effort doubt fire pass mind thought glimpse talk right lot deal thing hand head
    heart something anything everything trouble shot"""
)
_FACULTIES = word_set("sight hearing eyesight memory eye arm")
_ROOMS = word_set("room chamber hall door gate")
_HABITS = word_set("always often usually")


def worth(scene: Scene, clause: Clause, words: Sequence[Token]) -> float:
    """The confidence that these words of the clause deserve, or 0."""
    verb, lemma = clause.verb, clause.verb.lemma_.lower()
    parts = {child.dep_: child for child in reversed(list(verb.rights)) if child in words and not child.is_punct}
    is_bare = not parts.keys() - {"advmod", "prt", "cc", "conj"} and not any(each.dep_ == "pobj" for each in words)
    if lemma == "have" and parts.keys() == {"conj"} and verb.doc[verb.i + 1 : verb.i + 2].text == "but":
        # The parser takes the "but" of "had but one eye" for a conjunction.
        parts, is_bare = {"dobj": parts["conj"]}, False
    if is_bare and (scene.is_story or not (clause.is_passive and lemma in NOTABLE)):
        return 0
    if has_modal(words):
        return 0
    if not scene.is_story:
        return 0 if lemma in SPEECH_VERBS and "dobj" not in parts else 0.8
    if verb.tag_ == "VBG" or "ccomp" in parts or is_denied(words):
        return 0
    target = parts.get("dobj")
    if lemma == "lose" and target is not None and target.lemma_ in _FACULTIES and parts.keys() == {"dobj"}:
        # "Lost sight of the shore" has no possessive.
        return 0.7 if any(each.tag_ == "PRP$" for each in target.lefts) else 0
    if target is not None and (target.lemma_ in _FIGURES or target.lower_.endswith(("self", "selves"))):
        return 0
    if lemma == "be":
        return _worth_of_being(clause, parts.get("acomp"), words)
    if lemma == "have":
        is_plain = parts.keys() <= {"dobj", "advmod", "prep"}
        return 0.7 if target is not None and is_plain and _is_had_for_good(scene, target) else 0
    if lemma in ("keep", "run") and target is not None and target.lemma_ in _PREMISES:
        return 0.7
    is_habit = any(each.lower_ in _HABITS for each in verb.lefts)
    if lemma in ("fear", "trust", "love", "hate") and target is None:
        return 0.6 if is_habit and "xcomp" in parts else 0
    is_own = target is not None and any(each.tag_ == "PRP$" for each in target.lefts)
    if (lemma == "live" and target is not None) or (lemma == "study" and is_own):
        return 0
    if lemma in _LASTING or (lemma in ("dress", "clothe") and clause.is_passive and "prep" in parts):
        return 0.75
    if lemma in NOTABLE and verb.lower_ not in ("found", "wound") and "prt" not in parts:
        is_figure = (
            target is not None and any(each.dep_ == "poss" for each in target.lefts) and not _is_kept(scene, target)
        )
        is_told = target is not None or (clause.is_passive and bool(parts.keys() & {"agent", "prep", "oprd"}))
        # "Shot a glance" and "nursed a grudge" are done to nobody and nothing.
        is_solid = target is None or scene.entity(target) is not None or _is_kept(scene, target)
        return 0.7 if is_told and is_solid and not is_figure else 0
    named = [each for each in words if each.i in scene.names and each.i in scene.meant and each.dep_ != "poss"]
    if lemma in _GAINS and target is not None and target in named and scene.kind(scene.meant[target.i]) == "ITEM":
        return 0.6
    if lemma in _TRANSFERS:
        is_made = lemma == "make" and clause.is_passive and any(each.lower_ == "of" for each in verb.rights)
        is_single = target is not None and not target.conjuncts and scene.entity(target) is None
        is_prize = target is not None and is_single and _is_had_for_good(scene, target)
        if is_made or (is_prize and "prt" not in parts):
            return 0.65
    if lemma in ("sail", "serve") and any(each.head.lower_ in ("with", "under") for each in named):
        return 0.6
    if lemma in _REMOVALS:
        places = (each for each in named if scene.kind(scene.meant[each.i]) == "LOCATION" and each.lower_ not in _ROOMS)
        if any(each.head == verb or each.head.head == verb for each in places):
            return 0.6
    return 0.55 if is_habit and target is not None and lemma not in SPEECH_VERBS else 0


def _is_had_for_good(scene: Scene, noun: Token) -> bool:
    """Not "I have a map here", which is what happens to be at hand."""
    if any(each.lower_ in ("here", "there", "ready") for each in (*noun.rights, *noun.head.rights)):
        return False
    is_told = noun.lower_ not in COMMONPLACE or any(each.dep_ != "det" for each in noun.children)
    return look_of(noun) is not None or (is_told and _is_kept(scene, noun))


def _is_kept(scene: Scene, noun: Token) -> bool:
    word = noun.lemma_.lower()
    if word in ("eye", "arm", "leg", "hand") and any(each.dep_ == "nummod" for each in noun.lefts):
        return noun.head.lemma_ in ("have", "lose") and not any(
            each.dep_ == "prep" for each in (*noun.rights, *noun.head.rights)
        )
    is_described = word not in FEATURES or noun.head.lemma_ == "lose" or len(list(noun.subtree)) > 2
    is_thing = is_belonging(word) or word in FEATURES or kind_of_noun(word) == "LOCATION" or is_person(word)
    return is_thing and is_described and noun.i not in scene.meant


def _worth_of_being(clause: Clause, quality: Token | None, words: Sequence[Token]) -> float:
    if quality is None:
        return 0
    if clause.subject.lemma_ in FEATURES:
        return 0.65
    rest = {each.dep_ for each in (*quality.rights, *clause.verb.rights) if each in words}
    # To be afraid of falling is of the moment, and to be afraid of wolves is not.
    if quality.lower_ in _STANCES and "prep" in rest and not any(each.tag_ == "VBG" for each in words):
        return 0.65
    # "Kind to him" and "wise to wait" are of the moment.
    is_likened = any(each.lower_ == "as" for each in quality.rights)
    is_plain = rest.isdisjoint({"xcomp", "ccomp", "advcl"}) and (is_likened or "prep" not in rest)
    return 0.7 if quality.lower_ in TRAITS and is_plain else 0
