"""Questions of who knows or believes what. A character's view speaks only for its own characters."""

from collections.abc import Callable
from dataclasses import replace

from graph.answers.answer import AnswerVerdict, Citation, Finding, Line, found
from graph.answers.inquiry import SENTENCES, Asked, Inquiry
from graph.canon.claim_reads import claims_by_id
from graph.canon.claims import ClaimKind
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id
from graph.library.traits import EntityKind
from graph.surroundings.knowers import Knower, claim_knowers, entity_knowers, view_of
from nlp.questions.parsing import as_question
from nlp.questions.readings import Wanted

# Answers the question within a question.
Inner = Callable[[Inquiry, str], Finding | None]

_MOST_SECRETS = 10
_AFFIRMED = (AnswerVerdict.YES, AnswerVerdict.ANSWERED)


def knowers(inquiry: Inquiry, asked: Asked, inner: Inner) -> Finding | None:
    database, view = inquiry.database, inquiry.view
    if asked.reading.inner:
        truth = inner(inquiry, as_question(asked.reading.inner))
        lines = truth.lines[:1] if truth and truth.verdict in _AFFIRMED else []
    elif {"secret", "secrets", "hiding"} & set(
        asked.question.words[asked.reading.names[0].end :] + asked.question.words[:2]
    ):
        own = inquiry.own(asked.entity, *SENTENCES, ClaimKind.STATE, ClaimKind.RELATIONSHIP, ClaimKind.PLACEMENT)
        lines = inquiry.lines([each for each in own if each.claim.audience_at(view.heard).secret])
        if asked.question.wanted is not Wanted.WHO:
            return found(lines)
    else:
        who = _who(inquiry, entity_knowers(database, view, asked.entity.uid))
        return found([Line(f"{asked.entity.name} is known to {who}.", (_named(asked.entity),))])
    return found(
        [
            replace(
                line, text=f"{line.text} This is known to {_who(inquiry, claim_knowers(database, view, cited.claim))}."
            )
            for line in lines[:_MOST_SECRETS]
            if (cited := line.citations[0].claim)
        ]
    )


def knows(inquiry: Inquiry, asked: Asked, inner: Inner) -> Finding | None:
    if (theirs := _mind(inquiry, asked.entity)) is None:
        return None
    name = asked.entity.name
    if not asked.reading.inner:
        other = asked.entities[1]
        (known,) = entities_by_id(inquiry.database, [(theirs.view, other.uid)])
        text = f"{name} {'knows' if known else 'has not heard'} of {other.name}."
        return found([Line(text, (_named(other),))], AnswerVerdict.YES if known else AnswerVerdict.NO)
    question = as_question(asked.reading.inner)
    truth = inner(inquiry, question)
    if truth is None or truth.verdict not in _AFFIRMED:
        return None
    belief = inner(theirs, question)
    if belief and (belief.verdict is AnswerVerdict.YES or belief.lines[0].citations[0].key in _keys(truth)):
        return found(_believed(inquiry, name, belief.lines[:1]), AnswerVerdict.YES)
    unknown = replace(truth.lines[0], text=f"{name} does not know this: {truth.lines[0].text}")
    return found([unknown, *_believed(inquiry, name, belief.lines[:1] if belief else [])], AnswerVerdict.NO)


def believes(inquiry: Inquiry, asked: Asked, inner: Inner) -> Finding | None:
    theirs = _mind(inquiry, asked.entity)
    belief = inner(theirs, as_question(asked.reading.inner)) if theirs else None
    return found(_believed(inquiry, asked.entity.name, belief.lines), belief.verdict) if belief else None


def _mind(inquiry: Inquiry, character: Entity) -> Inquiry | None:
    view = inquiry.view
    may_read = character.kind == EntityKind.CHARACTER and (view.sees_all or character.uid in view.knowers)
    return Inquiry(inquiry.database, view_of(view, character.uid), inquiry.notes) if may_read else None


def _believed(inquiry: Inquiry, name: str, lines: list[Line]) -> list[Line]:
    """With their claims as the asker has them, so that a false belief cites one that is past."""
    uids = [each.key for line in lines for each in line.citations if each.claim]
    claims = dict(zip(uids, claims_by_id(inquiry.database, [(inquiry.view, uid) for uid in uids]), strict=True))
    entities = inquiry.entities(each.key for line in lines for each in line.citations if each.entity)
    return [
        Line(
            f"As far as {name} knows: {line.text}",
            tuple(replace(each, claim=claims.get(each.key), entity=entities.get(each.key)) for each in line.citations),
        )
        for line in lines
    ]


def _who(inquiry: Inquiry, known_to: list[Knower]) -> str:
    names = [each.character.name for each in known_to if each.character]
    if len(names) < len(known_to):
        return "everyone"
    if not inquiry.view.sees_all:
        inquiry.notes.append("A character's view does not tell who else knows a secret.")
    return ", ".join(names) or "no character"


def _named(entity: Entity) -> Citation:
    return Citation(entity.name, entity=entity)


def _keys(finding: Finding) -> set[str]:
    return {line.citations[0].key for line in finding.lines}
