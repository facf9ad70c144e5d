"""The canon that a prompt needs."""

from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.claims import Claim, claim_of
from api.schema.entities import Entity, entity_of
from api.schema.evidence import Passage
from api.schema.turns import Turn
from api.schema.vocabulary import Mention, StoryTime
from graph.canon.view import View
from graph.contexts import values
from graph.contexts.assembling import assemble
from graph.contexts.values import BUDGET, USER, ContextRequest, CutReason, Part, Reason
from graph.stories import models
from nlp.activating_chats import SCAN_DEPTH, Message
from nlp.prompts.counting import count_tokens

strawberry.enum(
    Reason,
    name="InclusionReason",
    description="Why an entry is wanted. It is of the CHARACTER, the SCENE, its CAST or PLACE, a place SURROUNDING "
    "that, something NEARBY, an entity NAMED in a message, or the WORLD; it is a lorebook entry fired by a KEY, or "
    "CONSTANT or STICKY; or it is near the messages in MEANING.",
)
strawberry.enum(
    CutReason,
    description="Why an entry is out: the BUDGET, it is IN_PROMPT or REPEATED, a list was read only to a LIMIT, or a "
    "lorebook entry's own FILTER, DELAY, COOLDOWN, GROUP or CHANCE.",
)
strawberry.enum(Part, name="PromptPart", description="The parts of a context's text, in order.")


@strawberry.input(description="One message of a chat.")
class MessageInput:
    text: str
    speaker: str | None = strawberry.field(default=UNSET, description="A name, which is read with the text.")


@strawberry.type(description="One line of a context. It has at most one of an entity, a claim, a passage and a turn.")
class PromptEntry:
    part: Part
    section: str = strawberry.field(description="The title that it stands under.")
    labels: list[str] = strawberry.field(description="What is in brackets before it: past, memory, secret and so on.")
    text: str
    tokens: int = strawberry.field(description="Of its line, without its section's heading.")
    is_shortened: bool = strawberry.field(description="Whether it lost its last sentences to the budget.")
    reason: Reason
    why: str = strawberry.field(description="The reason, in words.")
    entity: Entity | None
    claim: Claim | None
    passage: Passage | None
    turn: Turn | None

    @classmethod
    def of(cls, view: View, entry: values.Entry) -> "PromptEntry":
        turn = entry.passage if isinstance(entry.passage, models.Turn) else None
        return cls(
            part=entry.section.part,
            section=entry.section.title,
            labels=list(entry.labels),
            text=entry.text,
            tokens=count_tokens(f"\n{entry.line}"),
            is_shortened=entry.is_shortened,
            reason=entry.why.reason,
            why=entry.why.words,
            entity=entity_of(view, entry.entity) if entry.entity else None,
            claim=claim_of(view, entry.claim) if entry.claim else None,
            passage=Passage.of(view, entry.passage) if entry.passage and not turn else None,
            turn=Turn.of(view, turn) if turn else None,
        )


@strawberry.type(description="An entry that was wanted and is not in the text.")
class PromptCut:
    entry: PromptEntry = strawberry.field(description="For a LIMIT, it stands for the rest of a list.")
    reason: CutReason
    why: str = strawberry.field(description="The reason, in words.")


@strawberry.type(description="Text for a model, and how it was chosen. All of it is seen as its character sees it.")
class PromptContext:
    view: strawberry.Private[View]
    made: strawberry.Private[values.PromptContext]
    text: str = strawberry.field(description="Empty if no entry is in.")
    tokens: int = strawberry.field(description="Of the text, counted high. Never more than the budget.")
    budget: int
    at: StoryTime | None = strawberry.field(description="The story time that it speaks of, if the universe has one.")
    problems: list[str] = strawberry.field(description="A line for each broken key, and for what could not be done.")

    @strawberry.field(description="In the order of the text.")
    def entries(self) -> list[PromptEntry]:
        return [PromptEntry.of(self.view, each) for each in self.made.entries]

    @strawberry.field(description="Those that were next in line come first.")
    def cuts(self) -> list[PromptCut]:
        return [
            PromptCut(entry=PromptEntry.of(self.view, each.entry), reason=each.reason, why=each.words)
            for each in self.made.cuts
        ]


@strawberry.type
class ContextCanon:
    view: strawberry.Private[View]

    @strawberry.field(
        description="The text to give a model, for any mix of a character, a scene and recent messages. "
        "The same view and arguments always give the same text."
    )
    async def context(
        self,
        info: Info,
        character: Annotated[
            Mention | None, strawberry.argument(description="Then it holds only what they know, whoever asks.")
        ] = UNSET,
        scene: Annotated[
            str | None, strawberry.argument(description="By id or title, or by number with `story`.")
        ] = UNSET,
        story: str | None = UNSET,
        messages: Annotated[
            list[MessageInput] | None,
            strawberry.argument(description="Oldest first. With none, the scene's last turns stand in."),
        ] = UNSET,
        budget: Annotated[int | None, strawberry.argument(description="In tokens.")] = BUDGET,
        prompt: Annotated[
            str | None, strawberry.argument(description="What the model is given anyway, and is not to be told twice.")
        ] = UNSET,
        user: Annotated[str | None, strawberry.argument(description="The name that `{{user}}` stands for.")] = USER,
        scan_depth: Annotated[
            int | None, strawberry.argument(description="How many of the last messages are read for keys and names.")
        ] = SCAN_DEPTH,
        recursive: Annotated[
            bool | None, strawberry.argument(description="Whether lorebook entries fire each other.")
        ] = True,
        by_meaning: Annotated[
            bool | None, strawberry.argument(description="Whether to add what is near the messages in meaning.")
        ] = True,
        evidence: Annotated[
            bool | None, strawberry.argument(description="Whether meaning may also bring in passages and turns.")
        ] = False,
    ) -> PromptContext:
        request = ContextRequest(
            character=None if character is UNSET else character,
            scene=None if scene is UNSET else scene,
            story=None if story is UNSET else story,
            messages=[Message(each.text, each.speaker or None) for each in messages or ()],
            budget=BUDGET if budget is None else budget,
            prompt=prompt or "",
            user=user or USER,
            scan_depth=SCAN_DEPTH if scan_depth is None else scan_depth,
            recursive=recursive is not False,
            by_meaning=by_meaning is not False,
            evidence=bool(evidence),
        )
        made = await info.context.read(assemble, self.view, request)
        return PromptContext(
            view=made.view,
            made=made,
            text=made.text,
            tokens=made.tokens,
            budget=made.budget,
            at=StoryTime(made.date) if made.date else None,
            problems=made.problems,
        )
