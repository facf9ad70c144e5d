"""Has a language model word an answer, from what the viewer's own view gave and from nothing else."""

from dataclasses import replace

from graph.access.viewer import Viewer
from graph.answers.answer import Answer, AnswerVerdict, Citation, Line
from graph.answers.closest import CANON, EVIDENCE, once, retrieved
from graph.canon.claims import Memory
from graph.connections.consulting import Purpose, consult
from graph.errors import UnavailableError
from graph.store.database import Store
from nlp.questions.writing import REPLY_TOKENS, Note, write

_CLAIMS, _PASSAGES = 12, 6


def written(store: Store, viewer: Viewer, question: str, answer: Answer, connection: str | None) -> Answer:
    """The graph's answer stands, with a note, if the model fails or writes nothing that its citations bear out."""
    if answer.verdict is AnswerVerdict.AMBIGUOUS:
        return answer
    if answer.verdict in (AnswerVerdict.YES, AnswerVerdict.NO):
        return _noting(answer, "Canon settles this, so no model was asked.")
    view, question = answer.view, question.encode(errors="ignore").decode()
    # A line says more than its claim: that it is past, or only believed.
    direct = [replace(line.citations[0], text=line.text) for line in answer.lines[::-1] if line.citations]
    direct = [*once(direct)[::-1], *(each for line in answer.lines for each in line.citations)]
    canon, evidence = (retrieved(store, view, question, *each) for each in ((CANON, _CLAIMS), (EVIDENCE, _PASSAGES)))
    cited = once([*direct, *answer.closest, *canon[: _CLAIMS // 2], *evidence, *canon])
    if not cited:
        return answer
    try:
        with consult(store, viewer, view.universe, Purpose.ANSWER, connection) as consultation:
            notes = [Note(each.text, _standing(each)) for each in cited]
            draft = write(consultation.exchange(REPLY_TOKENS), question, notes, consultation.connection.context_tokens)
    except UnavailableError as error:
        return _noting(answer, f"{error} This is the graph's own answer.")
    if draft.dropped:
        answer = _noting(answer, f"Sentences of the model's left out as uncited or not borne out: {draft.dropped}.")
    if not draft.sentences:
        return _noting(answer, "The model wrote no answer from what was retrieved. This is the graph's own.")
    lines = tuple(Line(text, tuple(cited[at] for at in its)) for text, its in draft.sentences)
    is_canon = all(any(each.is_canon for each in line.citations) for line in lines)
    verdict = AnswerVerdict.ANSWERED if is_canon else AnswerVerdict.UNCONFIRMED
    model = consultation.connection.model
    return replace(answer, verdict=verdict, lines=lines, total=len(lines), closest=(), candidates=(), model=model)


def _standing(citation: Citation) -> str | None:
    if not citation.claim:
        return "PRESENT" if citation.is_canon else None
    if isinstance(citation.claim.claim, Memory):
        return "MEMORY"
    return str(citation.claim.status).replace("CURRENT", "PRESENT")


def _noting(answer: Answer, note: str) -> Answer:
    return replace(answer, notes=(*answer.notes, note))
