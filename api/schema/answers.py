"""Questions, answered from a view."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.claims import Claim, claim_of
from api.schema.connections import First
from api.schema.entities import Entity, entity_of
from api.schema.evidence import Passage
from api.schema.scenes import Scene
from api.schema.turns import Turn
from graph.answers import answer as answers
from graph.answers.answer import AnswerVerdict
from graph.answers.answering import ask
from graph.answers.writing import written
from graph.canon.view import View

strawberry.enum(
    AnswerVerdict,
    description="YES and NO are for a question that asks whether. NOT_SAID is not NO: canon is silent, or the question "
    "was not understood. UNCONFIRMED rests on a passage, a turn or a scene's summary, which is not canon.",
)


@strawberry.type(
    description="One claim, entity, passage, turn or scene. For the clock, a plan or a declared value, only the text."
)
class Citation:
    text: str
    claim: Claim | None
    entity: Entity | None
    passage: Passage | None
    turn: Turn | None
    scene: Scene | None

    @classmethod
    def of(cls, view: View, cited: answers.Citation) -> "Citation":
        return cls(
            text=cited.text,
            claim=claim_of(view, cited.claim) if cited.claim else None,
            entity=entity_of(view, cited.entity) if cited.entity else None,
            passage=Passage.of(view, cited.passage) if cited.passage else None,
            turn=Turn.of(view, cited.turn) if cited.turn else None,
            scene=Scene.of(view, cited.scene) if cited.scene else None,
        )


@strawberry.type(description="A part of an answer, with what it rests on.")
class AnswerSentence:
    text: str
    citations: list[Citation]


@strawberry.type(description="What a view says to a question.")
class Answer:
    verdict: AnswerVerdict
    text: str = strawberry.field(description="The whole answer: the verdict in words, then the sentences.")
    sentences: list[AnswerSentence]
    total_count: int = strawberry.field(description="How many sentences were found, of which `first` are given.")
    entities: list[Entity] = strawberry.field(description="Those that the question was taken to name.")
    candidates: list[Entity] = strawberry.field(
        description="If AMBIGUOUS, those that a name could mean. If NOT_SAID, near spellings of an unknown name."
    )
    closest: list[Citation] = strawberry.field(description="If NOT_SAID, what came nearest. It is not an answer.")
    notes: list[str] = strawberry.field(description="What was assumed or left out, and why a model did not answer.")
    written_by: str | None = strawberry.field(description="The model that worded it. Null for the graph's own answer.")

    @classmethod
    def of(cls, answer: answers.Answer) -> "Answer":
        view = answer.view
        return cls(
            verdict=answer.verdict,
            text=answer.text,
            sentences=[
                AnswerSentence(text=line.text, citations=[Citation.of(view, each) for each in line.citations])
                for line in answer.lines
            ],
            total_count=answer.total,
            entities=[entity_of(view, each) for each in answer.entities],
            candidates=[entity_of(view, each) for each in answer.candidates],
            closest=[Citation.of(view, each) for each in answer.closest],
            notes=list(answer.notes),
            written_by=answer.model,
        )


@strawberry.type
class AnswerCanon:
    view: strawberry.Private[View]

    @strawberry.field(description="Answers a question in English from this view alone, with citations.")
    async def ask(
        self,
        info: Info,
        question: str,
        first: First = 20,
        with_model: Annotated[
            bool, strawberry.argument(description="Have a language model write it. The call is logged, and may cost.")
        ] = False,
        connection: Annotated[
            str | None, strawberry.argument(description="For keepers: a saved model connection. Implies `withModel`.")
        ] = UNSET,
    ) -> Answer:
        answer = await info.context.read(ask, self.view, question, 20 if first is None else first)
        if with_model or connection:
            answer = await info.context.write(written, question, answer, connection or None)
        return Answer.of(answer)
