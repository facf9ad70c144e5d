"""What a clause says of its subject, in the one shape that suits it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from nlp.extraction.clauses import ATTITUDES, Clause
from nlp.extraction.conditions import conditions
from nlp.extraction.cues import word_set
from nlp.extraction.descriptions import described
from nlp.extraction.nouns import FEATURES
from nlp.extraction.scenes import Scene
from nlp.extraction.shapes import ENDED, container, objects, placed, related
from nlp.extraction.statements import Statement, as_sentence
from nlp.extraction.ties import MUTUAL, PERMANENT, tie_of_noun, tie_of_verb
from nlp.extraction.trimming import shortened
from nlp.extraction.worth import NOTABLE, worth

if TYPE_CHECKING:
    from spacy.tokens import Token

_SITED = word_set("be lie stand sit locate situate nestle rise find build")
# Of a person, a group or a thing: what keeps it in a place for good.
_KEPT = word_set("imprison jail bury entomb station base headquarter house keep store hide hold")
_FILLERS = word_set("now then also again soon already indeed here there really even just")
_REPORTED = word_set("say rumour rumor report repute consider presume know allege whisper")


def predicated(scene: Scene, clause: Clause) -> Iterator[Statement]:
    lemma = clause.verb.lemma_.lower()
    is_literal = lemma == "lie" or (lemma == "want" and clause.is_passive)
    if (lemma in ATTITUDES and not is_literal) or (
        lemma in _REPORTED | {"fear"} and clause.parts("xcomp", "ccomp", "oprd")
    ):
        return
    clause = _without_asides(scene, clause)
    subjects = list(objects(scene, clause.subject))
    if len(subjects) != 1 + sum(each.i > clause.subject.i for each in clause.subject.conjuncts):
        subjects = []
    if clause.verb.dep_ == "relcl" or clause.subject.dep_ not in ("nsubj", "nsubjpass"):
        subjects = [entity] if (entity := scene.entity(clause.subject)) is not None else []
    if len(subjects) == 1 and _is_addressed(scene, clause, subjects[0]):
        return
    holds = _holds(scene, clause)
    if len(subjects) > 1:
        yield from list(_jointly(scene, clause, subjects, holds)) or _fact(scene, clause, subjects[0], is_whole=True)
    elif subjects:
        yield from _of_one(scene, clause, subjects[0], holds)
    elif (named := next((each for each in clause.parts("attr") if each.i in scene.names), None)) and lemma == "be":
        # "The capital of Orm is Saltmere."
        if (entity := scene.meant.get(named.i)) is not None and clause.subject.pos_ == "NOUN":
            yield from described(scene, entity, clause.subject, "was" if clause.is_past else "is", holds=holds)
    elif (owner := _concerned(scene, clause)) is not None:
        yield from _fact(scene, clause, owner, is_whole=True)


def _is_addressed(scene: Scene, clause: Clause, subject: int) -> bool:
    """In "you, Ansa, who are young", the verb goes with "you"."""
    is_plural = (*clause.auxiliaries, clause.verb)[0].lower_ in ("are", "were", "have")
    is_single = scene.kind(subject) == "CHARACTER" and clause.subject.tag_ == "NNP"
    return is_plural and is_single and clause.verb.dep_ == "relcl"


def _without_asides(scene: Scene, clause: Clause) -> Clause:
    """What is added to a name is a statement of its own, and "then" says nothing away from the page."""
    dropped = {each for each in clause.verb.children if each.lower_ in _FILLERS and each.dep_ == "advmod"}
    for token in clause.predicate:
        if (
            token.dep_ in ("appos", "relcl")
            and token.head.i in scene.names
            and token.i not in scene.names
            and token != clause.verb
        ):
            first, last = token.left_edge, token.right_edge
            commas = [each for each in token.doc[first.i - 1 : last.i + 2] if each.text == ","]
            dropped.update((*token.subtree, *commas) if first.nbor(-1).text == "," else ())
    return replace(clause, predicate=tuple(each for each in clause.predicate if each not in dropped))


def _holds(scene: Scene, clause: Clause) -> bool:
    words = {each.lower_ for each in (*clause.opening, *clause.verb.children, *clause.auxiliaries)}
    is_current = not clause.is_past or scene.is_told_in_past or clause.verb.lemma_ in ("become", "join", "marry")
    return (
        is_current and ENDED.isdisjoint(words) and not any(each.lower_ in ("had", "can") for each in clause.auxiliaries)
    )


def _of_one(scene: Scene, clause: Clause, subject: int, holds: bool) -> Iterator[Statement]:
    verb = clause.verb
    nouns = clause.parts("attr") if verb.lemma_ in ("be", "become", "remain") else []
    if verb.lemma_ in ("work", "serve"):
        links = (link for link in clause.predicate if link.lower_ == "as" and link.dep_ == "prep")
        nouns = [noun for link in links for noun in link.rights if noun.dep_ == "pobj"]
    if verb.lemma_ in ("appoint", "crown", "elect") and clause.is_passive:
        nouns = clause.parts("oprd", "attr")
    if nouns and (nouns[0].pos_ in ("NOUN", "PROPN", "NUM") or nouns[0].tag_ == "JJS"):
        between = [each for each in clause.predicate if each.i < nouns[0].left_edge.i]
        later = [each for each in clause.parts("prep", "advcl") if each.i > nouns[0].i]
        joining = scene.text(between, subject)
        if joining and verb.lemma_ in ("work", "serve"):
            # In a story, "served for a while as mate" is no trade.
            is_direct = nouns[0].head.i == verb.i + 1
            joining = f"{joining} as" if is_direct or not scene.is_story else None
        found = list(described(scene, subject, nouns[0], joining, holds=holds)) if joining else []
        is_short = not scene.is_story and (later or clause.opening) and all(each.shape == "FACT" for each in found)
        yield from (list(_fact(scene, clause, subject)) or found) if is_short else found
        return
    yield from list(_shaped(scene, clause, subject, holds)) or _fact(scene, clause, subject)


def _shaped(scene: Scene, clause: Clause, subject: int, holds: bool) -> Iterator[Statement]:
    words, lemma, kind = clause.predicate, clause.verb.lemma_.lower(), scene.kind(subject)
    told = next(filter(None, (scene.text(each, subject) for each in shortened(words, clause.verb))), None)
    text = f"{scene.name(subject)} {told}"
    if any(each.lower_ == "can" for each in clause.auxiliaries):
        return
    if lemma == "have":
        yield from _relatives(scene, clause, subject)
    is_passing = scene.is_story and (clause.is_past or bool(clause.parts("prep", "advmod", "xcomp")))
    yield from conditions(scene, clause, subject, holds=holds)
    is_simple = scene.is_story and not clause.auxiliaries and clause.verb.tag_ in ("VBD", "VBZ")
    for word, head, is_passive in _complements(clause):
        is_named = is_simple and head.dep_ == "dobj" and head.i in scene.names
        for other in objects(scene, head) if told or is_named else ():
            actor, target = (other, subject) if is_passive else (subject, other)
            tie = tie_of_verb(word, scene.kind(target), is_story=is_passing)
            if tie and actor != target and (holds or tie.label in PERMANENT):
                # The rest of the clause may lean on the page, and the tie stand without it.
                bare = f"{scene.name(subject)} {clause.verb.lower_} {scene.name(other)}"
                yield related(actor, tie, target, text if told else bare, words)
    is_sited = (
        lemma in _SITED
        and clause.verb.dep_ != "aux"
        and (kind == "LOCATION" or (kind == "ITEM" and not scene.is_story))
    )
    if told and (is_sited or (holds and lemma in _KEPT and clause.is_passive)):
        parent = next(
            filter(lambda each: each is not None, (container(scene, link) for link in clause.parts("prep"))), None
        )
        if parent is not None and not clause.parts("acomp", "dobj", "advcl", "attr"):
            yield placed(
                subject,
                parent,
                text if kind != "CHARACTER" else f"{scene.name(subject)} is in {scene.name(parent)}",
                words,
            )
    if kind == "LOCATION" and lemma in ("contain", "include") and holds:
        for inner in (each for head in clause.parts("dobj") for each in objects(scene, head)):
            if scene.kind(inner) == "LOCATION":
                yield placed(inner, subject, f"{scene.name(inner)} is in {scene.name(subject)}", words)


def _relatives(scene: Scene, clause: Clause, subject: int) -> Iterator[Statement]:
    """From "Ansa has two sons, Tam and Rob" and "Ansa has a friend named Tam"."""
    for noun in clause.parts("dobj"):
        tie = tie_of_noun(noun.lemma_, scene.kind(subject))
        called = (name for each in noun.rights if each.lemma_ in ("name", "call") for name in each.rights)
        for name in (*called, *(each for each in noun.rights if each.dep_ == "appos")):
            for other in objects(scene, name):
                if tie is not None and other != subject:
                    text = f"{scene.name(other)} is {scene.name(subject)}'s {noun.lemma_}"
                    yield related(other, tie, subject, text, clause.predicate)


def _complements(clause: Clause) -> Iterator[tuple[str, Token, bool]]:
    """Each thing that the verb acts on, with the verb as `ties` spells it, and whether it is the one who acts."""
    lemma = clause.verb.lemma_.lower()
    if clause.verb.lower_ == "found":
        return
    if all(each.lower_ == "for" for each in clause.parts("prt", "dative")):
        yield from ((lemma, head, False) for head in clause.parts("dobj"))
    links = [(lemma, link) for link in clause.parts("prep", "agent")]
    if lemma == "be":
        # "Is married to", "is at war with", "is in love with".
        inner = [*clause.parts("acomp"), *(noun for _, link in links for noun in link.rights)]
        links = [(each.lower_, link) for each in inner for link in (*each.rights, *clause.parts("prep"))]
    for word, link in links:
        is_agent = link.lower_ == "by" and clause.is_passive
        spelt = word if is_agent else f"{word}+{link.lower_}"
        yield from ((spelt, head, is_agent) for head in link.rights if head.dep_ == "pobj")


def _jointly(scene: Scene, clause: Clause, subjects: list[int], holds: bool) -> Iterator[Statement]:
    """From "Ansa and Tam are cousins" and "Ansa and Tam live in Orm"."""
    names = " and ".join(map(scene.name, subjects))
    told = scene.text(clause.predicate)
    noun = next(iter(clause.parts("attr", "acomp") or [clause.verb]))
    word = {"marry": "spouse", "married": "spouse", "allied": "ally"}.get(noun.lemma_, noun.lemma_)
    tie = tie_of_noun(word, scene.kind(subjects[1]))
    is_bare = not any(each.dep_ in ("prep", "poss", "dobj") for each in noun.children)
    if told and tie and tie.label in MUTUAL and is_bare and len(subjects) == 2 and (holds or tie.label in PERMANENT):
        yield related(subjects[0], tie, subjects[1], f"{names} {told}", clause.predicate)
        return
    for subject in subjects if told else ():
        for each in _of_one(scene, clause, subject, holds):
            if each.shape != "FACT" and each.label != "occupation":
                yield replace(each, text=as_sentence(f"{names} {told}"))


def _concerned(scene: Scene, clause: Clause) -> int | None:
    """Whom a clause is about when its subject is no entity: "Her hair is red", "Smugglers avoid Orm"."""
    subject = clause.subject
    if subject.dep_ not in ("nsubj", "nsubjpass") or subject.pos_ == "PRON" or clause.verb.dep_ == "relcl":
        return None
    if scene.is_story:
        is_look = subject.lemma_ in FEATURES and clause.verb.lemma_ == "be" and clause.parts("acomp")
        if is_look or (clause.is_passive and clause.verb.lemma_ in ("stuff", "make") and clause.parts("prep")):
            return next((scene.meant.get(each.i) for each in subject.lefts if each.dep_ == "poss"), None)
        is_told = clause.verb.lemma_ in NOTABLE and not clause.is_passive
        return next((scene.entity(each) for each in clause.parts("dobj") if is_told and each.pos_ != "PRON"), None)
    return next((scene.meant[each.i] for each in (*subject.subtree, *clause.predicate) if each.i in scene.meant), None)


def _fact(scene: Scene, clause: Clause, subject: int, *, is_whole: bool = False) -> Iterator[Statement]:
    """`is_whole` keeps the subject as it is written, rather than putting the entity's name for it."""
    head = clause.subject
    doer = [each for part in head.children if part.dep_ not in ("relcl", "appos") for each in part.subtree]
    doer = [head, *(each for each in doer if each.text != "," or head.conjuncts)] if is_whole else []
    name = scene.text(doer) if is_whole else scene.name(subject)
    opening = "" if scene.is_story else scene.text(clause.opening)
    forms = list(shortened(clause.predicate, clause.verb))
    if scene.is_story:
        # What a story adds after a comma is the scene's.
        forms = [each for each in forms if not any(_opens_remark(word, clause) for word in each)]
    for words in forms if name else ():
        confidence = worth(scene, clause, words)
        if confidence and (text := scene.text(words, subject if not is_whole or head.lefts else None)):
            text = f"{opening}, {name} {text}" if opening else f"{name} {text}"
            yield Statement(subject, as_sentence(text), (*doer, *words), confidence)
            return


def _opens_remark(word: Token, clause: Clause) -> bool:
    return word.text == "—" or (word.dep_ == "advcl" and word != clause.verb)
