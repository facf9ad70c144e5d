"""From a question to canon's answer. A reading must account for every word, or it is not tried."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from graph.answers import minds, places, profiles, states, ties, times
from graph.answers.answer import Answer, AnswerVerdict, Finding, Line
from graph.answers.closest import closest, retrieved_claims
from graph.answers.inquiry import Asked, Inquiry
from graph.answers.naming import Names, misspelt, whole_names, with_parts
from graph.answers.prose import said_in_prose
from graph.canon.claim_reads import Viewed
from graph.canon.entity import Entity
from graph.canon.view import View
from graph.errors import ErrorCode, refusal
from graph.paging import END, check_size
from graph.store.database import Store
from nlp.names import words
from nlp.questions.parsing import parse
from nlp.questions.readings import Form, Question, Span, Tense, Wanted

LONGEST_QUESTION = 500
_MOST_NAMESAKES = 4

_Handler = Callable[[Inquiry, Asked], Finding | None]
_HANDLERS: dict[Form, Sequence[_Handler]] = {
    Form.PROFILE: [profiles.profile],
    Form.WHERE: [places.where],
    Form.CONTENTS: [places.contents],
    Form.IS_IN: [places.is_in],
    Form.OBJECTS: [ties.objects, states.of_objects],
    Form.SUBJECTS: [ties.subjects],
    Form.ATTRIBUTE: [states.attribute, places.capital],
    Form.IS_TIED: [ties.is_tied],
    Form.IS_SAME: [profiles.is_same],
    Form.IS_SO: [states.is_so],
    Form.BETWEEN: [ties.between],
    Form.WHEN: [times.when, times.planned],
    Form.HAPPENED: [times.happened],
    Form.LAST_SCENE: [times.last_scene],
    Form.MEMORIES: [profiles.memories],
    Form.GOALS: [profiles.goals],
    Form.LAWS: [profiles.laws],
    Form.HOLDERS: [states.the_dead, states.holders],
    Form.WORLD: [states.of_world],
    Form.CLOCK: [times.now],
}
_OF_MINDS = {Form.KNOWERS: minds.knowers, Form.KNOWS: minds.knows, Form.BELIEVES: minds.believes}


@dataclass(frozen=True)
class _Outcome:
    finding: Finding | None = None
    named: tuple[tuple[Span, Entity], ...] = ()
    namesakes: tuple[Entity, ...] = ()


def ask(store: Store, view: View, text: str, first: int = 20) -> Answer:
    check_size(first)
    text = _checked(text)
    view, rest, period = times.dated(view, text)
    inquiry, question = Inquiry(store, view, period=period), parse(rest)
    if period and period[1] == END:
        # Only events can be listed for a time that has no end.
        question = replace(question, readings=tuple(each for each in question.readings if each.form is Form.HAPPENED))
    elif period:
        question = replace(question, tense=Tense.PRESENT)
    outcome, names = _solve(inquiry, question, None if period else lambda: retrieved_claims(store, view, rest))
    if period and outcome.finding:
        inquiry.notes += times.cautions(view, period, outcome.finding)
    notes = tuple(dict.fromkeys(inquiry.notes))
    if outcome.namesakes:
        return Answer(view, AnswerVerdict.AMBIGUOUS, candidates=outcome.namesakes, notes=notes)
    if finding := outcome.finding:
        lines = finding.lines[:first]
        if finding.is_list and question.wanted is Wanted.HOW_MANY:
            cited = tuple(each for line in lines for each in line.citations)
            lines = [Line(f"Canon lists {len(finding.lines):,}.", cited), *lines]
        if len(finding.lines) > first:
            notes = (*notes, f"These are the first {first} of {len(finding.lines):,}.")
        entities = tuple({entity.uid: entity for _, entity in outcome.named}.values())
        return Answer(view, finding.verdict, tuple(lines), len(finding.lines), entities, notes=notes)
    return Answer(
        view,
        AnswerVerdict.NOT_SAID,
        entities=tuple({its[0].uid: its[0] for its in names.longest.values() if len(its) == 1}.values()),
        candidates=tuple(misspelt(inquiry, question, names)),
        closest=tuple(closest(store, inquiry, rest)),
        notes=notes,
    )


def _checked(text: str) -> str:
    if len(text) > LONGEST_QUESTION:
        message = f"The question has {len(text):,} characters; the limit is {LONGEST_QUESTION}."
        raise refusal(ErrorCode.TOO_LARGE, message, "question")
    # Half a surrogate pair is no text that a model or a database takes.
    if not words(text := " ".join(text.encode(errors="ignore").decode().split())):
        raise refusal(ErrorCode.INVALID, "The question has no words.", "question")
    return text


def _solve(
    inquiry: Inquiry, question: Question, retrieve: Callable[[], list[Viewed]] | None, *, is_inner: bool = False
) -> tuple[_Outcome, Names]:
    """By whole names, and only then by parts of names. Without `retrieve`, a sentence cannot answer."""
    whole = whole_names(inquiry, question)
    outcome = _by_structure(inquiry, question, whole, is_inner)
    if outcome.finding or outcome.namesakes:
        return outcome, whole
    names = with_parts(inquiry, question, whole)
    if names.meant.keys() != whole.meant.keys():
        outcome = _by_structure(inquiry, question, names, is_inner)
    if retrieve and not outcome.finding and question.tense is not Tense.FORMER:
        retrieved = retrieve()
        for each in (names, whole) if names.meant.keys() != whole.meant.keys() else (whole,):
            named = {span: its[0] for span, its in each.longest.items() if len(its) == 1}
            if finding := said_in_prose(inquiry, question, named, retrieved):
                outcome = _Outcome(finding, tuple(named.items()))
                break
    parts = ((span, entity) for span, entity in outcome.named if span not in whole.meant)
    inquiry.notes.extend(f"“{span.text}” was taken to mean {entity.name}." for span, entity in parts)
    return outcome, names


def _by_structure(inquiry: Inquiry, question: Question, names: Names, is_inner: bool) -> _Outcome:
    for reading in question.readings:
        if not all(map(names.stands, reading.names)) or (is_inner and reading.form in _OF_MINDS):
            continue
        meant = [names.meant[span] for span in reading.names]
        choices = [Asked(question, reading, each) for each in product(*(its[:_MOST_NAMESAKES] for its in meant))]
        answered = next(((each, finding) for each in choices if (finding := _handle(inquiry, each))), None)
        if answered and len(choices) > 1:
            return _Outcome(namesakes=tuple(each for its in meant if len(its) > 1 for each in its))
        if answered:
            return _Outcome(answered[1], tuple(zip(reading.names, answered[0].entities, strict=True)))
    return _Outcome()


def _handle(inquiry: Inquiry, asked: Asked) -> Finding | None:
    if of_mind := _OF_MINDS.get(asked.reading.form):
        return of_mind(inquiry, asked, _inner)
    return next(filter(None, (handler(inquiry, asked) for handler in _HANDLERS[asked.reading.form])), None)


def _inner(inquiry: Inquiry, text: str) -> Finding | None:
    return _solve(inquiry, parse(text), list, is_inner=True)[0].finding
