"""Questions that a sentence of canon answers: a fact, an event, an axiom, a note or a description."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from graph.answers.answer import AnswerVerdict, Citation, Finding, Line, found
from graph.answers.inquiry import SENTENCES, Inquiry, is_current
from graph.canon.claim_reads import Viewed
from graph.canon.entity import Entity
from nlp.questions.conditions import tells_of_a_rule
from nlp.questions.labels import is_hearsay
from nlp.questions.readings import Question, Span, Tense, Wanted
from nlp.questions.sentences import answers, gist_of, has_name, marked
from nlp.questions.words import sentences_of, words_of


def telling(inquiry: Inquiry, entity: Entity, tells: Callable[[Sequence[str]], bool]) -> list[Line]:
    """The sentences about an entity that begin with its name and pass a test."""
    names = {entity.uid: [entity.name, *entity.aliases]}
    return [
        Line(text, (citation,))
        for text, citation in _sentences([entity], inquiry.claims(entity, *SENTENCES))
        if has_name((words := marked(text, names))[:2], entity.uid) and tells(words)
    ]


def said_in_prose(
    inquiry: Inquiry, question: Question, named: Mapping[Span, Entity], retrieved: Sequence[Viewed]
) -> Finding | None:
    """The sentences that have the question's words in the same roles."""
    entities = list({each.uid: each for each in named.values()}.values())
    about = [claim for each in entities for claim in inquiry.claims(each, *SENTENCES)]
    claims = {
        each.claim.uid: each for each in (*about, *retrieved) if each.claim.kind in SENTENCES and is_current(each)
    }
    spellings = {each.uid: [each.name, *each.aliases] for each in entities}
    for span, entity in named.items():
        spellings[entity.uid].append(span.text)
    # Or "the Reeve's House burned" would be said of the Reeve.
    others = inquiry.entities(uid for each in claims.values() for uid in each.claim.entities)
    spellings |= {uid: [each.name] for uid, each in others.items() if uid not in spellings}
    gist = gist_of(question, {span: entity.uid for span, entity in named.items()})
    lines = {}
    for text, citation in _sentences(entities, claims.values()):
        claim = citation.claim.claim if citation.claim else None
        date = inquiry.view.show(claim.date) if claim and claim.kind == "EVENT" else None
        is_a_law = (claim and claim.kind == "AXIOM") or tells_of_a_rule(words_of(text))
        if is_a_law and question.tense is Tense.PAST:  # A law tells of no deed.
            continue
        near = {uid: spellings[uid] for uid in (*(each.uid for each in entities), *(claim.entities if claim else ()))}
        if answers(gist, marked(text, near), is_dated=bool(date)):
            lines[text] = Line(f"{text.removesuffix('.')} ({date})." if date else text, (citation,))
    return found(
        list(lines.values()), AnswerVerdict.YES if question.wanted is Wanted.WHETHER else AnswerVerdict.ANSWERED
    )


def _sentences(entities: Iterable[Entity], claims: Iterable[Viewed]) -> Iterator[tuple[str, Citation]]:
    cited = [Citation(str(each.claim.text), claim=each) for each in claims]
    cited += [Citation(each.record.description, entity=each) for each in entities if each.record.description]
    for citation in (each for each in cited if not is_hearsay(each.text)):
        for line in citation.text.splitlines():
            for text in sentences_of(line.strip().removeprefix("- ")):
                yield text, citation
