"""Questions of when, and of what happened."""

import re
from dataclasses import replace
from itertools import islice

from cypher.statements import statement
from graph.answers import states, ties
from graph.answers.answer import AnswerVerdict, Citation, Finding, Line, found
from graph.answers.inquiry import Asked, Inquiry
from graph.canon.arrangements import arrangements
from graph.canon.claim_reads import Viewed, end_dates
from graph.canon.claims import ClaimKind
from graph.canon.entity import Entity
from graph.canon.view import View
from graph.errors import RefusedError
from graph.paging import END
from graph.stories.scene_reads import find_scenes
from graph.time.plans import Contract, Deadline, Plan, ScheduledEvent
from graph.time.times import BEGINNING, END_OF_TIME
from nlp.questions import conditions
from nlp.questions.parsing import datings
from nlp.questions.readings import Tense
from nlp.questions.senses import meaning_of
from nlp.questions.words import BE, content, content_of, is_past

_LAST_SCENE = statement("queries/answers/last_scene")

_ARRIVING = content_of("move go come arrive reach enter get put take bring")
_FALLING_DUE = content_of("due next expire happen deadline day date year")
_LEAVING = content_of("leave quit")
_CEASING = re.compile(r"(?:stop|cease)(?: being| to be| to)? (.+)")
_DATE_KEYS = {
    "happen": ("date", "start date", "end date"),
    "occur": ("date", "start date", "end date"),
    "begin": ("start date",),
    "start": ("start date",),
    "end": ("end date",),
    "established": ("founded",),
}


def dated(view: View, text: str) -> tuple[View, str, tuple[int, int] | None]:
    """The view at the time that a question names, the question without that, and the period that it means."""
    reckoning = view.clock.reckoning
    for each in datings(text):
        try:
            time = reckoning.parse(each.time)
        except RefusedError:
            continue
        start, end = time.start, reckoning.end(time)
        periods = {"before": (BEGINNING, start), "after": (end, END), "since": (start, END), "by": (BEGINNING, end)}
        period = periods.get(each.preposition, (start, end))
        if period[1] == END:
            return view, each.rest, period
        # Or a player could ask about next year, and be told what they are going to learn.
        at = period[1] - 1
        return replace(view, at=at, heard=at if view.sees_all else min(at, view.heard)), each.rest, period
    return view, text, None


def cautions(view: View, period: tuple[int, int], finding: Finding) -> list[str]:
    """What to know of an answer to a question that names a time."""
    claims = [cited.claim for line in finding.lines for each in line.citations[:1] if (cited := each.claim)]
    if period[1] == END or all(each.kind == ClaimKind.EVENT for each in claims):
        return []
    notes = [f"This is how things stood at {view.show(view.clock.reckoning.time_at(view.at))}."]
    if any(each.date is None for each in claims):
        notes.append("Canon gives no date for this, so it may not have been so then.")
    return notes


def when(inquiry: Inquiry, asked: Asked) -> Finding | None:
    if not asked.entities:
        return None
    entity, phrase = asked.entity, asked.reading.phrase
    if len(asked.entities) == 2:
        return _when_tied(inquiry, asked)
    keys = _DATE_KEYS.get(asked.phrase, (asked.phrase,))
    if lines := [
        line for key in keys for line in states.noted(inquiry, entity, key, Tense.PRESENT) if _has_a_figure(line)
    ]:
        return found(lines)
    own = inquiry.own(entity, ClaimKind.STATE, tense=Tense.PAST)
    if conditions.asks_of_life(phrase) is False:
        return _dates(inquiry, states.deaths(own)) or _when_done_to(inquiry, entity, "killed")
    is_passive = is_past(phrase[-1]) and not BE.isdisjoint(asked.question.words)
    so = [each for each in own if conditions.is_so(phrase, each.claim.key, each.claim.value)]
    return _dates(inquiry, so) or (_when_done_to(inquiry, entity, asked.phrase) if is_passive else None)


def planned(inquiry: Inquiry, asked: Asked) -> Finding | None:
    """The deadlines, offers and scheduled events whose titles have the question's words."""
    view, topic = inquiry.view, content(asked.question.words) - _FALLING_DUE
    if not topic or asked.tense is not Tense.PRESENT:
        return None
    kinds = [(view, each.KIND) for each in (Deadline, ScheduledEvent, Contract)]
    texts = [
        f"“{plan.title}” {'expires' if isinstance(plan, Contract) else 'falls due'} on {view.show(time)}."
        for plans in arrangements(inquiry.database, kinds)
        for plan in plans
        if isinstance(plan, Plan) and topic <= content_of(plan.title)
        for time in islice(plan.falls_due(view.clock.reckoning, view.at, END_OF_TIME - 1), 1)
    ]
    return found([Line(text, (Citation(text),)) for text in texts])


def happened(inquiry: Inquiry, asked: Asked) -> Finding | None:
    """Events in the order of the story, with the dated changes to an entity."""
    entity = asked.entity if asked.entities else None
    claims = inquiry.claims(entity, ClaimKind.EVENT)
    if entity and {"do", "done", "doing"} & set(asked.question.words):
        claims = [each for each in claims if each.claim.subject == entity.uid]
    elif entity:
        changes = inquiry.own(entity, ClaimKind.STATE, ClaimKind.PLACEMENT, tense=Tense.PAST)
        claims = [*claims, *(each for each in changes if each.claim.date)]
    if period := inquiry.period:
        claims = [each for each in claims if each.claim.date and period[0] <= each.claim.date.start < period[1]]
    claims = sorted(
        claims, key=lambda each: (BEGINNING if each.claim.moment is None else each.claim.moment, each.claim.order)
    )
    history = states.noted(inquiry, entity, "history", Tense.PRESENT) if entity and not period else []
    return found([*history, *inquiry.lines(claims, dated=True)])


def last_scene(inquiry: Inquiry, asked: Asked) -> Finding | None:
    """The summary of the scene that was played last."""
    rows = inquiry.database.run(_LAST_SCENE, ask=inquiry.view.ask())
    scenes = [
        each
        for its in find_scenes(inquiry.database, [(inquiry.view, row["uid"], None) for row in rows])
        for each in its
    ]
    return found(
        [
            Line(f"{each.scene.title}: {each.scene.summary}", (Citation(each.scene.summary, scene=each),))
            for each in scenes
            if each.scene.summary
        ],
        AnswerVerdict.UNCONFIRMED,
    )


def now(inquiry: Inquiry, asked: Asked) -> Finding | None:
    shown = inquiry.view.show(inquiry.view.clock.time)
    return found([Line(f"It is {shown}.", (Citation(f"The clock stands at {shown}."),))] if shown else [])


def _when_tied(inquiry: Inquiry, asked: Asked) -> Finding | None:
    (one, other), verbs = asked.entities, content(asked.reading.phrase)
    placed = [
        each for each in inquiry.own(one, ClaimKind.PLACEMENT, tense=Tense.PAST) if each.claim.object == other.uid
    ]

    def tied(phrase: str) -> list[Viewed]:
        every = ties.ties_of(inquiry, one, meaning_of(phrase), Tense.PAST)
        return [each for each in every if ties.other_end(each, one) == other.uid]

    if verbs and verbs <= _LEAVING:
        return _ended(inquiry, [*placed, *tied("member of")])
    if ceased := _CEASING.fullmatch(asked.phrase):
        return _ended(inquiry, tied(ceased[1]))
    is_arrival = verbs <= _ARRIVING and "from" not in asked.reading.phrase
    return _dates(inquiry, (placed if is_arrival else []) or tied(asked.phrase))


def _when_done_to(inquiry: Inquiry, entity: Entity, done: str) -> Finding | None:
    return _dates(inquiry, ties.ties_of(inquiry, entity, meaning_of(done).turned, Tense.PAST))


def _ended(inquiry: Inquiry, claims: list[Viewed]) -> Finding | None:
    ends = end_dates(inquiry.database, [(inquiry.view, each.claim.uid) for each in claims])
    gone = [each for each, end in zip(claims, ends, strict=True) if end and end.start <= inquiry.view.at]
    return found(inquiry.lines(gone))


def _dates(inquiry: Inquiry, claims: list[Viewed]) -> Finding | None:
    inquiry.near += claims
    return found(inquiry.lines([each for each in claims if each.claim.date], dated=True))


def _has_a_figure(line: Line) -> bool:
    return any(map(str.isdigit, line.text))
