"""Questions that states, declared values and labelled notes answer."""

from collections.abc import Callable, Iterable

from graph.answers import ties
from graph.answers.answer import AnswerVerdict, Citation, Finding, Line, found
from graph.answers.closest import retrieved_claims
from graph.answers.inquiry import Asked, Inquiry, is_current
from graph.answers.prose import telling
from graph.answers.sorts import is_a, type_of
from graph.canon.claim_reads import ClaimStatus, Viewed, last_in_slots
from graph.canon.claims import ClaimKind, State
from graph.canon.entity import Entity
from graph.canon.vocabulary import WORLD, state_slot
from graph.state.values import values_of
from nlp.questions import conditions
from nlp.questions.labels import is_narrower_key, is_same_key, labelled, lists
from nlp.questions.readings import Tense, Wanted
from nlp.questions.words import ARTICLES, AUXILIARIES, NEGATIONS, content, content_of

# "Which languages does she speak" asks for her languages, and "which does she hate" does not.
_EMPTY_VERBS = content_of("speak use hold follow practise practice cover")
_EMPTY_NOUNS = content_of("goods products things items wares commodities resources")
_MOST_HOLDERS = 200


def under(inquiry: Inquiry, entity: Entity, key: str, tense: Tense) -> list[Viewed]:
    return [each for each in inquiry.own(entity, ClaimKind.STATE, tense=tense) if is_same_key(key, each.claim.key)]


def noted(inquiry: Inquiry, entity: Entity, key: str, tense: Tense) -> list[Line]:
    """Under a key: the entity's states, or else a declared value, or else the labelled parts of its notes."""
    if lines := inquiry.lines(under(inquiry, entity, key, tense)):
        return lines
    if tense is Tense.FORMER:
        return []
    return _declared(inquiry, entity, key) or [
        Line(f"{entity.name}, {label}: {text}", (Citation(str(each.claim.text), claim=each),))
        for each in inquiry.own(entity, ClaimKind.CONTEXT, ClaimKind.FACT)
        for label, text in labelled(str(each.claim.text))
        if is_same_key(key, label)
    ]


def attribute(inquiry: Inquiry, asked: Asked) -> Finding | None:
    entity, key = asked.entity, asked.phrase
    if asked.question.wanted is Wanted.WHERE and not conditions.is_a_place(key):
        return None
    if tied := ties.subjects(inquiry, asked):
        return tied
    if is_same_key(key, "name"):
        return found(inquiry.lines(inquiry.own(entity, ClaimKind.NAME, tense=Tense.PAST)))
    lines = noted(inquiry, entity, key, asked.tense)
    if not lines and is_same_key(key, "type") and type_of(entity):
        text = f"{entity.name}'s type is {type_of(entity)}."
        lines = [Line(text, (Citation(text, entity=entity),))]
    own = inquiry.own(entity, ClaimKind.STATE, tense=asked.tense)
    return found(lines or inquiry.lines([each for each in own if is_narrower_key(key, each.claim.key)]))


def of_objects(inquiry: Inquiry, asked: Asked) -> Finding | None:
    """ "What does it export", of a place with exports."""
    noun = "" if content(asked.reading.noun) <= _EMPTY_NOUNS else " ".join(asked.reading.noun)
    if noun and not content(asked.reading.phrase) <= _EMPTY_VERBS:
        return None
    is_plain = noun or len(asked.reading.phrase) == 1 or asked.question.wanted is Wanted.WHERE
    key = noun or ("birthplace" if asked.phrase in ("born in", "from") else asked.phrase)
    if not is_plain or (asked.question.wanted is Wanted.WHERE and key != "birthplace"):
        return None
    return found(noted(inquiry, asked.entity, key, asked.tense))


def life(inquiry: Inquiry, entity: Entity) -> tuple[bool, list[Viewed]] | None:
    """Whether its states have it alive, and which. None if they do not say, or disagree."""
    said = [
        (conditions.life_in(each.claim.key, each.claim.value), each) for each in inquiry.own(entity, ClaimKind.STATE)
    ]
    verdicts = {lives for lives, _ in said if lives is not None}
    return (verdicts.pop(), [each for lives, each in said if lives is not None]) if len(verdicts) == 1 else None


def deaths(states: Iterable[Viewed]) -> list[Viewed]:
    return [each for each in states if conditions.life_in(each.claim.key, each.claim.value) is False]


def is_so(inquiry: Inquiry, asked: Asked) -> Finding | None:
    entity, phrase = asked.entity, asked.reading.phrase
    own = inquiry.own(entity, ClaimKind.STATE, tense=asked.tense)
    if (wants_alive := conditions.asks_of_life(phrase)) is not None:
        # Whoever has come back to life did die.
        if not wants_alive and asked.tense is not Tense.PRESENT and (died := deaths(own)):
            return found(inquiry.lines(died), AnswerVerdict.YES)
        is_either = "or" in phrase
        known = life(inquiry, entity)
        lines = inquiry.lines(known[1]) if known else telling(inquiry, entity, conditions.tells_of_death)
        inquiry.near += [each for each in own if conditions.is_of_life(each.claim.key)]
        agrees = (known[0] if known else False) == wants_alive
        if wants_alive and not agrees and asked.tense is not Tense.PRESENT:
            return None
        return found(lines, AnswerVerdict.ANSWERED if is_either else AnswerVerdict.YES if agrees else AnswerVerdict.NO)
    said = [(conditions.is_so(phrase, each.claim.key, each.claim.value), each) for each in own]
    for truth, verdict in ((True, AnswerVerdict.YES), (False, AnswerVerdict.NO)):
        if claims := [each for its, each in said if its is truth and (truth or is_current(each))]:
            return found(inquiry.lines(claims), verdict)
    if phrase[0] in ARTICLES and asked.question.words[0] in ("is", "are") and content(phrase) and is_a(entity, phrase):
        text = f"{entity.name}'s type is {type_of(entity) or entity.kind.lower()}."
        return found([Line(text, (Citation(text, entity=entity),))], AnswerVerdict.YES)
    return None


def holders(inquiry: Inquiry, asked: Asked) -> Finding | None:
    """ "Which towns export salt". No index holds values, so search finds the states."""
    key, *value = asked.reading.phrase
    if asked.tense is not Tense.PRESENT or not content(value) or not NEGATIONS.isdisjoint(asked.reading.phrase):
        return None
    return _holding(inquiry, asked, " ".join(value), lambda its: is_same_key(key, its.key) and lists(its.value, value))


def the_dead(inquiry: Inquiry, asked: Asked) -> Finding | None:
    """ "Who is dead". The living are not listed, since canon seldom troubles to say that someone is."""
    phrase = [word for word in asked.reading.phrase if word not in AUXILIARIES]
    if asked.tense is Tense.FORMER or conditions.asks_of_life(phrase) is not False:
        return None
    return _holding(inquiry, asked, conditions.LIFE_WORDS, lambda its: conditions.life_in(its.key, its.value) is False)


def _holding(inquiry: Inquiry, asked: Asked, words: str, is_wanted: Callable[[State], bool]) -> Finding | None:
    hits = retrieved_claims(inquiry.database, inquiry.view, words, _MOST_HOLDERS)
    held = [each for each in hits if isinstance(claim := each.claim, State) and claim.subject and is_wanted(claim)]
    subjects = inquiry.entities(str(each.claim.subject) for each in held)
    inquiry.near += held
    held = [each for each in held if is_a(subjects[str(each.claim.subject)], asked.reading.noun)]
    if held and len(hits) == _MOST_HOLDERS:
        inquiry.notes.append(f"Only the {_MOST_HOLDERS} claims that match best were read, so there may be more.")
    return found(inquiry.lines(sorted(held, key=lambda each: each.claim.order)), is_list=True)


def of_world(inquiry: Inquiry, asked: Asked) -> Finding | None:
    key = " ".join(word for word in asked.reading.phrase if word not in ARTICLES)
    if asked.tense is not Tense.PRESENT:
        return None
    (last,) = last_in_slots(inquiry.database, [(inquiry.view, state_slot(WORLD, key))])
    return found(
        inquiry.lines([last]) if last and last.status is ClaimStatus.CURRENT else _declared(inquiry, None, key)
    )


def _declared(inquiry: Inquiry, entity: Entity | None, key: str) -> list[Line]:
    """A value that no visible state holds: its default, or the band of a veiled one."""
    (values,) = values_of(
        inquiry.database, [(inquiry.view, entity.uid if entity else None, entity.kind if entity else None)]
    )
    texts = [
        f"{entity.name if entity else 'The world'}'s {each.declaration.title.replace('_', ' ')} is {shown}."
        for each in values
        if is_same_key(key, each.declaration.title)
        and (shown := each.band if each.value is None else each.declaration.declared.write(each.value))
    ]
    return [Line(text, (Citation(text),)) for text in texts]
