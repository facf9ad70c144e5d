"""Mutations of threads."""

from collections.abc import Awaitable
from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema.detail_inputs import omissible
from api.schema.mutations.stories import AStory, view_of
from api.schema.payloads import Payload, answer, as_sent
from api.schema.thread_vocabulary import ThreadHorizon, ThreadKind, ThreadStatus
from api.schema.threads import Thread
from api.schema.vocabulary import Mention
from graph.stories.reads import require_story
from graph.threads import models
from play.copilot.threads.keeping import add_thread, edit_thread
from play.copilot.threads.reads import one_thread

AThread = Annotated[str, strawberry.argument(description="Its id, its title, or a part of that which no other has.")]
ResolvedIn = Annotated[
    str | None, strawberry.argument(description="An id, title or number. By default, the last that has turns.")
]


@strawberry.input
class _ThreadTraits:
    kind: ThreadKind | None = omissible("Of a new one, HOOK by default.")
    text: str | None = omissible("What there is to say beyond its title.")
    weight: int | None = omissible("From 1 to 5, the heaviest. Of a new one, 3 by default.")
    entities: list[Mention] | None = omissible("Whom and what it is about.")
    horizon: ThreadHorizon | None = UNSET
    note: str | None = UNSET
    shared: bool | None = omissible(
        "Lets players' recaps have its title and what became of it. Never its text or note."
    )


@strawberry.input(description="A thread or an aim that a keeper enters.")
class ThreadAddInput(_ThreadTraits):
    title: str
    scene: str | None = omissible("Where it was opened. By default, the last scene that has turns.")


@strawberry.input(description="What is left out stays; null clears.")
class ThreadEditInput(_ThreadTraits):
    title: str | None = UNSET


@strawberry.type(description="A thread that was entered, changed or settled.")
class ThreadPayload(Payload):
    thread: Thread | None = None


async def thread_payload(info: Info, work: Awaitable[models.Thread]) -> ThreadPayload:
    async def shown() -> Thread | None:
        stored = await work
        view = await view_of(info, stored.universe)
        story = await info.context.read(require_story, view, stored.story)
        found = await info.context.read(one_thread, view, story, stored.uid)
        return Thread.of(view, found) if found else None

    return await answer(ThreadPayload, shown(), lambda thread: ThreadPayload(thread=thread))


@strawberry.type
class ThreadMutations:
    @strawberry.mutation(description="Enters a thread, or an aim of the players'. Keepers only.")
    async def thread_add(self, info: Info, universe: str, story: AStory, input: ThreadAddInput) -> ThreadPayload:
        return await thread_payload(info, info.context.write(add_thread, universe, story, as_sent(input)))

    @strawberry.mutation(description="Of one that was entered or one that was found. Keepers only.")
    async def thread_edit(
        self, info: Info, universe: str, story: AStory, thread: AThread, input: ThreadEditInput
    ) -> ThreadPayload:
        return await thread_payload(info, info.context.write(edit_thread, universe, story, thread, as_sent(input)))

    @strawberry.mutation(description="Resolves, dismisses or reopens a thread. Canon is untouched. Keepers only.")
    async def thread_mark(
        self,
        info: Info,
        universe: str,
        story: AStory,
        thread: AThread,
        status: ThreadStatus,
        scene: ResolvedIn = UNSET,
        note: Annotated[str | None, strawberry.argument(description="Takes the place of its note.")] = UNSET,
        shared: Annotated[bool | None, strawberry.argument(description="As in `ThreadEditInput`.")] = UNSET,
    ) -> ThreadPayload:
        given = {"status": status, "scene": scene, "note": note, "shared": shared}
        sent = {name: as_sent(each) for name, each in given.items() if as_sent(each) is not None}
        return await thread_payload(info, info.context.write(edit_thread, universe, story, thread, sent))
