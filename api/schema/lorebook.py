"""Canon as a lorebook."""

from typing import cast

import strawberry
from strawberry.scalars import JSON

from api.context import Info
from api.schema.claims import Context, claim_of
from graph.canon.view import View
from graph.lorebooks.exporting import lorebook_of
from graph.lorebooks.firing import fired_by
from nlp.activating import Cause

strawberry.enum(Cause, name="ActivationCause", description="A key occurs, or it is constant, or it has `@@activate`.")


@strawberry.type(description="A context that a text fires.")
class ActivatedContext:
    context: Context
    cause: Cause
    key: str | None = strawberry.field(description="The first of its keys that occurs.")
    step: int = strawberry.field(
        description="0 if the text fired it, 1 if a context that the text fired did, and so on."
    )


@strawberry.type(description="What a text would bring into a prompt.")
class Activated:
    contexts: list[ActivatedContext] = strawberry.field(description="By step, then the highest `order` first.")
    problems: list[str] = strawberry.field(description="A line for each regular expression that is broken or too slow.")


@strawberry.type
class LorebookCanon:
    view: strawberry.Private[View]

    @strawberry.field(
        description="This view as a lorebook that SillyTavern imports: each context that has `activation`, "
        "and an entry for each entity, keyed by its names, with its current claims."
    )
    async def lorebook(self, info: Info) -> JSON:
        return cast(JSON, await info.context.read(lorebook_of, self.view))

    @strawberry.field(
        description="The current contexts whose keys a text fires. With `recursive`, the words of those that fire are "
        "searched too. Probability, groups, timers, character filters and budgets play no part."
    )
    async def activated(self, info: Info, text: str, recursive: bool | None = False) -> Activated:
        fired, problems = await info.context.read(fired_by, self.view, text, bool(recursive))
        contexts = [
            ActivatedContext(
                context=cast(Context, claim_of(self.view, claim)), cause=how.cause, key=how.key, step=how.step
            )
            for claim, how in fired
        ]
        return Activated(contexts=contexts, problems=problems)
